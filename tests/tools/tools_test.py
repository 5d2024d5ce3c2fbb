"""The scripts behind `./dev lint` find what they are there to find."""

import importlib
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))
layers = importlib.import_module("layers")
affected = importlib.import_module("affected").affected


class Tools(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name, *includes):
        path = self.root / "src/doxa" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f'#include "{each}"\n' for each in includes))
        return path

    def test_layers(self):
        for name in ["base/a", "lang/x/a", "engine/explicit/a", "model/state_space"]:
            self.write(name + ".hpp")
        self.write("evidence/data/a.hpp", "doxa/model/state_space.hpp")
        for name, header, complaint in [
            ("lang/x/b.cpp", "doxa/lang/x/a.hpp", None),
            ("engine/prob/b.cpp", "doxa/engine/explicit/a.hpp", None),
            ("engine/sat/b.cpp", "doxa/engine/explicit/a.hpp", "may not include"),
            ("lang/y/b.cpp", "doxa/lang/x/a.hpp", "may not include"),
            ("evidence/b.cpp", "doxa/engine/explicit/a.hpp", "may not include"),
            ("report/b.cpp", "doxa/evidence/data/a.hpp", "brings in"),
            ("base/b.cpp", "a.hpp", "no path"),
            ("base/b.cpp", "doxa/base/../lang/x/a.hpp", "no path"),
            ("misc/b.cpp", "doxa/base/a.hpp", "no layer"),
        ]:
            with self.subTest(name=name, header=header):
                path = self.write(name, header)
                found = layers.breaches(self.root / "src")
                path.unlink()
                self.assertEqual([complaint in each for each in found], [True] if complaint else [])

    def test_a_change_affects_the_units_that_read_it(self):
        self.write("base/a.hpp")
        self.write("logic/a.hpp", "doxa/base/a.hpp")
        units = [self.write("logic/a.cpp", "doxa/logic/a.hpp"), self.write("base/b.cpp")]
        for changed, wanted in [("src/doxa/base/a.hpp", units[:1]), ("README.md", []),
                                ("src/doxa/base/b.cpp", units[1:]), (".clang-tidy", units)]:
            self.assertEqual(affected(units, [changed], self.root), wanted, changed)


if __name__ == "__main__":
    unittest.main()
