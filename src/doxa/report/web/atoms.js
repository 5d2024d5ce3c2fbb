// Plain words for the atoms that a language builds in. Any other atom is the user's own text.

import { report } from "doxa/data.js";
import { html } from "doxa/dom.js";

const CAN_LABELS = new Map([
  ["@no_failure", "an intention has succeeded"],
  ["@failure", "an intention has failed"],
  ["@empty_intention", "there is no intention"],
  ["@finished", "nothing is left to do"],
  ["@all_done", "everything has succeeded"],
]);

const AGENT_LANGUAGES = new Set(["ail", "agentspeak", "eass", "goal", "gwendolen"]);

const MODALITIES = new Map([
  ["B", "believes"],
  ["G", "has the goal"],
  ["I", "intends"],
  ["ItD", "intends to do"],
  ["D", "has just done"],
  ["A", "has just done"],
]);

/**
 * @param {string} atom
 * @returns {Content[] | undefined}
 */
function agentWords(atom) {
  const [, word, inside] = /^(\w+)\((.*)\)$/s.exec(atom) ?? [];
  if (word === "P" || word === "Fact") {
    return [html("code", "", inside), word === "P" ? " is perceived" : " is a fact"];
  }
  const verb = MODALITIES.get(word);
  const comma = inside?.indexOf(", ") ?? -1;
  return verb && comma > 0
    ? [`${inside.slice(0, comma)} ${verb} `, html("code", "", inside.slice(comma + 2))]
    : undefined;
}

/** @param {string} atom */
export function atomWords(atom) {
  const { language } = report.inputs;
  const words = language === "can" ? CAN_LABELS.get(atom) : AGENT_LANGUAGES.has(language) && agentWords(atom);
  return words ? html("q", { title: atom }, words) : html("code", "", atom);
}
