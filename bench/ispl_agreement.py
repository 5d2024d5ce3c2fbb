"""Compares doxa's verdicts, state counts and reprinted formulas with MCMAS's on random ISPL files.

usage: MCMAS=path/to/mcmas python3 bench/ispl_agreement.py [FIRST_SEED COUNT]

A file on which they differ is left in the current directory as disagreement-SEED.ispl.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import harness
from ispl_random import RandomFile

COMPLETE_ENGINES = ["explicit", "bdd"]
PARTIAL_ENGINES = ["bmc-bdd", "bmc-sat", "ic3"]  # They may say unknown.


@dataclass
class Answers:
    texts: list[str]
    verdicts: list[str]
    states: str


def ask_mcmas(mcmas: Path, path: Path, count: int) -> Answers | None:
    """Nothing if MCMAS crashed before it had answered. It often crashes afterwards."""
    flags = ["-nobddcache"] + ["-atlk", "1"] * bool(re.search(r"<\w+>\(", path.read_text()))
    output = subprocess.run([str(mcmas), *flags, str(path)], capture_output=True, text=True,
                            errors="replace", timeout=120).stdout
    lines = re.findall(r"Formula number \d+: (.*), is (TRUE|FALSE) in the model", output)
    states = re.search(r"number of reachable states = (\S+)", output)
    if len(lines) != count:
        return None
    return Answers([text for text, _ in lines],
                   ["holds" if word == "TRUE" else "violated" for _, word in lines],
                   states[1] if states else "")


def ask_doxa(engine: str, path: Path) -> Answers | None:
    """Nothing after bad input or an internal error."""
    flags = ["--engine", engine, "--threads", "1", "--timeout", "60", "--json"]
    flags += ["--bound", "6"] * (engine == "bmc-sat")
    done = subprocess.run([str(harness.doxa()), "check", str(path), *flags], capture_output=True)
    if done.returncode not in (0, 1, 3):
        return None
    checked = json.loads(done.stdout)["runs"][0]
    return Answers([result["formula"] for result in checked["results"]],
                   harness.truth_values(checked["results"]), checked.get("states", ""))


def compare(mcmas: Path, seed: int, path: Path, tally: Counter[str]) -> list[str]:
    """The differences on one file."""
    file = RandomFile(seed)
    texts = [formula.text for formula in file.formulas]
    texts += [trap for formula in file.formulas for trap in formula.traps]
    path.write_text(file.text(texts))
    expected = ask_mcmas(mcmas, path, len(texts))
    if expected is None:
        tally["files that MCMAS did not finish"] += 1
        return []
    sprung = {text for text, verdict in zip(texts, expected.verdicts) if verdict == "holds"}
    trusted = [i for i, formula in enumerate(file.formulas) if sprung.isdisjoint(formula.traps)]
    tally["files"] += 1
    tally["formulas left out for MCMAS's ATL faults"] += len(file.formulas) - len(trusted)
    differences = []
    for engine in COMPLETE_ENGINES + PARTIAL_ENGINES:
        found = ask_doxa(engine, path)
        if found is None:
            differences.append(f"{engine} failed")
            continue
        for i in trusted:
            if found.verdicts[i] == "unknown" and engine in PARTIAL_ENGINES:
                continue
            tally[f"verdicts of {engine}"] += 1
            if (found.texts[i], found.verdicts[i]) != (expected.texts[i], expected.verdicts[i]):
                differences.append(f"formula {i + 1}: {engine} says {found.texts[i]} is "
                                   f"{found.verdicts[i]}; MCMAS says {expected.texts[i]} is "
                                   f"{expected.verdicts[i]}")
        if found.states and expected.states and file.mcmas_counts_truly():
            tally["state counts"] += 1
            if found.states != expected.states:
                differences.append(f"{engine} counts {found.states}; MCMAS {expected.states}")
    return differences


def run(first_seed: int = 0, count: int = 200) -> None:
    mcmas = harness.peer("MCMAS", "MCMAS 1.3.0", program="mcmas")
    if mcmas is None:
        return
    tally = Counter({"differences": 0})
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "random.ispl"
        for seed in range(first_seed, first_seed + count):
            for difference in compare(mcmas, seed, path, tally):
                tally["differences"] += 1
                harness.say(f"seed {seed}: {difference}")
                Path(f"disagreement-{seed}.ispl").write_text(path.read_text())
    harness.print_table(["compared", "count"], sorted(tally.items()))
    if tally["differences"] > 0:
        raise SystemExit("bench: doxa and MCMAS disagree")


if __name__ == "__main__":
    run(*(int(word) for word in sys.argv[1:]))
