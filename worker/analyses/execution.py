"""The one way into the mathematics, for the solver process and for `ordimap fit`."""

from worker.methods.fitting import run_fit
from worker.model.encoding import encode_json
from worker.model.monitor import Monitor
from worker.model.work import Fit, Work


def execute(work: Work, monitor: Monitor) -> bytes:
    """The result as JSON. Raises `Problem` where the data allow none."""
    assert isinstance(work, Fit)
    if work.options.time_limit is not None:
        monitor = monitor.within(work.options.time_limit)
    return encode_json(run_fit(work, monitor))
