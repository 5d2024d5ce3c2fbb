"""Bounded model checking of the nine LTLK formulas of Męski et al., beside MCMAS.

Each cell is the largest size found that takes at most 60 CPU seconds and 2 GiB. The whole table
takes half an hour; BMC_TOOLS, such as "bmc-sat MCMAS", keeps only some columns.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import climb
import harness
from harness import Measurement, Word

CPU_SECONDS = 60
MEMORY = 2 << 30
TOOLS = os.environ.get("BMC_TOOLS", "bmc-sat bmc-bdd MCMAS").split()
SMALLEST, CAP = 3, 40_000

# The family, the formula, and the paper's largest sizes by SAT and by BDDs, where it gives them.
FORMULAS = [("trains", 1, "", ""), ("trains", 2, "", ""),
            *(("pipeline", formula, "", "") for formula in (1, 2, 3, 4)),
            ("cryptographers", 1, "4", "14"), ("cryptographers", 2, "3,500", "41"),
            ("cryptographers", 3, "3", "17")]
# The family, doxa's size and MCMAS's size.
RACES = [("cryptographers", 40, 14), ("trains", 100, 30), ("pipeline", 20, 3)]


class Models:
    """Writes each model once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def generate(self, script: str, *arguments: Word) -> Path:
        words = [str(argument) for argument in arguments]
        path = self.folder / ("_".join([script, *words]) + ".ispl")
        if not path.exists():
            with path.open("wb") as file:
                generator = harness.ROOT / "bench" / "families" / f"{script}.py"
                subprocess.run([sys.executable, "-B", generator, *words], stdout=file, check=True)
        return path

    def interleaved(self, family: str, n: int, formula: int) -> Path:
        return self.generate("interleaved", family, n, "--formula", formula)

    def synchronous(self, family: str, n: int, *options: Word) -> Path:
        name = "cryptographers-iis" if family == "cryptographers" else family
        return self.generate("ispl_families", name, n, "--logic", "ltl", *options)


def within_limits(command: Sequence[Word]) -> Measurement | None:
    result = harness.within_cpu(command, CPU_SECONDS)
    fits = result.cpu < CPU_SECONDS - 1 and result.peak_bytes <= MEMORY
    return result if fits else None


def refute_with_doxa(model: Path, *flags: Word) -> Measurement | None:
    result = within_limits([harness.doxa(), "check", model, "--max-memory", "2G", *flags])
    if result is None or "there can be at most" in result.stderr:
        return None
    if result.require(1, 3).status == 3:
        return None
    if "unknown" in result.stdout.splitlines()[-1]:
        return None
    return result


def refute_with_mcmas(mcmas: Path, model: Path) -> Measurement | None:
    """Its exit status says nothing, so its output is read."""
    result = within_limits([mcmas, model])
    if result is not None and "is TRUE" in result.stdout:
        raise SystemExit(f"bench: MCMAS says that a formula of {model.name} holds")
    return result if result is not None and "is FALSE" in result.stdout else None


def cell(tool: str, family: str, formula: int, models: Models, mcmas: Path | None) -> str:
    def refute(n: int) -> Measurement | None:
        harness.say(f"bmc: {tool} on {family} {n}, φ{formula}")
        if tool == "MCMAS" and mcmas is not None:
            return refute_with_mcmas(mcmas, models.synchronous(family, n, "--formula", formula))
        return refute_with_doxa(models.interleaved(family, n, formula), "--engine", tool)

    if tool == "MCMAS" and mcmas is None:
        return "not run"
    best = climb.largest(refute, SMALLEST, CAP, CPU_SECONDS)
    if best is None:
        return "none"
    capped = ", cap" if best.size == CAP else ""
    return f"{best.size:,} ({harness.seconds(best.run, cpu=True)} s{capped})"


def size_rows(models: Models, mcmas: Path | None) -> Iterator[list[str]]:
    for family, formula, by_sat, by_bdd in FORMULAS:
        cells = [cell(tool, family, formula, models, mcmas) for tool in TOOLS]
        yield [f"{family} φ{formula}", *cells, by_sat, by_bdd]


def race_rows(models: Models, mcmas: Path | None) -> Iterator[list[object]]:
    for family, size, peer_size in RACES:
        ours = refute_with_doxa(models.synchronous(family, size))
        theirs = refute_with_mcmas(mcmas, models.synchronous(family, peer_size)) if mcmas else None
        yield [family, size, harness.seconds(ours, cpu=True) if ours else "undecided",
               peer_size, harness.seconds(theirs, cpu=True)]


def run() -> None:
    mcmas = harness.peer("MCMAS", "MCMAS 1.3.0", program="mcmas")
    with tempfile.TemporaryDirectory() as folder:
        models = Models(Path(folder))
        harness.print_table(["family", "doxa N", "CPU s", "MCMAS N", "CPU s"],
                            race_rows(models, mcmas))
        harness.print_table(["formula", *TOOLS, "paper, SAT", "paper, BDD"],
                            size_rows(models, mcmas))
