"""A running service as tests see it: raw HTTP, with the waiting left to `ordimap.Client`."""

import requests

import ordimap

JSON = {"Content-Type": "application/json"}
CSV = {"Content-Type": "text/csv"}


class Client:
    def __init__(self, url, key=None):
        self.url = url
        self.session = requests.Session()
        self.session.trust_env = False
        if key:
            self.session.headers["Authorization"] = f"Bearer {key}"
        self._key, self._python = key or "", None

    @property
    def python(self):
        """The Python client for this service, with the same key."""
        self._python = self._python or ordimap.Client(self.url, self._key, progress=False)
        return self._python

    def request(self, verb, path, timeout=90, **arguments):
        return self.session.request(verb, self.url + path, timeout=timeout, **arguments)

    def get(self, path, **arguments):
        return self.request("GET", path, **arguments)

    def post(self, path, **arguments):
        return self.request("POST", path, **arguments)

    def delete(self, path, **arguments):
        return self.request("DELETE", path, **arguments)

    def submit(self, body, path="/v1/jobs", wait=0, headers=None, **query):
        """The response to a POST. A dict goes as JSON; text or bytes as CSV, with the query."""
        headers = {"Prefer": f"wait={wait}", **(headers or {})}
        if isinstance(body, dict):
            return self.post(path, json=body, params=query, headers=headers)
        data = body.encode() if isinstance(body, str) else body
        return self.post(path, data=data, params=query, headers=CSV | headers)

    def start(self, body, path="/v1/jobs", **query):
        """The id of a job that is accepted."""
        response = self.submit(body, path, **query)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def job(self, job_id, wait=0):
        response = self.get(f"/v1/jobs/{job_id}", headers={"Prefer": f"wait={wait}"})
        assert response.status_code == 200, response.text
        return response.json()

    def run(self, body, path="/v1/jobs", **query):
        """The job once it has ended, well or badly."""
        response = self.submit(body, path, wait=60, **query)
        assert response.status_code in (201, 202), response.text
        job = response.json()
        return job if job["finished_at"] else self.python.job(job["id"]).wait().document

    def result(self, body, path="/v1/jobs", **query):
        """The result of a job that succeeds."""
        job = self.run(body, path, **query)
        assert job["status"] == "succeeded", job
        return job["result"]

    def problem(self, body, path="/v1/jobs", **query):
        """The problem with which a request is refused, or its job fails."""
        response = self.submit(body, path, wait=60, **query)
        answer = response.json()
        assert response.status_code >= 400 or answer["status"] == "failed", answer
        return answer.get("error", answer)
