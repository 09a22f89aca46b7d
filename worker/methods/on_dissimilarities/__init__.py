"""The methods that map dissimilarities and tables."""

from worker.methods.on_dissimilarities import (
    feature_mapping,
    probabilistic,
    spectral_methods,
    stress_methods,
)
from worker.methods.on_dissimilarities.pairing import sorted_pairs
from worker.methods.on_dissimilarities.scoring import describe, score, stress_of
from worker.methods.on_dissimilarities.warmup import run_every_kernel
from worker.methods.recipe import Recipe
from worker.model.monitor import Monitor

__all__ = ["RECIPES", "describe", "score", "sorted_pairs", "stress_of", "warm_up"]

RECIPES = {
    "shepard_kruskal": Recipe(stress_methods.shepard_kruskal, stress_methods.place),
    "metric": Recipe(stress_methods.metric, stress_methods.place),
    "replicated": Recipe(stress_methods.replicated, stress_methods.place),
    "indscal": Recipe(stress_methods.indscal, stress_methods.place),
    "constant_shift": Recipe(spectral_methods.constant_shift, spectral_methods.place_shifted),
    "classical": Recipe(spectral_methods.classical, spectral_methods.place_classical),
    "isomap": Recipe(spectral_methods.isomap, spectral_methods.place_isomap),
    "probabilistic": Recipe(probabilistic.fit, probabilistic.place),
    "feature_mapping": Recipe(feature_mapping.fit),
}


def warm_up(monitor: Monitor) -> None:
    run_every_kernel(RECIPES, monitor)
