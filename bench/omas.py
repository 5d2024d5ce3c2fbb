"""Open systems: the SIR epidemic by capacity, with and without symmetry."""

import argparse
import json
from collections.abc import Iterator

from harness import ROOT, Measurement, mebibytes, measure_doxa, print_table, say, seconds

MODEL = ROOT / "examples" / "omas" / "sir.omas"
VERDICTS = ["violated", "violated", "violated", "holds", "holds"]


def check(capacity: int, flags: list[str], timeout: float) -> tuple[Measurement, int | None]:
    """One whole check, and the number of states if it counted them all."""
    say(f"sir.omas b={capacity} {' '.join(flags)}")
    measured = measure_doxa(["check", MODEL, f"b={capacity}", "--json", *flags], timeout)
    if measured.timed_out:
        return measured, None
    result = json.loads(measured.stdout)["runs"][0]
    if "states" not in result:
        return measured, None
    if [each["verdict"] for each in result["results"]] != VERDICTS:
        raise SystemExit(f"bench: unexpected verdicts for b={capacity}")
    return measured, int(result["states"])


def cells(measured: Measurement | None, states: int | None) -> list[str]:
    if measured is None:
        return ["not run", "", "", ""]
    count = "unfinished" if states is None else f"{states:,}"
    return [count, seconds(measured), seconds(measured, cpu=True), mebibytes(measured)]


def rows(options: argparse.Namespace) -> Iterator[list[str]]:
    flags = ["--max-memory", options.max_memory]
    flags += ["--threads", str(options.threads)] if options.threads else []
    for capacity in range(2, options.up_to + 1):
        reduced, classes = check(capacity, flags, options.timeout)
        plain_run, states = None, None
        if capacity <= options.plain_up_to:
            plain_run, states = check(capacity, [*flags, "--no-reduce"], options.timeout)
        ratio = f"{states / classes:,.0f}" if states and classes else ""
        yield [str(capacity), *cells(reduced, classes), *cells(plain_run, states), ratio]


def report(arguments: list[str] | None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--up-to", type=int, default=5, help="the largest capacity")
    parser.add_argument("--plain-up-to", type=int, default=3, help="the same without symmetry")
    parser.add_argument("--threads", type=int, help="by default, all cores")
    parser.add_argument("--timeout", type=float, default=300, help="seconds for each run")
    parser.add_argument("--max-memory", default="3G")
    columns = ["wall s", "CPU s", "MiB"]
    header = ["b", "classes", *columns, "states, --no-reduce", *columns, "states per class"]
    print_table(header, rows(parser.parse_args(arguments)))


def run() -> None:
    report([])


if __name__ == "__main__":
    report(None)
