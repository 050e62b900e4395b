import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.storage import locks, shard_claim
from bot.storage.errors import StorageError
from bot.storage.shard_claim import claim_shards

pytestmark = pytest.mark.postgres


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr(shard_claim, "RETRY", 0.02)
    monkeypatch.setattr(locks, "PULSE", 0.02)


def claim(url, count=1, ids=(0,), stop=lambda: pytest.fail("it was told to stop")):
    return claim_shards(url, count, ids, stop)


@pytest.mark.parametrize(
    ("count", "ids", "overlaps"),
    [
        (4, (1,), True),
        (1, (0,), True),
        (2, (1,), True),
        (8, (0, 5), True),
        (3, (0,), True),
        (4, (0, 2, 3), False),
        (2, (0,), False),
        (8, (3, 7), False),
    ],
)
async def test_shards_that_share_servers_are_refused(
    postgres_url, monkeypatch, count, ids, overlaps
):
    monkeypatch.setattr(shard_claim, "WAIT", 0)
    refusal = ""
    async with claim(postgres_url, 4, (1,)), AsyncExitStack() as second:
        try:
            await second.enter_async_context(claim(postgres_url, count, ids))
        except StorageError as error:
            refusal = str(error)
    assert ("already running shard 1 of 4" in refusal, bool(refusal)) == (overlaps, overlaps)


async def test_processes_that_start_together_run_one_after_another(postgres_url):
    steps = []

    async def run():
        async with claim(postgres_url):
            steps.append("in")
            await asyncio.sleep(0.1)
            steps.append("out")

    await asyncio.gather(run(), run(), run())
    assert steps == ["in", "out"] * 3


async def test_a_lone_process_claims_again_past_its_own_lost_connection(network, monkeypatch):
    monkeypatch.setattr(locks, "ANSWER_WAIT", 0.3)
    stopped = asyncio.Event()
    async with claim(network.url, stop=stopped.set):
        network.go_silent()
        network.last_words = b"SELECT 1"
        while network.last_words:  # noqa: ASYNC110 - until a new claim is being kept alive
            await asyncio.sleep(0.02)
        assert not stopped.is_set()


async def test_a_vanished_process_is_succeeded_and_stops_if_it_comes_back(
    postgres_url, network, monkeypatch, caplog
):
    monkeypatch.setattr(locks, "LEASE", 0.6)
    monkeypatch.setattr(locks, "ANSWER_WAIT", 0.3)
    monkeypatch.setattr("bot.storage.connections.SILENCE", 0.6)
    stopped = asyncio.Event()
    first = claim(network.url, stop=stopped.set)
    await first.__aenter__()
    network.is_down = True
    network.go_silent()
    async with claim(postgres_url):
        assert "Waiting up to" in caplog.text
        network.is_down = False
        await asyncio.wait_for(stopped.wait(), 10)
    with pytest.raises(StorageError, match="taken over"):
        await first.__aexit__(None, None, None)
