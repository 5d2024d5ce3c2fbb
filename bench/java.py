"""Java programs on doxa's interpreter and on a JVM: is their output the same?

The programs are those under tests/java/programs and random ones. JAVA_HOME names a JDK 17, RUN_JAVA
the program run_java (cmake --build build --target run_java), JAVA_SEEDS a range such as 0-500, and
JAVA_KEEP a folder in which to leave the programs.
"""

import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import harness
import java_programs

BATCH = 25
MARK = b"-- end of program --\n"
DRIVER = """public class Driver {
  public static void main(String[] names) throws Exception {
    for (String name : names) {
      try {
        Class.forName(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
      } catch (java.lang.reflect.InvocationTargetException e) {
        System.out.println("uncaught");
      }
      System.out.print("-- end of program --\\n");
    }
  }
}
"""


def javac(jdk: Path, files: list[Path], classes: Path) -> subprocess.CompletedProcess[str]:
    # The JLS converts each operand of + as it comes; so does only this strategy in javac 17.
    return subprocess.run(
        [jdk / "bin/javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8",
         "-nowarn", "-Xmaxerrs", "100000", "-XDstringConcat=inline", "-XDshould-stop.ifError=FLOW",
         "-sourcepath", files[0].parent, "-d", classes, *files],
        capture_output=True, text=True, check=False)


def prune(jdk: Path, files: list[Path], classes: Path) -> list[Path]:
    """Blanks the lines that javac refuses. Returns the programs that it then takes."""
    for _ in range(8):
        result = javac(jdk, files, classes)
        if result.returncode == 0:
            return files
        refused: dict[Path, set[int]] = {}
        for name, number in re.findall(r"^(\S+\.java):(\d+): error", result.stderr, re.MULTILINE):
            refused.setdefault(Path(name), set()).add(int(number) - 1)
        if not refused:  # javac itself has failed on one of them.
            half = len(files) // 2
            return prune(jdk, files[:half], classes) + prune(jdk, files[half:], classes) if half else []
        for path, numbers in refused.items():
            lines = path.read_text().split("\n")
            if any(lines[number].endswith("{") for number in numbers):
                files = [file for file in files if file != path]
            path.write_text("\n".join("" if number in numbers else line
                                      for number, line in enumerate(lines)))
        if not files:
            break
    return []


def compare(jdk: Path, run_java: Path, files: list[Path], classes: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    outputs = subprocess.run(
        [jdk / "bin/java", "-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-cp", classes, "Driver",
         *(file.stem for file in files)], capture_output=True, check=True).stdout
    for file, expected in zip(files, outputs.split(MARK)):
        result = subprocess.run([run_java, file.parent, file.stem], capture_output=True, check=False)
        found = result.stdout + (b"uncaught\n" if result.returncode == 1 else b"")
        is_cut_short = result.returncode == 3 and expected.startswith(found)
        verdict = "same" if found == expected else "unsupported" if is_cut_short else "different"
        counts.update({"programs": 1, verdict: 1, "lines": found.count(b"\n")})
        if verdict != "same":
            (classes / f"{file.stem}.out").write_bytes(expected)
            harness.say(f"{file}: {verdict} {result.stderr.decode(errors='replace').strip()}")
    return counts


def run() -> None:
    jdk = harness.peer("JAVA_HOME", "a JDK")
    run_java = Path(os.environ.get("RUN_JAVA", harness.ROOT / "build/bench/run_java"))
    if jdk is None:
        return
    if not run_java.is_file():
        raise SystemExit(f"bench: there is no {run_java}; build the target run_java")
    first, last = map(int, os.environ.get("JAVA_SEEDS", "0-100").split("-"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(os.environ.get("JAVA_KEEP", name))
        classes = folder / "classes"
        classes.mkdir(parents=True, exist_ok=True)
        (folder / "Driver.java").write_text(DRIVER)
        fixed = sorted((harness.ROOT / "tests/java/programs").glob("*.java"))
        for files in (fixed, [folder / "Driver.java"]):
            if (result := javac(jdk, files, classes)).returncode != 0:
                raise SystemExit(f"bench: javac has failed:\n{result.stderr[-2000:]}")
        totals = {"fixed": compare(jdk, run_java, fixed, classes), "random": Counter[str]()}
        for start in range(first, last, BATCH):
            files = []
            for seed in range(start, min(start + BATCH, last)):
                files.append(folder / f"P{seed}.java")
                files[-1].write_text(java_programs.program(seed, f"P{seed}"))
            totals["random"] += compare(jdk, run_java, prune(jdk, files, classes), classes)
    columns = ["programs", "lines", "same", "unsupported", "different"]
    harness.print_table(["", *columns], ([kind, *(counts[column] for column in columns)]
                                         for kind, counts in totals.items()))
    if any(counts["different"] for counts in totals.values()):
        raise SystemExit("bench: doxa and the JVM disagree")
