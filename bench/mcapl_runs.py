"""Java environments: whole projects, run in MCAPL and followed through doxa's model step by step.

The projects are the configurations of a checkout, and random ones. Each run of MCAPL must be one of
doxa's, with the same movers, actions, beliefs and goals after each step, and the same end. Under
--scheduler on-change, doxa must also offer the same movers as MCAPL at each step, and have no other
branch if the environment draws nothing. For GOAL, only who does what and the end count.

AJPF_HOME names a built copy of mcapl/mcapl, and JAVA_HOME a JDK 11 or later. MCAPL_SEEDS gives the
range of seeds (by default "0 1000"). MCAPL_KEEP names a folder in which to keep the projects, and
MCAPL_ONLY a part of the paths of the configurations to run. An environment's choices have no seed.
"""

import collections
import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import ajpf
import harness
import mcapl_projects

RUNS = 4

# From the best to the worst. A project counts under its worst run.
OUTCOMES = {
    "equal": "equal: doxa has that one run",
    "among": "each run is one of doxa's",
    "undecided": "the search for a run reached its limit",
    "stops": "the same up to a fault or cutoff of doxa's",
    "differs": "different"}
SETTINGS: dict[str, list[str]] = {"on-change": ["--scheduler=on-change"], "default": []}

# Code that may open a socket, a window or a file is not run.
OUTSIDE = re.compile(r"Socket|javax\.swing|java\.awt|lejos|\beis\.|\bThread\b|ProcessBuilder"
                     r"|Runtime\.|Writer\b|OutputStream|System\.in\b|Monitorable")
CHANCE = re.compile("andom|Choice|shuffle")
COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)


def code_of(home: Path, ail: Path) -> str:
    """That of the environment and of the classes that it names, but for MCAPL's core."""
    def sources_of(names: Sequence[str]) -> set[Path]:
        return {home / "src" / root / f"{name.replace('.', '/')}.java"
                for name in names for root in ("examples", "classes")}

    named = re.findall(r"^\s*env\s*[=:]\s*(\S+)", ail.read_text(), re.MULTILINE)
    pending = sources_of(named) | {ail.with_name(f"{name}.java") for name in named}
    code = ""
    seen: set[Path] = set()
    while pending:
        file = pending.pop()
        seen.add(file)
        is_core = re.search(r"/classes/(ajpf|ail/(syntax|semantics)|\w+/semantics)/|/Default\w*Env"
                            r"|/(MAS|AILEnv|AILConfig)\.", file.as_posix())
        if is_core or not file.is_file():
            continue
        text = COMMENT.sub("", file.read_text(errors="replace"))
        code += text
        neighbours = {file.with_name(f"{word}.java") for word in re.findall(r"\b[A-Z]\w+", text)}
        pending |= (neighbours | sources_of(re.findall(r"import ([\w.]+);", text))) - seen
    return code


def loads_in_doxa(ail: Path) -> bool:
    return harness.measure([harness.doxa(), "run", ail, "--steps", 1, "--quiet"]).status != 2


class Mcapl:
    """One JVM for many projects. MCAPL ends it when it cannot set one up."""

    def __init__(self, home: Path, classes: Path) -> None:
        *self.java, path = (str(word) for word in ajpf.java(home))
        self.java.append(f"{path}{os.pathsep}{classes}")
        self.home = home
        self.classes = classes
        self.process: subprocess.Popen[str] | None = None

    def compile(self, files: Sequence[Path]) -> None:
        subprocess.run([f"{self.java[0]}c", "-nowarn", "-cp", self.java[-1], "-d", self.classes,
                        *files], check=True)

    def run(self, ail: Path, seed: int) -> str | None:
        if self.process is None:
            self.process = subprocess.Popen(
                [*self.java, "-Djava.awt.headless=true", "ProjectRuns"], stdin=subprocess.PIPE,
                stdout=subprocess.PIPE, text=True, cwd=self.home,
                env={**os.environ, "AJPF_HOME": str(self.home)})
        assert self.process.stdin and self.process.stdout
        print(ail, seed, sep="\t", file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith("end "):
                return "".join(lines)
        self.close()
        return None

    def close(self) -> None:
        if self.process is not None:
            self.process.communicate()
            self.process = None


def follow(home: Path, ail: Path, runs: str, setting: str) -> list[tuple[str, str]]:
    """A verdict and a detail for each run."""
    manner = "some"
    if "GOAL" in COMMENT.sub("", ail.read_text()):
        manner = "actions"
    elif setting == "on-change":
        manner = "exact" if CHANCE.search(code_of(home, ail)) else "certain"
    follows = harness.doxa().parent / "bench" / "follows"
    answers = subprocess.run([str(follows), str(ail), manner, *SETTINGS[setting]], input=runs,
                             capture_output=True, text=True, check=False)
    if answers.returncode != 0:
        return [("differs", f"doxa does not load it: {answers.stderr.strip()}")]
    parts = (line.partition("\t") for line in answers.stdout.splitlines())
    return [(verdict, detail) for verdict, _, detail in parts]


def compare(mcapl: Mcapl, title: str, projects: Sequence[Path]) -> None:
    counts: collections.Counter[tuple[str, str]] = collections.Counter()
    endings: collections.Counter[str] = collections.Counter()
    steps = refused = 0
    for ail in projects:
        runs: list[str] = []
        while len(runs) < RUNS and (found := mcapl.run(ail, len(runs))):
            runs.append(found)
        if not runs:
            harness.say(f"{ail}: MCAPL does not set it up")
            refused += 1
            continue
        steps += sum(each.count("\nstep ") for each in runs)
        endings.update(re.findall(r"^end (ends|goes on|throws)", "".join(runs), re.MULTILINE))
        for setting in SETTINGS:
            verdict, detail = max(follow(mcapl.home, ail, "".join(runs), setting),
                                  key=lambda answer: list(OUTCOMES).index(answer[0]))
            counts[verdict, setting] += 1
            if verdict not in ("equal", "among"):
                harness.say(f"{ail}, {setting}: {verdict}: {detail}")
    print(f"{title}: {len(projects) - refused:,}, and {refused} that MCAPL does not set up. "
          f"Of {endings.total():,} runs with {steps:,} steps, {endings['ends']:,} end, "
          f"{endings['throws']:,} throw and {endings['goes on']:,} are cut short.\n")
    harness.print_table(["outcome", *SETTINGS],
                        ([text, *(f"{counts[verdict, setting]:,}" for setting in SETTINGS)]
                         for verdict, text in OUTCOMES.items()))


def run() -> None:
    home = harness.peer("AJPF_HOME", "MCAPL")
    if home is None:
        return
    seeds = range(*(int(word) for word in os.environ.get("MCAPL_SEEDS", "0 1000").split()))
    configurations = [ail for ail in sorted((home / "src").rglob("*.ail"))
                      if os.environ.get("MCAPL_ONLY", "") in str(ail)
                      and not OUTSIDE.search(code_of(home, ail)) and loads_in_doxa(ail)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("MCAPL_KEEP", scratch)).resolve()
        projects = [mcapl_projects.write_project(folder / str(seed), seed) for seed in seeds]
        mcapl = Mcapl(home, Path(scratch))
        mcapl.compile([harness.ROOT / "bench" / "ProjectRuns.java",
                       *(file for ail in projects for file in ail.parent.glob("*.java"))])
        try:
            compare(mcapl, "Configurations of the checkout", configurations)
            compare(mcapl, "Random projects", projects)
        finally:
            mcapl.close()
