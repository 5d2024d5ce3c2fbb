"""MCAPL's own examples: how many load, and three of its slowest regression tests beside AJPF.

Both tools read the same files, and both must prove the property. The times are those of whole
processes. AJPF_HOME names a built copy of mcapl/mcapl, and JAVA_HOME a Java 11. AJPF can take
hours, so it is stopped once it has used ten CPU minutes and AJPF_RATIO (by default 1,200) times
doxa's time. Its time and the ratio are then lower bounds.
"""

import collections
import os
import re
import tempfile
from pathlib import Path

import ajpf
import harness

# The system and the properties, under src/examples, and the key.
CASES = [
    ("gwendolen/auctions/basic/BasicAuction5Bidders.ail", "gwendolen/auctions/auctions.psl", "1"),
    ("gwendolen/auctions/coalitiondyn/CoalitionDynAuction4Bidders2Coalitions.ail",
     "gwendolen/auctions/auctions.psl", "4"),
    ("eass/verification/leo/leader_oneformation_nofailures_nocleanup.ail",
     "eass/verification/leo/satellite.psl", "Spin0"),
]
LANGUAGES = {"gwendolen": "Gwendolen", "eass": "EASS", "goal": "GOAL"}

BUILDER = re.compile(r"^\s*mas\.(?:agent\.\d+\.)?builder\s*[=:]\s*(\w+)\.", re.MULTILINE)
SYSTEM = re.compile(r"^\s*target\.args\s*=.*?(src/[^,]*\.ail)", re.MULTILINE)


def language_of(home: Path, configuration: Path) -> str | None:
    """None if it has an agent in any other language than the three."""
    text = configuration.read_text(errors="replace")
    if configuration.suffix == ".jpf":
        system = SYSTEM.search(text)
        exists = system is not None and (home / system[1]).is_file()
        return language_of(home, home / system[1]) if system and exists else None
    packages = BUILDER.findall(text)
    is_known = bool(packages) and all(package in LANGUAGES for package in packages)
    return LANGUAGES[packages[0]] if is_known else None


def print_loading(home: Path) -> None:
    found: collections.Counter[str] = collections.Counter()
    loaded: collections.Counter[str] = collections.Counter()
    for path in sorted([*home.glob("src/**/*.ail"), *home.glob("src/**/*.jpf")]):
        if (language := language_of(home, path)) is None:
            continue
        result = harness.measure([harness.doxa(), "lint", path], cwd=home).require(0, 2)
        found[language] += 1
        loaded[language] += result.status == 0
        if result.status != 0:
            errors = [line for line in result.stderr.splitlines() if "error: " in line]
            harness.say(f"{path.relative_to(home)}: {errors[0] if errors else 'timed out'}")
    harness.print_table(["language", ".ail and .jpf files", "load"],
                        [*([name, found[name], loaded[name]] for name in LANGUAGES.values()),
                         ["all", found.total(), loaded.total()]])


def row(home: Path, folder: Path, case: tuple[str, str, str]) -> list[object]:
    ail, psl = (home / "src" / "examples" / name for name in case[:2])
    jpf = ajpf.write_jpf(folder / "case.jpf", ail, psl, case[2])
    ours = harness.measure_doxa(["check", jpf, "--threads", 1], 600, repeats=5).require(0)
    if ours.timed_out:
        raise SystemExit(f"bench: doxa did not decide {ail.name}")
    limit = max(600, round(int(os.environ.get("AJPF_RATIO", "1200")) * ours.cpu))
    theirs = ajpf.seconds_to_prove(home, jpf, limit)
    bound = "> " if theirs is None else ""
    return [ail.stem, case[2], harness.seconds(ours, cpu=True),
            bound + harness.rounded(theirs or limit),
            bound + harness.rounded((theirs or limit) / ours.cpu)]


def run() -> None:
    home = harness.peer("AJPF_HOME", "MCAPL")
    if home is None:
        return
    print_loading(home)
    with tempfile.TemporaryDirectory() as folder:
        harness.print_table(
            ["system", "property", "doxa CPU s, 1 thread", "AJPF CPU s", "times faster"],
            (row(home, Path(folder), case) for case in CASES), left=2)
