"""From a request to a result: find the recipe, run it, and describe the map."""

import time
from dataclasses import asdict

import numpy as np

from worker.methods import gnmds_of_matrix, on_comparisons, on_dissimilarities
from worker.methods.recipe import Recipe
from worker.model.arrays import Floats, Json
from worker.model.catalog import METHODS, resolve_method
from worker.model.data import Comparisons, Data, outline
from worker.model.embedding import Embedding
from worker.model.errors import Notice
from worker.model.monitor import Monitor
from worker.model.work import Fit

_NO_VARIANCE = 1e-12
_ON_DISSIMILARITIES = on_dissimilarities.RECIPES | {
    "gnmds": Recipe(gnmds_of_matrix.fit, gnmds_of_matrix.place)
}


def recipe_for(method: str, data: Data) -> Recipe:
    recipes = on_comparisons.RECIPES if isinstance(data, Comparisons) else _ON_DISSIMILARITIES
    return recipes[resolve_method(method, data)]


def run_fit(fit: Fit, monitor: Monitor) -> Json:
    began = time.perf_counter()
    embedding = recipe_for(fit.method, fit.data).fit(fit.data, fit.options, monitor, None)
    return describe(fit, embedding, monitor) | {"seconds": time.perf_counter() - began}


def describe(fit: Fit, embedding: Embedding, monitor: Monitor) -> Json:
    """The result of a fit. Every statistic in it is computed from the returned coordinates."""
    method, data = resolve_method(fit.method, fit.data), fit.data
    notices = [*data.notices, *embedding.notices]
    if monitor.expired and not embedding.converged:
        message = "The time limit came first, so this is the best map so far. Raise `time_limit`."
        notices.append(Notice("time_limit_reached", message))
    if isinstance(data, Comparisons):
        statistics, findings = on_comparisons.describe(embedding, data)
    else:
        statistics, findings = on_dissimilarities.describe(embedding, data, monitor)
    return {
        "method": method,
        "options": embedding.options.to_json(METHODS[method].options),
        "data": outline(data),
        "labels": embedding.labels,
        "coordinates": embedding.coordinates,
        **_spread(embedding.coordinates),
        **statistics,
        **embedding.details,
        "converged": embedding.converged,
        "iterations": embedding.iterations,
        "warnings": [asdict(notice) for notice in (*notices, *findings)],
    }


def _spread(coordinates: Floats) -> Json:
    extent = np.abs(coordinates).max() or 1.0
    variances = (coordinates / extent).var(axis=0)
    shares = variances / (variances.sum() or 1.0)
    return {"rank": int((shares > _NO_VARIANCE).sum()), "variance_explained": shares}
