// The upload page: choose files, see how they are read, and make the map.
import { respond, send } from "ordimap/api.js";
import { button, byId, element, note, onFiles, present, reveal } from "ordimap/dom.js";
import { asName, canceledNote, reportAddress, run } from "ordimap/jobs.js";
import { problemBox } from "ordimap/problems.js";
import { filledIn, fillIn } from "ordimap/settings.js";
import { clear, form, offerWhatApplies, showInForce, waysToSettings } from "ordimap/upload/form.js";
import { showMaps } from "ordimap/upload/listing.js";
import { firstLines, previewBox } from "ordimap/upload/preview.js";

// A preview sends the whole file, so a larger one is previewed only on request.
const MOST_BYTES_PREVIEWED = 20e6;
const outcome = byId("outcome");
let files = [];
/** The name of the example that `files` holds, if any. */
let example = null;
let busy = false;
/** Counts what `outcome` has been asked to show, so that a late answer cannot replace a newer. */
let turn = 0;

const titleOf = (chosen) =>
  chosen.length > 1 ? `${chosen[0].name} and ${chosen.length - 1} more` : chosen[0].name;

/** Bring the page in line with `files` and the form, and keep both for the way back. */
function refresh() {
  offerWhatApplies(files);
  showInForce(preview);
  byId("submit").disabled = busy || !files.length;
  if (!files.length) return;
  byId("file-name").textContent = titleOf(files) + (files.length > 1 ? ", one subject each" : "");
  form.classList.add("chosen");
  form.elements.name.placeholder = titleOf(files);
  // An example's file lives in this page's memory, so it is fetched again.
  history.replaceState({ files: example ? [] : files, example, query: filledIn(form) }, "");
}

async function refuse(problem) {
  const own = turn;
  const lines = files.length === 1 && (await firstLines(files[0]));
  if (own !== turn) return;
  const settle = (settings) => {
    fillIn(form, settings);
    preview();
  };
  const box = problemBox(problem, settle, waysToSettings(problem));
  outcome.replaceChildren(...present([lines, box]));
  reveal(box);
}

async function preview({ atAnySize = false } = {}) {
  refresh();
  if (!files.length || busy) return;
  const own = ++turn;
  if (!atAnySize && files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES_PREVIEWED) {
    const ask = button("See how it is read", () => preview({ atAnySize: true }));
    return outcome.replaceChildren(element("p", {}, ask));
  }
  outcome.replaceChildren(note("Reading…"));
  const { name: _, ...query } = filledIn(form);
  try {
    const read = await send("/v1/previews", { files, query });
    if (own === turn) outcome.replaceChildren(previewBox(read));
  } catch (problem) {
    if (own === turn) refuse(problem);
  }
}

function choose(chosen) {
  if (!chosen.length || busy) return;
  // What settled one file could silently misread another. The same file, mended, keeps it.
  if (files.length && titleOf(chosen) !== titleOf(files)) clear({ readingOnly: true });
  [files, example] = [chosen, null];
  preview();
}

async function submit() {
  if (!files.length || busy) return;
  busy = true;
  turn++;
  refresh();
  const query = { name: asName(titleOf(files)), ...filledIn(form) };
  if (example) query.metadata = JSON.stringify({ example });
  try {
    const running = run("/v1/jobs", { files, query }, outcome);
    reveal(outcome);
    const job = await running;
    outcome.replaceChildren(job ? "" : canceledNote());
    if (job) location.assign(reportAddress(job));
    else showMaps();
  } catch (problem) {
    refuse(problem);
    showMaps();
  }
  busy = false;
  refresh();
}

/** Whether the example, with these settings and no others, is now in the form. */
async function loadExample(name, query) {
  try {
    const content = await (await respond(`/examples/${name}.csv`)).blob();
    if (busy) return false;
    [files, example] = [[new File([content], `${name}.csv`)], name];
  } catch (problem) {
    refuse(problem);
    return false;
  }
  clear();
  fillIn(form, query);
  return true;
}

async function restore({ files: kept, example: name, query }) {
  files = kept;
  if (name) await loadExample(name, query);
  else fillIn(form, query);
  preview();
}

form.onsubmit = (event) => {
  event.preventDefault();
  submit();
};
form.onchange = ({ target }) => {
  if (target.name === "name") refresh();
  else if (target.name) preview();
};
onFiles(byId("file"), choose);
for (const offer of document.querySelectorAll("[data-example]")) {
  const query = Object.fromEntries(new URLSearchParams(offer.dataset.settings));
  offer.onclick = async () => (await loadExample(offer.dataset.example, query)) && submit();
}
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    form.classList.toggle("dragging", type === "dragover");
    if (type === "drop") choose([...event.dataTransfer.files]);
  });
}
// Also fires on coming back from a report.
addEventListener("pageshow", showMaps);
if (history.state) restore(history.state);
else refresh();
