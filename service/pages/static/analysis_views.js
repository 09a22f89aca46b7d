// The result of each analysis. A view draws into `parent`, or onto `map`, the fit's map if it is
// on this page, and gives its finding in words.
import { RATE, penaltyCharts, ranking, tableCard, wholeTicks } from "ordimap/charts.js";
import { MapView } from "ordimap/map.js";
import { count, extent, figure, indices, largest, percent } from "ordimap/numbers.js";
import { BLUE, GREY, ORANGE, axis, chart, curve, marker } from "ordimap/plot.js";

const MEASURES = {
  stress: { title: "Stress", format: {}, show: figure },
  violation_rate: { title: "Comparisons violated", format: RATE, show: percent },
};

export const VIEWS = {
  score,
  cross_validation: crossValidation,
  scree,
  stability,
  bootstrap,
  permutation,
  properties,
  align,
  place,
  suggest,
};

/** Whether the result's points are those of the map, on its leading axes. */
function isOn(map, { labels, coordinates }) {
  if (map?.labels.length !== labels.length) return false;
  const slack = 1e-6 * extent(map.coordinates.map(([x]) => Math.abs(x)))[1];
  return coordinates.every((point, item) =>
    point.every((value, at) => Math.abs(value - map.coordinates[item][at]) <= slack),
  );
}

/** The fit's map where it will do, otherwise a new one. */
const mapFor = (parent, result, map, title) =>
  isOn(map, result)
    ? map
    : new MapView(parent, title, { labels: result.labels, coordinates: result.coordinates });

/** The map's variables, with those that this analysis gave earlier replaced. */
const withVariables = (map, source, variables) => [
  ...map.variables.filter((variable) => variable.source !== source),
  ...variables.map((variable) => Object.assign(variable, { source })),
];

function score(parent, { violation_rate, stress, per_subject }) {
  const rows = per_subject.map((row) => [
    row.subject,
    percent(row.violation_rate),
    figure(row.stress),
  ]);
  if (rows.length) tableCard(parent, "By subject", ["Subject", "Violated", "Stress"], rows);
  const aside = stress == null ? "" : `, at a stress of ${figure(stress)}`;
  return `The map violates ${percent(violation_rate)} of these data's comparisons${aside}.`;
}

function crossValidation(parent, { lambda_path, best_lambda, disagreement, method, options }) {
  penaltyCharts(parent, lambda_path, best_lambda, method);
  const best = lambda_path.find((point) => point.lambda === best_lambda);
  return [
    best &&
      `In ${options.folds}-fold cross-validation the best penalty was λ = ` +
        `${figure(best_lambda)}, where the map violated ` +
        `${percent(best.held_out_violation_rate)} of held-out answers, against ` +
        `${percent(best.control_violation_rate)} for a randomised control.`,
    disagreement.rate != null &&
      `Two subjects who were asked the same question disagreed ${percent(disagreement.rate)} ` +
        "of the time.",
  ]
    .filter(Boolean)
    .join(" ");
}

function scree(parent, { scree: points, measure, held_out, suggested_dimensions: suggested }) {
  const column = (name) => points.map((point) => point[name]);
  const dimensions = column("dimensions");
  const frame = {
    xaxis: axis("Dimensions", wholeTicks(dimensions.at(-1))),
    shapes: [marker(suggested, "suggested")],
  };
  const { title, format } = MEASURES[measure];
  const traces = [
    curve("Fitted", dimensions, column("fit"), BLUE),
    curve(`Held-out ${held_out}`, dimensions, column("held_out_fit"), ORANGE),
  ];
  const about =
    "More axes always fit better. They are real only while the held-out curve falls too.";
  chart(parent, "Scree plot", about, traces, {
    ...frame,
    yaxis: axis(title, { ...format, rangemode: "tozero" }),
  });
  if (points.some((point) => point.bic != null)) {
    const bic = [curve("", dimensions, column("bic"), BLUE)];
    chart(parent, "BIC", "Misfit plus a charge for each coordinate. Lower is better.", bic, {
      ...frame,
      yaxis: axis("BIC"),
    });
  }
  const enough =
    suggested === 1
      ? "One dimension predicts"
      : `${suggested} dimensions are the fewest that predict`;
  return `${enough} held-out ${held_out} as well as any number up to ${dimensions.at(-1)}.`;
}

function stability(parent, result, map) {
  const { labels, item_distortion: values, rms_distortion, ratio } = result;
  const target = mapFor(parent, result, map, "Influence of each item");
  const influence = { name: "influence", values };
  target.rebuild({
    variables: withVariables(target, "stability", [influence]),
    ...(target === map ? {} : { sizeBy: influence }),
  });
  ranking(
    parent,
    "Most influential items",
    "How far the others move when this item is left out.",
    labels,
    values,
    axis("RMS movement"),
  );
  const [most] = largest(values, 1);
  return (
    `Leaving one item out and fitting again moved the others by ${figure(rms_distortion)} ` +
    `(RMS), which is ${percent(ratio)} of the mean distance between items.` +
    (most == null ? "" : ` “${labels[most]}” mattered most.`)
  );
}

function bootstrap(parent, result, map) {
  const { labels, covariances, plane_radius, radius, replicates, resampled } = result;
  const target = mapFor(parent, result, map, "Bootstrap regions");
  const values = covariances.map((matrix) =>
    Math.sqrt(matrix.reduce((sum, row, at) => sum + row[at], 0)),
  );
  const variables = withVariables(target, "bootstrap", [{ name: "uncertainty", values }]);
  target.rebuild({
    variables,
    regions: { covariances, radius: covariances[0].length > 1 ? plane_radius : radius },
  });
  ranking(
    parent,
    "Least certain items",
    "How far an item strays from one resample to the next.",
    labels,
    values,
    axis("RMS movement"),
  );
  return (
    `The map shows a 95% region for each item, from ${count(replicates)} bootstrap ` +
    `resamples of the ${resampled}.`
  );
}

function permutation(parent, { measure, observed, shuffled, shuffled_mean, p_value }) {
  const { title, format, show } = MEASURES[measure];
  const [low, high] = extent([observed, ...shuffled]);
  const room = (high - low) / 12 || 0.01;
  const bars = {
    type: "histogram",
    x: shuffled,
    xbins: { size: room / 4 },
    marker: { color: GREY },
    hoverinfo: "x+y",
  };
  const xaxis = axis(title, { ...format, range: [low - room, high + 2 * room] });
  const about = "Grey: the fits that shuffled data reach. Real structure lies well to their left.";
  chart(parent, "Against chance", about, [bars], {
    xaxis,
    yaxis: axis("Shuffles"),
    shapes: [marker(observed, "your data", ORANGE)],
  });
  const least = shuffled.every((value) => value > observed)
    ? ", the least that so many shuffles can show"
    : "";
  return (
    `${title}: ${show(observed)} for these data, against a mean of ${show(shuffled_mean)} ` +
    `for ${count(shuffled.length)} shuffles of them ` +
    `(p = ${figure(p_value)}${least}). The fit is ` +
    `${p_value <= 0.05 ? "" : "not clearly "}better than chance.`
  );
}

function properties(parent, result, map) {
  const all = result.properties;
  const ranked = all.toSorted((a, b) => (b.r_squared ?? -1) - (a.r_squared ?? -1));
  const target = mapFor(parent, result, map, "Properties on the map");
  target.rebuild({
    properties: all,
    variables: withVariables(target, "properties", all),
    colourBy: ranked[0],
    sizeBy: null,
  });
  const rows = ranked.map(({ name, r_squared, p_value }) => [
    name,
    figure(r_squared),
    figure(p_value),
  ]);
  tableCard(parent, "How well each property fits", ["Property", "R²", "p"], rows);
  const [{ name, r_squared, p_value }] = ranked;
  if (r_squared == null) return "No property could be related to the map.";
  return (
    `Of the properties, “${name}” follows the map most closely (R² = ${figure(r_squared)} ` +
    `in ${result.coordinates[0].length}-D, p = ${figure(p_value)} by ` +
    "permutation). The map's menus colour or size the points by any of them."
  );
}

/**
 * The state of a map that shows a result's points and then its reference's, coloured by which is
 * which.
 */
function overlaid({ labels, coordinates, reference }, own, other) {
  const axes = indices(
    coordinates[0].length > reference.coordinates[0].length
      ? coordinates[0]
      : reference.coordinates[0],
  );
  const which = {
    name: "map",
    values: [...labels.map(() => own), ...reference.labels.map(() => other)],
  };
  return {
    labels: [...labels, ...reference.labels],
    coordinates: [...coordinates, ...reference.coordinates].map((point) =>
      axes.map((at) => point[at] ?? 0),
    ),
    variables: [which],
    colourBy: which,
  };
}

function align(parent, result) {
  const { labels, reference, residuals, rms_residual, disparity, scale } = result;
  const namesakes = new Map(
    reference.labels.map((label, at) => [String(label), labels.length + at]),
  );
  const links = labels
    .map((label, item) => [item, namesakes.get(String(label))])
    .filter(([, other]) => other != null);
  new MapView(parent, "The two maps overlaid", {
    ...overlaid(result, "This map", "The other map"),
    links,
    namedItems: labels.length,
  });
  ranking(
    parent,
    "Items that differ most",
    "The distance between an item's two places.",
    labels,
    residuals,
    axis("Distance"),
  );
  return (
    `Turned, moved and scaled by ${figure(scale)}, this map leaves ${percent(disparity)} ` +
    "of the other's sum of squares unexplained. " +
    `The ${count(links.length)} shared items lie ${figure(rms_residual)} from their ` +
    "namesakes (RMS)."
  );
}

function place(parent, result) {
  new MapView(parent, "New items among the old", overlaid(result, "New items", "Old items"));
  return (
    `${count(result.labels.length)} new among ${count(result.reference.labels.length)} old ` +
    "items, which did not move."
  );
}

function suggest(parent, { questions }) {
  tableCard(
    parent,
    "Which is more like the anchor?",
    ["Anchor", "One side", "The other"],
    questions,
  );
  return `The ${count(questions.length)} questions whose answers should improve the map most.`;
}
