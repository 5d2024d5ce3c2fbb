"""Meets each engine, in the middle of work that it cannot finish, with each kind of fault.

doxa must end with its documented status, claim no verdict, and leave no process and no file behind.
With -v, this prints how long each ending took and how much memory was used.
"""

import json
import os
import resource
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

from harness import DOXA, ScratchTest, doxa

MEBIBYTE = 1 << 20
MEMORY_LIMIT = 64 * MEBIBYTE
# Only a process that ignores the fault takes this long, however busy the machine is.
HANG_SECONDS = 240

# That no mix ever reaches the target is far too hard to prove or refute.
MIXER = """
system { extern = _n  environment = a: 1; b: 2; c: 3  spawn = Mixer: _n }
agent Mixer {
  interface = x: id
  Behavior = { x <- (x * a + b) % 32749; a, b, c <-- b, c, (c * x + id) % 32719 }; Behavior
}
check { Misses = always a != 31111 or b != 29999 or c != 12345 or x of 0 != 7 or x of 1 != 7 }
"""


def gambler(coins):
    tosses = [f"toss{i}" for i in range(coins)]
    actions = [f"{toss} : true <- 1/3 <{{}}, {{won_{toss}}}>, 2/3 <{{}}, {{}}>" for toss in tosses]
    return "\n".join(["// Beliefs", "1. keen", "// Events", "play", "// Plans",
                      f"play : true <- {' || '.join(tosses)}.", "// Actions", *actions, ""])


WORKLOADS = {
    **{engine: ["check", "mixer.labs", f"n={agents}", "--engine", engine]
       for engine, agents in [("auto", 60), ("explicit", 8), ("bdd", 8), ("bmc-bdd", 8),
                              ("bmc-sat", 40), ("ic3", 60)]},
    "explicit, on CAN": ["check", "gambler.can", "--no-properties", "-f", "AF @finished",
                         "--engine", "explicit"],
    "prob": ["check", "gambler.can", "--no-properties", "-f", "P>=1 [F @finished]"],
    "first-order": ["check", "examples/omas/sir.omas", "b=20", "--property",
                    "contacts are mutual and present"],
}


def live_processes(session):
    """Each process of the session that has not ended, with the processor seconds it has used."""
    found = {}
    for entry in filter(str.isdigit, os.listdir("/proc")):
        try:
            if os.getsid(int(entry)) == session:
                fields = Path("/proc", entry, "stat").read_text().rpartition(")")[2].split()
                if fields[0] != "Z":
                    found[entry] = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        except OSError:
            continue
    return found


def kibibytes(process, file, field):
    try:
        lines = Path("/proc", process, file).read_text().splitlines()
    except OSError:
        return 0
    return sum(int(line.split()[1]) for line in lines if line.startswith(field))


class Job:
    """doxa in a session of its own, so that all its processes can be found."""

    def __init__(self, arguments, limits=(), stdout=subprocess.DEVNULL, launcher=()):
        def set_limits():
            for kind, value in limits:
                resource.setrlimit(kind, (value, value))

        self.process = subprocess.Popen(
            [*launcher, DOXA, *arguments], stdin=subprocess.DEVNULL, stdout=stdout,
            stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=set_limits)
        self.peak_bytes = 0
        self.peak_bytes_of_one = 0
        self.errors = ""

    def wait_until(self, condition):
        deadline = time.monotonic() + HANG_SECONDS
        while not condition(processes := live_processes(self.process.pid)):
            if time.monotonic() > deadline:
                os.killpg(self.process.pid, signal.SIGKILL)
                self.process.communicate()
                raise AssertionError(f"{self.process.args} hangs")
            together = sum(kibibytes(each, "smaps_rollup", "Pss:") for each in processes)
            alone = [kibibytes(each, "status", "VmHWM:") for each in processes]
            self.peak_bytes = max(self.peak_bytes, 1024 * max([together, *alone]))
            self.peak_bytes_of_one = max(self.peak_bytes_of_one, 1024 * max(alone))
            time.sleep(0.01)

    def wait_until_busy(self, seconds=0.15):
        self.wait_until(lambda processes: not processes or sum(processes.values()) >= seconds)

    def finish(self):
        """Returns the status, once no process is left."""
        started = time.monotonic()
        self.wait_until(lambda processes: not processes)
        self.errors = self.process.stderr.read()
        self.process.stderr.close()
        if "-v" in sys.argv:
            print(f"\n{time.monotonic() - started:5.2f} s {self.peak_bytes / MEBIBYTE:4.0f} MiB",
                  *self.process.args[1:], end=" ")
        return self.process.wait()


class Faults(ScratchTest):
    def setUp(self):
        super().setUp()
        Path("mixer.labs").write_text(MIXER)
        Path("gambler.can").write_text(gambler(24))
        Path("out").mkdir()

    def for_each_engine(self, try_fault):
        for name, arguments in WORKLOADS.items():
            with self.subTest(engine=name):
                Path("out/result").write_text("precious")
                try_fault(arguments)
                self.assertEqual(os.listdir("out"), ["result"])

    def start(self, arguments, limits=()):
        return Job([*arguments, "--json", "-o", "out/result"], limits)

    def expect_unknown(self, job, reason):
        self.assertEqual(job.finish(), 3, job.errors)
        for result in json.loads(Path("out/result").read_text())["runs"][0]["results"]:
            self.assertEqual(result["verdict"], "unknown")
            self.assertIn(reason, result["reason"])

    def expect_old_file(self, job, status, message=""):
        self.assertEqual(job.finish(), status, job.errors)
        self.assertIn(message, job.errors)
        self.assertEqual(Path("out/result").read_text(), "precious")

    def test_timeout(self):
        self.for_each_engine(lambda arguments: self.expect_unknown(
            self.start([*arguments, "--timeout", "0.2"]), "the time limit of 0.2 s"))

    def test_max_memory(self):
        def try_fault(arguments):
            job = self.start([*arguments, "--max-memory", str(MEMORY_LIMIT)])
            self.expect_unknown(job, "the memory limit of 64 MiB")
            self.assertLess(job.peak_bytes, 1.2 * MEMORY_LIMIT)
        self.for_each_engine(try_fault)

    def test_failed_allocation(self):
        self.for_each_engine(lambda arguments: self.expect_unknown(
            self.start([*arguments, "--max-memory", "1T"], [(resource.RLIMIT_AS, MEMORY_LIMIT)]),
            "memory ran out"))

    def test_ctrl_c(self):
        def try_fault(arguments):
            job = self.start(arguments)
            job.wait_until_busy()
            os.killpg(job.process.pid, signal.SIGINT)
            self.expect_unknown(job, "interrupted")
        self.for_each_engine(try_fault)

    def test_being_killed(self):
        def try_fault(arguments):
            job = self.start(arguments)
            job.wait_until_busy()
            job.process.kill()
            self.expect_old_file(job, -signal.SIGKILL)
        self.for_each_engine(try_fault)

    def test_full_disk(self):
        self.for_each_engine(lambda arguments: self.expect_old_file(
            self.start([*arguments, "--timeout", "0.05"], [(resource.RLIMIT_FSIZE, 100)]),
            2, "cannot write"))

    def test_a_report_that_cannot_be_written_leaves_one_json_document(self):
        done = doxa("check", "examples/can/uav.can", "--json", "--report", "/dev/full")
        self.assertEqual(done.returncode, 2)
        self.assertIn("cannot write", done.stderr)
        self.assertTrue(json.loads(done.stdout)["runs"][0]["results"])

    def test_closed_pipe(self):
        def try_fault(arguments):
            job = Job(arguments, stdout=subprocess.PIPE)
            job.process.stdout.close()
            self.assertEqual(job.finish(), 3, job.errors)
            self.assertNotIn("error", job.errors)
        self.for_each_engine(try_fault)

    def test_the_simulator(self):
        endless = ["run", "mixer.labs", "n=8", "--runs", "1000000000", "--threads", "4"]
        for arguments, reason in [(["--timeout", "0.2"], "time limit"), ([], "interrupted")]:
            with self.subTest(reason=reason):
                job = self.start([*endless, *arguments])
                if not arguments:
                    job.wait_until_busy()
                    job.process.send_signal(signal.SIGINT)
                self.assertEqual(job.finish(), 0, job.errors)
                run = json.loads(Path("out/result").read_text())["runs"][0]
                self.assertIn(reason, run["sampling"]["reason"])
                self.assertEqual(run["results"][0]["verdict"], "unknown")

        Path("out/result").write_text("precious")
        self.expect_old_file(
            self.start([*endless, "--timeout", "0.05"], [(resource.RLIMIT_FSIZE, 100)]), 2)
        job = Job(endless, stdout=subprocess.PIPE)
        job.process.stdout.close()
        self.assertEqual((job.finish(), job.errors), (0, ""))

        # For JSON the whole run is kept, so it needs ever more memory.
        kept = ["run", "mixer.labs", "n=8", "--steps", "0"]
        job = self.start([*kept, "--max-memory", str(MEMORY_LIMIT)])
        self.expect_old_file(job, 3, "memory limit")
        self.assertLess(job.peak_bytes, 1.2 * MEMORY_LIMIT)
        self.expect_old_file(
            self.start([*kept, "--max-memory", "1T"], [(resource.RLIMIT_AS, MEMORY_LIMIT)]),
            3, "memory ran out")

    def test_while_the_model_loads(self):
        os.mkfifo("never_written.can")
        Path("out/result").write_text("precious")
        self.expect_old_file(self.start(["check", "never_written.can", "--timeout", "0.1"]),
                             3, "time limit of 0.1 s was reached before the model was loaded")

        crowd = ["check", "examples/labs/election.labs", "n=1000"]
        job = self.start([*crowd, "--max-memory", str(MEMORY_LIMIT)])
        self.expect_old_file(job, 3, "memory limit")
        self.assertLess(job.peak_bytes, 1.2 * MEMORY_LIMIT)
        self.expect_old_file(
            self.start([*crowd, "--max-memory", "1T"], [(resource.RLIMIT_AS, MEMORY_LIMIT)]),
            3, "memory ran out")
        job = self.start(crowd)
        job.wait_until_busy()
        job.process.send_signal(signal.SIGINT)
        self.expect_old_file(job, 3, "interrupted")

    def test_a_limit_leaves_the_rest_of_a_sweep_unknown(self):
        done = doxa("check", "mixer.labs", "n=8..10", "--timeout", "0.3", "--json")
        self.assertEqual(done.returncode, 3)
        self.assertEqual([(run["parameters"]["n"], run["results"][0]["verdict"])
                          for run in json.loads(done.stdout)["runs"]],
                         [(8, "unknown"), (9, "unknown"), (10, "unknown")])

    def test_an_export_of_several_files_leaves_all_or_none(self):
        export = ["export", "examples/can/uav.can", "--format", "prism", "-o"]
        doxa(*export, "whole")
        room = Path("whole.sta").stat().st_size - 1
        self.assertLess(Path("whole.tra").stat().st_size, room)
        self.assertEqual(Job([*export, "out/part"], [(resource.RLIMIT_FSIZE, room)]).finish(), 2)
        self.assertEqual(os.listdir("out"), [])

    def test_being_killed_in_the_middle_of_writing(self):
        Path("out/result").write_text("precious")
        job = Job(["run", "mixer.labs", "n=8", "--steps", "0", "-o", "out/result"])
        job.wait_until_busy()
        job.process.terminate()
        self.expect_old_file(job, -signal.SIGTERM)
        self.assertEqual(os.listdir("out"), ["result"])


if __name__ == "__main__":
    unittest.main()
