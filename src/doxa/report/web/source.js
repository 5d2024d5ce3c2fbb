import { details } from "doxa/data.js";
import { fill, html } from "doxa/dom.js";

const LINES_AROUND = 40;

/** The model's text, with the lines of the present step marked. */
export class SourceView {
  #shown = "";

  constructor() {
    this.name = html("span", "faint");
    this.code = html("div", { "class": "code", "tabindex": 0, "role": "group", "aria-label": "Source" });
    this.element = html("div", "source", html("h4", "", "Source ", this.name), this.code);
  }

  /**
   * Shows the file of the first of these deeds that has one. With none, the last text stays, unmarked.
   * @param {Deed[]} deeds
   */
  show(deeds) {
    const placed = deeds.filter((deed) => Object.hasOwn(details.sources, deed.file));
    this.code.classList.toggle("stale", placed.length === 0);
    if (placed.length === 0) {
      this.code.querySelectorAll(".here").forEach((line) => line.classList.remove("here"));
      this.#shown = "";
      fill(this.name, "no line for this step");
      return;
    }
    const { file, line } = placed[0];
    const marked = new Set(placed.filter((deed) => deed.file === file).map((deed) => deed.line));
    const key = `${[...marked]} ${file}`;
    if (key === this.#shown) {
      return;
    }
    this.#shown = key;
    const near = details.sources[file].filter(([number]) => Math.abs(number - line) <= LINES_AROUND);
    const lines = near.map(([number, text]) => html("div", marked.has(number) ? "line here" : "line",
      html("span", "number", String(number)), text));
    fill(this.name, `${file.split("/").at(-1)}:${line}`);
    fill(this.code, html("div", "lines", lines));
    const current = lines[near.findIndex(([number]) => number === line)];
    this.code.scrollTop = current ? current.offsetTop - (this.code.clientHeight - current.offsetHeight) / 2 : 0;
  }
}
