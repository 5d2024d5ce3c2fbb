"""Runs the commands that the manual and --help show, and follows the manual's links.

In a fenced block, a line that starts with "doxa" is a command, unless it has a placeholder. Words
after two spaces are a remark. After "$ ", any command is run, and the lines below it must be its
output, with "…" for what is left out.
"""

import os
import re
import shlex
import subprocess
import unittest

from harness import BUILD, ROOT, ScratchTest, doxa

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Its commands are benchmarks, which take minutes.
NOT_RUN = {"performance.md"}
PLACEHOLDER = re.compile(r"\b(MODEL|FILE|NAME|COMMAND)\b| model\.\w+")
COMMAND = re.compile(r"(doxa|\./dev run|python3 bench/\S*families\S*) +\S+ +"
                     r"('[^']*'|\S| (?! ))*|doxa \w+$")
MAY_BE_UNKNOWN = re.compile(r"--(bound|engine|timeout|max-)")
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def commands_of(page):
    """Pairs of a command and its output; None where the page does not show that."""
    for kind, block in FENCE.findall(page.read_text()):
        if kind not in ("", "sh", "console"):
            continue
        if block.startswith("$ "):
            for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                yield tuple(part.split("\n", 1))
            continue
        for line in block.splitlines():
            if (match := COMMAND.match(line)) and not PLACEHOLDER.search(match[0]):
                yield match[0], None


def pattern_for(shown):
    parts = [re.escape(part) for part in re.split(r"(?m)^…\n|…", shown)]
    return re.compile(".*".join(parts), re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", FENCE.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text()))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if "://" not in link]


class Manual(ScratchTest):
    def run_shown(self, command, shown=None):
        command = command.replace("./dev run", "doxa")
        done = subprocess.run(
            ["bash", "-c", command], capture_output=True, text=True,
            stdin=subprocess.DEVNULL, timeout=300,
            env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"})
        may_be_open = MAY_BE_UNKNOWN.search(command) or "vacuous" in (shown or "")
        allowed = {0, 1, 3} if may_be_open else {0, 1}
        self.assertIn(done.returncode, allowed if "doxa" in command else {0}, done.stderr)
        if shown is not None:
            output = done.stderr + done.stdout
            self.assertTrue(pattern_for(shown).fullmatch(output),
                            f"the page shows\n{shown}but the output is\n{output}")

    def test_commands_do_what_the_pages_show(self):
        count = 0
        for page in PAGES:
            (self.new_folder() / "bench").symlink_to(ROOT / "bench")
            for command, shown in [] if page.name in NOT_RUN else commands_of(page):
                count += 1
                with self.subTest(page=page.name, command=command):
                    self.run_shown(command, shown)
        self.assertGreater(count, 50)

    def test_each_example_runs_with_only_its_own_files(self):
        names = re.findall(r"(?m)^  (\S+)", doxa("examples").stdout)
        self.assertGreater(len(names), 15)
        for name in names:
            with self.subTest(example=name):
                command = doxa("examples", name, "-o", f"{name}.d").stdout.splitlines()[-1]
                done = doxa(*shlex.split(command)[1:], cwd=f"{name}.d")
                self.assertIn(done.returncode, {0, 1}, done.stderr)

    def test_the_examples_of_help_run(self):
        for name in re.findall(r"(?m)^  (\S+)", doxa("examples").stdout):
            doxa("examples", name)
        commands = re.findall(r"(?m)^  (\w+)  ", doxa("--help").stdout.split("Languages:")[0])
        self.assertIn("check", commands)
        for name in commands:
            shown = re.findall(r"(?m)^  (doxa .*)", doxa(name, "--help").stdout)
            self.assertTrue(shown, name)
            for command in shown:
                with self.subTest(command=command):
                    self.run_shown(command)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in links_of(page):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=link):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_links_every_page(self):
        linked = {ROOT / link.partition("#")[0] for link in links_of(PAGES[0])}
        self.assertEqual([page.name for page in PAGES[1:] if page not in linked], [])


if __name__ == "__main__":
    unittest.main()
