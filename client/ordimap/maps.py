"""A finished map, and the analyses that can be asked of it."""

from collections.abc import Sequence
from typing import Any, Literal, TypeVar

from ordimap import results
from ordimap.data import Data
from ordimap.inputs import Groups, Metadata, OutsideMap, analysis_request
from ordimap.jobs import SHORT_POLL_SECONDS, Job
from ordimap.request import Json
from ordimap.results import Floats, Label, Points, Result

Kind = TypeVar("Kind", bound=Result)


class Map(Points):
    """The result of a fit. Fields that only some methods give raise `AttributeError` otherwise.

    Each analysis also takes `seed`, `time_limit`, `name`, `metadata`, its other options in
    docs/analyses.md, and the settings of a file that it is given.
    """

    method: str
    data: Json
    """What was sent, what was done to it, and what was set aside."""
    steps: list[Json]
    analyses: list[str]
    """Those that apply to this map."""
    violation_rate: float | None
    rank: int
    variance_explained: Floats
    item_misfit: Floats
    converged: bool
    iterations: int
    held_out_violation_rate: float
    stress: float
    lambda_: float
    eigenvalues: Floats
    subjects: list[Label]
    """A field of the map. The analysis of this name is `screen_subjects`."""
    subject_weights: Floats

    def submit(self, analysis: str, /, **request: Any) -> Job[Result]:
        """Start any analysis by its name in the API, without waiting."""
        return self._start(analysis, request, None, 0)

    def analyze(self, analysis: str, /, **request: Any) -> Result:
        """Run any analysis by its name in the API."""
        return self._start(analysis, request, None, SHORT_POLL_SECONDS).result()

    def score(
        self, data: "Data | None" = None, *, map: "OutsideMap | None" = None, **more: Any
    ) -> results.Score:
        """How well this map, or another `map`, agrees with `data` (by default, its own)."""
        return self._run(results.Score, "score", more, data=data, map=map)

    def cross_validation(
        self, folds: int | None = None, lambdas: Sequence[float] | None = None, **more: Any
    ) -> results.CrossValidation:
        """The error on held-out answers, and the rank, along the penalty."""
        kind = results.CrossValidation
        return self._run(kind, "cross_validation", more, folds=folds, lambdas=lambdas)

    def scree(self, max_dimensions: int | None = None, **more: Any) -> results.Scree:
        """How many dimensions the data support."""
        return self._run(results.Scree, "scree", more, max_dimensions=max_dimensions)

    def stability(self, **more: Any) -> results.Stability:
        """How far the map moves without each item."""
        return self._run(results.Stability, "stability", more)

    def bootstrap(self, replicates: int | None = None, **more: Any) -> results.Bootstrap:
        """A 95% region for each item."""
        return self._run(results.Bootstrap, "bootstrap", more, replicates=replicates)

    def permutation(self, replicates: int | None = None, **more: Any) -> results.Permutation:
        """Whether the fit is better than chance."""
        return self._run(results.Permutation, "permutation", more, replicates=replicates)

    def properties(self, properties: Metadata, **more: Any) -> results.Properties:
        """How outside variables lie on the map."""
        return self._run(results.Properties, "properties", more, properties=properties)

    def permanova(
        self,
        properties: Metadata,
        terms: str | Sequence[str] | None = None,
        *,
        by: Literal["margin", "terms"] | None = None,
        pairwise: bool | None = None,
        **more: Any,
    ) -> results.Permanova:
        """How much of the dissimilarities each term explains, and whether chance would."""
        options = {"terms": terms, "by": by, "pairwise": pairwise} | more
        return self._run(results.Permanova, "permanova", options, properties=properties)

    def dispersion(
        self, properties: Metadata, group: str | None = None, **more: Any
    ) -> results.Dispersion:
        """Whether the groups differ in spread."""
        return self._run(results.Dispersion, "dispersion", more, properties=properties, group=group)

    def anosim(
        self, properties: Metadata, group: str | None = None, **more: Any
    ) -> results.Correlation:
        """Whether dissimilarities rank higher between the groups than within them."""
        return self._run(results.Correlation, "anosim", more, properties=properties, group=group)

    def mantel(self, other: "Map | Data | None" = None, **more: Any) -> results.Correlation:
        """Whether these dissimilarities go with those behind another map, or with other data."""
        against = {"job" if isinstance(other, Result) else "data": other}
        return self._run(results.Correlation, "mantel", against | more)

    def variables(self, **more: Any) -> results.Variables:
        """Where each column of a table lies on the map."""
        return self._run(results.Variables, "variables", more)

    def screen_subjects(self, **more: Any) -> results.Screening:
        """The `subjects` analysis: how carefully each subject answered."""
        return self._run(results.Screening, "subjects", more)

    def compare(self, groups: Groups, **more: Any) -> results.Test:
        """Whether groups of subjects have different maps."""
        return self._run(results.Test, "compare", more, groups=groups)

    def align(self, map: "OutsideMap | None" = None, **more: Any) -> results.Alignment:
        """This map moved onto another, by the labels that they share."""
        return self._run(results.Alignment, "align", more, map=map)

    def place(self, data: "Data | None" = None, **more: Any) -> Points:
        """New items on the map. The old ones do not move."""
        return self._run(Points, "place", more, data=data)

    def extend(self, data: "Data | None" = None, **more: Any) -> "Map":
        """The map of the old data and these, in this map's frame."""
        return self._run(Map, "extend", more, data=data)

    def suggest(self, count: int | None = None, **more: Any) -> results.Suggestion:
        """The most informative questions to ask next."""
        return self._run(results.Suggestion, "suggest", more, count=count)

    def _run(self, kind: type[Kind], analysis: str, more: Json, **own: Any) -> Kind:
        return self._start(analysis, own | more, kind, SHORT_POLL_SECONDS).result()

    def _start(
        self, analysis: str, keywords: Json, kind: type[Kind] | None, wait: int
    ) -> Job[Kind]:
        parent, request = self.job, analysis_request(keywords, self["labels"])
        document = parent.backend.submit(request, wait, (parent.id, analysis))
        return Job(parent.backend, document, parent.shows_progress, parent.integer_labels, kind)

    def _heading(self) -> str:
        items, axes = self.coordinates.shape
        return f"Map of {items:,} items in {axes} dimension{'s' * (axes != 1)}, by {self.method}"


def kind_of(fields: Json) -> type[Result]:
    return Map if "item_misfit" in fields else Result
