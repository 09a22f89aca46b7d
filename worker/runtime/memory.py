"""How much memory there is for a job."""

from pathlib import Path

import psutil

from worker.model.errors import Problem

OUT_OF_MEMORY = Problem(
    "out_of_memory",
    "This job needs more memory than a worker allows. Send fewer items, ask for fewer "
    "`dimensions`, or use `anchors` or `pairs_per_item`.",
)
_QUOTA_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def available_memory() -> int:
    """The container's quota, or else the machine's memory."""
    quotas = [path.read_text().strip() for path in map(Path, _QUOTA_FILES) if path.exists()]
    return min([psutil.virtual_memory().total, *(int(text) for text in quotas if text.isdigit())])
