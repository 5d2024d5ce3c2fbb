// A requirement in plain words.

import { atomWords } from "doxa/atoms.js";
import { html } from "doxa/dom.js";
import { counted } from "doxa/words.js";

const BINARY = new Set(["and", "or", "implies", "iff", "until", "release"]);

const RELATIONS = { "<": "less than", "<=": "at most", ">=": "at least", ">": "more than" };

/** @param {Part} part */
export function isKnowledge(part) {
  return ["knows", "everyone", "distributed", "common"].includes(part.op);
}

/**
 * Whether it is "EX true", the usual way to say that the system is not stuck.
 * @param {Part} part
 */
export function meansNotStuck({ op, runs, parts }) {
  return op === "next" && runs === "some" && parts[0].op === "true";
}

/**
 * The parts that explain the verdict, and that nothing smaller explains.
 * @param {Part} part
 */
export function isCulprit(part) {
  return part.claim !== undefined && part.parts.every((operand) => operand.claim === undefined);
}

/**
 * "Ann knows that ", or its opposite.
 * @param {Part} part
 * @param {boolean} isTrue
 */
export function knowerWords({ op, label }, isTrue) {
  const not = isTrue ? "" : "not ";
  if (op === "knows") {
    return `${label} ${isTrue ? "knows" : "does not know"} that `;
  }
  if (op === "everyone") {
    return `${not}everyone in ${label} knows that `;
  }
  if (op === "distributed") {
    return `by pooling what they see, ${label} ${isTrue ? "" : "do not "}know that `;
  }
  return `it is ${not}common knowledge in ${label} that `;
}

/**
 * @param {Measure} measure
 * @param {Content} aim
 */
function measureWords({ isCost, extremum, relation, threshold, steps }, aim) {
  const which = { min: "least ", max: "greatest ", only: "" }[extremum];
  return [
    `the ${which}${isCost ? "expected cost of making sure" : "probability"} that `,
    steps !== null && `within ${counted(steps, "step")} `,
    aim,
    relation !== "?" && ` is ${RELATIONS[relation]} ${threshold}`,
  ];
}

/**
 * "f W g" reaches the page as "g releases f or g".
 * @param {Part} part
 */
function isWeakUntil({ parts: [end, kept] }) {
  /** @type {(key: string, value: unknown) => unknown} */
  const shapeOnly = (key, value) => (key === "claim" || key === "values" ? undefined : value);
  return kept.op === "or" && kept.parts.length === 2
    && JSON.stringify(kept.parts[1], shapeOnly) === JSON.stringify(end, shapeOnly);
}

class Phraser {
  /** @param {Part[]} culprits */
  constructor(culprits) {
    this.culprits = new Set(culprits);
  }

  /**
   * @param {Part} part
   * @returns {Content}
   */
  phrase(part) {
    if (meansNotStuck(part)) {
      return this.marked(part, "a further step is possible");
    }
    const scope = part.runs && `on ${part.runs === "all" ? "every" : "some"} run, `;
    return this.marked(part, [scope, this.bare(part)]);
  }

  /**
   * @param {Part} part
   * @param {Content} words
   */
  marked(part, words) {
    return this.culprits.has(part) ? html("mark", "", words) : words;
  }

  /**
   * In brackets, unless it is clear where it ends.
   * @param {Part} part
   * @returns {Content}
   */
  closed(part) {
    const isClosed = part.parts.length === 0 || part.op === "not";
    return isClosed ? this.phrase(part) : ["(", this.phrase(part), ")"];
  }

  /**
   * At the end of a phrase, only a list needs brackets.
   * @param {Part} part
   */
  last(part) {
    return BINARY.has(part.op) && !part.runs ? this.closed(part) : this.phrase(part);
  }

  /** @param {Part} part */
  list({ op, parts, omitted }) {
    const items = parts.map((operand, i) => [
      i > 0 && ` ${op} `,
      i === parts.length - 1 && !omitted ? this.last(operand) : this.closed(operand),
    ]);
    return [items, omitted ? ` ${op} ${omitted.toLocaleString("en")} more` : ""];
  }

  /** @param {Part} operand */
  denial(operand) {
    if (isKnowledge(operand)) {
      return this.marked(operand, [knowerWords(operand, false), this.last(operand.parts[0])]);
    }
    return meansNotStuck(operand) ? this.marked(operand, "no step is possible") : ["not ", this.closed(operand)];
  }

  /** @param {Part} operand */
  always(operand) {
    if (operand.op === "not") {
      return ["never ", this.marked(operand, this.last(operand.parts[0]))];
    }
    if (operand.op === "implies") {
      const [premise, conclusion] = operand.parts;
      return ["whenever ", this.marked(operand, [this.last(premise), ", then ", this.last(conclusion)])];
    }
    if (operand.op === "finally" && !operand.runs) {
      return ["again and again ", this.marked(operand, this.last(operand.parts[0]))];
    }
    const opensClause = operand.runs || operand.op === "every" || operand.op === "some";
    return [opensClause ? "at every step, " : "always ", this.last(operand)];
  }

  /**
   * @param {Part} part
   * @returns {Content}
   */
  bare(part) {
    const [first, second] = part.parts;
    switch (part.op) {
      case "atom":
        return atomWords(part.label);
      case "true":
      case "false":
        return html("code", "", part.op);
      case "more":
        return "…";
      case "not":
        return this.denial(first);
      case "and":
      case "or":
        return this.list(part);
      case "implies":
        return ["if ", this.last(first), " then ", this.last(second)];
      case "iff":
        return [this.closed(first), " exactly when ", this.last(second)];
      case "next":
        return ["one step later ", this.last(first)];
      case "finally":
        return ["eventually ", this.last(first)];
      case "globally":
        return this.always(first);
      case "until":
        return [this.closed(first), " until ", this.last(second)];
      case "release":
        return isWeakUntil(part)
          ? [this.closed(second.parts[0]), " until ", this.closed(first), ", or for ever"]
          : [this.closed(second), " up to and including when ", this.closed(first), ", or for ever"];
      case "path":
        return this.phrase(first);
      case "obliged":
        return [`wherever ${part.label} behaves correctly, `, this.last(part.parts[part.parts.length - 1])];
      case "force":
        return [`whatever else happens, ${part.label} can make sure that `, this.last(first)];
      case "every":
      case "some":
        return [`for ${part.op} `, html("code", "", part.label), ", ", this.phrase(first)];
      case "measure":
        return part.measure && measureWords(part.measure, this.last(first));
      default:
        return [knowerWords(part, true), this.last(first)];
    }
  }
}

/**
 * The parts that fail in a violated requirement. A premise that is true only sets the scene.
 * @param {Part} part
 * @returns {Part[]}
 */
export function failingParts(part) {
  if (isCulprit(part) || (isKnowledge(part) && part.claim)) {
    return [part];
  }
  const isBrokenPromise = part.op === "implies" && part.claim?.value === false;
  return part.parts.slice(isBrokenPromise ? 1 : 0).flatMap(failingParts);
}

/**
 * @param {Part} part
 * @param {Part[]} marked
 */
export function phrase(part, marked = []) {
  return new Phraser(marked).phrase(part);
}

/**
 * The same, in brackets unless it is a single atom.
 * @param {Part} part
 */
export function closedPhrase(part) {
  return new Phraser([]).closed(part);
}
