"""Past a limit of docs/limits.md comes a refusal; below it, no pass runs out of stack."""

import unittest

from program import MEBIBYTE, USUAL_STACK, InputTest, doxa
from shapes import DEEP, WIDE, shape

MAX_NESTING = 1000
MAX_AGENTS = 32_767
SHORT_CHECK = ["-f", "AG true", "--max-states", "5", "--engine", "explicit", "--threads", "1",
               "--json"]


class Limits(InputTest):
    def write(self, model, size=1):
        return model.write(self.new_folder(), size)

    def lint(self, model, size=1):
        return doxa("lint", *self.write(model, size))

    def assert_checked(self, arguments, stack):
        finished = doxa("check", *arguments, *SHORT_CHECK, stack=stack)
        self.assertIn(finished.returncode, (0, 1, 3), finished.stderr[:2000])

    def test_nesting(self):
        for model in DEEP:
            with self.subTest(f"{model.language}: {model.name}"):
                deepest = (MAX_NESTING - 10) // model.levels
                self.assertEqual(self.lint(model, deepest).returncode, 0)
                self.assert_refused(self.lint(model, MAX_NESTING + 200), "levels deep")
                # A quarter of the depth in a quarter of the stack shows as much, and is quicker.
                self.assert_checked(self.write(model, deepest // 4), USUAL_STACK // 4)

    def test_long_rows_take_no_recursion(self):
        slow_to_search = ("agents", "agent types", "belief bases")
        for model in (each for each in WIDE if each.name not in slow_to_search):
            with self.subTest(f"{model.language}: {model.name}"):
                self.assert_checked(self.write(model, 400), USUAL_STACK // 64)

    def test_counts(self):
        for model, words in (
            (shape("labs", "", agents=str(MAX_AGENTS + 1)), "at most 32767 agents"),
            (shape("labs", "", cells="1048577"), "at most 1048576 cells"),
            (shape("labs", "", cells="1048576, 2147483647"), "at most 1048576 cells"),
            (shape("ispl", "", variables="v : 0..4294967296;"), "at most 4294967296 values"),
            (shape("omas", "", bound="1000"), "at most"),
        ):
            with self.subTest(model.fillings):
                self.assert_refused(self.lint(model), words)

    def test_what_multiplies(self):
        members = "".join(f"Agent B{i} Actions = {{}}; Protocol: end Protocol "
                          "Evolution: end Evolution end Agent\n" for i in range(4100))
        shared = "".join(f"v{i} : boolean;" for i in range(4000))
        model = self.new_folder() / "m.ispl"
        model.write_text(f"""Semantics = Interleaved;
            Agent Environment Obsvars: {shared} end Obsvars Actions = {{}};
            Protocol: end Protocol Evolution: end Evolution end Agent {members}
            Evaluation p if true; end Evaluation InitStates true; end InitStates
            Formulae p; end Formulae""")
        self.assert_refused(doxa("lint", model), "at most 16000000 pairs")
        branches = shape("labs", "", process="Skip« || Skip»")
        self.assert_refused(self.lint(branches, 5000), "this behaviour is too large")

    def test_the_largest_range_loads(self):
        widest = shape("ispl", "", variables="v : 1..4294967296;")
        self.assertEqual(self.lint(widest).returncode, 0)

    def test_a_huge_file_is_not_read(self):
        model, = self.write(shape("can", ""))
        with open(model, "r+b") as file:
            file.truncate(4096 * MEBIBYTE)  # It takes no room on the disk.
        self.assert_refused(doxa("lint", model), "larger than 1024 MiB")
        self.assert_refused(doxa("lint", "/dev/zero", "--lang", "can"), "not a text file")

    def test_loading_ends_at_a_hundred_errors(self):
        for model in (shape("can", "", body="aa«; missing$i»"),
                      shape("ispl", "", "«missing$i\n»"),
                      shape("gwendolen", "", psl="T\n«k$i: B(nobody, p)\n»")):
            with self.subTest(model.language):
                finished = doxa("check", *self.write(model, 300))
                self.assert_refused(finished, "further errors are not shown")
                self.assertEqual(finished.stderr.count(": error: "), 100)

    def test_a_formula_full_of_errors_is_not_dropped(self):
        model = self.write(shape("ispl", ""))
        self.assert_refused(doxa("check", *model, "-f", "@" * 300), "unexpected character '@'")


if __name__ == "__main__":
    unittest.main()
