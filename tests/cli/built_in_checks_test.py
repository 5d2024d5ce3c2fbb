"""What a person gets from `doxa check` with no property, in each format and at a terminal."""

import json
import os
import pty
import select
import signal
import subprocess
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import DOXA, ScratchTest, doxa

CAFE = "examples/bdi/cafe.mas2j"
ENDLESS = "n(0). !up. !oops. +!up : n(N) <- -+n(N + 1); !up. +!oops <- ?luck."
THROWER = """import jason.asSyntax.*;
public class Shop extends jason.environment.Environment {
  int[] shelf = new int[1];
  public boolean executeAction(String agent, Structure action) {
    if (action.getFunctor().equals("take")) {
      shelf[action.getArity()] = 1;
    }
    return true;
  }
}
"""


def verdicts(done):
    return {each["name"]: each["verdict"] for each in json.loads(done.stdout)["runs"][0]["results"]}


class Formats(ScratchTest):
    def test_the_status_is_that_of_any_check(self):
        Path("endless.asl").write_text(ENDLESS)
        self.assertEqual(doxa("check", CAFE).returncode, 1)
        self.assertEqual(doxa("check", CAFE, "--property", "no-lost-message").returncode, 0)
        for name, status in [("no-failed-goal", 1), ("no-race", 3)]:
            done = doxa("check", "endless.asl", "--property", name, "--max-states", "50")
            self.assertEqual(done.returncode, status)
        self.assertIn("did you mean 'no-race'", doxa("check", CAFE, "--property", "norace").stderr)
        for arguments in [[CAFE, "--no-properties"], ["examples/bdi/mixed.ail"]]:
            self.assertIn("no property to check", doxa("check", *arguments).stderr)

    def test_scopes_and_sweeps_apply(self):
        self.assertIn("holds (timed waits)", doxa("check", CAFE, "--timed", "-q").stdout)
        runs = json.loads(doxa("check", CAFE, "guest=1..2", "--json").stdout)["runs"]
        self.assertEqual([run["results"][-1]["verdict"] for run in runs], ["holds", "violated"])
        self.assertIn("7 of 7 answers confirmed", doxa("check", CAFE, "--cross-check").stdout)

    def test_junit_has_a_case_for_each_check(self):
        root = ElementTree.fromstring(doxa("check", CAFE, "--format", "junit").stdout)
        self.assertEqual((root.get("tests"), root.get("failures")), ("7", "3"))
        self.assertIn("Stuck at guest.asl:5", "".join(root.itertext()))

    def test_findings_replay_until_they_are_mended(self):
        Path("late.asl").write_text("!a. !b. +!a <- .wait(10); ?p. +!b <- .wait(500); +p.")
        for model, count in [(CAFE, 3), ("late.asl", 1)]:
            doxa("check", model, "--json", "-o", "saved.json")
            done = doxa("replay", model, "saved.json", "-q")
            self.assertEqual((done.returncode, done.stdout.count("replays")), (0, count))
        Path("late.asl").write_text("!a. !b. +!a <- .wait(10); ?p. +!b <- .wait(5); +p.")
        done = doxa("replay", "late.asl", "saved.json")
        self.assertEqual(done.returncode, 1)
        self.assertIn("no longer fits", done.stdout)

    def test_a_saved_finding_must_be_in_its_run(self):
        for name in ["no-missing-plan", "nobody-stuck", "no-race"]:
            saved = json.loads(doxa("check", CAFE, "--json", "--property", name).stdout)
            steps = saved["runs"][0]["results"][0]["evidence"]["steps"]
            del steps[3:]
            Path("saved.json").write_text(json.dumps(saved))
            self.assertEqual(doxa("replay", CAFE, "saved.json").returncode, 1, name)


class Java(ScratchTest):
    def check(self, deed, *arguments, java=THROWER):
        Path("Shop.java").write_text(java)
        Path("shop.mas2j").write_text("MAS shop { environment: Shop agents: ann; }")
        Path("ann.asl").write_text(f"!g. +!g <- {deed}. -!g.")
        return doxa("check", "shop.mas2j", "--json", *arguments)

    def test_exceptions_and_unknown_actions(self):
        self.assertEqual(set(verdicts(self.check("take")).values()), {"holds"})
        self.assertEqual(verdicts(self.check("take(1)"))["no-exception"], "violated")
        self.assertEqual(verdicts(self.check("dance"))["no-unknown-action"], "violated")

    def test_an_action_that_the_last_branch_serves_is_implemented(self):
        served = THROWER.replace("return", 'addPercept(Literal.parseLiteral("ok")); return')
        self.assertEqual(verdicts(self.check("dance", java=served))["no-unknown-action"], "holds")

    def test_with_a_property_only_an_exception_is_a_warning(self):
        for deed, count in [("take(1)", 1), ("dance", 0)]:
            done = self.check(deed, "-f", "G true")
            remarks = json.loads(done.stdout)["runs"][0]["remarks"]
            self.assertEqual((done.returncode, ["evidence" in each for each in remarks]),
                             (0, [True] * count))


class EndlessSpaces(ScratchTest):
    def setUp(self):
        super().setUp()
        Path("endless.asl").write_text(ENDLESS)

    def test_a_terminal_sees_findings_as_they_come_and_ctrl_c_gives_the_report(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([DOXA, "check", "endless.asl"], stdout=subprocess.PIPE, stderr=theirs,
                              text=True, env={**os.environ, "TERM": "xterm"}) as process:
            os.close(theirs)
            seen = b""
            deadline = time.monotonic() + 60
            while b"Failed goal" not in seen and time.monotonic() < deadline:
                seen += os.read(ours, 4096) if select.select([ours], [], [], 1)[0] else b""
            process.send_signal(signal.SIGINT)
            report = process.communicate(timeout=60)[0]
        self.assertIn(b"Failed goal at endless.asl:1", seen)
        self.assertIn(b"1 finding", seen)
        self.assertEqual(process.returncode, 1)
        for words in ["Failed goal at", "interrupted", "Covered: 2 of 2 plans", "above all 'n'"]:
            self.assertIn(words, report)

    def test_without_a_terminal_only_the_result_is_written(self):
        done = doxa("check", "endless.asl", "--json", "--timeout", "0.3")
        self.assertEqual(done.stderr, "")
        self.assertEqual(verdicts(done)["no-failed-goal"], "violated")

    def test_findings_survive_the_memory_limit(self):
        done = doxa("check", "endless.asl", "--max-memory", "48M")
        self.assertEqual(done.returncode, 1)
        self.assertIn("memory limit", done.stdout)


if __name__ == "__main__":
    unittest.main()
