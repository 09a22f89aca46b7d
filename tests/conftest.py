from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.processes import serving

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def real_data():
    """The folder of other people's data, which the project may not hold itself."""
    if not REAL_DATA.is_dir():
        pytest.skip("the real data sets are not in ../shared/data")
    return REAL_DATA


@pytest.fixture(scope="session")
def service():
    """A client for one real `ordimap serve` at its default settings."""
    with serving() as running:
        yield running
