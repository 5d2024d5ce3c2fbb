"""Fleets of BDI agents under every interleaving and fairness, with and without reductions.

No peer reduces BDI agents, so each ratio is to doxa's own search with --no-reduce, at about the
largest size which that decides in seconds. JASON_HOME names a checkout of Jason, for its examples.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import harness

GENERATOR = Path(__file__).resolve().parent / "families" / "fleet_family.py"

# For each family: its safety property, a size for both searches, and those for the reduced one.
FAMILIES = {"aisle": ("alone", 5, [20, 40]), "warehouse": ("alone", 2, [5]),
            "chain": ("noted", 4, [200, 500]), "private": ("tidy", 6, [100, 500])}

ONE_WINNER = ["AG count(x: p. B(x, accept_proposal(1))) <= 1",
              "F exists x: p. B(x, accept_proposal(1))"]
SANTA = ["AG !(I(santa, work(elf, _)) & I(santa, work(reindeer, _)))", "F B(santa, round(20))"]
IN_TURN = "--scheduler round-robin"

# Jason's examples: the folder, the scope within which it is decided, and what is asked.
EXAMPLES = [
    ("contract-net-protocol", IN_TURN, ONE_WINNER),
    ("contract-net-protocol", "p=1", ONE_WINNER),
    ("contract-net-protocol-er", IN_TURN, ONE_WINNER),
    ("contract-net-protocol-er", "p=1", ONE_WINNER),
    ("contract-net-protocol-module", f"{IN_TURN} company_A=1 company_B=1",
     ["F B(bob, hall::winner(_))"]),
    ("st-claus", IN_TURN, SANTA),
    ("st-claus", "elf=4 reindeer=1", SANTA),
]


def arguments_for(family: str, size: int, folder: Path, *flags: str) -> list[str]:
    command: list[harness.Word] = [sys.executable, GENERATOR, family, size, folder, *flags]
    return harness.measure(command).require(0).stdout.split()


def check(arguments: list[str], status: int) -> tuple[str, harness.Measurement]:
    """The states that the deciding search kept, and the run, which must end with `status`."""
    done = harness.measure_doxa(["check", *arguments, "--json"], 300).require(status)
    result = json.loads(done.stdout)["runs"][0]
    states = result.get("reduced", result).get("states")
    return f"{int(states):,}" if states else "", done


def ratio_rows(folder: Path) -> Iterator[list[object]]:
    for family, (_, size, _) in FAMILIES.items():
        arguments = arguments_for(family, size, folder)
        kept, reduced = check(arguments, 0)
        states, whole = check([*arguments, "--no-reduce"], 0)
        yield [family, size, states, harness.seconds(whole), kept, harness.seconds(reduced),
               harness.rounded(whole.wall / reduced.wall)]


def fleet_rows(folder: Path) -> Iterator[list[object]]:
    for family, (safety, _, sizes) in FAMILIES.items():
        for size in sizes:
            kept, proof = check(arguments_for(family, size, folder), 0)
            broken = arguments_for(family, size, folder, "--broken")
            _, refutation = check([*broken, "--property", safety], 1)
            yield [family, size, kept, harness.seconds(proof), harness.mebibytes(proof),
                   harness.seconds(refutation)]


def example_rows(jason: Path) -> Iterator[list[object]]:
    for folder, scope, formulas in EXAMPLES:
        [project] = (jason / "examples" / folder).glob("*.mas2j")
        asked = [word for formula in formulas for word in ("-f", formula)]
        kept, done = check([str(project), *scope.split(), "--fair", "--timed", "--random-values",
                            "1", *asked], 0)
        yield [folder, f"`{scope}`", kept, harness.seconds(done), harness.mebibytes(done)]


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        harness.print_table(["family", "N", "states", "seconds", "states kept", "seconds reduced",
                             "times faster"], ratio_rows(Path(name)))
        harness.print_table(["family", "N", "states kept", "both proved (s)", "MiB",
                             "broken one refuted (s)"], fleet_rows(Path(name)))
    if jason := harness.peer("JASON_HOME", "Jason's examples"):
        harness.print_table(["example", "scope", "states kept", "seconds", "MiB"],
                            example_rows(jason), left=2)
