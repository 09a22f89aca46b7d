"""What was run, in words that can go into a paper."""

from collections.abc import Iterator
from importlib.metadata import version

from service.pages.wording import counted, percent
from worker.model.arrays import Json

NAMES = {
    "gnmds": "Generalized non-metric MDS",
    "shepard_kruskal": "Non-metric MDS",
    "constant_shift": "Constant-shift embedding",
    "classical": "Classical MDS",
    "metric": "Metric MDS",
    "replicated": "Replicated MDS",
    "indscal": "INDSCAL",
    "probabilistic": "Probabilistic MDS",
    "isomap": "Isomap",
    "feature_mapping": "Feature mapping",
    "likelihood": "Likelihood model",
}
# Filled in from the result's options.
_MODELS = {
    "gnmds": "generalized non-metric multidimensional scaling, a semidefinite program that "
    "minimises the comparisons' slack plus λ times the trace of the Gram matrix",
    "shepard_kruskal": "non-metric multidimensional scaling (Shepard, 1962; Kruskal, 1964), with "
    "the {ties} approach to ties",
    "constant_shift": "constant-shift embedding, which reads the dissimilarities as squared "
    "distances and adds the smallest constant that makes them Euclidean",
    "classical": "classical multidimensional scaling",
    "metric": "metric multidimensional scaling at the {level} level",
    "replicated": "replicated multidimensional scaling (Young & Hamer, 1994) at the {level} level, "
    "with one map and a transform per subject",
    "indscal": "INDSCAL (Carroll & Chang, 1970) at the {level} level, with one map whose axes each "
    "subject weights",
    "probabilistic": "probabilistic multidimensional scaling (MacKay, 1989), with each item an "
    "{variance} Gaussian",
    "isomap": "Isomap (Tenenbaum et al., 2000) on the graph of each item's {neighbors} nearest "
    "neighbours",
    "feature_mapping": "a regularised linear map from the items' measured features "
    "(after Steyvers & Busey, 2000)",
    "likelihood": "penalised maximum likelihood, with the probability of each choice a logistic "
    "function of {kernel}",
}
_KERNELS = {
    "distance": "the difference between the two distances",
    "gaussian": "the difference between the two squared distances (STE)",
    "student": "the log ratio of two Student-t similarities (t-STE)",
}
_DISTANCES = {"braycurtis": "Bray-Curtis", "euclidean": "Euclidean", "jaccard": "Jaccard"}
_REFERENCES = {
    "Carroll & Chang, 1970": "Carroll, J. D., & Chang, J. J. (1970). Analysis of individual "
    "differences in multidimensional scaling via an N-way generalization of “Eckart-Young” "
    "decomposition. Psychometrika, 35.",
    "Kruskal, 1964": "Kruskal, J. B. (1964). Multidimensional scaling by optimizing goodness of "
    "fit to a nonmetric hypothesis. Psychometrika, 29.",
    "MacKay, 1989": "MacKay, D. B. (1989). Probabilistic multidimensional scaling: an anisotropic "
    "model for distance judgments. Journal of Mathematical Psychology, 33.",
    "Shepard, 1962": "Shepard, R. N. (1962). Analysis of proximities: multidimensional scaling "
    "with an unknown distance function. Psychometrika, 27.",
    "Steyvers & Busey, 2000": "Steyvers, M., & Busey, T. (2000). Predicting similarity ratings to "
    "faces using physical descriptions. In Computational, geometric, and process perspectives on "
    "facial cognition. Erlbaum.",
    "Tenenbaum et al., 2000": "Tenenbaum, J. B., et al. (2000). A global geometric framework for "
    "nonlinear dimensionality reduction. Science, 290.",
    "Young & Hamer, 1994": "Young, F. W., & Hamer, R. M. (1994). Theory and applications of "
    "multidimensional scaling. Erlbaum.",
}


def methods_paragraph(result: Json) -> tuple[str, list[str]]:
    """The paragraph, and the works that it cites."""
    options = result["options"]
    model = _MODELS[result["method"]].format_map(
        options | {"kernel": _KERNELS.get(options.get("kernel"))}
    )
    opening = (
        f"We mapped {counted(len(result['labels']), 'item')} in "
        f"{counted(len(result['coordinates'][0]), 'dimension')} from {_source(result['data'])}, "
        f"using {model}."
    )
    software = f"Computations used Ordimap {version('ordimap')} with seed {options['seed']}."
    paragraph = " ".join([opening, *_settings(result), *_outcome(result), software])
    return paragraph, [work for citation, work in _REFERENCES.items() if citation in paragraph]


def _source(data: Json) -> str:
    if data["form"] == "table":
        steps = f" (transform: {', then '.join(data['transform'])})" if data["transform"] else ""
        distance = _DISTANCES.get(data["distance"], data["distance"])
        return f"the {distance} distances between the rows of a table{steps}"
    subjects = f" given by {counted(data['subjects'], 'subject')}" if data["subjects"] else ""
    if data["form"] == "comparisons":
        return counted(data["rows"], "comparison") + subjects
    return f"{data['rows']:,} dissimilarities{subjects}"


def _settings(result: Json) -> Iterator[str]:
    options = result["options"]
    if options.get("comparisons") and result["data"]["form"] != "comparisons":
        which = "adjacent in sorted order" if options["comparisons"] == "adjacent" else "at random"
        yield f"The comparisons were between dissimilarities taken {which}."
    if options.get("minkowski", 2) != 2:
        yield f"Distances in the map were Minkowski distances of power {options['minkowski']:g}."
    if options.get("anchors"):
        yield f"Only the dissimilarities to {options['anchors']:,} anchor items were fitted."
    if options.get("pairs_per_item"):
        yield f"Only {options['pairs_per_item']:,} random pairs per item were fitted."
    if options.get("metric_share"):
        share = options["metric_share"]
        yield f"Ratio stress against the ranks made up {share:.0%} of the objective."
    if options.get("correction", "none") != "none":
        yield f"Negative eigenvalues were removed by the {options['correction'].title()} constant."
    if options.get("lambda") is not None:
        yield f"The penalty was λ = {options['lambda']:.3g}{_choice(result)}."
    if result["method"] == "gnmds" and (options["dimensions"] or result["rank"]) < result["rank"]:
        then = "and the objective minimised again" if options["refine"] else "as they were"
        yield f"The leading axes of the rank-{result['rank']} solution were kept {then}."
    if (options.get("starts") or 1) > 1:
        yield f"The best of {options['starts']:,} starts was kept."


def _choice(result: Json) -> str:
    if result.get("held_out_violation_rate") is None and result.get("held_out_stress") is None:
        return ""
    candidates = result.get("candidates", [])
    searched = [
        name
        for key, name in (("kernel", "the kernel"), ("dimensions", "the number of dimensions"))
        if len({candidate[key] for candidate in candidates}) > 1
    ]
    if candidates and len({candidate["lambda"] for candidate in candidates}) == 1:
        # One value throughout may have been the user's own.
        return f"; cross-validation chose {' and '.join(searched)}" if searched else ""
    together = f" together with {' and '.join(searched)}" if searched else ""
    return f", chosen by cross-validation{together}"


def _outcome(result: Json) -> Iterator[str]:
    if (constant := result.get("shift", result.get("additive_constant"))) is not None:
        yield f"The constant was {constant:.4g}."
    if result.get("gap") is not None:
        yield f"The relative duality gap of the convex solution was {result['gap']:.2g}."
    if result.get("stress") is not None:
        yield f"Stress-1 was {result['stress']:.4f}."
    if result["violation_rate"] is not None:
        of_comparisons = result["data"]["form"] == "comparisons"
        what = "comparisons" if of_comparisons else "order relations between dissimilarities"
        held_out = result.get("held_out_violation_rate")
        aside = "" if held_out is None else f" ({percent(held_out)} in cross-validation)"
        yield f"The map violated {percent(result['violation_rate'])} of the {what}{aside}."
    if not result["converged"]:
        yield "The optimiser stopped before it met its tolerance."
