"""How the benchmarks start MCAPL and its model checker, from a built copy of mcapl/mcapl."""

import os
from pathlib import Path

import harness


def java(home: Path) -> list[harness.Word]:
    """The start of a command, with MCAPL's classes and libraries."""
    program = f"{os.environ['JAVA_HOME']}/bin/java" if "JAVA_HOME" in os.environ else "java"
    jars = [jar for jar in sorted((home / "lib" / "3rdparty").glob("*.jar"))
            if jar.name != "jpf-classes.jar"]
    return [program, "-XX:+UseSerialGC", "-Xmx4g", "-cp",
            os.pathsep.join(str(path) for path in [home / "bin", *jars])]


def write_jpf(jpf: Path, ail: Path, psl: Path, key: str) -> Path:
    jpf.write_text("@using = mcapl\ntarget = ail.util.AJPF_w_AIL\n"
                   f"target.args = {ail},{psl},{key}\n")
    return jpf


def seconds_to_prove(home: Path, jpf: Path, limit: int) -> float | None:
    """CPU seconds, or None past the limit. Any other verdict than `holds` ends the benchmark."""
    site = jpf.parent / "site.properties"
    site.write_text(f"mcapl = {home}\n")
    result = harness.within_cpu([*java(home), "gov.nasa.jpf.tool.RunJPF", f"+site={site}", jpf],
                                limit, cwd=home)
    if "no errors detected" in result.stdout:
        return result.cpu
    if result.cpu < 0.9 * limit:
        raise SystemExit(f"bench: AJPF did not prove the property:\n{result.stdout[-2000:]}")
    return None
