"""GOAL: random programs, run in MCAPL's interpreter and looked for in doxa's state graph.

Each run of MCAPL must be a path of the graph: the same changes of beliefs and goals, the same
prints and external actions, and the same end. If the graph has no branch, the two are equal.

AJPF_HOME names a built copy of mcapl/mcapl, and JAVA_HOME a Java 11 or later. GOAL_SEEDS gives the
range of seeds (by default "0 6000"). GOAL_KEEP names a folder in which to keep the programs.
"""

import collections
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import ajpf
import goal_programs
import harness

MAX_STATES = 3000
MAX_STACK = 12

NODE = re.compile(r'^  s(\d+) \[label="\d+(?:\\n)?((?:\\.|[^"\\])*)"', re.MULTILINE)
INITIAL = re.compile(r"^  s(\d+) \[label=.*, penwidth=3", re.MULTILINE)
EDGE = re.compile(r'^  s(\d+) -> s(\d+) \[label="(\w+) (.*)"', re.MULTILINE)
DEED = re.compile(r"does (\w+)([^ ;\\]*)")

EQUAL = "equal: the graph is that one run"
AMONG = "the run is one of the graph's"
THROWS = "the same up to where MCAPL throws and doxa has a fault"
REFUSED = "neither loads it"
CUT = "the same up to a fault or cutoff of doxa's"
LARGE = f"not compared: over {MAX_STATES:,} states"
DIFFERS = "different"

Facts = frozenset[str]


def facts_of(texts: Iterable[str]) -> Facts:
    """Without what the two write differently, and without what doxa does not show."""
    return frozenset(plain(text) for text in texts
                     if text.startswith(("belief: ", "goal: "))
                     and not text.startswith(("belief: me(", "belief: agent(")))


def plain(text: str) -> str:
    lists_alike = text.replace(",]", "]").replace("|unbound", "").replace("unbound", "[]")
    return re.sub(r"\b[A-Z_]\w*", "_", lists_alike)


@dataclass(frozen=True)
class Step:
    agent: str
    action: str
    target: int


class Graph:
    def __init__(self, dot: str) -> None:
        self.labels = {int(node): label.split("\\l") for node, label in NODE.findall(dot)}
        self.initial = [int(node) for node in INITIAL.findall(dot)]
        self.steps: dict[int, list[Step]] = {node: [] for node in self.labels}
        self.known: dict[tuple[int, str], Facts] = {}
        for source, target, agent, story in EDGE.findall(dot):
            deed = DEED.match(story)
            action = deed[1] + deed[2] if deed and deed[1] not in goal_programs.INTERNAL else ""
            self.steps[int(source)].append(Step(agent, plain(action), int(target)))

    def facts(self, node: int, agent: str) -> Facts:
        if (node, agent) not in self.known:
            lines = (line.partition(" ") for line in self.labels[node])
            self.known[node, agent] = facts_of(fact for owner, _, fact in lines if owner == agent)
        return self.known[node, agent]

    def silent_targets(self, node: int) -> set[int]:
        return {step.target for step in self.steps[node] if not step.action
                and self.facts(node, step.agent) == self.facts(step.target, step.agent)}

    def closure(self, nodes: set[int]) -> set[int]:
        reached, pending = set(nodes), list(nodes)
        while pending:
            new = self.silent_targets(pending.pop()) - reached
            reached |= new
            pending += new
        return reached

    def after(self, nodes: set[int], agent: str, action: str, facts: Facts) -> set[int]:
        found = {step.target for node in nodes for step in self.steps[node]
                 if (step.agent, step.action) == (agent, action)
                 and self.facts(step.target, agent) == facts}
        unchanged = {node for node in nodes if not action and self.facts(node, agent) == facts}
        return self.closure(found | unchanged)

    def can_spin(self, nodes: set[int]) -> bool:
        while (rest := {node for node in nodes if self.silent_targets(node) & nodes}) != nodes:
            nodes = rest
        return bool(nodes)

    def is_stuck(self, nodes: set[int], agent: str) -> bool:
        return any(all(step.agent != agent for step in self.steps[node]) for node in nodes)


def follow(graph: Graph, is_complete: bool, is_random: bool, events: list[str],
           ending: str, starts: Iterable[int] = (0,)) -> tuple[str, str]:
    """The outcome, and for a difference its place."""
    nodes = graph.closure(set(starts))
    for number, event in enumerate(events, 1):
        agent, action, must_be_seen, *facts = event.split("|")
        reached = graph.after(nodes, agent, plain(action), facts_of(facts))
        if must_be_seen == "false":
            reached |= nodes
        if not reached:
            # The graph does not show a fault that takes only some of a step's alternatives.
            is_cut = not is_complete and (is_random or graph.is_stuck(nodes, agent))
            return CUT if is_cut else DIFFERS, f"event {number}, {event}"
        nodes = reached
    if ending == "throws":
        return DIFFERS if is_complete else THROWS, "MCAPL throws"
    can_stop = any(not graph.steps[node] for node in nodes)
    if (ending == "ends" and not can_stop) or (ending == "spins" and not graph.can_spin(nodes)):
        is_stuck = any(graph.is_stuck(nodes, event.partition("|")[0]) for event in events)
        return CUT if not is_complete and (is_random or is_stuck) else DIFFERS, f"MCAPL {ending}"
    return EQUAL if all(len(steps) <= 1 for steps in graph.steps.values()) else AMONG, ""


def compare(system: Path, peer_run: str) -> tuple[str, str]:
    *events, ending = peer_run.split("\t")
    result = harness.measure([harness.doxa(), "export", system, "--format", "dot", "--quiet",
                              "--no-reduce", "--threads", 1, "--max-states", MAX_STATES,
                              "--max-stack", MAX_STACK]).require(0, 2, 3)
    is_refused = ending in ("is refused", "has a syntax error")
    if is_refused or result.status == 2:
        return REFUSED if is_refused and result.status == 2 else DIFFERS, f"MCAPL {ending}"
    if result.timed_out or not result.stdout:
        return LARGE, ""
    is_random = any("order=random" in file.read_text() for file in system.parent.glob("*.gl"))
    return follow(Graph(result.stdout), result.status == 0, is_random, events, ending)


def runs_in_mcapl(home: Path, driver: str, systems: list[Path]) -> list[str]:
    command = [*ajpf.java(home), harness.ROOT / "bench" / driver]
    return subprocess.run(
        [str(word) for word in command], input="".join(f"{system}\n" for system in systems),
        stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()


def run() -> None:
    home = harness.peer("AJPF_HOME", "MCAPL")
    if home is None:
        return
    seeds = range(*(int(word) for word in os.environ.get("GOAL_SEEDS", "0 6000").split()))
    counts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("GOAL_KEEP", scratch))
        systems = [goal_programs.write_system(folder / str(seed), seed) for seed in seeds]
        peer_runs = runs_in_mcapl(home, "GoalRuns.java", [system.parent for system in systems])
        for seed, system, peer_run in zip(seeds, systems, peer_runs, strict=True):
            outcome, place = compare(system, peer_run)
            counts[outcome] += 1
            if outcome == DIFFERS:
                harness.say(f"seed {seed}: {outcome}: {place}")
    harness.print_table(["outcome", "systems"],
                        ([outcome, f"{counts[outcome]:,}"] for outcome
                         in (EQUAL, AMONG, THROWS, REFUSED, CUT, LARGE, DIFFERS)))
