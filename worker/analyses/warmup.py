"""Tiny jobs that between them run every kernel, so that no user's job pays for compilation."""

from worker.methods import on_comparisons, on_dissimilarities
from worker.model.monitor import Monitor


def warm_up() -> None:
    monitor = Monitor()
    on_comparisons.warm_up(monitor)
    on_dissimilarities.warm_up(monitor)
