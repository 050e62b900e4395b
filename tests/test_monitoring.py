import asyncio
import socket

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot import monitoring
from bot.config import Settings, SettingsError
from bot.metrics import Metrics
from bot.monitoring import serve_monitoring


async def well():
    return True


async def ill():
    return False


async def broken():
    raise ConnectionError


async def stuck():
    await asyncio.Event().wait()


async def fetch(path, metrics, healthy):
    port = unused_port()
    async with (
        serve_monitoring(Settings(metrics_port=port), metrics, healthy),
        aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response,
    ):
        return response.status, await response.text()


@pytest.mark.parametrize(
    ("check", "status"), [(well, 200), (ill, 503), (broken, 503), (stuck, 503)]
)
async def test_the_health_page_follows_the_check(check, status, monkeypatch):
    monkeypatch.setattr(monitoring, "HEALTH_TIMEOUT", 0.05)
    assert (await fetch("/healthz", Metrics(), check))[0] == status


async def test_the_metrics_page_shows_this_bots_figures_only(monkeypatch):
    monkeypatch.setattr(monitoring, "LAG_INTERVAL", 0)
    mine, other = Metrics(), Metrics()
    mine.live_tables.set(3)
    other.rate_limited.inc()
    _, page = await fetch("/metrics", mine, well)
    assert "hearts_live_tables 3.0" in page
    assert "hearts_rate_limited_total 0.0" in page
    assert mine.registry.get_sample_value("hearts_loop_lag_seconds_count") > 0


async def test_monitoring_is_off_by_default_and_on_loopback_when_on():
    before = asyncio.all_tasks()
    async with serve_monitoring(Settings(), Metrics(), well):
        assert asyncio.all_tasks() == before
    assert Settings(metrics_port=9100).metrics_host == "127.0.0.1"


async def test_a_port_in_use_names_the_setting():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = Settings(metrics_port=taken.getsockname()[1])
        with pytest.raises(SettingsError, match="HEARTS_METRICS_PORT"):
            await serve_monitoring(settings, Metrics(), well).__aenter__()
