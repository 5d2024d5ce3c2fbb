"""Half a billion states on one machine, with the counts checked by a formula. Needs 9 GiB."""

import math
import os
from collections.abc import Iterator

from harness import mebibytes, print_table, rounded, say, seconds
from scale import Search, explore

TRAINS = 5
SIZES = (43, 67, 106)  # Each has about ten times the states of the last.
BYTES_NEEDED = 9 << 30


def explore_trains(size: int, threads: int) -> Search:
    say(f"{TRAINS} trains on {size} sections")
    search = explore("trains", [f"n={TRAINS}", f"size={size}"], threads)
    expected = (size * math.comb(size - 1, TRAINS - 1),
                TRAINS * size * math.comb(size - 2, TRAINS - 1))
    if (search.states, search.transitions) != expected:
        raise SystemExit(f"bench: wrong counts for trains on {size} sections")
    return search


def rows(threads: int) -> Iterator[list[str]]:
    last: Search | None = None
    for size in SIZES:
        search = explore_trains(size, threads)
        growth = rounded(search.cpu_nanoseconds / last.cpu_nanoseconds) if last else ""
        yield [str(size), f"{search.states:,}", f"{search.transitions:,}", seconds(search.done),
               rounded(search.cpu_nanoseconds), growth, mebibytes(search.done),
               rounded(search.bytes_a_state)]
        last = search


def run() -> None:
    if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < BYTES_NEEDED:
        print("Not measured: this machine has too little memory.\n")
        return
    print_table(["sections", "states", "transitions", "seconds on 2 threads",
                 "CPU ns a transition", "times the last", "MiB", "bytes a state"], rows(2))
