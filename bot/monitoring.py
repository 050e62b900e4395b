"""The optional `/healthz` and `/metrics` pages."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.config import Settings, SettingsError
from bot.metrics import Metrics

log = logging.getLogger(__name__)

HEALTH_TIMEOUT = 3.0
LAG_INTERVAL = 0.1

HealthCheck = Callable[[], Awaitable[bool]]


@asynccontextmanager
async def serve_monitoring(
    settings: Settings, metrics: Metrics, healthy: HealthCheck
) -> AsyncIterator[None]:
    """Serve both pages and sample the loop's lag. Does nothing without `metrics_port`."""
    host, port = settings.metrics_host, settings.metrics_port
    async with AsyncExitStack() as stack:
        if port is not None:
            runner = web.AppRunner(_pages(metrics, healthy), access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise SettingsError(
                    f"Cannot serve monitoring on {host}:{port} ({error.strerror or error}). "
                    "Change HEARTS_METRICS_PORT or HEARTS_METRICS_HOST."
                ) from None
            stack.callback(asyncio.create_task(_sample_lag(metrics)).cancel)
            log.info("Serving /healthz and /metrics on %s:%d", host, port)
        yield


def _pages(metrics: Metrics, healthy: HealthCheck) -> web.Application:
    async def health_page(_: web.Request) -> web.Response:
        try:
            well = await asyncio.wait_for(healthy(), HEALTH_TIMEOUT)
        except Exception as error:
            log.warning("The health check failed: %r", error)
            well = False
        return web.Response(text="ok\n") if well else web.Response(text="unhealthy\n", status=503)

    async def metrics_page(_: web.Request) -> web.Response:
        body = generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", health_page), web.get("/metrics", metrics_page)])
    return app


async def _sample_lag(metrics: Metrics) -> None:
    clock = asyncio.get_running_loop().time
    while True:
        due = clock() + LAG_INTERVAL
        await asyncio.sleep(LAG_INTERVAL)
        metrics.loop_lag_seconds.observe(max(0.0, clock() - due))
