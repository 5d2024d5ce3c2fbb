"""Probabilities: solving the built-in queries, against only exploring the same states."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from can import write_family
from harness import measure_doxa, mebibytes, print_table, rounded, seconds


def rows(folder: Path) -> Iterator[list[str]]:
    for size in (4, 5):
        model = write_family(folder, "risky", size)
        for threads in (1, 2):
            flags = [str(model), "--json", "--no-reduce", "--threads", str(threads)]
            explored = measure_doxa(["explore", *flags, "--engine", "explicit"], timeout=600,
                                    repeats=3)
            solved = measure_doxa(["check", *flags], timeout=600, repeats=3)
            answers = json.loads(solved.stdout)["runs"][0]
            if any(result["verdict"] == "unknown" for result in answers["results"]):
                raise SystemExit(f"bench: risky {size} was not solved")
            yield [f"risky {size}", str(threads), f"{int(answers['states']):,}", seconds(explored),
                   seconds(solved), rounded(solved.wall / explored.wall), mebibytes(solved)]


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        print_table(["model", "threads", "states", "explore (s)", "check (s)", "check / explore",
                     "check (MiB)"], rows(Path(name)))
