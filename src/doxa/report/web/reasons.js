// The parts of a requirement that lead to its verdict, and their values along the run.

import { button, fill, html, svg } from "doxa/dom.js";
import { closedPhrase, isCulprit, isKnowledge, meansNotStuck, knowerWords, phrase } from "doxa/phrases.js";
import { positionName } from "doxa/words.js";
/** @import { Stepper } from "doxa/stepper.js" */

const MOST_SENTENCES = 7;
const MOST_STRIP_CELLS = 300;
const DEEPEST_INDENT = 8;

/**
 * The parts that a person would name as the cause, from the outside in.
 * @param {Part} part
 * @returns {Part[]}
 */
export function causesIn(part) {
  const isCause = isCulprit(part) || part.individual !== undefined
    || (isKnowledge(part) && part.claim?.value === false);
  return [...(isCause ? [part] : []), ...part.parts.flatMap(causesIn)];
}

/**
 * "at step 3 of run 2".
 * @param {Claim} claim
 * @param {boolean} namesRun
 */
function whereText({ trace, position, lasting }, namesRun) {
  const place = positionName(position) + (namesRun ? ` of run ${trace + 1}` : "");
  return lasting ? `from ${place} on` : `at ${place}`;
}

/**
 * @param {Part} part
 * @param {Claim} claim
 */
function causeWords(part, { value, lasting }) {
  if (isKnowledge(part) && !lasting) {
    return [knowerWords(part, value), closedPhrase(part.parts[0])];
  }
  if (part.individual !== undefined) {
    return ["take ", html("code", "", part.individual), " for ", html("code", "", part.label)];
  }
  if (meansNotStuck(part) && !value) {
    return "no step is possible";
  }
  const state = lasting ? (value ? "stays true for ever" : "is never true") : `is ${value}`;
  return [closedPhrase(part), ` ${state}`];
}

/**
 * The cause of the verdict in a few sentences, each of which leads to its step.
 * @param {Part} requirement
 * @param {Stepper} stepper
 */
export function causeList(requirement, stepper) {
  const causes = causesIn(requirement).filter((part) => part !== requirement || part.parts.length === 0);
  const items = causes.slice(0, MOST_SENTENCES).map((part) => {
    const claim = /** @type {Claim} */ (part.claim);
    const where = whereText(claim, stepper.traces.length > 1);
    const show = () => stepper.open(claim.trace, claim.position);
    return html("li", "", button("link", show, where[0].toUpperCase() + where.slice(1)), ", ",
      causeWords(part, claim), ".");
  });
  return items.length > 0 && html("ul", "causes", items,
    causes.length > MOST_SENTENCES && html("li", "faint", "The table below has more."));
}

/**
 * A bar that is filled where a part is true. On a long run, one cell stands for several steps.
 * @param {string} values
 */
function strip(values) {
  const cells = Math.min(values.length, MOST_STRIP_CELLS);
  const gap = cells <= 80 ? cells / 250 : 0;
  const paths = { yes: "", no: "", mixed: "", open: "" };
  for (let cell = 0; cell < cells; ++cell) {
    const [from, to] = [cell, cell + 1].map((edge) => Math.floor(edge * values.length / cells));
    const [isTrue, isFalse] = ["1", "0"].map((value) => values.slice(from, to).includes(value));
    const kind = isTrue ? (isFalse ? "mixed" : "yes") : (isFalse ? "no" : "open");
    paths[kind] += `M${cell} 0h${1 - gap}v1h${gap - 1}z`;
  }
  return svg("svg", { "viewBox": `0 0 ${cells} 1`, "preserveAspectRatio": "none", "aria-hidden": "true" },
    Object.entries(paths).map(([kind, d]) => d && svg("path", { class: kind, d })));
}

/**
 * Each part that has values, with its depth. "On every run" shares a row with what follows it.
 * @param {Part} part
 * @param {number} depth
 * @returns {{ part: Part, depth: number }[]}
 */
function outline(part, depth) {
  if (!part.values) {
    return [];
  }
  const inner = part.op === "path" && part.parts[0].parts.length > 0 ? part.parts[0] : part;
  return [{ part, depth }, ...inner.parts.flatMap((operand) => outline(operand, depth + 1))];
}

/**
 * A row for each part, which follows the stepper.
 * @param {Part} requirement
 * @param {Stepper} stepper
 */
export function partTable(requirement, stepper) {
  const rows = outline(requirement, 0).map(({ part, depth }) => {
    const words = html("div", "words", phrase(part));
    words.style.marginLeft = `${Math.min(depth, DEEPEST_INDENT)}rem`;
    const bar = html("div", "strip");
    bar.addEventListener("click", (event) => {
      const { left, width } = bar.getBoundingClientRect();
      stepper.go(Math.floor((event.clientX - left) / width * stepper.trace.data.length));
    });
    const now = html("td", "now");
    const { claim } = part;
    const element = html("tr", { class: !claim ? "idle" : isCulprit(part) ? "culprit" : undefined },
      html("td", "", words),
      html("td", "claim", claim && `${claim.value} ${whereText(claim, stepper.traces.length > 1)}`),
      html("td", "", bar), now);
    return { values: part.values ?? [], bar, now, element };
  });
  const nowHeading = html("th");
  const table = html("table", "parts",
    html("tr", "", html("th", "", "Part of the requirement"), html("th", "", "What decides"),
      html("th", "", "Along the run ", html("span", "key yes", "true"), html("span", "key no", "false"),
        html("span", "key open", "not shown")),
      nowHeading),
    rows.map((row) => row.element));

  let drawn = -1;
  stepper.listeners.push((trace, index, position) => {
    const at = trace.statePosition(position);
    for (const { values, bar, now } of rows) {
      if (drawn !== index) {
        fill(bar, strip(values[index]), html("span", "cursor"));
      }
      now.textContent = { 0: "false", 1: "true" }[values[index][at]] ?? "–";
    }
    drawn = index;
    nowHeading.textContent = position === 0 ? "Start" : `Step ${position}`;
    table.style.setProperty("--cursor", `${100 * (at + 0.5) / trace.data.length}%`);
  });
  return rows.length > 1 && html("div", "scroller", table);
}
