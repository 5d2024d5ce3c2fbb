"""CAN: whole runs beside CAN-Verify, a large exploration, and agents with many intentions.

CAN_VERIFY names a checkout of CAN-Verify, which has its binaries in bins/ and its paper's listings
in paper_examples/. Its time leaves out PRISM unless `prism` is on PATH, which favours it.
"""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import can_families
from harness import (Measurement, measure, measure_doxa, measure_threads, mebibytes, peer,
                     print_table, rounded, say, seconds)


def write_family(folder: Path, family: str, size: int) -> Path:
    path = folder / f"{family}{size}.can"
    path.write_text(can_families.text(family, size))
    return path


def run_peer(checkout: Path, arguments: list[str], folder: Path) -> Measurement:
    say(f"CAN-Verify {' '.join(arguments)}")
    path = f"{checkout / 'bins'}{os.pathsep}{os.environ['PATH']}"
    done = measure([checkout / "bins" / "CAN-Verify", "-dynamic", *arguments], timeout=900,
                   cwd=folder, env={"PATH": path}).require(0)
    if not done.timed_out and "States:" not in done.stdout:
        raise SystemExit(f"bench: CAN-Verify built no state graph:\n{done.stdout}{done.stderr}")
    return done


def comparison_rows(checkout: Path | None, folder: Path) -> Iterator[list[str]]:
    cases = {"patrol 2": [write_family(folder, "patrol", 2).name]}
    if checkout:
        for name in ("Listing_1-3.can", "Listing_1-4.can", "Listing_1-4.txt"):
            shutil.copy(checkout / "paper_examples" / name, folder)
        cases["Listing 1.3"] = ["Listing_1-3.can"]
        cases["Listing 1.4"] = ["-p", "Listing_1-4.txt", "Listing_1-4.can"]
    theirs = {name: run_peer(checkout, words, folder) for name, words in cases.items() if checkout}

    def row(name: str, words: list[str], other: Measurement | None, note: str = "") -> list[str]:
        paths = [word if word.startswith("-") else str(folder / word) for word in words]
        ours = measure_doxa(["check", *paths], repeats=5)
        ratio = rounded(other.wall / ours.wall) if other else ""
        return [name, seconds(ours), seconds(other) + (note if other else ""), ratio]

    for name, words in cases.items():
        yield row(name, words, theirs.get(name))
    yield row("patrol 2000", [write_family(folder, "patrol", 2000).name], theirs.get("patrol 2"),
              " (patrol 2)")


def exploration_rows(folder: Path) -> Iterator[list[str]]:
    for size in (6, 7):
        model = write_family(folder, "survey", size)
        runs = measure_threads(["explore", model, "--json", "--engine", "explicit", "--no-reduce"],
                               timeout=600, repeats=7 if size == 6 else 3)
        for threads, done in enumerate(runs, start=1):
            census = json.loads(done.stdout)["runs"][0]
            states, transitions = int(census["states"]), int(census["transitions"])
            yield [f"survey {size}", str(threads), f"{states:,}", seconds(done),
                   rounded(runs[0].wall / done.wall), rounded(states / done.wall / 1e6),
                   rounded(transitions / done.wall / 1e6), rounded(done.peak_bytes / states)]


def intention_rows(folder: Path) -> Iterator[list[str]]:
    for size in (6, 10, 20):
        done = measure_doxa(["check", write_family(folder, "survey", size), "--json"], timeout=600,
                            repeats=3)
        answers = json.loads(done.stdout)["runs"][0]
        verdicts = [result["verdict"] for result in answers["results"]]
        if verdicts != ["holds", "holds", "violated", "violated"]:
            raise SystemExit(f"bench: survey {size} gave {verdicts}")
        yield [f"survey {size}", f"{int(answers['states']):.3g}", answers["results"][0]["engine"],
               seconds(done), mebibytes(done)]


def run() -> None:
    checkout = peer("CAN_VERIFY", "CAN-Verify")
    with tempfile.TemporaryDirectory() as name:
        print_table(["model", "doxa (s)", "CAN-Verify (s)", "times faster"],
                    comparison_rows(checkout, Path(name)))
        print_table(["model", "threads", "states", "seconds", "speed-up", "million states/s",
                     "million transitions/s", "peak bytes a state"], exploration_rows(Path(name)))
        print_table(["model", "states", "'always succeeds' decided by", "check (s)", "MiB"],
                    intention_rows(Path(name)))
