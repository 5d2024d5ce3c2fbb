import { html } from "doxa/dom.js";

/** @typedef {Fact & { kind?: Change["kind"], before?: string }} ShownFact */

const SIGNS = { added: "+ ", removed: "− ", changed: "" };

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 */
export function groupedBy(items, keyOf) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return [...groups];
}

/**
 * One fact. If it has a kind, it is marked as a change.
 * @param {ShownFact} fact
 */
export function factChip({ kind, group, name, value, before }) {
  return html("span", { class: `fact ${kind ?? ""}`, title: kind && group ? `${group} ${kind}` : undefined },
    kind && SIGNS[kind], name,
    kind === "changed" ? [": ", html("del", "", before), " → ", html("b", "", value)] : value && ` = ${value}`);
}

/**
 * A state, by agent and by the sort of fact.
 * @param {ShownFact[]} facts
 */
export function factList(facts) {
  if (facts.length === 0) {
    return html("p", "faint", "Nothing to show.");
  }
  return groupedBy(facts, (fact) => fact.owner).map(([owner, owned]) => html("div", "owner",
    owner && html("h5", "", owner),
    groupedBy(owned, (fact) => fact.group).map(([group, members]) => html("div", "facts",
      group && html("span", "group", group),
      html("span", "chips", members.map(factChip))))));
}
