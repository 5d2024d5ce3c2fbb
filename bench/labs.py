"""LAbS: exploration beside SPIN on twin models, BDDs on many philosophers, and simulation speed.

SPIN is found through $SPIN or on PATH, and its verifier is compiled with $CC or gcc.
"""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import harness

FAMILIES = harness.ROOT / "bench" / "families"
FLOCK = harness.ROOT / "examples" / "labs" / "flock.labs"
TIMEOUT = 300
# For each size, a hash table and a search stack that just suit SPIN.
TWINS = [
    ("philosophers", 6, ["-w18", "-m100000"]),
    ("philosophers", 7, ["-w21", "-m600000"]),
    ("philosophers", 8, ["-w23", "-m4000000"]),
    ("election", 6, ["-w18", "-m10000"]),
    ("election", 7, ["-w22", "-m100000"]),
    ("election", 8, ["-w25", "-m100000"]),
]


def measure_spin(spin: Path, family: str, size: int, flags: list[str]) -> harness.Measurement:
    """Times the verifier alone, not its generation and compilation."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = FAMILIES / f"labs_{family}.pml"
        harness.measure([spin, f"-DN={size}", "-o3", "-a", model], cwd=folder).require(0)
        compiler = [os.environ.get("CC", "gcc"), "-O2", "-DSAFETY", "-DNOREDUCE"]
        harness.measure([*compiler, "-o", "pan", "pan.c"], TIMEOUT, cwd=folder).require(0)
        return harness.measure([folder / "pan", "-E", "-n", *flags], TIMEOUT, cwd=folder).require(0)


def check(family: str, size: int, *flags: str) -> tuple[harness.Measurement, int]:
    """Checks a twin's invariant, and returns the run with the number of states."""
    model = FAMILIES / f"labs_{family}.labs"
    ours = harness.measure_doxa(["check", model, f"n={size}", "--json", *flags], TIMEOUT)
    if ours.timed_out or ours.status != 0:
        raise SystemExit(f"bench: the invariant of {family} {size} was not proved")
    return ours, int(json.loads(ours.stdout)["runs"][0]["states"])


def twin_rows(spin: Path | None) -> Iterator[list[str]]:
    for family, size, flags in TWINS:
        ours, states = check(family, size, "--engine", "explicit", "--threads", "1", "--no-reduce")
        theirs = measure_spin(spin, family, size, flags) if spin else None
        ratio = ""
        if theirs and not theirs.timed_out:
            stored = re.search(r"(\d+) states, stored", theirs.stdout)
            if not stored or int(stored[1]) != states:
                raise SystemExit(f"bench: SPIN and doxa disagree on {family} {size}")
            ratio = harness.rounded(theirs.cpu / ours.cpu)
        yield [f"{family} {size}", f"{states:,}", harness.seconds(ours, cpu=True),
               harness.seconds(theirs, cpu=True), ratio, harness.mebibytes(ours),
               harness.mebibytes(theirs)]


def symbolic_rows() -> Iterator[list[str]]:
    for size in (10, 25, 50):
        ours, states = check("philosophers", size, "--engine", "bdd")
        yield [str(size), f"{states:.3g}", harness.seconds(ours, cpu=True), harness.mebibytes(ours)]


def flock_rows() -> Iterator[list[str]]:
    for birds, size, steps in ((100, 50, 1_000_000), (300, 90, 200_000), (500, 110, 100_000)):
        command: list[harness.Word] = ["run", FLOCK, f"birds={birds}", f"size={size}", "sight=10",
                                       "--seed", 1, "--quiet", "--threads", 1, "--steps"]
        start = harness.measure_doxa([*command, 1], TIMEOUT)
        whole = harness.measure_doxa([*command, steps], TIMEOUT)
        if f"{steps:,} steps" not in whole.stdout:
            raise SystemExit(f"bench: the flock of {birds} did not take {steps} steps")
        yield [str(birds), harness.seconds(start, cpu=True), f"{steps:,}",
               f"{round(steps / (whole.cpu - start.cpu), -2):,.0f}", harness.mebibytes(whole)]


def run() -> None:
    spin = harness.peer("SPIN", "SPIN", program="spin")
    harness.print_table(["model", "states", "doxa CPU s", "SPIN CPU s", "speed-up", "doxa MiB",
                         "SPIN MiB"], twin_rows(spin))
    harness.print_table(["philosophers", "states", "BDD engine CPU s", "MiB"], symbolic_rows())
    harness.print_table(["birds", "start CPU s", "steps", "steps a CPU second", "MiB"],
                        flock_rows())
