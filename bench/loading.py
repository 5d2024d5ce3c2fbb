"""Loading: CPU seconds of `doxa lint` on models that grow tenfold, in every direction."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Measurement, doxa, mebibytes, print_table, seconds, within_cpu
from shapes import WIDE, Shape

# More agents, plans, variables or operands than any model that is written by hand.
USUAL = 3_000


def load(shape: Shape, size: int, repeats: int) -> Measurement:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(doxa()), "lint", *shape.write(Path(folder), size)]
        return min((within_cpu(command, 60).require(0) for _ in range(repeats)),
                   key=lambda run: run.cpu)


def rows(options: argparse.Namespace) -> Iterator[list[str]]:
    for language in dict.fromkeys(shape.language for shape in WIDE):
        measured = [(shape, load(shape, USUAL, options.repeats),
                     load(shape, 10 * USUAL, options.repeats))
                    for shape in WIDE if shape.language == language]
        measured.sort(key=lambda each: each[2].cpu, reverse=True)
        for shape, usual, large in measured if options.all else measured[:1]:
            yield [language, shape.name, seconds(usual, cpu=True), seconds(large, cpu=True),
                   f"{large.cpu / usual.cpu:.1f}", mebibytes(large)]


def report(arguments: list[str] | None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="not only each language's slowest")
    parser.add_argument("--repeats", type=int, default=3, help="the quickest run counts")
    header = ["language", "what grows", f"n = {USUAL:,}", f"n = {10 * USUAL:,}", "ratio", "MiB"]
    print_table(header, rows(parser.parse_args(arguments)), left=2)


def run() -> None:
    report([])


if __name__ == "__main__":
    report(None)
