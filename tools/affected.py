"""Prints, for run-clang-tidy, a pattern for each translation unit that reads a changed file.

usage: affected.py BUILD_FOLDER CHANGED_FILE...
"""

import json
import re
import sys
from pathlib import Path

from layers import INCLUDE

# A change to one of these can alter what the linter finds in any file.
SETTINGS = re.compile(r"(^|/)(\.clang-tidy|dev|CMakeLists\.txt|.*\.cmake|.*\.in)$")


def reads(file: Path, changed: set[Path], roots: list[Path], seen: set[Path]) -> bool:
    if file in seen:
        return False
    seen.add(file)
    headers = [(folder / (match[1] or match[2])).resolve()
               for match in INCLUDE.finditer(file.read_text()) for folder in [file.parent, *roots]]
    return file in changed or any(header.is_file() and reads(header, changed, roots, seen)
                                  for header in headers)


def affected(units: list[Path], names: list[str], root: Path) -> list[Path]:
    if any(SETTINGS.search(name) for name in names):
        return units
    changed = {(root / name).resolve() for name in names}
    roots = [root / "src", root / "tests"]
    return [unit for unit in units if reads(unit.resolve(), changed, roots, set())]


if __name__ == "__main__":
    commands = json.loads(Path(sys.argv[1], "compile_commands.json").read_text())
    for found in affected([Path(each["file"]) for each in commands], sys.argv[2:], Path.cwd()):
        print(f"^{re.escape(str(found))}$")
