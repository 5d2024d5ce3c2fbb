"""Jason's classes of terms, and doxa's model of them: do they do the same with random terms?

tests/lang/jason_terms/programs/TermApi.java parses, changes, compares and unifies terms, and prints
each result. JASON_CLASSPATH has Jason's classes, JAVA_HOME names a JDK 21, RUN_JAVA the program
run_java (cmake --build build --target run_java), and JAVA_SEEDS a range such as 0-20.
"""

import os
import shutil
import tempfile
from pathlib import Path

import harness

PROGRAM = harness.ROOT / "tests/lang/jason_terms/programs/TermApi.java"
ROUNDS = 250  # More would pass doxa's limit on the instructions of one call.


def run() -> None:
    jdk = harness.peer("JAVA_HOME", "a JDK")
    class_path = os.environ.get("JASON_CLASSPATH")
    run_java = Path(os.environ.get("RUN_JAVA", harness.ROOT / "build/bench/run_java"))
    if jdk is None or class_path is None or not run_java.is_file():
        print("Not measured: this needs JAVA_HOME, JASON_CLASSPATH and the target run_java.\n")
        return
    seeds = range(*map(int, os.environ.get("JAVA_SEEDS", "0-20").split("-")))
    cases = different = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(PROGRAM, folder)
        for seed in seeds:
            (folder / f"Seed{seed}.java").write_text(
                f"public class Seed{seed} {{ public static void main(String[] words) "
                f"throws Exception {{ TermApi.rounds({seed}, {ROUNDS}); }} }}")
        harness.measure([jdk / "bin/javac", "-nowarn", "-cp", class_path,
                         *folder.glob("*.java")]).require(0)
        for seed in seeds:
            real = harness.measure([jdk / "bin/java", f"-Duser.home={folder}", "-cp",
                                    f"{class_path}{os.pathsep}{folder}", f"Seed{seed}"]).require(0)
            own = harness.measure([run_java, folder, f"Seed{seed}"]).require(0, 3)
            lines = own.stdout.splitlines()
            if own.status != 0:
                harness.say(f"seed {seed}, after {len(lines) - 1} cases: {own.stderr.strip()}")
                lines.pop()
            for expected, found in zip(real.stdout.splitlines(), lines):
                cases += 1
                if expected != found:
                    different += 1
                    harness.say(f"Jason: {expected}\ndoxa:  {found}")
    harness.print_table(["cases", "different"], [[f"{cases:,}", different]])
    if different:
        raise SystemExit("bench: doxa and Jason disagree")
