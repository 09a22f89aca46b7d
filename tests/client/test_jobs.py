"""Jobs behave alike on a service and in this process."""

import gc
import os
import signal
import threading
import uuid
import weakref

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import ordimap
from tests.support.jobs import endless_job, quick_job
from tests.support.processes import wait_until

FAILING = {"triplets": [["a", "b", "c"]], "method": "gnmds", "lambda_": 1000}


def test_jobs_are_found_again_and_deleted(client):
    name = uuid.uuid4().hex
    job = client.submit(quick_job(), name=name, metadata={"wave": "2"})
    child = job.result().submit("score", name=name).wait()
    assert [found.id for found in client.jobs(name=name)] == [child.id, job.id]
    assert [found.id for found in client.jobs(parent=job.id)] == [child.id]
    assert [found.id for found in client.jobs(parent=job)] == [child.id]
    (found,) = client.jobs(name=name, maps=True, status="succeeded")
    assert (found.name, found.metadata) == (name, {"wave": "2"})
    assert isinstance(found.result(), ordimap.Map)
    assert not isinstance(client.job(child.id).result(), ordimap.Map)
    job.delete()
    assert not list(client.jobs(name=name))
    with pytest.raises(ordimap.Problem) as refusal:
        client.job(job.id)
    assert refusal.value.status == 404


def test_an_analysis_is_not_taken_for_a_map(client, matrix):
    fitted = client.fit(dissimilarities=matrix)
    score = fitted.submit("score").wait()
    with pytest.raises(
        ordimap.Problem, match=f"itself an analysis. Use its parent, {fitted.job.id}"
    ):
        fitted.mantel(job=score.id)


def test_many_jobs_keep_their_order_and_one_fault_costs_no_other(client):
    requests = [{"data": quick_job(), "seed": seed} for seed in range(20)]
    requests[3], requests[7] = {"triplets": [["a", "b"]]}, FAILING
    outcomes = client.fit_many(requests)
    assert [n for n, o in enumerate(outcomes) if isinstance(o, ordimap.Problem)] == [3, 7]
    maps = [outcome for outcome in outcomes if isinstance(outcome, ordimap.Map)]
    assert [result.options["seed"] for result in maps] == sorted(set(range(20)) - {3, 7})


def test_a_deleted_job_costs_no_other_its_result(client):
    jobs = [client.submit(endless_job()), client.submit(quick_job())]
    jobs[0].delete()
    gone, kept = client.gather(jobs)
    assert gone.code == "not_found"
    assert isinstance(kept, ordimap.Map)
    with pytest.raises(ordimap.Problem, match="no such job"):
        jobs[0].wait()


def test_a_failed_job_raises_the_problem_of_the_api(client, service):
    expected = service.problem("anchor,near,far\na,b,c\n", method="gnmds", **{"lambda": 1000})
    with pytest.raises(ordimap.Problem) as failure:
        client.fit(**FAILING)
    assert (failure.value.code, failure.value.detail) == (expected["code"], expected["detail"])


def test_a_timeout_leaves_the_job_and_a_cancel_makes_way_for_the_next(client):
    job = client.submit(endless_job())
    try:
        wait_until(lambda: job.refresh().status == "running")
        with pytest.raises(TimeoutError):
            job.result(timeout=0)
        assert not job.refresh().ended
    finally:
        job.cancel()
    with pytest.raises(ordimap.Problem, match="canceled"):
        job.result()
    assert client.submit(quick_job()).result(timeout=60).converged


def test_ctrl_c_cancels_every_job_that_is_waited_for(client):
    name = uuid.uuid4().hex

    def interrupt():
        wait_until(lambda: len(list(client.jobs(name=name))) == 2)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts background commands with SIGINT ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        threading.Thread(target=interrupt).start()
        with pytest.raises(KeyboardInterrupt):
            client.fit_many({"data": endless_job(seed), "name": name} for seed in range(2))
    finally:
        signal.signal(signal.SIGINT, handler)
    assert [job.status for job in client.jobs(name=name)] == ["canceled"] * 2


def test_a_fit_leaves_this_process_as_it_was():
    ordimap.fit(quick_job())
    with threadpool_limits(2):
        before = threadpool_info()
        result = ordimap.fit(quick_job())
        assert threadpool_info() == before
    backend = weakref.ref(result.job.backend)
    del result
    gc.collect()
    assert backend() is None
