"""Sorting or filtering a data frame leaves row numbers in its index, which are no labels."""

import numpy as np
import pandas as pd
import pytest

import ordimap

CHANGES = [lambda frame: frame.sort_values("Poa"), lambda frame: frame.drop(index=2)]


def read(frame, distance="euclidean", **settings):
    fitted = ordimap.fit(table=frame, distance=distance, method="classical", **settings)
    return fitted.labels, fitted.coordinates.tolist()


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("name", [int, "plot {}".format])
def test_the_column_of_sites_stays_the_labels(sites, change, name):
    frame = change(sites[0].rename(index=name).reset_index())
    assert read(frame) == read(frame.set_index("site"))


@pytest.mark.parametrize("change", CHANGES)
def test_properties_still_meet_their_own_sites(sites, change):
    table, known = (frame.rename(index="plot {}".format).reset_index() for frame in sites)
    table, known = change(table), known.iloc[::-1].reset_index(drop=True)
    found, expected = (
        ordimap.fit(table=counts, distance="braycurtis").permanova(properties, terms=["habitat"])
        for counts, properties in (
            (table, known),
            (table.set_index("site"), known.set_index("site")),
        )
    )
    assert found.summary == expected.summary


def test_numbers_stay_the_labels_where_there_are_no_others(sites):
    assert read(sites[0].rename_axis(None))[0] == list(range(1, 13))


def test_names_under_another_heading_are_asked_about(sites):
    frame = sites[0].rename(index="lake {}".format).rename_axis("water").reset_index().iloc[::-1]
    with pytest.raises(ordimap.Problem, match="water") as caught:
        read(frame)
    by_name, by_number = (read(frame, **remedy.settings) for remedy in caught.value.remedies)
    assert (by_name[0][0], by_number[0][0], by_name[1]) == ("lake 12", 11, by_number[1])


def test_a_running_number_is_not_taken_for_a_species():
    counts = np.random.default_rng(0).poisson(4, (30, 5))
    frame = pd.DataFrame(counts, columns=["Poa", "Salix", "Carex", "Juncus", "Rumex"])
    frame.insert(0, "aufnahme", range(101, 131))
    for change in CHANGES:
        with pytest.raises(ordimap.Problem, match='"aufnahme" seems to describe'):
            read(change(frame), "braycurtis")


def test_a_long_table_may_be_filtered():
    counts = [5, 0, 3, 2, 1, 4, 0, 6]
    frame = pd.DataFrame({"site": list("AABBCCDD"), "species": ["x", "y"] * 4, "count": counts})
    whole, found = (
        ordimap.fit(rows, distance="braycurtis", method="classical")
        for rows in (frame, frame[frame["count"] > 0])
    )
    assert found.to_frame().equals(whole.to_frame())
