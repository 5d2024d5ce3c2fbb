"""CAN as bigraphs: BigraphER must give doxa's four verdicts on the models that doxa writes.

CAN_VERIFY names a checkout of CAN-Verify, which has `bigrapher` in bins/. The verdicts are read off
BigraphER's state graph here, so PRISM is not needed. Further .can files may be named as arguments.
"""

import json
import re
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, measure, measure_doxa, peer, print_table, seconds


def labelled(labels: str, name: str) -> set[int]:
    line = re.search(rf'label "{name}" =(.*);', labels)
    return {int(number) for number in re.findall(r"x = (\d+)", line.group(1))} if line else set()


def graph_verdicts(transitions: str, labels: str) -> list[str]:
    """For each ending: does every run, and does some run, drop it and leave no intention?"""
    successors = defaultdict(set)
    for line in transitions.splitlines()[1:]:
        source, target = line.split()[:2]
        successors[int(source)].add(int(target))
    empty = labelled(labels, "empty_intention")
    verdicts = []
    for ending in (labelled(labels, "no_failure"), labelled(labels, "failure")):
        for quantifier in (all, any):
            good: set[int] = set()
            while more := {state for state, targets in successors.items() if state not in good
                           and quantifier(target in good or (state in ending and target in empty)
                                          for target in targets)}:
                good |= more
            verdicts.append("holds" if 0 in good else "violated")
    return verdicts


def rows(bigrapher: Path, models: list[Path], folder: Path) -> Iterator[list[str]]:
    for original in models:
        model = Path(shutil.copy(original, folder))
        for ours in json.loads(measure_doxa(["-dynamic", "-big", model, "--json"]).stdout)["runs"]:
            big = folder / f"{model.stem}_{ours['label'].split()[-1]}.big"
            graph, labels = big.with_suffix(".tra"), big.with_suffix(".csl")
            done = measure([bigrapher, "full", "-M", 10000, "-p", graph, "-l", labels, big],
                           timeout=900).require(0)
            theirs = graph_verdicts(graph.read_text(), labels.read_text())
            if theirs != [result["verdict"] for result in ours["results"]]:
                raise SystemExit(f"bench: BigraphER disagrees on {big.name}: {theirs}")
            yield [big.name, ", ".join(theirs), ours["states"], graph.read_text().split()[0],
                   seconds(done)]


def run(models: list[Path] | None = None) -> None:
    checkout = peer("CAN_VERIFY", "CAN-Verify")
    if checkout is None:
        return
    examples = [ROOT / "examples/can" / name for name in ("uav.can", "patrol.can")]
    with tempfile.TemporaryDirectory() as name:
        print_table(["model", "verdicts of both", "states", "BigraphER's states", "BigraphER (s)"],
                    rows(checkout / "bins" / "bigrapher", models or examples, Path(name)), left=2)


if __name__ == "__main__":
    run([Path(word) for word in sys.argv[1:]])
