"""Jason projects as they are: is each run that Jason makes a run of doxa's model?

JASON_PROJECTS names a file with the path of a .mas2j file on each line. Each project is copied,
compiled and run JASON_RUNS times (4), all but the first with random pauses. A trace has, in one
order for all agents, each print, message, action, choice of a plan and change of beliefs, up to
JASON_LINES lines (300) or JASON_SECONDS seconds (8). The first trace is also doctored in three
ways, and none of those may be admitted.

JASON_CLASSPATH has Jason's classes, and JAVA_HOME names a JDK 21. Windows need xvfb-run. JASON_KEEP
names a folder in which traces are kept, and from which they are taken again. A project's Java runs
with your rights, so read it first.
"""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import harness
from differential.server import Server

DRIVERS = [harness.ROOT / "bench/differential" / f"{name}.java"
           for name in ("Traces", "ProjectTraces")]
COLUMNS = ["runs", "lines", "admitted", "undecided", "not admitted", "doctored", "refuted",
           "doctored, yet admitted"]
Trace = list[str]


def setting(name: str, default: int) -> int:
    return int(os.environ.get(f"JASON_{name}", default))


class Recorder:
    def __init__(self, jdk: Path, class_path: str, scratch: Path) -> None:
        self.jdk = jdk
        self.scratch = scratch
        self.class_path = f"{class_path}{os.pathsep}{scratch / 'drivers'}"
        self.compile(DRIVERS, scratch / "drivers").require(0)

    def compile(self, files: Sequence[Path], classes: Path) -> harness.Measurement:
        return harness.measure([self.jdk / "bin/javac", "-nowarn", "-encoding", "ISO-8859-1",
                                "-cp", self.class_path, "-d", classes, *files])

    def prepare(self, project: Path, folder: Path) -> None:
        """A run may write files, so it gets a copy."""
        shutil.copytree(project.parent, folder, ignore=shutil.ignore_patterns(".git", "*.class"))
        sources = sorted(folder.rglob("*.java"))
        if sources and self.compile(sources, folder / "classes").status != 0:
            harness.say(f"{project}: the Java beside it does not compile, and is left out")

    def trace(self, project: Path, number: int, record: Path) -> Trace:
        if not record.exists():
            folder = self.scratch / "copies" / record.parent.name
            if not folder.exists():
                self.prepare(project, folder)
            display = ["xvfb-run", "-a"] if shutil.which("xvfb-run") else []
            seconds = setting("SECONDS", 8)
            subprocess.run(
                [*display, "timeout", str(seconds + 60), str(self.jdk / "bin/java"),
                 "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx512m", f"-Duser.home={folder}",
                 "-cp", f"{self.class_path}{os.pathsep}classes{os.pathsep}.", "ProjectTraces",
                 project.name, str(record), str(setting("LINES", 300)), str(seconds),
                 str(number % 4 / 4)],
                cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        lines = record.read_text().split("\n") if record.exists() else []
        return [line for line in lines if line.startswith("line ")]


def doctored(trace: Trace) -> list[Trace]:
    """A deed is left out, made twice, or has other content. Something of its agent's follows it."""
    def speaker(line: str) -> str:
        return line.partition("]")[0]

    deeds = [i for i, line in enumerate(trace) if re.search(r"] > (does|sends) |] [^>]", line)
             and sum(speaker(later) == speaker(line) for later in trace[i + 1:]) > 4]
    if not deeds:
        return []
    at = deeds[min(len(deeds) // 2, 3)]
    before, line, after = trace[:at], trace[at], trace[at + 1:]
    return [before + after, [*before, line, line, *after], [*before, line + "x", *after]]


def judge(admits: Server, project: Path, trace: Trace) -> tuple[str, str]:
    """The verdict, and where the search got to."""
    answer = admits.ask([f"model {project}", f"limit {setting('LIMIT', 20)}", "deeds", *trace,
                         "end cut", "done"]) or ["verdict silent 0", "done"]
    _, verdict, matched = answer[0].split()
    place = int(matched)
    wanted = trace[place].removeprefix("line ") if place < len(trace) else "the end"
    return verdict, "\n  ".join([f"line {place + 1} of {len(trace)}: {wanted}", *answer[1:-1][:8]])


def compare(recorder: Recorder, admits: Server, project: Path, keep: Path) -> Counter[str]:
    digest = hashlib.sha256(bytes(project)).hexdigest()[:6]
    folder = keep / f"{project.stem}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)
    counts = Counter[str]()
    for number in range(setting("RUNS", 4)):
        trace = recorder.trace(project, number, folder / f"{number}.trace")
        if not trace:
            harness.say(f"{project}: Jason's agents have done nothing")
            break
        verdict, detail = judge(admits, project, trace)
        outcome = {"same": "admitted", "undecided": verdict}.get(verdict, "not admitted")
        counts.update({"runs": 1, "lines": len(trace), outcome: 1})
        if verdict != "same":
            harness.say(f"{folder / f'{number}.trace'}: {verdict} at {detail}")
        for false in doctored(trace) if number == 0 and verdict == "same" else []:
            verdict = judge(admits, project, false)[0]
            counts.update({"doctored": 1, "refuted": verdict == "differs",
                           "doctored, yet admitted": verdict == "same"})
    return counts


def run() -> None:
    listing = harness.peer("JASON_PROJECTS", "a list of Jason projects")
    jdk = harness.peer("JAVA_HOME", "a JDK")
    class_path = os.environ.get("JASON_CLASSPATH")
    if listing is None or jdk is None or class_path is None:
        print("Not measured: this also needs JASON_CLASSPATH.\n" if class_path is None else "")
        return
    projects = [Path(line).resolve() for line in listing.read_text().splitlines() if line]
    admits = Server([str(harness.doxa().parent / "bench/admits")], 30 * setting("LIMIT", 20))
    with tempfile.TemporaryDirectory() as name:
        recorder = Recorder(jdk, class_path, Path(name))
        keep = Path(os.environ.get("JASON_KEEP", name)).resolve()
        try:
            rows = {f"{each.parent.name}/{each.name}": compare(recorder, admits, each, keep)
                    for each in projects}
        finally:
            admits.close()
    rows["all"] = total = sum(rows.values(), Counter[str]())
    harness.print_table(["project", *COLUMNS], ([title, *(counts[each] for each in COLUMNS)]
                                                for title, counts in rows.items()))
    if total["not admitted"] or total["doctored, yet admitted"]:
        raise SystemExit("bench: doxa and Jason disagree")
