// The steps of a run from top to bottom, with a lane for each agent. Rows have one height, and only
// those in sight exist, so the length of the run does not matter.

import { fill, html } from "doxa/dom.js";
import { factChip, groupedBy } from "doxa/facts.js";
import { counted, positionName } from "doxa/words.js";
/** @import { Trace } from "doxa/trace.js" */

const ROW_HEIGHT = { wide: 44, narrow: 60 };
const VIEW_HEIGHT = 540;
/** Browsers cannot make an element much taller than this, so a longer run scrolls faster. */
const GREATEST_HEIGHT = 8_000_000;
const MOST_CHIPS = 4;
/** The deeds and the arrows already tell of these. */
const TOLD_GROUPS = new Set(["intention", "unread message"]);

/**
 * Those who act, get a message or change, with the declared agents in their order.
 * @param {Trace} trace
 * @param {string[]} agents
 * @param {(name: string) => string} laneName
 */
function activeLanes(trace, agents, laneName) {
  /** @type {Set<string>} */
  const names = new Set();
  trace.steps.forEach((step, position) => {
    step.deeds.forEach((deed) => names.add(laneName(deed.actor)));
    step.messages.forEach(({ sender, receiver }) => names.add(laneName(sender)).add(laneName(receiver)));
    if (position > 0) {
      step.changes.forEach((change) => names.add(laneName(change.owner)));
    }
  });
  const lanes = [...new Set([...agents.filter((agent) => names.has(agent)), ...names])];
  return lanes.length > 0 ? lanes : [""];
}

/** @param {Trace} trace */
function endingText({ data, closesLoop, last }) {
  if (closesLoop && data.loop !== null) {
    const steps = data.loop + 1 === last ? `step ${last} repeats` : `steps ${data.loop + 1} to ${last} repeat`;
    return `↻ This is the state of ${positionName(data.loop)} again, so ${steps} for ever.`;
  }
  if (data.stops) {
    return data.loop === null ? "No step is possible: the run ends here." : "↻ Nothing more happens, for ever.";
  }
  return "The run is shown up to here.";
}

export class Lanes {
  /** @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #selected = 0;

  /**
   * @param {Trace} trace
   * @param {string[]} agents
   * @param {Set<number>} flagged The positions that decide the verdict.
   * @param {(position: number) => void} pick
   */
  constructor(trace, agents, flagged, pick) {
    this.trace = trace;
    this.flagged = flagged;
    this.pick = pick;
    const unnamed = agents.length > 1 ? "shared" : agents[0] ?? "system";
    this.laneName = (/** @type {string} */ name) => name || unnamed;
    const names = activeLanes(trace, agents, this.laneName);
    this.lanes = new Map(names.map((name, index) => [name, index]));
    this.rowHeight = names.length > 1 ? ROW_HEIGHT.narrow : ROW_HEIGHT.wide;
    // The ending has a row too.
    this.fullHeight = (trace.steps.length + 1) * this.rowHeight;
    this.height = Math.min(this.fullHeight, GREATEST_HEIGHT);

    this.body = html("div", "lanes-body");
    this.body.style.height = `${this.height}px`;
    const heads = names.map((name, lane) => html("div", { class: `hue${lane % 6}`, title: name }, name));
    this.head = html("div", { "class": "lanes-head", "aria-hidden": "true" }, html("span", "gutter", "step"), heads);
    this.element = html("div", { "class": "lanes", "tabindex": 0, "role": "listbox", "aria-label": "Steps" },
      html("div", "lanes-sheet", this.head, this.body));
    this.element.style.maxHeight = `${VIEW_HEIGHT}px`;
    this.element.style.setProperty("--lanes", String(names.length));
    this.element.style.setProperty("--row", `${this.rowHeight}px`);
    this.element.classList.toggle("single", names.length === 1);
    this.element.addEventListener("scroll", () => this.#draw(), { passive: true });
  }

  /** @param {number} position */
  select(position) {
    this.#selected = position;
    const view = this.#viewHeight();
    const top = position * this.rowHeight;
    const offset = this.element.scrollTop * this.#speed();
    if (Math.abs(top - offset - view / 2) > view / 2 + this.rowHeight) {
      this.element.scrollTop = (top - Math.floor(0.6 * view / this.rowHeight) * this.rowHeight) / this.#speed();
    } else if (top < offset) {
      this.element.scrollTop = (top - this.rowHeight) / this.#speed();
    } else if (top + 2 * this.rowHeight > offset + view) {
      this.element.scrollTop = (top + 2 * this.rowHeight - view) / this.#speed();
    }
    this.#draw();
    this.element.setAttribute("aria-activedescendant", `step-${position}`);
    this.#revealLane(position);
  }

  #viewHeight() {
    return (this.element.clientHeight || VIEW_HEIGHT) - this.head.offsetHeight;
  }

  /** How many pixels of the run pass for each one that is scrolled. */
  #speed() {
    const view = this.#viewHeight();
    return this.height === this.fullHeight ? 1 : (this.fullHeight - view) / (this.height - view);
  }

  /** @param {number} position */
  #revealLane(position) {
    const card = this.#rows.get(position)?.querySelector(".card:not(.quiet)")?.getBoundingClientRect();
    const frame = this.element.getBoundingClientRect();
    if (card && (card.left < frame.left || card.right > frame.right)) {
      this.element.scrollLeft += (card.left + card.right - frame.left - frame.right) / 2;
    }
  }

  #draw() {
    const { scrollTop } = this.element;
    const offset = scrollTop * this.#speed();
    const first = Math.max(0, Math.floor(offset / this.rowHeight) - 4);
    const last = Math.min(this.trace.last + 1, Math.ceil((offset + VIEW_HEIGHT) / this.rowHeight) + 4);
    for (const [position, row] of this.#rows) {
      if (position < first || position > last) {
        row.remove();
        this.#rows.delete(position);
      }
    }
    for (let position = first; position <= last; ++position) {
      const row = this.#rows.get(position) ?? this.body.appendChild(this.#row(position));
      this.#rows.set(position, row);
      row.style.top = `${position * this.rowHeight - offset + scrollTop}px`;
      row.setAttribute("aria-selected", String(position === this.#selected));
    }
  }

  /** @param {number} position */
  #row(position) {
    const { trace } = this;
    if (position > trace.last) {
      return html("div", "row ending", html("span", "aside", endingText(trace)));
    }
    const step = trace.steps[position];
    const cards = this.#cards(step, position);
    const row = html("div", { id: `step-${position}`, class: "row", role: "option" },
      html("span", "gutter", position === 0 ? "start" : String(position)),
      html("div", "track", [...cards.values()], this.#arrows(step.messages, cards),
        cards.size === 0 && html("span", "aside", position === 0 ? "The initial state." : "Nothing changes.")));
    row.classList.toggle("flagged", this.flagged.has(position));
    row.classList.toggle("in-loop", trace.isInLoop(position));
    row.classList.toggle("loop-start", position === trace.loopStart());
    row.classList.toggle("loop-end", position === trace.last);
    row.addEventListener("click", () => this.pick(position));
    return row;
  }

  /** @param {string} name */
  #laneOf(name) {
    return this.lanes.get(this.laneName(name)) ?? 0;
  }

  /**
   * @param {Step} step
   * @param {number} position
   */
  #cards(step, position) {
    const told = position === 0 ? [] : step.changes.filter((change) => !TOLD_GROUPS.has(change.group));
    const deeds = new Map(groupedBy(step.deeds, (deed) => this.laneName(deed.actor)));
    const changes = new Map(groupedBy(told, (change) => this.laneName(change.owner)));
    /** @type {Map<number, HTMLElement>} */
    const cards = new Map();
    for (const name of new Set([...deeds.keys(), ...changes.keys()])) {
      const lane = this.#laneOf(name);
      const text = (deeds.get(name) ?? []).map((deed) => deed.text).join("; ");
      const own = changes.get(name) ?? [];
      const card = html("div", { class: `card hue${lane % 6} ${text ? "" : "quiet"}`, title: text },
        text && html("span", "deed", text),
        own.length > 0 && html("span", "chips", own.slice(0, MOST_CHIPS).map(factChip),
          own.length > MOST_CHIPS && `+${own.length - MOST_CHIPS}`));
      card.style.setProperty("--from", String(lane));
      cards.set(lane, card);
    }
    return cards;
  }

  /**
   * An arrow for each sender and receiver. Of those that overlap, the longest has the label.
   * @param {Message[]} messages
   * @param {Map<number, HTMLElement>} cards
   */
  #arrows(messages, cards) {
    const routes = groupedBy(messages, (each) => `${this.#laneOf(each.sender)} ${this.#laneOf(each.receiver)}`)
      .map(([, sent]) => ({ from: this.#laneOf(sent[0].sender), to: this.#laneOf(sent[0].receiver), sent }))
      .sort((left, right) => Math.abs(right.to - right.from) - Math.abs(left.to - left.from));
    const labelled = new Set();
    return routes.map(({ from, to, sent }) => {
      const direction = ["left", "self", "right"][Math.sign(to - from) + 1];
      const text = sent.length === 1 ? sent[0].content : counted(sent.length, "message");
      const arrow = html("div", { class: `arrow ${direction}`, title: text });
      if (!labelled.has(`${from} ${direction}`)) {
        labelled.add(`${from} ${direction}`);
        fill(arrow, html("span", "", text));
      }
      // It runs between the middles of the lanes, under the cards.
      arrow.style.setProperty("--from", String(Math.min(from, to)));
      arrow.style.setProperty("--span", String(Math.abs(to - from)));
      cards.get(from)?.classList.add("raised");
      cards.get(to)?.classList.add("raised");
      return arrow;
    });
  }
}
