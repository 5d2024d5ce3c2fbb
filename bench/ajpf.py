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


def prove(home: Path, jpf: Path, timeout: float) -> harness.Measurement:
    """Ends the benchmark unless AJPF proves the property or runs out of time."""
    site = jpf.parent / "site.properties"
    site.write_text(f"mcapl = {home}\n")
    result = harness.measure([*java(home), "gov.nasa.jpf.tool.RunJPF", f"+site={site}", jpf],
                             timeout=timeout, cwd=home)
    if not result.timed_out and "no errors detected" not in result.stdout:
        raise SystemExit(f"bench: AJPF did not prove the property:\n{result.stdout[-2000:]}")
    return result
