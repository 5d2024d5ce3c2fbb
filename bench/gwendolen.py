"""Gwendolen: a token ring of N agents, against AJPF.

The token goes round once. Its holder works, passes it on, and only then writes its log, so the logs
can come in any order. The property, mutual exclusion, holds, so both tools visit every state.

AJPF_HOME names a built copy of mcapl/mcapl, and JAVA_HOME a Java 11. AJPF is run at the sizes in
AJPF_SIZES (by default "3 5"). Where it is not run, the table shows a recorded time, marked as such.
"""

import json
import os
import tempfile
from pathlib import Path

import ajpf
import harness

SIZES = [3, 4, 5, 6, 8, 10, 12]

# CPU seconds of mcapl/mcapl@aefbd18c on OpenJDK 11, on a shared two-core AMD EPYC machine.
RECORDED_SECONDS = {3: 12.6, 4: 34.1, 5: 123.5, 6: 584.8}

AGENT = """
:name: {name}
:Initial Beliefs:
:Initial Goals:
{goal}
:Plans:
{trigger} : {{True}} <- +busy, -busy, .send({successor}, :tell, token), +logged;
"""


def ring(names: list[str]) -> str:
    text = "GWENDOLEN\n"
    for name, successor in zip(names, names[1:] + names[:1]):
        first = name == names[0]
        text += AGENT.format(name=name, successor=successor,
                             goal="begin [perform]" if first else "",
                             trigger="+!begin [perform]" if first else "+.received(:tell, token)")
    return text


def mutual_exclusion(names: list[str]) -> str:
    clashes = (f"(B({a}, busy) & B({b}, busy))" for i, a in enumerate(names) for b in names[i + 1:])
    return f"1: [] ~({' || '.join(clashes)})\n"


def write_case(folder: Path, size: int) -> Path:
    """Writes the files that both tools read, and returns the .jpf file."""
    names = [f"a{i}" for i in range(1, size + 1)]
    gwen, psl, ail, jpf = (folder / f"ring{size}.{end}" for end in ("gwen", "psl", "ail", "jpf"))
    gwen.write_text(ring(names))
    psl.write_text(mutual_exclusion(names))
    ail.write_text(f"env = ail.mas.DefaultEnvironment\nmas.file = {gwen}\n"
                   "mas.builder = gwendolen.GwendolenMASBuilder\n")
    return ajpf.write_jpf(jpf, ail, psl, "1")


def row(jpf: Path, size: int, home: Path | None) -> list[object]:
    repeats = 5 if size <= 10 else 1
    flags = ["--json", "--no-reduce"]
    one = harness.measure_doxa(["check", jpf, *flags, "--threads", "1"], 600, repeats).require(0)
    every = harness.measure_doxa(["check", jpf, *flags], 600, repeats).require(0)
    states = int(json.loads(one.stdout)["runs"][0]["states"])
    measured = home is not None and str(size) in os.environ.get("AJPF_SIZES", "3 5").split()
    peer = (ajpf.seconds_to_prove(home, jpf, 3600) if home and measured
            else RECORDED_SECONDS.get(size))
    return [size, f"{states:,}", harness.seconds(one, cpu=True), harness.seconds(every),
            harness.rounded(one.peak_bytes / states) if states > 100_000 else "",
            "" if peer is None else harness.rounded(peer) + ("" if measured else " (recorded)"),
            "" if peer is None else harness.rounded(peer / one.cpu)]


def run() -> None:
    home = harness.peer("AJPF_HOME", "AJPF")
    with tempfile.TemporaryDirectory() as folder:
        harness.print_table(
            ["N", "states", "doxa CPU s, 1 thread", "doxa wall s, all cores", "peak bytes a state",
             "AJPF CPU s", "times faster"],
            (row(write_case(Path(folder), size), size, home) for size in SIZES), left=0)
