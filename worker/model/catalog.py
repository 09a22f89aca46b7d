"""What each method takes, so that a request can be checked without loading a solver."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from worker.model.data import Comparisons, Data, Dissimilarities, Table
from worker.model.options import Rule

COMMON_OPTIONS = ("dimensions", "seed", "time_limit", "keep")
_PROXIMITIES = (Dissimilarities, Table)
_STRESS_OPTIONS = ("starts", "minkowski", "anchors", "pairs_per_item")


@dataclass(frozen=True)
class Method:
    forms: tuple[type, ...]
    own_options: tuple[str, ...] = ()
    narrowed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Options of which this method accepts only some choices."""
    needs_all_pairs: bool = False
    needs_magnitudes: bool = False
    """Uses more than the order of the dissimilarities. Where `level` is an option, that decides."""
    needs_subjects: bool = False
    needs_features: bool = False

    @property
    def options(self) -> tuple[str, ...]:
        return COMMON_OPTIONS + self.own_options


METHODS = {
    "gnmds": Method(
        (Comparisons, *_PROXIMITIES), ("lambda", "tolerance", "solver", "refine", "comparisons")
    ),
    "shepard_kruskal": Method(_PROXIMITIES, ("ties", "metric_share", *_STRESS_OPTIONS)),
    "constant_shift": Method(_PROXIMITIES, needs_all_pairs=True, needs_magnitudes=True),
    "classical": Method(_PROXIMITIES, ("correction",), needs_all_pairs=True, needs_magnitudes=True),
    "metric": Method(
        _PROXIMITIES,
        ("level", *_STRESS_OPTIONS),
        narrowed={"level": ("ratio", "interval")},
        needs_magnitudes=True,
    ),
    "replicated": Method((Dissimilarities,), ("level", "ties", "starts"), needs_subjects=True),
    "indscal": Method(
        (Dissimilarities, Comparisons), ("level", "ties", "starts", "lambda"), needs_subjects=True
    ),
    "probabilistic": Method((Dissimilarities,), ("variance",), needs_magnitudes=True),
    "isomap": Method(_PROXIMITIES, ("neighbors",), needs_magnitudes=True),
    "feature_mapping": Method((Comparisons, *_PROXIMITIES), ("lambda",), needs_features=True),
    "likelihood": Method((Comparisons,), ("kernel", "lambda")),
}
METHOD_RULE = Rule(str, "How to make the map.", choices=("auto", *METHODS))


def resolve_method(name: str, data: Data) -> str:
    """The method that `auto` stands for on these data; any other name unchanged."""
    if name != "auto":
        return name
    if isinstance(data, Comparisons):
        return "likelihood"
    return "indscal" if _several_matrices(data) else "shepard_kruskal"


def _several_matrices(data: Data) -> bool:
    """Subjects who each judged a few pairs are one matrix: a scale apiece would fit anything."""
    subjects = len(getattr(data, "subject_labels", None) or ())
    items = data.item_count
    return subjects > 1 and len(data) / subjects >= min(0.4 * items * (items - 1), 3 * items)
