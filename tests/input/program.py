"""Runs doxa under caps on memory, stack and CPU time, so that a runaway fails a test."""

import os
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOXA = Path(os.environ.get("DOXA_BUILD_DIR", ROOT / "build")).resolve() / "doxa"
MEBIBYTE = 1 << 20
USUAL_STACK = 8 * MEBIBYTE
MEMORY = 2048 * MEBIBYTE
CPU_SECONDS = 60
sys.path.insert(0, str(ROOT / "bench"))


def doxa(*arguments, stack=USUAL_STACK):
    def set_caps():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_STACK, (stack, stack))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    return subprocess.run([DOXA, *arguments], capture_output=True, text=True, preexec_fn=set_caps,
                          stdin=subprocess.DEVNULL)


class InputTest(unittest.TestCase):
    def new_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def assert_refused(self, finished, words):
        self.assertEqual(finished.returncode, 2, finished.stderr[:2000])
        self.assertIn(words, finished.stderr)
