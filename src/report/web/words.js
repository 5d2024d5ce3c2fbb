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
 * @param {Amount} amount
 * @param {number} digits
 */
export function amountText(amount, digits = 6) {
  return typeof amount === "number" ? String(Number(amount.toPrecision(digits))) : amount;
}

/** @param {number} share */
export function percent(share) {
  return `${Number((100 * share).toFixed(2))}%`;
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

/**
 * A result in a word or a figure.
 * @param {Result} result
 * @returns {{ text: string, tone: Tone }}
 */
export function verdictOf(result) {
  const isBroken = result.requirement && result.verdict === "violated";
  if (result.estimate) {
    return { text: `met in ${percent(result.estimate.value)}`, tone: isBroken ? "bad" : "plain" };
  }
  if (result.verdict === "unknown") {
    return result.observed ? { text: result.observed, tone: "plain" } : { text: "unknown", tone: "doubt" };
  }
  if (!result.requirement && result.value !== undefined) {
    return { text: result.exact ?? amountText(result.value), tone: "plain" };
  }
  if (!result.requirement) {
    return { text: result.observed ?? (result.verdict === "holds" ? "yes" : "no"), tone: "plain" };
  }
  if (result.vacuity) {
    return { text: `${result.verdict} (vacuously)`, tone: "doubt" };
  }
  return { text: result.verdict, tone: isBroken ? "bad" : "good" };
}
