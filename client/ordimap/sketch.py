"""A map's first two axes as a small SVG. The report would add megabytes to a notebook's cell."""

from collections.abc import Sequence
from html import escape

import numpy as np
from numpy.typing import NDArray

from ordimap.progress import printable

_SIDE, _MARGIN = 440, 60
# More labels than this hide the points, and more points slow a notebook down.
_MOST_LABELS, _MOST_POINTS = 60, 5000
_LONGEST_LABEL = 20


def sketch(labels: Sequence[object], coordinates: NDArray[np.float64]) -> str:
    step = -(-len(labels) // _MOST_POINTS)
    plane = np.column_stack([coordinates, np.zeros(len(labels))])[:, :2] * [1, -1]
    # One scale for both axes, since it is the distances that carry the meaning.
    plane = (plane - plane.min(axis=0)) * _SIDE / (np.ptp(plane, axis=0).max() or 1) + _MARGIN
    marks = []
    for label, (x, y) in zip(labels[::step], plane[::step], strict=True):
        name = printable(str(label))
        marks.append(
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="#2a78c2">'
            f"<title>{escape(name)}</title></circle>"
        )
        if len(labels) <= _MOST_LABELS:
            marks.append(
                f'<text x="{x:.1f}" y="{y - 7:.1f}">{escape(name[:_LONGEST_LABEL])}</text>'
            )
    if step > 1:
        marks.append(f'<text x="{_MARGIN}" y="20">1 item in {step}</text>')
    width, height = plane.max(axis=0) + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        'font-family="sans-serif" font-size="11" text-anchor="middle" fill="currentColor">'
        f"{''.join(marks)}</svg>"
    )
