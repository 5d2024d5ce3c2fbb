"""The BDD engine on one thread beside MCMAS 1.3.0, on ISPL files that both read.

MCMAS names the peer's program. Run by itself, this script can also look for the largest sizes, or
time any other files.
"""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import climb
from harness import (ROOT, Measurement, Word, doxa, geometric_mean, measure, mebibytes, peer,
                     print_table, rounded, say, truth_values, within_cpu)


@dataclass(frozen=True)
class Family:
    name: str
    logic: str
    size: int
    best_flags: tuple[str, ...]  # The fastest for MCMAS at that size, of -o, -e and -d.
    cap: int  # The search for the largest size stops here.

    def __str__(self) -> str:
        return self.name + ("" if self.logic == "all" else f" ({self.logic})")


FAMILIES = [
    Family("cryptographers", "all", 50, ("-o", "3"), 800),
    Family("muddy", "all", 30, ("-e", "3"), 200),
    Family("nim", "all", 5, ("-o", "4"), 32),
    Family("trains", "ctl", 30, ("-o", "1"), 3000),  # Its generator needs quadratic memory.
    Family("pipeline", "ctl", 8, ("-e", "3"), 1000),
    Family("cryptographers-iis", "ltl", 12, ("-e", "3"), 400),
]


@dataclass(frozen=True)
class Outcome:
    run: Measurement
    verdicts: str  # H or V for each formula; empty if the tool did not finish.
    states: str = ""


Tool = Callable[[Path, int], Outcome]


def run_doxa(model: Path, limit: int, repeats: int = 1) -> Outcome:
    command: list[Word] = [doxa(), "check", model, "--engine", "bdd", "--threads", 1, "--json",
                           "--max-memory", "3G"]
    run = within_cpu(command, limit, repeats)
    if run.timed_out or run.cpu >= 0.98 * limit:
        return Outcome(run, "")
    answer = json.loads(run.require(0, 1, 3).stdout)["runs"][0]
    verdicts = "".join(word[0].upper() for word in truth_values(answer["results"]))
    return Outcome(run, "" if "U" in verdicts else verdicts, answer.get("states", ""))


def run_mcmas(program: Path, flags: Sequence[str], model: Path, limit: int) -> Outcome:
    run = within_cpu([program, *flags, model], limit)
    # MCMAS often crashes while it frees memory, after it has printed everything.
    finished = "successfully read and checked" in run.stdout
    values = re.findall(r"is (TRUE|FALSE) in the model", run.stdout) if finished else []
    return Outcome(run, "".join("H" if value == "TRUE" else "V" for value in values))


def generate(family: Family, size: int, folder: Path) -> tuple[Path, str]:
    """The file, and the verdicts that the generator expects."""
    script = ROOT / "bench" / "families" / "ispl_families.py"
    command: list[Word] = [sys.executable, script, family.name, size, "--logic", family.logic]
    text = measure(command, timeout=1200).require(0).stdout
    path = folder / f"{family.name}.ispl"
    path.write_text(text)
    return path, "".join(word[0].upper() for word in re.findall(r"; -- (holds|violated)", text))


def require_verdicts(outcome: Outcome, expected: str, what: object) -> None:
    if outcome.verdicts and expected and outcome.verdicts != expected:
        raise SystemExit(f"bench: {what} gave {outcome.verdicts}, not {expected}")


def cells(outcome: Outcome | None, limit: int) -> list[str]:
    if outcome is None or not outcome.verdicts:
        return ["not run" if outcome is None else f"> {limit}", ""]
    return [rounded(outcome.run.cpu), mebibytes(outcome.run)]


COMPARISON = ["states", "doxa CPU s", "MiB", "MCMAS CPU s", "MiB", "its flags", "times faster"]


def compare(model: Path, expected: str, mcmas: Path | None, choices: Sequence[Sequence[str]],
            limit: int, ratios: list[float]) -> list[str]:
    """One row. MCMAS is credited with the fastest of `choices`, its sets of flags."""
    say(f"ispl: {model.name}")
    ours = run_doxa(model, limit, repeats=3)
    require_verdicts(ours, expected, f"doxa on {model.name}")
    tried = [(run_mcmas(mcmas, flags, model, limit), flags) for flags in choices] if mcmas else []
    for outcome, _ in tried:
        require_verdicts(outcome, ours.verdicts, f"MCMAS on {model.name}")
    theirs, best = min(tried, key=lambda entry: (not entry[0].verdicts, entry[0].run.cpu),
                       default=(None, ()))
    ratio = ""
    if theirs and ours.verdicts:
        ratios.append(theirs.run.cpu / ours.run.cpu)
        ratio = ("" if theirs.verdicts else "> ") + rounded(ratios[-1])
    states = ours.states if len(ours.states) < 12 else f"{int(ours.states):.3g}"
    return [states, *cells(ours, limit), *cells(theirs, limit), " ".join(best), ratio]


def find_mcmas() -> Path | None:
    return peer("MCMAS", "the program of MCMAS 1.3.0", "mcmas")


def run() -> None:
    mcmas = find_mcmas()
    ratios: list[float] = []

    def rows(folder: Path) -> Iterator[list[object]]:
        for family in FAMILIES:
            model, expected = generate(family, family.size, folder)
            row = compare(model, expected, mcmas, [(), family.best_flags], 60, ratios)
            yield [family, family.size, *row]

    with tempfile.TemporaryDirectory() as name:
        print_table(["family", "N", *COMPARISON], rows(Path(name)))
    if ratios:
        print(f"Geometric mean: {rounded(geometric_mean(ratios))} times faster; "
              f"least: {rounded(min(ratios))}.\n")


def largest(family: Family, tool: Tool, limit: int, folder: Path) -> list[object]:
    def attempt(size: int) -> Measurement | None:
        say(f"ispl: {family} {size}")
        model, expected = generate(family, size, folder)
        outcome = tool(model, limit)
        require_verdicts(outcome, expected, f"{family} {size}")
        return outcome.run if outcome.verdicts else None

    best = climb.largest(attempt, family.size, family.cap, limit)
    if best is None:
        return ["none", "", ""]
    size = f"{best.size:,}" + (" (cap)" if best.size == family.cap else "")
    return [size, rounded(best.run.cpu), mebibytes(best.run)]


def run_largest(limit: int, names: Sequence[str]) -> None:
    mcmas = find_mcmas()

    def row(family: Family, folder: Path) -> list[object]:
        ours = largest(family, run_doxa, limit, folder)
        if mcmas is None:
            return [family, *ours, "not run", "", ""]
        program = mcmas

        def with_best_flags(model: Path, seconds: int) -> Outcome:
            return run_mcmas(program, family.best_flags, model, seconds)

        return [family, *ours, *largest(family, with_best_flags, limit, folder)]

    header = ["family", "doxa: N", "CPU s", "MiB", "MCMAS: N", "CPU s", "MiB"]
    with tempfile.TemporaryDirectory() as name:
        print_table(header, (row(family, Path(name)) for family in FAMILIES
                             if not names or family.name in names))


def run_files(files: Sequence[Path], limit: int) -> None:
    mcmas = find_mcmas()
    print_table(["model", *COMPARISON],
                ([path.name, *compare(path, "", mcmas, [()], limit, [])] for path in files))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--largest", nargs="*", metavar="FAMILY",
                      choices=[family.name for family in FAMILIES],
                      help="look for the largest N that each tool finishes; takes half an hour")
    mode.add_argument("--files", nargs="+", type=Path, metavar="FILE", help="time these models")
    parser.add_argument("--seconds", type=int, default=60, help="the CPU limit of a run in either")
    options = parser.parse_args()
    if options.largest is not None:
        run_largest(options.seconds, options.largest)
    elif options.files:
        run_files(options.files, options.seconds)
    else:
        run()


if __name__ == "__main__":
    main()
