// What is drawn over a map's points, as lines and marks in the axes on show.
import { extent, largest } from "ordimap/numbers.js";

const [MOST_PROPERTIES, MOST_CENTROIDS, ELLIPSE_STEPS] = [10, 12, 40];

/** One polyline of many paths, as a list per axis with nulls between the paths. */
export function joined(paths, axisCount) {
  const points = paths.flatMap((path) => [...path, null]);
  return Array.from({ length: axisCount }, (_, axis) =>
    points.map((point) => point?.[axis] ?? null),
  );
}

/**
 * Each item's region on the first two axes on show: an ellipse, or on a single axis an interval.
 */
export function regionPaths(map, points, items) {
  const { covariances, radius } = map.regions;
  const [across, up] = map.axes;
  if (map.axes.slice(0, 2).some((axis) => axis >= covariances[0].length)) return [];
  return items.map((item) => {
    const [[x, y], covariance] = [points[item], covariances[item]];
    // The Cholesky factor takes the unit circle to the ellipse.
    const wide = Math.sqrt(covariance[across][across]);
    const shear = up == null || !wide ? 0 : covariance[across][up] / wide;
    const high = up == null ? 0 : Math.sqrt(Math.max(covariance[up][up] - shear ** 2, 0));
    return Array.from({ length: ELLIPSE_STEPS + 1 }, (_, step) => {
      const angle = (2 * Math.PI * step) / ELLIPSE_STEPS;
      const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
      return [x + wide * cos, y + shear * cos + high * sin];
    });
  });
}

/**
 * {arrows, centroids}, each a list of {text, point}. An arrow starts at the origin, and its length
 * follows the property's correlation with the map. Centroids are those of the colouring property.
 */
export function propertyMarks(map, points) {
  if (!map.shows.properties) return { arrows: [], centroids: [] };
  const onShow = (vector) => points[0].map((_, at) => vector[map.axes[at]] ?? 0);
  const reach =
    0.9 * extent(points.map((point) => Math.hypot(...point.slice(0, map.axes.length))))[1];
  const numeric = map.properties.filter((property) => property.direction);
  const arrows = largest(
    numeric.map((property) => property.r_squared),
    MOST_PROPERTIES,
  ).map((at) => ({
    text: numeric[at].name,
    point: onShow(numeric[at].direction).map(
      (part) => part * reach * Math.sqrt(numeric[at].r_squared),
    ),
  }));
  const groups = map.properties.find((property) => property === map.colourBy)?.groups ?? [];
  const centroids = groups.map(({ name, centroid }) => ({ text: name, point: onShow(centroid) }));
  return { arrows, centroids: centroids.length <= MOST_CENTROIDS ? centroids : [] };
}
