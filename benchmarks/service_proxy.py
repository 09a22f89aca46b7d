"""The longest wait, behind a stock nginx. With no worker, the job outlasts it.

python -m benchmarks.service_proxy
"""

from tests.support.client import Client
from tests.support.cluster import clustered
from tests.support.jobs import quick_job
from tests.support.nginx import proxied


def main():
    with clustered(workers=0) as cluster, proxied(cluster.url) as url:
        response = Client(url).submit(quick_job(), wait=60)
    print(f"Prefer: wait=60 got {response.status_code} after {response.elapsed.seconds} s")
    assert response.json()["status"] == "queued"


if __name__ == "__main__":
    main()
