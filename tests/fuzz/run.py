"""Fuzzes doxa's readers in turn, until each has had its share of CPU time.

The work folder keeps corpora, findings and totals, so a later run goes on from there. A file
called `stop` in it ends the run. The exit status is 1 if there are findings.
"""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# For each target: its seeds among the examples, and the sources whose words make its dictionary.
TARGETS = {
    "can": ("can/*.can", "lang/can/*"),
    "ispl": ("ispl/*.ispl", "lang/ispl/*"),
    "labs": ("labs/*.labs", "lang/labs/*"),
    "omas": ("omas/*.omas", "lang/omas/*"),
    "gwendolen": ("bdi/*.gwen", "lang/bdi/gwendolen/* lang/bdi/terms/*"),
    "eass": ("bdi/*.eass", "lang/bdi/gwendolen/* lang/bdi/terms/*"),
    "agentspeak": ("bdi/*.asl", "lang/bdi/agentspeak/* lang/bdi/terms/*"),
    "goal": ("bdi/*.gl", "lang/bdi/goal/* lang/bdi/terms/*"),
    "env": ("bdi/*.env", "lang/bdi/environment/* lang/bdi/terms/*"),
    "java": ("bdi/*.java", "doxa/java/syntax/*"),
    "properties": ("", "logic/**/* lang/*/vocabulary* lang/can/sentences*"),
    "evidence": ("", "report/json_reader*"),
    "psl": ("bdi/*.psl",
            "lang/bdi/files/psl* lang/bdi/field_* lang/bdi/system/*vocabulary* lang/bdi/terms/*"),
    "mas2j": ("bdi/*.mas2j", "lang/bdi/agentspeak/project*"),
    "jcm": ("bdi/*.jcm", "lang/bdi/jacamo/application*"),
    "ail": ("bdi/*.ail", "lang/bdi/files/*"),
    "jpf": ("bdi/*.jpf", "lang/bdi/files/*"),
    "arguments": ("", "cli/flags* cli/dialects* cli/values* cli/invocation* lang/*/language*"),
}
# The code blocks of a target's page in the manual are seeds too.
PAGES = {"can": "can uncertainty", "env": "environments"}
# These keep a model between inputs, which libFuzzer would search for leaks after each of them.
HOSTED = {"properties", "psl", "evidence"}
EDGE_NUMBERS = [2**bits + offset for bits in (7, 15, 16, 31, 32, 62, 63, 64) for offset in (-1, 0)]
# More findings than this are mostly the same fault again, so the target waits for a fix.
MOST_FINDINGS = 3


def write_dictionary(patterns: str, path: Path) -> None:
    words = {str(number) for number in EDGE_NUMBERS}
    for pattern in patterns.split():
        for source in (ROOT / "src").glob(pattern + "pp"):
            words.update(re.findall(r'"([!#-\[\]-~]{1,24})"', source.read_text()))
    path.write_text("".join(f'"{word}"\n' for word in sorted(words)))


def write_seeds(name: str, corpus: Path) -> None:
    examples = TARGETS[name][0]
    seeds = list((ROOT / "examples").glob(examples)) if examples else []
    for seed in seeds + list(ROOT.glob(f"tests/fuzz/*/{name}/*")):
        shutil.copy(seed, corpus)
    for page in PAGES.get(name, name).split():
        for path in ROOT.glob(f"docs/{page}.md"):
            for number, block in enumerate(path.read_text().split("```")[1::2]):
                (corpus / f"{page}-{number}").write_text(block.partition("\n")[2])


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Campaign:
    def __init__(self, program: Path, work: Path, names: list[str], seconds: float) -> None:
        self.program, self.work, self.names, self.seconds = program, work, names, seconds
        self.lock = threading.Lock()
        self.running: set[str] = set()
        self.failed = False
        self.totals_file = work / "totals.json"
        self.totals: dict[str, dict[str, float]] = {
            name: {"seconds": 0, "executions": 0, "edges": 0} for name in TARGETS
        }
        if self.totals_file.exists():
            self.totals.update(json.loads(self.totals_file.read_text()))

    def findings(self, name: str) -> list[Path]:
        return sorted((self.work / name).glob("findings/*"))

    def is_stopped(self) -> bool:
        return self.failed or (self.work / "stop").exists()

    def take_next(self) -> str | None:
        """The target that has had the least time, of those that need more."""
        with self.lock:
            waiting = [
                name
                for name in self.names
                if name not in self.running
                and self.totals[name]["seconds"] < self.seconds
                and len(self.findings(name)) < MOST_FINDINGS
            ]
            if not waiting or self.is_stopped():
                return None
            name = min(waiting, key=lambda each: self.totals[each]["seconds"])
            self.running.add(name)
            return name

    def command(self, name: str) -> list[str]:
        folder = self.work / name
        for part in ("corpus", "findings"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        write_seeds(name, folder / "corpus")
        write_dictionary(TARGETS[name][1], folder / "dictionary")
        return [
            str(self.program),
            str(folder / "corpus"),
            f"-artifact_prefix={folder}/findings/",
            f"-dict={folder}/dictionary",
            f"-detect_leaks={int(name not in HOSTED)}",
            "-max_len=8192",
            "-timeout=0",
            "-report_slow_units=100000",
            "-entropic_scale_per_exec_time=1",
            "-rss_limit_mb=4096",
            "-print_final_stats=1",
            "-print_funcs=0",
        ]

    def fuzz(self, name: str) -> None:
        # Short turns find the shallow faults early; long ones spend less on rereading the corpus.
        had = self.totals[name]["seconds"]
        turn = min(max(had, 15), 150, self.seconds - had)
        log = self.work / name / "log"
        command = self.command(name)
        with log.open("w") as output:
            process = subprocess.Popen(
                command, cwd=ROOT, stderr=output, env={**os.environ, "DOXA_FUZZ_TARGET": name}
            )
        while True:
            time.sleep(1)
            ended, status, usage = os.wait4(process.pid, os.WNOHANG)
            if ended:
                break
            if cpu_seconds(process.pid) >= turn or self.is_stopped():
                os.kill(process.pid, signal.SIGUSR1)  # libFuzzer prints its figures and leaves.
        self.record(name, log, status, usage.ru_utime + usage.ru_stime)

    def record(self, name: str, log: Path, status: int, seconds: float) -> None:
        text = log.read_text(errors="replace")
        if finding := re.search(r"Test unit written to .*/(.*)", text):
            log.rename(log.with_name(finding[1] + ".log"))
        elif status != 0 and not self.is_stopped():
            print(f"the fuzzer failed; see {log}", file=sys.stderr)
            self.failed = True
        with self.lock:
            total = self.totals[name]
            total["seconds"] += seconds
            total["executions"] += sum(map(int, re.findall(r"executed_units: (\d+)", text)[-1:]))
            total["edges"] = max([total["edges"], *map(int, re.findall(r" cov: (\d+)", text))])
            self.totals_file.write_text(json.dumps(self.totals, indent=1))
            self.running.remove(name)

    def work_until_done(self) -> None:
        while name := self.take_next():
            self.fuzz(name)

    def print_totals(self) -> None:
        print("| target | CPU seconds | executions | edges | open findings |")
        print("|---|--:|--:|--:|--:|")
        for name in self.names:
            figures = [*self.totals[name].values(), len(self.findings(name))]
            print(f"| {name} |", " | ".join(f"{figure:,.0f}" for figure in figures), "|")


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=600, help="CPU time of each target")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--work", type=Path, default=ROOT / "build/fuzz/work")
    parser.add_argument("--program", type=Path, default=ROOT / "build/fuzz/tests/fuzz/doxa_fuzz")
    options = parser.parse_args()
    for name in set(options.targets) - set(TARGETS):
        parser.error(f"there is no target '{name}'")
    options.work.mkdir(parents=True, exist_ok=True)
    names = options.targets or list(TARGETS)
    campaign = Campaign(options.program.resolve(), options.work.resolve(), names, options.seconds)
    workers = [threading.Thread(target=campaign.work_until_done) for _ in range(options.jobs)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    campaign.print_totals()
    return int(campaign.failed or any(campaign.findings(name) for name in names))


if __name__ == "__main__":
    sys.exit(main())
