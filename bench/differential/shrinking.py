"""Makes a program smaller for as long as it shows a difference."""

import re
from collections.abc import Callable, Iterator

from differential import project

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|<-|<:|\|&\||\|\|\||\.(?=\s|$)|\S')


def _without_lines(program: str) -> Iterator[str]:
    """Generators put each plan on a line of its own."""
    files = project.split(program)
    for name in files if len(files) > 1 else ():
        yield project.join({other: text for other, text in files.items() if other != name})
    lines = program.splitlines(keepends=True)
    for size in (4, 1):
        for start in range(0, len(lines), size):
            if not any(line.startswith(project.HEADING) for line in lines[start:start + size]):
                yield "".join(lines[:start] + lines[start + size:])


def _without_deeds(program: str) -> Iterator[str]:
    """Also without contexts, and with a block in the place of the deed that holds it."""
    starts: list[int | None] = [None]  # Of the deed that is open at each depth.
    blocks: list[list[str]] = [[]]
    context = None
    opened = []
    for token in TOKEN.finditer(program):
        text, start = token.group(), starts[-1]
        if text == ":" and len(starts) == 1 and program[token.start() - 1] == " ":
            context = token.start()
        elif text == "<-":
            if context is not None and len(starts) == 1:
                yield program[:context] + program[token.start():]
            starts[-1], context = token.end(), None
        elif text in "([{":
            starts.append(token.end() if text == "{" else None)
            blocks.append([])
            opened.append(token.end())
        elif text in ";.)]}" and (text != "." or program[token.end():token.end() + 1].isspace()):
            if start is not None:
                if text == ";":
                    yield program[:start] + program[token.end():]
                elif program[start - 1] == ";":
                    yield program[:start - 1] + program[token.start():]
                for block in blocks[-1]:
                    yield program[:start] + block + program[token.start():]
            blocks[-1] = []
            starts[-1] = token.end() if text == ";" and start is not None else None
            if text in ")]}" and opened:
                starts.pop()
                blocks.pop()
                inside = program[opened.pop():token.start()]
                blocks[-1] += [inside] if text == "}" else []


def shrink(program: str, still_shows: Callable[[str], bool]) -> str:
    while True:
        before = program
        for candidates in (_without_lines, _without_deeds):
            index = 0
            while index < len(smaller := list(candidates(program))):
                if project.agents(smaller[index]) and still_shows(smaller[index]):
                    program = smaller[index]
                else:
                    index += 1
        if program == before:
            return program
