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
TWINS = {
    ("philosophers", 6): ["-w18", "-m100000"],
    ("philosophers", 7): ["-w21", "-m600000"],
    ("philosophers", 8): ["-w23", "-m4000000"],
    ("election", 6): ["-w18", "-m10000"],
    ("election", 7): ["-w22", "-m100000"],
    ("election", 8): ["-w25", "-m100000"],
}
HEADLINE = [("philosophers", 8), ("election", 7)]


def measure_spin(spin: Path, family: str, size: int, reduce: bool = False) -> harness.Measurement:
    """Times the verifier alone, not its generation and compilation."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = FAMILIES / f"labs_{family}.pml"
        harness.measure([spin, f"-DN={size}", "-o3", "-a", model], cwd=folder).require(0)
        compiler = [os.environ.get("CC", "gcc"), "-O2", "-DSAFETY"]
        compiler += [] if reduce else ["-DNOREDUCE"]
        harness.measure([*compiler, "-o", "pan", "pan.c"], TIMEOUT, cwd=folder).require(0)
        return harness.measure([folder / "pan", "-E", "-n", *TWINS[family, size]], TIMEOUT,
                               cwd=folder).require(0)


def states_stored(spin_run: harness.Measurement) -> int:
    stored = re.search(r"(\d+) states, stored", spin_run.stdout)
    if not stored:
        raise SystemExit("bench: SPIN did not finish")
    return int(stored[1])


def check(family: str, size: int, *flags: str) -> tuple[harness.Measurement, int]:
    """Checks a twin's invariant, and returns the run with the number of states."""
    model = FAMILIES / f"labs_{family}.labs"
    ours = harness.measure_doxa(["check", model, f"n={size}", "--json", *flags], TIMEOUT)
    if ours.timed_out or ours.status != 0:
        raise SystemExit(f"bench: the invariant of {family} {size} was not proved")
    return ours, int(json.loads(ours.stdout)["runs"][0]["states"])


def twin_rows(spin: Path | None, speed_ups: dict[tuple[str, int], float]) -> Iterator[list[str]]:
    """Also fills in `speed_ups`."""
    for family, size in TWINS:
        ours, states = check(family, size, "--engine", "explicit", "--threads", "1", "--no-reduce")
        theirs = measure_spin(spin, family, size) if spin else None
        ratio = ""
        if theirs and not theirs.timed_out:
            if states_stored(theirs) != states:
                raise SystemExit(f"bench: SPIN and doxa disagree on {family} {size}")
            speed_ups[family, size] = theirs.cpu / ours.cpu
            ratio = harness.rounded(speed_ups[family, size])
        yield [f"{family} {size}", f"{states:,}", harness.seconds(ours, cpu=True),
               harness.seconds(theirs, cpu=True), ratio, harness.mebibytes(ours),
               harness.mebibytes(theirs), harness.rounded(ours.peak_bytes / states)]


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
    speed_ups: dict[tuple[str, int], float] = {}
    harness.print_table(["model", "states", "doxa CPU s", "SPIN CPU s", "speed-up", "doxa MiB",
                         "SPIN MiB", "doxa bytes a state"], twin_rows(spin, speed_ups))
    if all(twin in speed_ups for twin in HEADLINE):
        mean = harness.geometric_mean(speed_ups[twin] for twin in HEADLINE)
        names = " and ".join(f"{family} {size}" for family, size in HEADLINE)
        print(f"Geometric mean of the speed-ups on {names}: {harness.rounded(mean)}.\n")
    harness.print_table(["philosophers", "states", "BDD engine CPU s", "MiB"], symbolic_rows())
    harness.print_table(["birds", "start CPU s", "steps", "steps a CPU second", "MiB"],
                        flock_rows())
