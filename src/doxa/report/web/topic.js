// The explanation of one result, remark or simulated run.

import { detailsOf, report, tracesOf } from "doxa/data.js";
import { button, html, inBatches, section } from "doxa/dom.js";
import { confusedStates } from "doxa/knowledge.js";
import { failingParts, phrase } from "doxa/phrases.js";
import { causeList, causesIn, partTable } from "doxa/reasons.js";
import { Stepper } from "doxa/stepper.js";
import { Trace } from "doxa/trace.js";
import { badge } from "doxa/verdicts.js";
import { amountText, asSentence, counted, estimateText, percent } from "doxa/words.js";

/**
 * A bar from 0 to 1, filled up to `value`, with the interval marked.
 * @param {{ value: number, lower: number, upper: number }} figure
 */
function gauge({ value, lower, upper }) {
  const bar = html("div", { "class": "gauge", "role": "img", "aria-label": percent(value) }, html("i"), html("b"));
  for (const [name, share] of Object.entries({ value, lower, upper })) {
    bar.style.setProperty(`--${name}`, `${100 * share}%`);
  }
  return html("div", "gauge-row", "0", bar, "1");
}

/**
 * @param {Result} result
 * @param {Part | undefined} requirement
 */
function figureOf({ estimate, value, rounded, lower = 0, upper = 0, exact }, requirement) {
  if (estimate) {
    return html("div", "figure", html("strong", "", estimateText(estimate)),
      `It was met in ${estimate.successes.toLocaleString("en")} of ${counted(estimate.runs, "random run")}. `,
      estimate.value === undefined
        ? "Random choices only bound a least or greatest probability. doxa check computes it."
        : [`With ${percent(estimate.confidence)} confidence, the true share is between ${percent(estimate.lower)} `,
            `and ${percent(estimate.upper)}.`, gauge({ ...estimate, value: estimate.value })]);
  }
  if (value === undefined) {
    return false;
  }
  const [least, most] = [amountText(lower, 9), amountText(upper, 9)];
  return html("div", "figure", html("strong", "", rounded),
    exact ? `Exactly ${exact}.` : least !== most && `Between ${least} and ${most}.`,
    requirement?.measure?.isCost === false
    && gauge({ value: Number(value), lower: Number(lower), upper: Number(upper) }));
}

/**
 * What the verdict means, and what the runs below have to do with it.
 * @param {Result} result
 * @param {TraceData[]} traces
 */
function meaningOf(result, traces) {
  if (result.verdict === "unknown") {
    return result.observed || result.estimate
      ? "Random runs can refute a requirement, but cannot prove it. doxa check looks at all runs."
      : "doxa could not decide this. It may hold, or it may not.";
  }
  if (result.verdict === "vacuous") {
    return "This is true only because nothing was there to check.";
  }
  if (result.value !== undefined) {
    return "";
  }
  const { requirement, verdict } = result;
  const answer = verdict === "holds"
    ? (requirement ? "The model meets this requirement." : "The answer is yes.")
    : (requirement ? "The model breaks this requirement." : "The answer is no.");
  if (traces.length === 0) {
    return answer;
  }
  if (traces.length === 1 && traces[0].length === 1 && traces[0].loop === null) {
    return `${answer} That is so from the initial state below.`;
  }
  return `${answer} The ${traces.length > 1 ? "runs below show" : "run below shows"} how.`;
}

/**
 * @param {Result} result
 * @param {Part} requirement
 */
function statementOf(result, requirement) {
  const failing = result.verdict === "violated" ? failingParts(requirement) : [];
  return html("p", "statement", html("span", "faint", result.requirement ? "Required: " : "Asked: "),
    phrase(requirement, failing.filter((part) => part !== requirement)));
}

/** @param {string[]} rules */
function strategyOf(rules) {
  return rules.length > 0 && html("div", "strategy", html("h3", "", "The way to choose"),
    html("ul", "", inBatches(rules, (rule) => html("li", "", rule), 20)));
}

/**
 * The findings of a built-in check, each of which opens its run at the step that matters.
 * @param {Result} result
 * @param {Stepper | undefined} stepper
 */
function findingsOf({ findings = [], further_findings: further = 0 }, stepper) {
  /** @param {Defect} finding */
  const item = ({ text, hint, file, line, timing, flag, runs, step, differences = [] }) => html("li", "",
    text, file && html("span", "faint", ` ${file}:${line} `),
    runs.map((run) => [button("link", () => stepper?.open(run, step), `Show run ${run + 1}`), " "]),
    hint && html("div", "faint", asSentence(hint)),
    differences.map(({ change, owner, name }) => html("div", "faint",
      `${owner} has ${name} only in the ${change === "removed" ? "first" : "second"} run.`)),
    timing.startsWith("unusual") && html("div", "faint",
      `This ${timing === "unusual" ? "needs" : "may need"} an unusual timing: it was not seen with ${flag}.`));
  return findings.length > 0
    && html("ul", "defects", findings.map(item), further > 0 && html("li", "faint", `… and ${further} more`));
}

/** @param {Run} run */
function coverageOf({ coverage }) {
  return coverage && !coverage.complete && html("p", "notice",
    `${coverage.plans_chosen} of ${counted(coverage.plans, "plan")} ran, in `,
    `${counted(Number(coverage.states), "state")} and ${counted(coverage.runs, "random run")}. `,
    coverage.growth && `Why it is large: ${coverage.growth}.`);
}

/**
 * @param {Topic} topic
 * @param {Stepper | undefined} stepper
 * @returns {Content}
 */
function resultContent(topic, stepper) {
  const result = report.runs[topic.run].results[topic.index];
  const known = detailsOf(topic.run)?.results[topic.index];
  const requirement = result.findings ? undefined : known?.requirement;
  return [
    result.question && result.question !== result.name && html("p", "statement", result.question),
    requirement && statementOf(result, requirement),
    html("p", "formal faint", html("code", "", result.findings ? "built in" : result.formula),
      result.engine && ` · engine ${result.engine}`,
      result.confirmed_by && `, confirmed by ${result.confirmed_by}`),
    html("p", "meaning", meaningOf(result, tracesOf(topic))),
    requirement && stepper && causeList(requirement, stepper),
    findingsOf(result, stepper),
    result.reason && html("p", "notice", asSentence(result.reason)),
    result.vacuity && html("p", "notice doubt", asSentence(result.vacuity)),
    result.scope && html("p", "notice", `This answer assumes: ${result.scope.map(({ text }) => text).join("; ")}.`),
    coverageOf(report.runs[topic.run]),
    figureOf(result, requirement),
    strategyOf(known?.strategy ?? []),
    stepper && [confusedStates(stepper), stepper.element, requirement && partTable(requirement, stepper)],
  ];
}

/**
 * The stepper, if there is one, is still to be opened once the element is in the page.
 * @param {Topic} topic
 * @returns {{ element?: HTMLElement, stepper?: Stepper }}
 */
export function topicView(topic) {
  const run = report.runs[topic.run];
  const known = detailsOf(topic.run);
  const requirement = topic.kind === "result" ? known?.results[topic.index].requirement : undefined;
  const decisive = (requirement ? causesIn(requirement) : [])
    .flatMap(({ claim }) => (claim && !claim.lasting ? [claim] : []))
    .filter((claim) => claim !== requirement?.claim);
  const traces = tracesOf(topic).map((data) => new Trace(data));
  const stepper = traces.length > 0 ? new Stepper(traces, known?.agents ?? [], decisive) : undefined;
  const which = report.runs.length > 1 && html("span", "faint", run.label);

  if (topic.kind === "result") {
    const result = run.results[topic.index];
    return { stepper, element: section("topic", [badge(result), result.name, which], resultContent(topic, stepper)) };
  }
  if (topic.kind === "remark") {
    const { message, hint } = run.remarks[topic.index];
    const title = [asSentence(message), which];
    return { stepper, element: section("topic", title, hint && html("p", "", asSentence(hint)), stepper?.element) };
  }
  return { stepper, element: stepper && section("topic", [`Random run ${topic.index + 1}`, which], stepper.element) };
}
