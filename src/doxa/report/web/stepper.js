import { button, fill, html } from "doxa/dom.js";
import { Lanes } from "doxa/lanes.js";
import { StepView } from "doxa/step_view.js";
import { counted, positionName } from "doxa/words.js";
/** @import { Trace } from "doxa/trace.js" */

const PAGE_OF_STEPS = 10;

/**
 * How a run hangs from an earlier one.
 * @param {TraceLink} link
 */
function linkText(link) {
  const there = `${positionName(link.position)} of run ${link.trace + 1}`;
  const here = positionName(link.ownPosition);
  if (link.unrelated) {
    return `What matters for ${there} is that ${here} of this run can be reached.`;
  }
  return link.agents.length === 0
    ? `This run goes another way from ${there}.`
    : `To ${link.agents.join(", ")}, ${here} of this run looks the same as ${there}.`;
}

/** Steps through the runs of one piece of evidence. */
export class Stepper {
  index = -1;
  position = 0;
  /** @type {((trace: Trace, index: number, position: number) => void)[]} */
  listeners = [];
  /** @type {{ lanes: Lanes, step: StepView } | undefined} */
  #views;

  /**
   * @param {Trace[]} traces
   * @param {string[]} agents
   * @param {Claim[]} decisive Where the verdict is decided.
   */
  constructor(traces, agents, decisive) {
    this.traces = traces;
    this.agents = agents;
    this.decisive = decisive;
    this.tabs = traces.map((trace, index) => button("tab", () => this.open(index),
      `Run ${index + 1} `, html("span", "faint", counted(trace.last, "step"))));
    this.note = html("p", "run-note");
    this.slider = html("input", { "type": "range", "min": 0, "aria-label": "Step" });
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    this.counter = html("output", "counter");
    this.toLoop = button({ title: "Key: l" }, () => this.goToLoop(), "↻ Loop");
    this.toDecisive = button({ title: "Key: d" }, () => this.goToDecisive(), "◆ Deciding step");
    this.stage = html("div", "stage");
    /** @type {(label: string, sign: string, act: () => void) => Content} */
    const control = (label, sign, act) => button({ "aria-label": label, "title": label }, act, sign);
    this.element = html("div", "stepper",
      traces.length > 1 && html("div", "tabs", this.tabs), this.note,
      html("div", "controls",
        control("First step", "«", () => this.go(0)),
        control("Previous step", "‹", () => this.move(-1)),
        control("Next step", "›", () => this.move(1)),
        control("Last step", "»", () => this.go(Infinity)),
        this.slider, this.counter, this.toLoop, this.toDecisive),
      this.stage);
  }

  get trace() {
    return this.traces[this.index];
  }

  /** @param {number} index */
  #decisiveOn(index) {
    return this.decisive.filter((claim) => claim.trace === index).map((claim) => claim.position);
  }

  /**
   * Shows a run: by default at its last deciding step, or else at its end. The stepper must be in the page.
   * @param {number} index
   * @param {number} [position]
   */
  open(index, position) {
    const decisive = this.#decisiveOn(index);
    if (index !== this.index) {
      this.index = index;
      const { trace } = this;
      const lanes = new Lanes(trace, this.agents, new Set(decisive), (picked) => this.go(picked));
      lanes.element.addEventListener("keydown", (event) => this.#onListKey(event));
      this.#views = { lanes, step: new StepView(trace) };
      fill(this.stage, lanes.element, this.#views.step.element);
      const { link, note } = trace.data;
      fill(this.note, link && `${linkText(link)} `, note && (link ? `(${note})` : note));
      this.tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", String(i === index)));
      this.slider.max = String(trace.last);
      this.toLoop.hidden = !trace.closesLoop;
      this.toDecisive.hidden = decisive.length === 0;
    }
    this.go(position ?? (decisive.length > 0 ? Math.max(...decisive) : Infinity));
  }

  /** @param {number} position */
  go(position) {
    const { trace } = this;
    this.position = Math.max(0, Math.min(trace.last, position));
    this.slider.value = String(this.position);
    this.counter.value = `${this.position.toLocaleString("en")} / ${trace.last.toLocaleString("en")}`;
    this.#views?.lanes.select(this.position);
    this.#views?.step.show(this.position);
    this.listeners.forEach((listener) => listener(trace, this.index, this.position));
  }

  /**
   * One step on from the end of a loop is its beginning.
   * @param {number} steps
   */
  move(steps) {
    if (steps === 1 && this.position === this.trace.last) {
      this.goToLoop();
    } else {
      this.go(this.position + steps);
    }
  }

  goToLoop() {
    this.go(this.trace.loopStart() ?? this.position);
  }

  /** The next deciding step of this run, or else its first. */
  goToDecisive() {
    const positions = this.#decisiveOn(this.index).sort((left, right) => left - right);
    this.go(positions.find((position) => position > this.position) ?? positions[0] ?? this.position);
  }

  openNextRun() {
    this.open((this.index + 1) % this.traces.length);
  }

  /** @param {KeyboardEvent} event */
  #onListKey(event) {
    const steps = new Map([
      ["ArrowUp", -1], ["ArrowDown", 1], ["PageUp", -PAGE_OF_STEPS], ["PageDown", PAGE_OF_STEPS],
      ["Home", -Infinity], ["End", Infinity],
    ]).get(event.key);
    if (steps !== undefined) {
      event.preventDefault();
      this.move(steps);
    }
  }
}
