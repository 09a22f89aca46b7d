"""The tables that mothur, QIIME and MetaPhlAn write."""

import re

import numpy as np

from service.readers.asking import adding, answer, question
from service.readers.formats.text import invalid_file
from service.readers.forms.table import takes_amounts
from service.readers.layouts.labelled import MOTHUR, Labelled
from worker.model.arrays import Json
from worker.model.wording import listed, shown

RANKS = {
    "k": "kingdom",
    "p": "phylum",
    "c": "class",
    "o": "order",
    "f": "family",
    "g": "genus",
    "s": "species",
    "t": "strain",
}
FEATURES_DOWN = ("otuid", "featureid", "cladename")
"""Headings under which these programs always list features, with a column for each sample."""
_TAXON_HEADING = re.compile("(z?otu|asv|tax(on|a|onomy)|species|genus|gene|feature)(id|name)?s?")
_TAXON = re.compile(r"(?i:z?otu|asv|denovo)[\W_]?\d+|[ACGT]{50,}|[0-9a-f]{32}")
_BINOMIAL = re.compile(
    r"[A-Z][a-z]{2,}[ ._](?:spp?\b|[a-z]{2,}(?:a|ae|i|is|us|um|ens|ans|es|er|or)\b)"
)
_LINEAGE = re.compile(r"[dk]__")
_ABOUT_TAXA = ("taxonomy", "taxon", "consensuslineage", "lineage", "phylum")
_TAXON_NUMBERS = ("ncbitaxid", "cladetaxid", "taxid", "taxonomyid")


def mothur_settings(table: Labelled, settings: Json) -> tuple[Labelled, Json]:
    """A .shared file has the samples in `Group`, once for each cutoff in `label`."""
    if table.names.keys[:3] != MOTHUR:
        return table, settings
    cutoffs = list(dict.fromkeys(table.cells([0]).texts()))
    if len(cutoffs) > 1 and 0 not in table.names.conditions(settings):
        remedies = [adding(f"The cutoff {c}", settings, "where", [f"label:{c}"]) for c in cutoffs]
        detail = f"The file holds its samples at several cutoffs: {listed(cutoffs)}. Which one?"
        raise question(detail, *remedies[:12])
    table = table.without_columns([0, 2], "They are mothur's cutoff and its count of OTUs.")
    return table, {"label_column": table.names.names[1]} | settings


def samples_are_columns(table: Labelled, settings: Json) -> bool:
    if "transpose" in settings or table.label_column is None:
        return settings.get("transpose", False)
    heading, labels = table.names.keys[table.label_column], table.labels or []
    if heading in FEATURES_DOWN or 2 * sum(bool(_LINEAGE.match(x)) for x in labels) > len(labels):
        return True
    counts = "distance" not in settings or takes_amounts(
        settings.get("transform", ()), settings["distance"]
    )
    named = _TAXON_HEADING.fullmatch(heading) or set(_ABOUT_TAXA).intersection(table.names.keys)
    latin = 2 * sum(bool(_BINOMIAL.match(label)) for label in labels) > len(labels)
    if (counts and (named or latin)) or all(map(_TAXON.fullmatch, labels)):
        raise question(
            f"The rows, such as {shown(labels[0])}, seem to be taxa. Are the samples the columns? "
            "Set `transpose`.",
            answer("The samples are the columns", transpose=True),
            answer("Map the rows", transpose=False),
        )
    return False


def at_one_rank(table: Labelled, settings: Json) -> Labelled:
    """MetaPhlAn lists each clade and again each of its parts, which would count them many times."""
    numbers = [column for column in table.columns if table.names.keys[column] in _TAXON_NUMBERS]
    table = table.without_columns(numbers, "They number the taxa.")
    labels = table.labels or []
    clades = {label for label in labels if _LINEAGE.match(label)}
    if not any(label.rpartition("|")[0] in clades for label in clades):
        if "rank" in settings:
            raise invalid_file("The file is no profile of several ranks, so `rank` does not apply.")
        return table
    ends = (label.rpartition("|")[2][:1] if label in clades else "" for label in labels)
    ranks = np.array([RANKS.get(end, "") for end in ends])
    present = [rank for rank in reversed(RANKS.values()) if rank in ranks]
    if settings.get("rank") not in present:
        present.sort(key=lambda rank: rank != "species")
        detail = f"The profile counts each read at several ranks. Which `rank`: {listed(present)}?"
        raise question(detail, *(answer(rank.capitalize(), rank=rank) for rank in present))
    table.rows.sheet.record.step("rank", f"The profile was read at the rank of {settings['rank']}.")
    return table.without_rows(ranks != settings["rank"], "They are not of the chosen rank.")
