"""The explicit engine at scale: threads, MPI ranks, reductions, and the limit that memory sets.

SPIN is found through $SPIN or on PATH.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import (Measurement, Word, doxa, mebibytes, measure, measure_doxa, measure_threads,
                     measure_undisturbed, peer, print_table, rounded, seconds)
from labs import FAMILIES, measure_spin, states_stored

LOOPBACK = ("--oversubscribe --bind-to none --mca plm isolated --mca pml ob1 --mca btl self,vader "
            "--mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo").split()
TIMEOUT = 1800
# Each pair of sizes differs about tenfold in states.
LADDERS = [("philosophers", 8, 9), ("election", 7, 8)]
MACHINES = 64
NETWORK_BYTES_A_SECOND = 10e9 / 8


@dataclass(frozen=True)
class Search:
    done: Measurement
    states: int
    transitions: int

    @property
    def rate(self) -> float:
        return self.transitions / self.done.wall

    @property
    def cpu_nanoseconds(self) -> float:
        return 1e9 * self.done.cpu / self.transitions

    @property
    def bytes_a_state(self) -> float:
        return self.done.peak_bytes / self.states


def search_of(done: Measurement) -> Search:
    census = {} if done.timed_out else json.loads(done.stdout)["runs"][0]
    if "states" not in census:
        raise SystemExit("bench: an exploration did not finish")
    return Search(done, int(census["states"]), int(census["transitions"]))


def model_of(family: str) -> Path:
    return FAMILIES / f"labs_{family}.labs"


def explore(family: str, parameters: list[str], threads: int) -> Search:
    return search_of(measure_doxa(["explore", model_of(family), *parameters, "--json", "--engine",
                                   "explicit", "--threads", threads], TIMEOUT))


def explore_in_turns(family: str, size: int, repeats: int) -> tuple[Search, Search]:
    one, two = measure_threads(["explore", model_of(family), f"n={size}", "--json", "--engine",
                                "explicit"], TIMEOUT, repeats)
    return search_of(one), search_of(two)


def thread_rows(reads_a_second: float, alone: dict[tuple[str, int], Search]) -> Iterator[list[str]]:
    """Leaves the searches on one thread in `alone`."""
    for family, small, large in LADDERS:
        for size in (small, large):
            one, two = explore_in_turns(family, size, 7 if size == small else 3)
            if (one.states, one.transitions) != (two.states, two.transitions):
                raise SystemExit(f"bench: one thread and two disagree on {family} {size}")
            alone[family, size] = one
            growth = rounded(alone[family, small].rate / one.rate) if size == large else ""
            yield [f"{family} {size}", f"{one.states:,}", seconds(one.done), seconds(two.done),
                   rounded(two.rate / one.rate), rounded(1e9 / one.rate), growth,
                   f"{one.rate / reads_a_second:.0%}", rounded(one.bytes_a_state)]


def property_rows() -> Iterator[list[str]]:
    """Each of these holds, so it needs the whole graph."""
    eats = "exists Diner d, phase of d = 2"
    formulas = [("CTL", f"AG (({eats}) -> EF (forall Diner d, phase of d = 0))"),
                ("LTL", f"G F ({eats})"),
                ("knowledge", "AG GCK({0, 1}, owner[0] != 2)")]
    for kind, formula in formulas:
        one, two = (done.require(0) for done in measure_threads(
            ["check", model_of("philosophers"), "n=8", "-f", formula, "--no-reduce", "--engine",
             "explicit"], TIMEOUT, 3))
        yield [kind, seconds(one), seconds(two), rounded(one.wall / two.wall), mebibytes(two)]


def reduction_rows(spin: Path | None) -> Iterator[list[str]]:
    for size in (6, 7, 8):
        ours = measure_doxa(["check", model_of("philosophers"), f"n={size}", "--json", "--engine",
                             "explicit", "--threads", 1], TIMEOUT).require(0)
        states = int(json.loads(ours.stdout)["runs"][0]["reduced"]["states"])
        theirs = measure_spin(spin, "philosophers", size, reduce=True) if spin else None
        yield [str(size), f"{states:,}", f"{states_stored(theirs):,}" if theirs else "",
               seconds(ours, cpu=True), seconds(theirs, cpu=True)]


def report_ranks(family: str, size: int, alone: Search) -> None:
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    command: list[Word] = ["mpirun", *LOOPBACK, *as_root, "-n", 2, doxa(), "explore",
                           model_of(family), f"n={size}", "--json"]
    both = search_of(measure_undisturbed(command, TIMEOUT, 3).require(0))
    traffic = re.search(r"sent each other (\d+) bytes", both.done.stdout)
    if not traffic or (both.states, both.transitions) != (alone.states, alone.transitions):
        raise SystemExit(f"bench: two ranks and one process disagree on {family} {size}")
    sent = int(traffic[1]) / both.transitions
    print_table(["model", "one process (s)", "two ranks (s)", "speed-up", "one process MiB",
                 "larger rank MiB", "bytes sent a transition"],
                [[f"{family} {size}", seconds(alone.done), seconds(both.done),
                  rounded(both.rate / alone.rate), mebibytes(alone.done), mebibytes(both.done),
                  rounded(sent)]])

    # Of two ranks' successors half travel; among many machines nearly all do.
    on_the_wire = 2 * sent * (MACHINES - 1) / MACHINES
    rate = MACHINES * min(both.rate, NETWORK_BYTES_A_SECOND / on_the_wire)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    states = MACHINES * memory / (2 * both.bytes_a_state)
    print(f"Projection, not measured: {MACHINES} machines like this one, with two ranks and "
          f"10 Gbit/s each, would send {rounded(on_the_wire)} bytes a transition, take at best "
          f"{rounded(rate / 1e9)} billion transitions a second, and hold about "
          f"{states / 1e9:.0f} billion states of this size. This leaves out the network's latency "
          "and the wait for the slowest rank.\n")


def run() -> None:
    reads_a_second = float(measure([doxa().parent / "bench" / "memory_rate"]).require(0).stdout)
    print(f"One core makes {rounded(reads_a_second / 1e6)} million random reads a second, "
          "and a transition needs two.\n")
    alone: dict[tuple[str, int], Search] = {}
    print_table(["model", "states", "1 thread (s)", "2 threads (s)", "speed-up", "ns a transition",
                 "times the smaller", "transitions as a share of reads", "peak bytes a state"],
                thread_rows(reads_a_second, alone))
    print_table(["property of philosophers 8", "1 thread (s)", "2 threads (s)", "speed-up", "MiB"],
                property_rows())
    print_table(["philosophers, reduced", "doxa states", "SPIN states", "doxa CPU s", "SPIN CPU s"],
                reduction_rows(peer("SPIN", "SPIN", program="spin")))
    if shutil.which("mpirun") and (doxa().parent / "libdoxa_mpi.so").exists():
        report_ranks("philosophers", 9, alone["philosophers", 9])
    else:
        print("Not measured: doxa was built without Open MPI.\n")
