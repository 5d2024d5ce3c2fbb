"""EASS and Gwendolen: random programs, run in MCAPL and looked for in doxa's state graph.

Each run of MCAPL must be a path of the graph: the same changes of beliefs and goals, the same
actions, and the same end. If the graph has no branch, the two are equal.

AJPF_HOME names a built copy of mcapl/mcapl, and JAVA_HOME a Java 11 or later. EASS_SEEDS gives the
range of seeds (by default "0 600"). EASS_KEEP names a folder in which to keep the programs.
"""

import collections
import os
import tempfile
from pathlib import Path

import eass_programs
import goal
import harness

GOES_ON = "the same up to where MCAPL throws, and doxa goes on"


def compare(system: Path, peer_run: str) -> tuple[str, str]:
    *events, ending = peer_run.split("\t")
    result = harness.measure([
        harness.doxa(), "export", system, "--ajpf", "--scheduler", "free",
        "--format", "dot", "--quiet", "--no-reduce", "--threads", 1,
        "--max-states", goal.MAX_STATES, "--max-stack", goal.MAX_STACK]).require(0, 3)
    if result.timed_out or not result.stdout:
        return goal.LARGE, ""
    graph = goal.Graph(result.stdout)
    # The graph starts after the steps that AJPF does not observe.
    program = next(system.parent.glob("system.[eg]*")).read_text()
    unobserved = 2 if program.count(":Plans:") == 1 else 1
    first = events[unobserved - 1].split("|")
    starts = {node for node in graph.initial
              if graph.facts(node, first[0]) == goal.facts_of(first[3:])}
    outcome, place = goal.follow(graph, result.status == 0, False, events[unobserved:], ending,
                                 starts)
    return GOES_ON if (outcome, place) == (goal.DIFFERS, "MCAPL throws") else outcome, place


def run() -> None:
    home = harness.peer("AJPF_HOME", "MCAPL")
    if home is None:
        return
    seeds = range(*(int(word) for word in os.environ.get("EASS_SEEDS", "0 600").split()))
    counts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("EASS_KEEP", scratch))
        systems = [eass_programs.write_system(folder / str(seed), seed) for seed in seeds]
        peer_runs = goal.runs_in_mcapl(home, "EassRuns.java", systems)
        for seed, system, peer_run in zip(seeds, systems, peer_runs, strict=True):
            outcome, place = compare(system, peer_run)
            counts[outcome] += 1
            if outcome == goal.DIFFERS:
                harness.say(f"seed {seed}: {outcome}: {place}")
    outcomes = (goal.EQUAL, goal.AMONG, goal.THROWS, GOES_ON, goal.CUT, goal.LARGE, goal.DIFFERS)
    harness.print_table(["outcome", "systems"], ([each, f"{counts[each]:,}"] for each in outcomes))
