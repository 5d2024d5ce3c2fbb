"""Java environments through the whole program: probabilities, saved results and the report."""

import json
import unittest
from pathlib import Path

from harness import ScratchTest, doxa

LIFT = ["examples/bdi/lift.ail", "-p", "examples/bdi/lift.psl"]


class JavaTest(ScratchTest):
    def test_weighs_random_values(self):
        done = doxa("check", LIFT[0], "-f", "Pmax=? [F Field(door) = JAMMED]", "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["runs"][0]["results"][0]["rounded"], "0.1")

    def test_replays_a_saved_run_until_the_java_changes(self):
        self.assertEqual(doxa("check", *LIFT, "--json", "-o", "saved.json").returncode, 1)
        again = doxa("replay", LIFT[0], "saved.json")
        self.assertEqual(again.returncode, 0, again.stdout + again.stderr)
        source = Path("examples/bdi/Lift.java")
        source.write_text(source.read_text().replace("< 0.1", "< 0"))
        self.assertIn("no longer fits", doxa("replay", LIFT[0], "saved.json").stdout)

    def test_counts_the_same_states_with_any_number_of_threads(self):
        counts = {json.dumps(json.loads(doxa("explore", LIFT[0], "--json", "--threads", threads)
                                        .stdout)["runs"][0]["states"]) for threads in (1, 4)}
        self.assertEqual(len(counts), 1)

    def test_names_the_field_that_grows(self):
        source = Path("examples/bdi/Lift.java")
        source.write_text(source.read_text().replace("floor = target;", "floor++; target = -1;")
                          .replace("new NumberTermImpl(floor)", "new NumberTermImpl(target)"))
        agent = Path("examples/bdi/lift.gwen")
        agent.write_text(agent.read_text().replace(", *at(Floor)", ""))
        done = doxa("check", LIFT[0], "-f", "AG Field(floor) >= 0", "--max-states", 5000)
        self.assertEqual(done.returncode, 3)
        self.assertIn("differ in their fields, above all 'floor'", done.stdout)

    def test_reports_the_java_source(self):
        doxa("check", *LIFT, "--report", "lift.html")
        page = Path("lift.html").read_text()
        self.assertIn("door = Door.JAMMED;", page)
        self.assertIn("sets door", page)


if __name__ == "__main__":
    unittest.main()
