"""A program of any number of agents as one text, and as the files of a Jason project.

A line `//// NAME` opens a file. One of a.asl to d.asl is an agent of the project, world.env is the
environment, and any other is there to be named by the agents. Without such a line, the text is
a.asl.
"""

import re
from collections.abc import Mapping
from pathlib import Path

AGENTS = "abcd"
ENVIRONMENT = "world.env"
HEADING = "//// "


def join(files: Mapping[str, str]) -> str:
    return "".join(f"{HEADING}{name}\n{text}" for name, text in files.items())


def split(program: str) -> dict[str, str]:
    parts = re.split(rf"^{HEADING}(\w+\.\w+)\n", program, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2])) or {"a.asl": program}


def agents(program: str) -> list[str]:
    files = split(program)
    return [name for name in AGENTS if f"{name}.asl" in files]


def write(program: str, folder: Path) -> Path:
    """Replaces the files in the folder, and returns the project's own."""
    for old in folder.iterdir():
        old.unlink()
    for name, text in split(program).items():
        (folder / name).write_text(text, encoding="utf-8")
    project = folder / "test.mas2j"
    project.write_text(f"MAS test {{ agents: {'; '.join(agents(program))}; }}\n")
    return project
