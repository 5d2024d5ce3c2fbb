import { button, html } from "doxa/dom.js";
import { groupedBy } from "doxa/facts.js";
import { counted, listed, positionName } from "doxa/words.js";
/** @import { Stepper } from "doxa/stepper.js" */

const MOST_ROWS = 200;

/** @typedef {{ name: string, sides: string[], differs: boolean }} Comparison */

/**
 * Each fact of either state, with its value in both.
 * @param {Fact[][]} states
 * @returns {Comparison[]}
 */
function compare(states) {
  const all = states.flatMap((facts, side) => facts.map((fact) => ({ ...fact, side })));
  return groupedBy(all, ({ owner, group, name }) => JSON.stringify([owner, group, name])).map(([, found]) => {
    const { owner, group, name } = found[0];
    const sides = [0, 1].map((side) =>
      found.filter((fact) => fact.side === side).map((fact) => fact.value || "yes").join(", ") || "no");
    const prefix = group ? `${owner && `${owner}: `}${group} ` : owner && `${owner}.`;
    return { name: prefix + name, sides, differs: sides[0] !== sides[1] };
  });
}

/**
 * @param {string} title
 * @param {Comparison[]} rows
 */
function rowGroup(title, rows) {
  return rows.length > 0 && html("tbody", "",
    html("tr", "", html("th", { colspan: 3, scope: "rowgroup" }, title)),
    rows.slice(0, MOST_ROWS).map(({ name, sides, differs }) => html("tr", differs ? "differs" : "",
      html("td", "", name), sides.map((value) => html("td", "", value)))),
    rows.length > MOST_ROWS
    && html("tr", "", html("td", { colspan: 3 }, `and ${counted(rows.length - MOST_ROWS, "further fact")}`)));
}

/**
 * Side by side, each pair of states that some agents cannot tell apart.
 * @param {Stepper} stepper
 */
export function confusedStates(stepper) {
  return stepper.traces.map(({ data: { link } }, index) => {
    if (!link || link.agents.length === 0) {
      return false;
    }
    const sites = [[link.trace, link.position], [index, link.ownPosition]];
    const rows = compare(sites.map(([trace, position]) => stepper.traces[trace].factsAt(position)));
    const headings = sites.map(([trace, position]) => html("th", "",
      button("link", () => stepper.open(trace, position), `Run ${trace + 1}, ${positionName(position)}`)));
    const who = listed(link.agents) + (link.agents.length > 1 ? ", even together," : "");
    return html("div", "knowledge",
      html("h3", "", `${who} cannot tell these two states apart`),
      html("p", "faint", "An agent knows only what is true in every state that looks the same to it."),
      html("div", { class: "scroller", tabindex: 0 }, html("table", "",
        html("thead", "", html("tr", "", html("th"), headings)),
        rowGroup("Different, but not seen", rows.filter((row) => row.differs)),
        rowGroup("The same in both", rows.filter((row) => !row.differs)))));
  });
}
