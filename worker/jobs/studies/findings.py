"""What the screenings have found of a study's participants."""

from contextlib import suppress

from worker.jobs.store import JobStore
from worker.jobs.studies.records import Progress
from worker.model.arrays import Json
from worker.model.errors import Problem

_FOUND = (
    *("careless", "reason", "agreement", "median_seconds"),
    *("catch_trials", "catch_trials_failed"),
)


def findings(jobs: JobStore, owner: str, progress: Progress) -> dict[str, Json]:
    """The latest of each person, by their `external_id`."""
    people = list(progress.former_findings)
    if progress.screened:
        # Like any job, it can be deleted.
        with suppress(Problem):
            people += jobs.decoded_result(jobs.find(owner, progress.screened))["per_subject"]
    return {one["subject"]: {name: one[name] for name in _FOUND} for one in people}
