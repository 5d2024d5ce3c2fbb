// The figures of a parameter sweep: a chart for each quantity, against one parameter.

import { report } from "doxa/data.js";
import { fill, html, picker, section, svg } from "doxa/dom.js";
import { groupedBy } from "doxa/facts.js";
import { amountText } from "doxa/words.js";

/** @typedef {{ title: string, valueOf: (run: Run) => number | undefined }} Quantity */
/** @typedef {{ x: number, y: number, run: Run }} Point */

const WIDTH = 400;
const HEIGHT = 230;
const INSET = { left: 58, right: 16, top: 12, bottom: 42 };
/** Values that span more than this factor get a logarithmic axis. */
const WIDEST_LINEAR_SPAN = 100;
const MOST_TICKS = 6;
const MOST_SERIES_NAMED = 12;

/** @returns {Quantity[]} */
function quantities() {
  const names = new Set(report.runs.flatMap((run) => run.results.map((result) => result.name)));
  /** @type {(digits?: string) => number | undefined} */
  const count = (digits) => (digits === undefined ? undefined : Number(digits));
  return [
    ...[...names].map((name) => ({
      title: name,
      valueOf: (/** @type {Run} */ run) => {
        const result = run.results.find((each) => each.name === name);
        const value = result?.estimate?.value ?? (result?.verdict === "unknown" ? undefined : result?.value);
        return typeof value === "number" ? value : undefined;
      },
    })),
    { title: "States", valueOf: (run) => count(run.states) },
    { title: "States after reduction", valueOf: (run) => count(run.reduced?.reason ? undefined : run.reduced?.states) },
    { title: "Seconds", valueOf: (run) => run.seconds },
  ];
}

/**
 * Round values, evenly spaced, that enclose `low` and `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} leastStep
 */
function ticksAround(low, high, leastStep) {
  const rough = (high - low || 1) / (MOST_TICKS - 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(leastStep, ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
}

/**
 * @param {number[]} ticks
 * @param {number} from
 * @param {number} to
 * @returns {(value: number) => number}
 */
function scale(ticks, from, to) {
  return (value) => from + (to - from) * (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
}

/** @param {number} value */
function tickText(value) {
  return value >= 1e6 ? value.toExponential(1).replace(".0", "").replace("+", "") : amountText(value, 4);
}

/** @param {Run} run */
function isViolated(run) {
  return run.results.some((result) => result.requirement && result.verdict === "violated");
}

/**
 * @param {Quantity} quantity
 * @param {string} parameter
 * @param {Run[][]} series
 */
function chart({ title, valueOf }, parameter, series) {
  /** @type {Point[][]} */
  const lines = series.map((runs) => runs
    .map((run) => ({ run, x: run.parameters?.[parameter] ?? 0, y: valueOf(run) ?? NaN }))
    .filter(({ y }) => Number.isFinite(y))
    .sort((left, right) => left.x - right.x));
  const ys = lines.flat().map(({ y }) => y);
  if (ys.length === 0) {
    return false;
  }
  const [low, high] = [Math.min(...ys), Math.max(...ys)];
  const isLogarithmic = low > 0 && high / low > WIDEST_LINEAR_SPAN;
  const yTicks = isLogarithmic
    ? ticksAround(Math.log10(low), Math.log10(high), 1)
    : ticksAround(Math.min(0, low), high, 0);
  const xs = series.flat().map((run) => run.parameters?.[parameter] ?? 0);
  const xTicks = ticksAround(Math.min(...xs), Math.max(...xs), 1);
  const toX = scale(xTicks, INSET.left, WIDTH - INSET.right);
  const toY = scale(yTicks, HEIGHT - INSET.bottom, INSET.top);
  /** @param {Point} point */
  const placeOf = ({ x, y }) => `${toX(x)} ${toY(isLogarithmic ? Math.log10(y) : y)}`;
  /** @param {Point} point */
  const marker = (point) => svg("g", { transform: `translate(${placeOf(point)})` },
    svg("title", "", `${point.run.label}: ${amountText(point.y, 9)}`),
    isViolated(point.run) ? svg("path", { class: "cross", d: "M-4 -4l8 8m0 -8l-8 8" }) : svg("circle", { r: 3.5 }));

  return html("figure", "", html("figcaption", "", title, isLogarithmic && html("span", "faint", " (logarithmic)")),
    svg("svg", { "viewBox": `0 0 ${WIDTH} ${HEIGHT}`, "role": "img", "aria-label": `${title} against ${parameter}` },
      yTicks.map((tick) => [
        svg("path", { class: "grid", d: `M${INSET.left} ${toY(tick)}H${WIDTH - INSET.right}` }),
        svg("text", { class: "y", x: INSET.left - 8, y: toY(tick) + 4 }, tickText(isLogarithmic ? 10 ** tick : tick)),
      ]),
      xTicks.map((tick) => svg("text", { x: toX(tick), y: HEIGHT - INSET.bottom + 18 }, String(tick))),
      svg("text", { x: (WIDTH + INSET.left - INSET.right) / 2, y: HEIGHT - 6 }, parameter),
      lines.map((points, i) => points.length > 0 && svg("g", `series hue${i % 6}`,
        svg("path", { class: "trend", d: `M${points.map(placeOf).join("L")}` }), points.map(marker)))));
}

/**
 * A line for each combination of the other parameters.
 * @param {string} parameter
 */
function charts(parameter) {
  const series = groupedBy(report.runs, (run) =>
    run.label.split(", ").filter((part) => !part.startsWith(`${parameter}=`)).join(", "));
  return [
    html("div", "charts", quantities().map((quantity) => chart(quantity, parameter, series.map(([, runs]) => runs)))),
    html("p", "legend",
      series.length > 1
      && series.slice(0, MOST_SERIES_NAMED).map(([name], i) => html("span", `hue${i % 6}`, `● ${name}`)),
      report.runs.some(isViolated) && html("span", "faint", "✕ marks a point where a requirement is violated.")),
  ];
}

export function sweepSection() {
  const parameters = Object.keys(report.runs[0]?.parameters ?? {});
  if (parameters.length === 0) {
    return false;
  }
  const spreads = parameters.map((name) => new Set(report.runs.map((run) => run.parameters?.[name])).size);
  const widest = spreads.indexOf(Math.max(...spreads));
  const holder = html("div", "", charts(parameters[widest]));
  const choice = parameters.length > 1
    && picker("against", parameters, widest, (index) => fill(holder, charts(parameters[index])));
  return section("sweep", ["Sweep", choice], holder);
}
