"""Jobs that must succeed."""


def fit(service, given, method="auto", **options):
    job = service.run({"method": method, "data": given, "options": options})
    assert job["status"] == "succeeded", job
    return job


def ask(service, job, analysis, **body):
    child = service.run(body, path=f"/v1/jobs/{job['id']}/{analysis}")
    assert child["status"] == "succeeded", child
    return child
