// The row of controls above a map.
import { button, element } from "ordimap/dom.js";
import { canDrawSpace } from "ordimap/map_space.js";
import { isNumeric } from "ordimap/marks.js";
import { indices } from "ordimap/numbers.js";
import { shortened } from "ordimap/plot.js";

export function controlsOf(map) {
  const search = element("input", {
    type: "search",
    placeholder: "Find an item",
    ariaLabel: "Find an item",
    value: map.query,
  });
  search.oninput = () => map.search(search.value);
  const files = element("input", {
    type: "file",
    name: "pictures",
    className: "unseen",
    accept: "image/*",
    multiple: true,
  });
  files.onchange = () => map.showPictures([...files.files]);
  const about = "Image files named like the items. They stay on this computer.";
  const isPlane = map.axes.length < 3;
  const numeric = map.variables.filter(isNumeric);
  return [
    search,
    ...(map.axisCount > 2 ? map.axes.map((_, at) => axisMenu(map, at)) : []),
    map.axisCount > 2 && spaceSwitch(map),
    map.variables.length > 0 && variableMenu(map, "colourBy", "Colour", map.variables),
    numeric.length > 0 && variableMenu(map, "sizeBy", "Size", numeric),
    layerSwitch(map, "labels", "Labels"),
    isPlane && map.regions && layerSwitch(map, "regions", "Regions"),
    map.properties.length > 0 && layerSwitch(map, "properties", "Properties"),
    isPlane && element("label", { className: "button", title: about }, "Pictures…", files),
  ].filter(Boolean);
}

function menu(name, title, texts, selectedIndex, choose) {
  const select = element(
    "select",
    { name, ariaLabel: title },
    ...texts.map((text) => element("option", {}, text)),
  );
  return Object.assign(select, { selectedIndex, onchange: () => choose(select.selectedIndex) });
}

function axisMenu(map, at) {
  const name = "xyz"[at];
  const texts = indices(map.coordinates[0]).map((axis) => `${name}: axis ${axis + 1}`);
  return menu(name, `Axis shown as ${name}`, texts, map.axes[at], (chosen) =>
    // Choosing an axis that is already on show swaps the two.
    map.showAxes(
      map.axes.map((axis, place) =>
        place === at ? chosen : axis === chosen ? map.axes[at] : axis,
      ),
    ),
  );
}

function variableMenu(map, name, title, variables) {
  const texts = ["none", ...variables.map((variable) => shortened(variable.name, 20))].map(
    (text) => `${title}: ${text}`,
  );
  return menu(name, title, texts, variables.indexOf(map[name]) + 1, (chosen) =>
    map.update({ [name]: variables[chosen - 1] }),
  );
}

function checkbox(name, text, checked, set) {
  const box = element("input", {
    type: "checkbox",
    name,
    checked,
    onchange: () => set(box.checked, box),
  });
  return element("label", {}, box, text);
}

const layerSwitch = (map, name, text) =>
  checkbox(name, text, map.shows[name], (on) =>
    map.update({ shows: { ...map.shows, [name]: on } }),
  );

function spaceSwitch(map) {
  return checkbox("space", "3-D", map.axes.length === 3, (on, box) => {
    const plane = map.axes.slice(0, 2);
    if (!on) return map.showAxes(plane);
    if (canDrawSpace())
      return map.showAxes([...plane, [0, 1, 2].find((axis) => !plane.includes(axis))]);
    box.checked = false;
    return map.update({ message: "3-D needs WebGL, which this browser has switched off." });
  });
}

export const zoomButtons = (map) =>
  element(
    "span",
    { className: "zoom" },
    button("+", () => map.zoom(0.5), { ariaLabel: "Zoom in" }),
    button("−", () => map.zoom(2), { ariaLabel: "Zoom out" }),
    button("Reset", () => map.update({ window: null })),
  );
