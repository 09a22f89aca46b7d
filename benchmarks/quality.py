"""How good a map is, whoever made it. Lower is better, and none of this uses Ordimap's code."""

import numpy as np
from scipy.optimize import isotonic_regression
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import pdist, squareform
from sklearn.neighbors import kneighbors_graph

from tests.comparisons.simulation import distances


def choice_loss(points, rows, kernel):
    """The mean negative log-likelihood under STE (gaussian) or t-STE (student)."""
    squares = distances(points, rows) ** 2
    freedom = max(np.shape(points)[1] - 1, 1)
    near, far = squares if kernel == "gaussian" else (freedom + 1) / 2 * np.log1p(squares / freedom)
    return np.logaddexp(0, near - far).mean()


def ordinal_stress(points, dissimilarities):
    """Kruskal's stress-1 with primary ties."""
    apart = pdist(points)
    apart = apart[np.lexsort([apart, np.round(dissimilarities / dissimilarities.max(), 12)])]
    return np.linalg.norm(apart - isotonic_regression(apart).x) / np.linalg.norm(apart)


def ratio_stress(points, dissimilarities):
    apart = pdist(points)
    cosine = apart @ dissimilarities / np.linalg.norm(apart) / np.linalg.norm(dissimilarities)
    return np.sqrt(1 - cosine**2)


def strain(points, dissimilarities):
    products = -0.5 * squareform(dissimilarities) ** 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    return np.linalg.norm(products - points @ points.T) / np.linalg.norm(products)


def geodesics(table, neighbors):
    graph = kneighbors_graph(table, neighbors, mode="distance")
    return squareform(shortest_path(graph, directed=False), checks=False)
