// A map that the reader can explore: what is on show, and redrawing it when that changes.
import { element } from "ordimap/dom.js";
import { controlsOf, zoomButtons } from "ordimap/map_controls.js";
import { planeFigure } from "ordimap/map_plane.js";
import { spaceFigure } from "ordimap/map_space.js";
import { count, extent, indices, largest } from "ordimap/numbers.js";
import { matchPictures } from "ordimap/pictures.js";
import { CONFIG, plotCard } from "ordimap/plot.js";

const byTouch = matchMedia("(pointer: coarse)").matches;
const searchable = (text) => String(text).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class MapView {
  /** Shares of the variance, per axis. */
  variance = [];
  /** {name, values}, to colour or size by. Hover text always gives the first. */
  variables = [];
  colourBy = null;
  sizeBy = null;
  /** As the analysis gives them. */
  properties = [];
  /** {covariances, radius} */
  regions = null;
  /** Pairs of items to join by a line. */
  links = [];
  shows = { labels: true, regions: true, properties: true };
  pictures = new Map();
  query = "";
  found = new Set();
  /** The part of the plane in view; null for all. */
  window = null;
  message = "";

  #parts;
  #controls = element("div", { className: "controls" });
  #zoom = zoomButtons(this);
  #drawn = null;
  #drawing = Promise.resolve();
  #isStale = false;

  /**
   * `state` has `labels` and `coordinates`, and may set any field above. Only the first
   * `namedItems` get labels.
   */
  constructor(parent, title, state) {
    Object.assign(this, { namedItems: state.labels.length }, state);
    this.axisCount = this.coordinates[0].length;
    this.axes = indices(this.coordinates[0]).slice(0, 2);
    this.#parts = plotCard(parent, title);
    this.#parts.card.classList.add("map");
    this.#parts.card.querySelector("h3").after(this.#zoom);
    this.#parts.plot.before(this.#controls);
    this.rebuild({});
    new ResizeObserver(() => this.#drawn?.size !== this.#size().join() && this.update({})).observe(
      this.#parts.plot,
    );
  }

  /** Redraw with these changes. Those that come during a drawing share the next one. */
  update(changes) {
    Object.assign(this, changes);
    if (this.#isStale) return;
    this.#isStale = true;
    this.#parts.card.ariaBusy = true;
    this.#drawing = this.#drawing
      .then(() => new Promise((resume) => setTimeout(resume)))
      .then(() => this.#draw())
      .catch(reportError);
  }

  /** The same, for changes that alter the controls. */
  rebuild(changes) {
    this.update(changes);
    const focused = this.#controls.contains(document.activeElement) && document.activeElement.name;
    this.#controls.replaceChildren(...controlsOf(this));
    this.#zoom.hidden = this.axes.length === 3;
    if (focused) this.#controls.querySelector(`[name=${focused}]`)?.focus();
  }

  showAxes(axes) {
    this.rebuild({ axes, window: null });
  }

  zoom(factor) {
    const window = this.window ?? this.#drawn?.window;
    if (!window) return;
    const [x, y] =
      this.found.size === 1 ? this.pointsOnShow()[[...this.found][0]] : [window.x, window.y];
    this.update({ window: { x, y, span: window.span * factor } });
  }

  search(query) {
    const sought = searchable(query.trim());
    const labels = sought ? this.labels.map(searchable) : [];
    const exact = indices(labels).filter((item) => labels[item] === sought);
    const found = exact.length
      ? exact
      : indices(labels).filter((item) => labels[item].includes(sought));
    const message = sought && `Found ${count(found.length)} of ${count(labels.length)}.`;
    this.update({ query, message, found: new Set(found), window: null });
  }

  async showPictures(files) {
    this.update({ message: "Reading the pictures…" });
    const pictures = await matchPictures(files, this.labels);
    const without = this.labels.find((_, item) => !pictures.has(item));
    const hint = without == null ? "" : ` Name each file like its item, as in “${without}.png”.`;
    const share = `${count(pictures.size)} of ${count(this.labels.length)}`;
    this.update({ pictures, message: `${share} items have a picture.${hint}` });
  }

  reveal() {
    this.#parts.card.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }

  /** Each item on the axes on show. A single axis gets the items' order as a second. */
  pointsOnShow() {
    const points = this.coordinates.map((point) => this.axes.map((axis) => point[axis]));
    if (this.axes.length > 1) return points;
    const positions = points.map(([x]) => x);
    const [low, high] = extent(positions);
    largest(positions, Infinity).forEach((item, rank) =>
      points[item].push(0.7 * (high - low) * (0.5 - rank / (points.length - 1))),
    );
    return points;
  }

  axisTitle(at) {
    const share = this.variance[this.axes[at]];
    return `Axis ${this.axes[at] + 1}${share == null ? "" : ` (${Math.round(100 * share)}%)`}`;
  }

  #size() {
    return [this.#parts.plot.clientWidth, this.#parts.plot.clientHeight];
  }

  async #draw() {
    this.#isStale = false;
    const { card, plot, caption } = this.#parts;
    const [width, height] = this.#size();
    if (!width) return;
    const isPlane = this.axes.length < 3;
    const { data, layout, notes, window } = (isPlane ? planeFigure : spaceFigure)(
      this,
      width,
      height,
    );
    // Until the map is zoomed, a finger on it scrolls the page.
    if (isPlane) layout.dragmode = !byTouch ? "zoom" : this.window ? "pan" : false;
    const handling = !isPlane ? "Drag to turn." : byTouch ? "" : "Drag to zoom, with Shift to pan.";
    const message = element("strong", { role: "status" }, this.message && `${this.message} `);
    caption.replaceChildren(message, [...notes, handling].filter(Boolean).join(" "));
    const isFirst = !this.#drawn;
    this.#drawn = { window, size: [width, height].join() };
    await Plotly.react(plot, data, structuredClone({ ...layout, width, height }), {
      ...CONFIG,
      doubleClick: false,
    });
    if (isFirst) {
      plot.on("plotly_relayout", () => this.axes.length < 3 && this.#followDrag());
      plot.on("plotly_doubleclick", () => this.update({ window: null }));
    }
    card.ariaBusy = this.#isStale;
  }

  #followDrag() {
    const { xaxis, yaxis } = this.#parts.plot.layout;
    const middle = ({ range }) => (range[0] + range[1]) / 2;
    this.update({
      window: { x: middle(xaxis), y: middle(yaxis), span: xaxis.range[1] - xaxis.range[0] },
    });
  }
}
