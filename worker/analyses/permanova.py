"""PERMANOVA: how much of the dissimilarities each term accounts for, and whether by chance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Self

import numpy as np

from worker.analyses import shuffling
from worker.analyses.dispersion import CENTRES, in_company, spread, spread_text
from worker.analyses.findings import Findings
from worker.analyses.shuffling import Sample, Scheme, Shuffler, names_text
from worker.catalog.analyses.designs import PermanovaOptions, terms_of
from worker.catalog.analyses.differences import ANDERSON, ANDERSON_DISPERSION, HOLM
from worker.catalog.analyses.sampling import Sampling
from worker.catalog.analyses.spec import Inquiry
from worker.model.arrays import Floats, Ints, Json
from worker.model.errors import Notice, Problem, Remedy
from worker.model.monitor import Monitor
from worker.model.variables import Variable
from worker.model.wording import shown
from worker.model.work import Plan
from worker.solvers.inference.design import Design, design_of
from worker.solvers.inference.pair_sums import Gower, among
from worker.solvers.inference.permanova import Permanova
from worker.solvers.inference.shuffles import Restrictions, holm
from worker.solvers.inference.warmup import run_every_kernel

plan, warm_up = shuffling.plan, run_every_kernel
# A median needs every eigenvector, which past this would take longer than the PERMANOVA itself.
_MOST_ITEMS_FOR_MEDIANS = 400
# A residual below this share of the total is rounding error.
_NO_RESIDUAL = 1e-12


@dataclass(frozen=True)
class _Model:
    """The terms, over some of the items."""

    terms: dict[str, list[Variable]]
    restrictions: Restrictions
    marginal: bool

    def among(self, kept: Ints) -> Self:
        terms = _among(self.terms, kept)
        return replace(self, terms=terms, restrictions=self.restrictions.among(kept))

    @property
    def categories(self) -> list[Variable]:
        return [term[0] for term in self.terms.values() if len(term) == 1 and term[0].nominal]

    def design(self) -> Design:
        variables = _variables(self.terms)
        columns = [v.codes if v.nominal else v.numbers for v in variables]
        terms = [tuple(map(variables.index, term)) for term in self.terms.values()]
        return design_of(columns, terms, self.marginal)

    def scheme(self, name: str) -> Scheme:
        return Scheme.of(self.terms[name], self.restrictions)


def _variables(terms: dict[str, list[Variable]]) -> list[Variable]:
    return list(dict.fromkeys(variable for term in terms.values() for variable in term))


def _among(terms: dict[str, list[Variable]], kept: Ints) -> dict[str, list[Variable]]:
    parts = {variable: variable.among(kept) for variable in _variables(terms)}
    return {name: [parts[variable] for variable in term] for name, term in terms.items()}


def run(
    inquiry: Inquiry[PermanovaOptions], plan: Plan, parts: range, monitor: Monitor
) -> list[Json]:
    options, sampling = inquiry.options, Sampling(inquiry)
    terms, shuffler = terms_of(inquiry, sampling), Shuffler.of(inquiry, parts, monitor)
    sample = Sample.having(sampling, _variables(terms))
    model = _Model(_among(terms, sample.kept), sample.restrictions, options.by == "margin")
    design, schemes = model.design(), {name: model.scheme(name) for name in terms}
    _require_freedom(model, design)
    shuffling.require_shuffles(schemes.values(), names_text(terms), options)
    values = shuffling.dissimilarities(inquiry.data, sample.kept, monitor)
    gower, main = Gower(values), 0.4 if options.pairwise else 0.9
    found = _table(gower, model, design, schemes, shuffler.during(0, main))
    later = shuffler.during(main, main)
    found["dispersion"] = list(_spreads(values, gower, model, later))
    found["pairs"] = list(_pairs(values, model, later)) if options.pairwise else []
    return shuffler.outcomes(found | sample.fields_with(_variables(terms)))


def _require_freedom(model: _Model, design: Design) -> None:
    if aliased := [n for n, own in zip(model.terms, design.own, strict=True) if not own.size]:
        detail = (
            f"The other terms already say all that {names_text(aliased)} can, so nothing is left "
            "to test. Leave a term out; or, if one is a subject or a site, give it as `units`."
        )
        remedies = [Remedy(f"Test {shown(name)} alone", {"terms": name}) for name in aliased]
        if model.marginal and all(own.size for own in replace(model, marginal=False).design().own):
            remedies.insert(0, Remedy("Test each term after those before it", {"by": "terms"}))
        raise Problem("untestable_design", detail, pointer="/terms", remedies=remedies)
    if design.residual_df < 1:
        detail = (
            f"These terms use up all {len(design.basis) - 1:,} degrees of freedom, so no residual "
            "is left to test them against. Leave a term out."
        )
        raise Problem("untestable_design", detail, pointer="/terms")


def _table(
    gower: Gower, model: _Model, design: Design, schemes: dict[str, Scheme], shuffler: Shuffler
) -> Json:
    """Of the terms that have a scheme."""
    names, alone = list(model.terms), len(model.terms) == 1 == len(model.categories)
    test = Permanova(gower, design, model.categories[0].codes if alone else None)
    sums, residual_df = test.partition, design.residual_df
    tallies: dict[str, Json] = {}
    residuals = model.restrictions.units is not None
    testable = [name for name, scheme in schemes.items() if scheme.arrangements > 1]
    # Terms that are shuffled in the same way share the products.
    for kind in dict.fromkeys(schemes[name].shuffles.kind for name in testable):
        alike = [name for name in testable if schemes[name].shuffles.kind == kind]
        numbers = [names.index(name) for name in alike]
        statistic = partial(test.shuffled, terms=numbers, residuals=residuals)
        counted = shuffler.tallies(sums.statistics[numbers], schemes[alike[0]].shuffles, statistic)
        tallies |= dict(zip(alike, counted, strict=True))

    def row(squares: float, df: int) -> Json:
        in_units = float(squares) * gower.triangle.unit**2
        return {"df": df, "sum_of_squares": in_units, "r_squared": float(squares / sums.total)}

    def term(name: str) -> Json:
        squares, df = sums.terms[names.index(name)], design.own[names.index(name)].shape[1]
        exact = abs(sums.residual) <= _NO_RESIDUAL * sums.total
        f = None if exact else float(squares / df / (sums.residual / residual_df))
        return {"name": name, **row(squares, df), "f": f} | schemes[name].fields(tallies.get(name))

    return {
        "terms": [term(name) for name in schemes],
        "residual": row(sums.residual, residual_df),
        "total": row(sums.total, gower.count - 1),
    }


def _spreads(values: Floats, whole: Gower, model: _Model, shuffler: Shuffler) -> Iterator[Json]:
    center = "median" if whole.count <= _MOST_ITEMS_FOR_MEDIANS else "centroid"
    for category in model.categories:
        kept = in_company(category)
        if len((group := category.among(kept)).levels) < 2:
            continue
        scheme = Scheme.of([group], model.restrictions.among(kept))
        gower = whole if len(kept) == whole.count else Gower(among(values, whole.count, kept))
        if scheme.arrangements > 1:
            found = spread(gower, group, center, scheme, shuffler)[0]
            del found["arrangements"]
            yield {"name": group.name} | found


def _pairs(values: Floats, model: _Model, shuffler: Shuffler) -> Iterator[Json]:
    for category in model.categories:
        name, levels = category.name, category.level_names
        for codes in combinations(range(len(levels)), 2):
            kept = np.flatnonzero(np.isin(category.codes, codes))
            part, gower = model.among(kept), Gower(among(values, len(category.codes), kept))
            design, scheme = part.design(), part.scheme(name)
            found = {"df": 0, "sum_of_squares": 0.0, "r_squared": 0.0, "f": None}
            found |= replace(scheme, arrangements=1).fields()
            if design.residual_df and design.own[list(part.terms).index(name)].size and gower.trace:
                [found] = _table(gower, part, design, {name: scheme}, shuffler)["terms"]
                del found["name"]
            yield {"term": name, "groups": [levels[c] for c in codes], "count": len(kept)} | found


def combine(inquiry: Inquiry[PermanovaOptions], plan: Plan, outcomes: list, _: Monitor) -> Findings:
    found, tried, notices = shuffling.merged(outcomes, inquiry.options)
    terms, pairs = found["terms"], found["pairs"]
    named = [(term["name"], term) for term in terms]
    named += [(f"{pair['term']}: {' against '.join(pair['groups'])}", pair) for pair in pairs]
    notices += shuffling.design_notices(found, named)
    _adjust(pairs)
    clear = {term["name"] for term in terms if shuffling.is_clear(term)}
    uneven = [
        s["name"] for s in found["dispersion"] if shuffling.is_clear(s) and s["name"] in clear
    ]
    if uneven:
        message = (
            f"The groups of {names_text(uneven)} also differ in spread, which PERMANOVA can take "
            "for a difference in place. See on the map whether they lie apart."
        )
        notices.append(Notice("unequal_dispersion", message))
    summary = [
        *map(_term_text, terms),
        *(spread_text(entry["name"], entry) for entry in found["dispersion"]),
    ]
    if pairs:
        summary.append(
            f"After Holm's correction, {sum(map(shuffling.is_clear, pairs))} of the {len(pairs)} "
            "pairs of groups differ."
        )
    options = replace(inquiry.options, terms=[term["name"] for term in terms])
    procedure = _procedure(inquiry, found, tried)
    statement = "PERMANOVA, " + "; ".join(
        f"{term['name']}: {shuffling.figures_text(term, r_squared='R²')}" for term in terms
    )
    return Findings(
        shuffling.drawn(inquiry, found, tried, statement), summary, procedure, notices, options
    )


def _adjust(pairs: list[Json]) -> None:
    for pair in pairs:
        pair["unadjusted_p_value"] = pair["p_value"]
    for term in {pair["term"] for pair in pairs}:
        family = [pair for pair in pairs if pair["term"] == term and pair["p_value"]]
        adjusted = holm(np.array([pair["p_value"] for pair in family]))
        for pair, p_value in zip(family, adjusted.tolist(), strict=True):
            pair["p_value"] = p_value


def _term_text(term: Json) -> str:
    verdict = "more than chance" if shuffling.is_clear(term) else "not clearly more than chance"
    return (
        f"{shown(term['name'])} accounts for {term['r_squared']:.1%} of the variation, "
        f"{verdict if term['p_value'] else 'which this design cannot test'} "
        f"({shuffling.figures_text(term, f='F')})."
    )


def _procedure(inquiry: Inquiry[PermanovaOptions], found: Json, tried: int) -> str:
    options, terms = inquiry.options, found["terms"]
    adjusted = ", each after those before it (type I sums of squares)"
    if options.by == "margin":
        adjusted = ", each after all others that do not contain it (type II sums of squares)"
    sentences = [
        f"We tested {names_text(term['name'] for term in terms)} by PERMANOVA ({ANDERSON}) of "
        f"{shuffling.measured(inquiry.data)}{adjusted * (len(terms) > 1)}, with "
        f"{shuffling.permutations_text(tried, terms, options)}.{shuffling.left_out_text(found)}"
    ]
    if options.units and len(terms) > 1:
        sentences.append("What was permuted were the residuals of the terms adjusted for.")
    if numeric := [p["name"] for p in found["properties"] if float in map(type, p["values"])]:
        sentences.append(f"We treated {names_text(numeric)} as numeric.")
    if found["pairs"]:
        sentences.append(
            "Each pair of groups was compared by the same model on those two groups alone, with "
            f"p-values adjusted by Holm's method ({HOLM})."
        )
    if found["dispersion"]:
        sentences.append(
            f"We compared the groups' dispersions ({ANDERSON_DISPERSION}) by the distances to "
            f"their {CENTRES[found['dispersion'][0]['center']]}s."
        )
    return " ".join(sentences)
