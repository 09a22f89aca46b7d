// The upload page.
import {
  address,
  createdAt,
  jobName,
  listJobs,
  rememberFileName,
  reportAddress,
  run,
} from "ordimap/api.js";
import { byId, element, given, note, table } from "ordimap/dom.js";
import { filledIn, namesIn, problemBox, settingFields } from "ordimap/settings.js";

const [PREVIEW_LINES, PREVIEW_WIDTH, RECENT_JOBS] = [5, 200, 15];
const form = byId("upload");
const outcome = byId("outcome");
const { dimensions, ...options } = given.settings.options;
const groups = Object.entries({ ...given.settings, options }).map(([group, rules]) => [
  group,
  settingFields(rules),
]);
const fields = Object.assign({}, ...groups.map(([, members]) => members));
let file = null;
let busy = false;

/** Put every field back under "More settings", from the problem that borrowed it. */
function arrangeFields() {
  for (const [group, members] of groups)
    byId(`settings-${group}`).append(...Object.values(members));
}

function offerMethodsOptions() {
  const taken = given.options[form.elements.method.value];
  for (const name in options) {
    fields[name].hidden = form.elements[name].disabled = Boolean(taken) && !taken.includes(name);
  }
}

function setBusy(state) {
  busy = state;
  byId("submit").disabled = busy || !file;
}

async function choose(chosen) {
  if (!chosen || busy) return;
  arrangeFields();
  outcome.replaceChildren();
  // What settled one file could silently misread another. The same file, mended, keeps it.
  if (file && chosen.name !== file.name) {
    for (const name in { ...given.settings.file, ...given.settings.data })
      form.elements[name].value = "";
  }
  byId("more").open ||= filledIn(form).some(([name]) => name in fields);
  file = chosen;
  setBusy(false);
  byId("file-name").textContent = file.name;
  const lines = (await file.slice(0, 2 ** 16).text()).split(/\r\n?|\n/, PREVIEW_LINES);
  byId("preview").textContent = lines.map((line) => line.slice(0, PREVIEW_WIDTH)).join("\n");
  byId("preview").hidden = /\.gz$/i.test(file.name) || lines.some((line) => line.includes("\0"));
}

async function submit() {
  if (!file || busy) return;
  setBusy(true);
  arrangeFields();
  const query = filledIn(form);
  try {
    const job = await run("/v1/jobs", file, query, outcome, (accepted) =>
      rememberFileName(accepted, file.name),
    );
    outcome.replaceChildren();
    location.assign(reportAddress(job));
  } catch (problem) {
    // Settings that are already filled in may be the cause, so they come into view too.
    const names = new Set([...namesIn(problem), ...query.map(([name]) => name)]);
    const remedies = Object.keys(fields)
      .filter((name) => names.has(name))
      .map((name) => fields[name]);
    outcome.replaceChildren(
      problemBox(problem, element("div", { className: "fields" }, ...remedies)),
    );
    showRecent();
  }
  setBusy(false);
}

async function runExample({ example, settings }) {
  const content = await (await fetch(address(`/examples/${example}`))).blob();
  if (busy) return;
  await choose(new File([content], example));
  for (const [name, value] of new URLSearchParams(settings)) form.elements[name].value = value;
  form.scrollIntoView({ block: "nearest" });
  submit();
}

async function showRecent() {
  const row = (job) => [
    element("a", { href: reportAddress(job) }, jobName(job.parent ?? job.id)),
    given.titles[job.analysis] ?? job.method,
    job.status,
    createdAt(job),
  ];
  try {
    const rows = (await listJobs(RECENT_JOBS)).map(row);
    byId("recent").replaceChildren(
      rows.length ? table(["Data", "Job", "Status", "Started"], rows) : note("None yet."),
    );
  } catch (problem) {
    byId("recent").replaceChildren(problemBox(problem));
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  submit();
};
form.elements.method.onchange = offerMethodsOptions;
byId("file").onchange = ({ target }) => {
  choose(target.files[0]);
  // Otherwise choosing the same file again, once mended, would go unnoticed.
  target.value = "";
};
for (const example of document.querySelectorAll("[data-example]")) {
  example.onclick = () => runExample(example.dataset);
}
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type === "drop") choose(event.dataTransfer.files[0]);
  });
}
// Also fires on coming back from a report.
addEventListener("pageshow", showRecent);
arrangeFields();
