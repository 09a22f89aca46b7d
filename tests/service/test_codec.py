import pickle
from dataclasses import fields, is_dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from worker.jobs.codec import decode_work, encode_work
from worker.jobs.database import CHUNK_BYTES, chunks
from worker.model.analyses import AnalysisOptions
from worker.model.data import Comparisons, Dissimilarities, Table
from worker.model.errors import Notice, Problem
from worker.model.options import Options
from worker.model.work import Analysis, Fit, LabelledRows


def stored(work):
    return bytearray(b"".join(encode_work(work)))


def assert_same(found, expected):
    assert type(found) is type(expected)
    if is_dataclass(expected):
        for field in fields(expected):
            assert_same(getattr(found, field.name), getattr(expected, field.name))
    elif isinstance(expected, dict):
        assert found.keys() == expected.keys()
        for name in expected:
            assert_same(found[name], expected[name])
    elif isinstance(expected, np.ndarray):
        np.testing.assert_array_equal(found, expected, strict=True)
        assert found.flags.carray
    else:
        assert found == expected


@given(st.lists(st.text()) | st.lists(st.integers(-(2**63), 2**63 - 1)), st.integers(0, 9))
def test_a_fit_comes_back_as_it_was(labels, count):
    data = Comparisons(
        labels=labels,
        rows=np.arange(3 * count, dtype=np.int32).reshape(3, count).T,
        weights=np.linspace(1, 2, count),
        notices=(Notice("catch_trials", "Set aside.", tuple(labels)),),
    )
    fit = Fit(method="gnmds", options=Options(lambda_=0.5, dimensions=2), data=data)
    assert_same(decode_work(stored(fit)), fit)


def test_an_analysis_comes_back_as_it_was():
    table = Table(labels=["a", "b"], values=np.eye(2), distance="cosine", transforms=("sqrt",))
    analysis = Analysis(
        name="score",
        fit=Fit(method="auto", options=Options(), data=table),
        result={"coordinates": [[0.1], [-0.1]], "gap": None},
        options=AnalysisOptions(lambdas=[1.0, 2.0]),
        rows=LabelledRows(["a", "b"], np.array([[np.nan], [1.0]])),
        properties={"size": [1.5, None]},
        data=Dissimilarities(labels=[1, 2], values=np.array([3.0])),
    )
    assert_same(decode_work(stored(analysis)), analysis)


def test_another_format_is_refused_not_guessed_at():
    with pytest.raises(Problem, match="format"):
        decode_work(bytearray(pickle.dumps({"method": "gnmds"})))


@given(st.lists(st.sampled_from([0, 1, CHUNK_BYTES - 1, CHUNK_BYTES, CHUNK_BYTES + 1]), max_size=3))
def test_chunks_are_full_but_for_the_last(sizes):
    pieces = [bytes([number]) * size for number, size in enumerate(sizes)]
    cut = list(chunks(map(memoryview, pieces)))
    assert b"".join(cut) == b"".join(pieces)
    assert all(cut)
    assert {len(chunk) for chunk in cut[:-1]} <= {CHUNK_BYTES}
