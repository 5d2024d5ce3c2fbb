// What surrounds the results: the heading, the theme and the keys.

import { report } from "doxa/data.js";
import { button, html } from "doxa/dom.js";
import { sizeText } from "doxa/words.js";

/** @typedef {{ keys: string[], meaning: string, act: () => void }} Shortcut */

/** Until this is used, the page follows the system's setting. */
export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/** @param {string} key */
function keyCap(key) {
  return html("kbd", "", { ArrowLeft: "←", ArrowRight: "→" }[key] ?? key);
}

/**
 * Makes the shortcuts work, and returns the dialog that lists them.
 * @param {Shortcut[]} shortcuts
 */
export function installShortcuts(shortcuts) {
  const dialog = html("dialog", { "aria-label": "Keys" });
  const all = [...shortcuts, { keys: ["?"], meaning: "this list", act: () => dialog.showModal() }];
  dialog.append(html("h2", "", "Keys"),
    html("table", "", all.map(({ keys, meaning }) =>
      html("tr", "", html("td", "", keys.map(keyCap)), html("td", "", meaning)))),
    html("p", "faint", "In the list of steps, ↑, ↓, Page Up, Page Down, Home and End work too."),
    button("", () => dialog.close(), "Close"));
  document.addEventListener("keydown", (event) => {
    const ownsKeys = event.key.startsWith("Arrow") ? "input, select" : "input[type=search], select";
    const isTyping = event.target instanceof Element && event.target.matches(ownsKeys);
    const shortcut = all.find(({ keys }) => keys.includes(event.key));
    if (shortcut && !isTyping && !dialog.open && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      shortcut.act();
    }
  });
  return dialog;
}

/** @param {HTMLDialogElement} keys */
export function heading(keys) {
  const { language, parameters, flags, fairness } = report.inputs;
  const [only] = report.runs.length === 1 ? report.runs : [];
  const about = [
    `doxa ${report.command}`,
    language,
    ...Object.entries(parameters).map(([name, value]) => `${name}=${value}`),
    ...Object.entries(flags).map(([name, value]) => `${name} ${value}`.trim()),
    ...fairness.map((formula) => `--fairness ${formula}`),
    only && sizeText(only),
    `${report.seconds} s`,
  ];
  return html("header", "",
    html("div", "", html("h1", "", report.model), html("p", "faint", about.filter(Boolean).join(" · "))),
    button("", () => keys.showModal(), "Keys"), button("", switchTheme, "Light / dark"));
}
