"""What the bot measures about itself."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

# Discord gives up on a response after 3 s, so that is an edge.
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    """One bot's figures. Each has its own registry, so several can share a process."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.response_seconds = self._histogram(
            "response_seconds", "Time from receiving a click or command to answering it."
        )
        self.thinking_seconds = self._histogram(
            "thinking_seconds", "Time that a computer player takes to choose a move."
        )
        self.loop_lag_seconds = self._histogram(
            "loop_lag_seconds", "How late the event loop runs a timer."
        )
        self.live_tables = self._gauge("live_tables", "Tables in this process's memory.")
        self.delivery_backlog = self._gauge(
            "delivery_backlog", "Messages that are waiting to be brought up to date."
        )
        self.rate_limited = self._counter("rate_limited", "Answers of 429 from Discord.")
        self.frames_skipped = self._counter(
            "frames_skipped", "States of a message that were overtaken before they were sent."
        )
        self.commits_failed = self._counter(
            "commits_failed", "Changes that the database did not confirm."
        )
        self.tricks_finished = self._counter("tricks_finished", "Tricks played to the end.")

    def _histogram(self, name: str, meaning: str) -> Histogram:
        return Histogram(f"hearts_{name}", meaning, registry=self.registry, buckets=_SECONDS)

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"hearts_{name}", meaning, registry=self.registry)

    def _counter(self, name: str, meaning: str) -> Counter:
        return Counter(f"hearts_{name}", meaning, registry=self.registry)
