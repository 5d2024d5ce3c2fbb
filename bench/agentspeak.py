"""AgentSpeak: the token ring of bench/gwendolen.py, written in both languages.

Both are checked for mutual exclusion on one thread, with agents that interleave freely. The two
reasoning cycles give very different numbers of states, so the measure is states a CPU second. The
first row has the same ring in both, and the second has rings with about as many states.
"""

import json
import tempfile
from pathlib import Path

import gwendolen
import harness

SIZES = [(7, 7), (6, 10)]

PLAN = "{trigger} <- +busy; -busy; .send({successor}, tell, token); +logged.\n"


def write_project(folder: Path, size: int) -> Path:
    names = [f"a{i}" for i in range(1, size + 1)]
    for name, successor in zip(names, names[1:] + names[:1]):
        trigger = "!begin.\n+!begin" if name == names[0] else "+token"
        (folder / f"{name}.asl").write_text(PLAN.format(trigger=trigger, successor=successor))
    project = folder / f"ring{size}.mas2j"
    project.write_text(f"MAS ring {{ agents: {'; '.join(names)}; }}\n")
    return project


def explore(model: Path, psl: Path) -> tuple[int, float]:
    """The states, and the CPU seconds, of a check that must end in "holds"."""
    result = harness.measure_doxa(
        ["check", model, "-p", psl, "--no-reduce", "--json", "--threads", "1"], 120, 3)
    return int(json.loads(result.require(0).stdout)["runs"][0]["states"]), result.cpu


def row(folder: Path, sizes: tuple[int, int]) -> list[object]:
    cells: list[object] = []
    rates = []
    for size, is_gwendolen in zip(sizes, (True, False)):
        jpf = gwendolen.write_case(folder, size)
        model = jpf.with_suffix(".gwen") if is_gwendolen else write_project(folder, size)
        states, seconds = explore(model, jpf.with_suffix(".psl"))
        rates.append(states / seconds)
        cells += [size, f"{states:,}", harness.rounded(seconds), f"{rates[-1]:,.0f}"]
    return [*cells, harness.rounded(rates[1] / rates[0])]


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        harness.print_table(
            ["Gwendolen agents", "states", "CPU s", "states a second", "AgentSpeak agents",
             "states", "CPU s", "states a second", "ratio"],
            (row(Path(folder), sizes) for sizes in SIZES), left=0)
