"""AgentSpeak: generated programs, run on Jason, must print what a run of doxa's prints.

JASON_CLASSPATH is the class path of Jason 3.3.2, and JAVA_HOME a JDK of version 21 or later. If
timing has no say in a program, doxa must also have no other output. Optional:

  JASON_SINGLE, JASON_MULTI     the programs of one agent (20,000), and of several (1,000)
  JASON_RUNS, JASON_TIMED_RUNS  the runs of several agents (10), and of one with timers (3)
  JASON_CACHE                   a folder that keeps Jason's traces
  JASON_LIMIT                   the CPU seconds for each search of one program (20)
  DOXA_ADMITS                   bench/admits.cpp, built

Run this file itself to look into differences.
"""

import argparse
import contextlib
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import harness
import jason_terms
from differential import (actions, beliefs, control, failures, goals, intentions, messages, plans,
                          results, society, waits)
from differential.comparison import VERDICTS, Comparer, Comparison
from differential.shrinking import shrink
from differential.traces import Jason

Family = Callable[[int], str]
SINGLE: dict[str, Family] = {
    "failures": failures.program,
    "goals": goals.program,
    "intentions": intentions.program,
    "beliefs": beliefs.program,
    "control": control.program,
    "plans": plans.program,
    "waits": waits.program,
    "self-sends": messages.soliloquy,
    "results": results.program,
    "terms": jason_terms.program,
}
MULTI: dict[str, Family] = {
    "messages": messages.program,
    "actions": actions.program,
    "society": society.program,
}
FAMILIES = SINGLE | MULTI
FAILURES = [verdict for verdict in VERDICTS if verdict != "same"]
# In the other cases doxa gives no verdict, or the comparison does not.
DIFFERENCES = ("differs", "extra", "rejected")


def default_seeds(family: str) -> range:
    group, total = ((SINGLE, os.environ.get("JASON_SINGLE", "20000")) if family in SINGLE
                    else (MULTI, os.environ.get("JASON_MULTI", "1000")))
    return range(len(range(list(group).index(family), int(total), len(group))))


@contextlib.contextmanager
def open_comparer() -> Iterator[Comparer | None]:
    class_path = os.environ.get("JASON_CLASSPATH")
    if not class_path:
        harness.peer("JASON_CLASSPATH", "Jason")
    java_home = class_path and harness.peer("JAVA_HOME", "Java")
    if not class_path or not java_home:
        yield None
        return
    admits = Path(os.environ.get("DOXA_ADMITS") or harness.doxa().parent / "bench" / "admits")
    if not admits.is_file():
        raise SystemExit(f"bench: there is no {admits}; run ./dev bench jason")
    with tempfile.TemporaryDirectory() as folder:
        jason = Jason(java_home / "bin" / "java", class_path)
        with contextlib.closing(Comparer(jason, admits, Path(folder))) as comparer:
            yield comparer


def tabulate(comparer: Comparer, seeds: dict[str, range]) -> bool:
    """Whether none differs. A program counts once, under the worst verdict of its traces."""
    failed: dict[str, list[str]] = {}

    def row(family: str) -> list[object]:
        counts: Counter[str] = Counter()
        for seed in seeds[family]:
            comparison = comparer.compare(FAMILIES[family](seed))
            verdict = comparison.worst.verdict
            counts.update({verdict: 1, "traces": len(comparison.findings),
                           "lines": sum(len(each.trace.lines) for each in comparison.findings)})
            if verdict != "same":
                failed.setdefault(f"{family}, {verdict}", []).append(str(seed))
        return [family, f"{len(seeds[family]):,}",
                *(f"{counts[key]:,}" for key in ["traces", "lines", *FAILURES])]

    harness.print_table(["family", "programs", "traces", "lines", *FAILURES], map(row, seeds))
    for kind, found in failed.items():
        harness.say(f"{kind}: seeds {' '.join(found[:15])}{' ...' if found[15:] else ''}")
    return not any(kind.endswith(DIFFERENCES) for kind in failed)


def run() -> None:
    with open_comparer() as comparer:
        if comparer and not tabulate(comparer, {name: default_seeds(name) for name in FAMILIES}):
            raise SystemExit("bench: doxa and Jason differ; see python3 bench/jason.py --help")


def shrunk(comparer: Comparer, comparison: Comparison) -> Comparison:
    def kind(each: Comparison) -> tuple[str, bool]:
        return each.worst.verdict, each.worst.trace.end == "rejected"

    def still_shows(program: str) -> bool:
        # Keeps what it saw, since another run of Jason's may take another course.
        nonlocal comparison
        smaller = comparer.compare(program)
        if kind(smaller) == kind(comparison):
            comparison = smaller
        return comparison is smaller

    shrink(comparison.program, still_shows)
    return comparison


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["table", "show", "shrink", "print", "record"],
                        help="count differences, show them, show them shrunk, print the programs, "
                             "or only fill the cache")
    parser.add_argument("-f", "--family", action="append", choices=list(FAMILIES))
    parser.add_argument("-s", "--seeds", type=seed_range, metavar="FIRST[-LAST]")
    parser.add_argument("-p", "--program", type=Path, metavar="FILE",
                        help="show or shrink this, in the format of differential/project.py")
    parser.add_argument("-v", "--verdict", action="append", choices=list(VERDICTS),
                        help="show or shrink only these")
    parser.add_argument("-n", "--most", type=int, default=5, help="how many to show or shrink")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    seeds = {name: arguments.seeds or default_seeds(name) for name in arguments.family or FAMILIES}
    programs = (iter([(str(arguments.program), arguments.program.read_text())]) if arguments.program
                else ((f"{name} {seed}", FAMILIES[name](seed))
                      for name in seeds for seed in seeds[name]))
    if arguments.command == "print":
        print("\n".join(program for _, program in programs), end="")
        return 0
    with open_comparer() as comparer:
        if not comparer:
            return 2
        if arguments.command == "table":
            return 0 if tabulate(comparer, seeds) else 1
        wanted = arguments.verdict or (list(VERDICTS) if arguments.program else FAILURES)
        shown: list[str] = []
        for name, program in programs:
            if arguments.command == "record":
                comparer.record(program)
            elif (comparison := comparer.compare(program)).worst.verdict in wanted:
                shown.append(comparison.worst.verdict)
                if arguments.command == "shrink" and shown[-1] != "same":
                    comparison = shrunk(comparer, comparison)
                print(f"==== {name}\n{comparison.report()}", flush=True)
                if len(shown) == arguments.most:
                    break
        return int(any(verdict != "same" for verdict in shown))


if __name__ == "__main__":
    raise SystemExit(main())
