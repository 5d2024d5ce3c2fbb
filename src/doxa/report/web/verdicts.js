// The top of the page: what was found, in one sentence and in one table.

import { allTopics, detailsOf, report, topicKey } from "doxa/data.js";
import { button, html, inBatches, section } from "doxa/dom.js";
import { phrase } from "doxa/phrases.js";
import { asSentence, counted, qualifiersOf, sizeText, verdictOf } from "doxa/words.js";
/** @import { Tone } from "doxa/words.js" */

/** @typedef {(topic: Topic) => void} Show */
/** @typedef {{ run: number, index: number, indexByRun: Map<number, number> }} PropertyRow */

const MOST_RUNS_SIDE_BY_SIDE = 6;
const MOST_RUNS_LINKED = 4;
const SIGNS = { good: "✓ ", bad: "✗ ", doubt: "? ", plain: "" };

/** @param {Result} result */
export function badge(result) {
  const { text, tone } = verdictOf(result);
  return html("span", `badge ${tone}`, SIGNS[tone] + text);
}

/**
 * @param {Topic} topic
 * @param {Show} show
 * @param {string} style
 * @param {Content} content
 */
function topicButton(topic, show, style, content) {
  return button({ "class": style, "data-topic": topicKey(topic) }, () => show(topic), content);
}

/** @returns {{ text: string, tone: Tone }} */
function overall() {
  const all = report.runs.flatMap((run) => run.results);
  const requirements = properties()
    .map(({ indexByRun }) => [...indexByRun].map(([run, index]) => report.runs[run].results[index]))
    .filter(([result]) => result.requirement);
  /** @type {(test: (result: Result) => unknown) => number} */
  const countOf = (test) => requirements.filter((results) => results.some(test)).length;
  const violated = countOf((result) => result.verdict === "violated");
  const unknown = countOf((result) => result.verdict === "unknown");
  const vacuous = countOf((result) => result.verdict === "vacuous");
  const where = report.runs.length > 1 ? " in at least one case" : "";
  /** @type {(count: number, state: string) => string} */
  const some = (count, state) => (requirements.length === 1
    ? `The requirement is ${state}${where}.`
    : `${count} of ${counted(requirements.length, "requirement")} ${count === 1 ? "is" : "are"} ${state}${where}.`);
  if (violated > 0) {
    return { text: some(violated, "violated"), tone: "bad" };
  }
  const hazard = report.runs.flatMap((run) => run.remarks)
    .find(({ kind }) => (kind === "fault" || kind === "overflow") && !report.allow?.includes(kind));
  if (hazard && report.command !== "explore") {
    return { text: `A run meets ${hazard.kind === "fault" ? "a fault" : "an overflow"}.`, tone: "doubt" };
  }
  if (report.command === "run") {
    return { text: "The random runs refuted no requirement, which proves nothing.", tone: "plain" };
  }
  if (unknown > 0) {
    return { text: some(unknown, "undecided"), tone: "doubt" };
  }
  if (vacuous > 0) {
    return { text: some(vacuous, "vacuous"), tone: "doubt" };
  }
  const unsurveyed = report.runs.find((run) => run.unsurveyed)?.unsurveyed;
  if (unsurveyed) {
    return { text: `Faults and overflows are not ruled out: ${unsurveyed}.`, tone: "doubt" };
  }
  const isAnswered = (/** @type {Result} */ { verdict }) => verdict === "holds" || verdict === "violated";
  if (requirements.length > 0) {
    const text = requirements.length === 1 ? "The requirement holds" : `All ${requirements.length} requirements hold`;
    if (!all.every(isAnswered)) {
      return { text: `${text}, but a question is not answered.`, tone: "doubt" };
    }
    return { text: `${text}${countOf((result) => result.scope) > 0 ? ", within the scope shown" : ""}.`, tone: "good" };
  }
  if (all.length > 0) {
    const answered = all.filter(isAnswered).length;
    return answered === all.length
      ? { text: `${counted(all.length, "question")} answered.`, tone: "plain" }
      : { text: `${answered} of ${counted(all.length, "question")} answered.`, tone: "doubt" };
  }
  return { text: report.command === "explore" ? "The size of the model" : "No property was given.", tone: "plain" };
}

/**
 * A row for each property. The runs of a file need not have the same ones, and two may share a name.
 * @returns {PropertyRow[]}
 */
function properties() {
  const rows = new Map();
  report.runs.forEach(({ results }, run) => {
    /** @type {Map<string, number>} */
    const seen = new Map();
    results.forEach(({ name }, index) => {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      const key = `${seen.get(name)} ${name}`;
      rows.set(key, rows.get(key) ?? { run, index, indexByRun: new Map() });
      rows.get(key).indexByRun.set(run, index);
    });
  });
  return [...rows.values()];
}

/**
 * @param {number} run
 * @param {number | undefined} index
 * @param {Show} show
 */
function verdictCell(run, index, show) {
  if (index === undefined) {
    return html("td", "verdict");
  }
  const result = report.runs[run].results[index];
  const qualifiers = qualifiersOf(result);
  return html("td", "verdict", topicButton({ run, kind: "result", index }, show, "bare", badge(result)),
    qualifiers && html("span", "qualifiers", qualifiers));
}

/**
 * Its name and, unless that is a sentence already, what it says.
 * @param {PropertyRow} row
 */
function propertyHeading({ run, index, indexByRun }) {
  const { name, question, formula } = report.runs[run].results[index];
  // In a sweep, what one formula spells out may differ from point to point.
  const [first, last] = [[run, index], [...indexByRun].at(-1) ?? []].map(([each, position]) => {
    const requirement = detailsOf(each)?.results[position].requirement;
    return html("span", "", requirement && phrase(requirement));
  });
  const words = question ?? (first.textContent && first.isEqualNode(last) ? first : html("code", "", formula));
  const isSentence = name === question || (name === formula && / \w+ \w+ \w+ /.test(name));
  return [html("b", "", name), !isSentence && html("div", "words", words)];
}

/** @param {Run} run */
function runHeading(run) {
  return [run.label, html("div", "faint", sizeText(run))];
}

/** @param {Show} show */
function verdictTable(show) {
  const rows = properties();
  const { runs } = report;
  if (runs.length > MOST_RUNS_SIDE_BY_SIDE || runs[0].parameters) {
    return html("table", "verdicts by-run",
      html("tr", "", html("td"), rows.map((row) => html("th", { scope: "col" }, propertyHeading(row)))),
      runs.map((each, run) => html("tr", "", html("th", { scope: "row" }, runHeading(each)),
        rows.map((row) => verdictCell(run, row.indexByRun.get(run), show)))));
  }
  return html("table", "verdicts",
    runs.length > 1 && html("tr", "", runs.map((run) => html("th", { scope: "col" }, runHeading(run))), html("td")),
    rows.map((row) => {
      const [name, words] = propertyHeading(row);
      return html("tr", "", runs.map((_, run) => verdictCell(run, row.indexByRun.get(run), show)),
        html("th", { scope: "row", colspan: words ? 1 : 2 }, name), words && html("td", "wording", words));
    }));
}

function countTable() {
  /** @type {(digits?: string) => string} */
  const figure = (digits) => (digits === undefined ? "–" : BigInt(digits).toLocaleString("en"));
  return html("table", "counts",
    html("tr", "", ["", "States", "Transitions", "Deadlocks", ""].map((name) => html("th", "", name))),
    report.runs.map((run) => {
      const { states, transitions, deadlocks, reductions, reason } = run.reduced ?? run.incomplete ?? run;
      const remark = [reductions && `after ${reductions.join(", ")}`, reason && `not finished: ${reason}`];
      return html("tr", "", html("th", "", run.label),
        [states, transitions, deadlocks].map((digits) => html("td", "", figure(digits))),
        html("td", "faint", remark.filter(Boolean).join("; ")));
    }));
}

/** @param {Show} show */
function simulatedRuns(show) {
  const sampling = report.runs[0]?.sampling;
  const topics = allTopics().filter((topic) => topic.kind === "simulation");
  /** @param {Topic} topic */
  const item = (topic) => html("li", "", topicButton(topic, show, "tab",
    [`Random run ${topic.index + 1}`, report.runs.length > 1 && ` (${report.runs[topic.run].label})`]));
  return sampling && [
    html("p", "faint", `${counted(sampling.runs, "run")}; --seed ${sampling.seed} repeats this. `,
      `Scheduler: ${sampling.scheduler}.`, sampling.reason && ` Cut short: ${sampling.reason}.`),
    html("ul", "tabs", inBatches(topics, item, 12)),
  ];
}

/** @param {Show} show */
export function verdictSection(show) {
  const { text, tone } = overall();
  const hasResults = report.runs.some((run) => run.results.length > 0);
  const element = section("verdicts", SIGNS[tone] + text,
    html("div", "scroller", hasResults ? verdictTable(show) : report.command === "explore" && countTable()),
    simulatedRuns(show));
  element.classList.add(tone);
  return element;
}

/**
 * The messages of the command. One that an engine met on its way leads to the run that reaches it.
 * @param {Show} show
 */
export function messageSection(show) {
  const remarks = allTopics().filter((topic) => topic.kind === "remark");
  /** @param {Diagnostic} diagnostic */
  const item = ({ severity, code, subject, message, hint, file, line }) => {
    const reaching = remarks.filter(({ run, index }) => {
      const remark = report.runs[run].remarks[index];
      return remark.code === code && remark.subject === subject && remark.line === line;
    });
    return html("li", "",
      html("span", `badge ${{ error: "bad", warning: "doubt", note: "plain" }[severity]}`, severity),
      html("div", "", asSentence(message), file && html("span", "faint", ` ${file}:${line}`),
        hint && html("div", "faint", asSentence(hint)),
        reaching.slice(0, MOST_RUNS_LINKED).map((topic) => topicButton(topic, show, "link",
          ["Show the run that gets there", report.runs.length > 1 && ` (${report.runs[topic.run].label})`]))));
  };
  return report.diagnostics.length > 0
    && section("messages", "Messages", html("ul", "", inBatches(report.diagnostics, item, 10)));
}
