"""Makes one allocation fail at a time, from the loading of a model to the writing of its results.

A memory limit meets the largest consumer. This also reaches the code that rarely is one.
"""

import json
import os
import unittest
from unittest import mock

from harness import BUILD, SAMPLES, doxa

PRELOAD = str(BUILD / "tests/cli/libfailing_malloc.so")
TRIES_PER_COMMAND = 1000


def with_failing_call(number, *arguments):
    environment = {**os.environ, "LD_PRELOAD": PRELOAD, "DOXA_FAILING_CALL": str(number)}
    return doxa(*arguments, "--json", env=environment)


def calls_of(done):
    return int(done.stderr.splitlines()[-1])


def verdicts_of(done):
    runs = json.loads(done.stdout)["runs"] if done.stdout else []
    return [result["verdict"] for run in runs for result in run["results"]]


class FailedAllocation(unittest.TestCase):
    def expect_to_survive(self, *arguments):
        first = calls_of(with_failing_call(0, "check"))
        whole = with_failing_call(0, *arguments)
        stride = max(1, (calls_of(whole) - first) // TRIES_PER_COMMAND)
        noticed = 0
        for number in range(first, calls_of(whole), stride):
            done = with_failing_call(number, *arguments)
            context = f"call {number}: {done.stderr}"
            cannot_open_file = done.returncode == 2 and "Cannot allocate memory" in done.stderr
            if not cannot_open_file:
                self.assertIn(done.returncode, (whole.returncode, 3), context)
            for verdict, right in zip(verdicts_of(done), verdicts_of(whole)):
                self.assertIn(verdict, (right, "unknown"), context)
            noticed += "memory ran out" in done.stdout + done.stderr
        self.assertGreater(noticed, 0)

    def test_a_simulated_run(self):
        self.expect_to_survive("run", SAMPLES / "tally.labs", "n=2", "--steps", "3", "--seed", "1")

    def test_probabilities(self):
        self.expect_to_survive("check", SAMPLES / "barista.can")

    def test_a_report(self):
        self.expect_to_survive("check", SAMPLES / "lift.ispl", "--engine", "explicit",
                               "--report", os.devnull)

    def test_an_engine_in_a_process_of_its_own(self):
        self.expect_to_survive("check", SAMPLES / "lift.ispl", "--engine", "ic3")

    def test_that_process_alone(self):
        with mock.patch.dict(os.environ, DOXA_SPARE_PARENT="1"):
            self.test_an_engine_in_a_process_of_its_own()


if __name__ == "__main__":
    unittest.main()
