import pytest

from bot.cli.restarts import DAY, Starts
from bot.config import Settings


@pytest.mark.parametrize("shards", [1, 4, 40, 100])
def test_a_day_of_crashing_spends_under_a_thousand_identifies(tmp_path, shards):
    starts, now, count = Starts(tmp_path / "starts", shards), 0, 0
    while (now := now + starts.wait(now)) < DAY:
        starts.record(now)
        count, now = count + 1, now + 1
    assert 500 < count * shards < 1000


def test_ordinary_restarts_never_wait_and_a_quiet_day_is_a_clean_slate(tmp_path):
    starts = Starts(tmp_path / "starts", 1)
    for second in range(100):
        assert starts.wait(second) == 0
        starts.record(second)
    assert starts.wait(100) == pytest.approx(171.8)
    starts.record(DAY + 100)
    assert starts.wait(DAY + 101) == 0


def test_a_record_that_cannot_be_read_or_written_does_not_stop_the_bot(tmp_path, caplog):
    (tmp_path / "garbled").write_text("twelve")
    assert Starts(tmp_path / "garbled", 400).wait(13) == 0
    Starts(tmp_path / "garbled" / "starts", 1).record(0)
    assert "Cannot count restarts" in caplog.text


def test_each_process_of_a_sharded_bot_keeps_its_own_record():
    one, two = (Starts.of(Settings(shard_count=2, shard_ids=[i]), "secret") for i in range(2))
    assert one.path != two.path
