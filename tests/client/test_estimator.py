import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import procrustes
from sklearn.model_selection import GridSearchCV

from ordimap.estimator import OrdinalEmbedding

QUICK = {"method": "likelihood", "options": {"kernel": "distance", "lambda": 0.1}}


def test_a_grid_search_finds_the_dimensions_and_the_points(triplets, points):
    search = GridSearchCV(OrdinalEmbedding(**QUICK), {"n_components": [1, 2]}, cv=3).fit(triplets)
    assert search.best_params_ == {"n_components": 2}
    assert search.best_score_ > 0.9
    restored = pickle.loads(pickle.dumps(search.best_estimator_))
    assert procrustes(points, restored.transform())[2] < 0.05


@pytest.mark.parametrize("columns", [[0, 1, 2], [0, 1, 0, 2]], ids=["triplets", "quadruplets"])
def test_answers_may_turn_rows_round(triplets, columns):
    kept = np.arange(len(triplets)) % 2 == 0
    asked = np.where(kept[:, None], triplets, triplets[:, [0, 2, 1]])[:, columns]
    for answers in kept, np.where(kept, 2, -2):
        model = OrdinalEmbedding(**QUICK).fit(asked, answers)
        assert model.score(asked, answers) == model.score(triplets) > 0.95
        assert (model.predict(asked) == kept).mean() > 0.95
    with pytest.raises(ValueError, match="booleans"):
        model.fit(asked, kept.astype(int))


def test_an_item_that_was_never_judged_keeps_its_row_and_scores_half(triplets):
    model = OrdinalEmbedding(**QUICK).fit(triplets[(triplets != 4).all(axis=1)])
    assert np.flatnonzero(np.isnan(model.embedding_[:, 0])).tolist() == [4]
    assert model.score([[4, 0, 1], [0, 1, 99]]) == 0.5


def test_a_frame_of_triplets_is_read_by_its_names(triplets):
    frame = pd.DataFrame(triplets, columns=["anchor", "near", "far"])[["far", "anchor", "near"]]
    assert OrdinalEmbedding(**QUICK).fit(frame).score(triplets) > 0.95
