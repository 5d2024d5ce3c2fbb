// The goal-plan tree. A goal opens when it is asked to, since plans may post each other without end.

import { details } from "doxa/data.js";
import { html, inBatches, section } from "doxa/dom.js";
import { counted, listed } from "doxa/words.js";

const MOST_PLANS_OPEN = 60;
const MOST_AGENTS_NAMED = 6;

/**
 * The goals that arise by themselves or that nothing posts, and then enough to reach all others.
 * @param {PlanLibrary["goals"]} goals
 */
function rootsOf(goals) {
  const posted = new Set(goals.flatMap((goal) => goal.plans.flatMap((plan) => plan.subgoals)));
  const all = [...goals.keys()];
  const unposted = all.filter((id) => !goals[id].initial && !posted.has(id));
  const roots = [...all.filter((id) => goals[id].initial), ...unposted];
  const reached = new Set();
  /** @param {number} root */
  const reachFrom = (root) => {
    for (const open = [root]; open.length > 0;) {
      const id = open.pop() ?? root;
      if (!reached.has(id)) {
        reached.add(id);
        goals[id].plans.forEach((plan) => open.push(...plan.subgoals));
      }
    }
  };
  roots.forEach(reachFrom);
  for (const id of all) {
    if (!reached.has(id)) {
      roots.push(id);
      reachFrom(id);
    }
  }
  return roots;
}

class PlanTree {
  /** @type {Set<number>} */
  #opened = new Set();
  #plansDrawn = 0;

  /**
   * @param {PlanLibrary} library
   * @param {(plan: Plan) => boolean} isNeverChosen
   */
  constructor(library, isNeverChosen) {
    this.goals = library.goals;
    this.isNeverChosen = isNeverChosen;
  }

  /**
   * @param {number[]} ids
   * @param {number[]} ancestors
   * @returns {HTMLElement}
   */
  goalList(ids, ancestors) {
    return html("ul", "", inBatches([...new Set(ids)], (id) => this.#goalItem(id, ancestors)));
  }

  /**
   * @param {number} id
   * @param {number[]} ancestors
   */
  #goalItem(id, ancestors) {
    const { name, plans } = this.goals[id];
    const title = html("span", "goal", name);
    if (plans.length === 0 || ancestors.includes(id)) {
      return html("li", "", title,
        html("span", "faint", plans.length === 0 ? " has no plan of its own" : " ↻ again, as above"));
    }
    const chosen = plans.filter((plan) => plan.chosen).length;
    const node = html("details", "", html("summary", "", title,
      html("span", "faint", ` ${chosen} of ${counted(plans.length, "plan")} chosen`)));
    const drawPlans = () => {
      if (node.children.length === 1) {
        node.append(html("ul", "", inBatches(plans, (plan) => this.#planItem(plan, [...ancestors, id]))));
      }
    };
    node.addEventListener("toggle", drawPlans);
    if (!this.#opened.has(id) && this.#plansDrawn < MOST_PLANS_OPEN) {
      this.#opened.add(id);
      this.#plansDrawn += plans.length;
      node.open = true;
      drawPlans();
    }
    return html("li", "", node);
  }

  /**
   * @param {Plan} plan
   * @param {number[]} ancestors
   */
  #planItem(plan, ancestors) {
    const [tone, status] = plan.chosen
      ? ["good", "✓ chosen"]
      : this.isNeverChosen(plan) ? ["bad", "✗ never chosen"] : ["doubt", "? not seen"];
    const place = html("span", { class: "faint", title: details.strings[plan.file] }, `line ${plan.line}`);
    return html("li", "",
      html("div", `plan ${tone}`, html("span", `badge ${tone}`, status),
        html("code", "", details.strings[plan.text].replace(/\n\s+/g, "\n  ")), place),
      plan.subgoals.length > 0 && this.goalList(plan.subgoals, ancestors));
  }
}

/** @param {string[]} agents */
function agentNames(agents) {
  const others = agents.length - MOST_AGENTS_NAMED;
  return listed(others > 0 ? [...agents.slice(0, MOST_AGENTS_NAMED), `${others} more`] : agents);
}

/**
 * @param {Run} run
 * @param {RunDetails["plans"]} plans
 */
export function planSection(run, { complete, libraries }) {
  const unused = new Set(run.findings.filter((finding) => finding.kind === "unused plan")
    .map(({ line, column }) => `${line}:${column}`));
  /** @param {Plan} plan */
  const isNeverChosen = (plan) => complete || unused.has(`${plan.line}:${plan.column}`);
  const trees = libraries.map((library) => {
    const all = library.goals.flatMap((goal) => goal.plans);
    const chosen = all.filter((plan) => plan.chosen).length;
    const isOpen = all.some((plan) => !plan.chosen && !isNeverChosen(plan));
    return html("div", "tree",
      html("h3", "", agentNames(library.agents),
        html("meter", { "max": all.length, "value": chosen, "aria-label": "Plans chosen" }),
        html("span", "faint", `${chosen} of ${counted(all.length, "plan")} chosen in some run`)),
      isOpen && html("p", "notice", "The page has not seen every state, so a plan that was not seen may be chosen."),
      new PlanTree(library, isNeverChosen).goalList(rootsOf(library.goals), []));
  });
  return trees.length > 0 && section("plans", "Goals and plans", trees);
}
