// Fields for the service's settings, and problems shown beside the fields that settle them.
import { element, withCode } from "ordimap/dom.js";

/** {name: field} for {name: {help, choices, many}}. */
export function settingFields(rules) {
  return Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, field(name, rule)]));
}

function field(name, { help, choices, many }) {
  const options = ["", ...choices].map((choice) => element("option", { value: choice }, choice));
  const input =
    choices.length && !many
      ? element("select", { name }, ...options)
      : element("input", { name, autocapitalize: "off", spellcheck: false });
  const list = many
    ? ` Separate with commas${choices.length ? `: ${choices.join(", ")}` : ""}.`
    : "";
  const about = element("span", { className: "note" }, ...withCode(help + list));
  return element("label", { className: "field" }, name, input, about);
}

/** The filled-in fields of a form, as query parameters. */
export const filledIn = (form) =>
  [...new FormData(form)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);

/** The names that a problem points to, or sets in backticks as in `kind=triplets&columns=a,b,c`. */
export function namesIn({ message, errors = [] }) {
  const text = [message, ...errors.map((error) => error.detail)].join(" ");
  const quoted = [...text.matchAll(/`([^`]+)`/g)].flatMap(([, code]) => code.split("&"));
  const pointed = errors.map((error) => error.pointer.split("/")[2]);
  return new Set([...pointed, ...quoted.map((code) => code.match(/^\w*/)[0])]);
}

export function problemBox({ message, errors = [] }, ...remedies) {
  const others = errors.filter((error) => !message.includes(error.detail));
  const causes = others.map(({ pointer, detail }) =>
    element("li", {}, ...withCode(`${pointer}: ${detail}`)),
  );
  return element(
    "div",
    { className: "problem", role: "alert" },
    element("div", {}, ...withCode(message)),
    causes.length > 0 && element("ul", {}, ...causes),
    ...remedies,
  );
}
