"""Java programs on doxa's interpreter and on a JVM: is their output the same?

The programs are those under tests/java/programs and random ones. JAVA_HOME names a JDK 17, RUN_JAVA
the program run_java (cmake --build build --target run_java), JAVA_SEEDS a range such as 0-500, and
JAVA_KEEP a folder in which to leave the programs.
"""

import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import harness
import java_programs

COLUMNS = ["programs", "lines of output", "same", "unsupported", "different"]


def compare(run_java: Path, file: Path, expected: bytes) -> Counter[str]:
    result = subprocess.run([run_java, file.parent, file.stem], capture_output=True, check=False)
    found = result.stdout + (b"uncaught\n" if result.returncode == 1 else b"")
    is_cut_short = result.returncode == 3 and expected.startswith(found)
    verdict = "same" if found == expected else "unsupported" if is_cut_short else "different"
    if verdict != "same":
        harness.say(f"{file}: {verdict} {result.stderr.decode(errors='replace').strip()}")
    return Counter({"programs": 1, "lines of output": found.count(b"\n"), verdict: 1})


def run() -> None:
    jdk = harness.peer("JAVA_HOME", "a JDK")
    run_java = Path(os.environ.get("RUN_JAVA", harness.ROOT / "build/bench/run_java"))
    if jdk is None:
        return
    if not run_java.is_file():
        raise SystemExit(f"bench: there is no {run_java}; build the target run_java")
    first, last = map(int, os.environ.get("JAVA_SEEDS", "0-100").split("-"))
    fixed = sorted((harness.ROOT / "tests/java/programs").glob("*.java"))
    totals = {"fixed": Counter[str](), "random": Counter[str]()}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(os.environ.get("JAVA_KEEP", name)).resolve()
        folder.mkdir(exist_ok=True)
        files = [folder / f"P{seed}.java" for seed in range(first, last)]
        for seed, file in enumerate(files, first):
            file.write_text(java_programs.program(seed, file.stem))
        command: list[str | Path] = [jdk / "bin/java", "-XX:+UseSerialGC",
                                     "-XX:-OmitStackTraceInFastThrow",
                                     harness.ROOT / "bench/JavaRuns.java", folder, *fixed, *files]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as jvm:
            for line in jvm.stdout or []:
                file = Path(line.strip())
                expected = (folder / f"{file.stem}.out").read_bytes()
                totals["fixed" if file in fixed else "random"] += compare(run_java, file, expected)
    harness.print_table(["", *COLUMNS], ([kind, *(counts[column] for column in COLUMNS)]
                                         for kind, counts in totals.items()))
    if jvm.returncode != 0 or totals["fixed"]["programs"] != len(fixed):
        raise SystemExit("bench: the JVM has not run every program")
    if any(counts["different"] for counts in totals.values()):
        raise SystemExit("bench: doxa and the JVM disagree")
