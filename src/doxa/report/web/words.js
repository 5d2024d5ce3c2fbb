/**
 * "1 state" or "12,345 states". A text is a decimal number of any length.
 * @param {number | string} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const digits = String(count);
  const shown = digits.length > 15
    ? `about ${digits[0]}.${digits.slice(1, 3)}e${digits.length - 1}`
    : Number(count).toLocaleString("en");
  return `${shown} ${noun}${digits === "1" ? "" : "s"}`;
}

/**
 * "a, b and c".
 * @param {string[]} names
 */
export function listed(names) {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

/**
 * A message may open with one of the user's names, which must keep its case.
 * @param {string} text
 */
export function asSentence(text) {
  const opensPlainly = /^(an?|the|there|this|it|no|some|every|each|only|if) /.test(text);
  return (opensPlainly ? text[0].toUpperCase() + text.slice(1) : text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {number} position */
export function positionName(position) {
  return position === 0 ? "the start" : `step ${position.toLocaleString("en")}`;
}

/**
 * It gets more digits where it would otherwise be `whole` without being exactly that.
 * @param {number} number
 * @param {number} digits
 * @param {number} whole
 */
function rounded(number, digits, whole) {
  let shown = digits;
  while (number !== whole && Number(number.toPrecision(shown)) === whole) {
    shown += 1;
  }
  return String(Number(number.toPrecision(shown)));
}

/**
 * @param {Amount} amount
 * @param {number} digits
 */
export function amountText(amount, digits = 6) {
  return typeof amount === "number" ? rounded(amount, digits, 1) : amount;
}

/** @param {number} share */
export function percent(share) {
  return `${rounded(100 * share, 4, 100)}%`;
}

/**
 * The size of a model, as far as it is known.
 * @param {Run} run
 */
export function sizeText(run) {
  if (run.states !== undefined) {
    return counted(run.states, "state");
  }
  if (run.reduced?.states !== undefined) {
    return `${counted(run.reduced.states, "state")} after ${listed(run.reduced.reductions ?? [])}`;
  }
  return run.incomplete?.states === undefined ? "" : `at least ${counted(run.incomplete.states, "state")}`;
}

/** @typedef {"good" | "bad" | "doubt" | "plain"} Tone */

/** @param {NonNullable<Result["estimate"]>} estimate */
export function estimateText({ value, bounds, lower, upper }) {
  if (value !== undefined) {
    return percent(value);
  }
  return bounds === "min" ? `at most ${percent(upper)}` : `at least ${percent(lower)}`;
}

/**
 * What narrows a verdict, and why it is vacuous. May be empty.
 * @param {Result} result
 */
export function qualifiersOf({ scope = [], cause }) {
  return [...scope, ...(cause ? [cause] : [])].map(({ text }) => text).join("; ");
}

/**
 * A result in a word or a figure.
 * @param {Result} result
 * @returns {{ text: string, tone: Tone }}
 */
export function verdictOf(result) {
  const isBroken = result.requirement && result.verdict === "violated";
  if (result.estimate) {
    const text = `${result.estimate.bounds ? "" : "met in "}${estimateText(result.estimate)}`;
    return { text, tone: isBroken ? "bad" : "plain" };
  }
  if (result.verdict === "vacuous") {
    return { text: "vacuous", tone: "doubt" };
  }
  if (result.verdict === "unknown") {
    return result.observed ? { text: result.observed, tone: "plain" } : { text: "unknown", tone: "doubt" };
  }
  if (!result.requirement && result.value !== undefined) {
    return { text: result.exact ?? result.rounded ?? "", tone: "plain" };
  }
  if (!result.requirement) {
    return { text: result.observed ?? (result.verdict === "holds" ? "yes" : "no"), tone: "plain" };
  }
  return { text: result.verdict, tone: isBroken ? "bad" : "good" };
}
