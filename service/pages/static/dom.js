// Building the page. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** What the server put into this page. */
export const given = JSON.parse(byId("given").textContent);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child != null && child !== false));
  return made;
}

export const button = (text, onclick, more = {}) =>
  element("button", { type: "button", onclick, ...more }, text);

export const note = (...children) => element("p", { className: "note" }, ...children);

/** The service's messages set names in backticks. */
export const withCode = (message) =>
  message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));

export function table(header, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, row("th", header), ...rows.map((cells) => row("td", cells)));
}
