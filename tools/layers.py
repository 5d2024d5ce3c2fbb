"""Checks that each folder under src/doxa includes only what docs/architecture.md lets it."""

import functools
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(?:"([^"]*)"|<(doxa/[^>]*)>)', re.MULTILINE)
CORE = ["base", "logic", "model"]
ON_EXPLICIT = [*CORE, "engine/explicit"]
# Besides its own folder. "*" stands for each subfolder alone.
MAY_INCLUDE: dict[str, list[str]] = {
    "base": [],
    "logic": ["base"],
    "model": ["base", "logic"],
    "java": ["base"],
    "lang/bdi": [*CORE, "java"],
    "lang/*": CORE,
    "engine/checks": ON_EXPLICIT,
    "engine/distributed": ON_EXPLICIT,
    "engine/first_order": ON_EXPLICIT,
    "engine/prob": ON_EXPLICIT,
    "engine/*": CORE,
    "evidence": CORE,
    "driver": [*CORE, "engine", "evidence"],
    "report": ["base", "logic", "evidence/data"],
    "api": [*CORE, "lang", "engine", "evidence", "driver", "report"],
    "cli": ["base", "api", "report"],
}
# Not even through other headers: report/ steps no model, and a search tells no story.
NEVER_SEES = {
    "report": "doxa/model/state_space.hpp",
    "engine": "doxa/model/narrator.hpp",
}
# Ranks send each other states in their saved form.
EXEMPT = "engine/distributed"


def is_under(path: str, folder: str) -> bool:
    return path.startswith(f"doxa/{folder}/")


def allowed_for(path: str) -> list[str] | None:
    for pattern, others in MAY_INCLUDE.items():
        own = pattern.replace("*", path.split("/")[2] if path.count("/") > 1 else "")
        if is_under(path, own):
            return [own, *others]
    return None


def breaches(source: Path) -> list[str]:
    """A message for each include under `source`/doxa that is no real path, or is not allowed."""

    @functools.cache
    def includes(path: str) -> list[tuple[int, str]]:
        text = (source / path).read_text() if (source / path).is_file() else ""
        return [(text.count("\n", 0, match.start()) + 1, match[1] or match[2])
                for match in INCLUDE.finditer(text)]

    def sees(path: str, header: str, seen: set[str]) -> bool:
        if path in seen:
            return False
        seen.add(path)
        return path == header or any(sees(each, header, seen) for _, each in includes(path))

    found = []
    for file in sorted(source.glob("doxa/**/*.[ch]pp*")):
        path = file.relative_to(source).as_posix()
        allowed = allowed_for(path)
        if allowed is None:
            found.append(f"{file}:1: this folder belongs to no layer")
            continue
        hidden = None if is_under(path, EXEMPT) else NEVER_SEES.get(path.split("/")[1])
        for line, header in includes(path):
            if not header.startswith("doxa/") or ".." in header or not (source / header).is_file():
                found.append(f"{file}:{line}: {header} is no path under src/")
            elif not any(is_under(header, folder) for folder in allowed):
                found.append(f"{file}:{line}: {allowed[0]}/ may not include {header}")
            elif hidden and sees(header, hidden, set()):
                found.append(f"{file}:{line}: {header} brings in {hidden}")
    return found


if __name__ == "__main__":
    messages = breaches(Path(sys.argv[1]))
    print(*messages, sep="\n", end="\n" if messages else "")
    sys.exit(1 if messages else 0)
