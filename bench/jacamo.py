"""JaCaMo: the projects in tests/lang/jacamo/cases print on JaCaMo what the tests expect of doxa.

JACAMO_SOURCE and CARTAGO_SOURCE are checkouts of JaCaMo and CArtAgO, which are compiled with
javacc and JAVA_HOME's javac against JASON_CLASSPATH. What would open a port is left out.
JACAMO_BUILD is a folder that keeps the classes. Run this file itself to see or record a case.
"""

import argparse
import os
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

import harness

HERE = Path(__file__).resolve().parent
CASES = HERE.parent / "tests" / "lang" / "jacamo" / "cases"
# JaCaMo's own plans tell of their progress, and doxa's do not.
PROGRESS = re.compile(r"\] (join workspace|focusing on|focus on|waiting a bit|Error handling) ")
PLATFORM = "package jacamo.platform; public class {} extends DefaultPlatformImpl {{ {} }}"
STAND_INS = {
    "jacamo/platform/Moise": PLATFORM.format("Moise", ""),
    "jacamo/platform/Sai": PLATFORM.format("Sai", ""),
    "jacamo/platform/Jade": PLATFORM.format("Jade", ""),
    "jacamo/platform/EnvironmentInspector": PLATFORM.format(
        "EnvironmentInspector", "static void addInGui(String name, Object id) {}"),
    "jacamo/platform/EnvironmentWebInspector": PLATFORM.format(
        "EnvironmentWebInspector",
        "static EnvironmentWebInspector get() { return new EnvironmentWebInspector(); }"
        "void registerWorkspace(String name) {}"),
    "jacamo/infra/RunJaCaMoProject": "package jacamo.infra; public class RunJaCaMoProject {}",
    "ora4mas/nopl/GroupBoard": "package ora4mas.nopl; public class GroupBoard {}",
}


class Peer:
    def __init__(self, java_home: Path, jason: str, build: Path) -> None:
        self.tools = java_home / "bin"
        self.build = build
        self.class_path = f"{build / 'classes'}:{jason}"

    def compile(self, into: Path, files: list[Path], roots: str = "") -> None:
        subprocess.run([self.tools / "javac", "-nowarn", "-encoding", "ISO-8859-1", "-d", into,
                        "-Xprefer:source", "-cp", self.class_path, "-sourcepath", roots, *files],
                       check=True)

    def prepare(self, jacamo: Path, cartago: Path) -> None:
        own = self.build / "source"
        for name, text in STAND_INS.items():
            (own / name).parent.mkdir(parents=True, exist_ok=True)
            (own / f"{name}.java").write_text(text)
        subprocess.run(["javacc", f"-OUTPUT_DIRECTORY={own}/jacamo/project/parser",
                        jacamo / "src/main/javacc/JaCaMoProjectParser.jj"],
                       check=True, capture_output=True)
        core, bridge = cartago / "src/main/java", cartago / "src/jaca/java"
        # These are loaded by their names. The layers that join nodes are not compiled.
        named = [*core.glob("cartago/*Artifact.java"), *core.glob("cartago/tools/*.java"),
                 *bridge.glob("*/*.java")]
        self.compile(self.build / "classes", [HERE / "JacamoRuns.java", *named],
                     f"{own}:{core}:{bridge}:{jacamo / 'src/main/java'}")
        (self.build / "log.properties").write_text("handlers =\n.level = INFO\n")
        with zipfile.ZipFile(self.build / "templates.jar", "w") as jar:
            for file in (jacamo / "src/main/resources/templates").glob("common-*.asl"):
                jar.write(file, f"templates/{file.name}")

    def printed(self, case: Path) -> str:
        """Each agent's lines in their order, one agent after another."""
        project = next(file for file in case.iterdir() if file.suffix in (".jcm", ".mas2j"))
        with tempfile.TemporaryDirectory() as classes:
            if sources := sorted(case.rglob("*.java")):
                self.compile(Path(classes), sources)
            output = subprocess.run(
                [self.tools / "java", "-Djava.awt.headless=true", f"-Duser.home={classes}", "-cp",
                 f"{classes}:{self.class_path}", "JacamoRuns", project,
                 self.build / "templates.jar", self.build / "log.properties"],
                cwd=case, check=True, capture_output=True, text=True, timeout=60).stdout
        lines = [line for line in output.splitlines(keepends=True)
                 if line.startswith("[") and not PROGRESS.search(line)]
        return "".join(sorted(lines, key=lambda line: line.partition("]")[0]))


def open_peer(scratch: Path) -> Peer | None:
    jason = os.environ.get("JASON_CLASSPATH")
    if not jason:
        harness.peer("JASON_CLASSPATH", "Jason")
        return None
    java_home = harness.peer("JAVA_HOME", "Java")
    jacamo = harness.peer("JACAMO_SOURCE", "JaCaMo")
    cartago = harness.peer("CARTAGO_SOURCE", "CArtAgO")
    if not java_home or not jacamo or not cartago:
        return None
    peer = Peer(java_home, jason, Path(os.environ.get("JACAMO_BUILD", scratch)))
    if not (peer.build / "templates.jar").exists():
        peer.prepare(jacamo, cartago)
    return peer


def run() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if peer := open_peer(Path(scratch)):
            rows = []
            for case in sorted(CASES.iterdir()):
                expected = (case / "expected.txt").read_text()
                is_same = peer.printed(case) == expected
                rows.append([case.name, expected.count("\n"), "same" if is_same else "DIFFERS"])
            harness.print_table(["case", "lines", "on JaCaMo"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description="Print what JaCaMo prints for some projects.")
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--record", action="store_true", help="also write it to expected.txt")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if peer := open_peer(Path(scratch)):
            for case in arguments.folders:
                text = peer.printed(case.resolve())
                print(f"{case}:\n{text}")
                if arguments.record:
                    (case / "expected.txt").write_text(text)


if __name__ == "__main__":
    main()
