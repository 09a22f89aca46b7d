"""Prometheus metrics. The totals live in Redis, so every API process reports the same."""

from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from worker.jobs.store import Census

_COUNTERS = {
    "ended": ("ordimap_jobs_ended", "Jobs that ended.", ["method", "status"]),
    "failures": ("ordimap_job_failures", "Jobs that failed, by error code.", ["code"]),
    "lost": ("ordimap_attempts_lost", "Attempts whose solver or worker died.", []),
    "handed_back": ("ordimap_attempts_handed_back", "Attempts returned to a queue unspent.", []),
}
_HISTOGRAMS = {
    "waiting": ("ordimap_job_waiting_seconds", "From submission to the start of the last attempt."),
    "solving": ("ordimap_job_solving_seconds", "Duration of the last attempt."),
}
# The store counts each duration under the power of two that bounds it.
_POWERS = range(-8, 13)


@dataclass(frozen=True)
class CensusCollector:
    census: Census

    def collect(self) -> Iterator[Metric]:
        depth = GaugeMetricFamily("ordimap_queue_depth", "Jobs waiting.", labels=["queue"])
        for queue, length in self.census.queued.items():
            depth.add_metric([queue], length)
        yield depth
        yield GaugeMetricFamily("ordimap_jobs_running", "Jobs running.", self.census.running)
        for metric, (name, description, labels) in _COUNTERS.items():
            counter = CounterMetricFamily(name, description, labels=labels)
            for values, total in self._totals(metric).items():
                counter.add_metric(values, total)
            yield counter
        for metric, (name, description) in _HISTOGRAMS.items():
            histogram = HistogramMetricFamily(name, description, labels=["method"])
            for method in sorted({method for method, _ in self._totals(metric)}):
                counts = {bucket: n for (bucket,), n in self._totals(metric, method).items()}
                seconds = counts.pop("sum")
                histogram.add_metric([method], _cumulative(counts), seconds)
            yield histogram

    def _totals(self, *prefix: str) -> dict[tuple[str, ...], float]:
        totals = sorted(self.census.totals.items())
        return {key[len(prefix) :]: total for key, total in totals if key[: len(prefix)] == prefix}


def _cumulative(counts: dict[str, float]) -> list[tuple[str, float]]:
    finite = [
        (str(2.0**bound), sum(count for power, count in counts.items() if int(power) <= bound))
        for bound in _POWERS
    ]
    return [*finite, ("+Inf", sum(counts.values()))]
