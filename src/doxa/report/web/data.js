/** @param {string} id */
function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

/** @type {DoxaReport} */
export const report = embedded("report");

/** @type {Details} */
export const details = embedded("details");

/**
 * Missing for a point of a sweep that a limit left no time for.
 * @param {number} run
 * @returns {RunDetails | undefined}
 */
export function detailsOf(run) {
  return details.runs[run];
}

/**
 * @param {Topic} topic
 * @returns {TraceData[]}
 */
export function tracesOf({ run, kind, index }) {
  const known = detailsOf(run);
  if (!known || kind === "model") {
    return [];
  }
  if (kind === "result") {
    return known.results[index].traces;
  }
  const trace = kind === "remark" ? known.remarks[index] : known.traces[index];
  return trace ? [trace] : [];
}

/**
 * Everything that can be shown, model by model.
 * @returns {Topic[]}
 */
export function allTopics() {
  return report.runs.flatMap((each, run) => {
    /** @type {(kind: Topic["kind"], items: unknown[]) => Topic[]} */
    const topics = (kind, items) => items.map((_, index) => ({ run, kind, index }));
    const found = [
      ...topics("result", each.results),
      ...topics("remark", each.remarks).filter((topic) => tracesOf(topic).length > 0),
      ...topics("simulation", detailsOf(run)?.traces ?? []),
    ];
    return found.length > 0 ? found : [{ run, kind: "model", index: 0 }];
  });
}

/** @param {Topic} topic */
export function topicKey({ run, kind, index }) {
  return `${run}-${kind}-${index}`;
}
