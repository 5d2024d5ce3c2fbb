import { heading, installShortcuts, switchTheme } from "doxa/chrome.js";
import { allTopics, detailsOf, report, topicKey, tracesOf } from "doxa/data.js";
import { fill, html, inBatches, picker, section } from "doxa/dom.js";
import { graphSection } from "doxa/graph.js";
import { planSection } from "doxa/plans.js";
import { sweepSection } from "doxa/plot.js";
import { topicView } from "doxa/topic.js";
import { messageSection, verdictSection } from "doxa/verdicts.js";
import { asSentence } from "doxa/words.js";
/** @import { Stepper } from "doxa/stepper.js" */

const topics = allTopics();
const holder = html("div");
let shown = -1;
/** @type {Stepper | undefined} */
let stepper;

/**
 * The page opens on the topic for which this is least.
 * @param {Topic} topic
 */
function urgency(topic) {
  if (topic.kind !== "result") {
    return topic.kind === "model" ? 5 : 1;
  }
  const { requirement, verdict } = report.runs[topic.run].results[topic.index];
  const hasStrategy = (detailsOf(topic.run)?.results[topic.index].strategy.length ?? 0) > 0;
  if (requirement && verdict !== "holds") {
    return verdict === "violated" ? 0 : 2;
  }
  return hasStrategy || tracesOf(topic).length > 0 ? 3 : 4;
}

/** @param {Topic[]} candidates */
function mostUrgent(candidates) {
  return candidates.reduce((best, topic) => (urgency(topic) < urgency(best) ? topic : best));
}

/** @param {Run} run */
function findingSection(run) {
  // The goal-plan tree shows the plans that are never chosen.
  const findings = run.findings.filter((finding) => finding.kind !== "unused plan");
  return findings.length > 0 && section("findings", "Also found",
    html("ul", "", inBatches(findings, ({ text }) => html("li", "", asSentence(text)), 20)));
}

/** @param {number} run */
function runPicker(run) {
  /** @param {number} picked */
  const pick = (picked) => {
    show(mostUrgent(topics.filter((topic) => topic.run === picked)));
    holder.querySelector("select")?.focus();
  };
  return report.runs.length > 1 && picker("What follows is about", report.runs.map((each) => each.label), run, pick);
}

/** @param {Topic} topic */
function show(topic) {
  const key = topicKey(topic);
  shown = topics.findIndex((each) => topicKey(each) === key);
  const run = report.runs[topic.run];
  const known = detailsOf(topic.run);
  const explanation = topicView(topic);
  const graph = known && graphSection(known.graph);
  fill(holder, explanation.element, runPicker(topic.run), known && planSection(run, known.plans),
    findingSection(run), graph?.element);
  stepper = explanation.stepper;
  stepper?.listeners.push((trace, _, position) => graph?.view?.follow(trace, position));
  stepper?.open(0);
  for (const link of document.querySelectorAll("[data-topic]")) {
    link.setAttribute("aria-pressed", String(link.getAttribute("data-topic") === key));
  }
}

/** @param {Topic} topic */
function showAndReveal(topic) {
  show(topic);
  holder.querySelector("h2")?.scrollIntoView({ block: "nearest" });
}

/** @param {number} count */
function skipTopics(count) {
  if (topics.length > 0) {
    showAndReveal(topics[(shown + count + topics.length) % topics.length]);
  }
}

const keys = installShortcuts([
  { keys: ["ArrowRight", "j"], meaning: "next step", act: () => stepper?.move(1) },
  { keys: ["ArrowLeft", "k"], meaning: "previous step", act: () => stepper?.move(-1) },
  { keys: ["g"], meaning: "first step", act: () => stepper?.go(0) },
  { keys: ["G"], meaning: "last step", act: () => stepper?.go(Infinity) },
  { keys: ["d"], meaning: "the step that decides the verdict", act: () => stepper?.goToDecisive() },
  { keys: ["l"], meaning: "the start of the loop", act: () => stepper?.goToLoop() },
  { keys: ["r"], meaning: "the next run of the same evidence", act: () => stepper?.openNextRun() },
  { keys: ["n"], meaning: "next result", act: () => skipTopics(1) },
  { keys: ["p"], meaning: "previous result", act: () => skipTopics(-1) },
  { keys: ["t"], meaning: "light or dark", act: switchTheme },
]);

document.title = `${report.model.split("/").at(-1)} – doxa`;
document.getElementById("fallback")?.remove();
document.body.append(heading(keys), keys,
  html("main", "", verdictSection(showAndReveal), messageSection(showAndReveal), sweepSection(), holder));
if (topics.length > 0) {
  show(mostUrgent(topics));
}
