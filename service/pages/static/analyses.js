// Starting analyses from a fit's report, and showing them in it.
import { VIEWS } from "ordimap/analysis_views.js";
import {
  createdAt,
  follow,
  jobName,
  listJobs,
  reportAddress,
  run,
  showProgress,
  succeeded,
} from "ordimap/api.js";
import { byId, element, given, withCode } from "ordimap/dom.js";
import { filledIn, namesIn, problemBox, settingFields } from "ordimap/settings.js";

const JOBS_SEARCHED = 200;
const DRAWN_ON_THE_MAP = ["bootstrap", "properties"];

export function showAnalysis(place, result, map) {
  const [finding, charts] = [element("p"), element("div", { className: "charts" })];
  const warnings = result.warnings.map(({ message }) =>
    element("p", { className: "warning" }, ...withCode(message)),
  );
  place.replaceChildren(...warnings, element("div", { className: "finding" }, finding, charts));
  finding.textContent = VIEWS[result.analysis](charts, result, map);
}

/** A new section at the top, in place of an earlier one for this analysis. */
function section(name) {
  byId(`analysis-${name}`)?.remove();
  const [heading, body] = [element("h2", {}, given.titles[name]), element("div")];
  const whole = element(
    "section",
    { id: `analysis-${name}`, className: "analysis" },
    heading,
    body,
  );
  byId("analyses").prepend(whole);
  return { whole, heading, body };
}

export function offerAnalyses(fit, map) {
  /** Show the job that `finish` gives, or its problem with what `remedies` offers for it. */
  async function track(name, finish, remedies = () => []) {
    const { whole, heading, body } = section(name);
    try {
      const job = await finish(body, whole);
      if (!whole.isConnected) return null;
      heading.append(element("a", { className: "note", href: reportAddress(job) }, "Own page"));
      showAnalysis(body, job.result, map);
    } catch (problem) {
      body.replaceChildren(problemBox(problem, ...remedies(problem)));
    }
    return whole;
  }

  async function start(name, body, query = [], remedies = undefined) {
    const reveal = (node) => node.scrollIntoView({ behavior: "smooth", block: "nearest" });
    const finish = (place, whole) => {
      const running = run(`/v1/jobs/${fit.id}/${name}`, body, query, place);
      reveal(whole);
      return running;
    };
    const whole = await track(name, finish, remedies);
    if (!whole) return;
    if (DRAWN_ON_THE_MAP.includes(name) && !whole.querySelector(".problem, .map")) map.reveal();
    else reveal(whole);
  }

  function startProperties(file, query = []) {
    start("properties", file, query, (problem) => {
      const names = new Set([...namesIn(problem), ...query.map(([name]) => name)]);
      const asked = Object.entries(settingFields(given.settings)).filter(([name]) =>
        names.has(name),
      );
      if (!asked.length) return [];
      const fields = element("div", { className: "fields" }, ...asked.map(([, field]) => field));
      const form = element("form", {}, fields, element("button", {}, "Try again"));
      for (const [name, value] of query) form.elements[name].value = value;
      form.onsubmit = (event) => {
        event.preventDefault();
        startProperties(file, filledIn(form));
      };
      return [form];
    });
  }

  /** Bring back the latest run of each analysis, and offer the other maps to align to. */
  async function recall() {
    const jobs = await listJobs(JOBS_SEARCHED);
    const maps = jobs.filter(
      (job) => job.status === "succeeded" && job.id !== fit.id && !(job.analysis in VIEWS),
    );
    byId("align").append(
      ...maps.map((job) =>
        element(
          "option",
          { value: job.id },
          `${jobName(job.id)}, ${job.method}, ${createdAt(job)}`,
        ),
      ),
    );
    byId("align").hidden = !maps.length;
    const own = jobs.filter(
      (job) =>
        job.parent === fit.id &&
        job.analysis in VIEWS &&
        !["failed", "canceled"].includes(job.status),
    );
    for (const [name, job] of new Map(own.reverse().map((job) => [job.analysis, job]))) {
      if (!byId(`analysis-${name}`))
        track(name, async (place) => succeeded(await follow(job, showProgress(place))));
    }
  }

  for (const button of document.querySelectorAll("[data-analysis]")) {
    button.onclick = async () => {
      button.disabled = true;
      await start(button.dataset.analysis, {});
      button.disabled = false;
    };
  }
  byId("properties").onchange = ({ target }) => {
    if (target.files.length) startProperties(target.files[0]);
    target.value = "";
  };
  byId("align").onchange = ({ target }) => {
    if (target.value) start("align", { job: target.value });
    target.value = "";
  };
  recall().catch((problem) => byId("analyses").append(problemBox(problem)));
}
