"""Fleets from the command line: their size as a parameter, and the evidence for counts."""

import json
import unittest
from pathlib import Path

from harness import ScratchTest, doxa

OFFICE = "examples/bdi/office.mas2j"
CROWDED = "AG count c: clerk. B(c, done) <= 1"


class Fleets(ScratchTest):
    def expect(self, status, words, *arguments):
        done = doxa(*arguments)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertIn(words, done.stdout + done.stderr)

    def test_a_sweep_is_saved_and_replayed(self):
        self.expect(1, "", "check", OFFICE, "n=1..3", "-f", CROWDED, "--json", "-o", "saved.json")
        runs = json.loads(Path("saved.json").read_text())["runs"]
        self.assertEqual([(result["formula"], result["verdict"])
                          for run in runs for result in run["results"]],
                         [(CROWDED, "holds"), (CROWDED, "violated"), (CROWDED, "violated")])
        self.expect(0, "", "replay", OFFICE, "saved.json")

    def test_the_report_shows_the_property_as_written(self):
        self.expect(1, "now believes done", "check", OFFICE, "n=2", "-f", CROWDED,
                    "--report", "a.html")
        self.assertIn("count c: clerk. B(c, done)", Path("a.html").read_text())

    def test_a_missing_or_bad_size(self):
        self.expect(2, "office.mas2j:6:12: error: the parameter 'n' has no value", "lint", OFFICE)
        for value in ("many", "-1", "2.5", "40000"):
            self.expect(2, "office.mas2j:6:12: error: n needs a whole number",
                        "lint", OFFICE, f"n={value}")
        self.expect(2, "no parameter 'size'", "lint", OFFICE, "n=2", "size=2")

    def test_the_size_is_shared_with_the_environment(self):
        Path("examples/bdi/room.env").write_text("parameter n = 2; rule seats(N) :- n(N);")
        Path("examples/bdi/office.ail").write_text("mas.file = office.mas2j\nenv = room.env\n")
        Path("examples/bdi/keyed.ail").write_text(
            "mas.file = office.mas2j\nenv = room.env\nn = 3\n")
        for size, arguments in ((2, [OFFICE, "--env", "examples/bdi/room.env"]),
                                (2, ["examples/bdi/office.ail"]),
                                (3, ["examples/bdi/keyed.ail"]),
                                (1, ["examples/bdi/keyed.ail", "n=1"])):
            self.expect(0, "holds", "check", *arguments,
                        "-f", f"Fact(seats({size})) & count c: clerk. true = {size}")

    def test_an_environment_need_not_know_the_size(self):
        Path("room.env").write_text("facts open;")
        self.expect(0, "", "lint", OFFICE, "n=2", "--env", "room.env")

    def test_a_count_stays_small(self):
        self.expect(0, "", "lint", OFFICE, "n=5000", "-f", "AG count c: clerk. B(c, done) <= 2500")
        self.expect(2, "2,000,000 tokens", "lint", OFFICE, "n=5000",
                    "-f", "forall c, d: clerk. B(c, done) | B(d, done)")


if __name__ == "__main__":
    unittest.main()
