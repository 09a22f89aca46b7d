"""How far the map moves when each item is left out (Agarwal et al. 2007, section 4.2.3)."""

import numpy as np
from scipy.spatial.distance import pdist

from worker.analyses.parent import Findings, Parent, as_map, replicate
from worker.model.errors import Notice
from worker.model.monitor import Monitor
from worker.model.work import Analysis
from worker.solvers.axes import with_axes
from worker.solvers.procrustes import movement

# Each refit costs as much as the map did, and the mean is well known long before the last.
_MOST_REFITS = 200
_ITEMS_FOR_MEAN_DISTANCE = 3000


def stability(work: Analysis, monitor: Monitor) -> Findings:
    parent = Parent(work)
    points, count = parent.map.coordinates, parent.data.item_count
    shuffled = np.random.default_rng(work.options.seed).permutation(count)
    left_out = shuffled[:_MOST_REFITS]

    def distortion_without(item: int) -> float:
        kept = np.arange(count) != item
        refitted = parent.refit(parent.data.among(kept), points[kept], monitor.alone).coordinates
        moved = movement(refitted, points[kept])(refitted)
        errors = moved - with_axes(points[kept], moved.shape[1])
        return float(np.linalg.norm(errors) / np.sqrt(count - 1))

    outcomes, notices = replicate(distortion_without, left_out, monitor, "leaving items out")
    distortions = np.full(count, np.nan)
    distortions[left_out] = np.array(outcomes, dtype=float)
    if count > _MOST_REFITS:
        message = f"A random {_MOST_REFITS} of the {count:,} items were left out in turn."
        notices.append(Notice("items_sampled", message))
    rms_distortion = np.sqrt(np.nanmean(distortions**2))
    mean_distance = pdist(points[shuffled[:_ITEMS_FOR_MEAN_DISTANCE]]).mean()
    fields = {
        "rms_distortion": rms_distortion,
        "mean_distance": mean_distance,
        "ratio": rms_distortion / mean_distance,
        "item_distortion": distortions,
    }
    return Findings(as_map(parent.map) | fields, notices)
