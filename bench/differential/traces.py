"""What Jason prints for a program, from Traces.java or from a cache."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from differential import project
from differential.server import Server

DRIVER = Path(__file__).with_name("Traces.java")
CHANCE = re.compile(r"\.random\b|\.shuffle\b")


@dataclass(frozen=True)
class Trace:
    lines: tuple[str, ...]
    end: str  # "complete", "cut" where the run went on, or "rejected" by Jason's parser.
    notes: tuple[str, ...]  # Exceptions that escaped, and threads that died.
    # All of it and the messages, in the form that bench/admits.cpp reads.
    record: tuple[str, ...] = field(compare=False)


@dataclass(frozen=True)
class Behaviour:
    traces: list[Trace]  # Each different one once.
    is_fixed: bool  # Neither timing nor chance has a say, so there is no other trace.


def _read(program: str, answer: list[str]) -> Behaviour:
    traces = []
    run: list[str] = []

    def values(key: str) -> tuple[str, ...]:
        return tuple(line.partition(" ")[2] for line in run if line.startswith(key))

    for line in answer[:-1]:
        run.append(line)
        if line.startswith("end"):
            traces.append(Trace(values("line"), values("end")[0], values("note"), tuple(run)))
            run.clear()
    return Behaviour(list(dict.fromkeys(traces)),
                     answer[-1] == "done fixed" and not CHANCE.search(program))


class Jason:
    def __init__(self, java: Path, class_path: str) -> None:
        self._server = Server(
            [str(java), "-Djava.awt.headless=true", "-XX:+UseSerialGC", "-Xmx512m",
             "-XX:TieredStopAtLevel=1", "-cp", class_path, str(DRIVER)], timeout=600)
        cache = os.environ.get("JASON_CACHE")
        self._cache = Path(cache) if cache else None

    def behaviour(self, program: str, model: Path) -> Behaviour:
        """`model` is the program, written out."""
        runs = (os.environ.get("JASON_RUNS", "10") if len(project.agents(program)) > 1
                else os.environ.get("JASON_TIMED_RUNS", "3"))
        key = hashlib.sha256(f"{runs} {program}".encode()).hexdigest()[:32]
        entry = self._cache and self._cache / key[:2] / key[2:]
        if entry and entry.exists():
            return _read(program, entry.read_text(encoding="utf-8").split("\n"))
        answer = self._server.ask([f"{runs} {model}"])
        if answer is None:
            raise SystemExit(f"bench: Jason gave no answer for this program:\n{program}")
        if entry:
            # Several tests may share the cache, and none must see half an entry.
            entry.parent.mkdir(parents=True, exist_ok=True)
            draft = entry.with_suffix(f".{os.getpid()}")
            draft.write_text("\n".join(answer), encoding="utf-8")
            draft.replace(entry)
        return _read(program, answer)

    def close(self) -> None:
        self._server.close()
