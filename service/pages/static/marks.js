// The colour, size and hover text of a map's points, and the keys that explain them.
import { extent, figure } from "ordimap/numbers.js";
import { BLUE, GREEN, GREY, ORANGE, plain, shortened } from "ordimap/plot.js";

const GROUP_COLOURS = [
  BLUE,
  ORANGE,
  GREEN,
  "#9c4fb0",
  "#d9a91b",
  "#3cb4d4",
  "#d2467e",
  "#7a5a3a",
  "#8ab52f",
];
const RAMP = [
  [48, 24, 100],
  [44, 100, 158],
  [32, 156, 138],
  [132, 200, 78],
  [240, 196, 40],
];
const [MISSING, FADED] = ["#cfd4dc", "#c5d0de"];

export const isNumeric = ({ values }) =>
  values.every((value) => value == null || typeof value === "number");

/**
 * {colour(item), size(item), hover(item), keys}. `keys` are traces that draw only a legend or a
 * colour bar.
 */
export function marksOf(map, inView) {
  const usual = inView <= 60 ? 9 : inView <= 400 ? 7 : inView <= 3000 ? 5 : inView <= 15000 ? 3 : 2;
  const colours = !map.colourBy
    ? { of: () => BLUE, keys: [] }
    : (isNumeric(map.colourBy) ? ramp : groups)(map.colourBy);
  const sizes = map.sizeBy ? scaled(map.sizeBy, usual) : { of: () => usual, keys: [] };
  const shown = [...new Set([map.variables[0], map.colourBy, map.sizeBy])].filter(Boolean);
  const line = ({ name, values }, item) => {
    const value =
      typeof values[item] === "string" ? shortened(values[item], 40) : figure(values[item]);
    return `<br>${plain(`${shortened(name, 40)}: ${value}`)}`;
  };
  return {
    colour: (item) => (!map.found.size || map.found.has(item) ? colours.of(item) : FADED),
    size: sizes.of,
    hover: (item) =>
      plain(shortened(map.labels[item], 80)) +
      shown.map((variable) => line(variable, item)).join(""),
    keys: [...colours.keys, ...sizes.keys],
  };
}

const key = (name, marker) => ({
  name,
  marker,
  x: [null],
  y: [null],
  mode: "markers",
  hoverinfo: "skip",
  showlegend: Boolean(name),
});

function shares(values) {
  const [low, high] = extent(values);
  return { low, high, of: (item) => (high > low ? (values[item] - low) / (high - low) : 0.5) };
}

function onRamp(share) {
  const position = share * (RAMP.length - 1);
  const step = Math.min(Math.floor(position), RAMP.length - 2);
  const mixed = RAMP[step].map(
    (from, channel) => from + (position - step) * (RAMP[step + 1][channel] - from),
  );
  return `rgb(${mixed.map(Math.round)})`;
}

function ramp({ name, values }) {
  const share = shares(values);
  const bar = {
    color: [share.low],
    cmin: share.low,
    cmax: share.high,
    colorscale: RAMP.map((rgb, step) => [step / (RAMP.length - 1), `rgb(${rgb})`]),
    showscale: true,
    colorbar: {
      title: { text: plain(shortened(name, 30)), side: "right" },
      thickness: 10,
      len: 0.7,
      x: 1,
      outlinewidth: 0,
      tickformat: ".4~g",
    },
  };
  return {
    of: (item) => (values[item] == null ? MISSING : onRamp(share.of(item))),
    keys: [key("", bar)],
  };
}

function groups({ values }) {
  const counts = new Map();
  for (const value of values) if (value != null) counts.set(value, (counts.get(value) ?? 0) + 1);
  const commonest = new Set(
    [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, GROUP_COLOURS.length),
  );
  const colours = new Map(
    [...counts.keys()]
      .filter((name) => commonest.has(name))
      .map((name, at) => [name, GROUP_COLOURS[at]]),
  );
  const keys = [...colours].map(([name, color]) =>
    key(plain(shortened(name, 24)), { color, size: 9 }),
  );
  if (counts.size > colours.size) keys.push(key("other", { color: MISSING, size: 9 }));
  return { of: (item) => colours.get(values[item]) ?? MISSING, keys };
}

function scaled({ name, values }, usual) {
  const share = shares(values);
  const about = `${shortened(name, 20)}, ${figure(share.low)} to ${figure(share.high)}`;
  return {
    of: (item) => usual * (values[item] == null ? 0.3 : 0.5 + 2.5 * share.of(item)),
    keys: [key(plain(about), { color: GREY, size: 14, symbol: "circle-open" })],
  };
}
