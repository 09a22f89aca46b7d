import pytest

from tests.analyses.conftest import study

__all__ = ["study"]


@pytest.fixture
def dune(study, real_data):
    """Runs an analysis of the dune meadows' Bray-Curtis map, with their properties as a file."""
    _, ask = study((real_data / "dune_table.csv").read_bytes(), distance="braycurtis")
    properties = (real_data / "dune_properties.csv").read_bytes()
    return lambda name, **query: ask(name, properties, **query)
