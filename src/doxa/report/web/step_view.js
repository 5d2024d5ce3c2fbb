import { fill, html } from "doxa/dom.js";
import { factList } from "doxa/facts.js";
import { SourceView } from "doxa/source.js";
import { counted } from "doxa/words.js";
/** @import { ShownFact } from "doxa/facts.js" */
/** @import { Trace } from "doxa/trace.js" */

const MOST_FACTS = 200;
const MOST_EVENTS = 30;

/**
 * The state after a step, with what the step changed marked, and what it removed still in its place.
 * @param {Trace} trace
 * @param {number} position
 * @returns {ShownFact[]}
 */
function markedFacts(trace, position) {
  const changes = position === 0 ? [] : trace.steps[position].changes;
  const fresh = new Map(changes.filter((change) => change.kind !== "removed")
    .map((change) => [`${change.slot} ${change.value}`, change]));
  const present = trace.factsAt(position).map((fact) => {
    const change = fresh.get(`${fact.slot} ${fact.value}`);
    fresh.delete(`${fact.slot} ${fact.value}`);
    return change ?? { ...fact, kind: undefined };
  });
  const removed = changes.filter((change) => change.kind === "removed");
  return [...present, ...removed].sort((left, right) => left.slot - right.slot);
}

/** @param {Step} step */
function isPlaced(step) {
  return step.deeds.some((deed) => deed.file);
}

/** @param {Pick<Step, "deeds" | "messages" | "output">} step */
function eventList({ deeds, messages, output }) {
  const events = [
    ...deeds.map(({ actor, text }) => [actor && html("b", "", `${actor} `), text]),
    ...messages.map(({ sender, receiver, content }) =>
      [html("b", "", `${sender} → ${receiver} `), html("code", "", content)]),
    ...output.map((line) => ["prints ", html("samp", "", line)]),
  ];
  return html("ul", "", events.slice(0, MOST_EVENTS).map((event) => html("li", "", event)),
    events.length > MOST_EVENTS && html("li", "faint", `and ${events.length - MOST_EVENTS} more`));
}

/** One step in full: what happened, where the program says so, and the state that results. */
export class StepView {
  /** @type {ShownFact[]} */
  #facts = [];

  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.events = html("div", { "class": "events", "aria-live": "polite" });
    this.source = new SourceView();
    /** For a step that goes on in a second file, as an action does in its environment. */
    this.otherSource = new SourceView();
    const hasSource = trace.steps.some(isPlaced);
    this.filter = html("input", { "type": "search", "placeholder": "Filter", "aria-label": "Filter the state" });
    this.filter.addEventListener("input", () => this.#drawState());
    this.state = html("div", { "class": "state", "tabindex": 0, "role": "group", "aria-label": "State" });
    this.element = html("div", "step-view", this.events, hasSource && this.source.element, this.otherSource.element,
      html("h4", "", "State", this.filter), this.state);
  }

  /** @param {number} position */
  show(position) {
    const step = this.trace.steps[position];
    const stuck = { deeds: position === this.trace.last ? this.trace.data.stuck : [], messages: [], output: [] };
    const question = this.trace.data.stops ? "Why nobody can move" : "Who is stuck";
    fill(this.events, html("h4", "", position === 0 ? "The start" : `Step ${position.toLocaleString("en")}`),
      eventList(step),
      stuck.deeds.length > 0 && [html("h4", "", question), eventList(stuck)]);
    if (!this.source.code.hasChildNodes()) {
      const { steps } = this.trace;
      this.source.show((steps.slice(0, position).reverse().find(isPlaced) ?? steps.find(isPlaced))?.deeds ?? []);
    }
    this.source.show(step.deeds);
    const placed = step.deeds.filter((deed) => deed.file);
    const elsewhere = placed.filter((deed) => deed.file !== placed[0].file);
    this.otherSource.element.hidden = elsewhere.length === 0;
    this.otherSource.show(elsewhere);
    this.#facts = markedFacts(this.trace, position);
    this.#drawState();
  }

  #drawState() {
    const wanted = this.filter.value.toLowerCase();
    let facts = this.#facts.filter(({ owner, group, name, value }) =>
      !wanted || `${owner} ${group} ${name} ${value}`.toLowerCase().includes(wanted));
    const hidden = facts.length - MOST_FACTS;
    if (hidden > 0) {
      facts = [...facts.filter((fact) => fact.kind), ...facts.filter((fact) => !fact.kind)].slice(0, MOST_FACTS);
    }
    fill(this.state, factList(facts),
      hidden > 0 && html("p", "faint", `${counted(hidden, "further fact")}: use the filter to find one.`));
    const changed = this.state.querySelector(".added, .removed, .changed")?.closest(".owner");
    if (changed instanceof HTMLElement) {
      this.state.scrollTop = changed.offsetTop;
    }
  }
}
