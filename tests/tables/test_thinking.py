import os
import sys
from types import SimpleNamespace

import pytest

from bot import ai
from bot.metrics import Metrics
from bot.tables import thinking
from tests.engine.positions import dealt


async def test_a_busy_thinker_searches_less_and_a_cold_one_not_at_all(monkeypatch):
    clock, efforts, normal = SimpleNamespace(now=0.0, cpu=0.0), [], ai.computer("normal")

    def computer(level, seed, *, effort):
        efforts.append(effort)
        clock.now += 0.4 * effort
        clock.cpu += 0.4 * effort
        return normal

    monkeypatch.setattr(ai, "computer", computer)
    monkeypatch.setattr(
        thinking,
        "time",
        SimpleNamespace(perf_counter=lambda: clock.now, process_time=lambda: clock.cpu),
    )
    thinker, state = thinking.Thinker(Metrics()), dealt("2C")
    monkeypatch.setattr(ai, "is_warm", lambda: False)
    assert (await thinker.think("expert", 0, state.view(0))).level == "hard"
    assert efforts.pop() == 0
    monkeypatch.setattr(ai, "is_warm", lambda: True)
    for rest in [0] * 9 + [10]:
        clock.now += rest
        choice = await thinker.think("expert", 0, state.view(0))
        assert choice == (state.legal_cards(), "expert" if efforts[-1] else "hard")
    thinker.close()
    assert efforts[0] == efforts[-1] == 1
    assert efforts[-2] < 0.1


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere threads share one priority")
async def test_the_search_runs_at_a_lower_priority_than_the_event_loop(monkeypatch):
    before, seen, normal = os.nice(0), [], ai.computer("normal")
    monkeypatch.setattr(ai, "computer", lambda *_, **__: seen.append(os.nice(0)) or normal)
    thinker = thinking.Thinker(Metrics())
    await thinker.think("expert", 0, dealt("2C").view(0))
    thinker.close()
    assert seen == [min(before + 10, 19)]
    assert os.nice(0) == before
