"""Fixtures that tests in several folders use."""

import pytest

from tests.support.processes import serving


@pytest.fixture(scope="session")
def service():
    """A client for one real `ordimap serve` at its default settings."""
    with serving() as running:
        yield running
