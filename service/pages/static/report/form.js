// The form for an analysis, made from what its specification takes.
import { element, given, present } from "ordimap/dom.js";
import { problemBox } from "ordimap/problems.js";
import { columnFields } from "ordimap/report/columns.js";
import { otherMapField } from "ordimap/report/other_maps.js";
import { filledIn, labelled, settingFields } from "ordimap/settings.js";

/**
 * `earlier` are the options of its last run. `start` is given the content and the query to send.
 * Each of the form's sources is {nodes, request()}, and gives a request only if it is filled in.
 */
export function analysisForm(spec, report, earlier, start) {
  const sources = spec.takes.map((input) => SOURCES[input.source](input, spec, report, earlier));
  const taken = sources.flatMap((source) => source.options ?? []);
  const options = Object.entries(spec.options).filter(([name]) => !taken.includes(name));
  const takesFiles = spec.takes.some((input) => input.source === "file");
  const complaint = element("div");
  const form = element(
    "form",
    { className: "card", autocomplete: "off" },
    element("p", {}, spec.question),
    element("div", { className: "fields" }, ...sources.flatMap((source) => source.nodes)),
    folded("Options", Object.fromEntries(options), !sources.length),
    takesFiles && folded("Reading the file", given.settings, false),
    complaint,
    element("button", { className: "primary" }, "Run"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const requests = present(sources.map((source) => source.request()));
    const isClear = requests.length === Math.min(sources.length, 1);
    const message = sources.length > 1 ? "Give exactly one of these." : "Give this first.";
    complaint.replaceChildren(isClear ? "" : problemBox({ message }));
    if (!isClear) return;
    const [{ content = {}, query = {} } = {}] = requests;
    start(content, { ...filledIn(form), ...query });
  };
  return form;
}

const folded = (title, rules, open) =>
  element(
    "details",
    { open },
    element("summary", {}, title),
    element("div", { className: "fields" }, ...Object.values(settingFields(rules))),
  );

function fileField({ title, help, query }) {
  const input = element("input", { type: "file", multiple: true });
  return {
    nodes: [labelled(title, input, help)],
    request: () => input.files.length > 0 && { content: [...input.files], query },
  };
}

const SOURCES = { file: fileField, columns: columnFields, job: otherMapField };
