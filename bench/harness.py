"""What the benchmarks share: timing whole processes, finding peers and printing tables."""

import math
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Word = str | int | Path
SPARE_RUNS = 3


@dataclass(frozen=True)
class Measurement:
    """One run of a program. CPU time covers the processes that it waited for."""

    wall: float
    cpu: float
    peak_bytes: int  # Of the largest single process.
    status: int
    timed_out: bool
    stdout: str
    stderr: str
    stolen: float  # The seconds for which a virtual machine's host withheld its cores.

    @property
    def is_disturbed(self) -> bool:
        return self.stolen > 0.03 * self.wall + 0.02

    def require(self, *statuses: int) -> "Measurement":
        """Ends the benchmark if the program failed, so that no failure passes for a fast run."""
        if not self.timed_out and self.status not in statuses:
            raise SystemExit(f"bench: exit status {self.status}:\n{self.stderr[-2000:]}")
        return self


def doxa() -> Path:
    """The program under test: $DOXA, or the optimised build."""
    path = Path(os.environ.get("DOXA", ROOT / "build" / "doxa")).resolve()
    if not path.is_file():
        raise SystemExit(f"bench: there is no {path}; run ./dev build")
    return path


def peer(variable: str, what: str, program: str | None = None) -> Path | None:
    """The path in an environment variable, or else `program` on PATH. Says so if it is missing."""
    named = os.environ.get(variable)
    found = named or (program and shutil.which(program))
    if found and Path(found).exists():
        return Path(found).resolve()
    problem = f"{variable} names {named}, which does not exist" if named else f"set {variable}"
    print(f"Not measured: {what} is missing ({problem}).\n", flush=True)
    return None


def _end_group(group: int) -> None:
    try:
        os.killpg(group, signal.SIGKILL)
    except ProcessLookupError:
        pass


def _stolen_seconds() -> float:
    stat = Path("/proc/stat")
    return int(stat.read_text().split()[8]) / os.sysconf("SC_CLK_TCK") if stat.exists() else 0


def _measure_once(command: list[str], timeout: float, cwd: Path | None,
                  env: Mapping[str, str]) -> Measurement:
    with tempfile.TemporaryDirectory() as name:
        out, err, peak = (Path(name) / file for file in ("out", "err", "peak"))
        # A child of Python inherits Python's peak memory; a child of GNU time starts near zero.
        gnu_time = shutil.which("time")
        prefix = [gnu_time, "-q", "-f", "%M", "-o", str(peak)] if gnu_time else []
        with out.open("wb") as stdout, err.open("wb") as stderr:
            stolen_before = _stolen_seconds()
            started = time.perf_counter()
            process = subprocess.Popen(prefix + command, stdin=subprocess.DEVNULL, stdout=stdout,
                                       stderr=stderr, cwd=cwd, env={**os.environ, **env},
                                       start_new_session=True)
        watchdog = threading.Timer(timeout, _end_group, [process.pid])
        watchdog.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
        finally:
            watchdog.cancel()
            _end_group(process.pid)
        process.returncode = os.waitstatus_to_exitcode(status)
        timed_out = wall >= timeout
        figures = peak.read_text().split() if peak.exists() else []
        kibibytes = int(figures[-1]) if figures else usage.ru_maxrss
        return Measurement(wall, wall if timed_out else usage.ru_utime + usage.ru_stime,
                           0 if timed_out else kibibytes << 10, process.returncode, timed_out,
                           out.read_text(errors="replace"), err.read_text(errors="replace"),
                           _stolen_seconds() - stolen_before)


def _median(runs: Sequence[Measurement]) -> Measurement:
    return sorted(runs, key=lambda run: run.wall)[len(runs) // 2]


def measure(command: Sequence[Word], timeout: float = 60, repeats: int = 1,
            cwd: Path | None = None, env: Mapping[str, str] | None = None) -> Measurement:
    """Runs a command `repeats` times, and returns the run with the median wall time."""
    runs: list[Measurement] = []
    while len(runs) < repeats and not (runs and runs[-1].timed_out):
        runs.append(_measure_once([str(word) for word in command], timeout, cwd, env or {}))
    return _median(runs)


def measure_undisturbed(command: Sequence[Word], timeout: float, repeats: int) -> Measurement:
    """For ratios of wall times. A run that the host disturbed is tried again, a few times."""
    runs: list[Measurement] = []
    spare = SPARE_RUNS
    while len(runs) < repeats and not (runs and runs[-1].timed_out):
        run = measure(command, timeout)
        if run.is_disturbed and spare > 0:
            spare -= 1
        else:
            runs.append(run)
    median = _median(runs)
    if median.is_disturbed:
        say(f"bench: the host withheld {median.stolen:.2f} s during a run of {median.wall:.2f} s")
    return median


def within_cpu(command: Sequence[Word], limit: int, repeats: int = 1,
               cwd: Path | None = None) -> Measurement:
    """Limits CPU seconds, so that other load on the machine does not decide who finishes."""
    limited = ["sh", "-c", f'ulimit -t {limit}; exec "$@"', "sh", *command]
    return measure(limited, timeout=60 * limit, repeats=repeats, cwd=cwd)


def measure_doxa(arguments: Sequence[Word], timeout: float = 60, repeats: int = 1) -> Measurement:
    """Bad input or an internal error ends the benchmark."""
    return measure_undisturbed([doxa(), *arguments], timeout, repeats).require(0, 1, 3)


def truth_values(results: Sequence[dict[str, str]]) -> list[str]:
    """The verdicts as a peer would give them: to one, a vacuous formula simply holds."""
    return ["holds" if each["verdict"] == "vacuous" else each["verdict"] for each in results]


def measure_threads(arguments: Sequence[Word], timeout: float, repeats: int) -> list[Measurement]:
    """The median runs on one thread and on two. They take turns, so a change in load hits both."""
    pairs = [[measure_doxa([*arguments, "--threads", threads], timeout) for threads in (1, 2)]
             for _ in range(repeats)]
    return [_median(runs) for runs in zip(*pairs)]


def geometric_mean(values: Iterable[float]) -> float:
    logarithms = [math.log(value) for value in values]
    return math.exp(sum(logarithms) / len(logarithms))


def rounded(value: float) -> str:
    """Three significant digits, and never an exponent."""
    decimals = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{max(decimals, 0)}f}"


def seconds(run: Measurement | None, cpu: bool = False) -> str:
    """A table cell with the wall or CPU seconds."""
    if run is None:
        return "not run"
    return f"> {run.wall:.0f}" if run.timed_out else rounded(run.cpu if cpu else run.wall)


def mebibytes(run: Measurement | None) -> str:
    """A table cell with the peak memory."""
    return "" if run is None or run.timed_out else rounded(run.peak_bytes / 2**20)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """A Markdown table, row by row as they come. The first `left` columns are left-aligned."""
    def print_row(cells: Iterable[object]) -> None:
        print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |", flush=True)

    print_row(header)
    print("|" + "|".join("---" if i < left else "--:" for i in range(len(header))) + "|")
    for row in rows:
        print_row(row)
    print(flush=True)


def say(message: str) -> None:
    """Progress, kept apart from the tables."""
    print(message, file=sys.stderr, flush=True)
