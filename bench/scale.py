"""The explicit engine at scale: threads, MPI ranks, reductions, and the limit that memory sets."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Measurement, doxa, measure, measure_doxa, print_table, rounded, say, seconds

PHILOSOPHERS = Path(__file__).parent / "families" / "labs_philosophers.labs"
LOOPBACK = ("--oversubscribe --bind-to none --mca plm isolated --mca pml ob1 --mca btl self,vader "
            "--mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo").split()


def first_run(done: Measurement) -> dict[str, Any]:
    found: dict[str, Any] = json.loads(done.stdout)["runs"][0]
    return found


def explore(size: int, threads: int) -> Measurement:
    return measure_doxa(["explore", PHILOSOPHERS, f"n={size}", "--json", "--engine", "explicit",
                         "--threads", threads], timeout=900)


def explore_on_ranks(size: int, ranks: int) -> Measurement:
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return measure(["mpirun", *LOOPBACK, *as_root, "-n", ranks, doxa(), "explore", PHILOSOPHERS,
                    f"n={size}", "--json"], timeout=900).require(0)


def rows(reads_a_second: float) -> Iterator[list[str]]:
    def row(size: int, how: str, cores: int, done: Measurement) -> list[str]:
        states, transitions = (int(first_run(done)[key]) for key in ("states", "transitions"))
        sent = re.search(r"sent each other (\d+) bytes", done.stdout)
        rate = transitions / done.wall
        return [str(size), how, f"{states:,}", seconds(done), rounded(1e9 / rate),
                f"{rate / (cores * reads_a_second):.0%}", rounded(done.peak_bytes / states),
                rounded(int(sent[1]) / transitions) if sent else ""]

    for size in (8, 9):
        yield row(size, "1 thread", 1, explore(size, 1))
        yield row(size, "2 threads", 2, explore(size, 2))
    if shutil.which("mpirun") and (doxa().parent / "libdoxa_mpi.so").exists():
        yield row(9, "2 ranks", 2, explore_on_ranks(9, 2))
    else:
        say("doxa was built without Open MPI, so ranks are not measured")


def reduction_rows() -> Iterator[list[str]]:
    for size in (6, 7, 8):
        done = measure_doxa(["check", PHILOSOPHERS, f"n={size}", "--json", "--engine", "explicit",
                             "--threads", 1])
        yield [str(size), f"{int(first_run(done)['reduced']['states']):,}", seconds(done)]


def run() -> None:
    reads_a_second = float(measure([doxa().parent / "bench" / "memory_rate"]).require(0).stdout)
    print(f"One core makes {rounded(reads_a_second / 1e6)} million random reads a second.\n")
    print_table(["philosophers", "on", "states", "seconds", "ns a transition", "share of reads",
                 "peak bytes a state, largest process", "bytes sent a transition"],
                rows(reads_a_second), left=2)
    print_table(["philosophers", "states with reductions", "seconds"], reduction_rows())
