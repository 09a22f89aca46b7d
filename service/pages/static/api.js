// Talking to the service.
import { button, element } from "ordimap/dom.js";

const NAMES_KEY = "ordimap.files";
const NAMES_KEPT = 200;

class Problem extends Error {
  constructor({ detail, errors = [], status }) {
    super(detail);
    Object.assign(this, { errors, status });
  }
}

// From the origin, because fetch refuses addresses that inherit a key typed into the page's own.
export const address = (path) => location.origin + document.body.dataset.root + path;

export const reportAddress = (job) => address(`/v1/jobs/${job.id}/report`);

async function call(path, request = {}) {
  const response = await fetch(address(path), request).catch(() => {
    const file = request.body instanceof File ? " If the file has changed, choose it again." : "";
    throw new Problem({ detail: `The service did not answer.${file}`, status: 503 });
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const { status } = response;
  throw new Problem({ detail: `The service answered with status ${status}.`, status, ...answer });
}

export const listJobs = async (limit) => (await call(`/v1/jobs?limit=${limit}`)).jobs;

/**
 * Start a job from a file or an object, show its progress in `place`, and give it once it
 * succeeds.
 */
export async function run(path, body, query, place, onAccepted = () => {}) {
  const isFile = body instanceof File;
  const isJson = !isFile || /\.json(\.gz)?$/i.test(body.name);
  const headers = { "Content-Type": isJson ? "application/json" : "text/csv" };
  if (isFile && /\.gz$/i.test(body.name)) headers["Content-Encoding"] = "gzip";
  const progress = showProgress(place);
  const request = { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  const job = await call(`${path}?${new URLSearchParams(query)}`, request);
  onAccepted(job);
  return succeeded(await follow(job, progress));
}

export function succeeded(job) {
  if (job.status === "succeeded") return job;
  throw new Problem(job.error ?? { detail: "The job was canceled." });
}

/** The job once it has ended, with its result. An accepted job outlives a lost connection. */
export async function follow(job, progress) {
  while (!job.finished_at || (job.status === "succeeded" && !job.result)) {
    progress(job);
    const pause = new Promise((resume) => setTimeout(resume, 500));
    try {
      job = await call(`/v1/jobs/${job.id}`, { headers: { Prefer: "wait=1" } });
    } catch (problem) {
      if (problem.status < 500) throw problem;
      job = { ...job, finished_at: null, stage: "waiting for the service to come back" };
    }
    if (!job.finished_at) await pause;
  }
  return job;
}

/** Fill `place` with a progress bar, and give the function that updates it from a job. */
export function showProgress(place) {
  const bar = element("progress", { ariaLabel: "Progress" });
  const stage = element("span", { className: "note", role: "status" }, "Sending…");
  const cancel = button("Cancel", null, { hidden: true });
  const row = element("div", { className: "progress" }, element("div", {}, stage, bar), cancel);
  place.replaceChildren(row);
  return (job) => {
    const doing = job.stage || (job.status === "queued" ? "waiting for a worker" : "working");
    stage.textContent = `${doing[0].toUpperCase()}${doing.slice(1)}…`;
    if (job.progress) bar.value = job.progress;
    cancel.hidden = false;
    cancel.onclick = () => call(`/v1/jobs/${job.id}/cancel`, { method: "POST" });
  };
}

// The service never learns a file's name, so the browser keeps it, where it allows storage.
function fileNames() {
  try {
    return JSON.parse(localStorage.getItem(NAMES_KEY)) ?? [];
  } catch {
    return [];
  }
}

export function rememberFileName(job, name) {
  try {
    localStorage.setItem(
      NAMES_KEY,
      JSON.stringify([[job.id, name], ...fileNames()].slice(0, NAMES_KEPT)),
    );
  } catch {
    // The job is then listed by its id.
  }
}

export const fileName = (id) => new Map(fileNames()).get(id);

export const jobName = (id) => fileName(id) ?? `Job ${id.slice(0, 8)}`;

export const createdAt = (job) =>
  new Date(job.created_at).toLocaleString([], {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
