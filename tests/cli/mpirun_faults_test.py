"""Meets two ranks of mpirun with each kind of fault, and with inputs that differ between them."""

import json
import os
import signal
import unittest
from pathlib import Path

from faults_test import MEMORY_LIMIT, MIXER, Job
from harness import DOXA, ScratchTest

# All ranks stay on this machine's loopback.
MPIRUN = """mpirun -n 2 --oversubscribe --bind-to none --allow-run-as-root --mca plm isolated
    --mca pml ob1 --mca btl self,vader --mca btl_vader_single_copy_mechanism none
    --mca oob_tcp_if_include lo""".split()
ENDLESS = ["check", "mixer.labs", "n=8"]
COUNTER = """
system { extern = _n  environment = a: 0  spawn = Counter: 1 }
agent Counter { interface = x: 0  Behavior = x < _n -> x <- x + 1; Behavior }
check { Small = always x of 0 < 5  Tiny = always x of 0 < 2 }
"""


@unittest.skipUnless(Path(DOXA).with_name("libdoxa_mpi.so").exists(), "built without Open MPI")
class MpirunFaults(ScratchTest):
    def setUp(self):
        super().setUp()
        Path("mixer.labs").write_text(MIXER)
        Path("counter.labs").write_text(COUNTER)
        for folder in ("out", "elsewhere"):
            Path(folder).mkdir()
        Path("out/result").write_text("precious")

    def start(self, arguments, first=":", second=":"):
        """`first` and `second` are shell commands, each of which one rank runs before doxa."""
        script = f'if [ $OMPI_COMM_WORLD_RANK = 0 ]; then {first}; else {second}; fi; exec "$@"'
        return Job([*arguments, "--json", "-o", "out/result"],
                   launcher=[*MPIRUN, "sh", "-c", script, "sh"])

    def results(self):
        self.assertEqual(os.listdir("out"), ["result"])
        runs = json.loads(Path("out/result").read_text())["runs"]
        return [result for run in runs for result in run["results"]]

    def expect_unknown(self, job, reason):
        self.assertEqual(job.finish(), 3, job.errors)
        self.assertEqual({result["verdict"] for result in self.results()}, {"unknown"})
        self.assertRegex(self.results()[0]["reason"], reason)

    def expect_refusal(self, job, message):
        self.assertEqual(job.finish(), 2, job.errors)
        self.assertIn(message, job.errors)
        self.expect_old_file()

    def expect_old_file(self):
        self.assertEqual(os.listdir("out"), ["result"])
        self.assertEqual(Path("out/result").read_text(), "precious")

    def test_timeout_on_one_rank_of_a_sweep(self):
        job = self.start(["check", "mixer.labs", "n=7..8"], second='set -- "$@" --timeout 1')
        self.expect_unknown(job, "time limit")

    def test_max_memory(self):
        job = self.start([*ENDLESS, "--max-memory", str(MEMORY_LIMIT)])
        self.expect_unknown(job, "the memory limit of 64 MiB|enough memory")
        self.assertLess(job.peak_bytes_of_one, 1.2 * MEMORY_LIMIT)

    def test_failed_allocation_on_one_rank(self):
        job = self.start([*ENDLESS, "--max-memory", "1T"], second="ulimit -d 150000")
        self.expect_unknown(job, "memory")

    def test_ctrl_c(self):
        job = self.start(ENDLESS)
        job.wait_until_busy(1)
        job.process.send_signal(signal.SIGINT)
        self.assertNotEqual(job.finish(), 0)
        self.expect_old_file()

    def test_full_disk(self):
        Path("out/result").unlink()
        Path("out/result").symlink_to("/dev/full")
        job = self.start(["check", "counter.labs", "n=3"])
        self.assertEqual(job.finish(), 2, job.errors)
        self.assertIn("cannot write", job.errors)

    def test_the_model_is_missing_on_the_second_rank(self):
        self.expect_unknown(self.start(ENDLESS, second="cd elsewhere"), "a rank left")

    def test_the_model_is_missing_on_the_first_rank(self):
        self.expect_refusal(self.start(ENDLESS, first="cd elsewhere"), "mixer.labs")

    def test_the_second_rank_refuses_a_flag(self):
        self.expect_unknown(self.start(ENDLESS, second='set -- "$@" --nonsense'), "a rank left")

    def test_the_first_rank_refuses_a_flag(self):
        self.expect_refusal(self.start(ENDLESS, first='set -- "$@" --nonsense'), "no flag")

    def test_every_rank_refuses_a_flag(self):
        self.expect_refusal(self.start([*ENDLESS, "--nonsense"]), "no flag")

    def test_ranks_with_different_models(self):
        Path("elsewhere/counter.labs").write_text(COUNTER.replace("x + 1", "x + 2"))
        job = self.start(["check", "counter.labs", "n=9"], second="cd elsewhere")
        self.expect_refusal(job, "not given the same model")

    def test_ranks_with_different_parameters(self):
        job = self.start(["check", "counter.labs"], 'set -- "$@" n=9', 'set -- "$@" n=1')
        self.expect_refusal(job, "not given the same model")

    def test_ranks_with_different_properties(self):
        job = self.start(["check", "counter.labs", "n=3"], 'set -- "$@" --property Small',
                         'set -- "$@" --property Tiny')
        self.expect_refusal(job, "not given the same model")

    def test_only_the_first_rank_needs_the_output_folder(self):
        Path("elsewhere/counter.labs").write_text(COUNTER)
        job = self.start(["check", "counter.labs", "n=3"], second="cd elsewhere")
        self.assertEqual(job.finish(), 1, job.errors)
        self.assertEqual([result["verdict"] for result in self.results()], ["holds", "violated"])


if __name__ == "__main__":
    unittest.main()
