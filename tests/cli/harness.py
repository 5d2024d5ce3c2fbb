"""What the tests that drive the doxa program share."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DOXA_BUILD_DIR", ROOT / "build")).resolve()
DOXA = str(BUILD / "doxa")
SAMPLES = ROOT / "tests/cli/schema_1"


def doxa(*arguments, **options):
    return subprocess.run([DOXA, *map(str, arguments)], capture_output=True, text=True,
                          stdin=subprocess.DEVNULL, timeout=300, **options)


class ScratchTest(unittest.TestCase):
    """Each test works in a new folder that has a copy of the examples."""

    def setUp(self):
        self.folder = self.new_folder()

    def new_folder(self):
        folder = Path(tempfile.mkdtemp(prefix="doxa-test-"))
        self.addCleanup(shutil.rmtree, folder)
        self.addCleanup(os.chdir, ROOT)
        shutil.copytree(ROOT / "examples", folder / "examples")
        os.chdir(folder)
        return folder
