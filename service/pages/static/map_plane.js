// A map on two axes at equal scales, as a Plotly figure for the part in view.
import {
  ARROW,
  CLEAR,
  MOST_LABELS,
  chooseLabels,
  placePictures,
  ringSize,
} from "ordimap/map_naming.js";
import { marksOf } from "ordimap/marks.js";
import { count, extent, indices } from "ordimap/numbers.js";
import { joined, propertyMarks, regionPaths } from "ordimap/overlays.js";
import { cloud } from "ordimap/pictures.js";
import { GREY, INK, LAYOUT, NARROW, ORANGE, axis, plain } from "ordimap/plot.js";

// Above these counts in view: dots become one image, and regions and links a blur.
const [MOST_DOTS, MOST_PATHS] = [2500, 1200];
const HALO = "white 1px 1px 1px, white -1px -1px 1px, white 1px -1px 1px, white -1px 1px 1px";

/** {data, layout, notes, window}. `window` is the part in view, as {x, y, span}. */
export function planeFigure(map, outerWidth, outerHeight) {
  const points = map.pointsOnShow();
  const isNarrow = outerWidth < NARROW;
  const margin = margins(marksOf(map, 0).keys, outerWidth, map.axes.length > 1);
  const [width, height] = [outerWidth - margin.l - margin.r, outerHeight - margin.t - margin.b];
  const { arrows, centroids } = propertyMarks(map, points);
  const regionsOf = (items) =>
    map.regions && map.shows.regions && items.length <= MOST_PATHS
      ? regionPaths(map, points, items)
      : [];
  const window =
    map.window ??
    enclosing(
      [points, arrows.map(({ point }) => point), regionsOf(indices(points)).flat()].flat(),
      width,
      height,
    );
  const unit = window.span / width;
  const [left, top] = [window.x - window.span / 2, window.y + (unit * height) / 2];
  const frame = {
    width,
    height,
    unit,
    isNarrow,
    fontSize: isNarrow ? 10 : points.length > 60 ? 11 : 13,
    pixel: ([x, y]) => [(x - left) / unit, (top - y) / unit],
  };
  const inView = indices(points).filter((item) => {
    const [x, y] = frame.pixel(points[item]);
    return x >= 0 && x <= width && y >= 0 && y <= height;
  });
  const marks = marksOf(map, inView.length * (isNarrow ? 4 : 1));
  const dots = inView.map((item) => ({
    item,
    point: points[item],
    pixel: frame.pixel(points[item]),
    size: marks.size(item),
    colour: marks.colour(item),
  }));
  const found = dots.filter(({ item }) => map.found.has(item));
  const pictures = placePictures(map, [...new Set([...found, ...dots])], frame);
  const labels = chooseLabels(map, dots, { arrows, centroids }, frame);
  const ringed = found.slice(0, MOST_LABELS);
  const isCloud = dots.length > MOST_DOTS;
  const links =
    dots.length <= MOST_PATHS ? map.links.map((link) => link.map((item) => points[item])) : [];
  const data = [
    lines(
      regionsOf(inView),
      { color: "rgba(37,99,168,0.45)", width: 1 },
      { fill: "toself", fillcolor: "rgba(37,99,168,0.07)" },
    ),
    lines(links, { color: GREY, width: 1 }),
    ...arrows.map(arrowTrace),
    {
      ...at(dots),
      ...(isCloud ? { mode: "none" } : { mode: "markers", marker: dotStyle(dots) }),
      hovertext: dots.map(({ item }) => marks.hover(item)),
      hoverinfo: "text",
    },
    // A dot of the cloud is too faint to tell what a label names.
    symbols(isCloud ? labels.filter((label) => "item" in label) : [], { size: 4, color: INK }),
    symbols(centroids, { symbol: "diamond", size: 10, color: INK }),
    symbols(ringed, {
      symbol: "circle-open",
      size: ringed.map(ringSize),
      opacity: 1,
      color: ORANGE,
      line: { width: 2 },
    }),
    labelTrace(labels, frame),
    ...marks.keys,
  ];
  const whole = {
    xref: "x",
    yref: "y",
    x: left,
    y: top,
    sizex: window.span,
    sizey: unit * height,
    layer: "below",
  };
  const grid = {
    showgrid: false,
    zeroline: !isCloud && !pictures.length,
    zerolinecolor: "#e6e9ee",
    mirror: true,
    showticklabels: !isNarrow,
  };
  const layout = {
    ...LAYOUT,
    margin,
    showlegend: marks.keys.some((key) => key.name),
    xaxis: axis(map.axisTitle(0), { ...grid, range: [left, left + window.span] }),
    yaxis: axis(map.axisTitle(1), {
      ...grid,
      range: [top - unit * height, top],
      scaleanchor: "x",
      visible: map.axes.length > 1,
    }),
    images: [
      ...(isCloud ? [{ ...whole, source: cloud(dots, frame), sizing: "stretch" }] : []),
      ...pictures,
    ],
  };
  return {
    data: data.filter((trace) => trace.x.length).map((trace) => ({ showlegend: false, ...trace })),
    layout,
    window,
    notes: notes(map, dots, { labels, arrows, pictures }),
  };
}

/** Fixed, because labels are placed before Plotly lays the figure out. */
function margins(keys, width, hasSecondAxis) {
  const names = keys.filter((key) => key.name).map((key) => key.name.length * 7 + 45);
  const inOneRow = names.reduce((sum, name) => sum + name, 0) < width - 130;
  const rows = inOneRow
    ? Math.min(names.length, 1)
    : Math.ceil(names.length / Math.max(Math.floor((width - 130) / Math.max(...names)), 1));
  const r = keys.some((key) => key.marker.showscale) ? 76 : 6;
  const [l, b] = width < NARROW ? [26, 26] : [58, 46];
  return { l: hasSecondAxis ? l : 6, r, t: rows ? 14 + 21 * rows : 6, b, autoexpand: false };
}

function enclosing(points, width, height) {
  const [[left, right], [bottom, top]] = [0, 1].map((axis) =>
    extent(points.map((point) => point[axis])),
  );
  const room = Math.min(50, width / 16);
  const unit = Math.max(
    (right - left) / (width - 2 * room),
    (top - bottom) / (height - 1.3 * room),
  );
  return { x: (left + right) / 2, y: (bottom + top) / 2, span: unit * width || 1 };
}

const at = (things) => ({
  x: things.map(({ point }) => point[0]),
  y: things.map(({ point }) => point[1]),
});

const symbols = (things, marker) => ({ ...at(things), mode: "markers", marker, hoverinfo: "skip" });

function lines(paths, line, more = {}) {
  const [x, y] = joined(paths, 2);
  return { x, y, mode: "lines", line, hoverinfo: "skip", ...more };
}

const dotStyle = (dots) => ({
  color: dots.map((dot) => dot.colour),
  size: dots.map((dot) => dot.size),
  opacity: 0.9,
  line: { color: dots.map((dot) => (dot.colour === CLEAR ? CLEAR : "white")), width: 0.5 },
});

const arrowTrace = ({ point }) =>
  lines(
    [[[0, 0], point]],
    { color: ARROW, width: 1.5 },
    {
      mode: "lines+markers",
      marker: {
        symbol: "arrow",
        angleref: "previous",
        size: [0, 12],
        color: ARROW,
        opacity: 1,
        line: { width: 0 },
      },
    },
  );

const labelTrace = (labels, { fontSize }) => ({
  ...symbols(labels, { size: labels.map((label) => label.size), opacity: 0 }),
  mode: "markers+text",
  text: labels.map((label) => plain(label.text)),
  textposition: labels.map((label) => label.place),
  textfont: {
    size: fontSize,
    shadow: HALO,
    color: labels.map((label) => label.colour),
    weight: labels.map((label) => (label.bold ? 700 : 400)),
  },
});

function notes(map, dots, { labels, arrows, pictures }) {
  const named = dots.filter(({ item }) => item < map.namedItems).length;
  const labelled = labels.filter((label) => "item" in label).length;
  const tooMany = dots.length > MOST_PATHS ? " Zoom in to see them." : "";
  return [
    map.axes.length === 1 && "There is one axis: height only spreads the items out, in its order.",
    map.regions && map.shows.regions && `Shaded: 95% bootstrap regions.${tooMany}`,
    arrows.length > 0 && "Arrows point where a property grows; the longer, the better it fits.",
    pictures.length < dots.filter(({ item }) => map.pictures.has(item)).length &&
      "Pictures that would overlap appear as you zoom in.",
    map.shows.labels &&
      labelled < named &&
      `${count(labelled)} of ${count(named)} labels fit: zoom in for more.`,
  ];
}
