// The report page.
import { offerAnalyses, showAnalysis } from "ordimap/analyses.js";
import { fileName, follow, showProgress } from "ordimap/api.js";
import { byId, given } from "ordimap/dom.js";
import { fitCharts, fitMap } from "ordimap/fit.js";
import { problemBox } from "ordimap/settings.js";

const { job } = given;
const name = job.id && fileName(job.parent ?? job.id);
if (name) byId("subtitle").prepend(`${name}${byId("subtitle").textContent.trim() && " · "}`);

if (byId("waiting")) {
  follow(job, showProgress(byId("waiting"))).then(
    () => location.reload(),
    (problem) => byId("waiting").replaceChildren(problemBox(problem)),
  );
} else if (byId("map")) {
  const map = fitMap(byId("map"), job.result);
  if (byId("questions")) offerAnalyses(job, map);
  fitCharts(byId("charts"), job.result, map);
} else if (job.result) {
  showAnalysis(byId("analyses"), job.result, null);
}
