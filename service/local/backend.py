"""The routes under /v1/jobs as calls: an `ordimap.backend.Backend`."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from weakref import WeakValueDictionary

import msgspec

import ordimap
from service.intake.analyses import load_analysis, require_map
from service.intake.body import check_body_size, read_body
from service.intake.fits import load_fit
from service.intake.labels import job_labels
from service.intake.previews import preview_of
from service.local.running import LocalJob, Runner
from service.schemas.job_labels import split_labels
from service.spreadsheets import coordinates_csv
from worker.catalog.jobs import is_map, makes_map
from worker.jobs.settings import Settings
from worker.model.arrays import Json
from worker.model.encoding import encode_json
from worker.model.errors import Problem
from worker.model.limits import Limits
from worker.model.wording import folded
from worker.model.work import Fit, Work

_RUNNER = Runner()
# Each `ordimap.fit` has a backend of its own, yet one's map may be compared with another's.
_EVERY_JOB: WeakValueDictionary[str, LocalJob] = WeakValueDictionary()


@contextmanager
def _as_the_client_raises() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise ordimap.Problem.from_json(problem.to_json()) from None


class LocalBackend:
    """Keeps its jobs in memory, until they are deleted or nothing refers to it any more."""

    url: str | None = None

    def __init__(self) -> None:
        self._threads, self._limits = Settings.from_environment().threads, Limits.from_environment()
        self._jobs: dict[str, LocalJob] = {}

    @_as_the_client_raises()
    def submit(
        self, request: ordimap.Request, wait: int, about: tuple[str, str] | None = None
    ) -> Json:
        _, query = split_labels(request.query)
        body, media_type, limits = self._body(request), request.media_type, self._limits
        work: Work
        described: Json = {}
        if about is None:
            work = load_fit(body, media_type, query, limits)
        else:
            parent_id, name = about
            described = {"parent": parent_id, "analysis": name}
            parent, result = _fit_of(parent_id), _result_of(parent_id)
            work = load_analysis(
                name, body, media_type, query, parent, result, limits, _result_of, _fit_of
            )
        described |= job_labels(body, media_type, request.query)
        job = LocalJob(work, described, self._threads, limits.seconds)
        self._jobs[job.id] = _EVERY_JOB[job.id] = job
        try:
            _RUNNER.add(job)
            return self.read(job.id, wait)
        except KeyboardInterrupt:
            job.cancel()
            raise

    @_as_the_client_raises()
    def read(self, job_id: str, wait: int) -> Json:
        job = _find(job_id)
        job.wait(wait)
        if defect := job.defect:
            job.defect = None
            raise defect
        summary = job.summary()
        return summary | {"result": job.result()} if summary["status"] == "succeeded" else summary

    @_as_the_client_raises()
    def cancel(self, job_id: str) -> Json:
        _find(job_id).cancel()
        return self.read(job_id, 0)

    @_as_the_client_raises()
    def delete(self, job_id: str) -> None:
        _find(job_id).cancel()
        del _EVERY_JOB[job_id]
        self._jobs.pop(job_id, None)
        for child in self.newest({"parent": job_id}):
            if not is_map(child["analysis"]):
                self.delete(child["id"])

    def newest(self, filters: Mapping[str, str]) -> Iterator[Json]:
        for job in reversed(list(self._jobs.values())):
            summary = job.summary()
            if (
                all(filters[key] == summary.get(key) for key in {"status", "parent"} & set(filters))
                and folded(filters.get("name", "")) in folded(summary.get("name") or "")
                and (filters.get("maps") != "true" or makes_map(job.work))
            ):
                yield summary

    @_as_the_client_raises()
    def preview(self, request: ordimap.Request) -> Json:
        _, query = split_labels(request.query)
        fit = load_fit(self._body(request), request.media_type, query, self._limits)
        return msgspec.json.decode(encode_json(preview_of(fit)))

    @_as_the_client_raises()
    def report(self, job_id: str) -> bytes:
        from service.pages.report import standalone_report

        return standalone_report(_result_of(job_id)).encode()

    @_as_the_client_raises()
    def coordinates(self, job_id: str) -> bytes:
        return coordinates_csv(_result_of(job_id)).encode()

    def close(self) -> None:
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def _body(self, request: ordimap.Request) -> bytes:
        check_body_size(request.size, self._limits)
        body = b"".join(request.pieces)
        if request.encoding == "identity":
            return body
        return read_body(io.BytesIO(body), request.encoding, self._limits)


def _find(job_id: str) -> LocalJob:
    if job := _EVERY_JOB.get(job_id):
        return job
    detail = "There is no such job in this process. It may have been deleted, or its client closed."
    raise Problem("not_found", detail, status=404)


def _result_of(job_id: str) -> Json:
    return _find(job_id).result()


def _fit_of(job_id: str) -> Fit:
    job = _find(job_id)
    summary = job.summary()
    require_map(job_id, summary.get("analysis"), summary.get("parent"))
    return job.work if isinstance(job.work, Fit) else job.work.fit
