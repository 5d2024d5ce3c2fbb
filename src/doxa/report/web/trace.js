import { details } from "doxa/data.js";

/** @type {Change["kind"][]} */
const KINDS = ["added", "removed", "changed"];

/**
 * Reads the flat list that ../html/trace_data.cpp writes.
 * @param {number[]} numbers
 * @returns {Step[]}
 */
function readSteps(numbers) {
  let at = 0;
  const number = () => numbers[at++];
  const text = () => details.strings[number()];
  /** @type {<Item>(read: () => Item) => Item[]} */
  const list = (read) => Array.from({ length: number() }, read);
  /** @type {Map<string, number>} */
  const slots = new Map();
  const change = () => {
    const kind = KINDS[number()];
    const key = `${numbers[at]} ${numbers[at + 1]} ${numbers[at + 2]}`;
    const slot = slots.get(key) ?? slots.size;
    slots.set(key, slot);
    return { kind, slot, owner: text(), group: text(), name: text(), value: text(), before: text() };
  };
  const steps = [];
  while (at < numbers.length) {
    steps.push({
      deeds: list(() => ({ actor: text(), text: text(), file: text(), line: number() })),
      messages: list(() => ({ sender: text(), receiver: text(), content: text() })),
      output: list(text),
      changes: list(change),
    });
  }
  return steps;
}

/**
 * A run. Only the changes of each step are stored, so it keeps one state and moves it to and fro.
 * The step that closes a loop comes last, and leads to the state at `data.loop` again.
 */
export class Trace {
  /** @type {Change[][]} The facts that hold, by slot. A fact may hold more than once. */
  #held = [];
  #position = -1;

  /** @param {TraceData} data */
  constructor(data) {
    this.data = data;
    this.steps = readSteps(data.steps);
    this.last = this.steps.length - 1;
    this.closesLoop = this.steps.length > data.length;
  }

  /**
   * The position at which the state of `position` first occurs.
   * @param {number} position
   */
  statePosition(position) {
    return position < this.data.length ? position : this.data.loop ?? 0;
  }

  /** @param {number} position */
  isInLoop(position) {
    return position >= (this.loopStart() ?? Infinity);
  }

  /** The first step that repeats. A run that stops has none, even if its last state lasts for ever. */
  loopStart() {
    return this.closesLoop ? (this.data.loop ?? 0) + 1 : undefined;
  }

  /**
   * In the order in which the run first mentions them.
   * @param {number} position
   */
  factsAt(position) {
    while (this.#position < position) {
      this.steps[++this.#position].changes.forEach((change) => this.#apply(change, true));
    }
    while (this.#position > position) {
      [...this.steps[this.#position--].changes].reverse().forEach((change) => this.#apply(change, false));
    }
    return this.#held.flat();
  }

  /**
   * @param {Change} change
   * @param {boolean} forwards
   */
  #apply(change, forwards) {
    const earlier = { added: undefined, removed: change.value, changed: change.before }[change.kind];
    const later = change.kind === "removed" ? undefined : change.value;
    const [gone, come] = forwards ? [earlier, later] : [later, earlier];
    const facts = (this.#held[change.slot] ??= []);
    const index = facts.findIndex((fact) => fact.value === gone);
    if (index >= 0) {
      facts.splice(index, 1);
    }
    if (come !== undefined) {
      facts.push(come === change.value ? change : { ...change, value: come });
    }
  }
}
