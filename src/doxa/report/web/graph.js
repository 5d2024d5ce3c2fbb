// The state graph. Graphviz gives only the coordinates; the page draws it, in its own colours.

import { details } from "doxa/data.js";
import { button, fill, html, section, svg } from "doxa/dom.js";
import { factList } from "doxa/facts.js";
import { amountText, counted } from "doxa/words.js";
/** @import { Trace } from "doxa/trace.js" */

const PIXELS_PER_INCH = 72;
const RADIUS = 13;
const MARGIN = 24;
/** A graph shrinks to fit, but no further than this; then it scrolls. */
const LEAST_SCALE = 0.65;
const GREATEST_SCALE = 1.35;
const SMALL_HEIGHT = 300;
const TOO_COSTLY = "Laying it out would have slowed this command. Try doxa explore --report on this model alone.";

/**
 * Reads Graphviz's format "plain", whose y axis points up.
 * @param {string} plain
 */
function readLayout(plain) {
  const lines = plain.split("\n").map((line) => line.split(" "));
  const [width, height] = lines[0].slice(2).map((inches) => Number(inches) * PIXELS_PER_INCH);
  /** @type {(words: string[], at: number) => number[]} */
  const point = (words, at) => [Number(words[at]) * PIXELS_PER_INCH, height - Number(words[at + 1]) * PIXELS_PER_INCH];
  const nodes = lines.filter(([kind]) => kind === "node")
    .map((words) => ({ id: Number(words[1]), centre: point(words, 2) }));
  const edges = lines.filter(([kind]) => kind === "edge").map((words) => {
    const points = Array.from({ length: Number(words[3]) }, (_, i) => point(words, 4 + 2 * i).join(" "));
    return { key: `${words[1]} ${words[2]}`, path: `M${points[0]}C${points.slice(1).join(" ")}` };
  });
  return { width, height, nodes, edges };
}

/** @param {string} id */
function arrowHead(id) {
  const size = { markerUnits: "userSpaceOnUse", markerWidth: 6, markerHeight: 6 };
  return svg("marker", { id, ...size, refY: 3, orient: "auto" }, svg("path", { d: "M0 0L6 3L0 6z" }));
}

/** @param {GraphState} state */
function factsOf({ facts }) {
  return Array.from({ length: facts.length / 4 }, (_, i) => {
    const [owner, group, name, value] = facts.slice(4 * i, 4 * i + 4).map((text) => details.strings[text]);
    return { owner, group, name, value };
  });
}

class GraphView {
  /** @type {Map<number, SVGElement>} */
  #nodes = new Map();
  /** @type {Map<string, SVGElement>} */
  #edges = new Map();
  /** @type {Trace | undefined} */
  #followed;

  /** @param {Graph} graph */
  constructor(graph) {
    this.graph = graph;
    const { width, height, nodes, edges } = readLayout(details.layouts[graph.layout]);
    edges.forEach(({ key, path }) => this.#edges.set(key, svg("path", { class: "edge", d: path })));
    nodes.forEach(({ id, centre }) => this.#nodes.set(id, this.#node(id, centre)));
    const [outerWidth, outerHeight] = [width + 2 * MARGIN, height + 2 * MARGIN];
    const viewBox = `${-MARGIN} ${-MARGIN} ${outerWidth} ${outerHeight}`;
    const picture = svg("svg", { viewBox, "role": "group", "aria-label": "States" },
      svg("defs", "", arrowHead("head"), arrowHead("head-on-run")),
      [...this.#edges.values()], [...this.#nodes.values()]);
    picture.style.maxWidth = `${outerWidth * (outerHeight < SMALL_HEIGHT ? GREATEST_SCALE : 1)}px`;
    picture.style.minWidth = `${outerWidth * LEAST_SCALE}px`;
    this.frame = html("div", "graph scroller", picture);
    this.side = html("div", "graph-state");
    this.select(0);
  }

  /**
   * @param {number} id
   * @param {number[]} centre
   */
  #node(id, [x, y]) {
    const transform = `translate(${x} ${y})`;
    const node = svg("g", { transform, "class": "node", "role": "button", "aria-label": `State ${id}` },
      id < this.graph.initial && svg("path", { class: "entry", d: `M${-RADIUS - 9} -5l8 5l-8 5z` }),
      svg("circle", { r: RADIUS }),
      this.graph.states[id].choiceCount === 0 && svg("circle", { r: RADIUS - 3 }),
      svg("text", "", String(id)));
    node.addEventListener("click", () => this.select(id));
    node.addEventListener("keydown", (event) => {
      const next = id + (new Map([["ArrowDown", 1], ["ArrowUp", -1]]).get(event.key) ?? NaN);
      if (this.#nodes.has(next)) {
        event.preventDefault();
        this.#visit(next);
      }
    });
    return node;
  }

  /** @param {number} id */
  #visit(id) {
    this.select(id);
    this.#nodes.get(id)?.focus();
  }

  /** @param {number} id */
  select(id) {
    for (const [other, node] of this.#nodes) {
      node.classList.toggle("selected", other === id);
      node.setAttribute("tabindex", other === id ? "0" : "-1");
    }
    const state = this.graph.states[id];
    const choices = state.choices.map(({ text, outcomes }) => html("li", "", details.strings[text] || "a step",
      outcomes.map(({ target, probability }) => [" ", button("link", () => this.#visit(target), `→ ${target}`),
        outcomes.length > 1 && html("span", "faint", ` (probability ${amountText(probability, 4)})`)])));
    const untold = state.choiceCount - choices.length;
    fill(this.side,
      html("div", "", html("h4", "", `State ${id}`), factList(factsOf(state))),
      html("div", "", html("h4", "", "What can happen next"),
        html("ul", "", choices, untold > 0 && html("li", "faint", `and ${untold} more`),
          state.choiceCount === 0 && html("li", "faint", "Nothing."))));
  }

  /**
   * Marks a run, and its state at `position`.
   * @param {Trace} trace
   * @param {number} position
   */
  follow(trace, position) {
    const { nodes } = trace.data;
    if (trace !== this.#followed) {
      this.#followed = trace;
      const visited = new Set(nodes);
      const taken = new Set(trace.steps.map((_, i) => `${nodes[i - 1]} ${nodes[trace.statePosition(i)]}`));
      this.#nodes.forEach((node, id) => node.classList.toggle("on-run", visited.has(id)));
      this.#edges.forEach((edge, key) => edge.classList.toggle("on-run", taken.has(key)));
    }
    const id = nodes[trace.statePosition(position)];
    const box = this.#nodes.get(id)?.getBoundingClientRect();
    if (box) {
      this.select(id);
      const frame = this.frame.getBoundingClientRect();
      this.frame.scrollBy(box.x - frame.x - frame.width / 2, box.y - frame.y - frame.height / 2);
    }
  }
}

/**
 * @param {RunDetails["graph"]} graph
 * @returns {{ element: HTMLElement, view?: GraphView }}
 */
export function graphSection(graph) {
  if ("problem" in graph || !details.layouts[graph.layout]) {
    const problem = "problem" in graph ? graph.problem : details.layoutProblem || TOO_COSTLY;
    return { element: section("graph", "State graph", html("p", "notice", `The graph is not shown. ${problem}`)) };
  }
  const view = new GraphView(graph);
  const key = html("p", "faint",
    `${counted(graph.states.length, "state")}${graph.renamed ? ", each standing for all its renamings" : ""}. `,
    graph.partial && "A fault or a bound hides further steps. ",
    "A triangle marks an initial state, and a double ring one with no step. The run above, if any, is in colour.");
  return { view, element: section("graph", "State graph", key, view.frame, view.side) };
}
