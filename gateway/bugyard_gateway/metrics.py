"""What the gateway counts, for Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.seconds = Histogram(
            "bugyard_operation_seconds",
            "Time for a reset, a step or a batch of scores.",
            ["operation"],
            buckets=_BUCKETS,
            registry=self.registry,
        )
        self.episodes = self._counter("episodes", "Episodes started.", "task")
        self.verdicts = self._counter("verdicts", "Submissions graded.", "task", "verdict")
        self.retries = self._counter(
            "retries", "Calls to a service made again.", "domain", "reason"
        )
        self.failures = self._counter("failures", "Calls to a service given up.", "domain")
        self.sockets = self._gauge("open_sockets", "WebSocket sessions.")
        self.queue = self._gauge("gateway_queue_depth", "Calls that await a service.", "service")
        self.up = self._gauge("service_up", "1 if a service answers its health check.", "service")
        self.mixed = self._gauge("versions_mixed", "1 if replicas' catalogues differ.", "domain")

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"bugyard_{name}", meaning, labels, registry=self.registry)

    def _gauge(self, name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"bugyard_{name}", meaning, labels, registry=self.registry)
