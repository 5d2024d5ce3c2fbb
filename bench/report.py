"""The HTML report: the CPU time that --report adds to checks of a second or more."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from can import write_family
from gwendolen import write_case
from harness import ROOT, Word, measure_doxa, print_table, rounded

REPEATS = 5
EXAMPLES = ROOT / "examples"


def write_climb(folder: Path, steps: int, width: int) -> Path:
    """Its only counterexample has `steps` steps, and each level has `width` states."""
    path = folder / "climb.ispl"
    path.write_text(f"""Agent Environment
  Vars: height : 0..{steps}; end Vars
  Actions = {{climb}};
  Protocol: Other : {{climb}}; end Protocol
  Evolution: height = height + 1 if height < {steps}; end Evolution
end Agent
Agent Walker
  Vars: place : 0..{width - 1}; end Vars
  Actions = {{left, right}};
  Protocol: Other : {{left, right}}; end Protocol
  Evolution:
    place = place - 1 if Action = left and place > 0;
    place = place + 1 if Action = right and place < {width - 1};
  end Evolution
end Agent
Evaluation top if Environment.height = {steps}; end Evaluation
InitStates Environment.height = 0 and Walker.place = 0; end InitStates
Formulae AG !top; end Formulae
""")
    return path


def cases(folder: Path) -> Iterator[tuple[str, list[Word]]]:
    explicit: list[Word] = ["--engine", "explicit", "--no-reduce"]
    philosophers = EXAMPLES / "labs" / "philosophers.labs"
    yield "ISPL, a counterexample of 10,000 steps", [write_climb(folder, 10_000, 500), *explicit]
    yield "CAN, survey 6", [write_family(folder, "survey", 6), *explicit]
    yield "Gwendolen, ring of 12", [write_case(folder, 12), *explicit]
    yield "LAbS, 75 philosophers, BDDs", [philosophers, "n=75", "lefties=0", "--engine", "bdd"]
    yield "LAbS, philosophers n=2..15", [philosophers, "n=2..15", "lefties=0", *explicit]


def rows(folder: Path) -> Iterator[list[str]]:
    page = folder / "report.html"
    for name, arguments in cases(folder):
        command: list[Word] = ["check", *arguments, "--threads", "1"]
        # In turns, so that a change in the machine's load falls on both alike.
        pairs = [(measure_doxa(command).cpu, measure_doxa([*command, "--report", page]).cpu)
                 for _ in range(REPEATS)]
        plain, reported = (statistics.median(times) for times in zip(*pairs))
        yield [name, rounded(plain), rounded(reported), f"{reported / plain - 1:+.1%}",
               f"{page.stat().st_size / 1024:,.0f}"]


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        print_table(["check", "alone (CPU s)", "with --report (CPU s)", "added", "page (KiB)"],
                    rows(Path(name)))
