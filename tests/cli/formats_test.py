"""The JSON fits its published schema, and the JUnit XML says what a CI service needs."""

import json
import unittest
from pathlib import Path
from xml.etree import ElementTree

import jsonschema

from harness import ROOT, SAMPLES, ScratchTest, doxa

SCHEMA = json.loads((ROOT / "docs/result.schema.json").read_text())
UAV = "examples/can/uav.can"
COURIER = "examples/can/courier.can"
PHILOSOPHERS = "examples/labs/philosophers.labs"


def closed(schema):
    """The same schema without room for new fields, so that one it omits is an error."""
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **copy} if "properties" in schema else copy


def field_names(value):
    if isinstance(value, list):
        return set().union(*map(field_names, value))
    if isinstance(value, dict):
        return set(value).union(*map(field_names, value.values()))
    return set()


class Json(ScratchTest):
    validator = jsonschema.Draft202012Validator(closed(SCHEMA))

    def test_every_kind_of_result_fits_the_schema_and_every_field_occurs(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        Path("hello.asl").write_text('!greet. +!greet <- .print("hello").')
        Path("count.asl").write_text("n(0). !up. +!up : n(N) <- -+n(N + 1); !up.")
        Path("ticks.asl").write_text('n(0). !up. !end. +!end <- .wait(25); .drop_all_desires. '
                                     '+!up : n(N) <- -+n(N + 1); .wait(10); !up.')
        doxa("check", UAV, "--json", "-o", "saved.json")
        cases = [
            ["check", "examples/can/patrol.can", "-p", "examples/can/patrol.txt", "--cross-check"],
            ["check", UAV, "--max-states", "3"],
            ["check", COURIER, "--exact", "-f", "Rmax=? [F false]"],
            ["check", COURIER, "--property", "Pmax success", "--save-strategy", "best.json"],
            ["run", COURIER, "--follow", "best.json", "--follow-for", "Pmax success"],
            ["check", SAMPLES / "lift.ispl"],
            ["check", SAMPLES / "lift.ispl", "--fairness", "false"],
            ["check", SAMPLES.parents[1] / "lang/ispl/corners/fair_atl.ispl"],
            ["check", SAMPLES / "post.gwen", "-p", SAMPLES / "post.psl"],
            ["check", SAMPLES / "library.omas"],
            ["check", PHILOSOPHERS, "n=2..3", "lefties=0"],
            ["check", SAMPLES / "tally.labs", "n=8", "--engine", "explicit", "--no-properties",
             "-f", "AG total >= 0"],
            ["explore", PHILOSOPHERS, "n=4", "lefties=0", "--engine", "explicit"],
            ["explore", UAV, "--max-states", "3"],
            ["run", "hello.asl"],
            ["run", UAV, "--runs", "20"],
            ["run", COURIER, "--runs", "20", "--steps", "50"],
            ["check", SAMPLES / "post.gwen", "-f", "G !B(buyer, parcl)", "--allow", "vacuous"],
            ["check", "count.asl", "-f", "EF B(count, n(1))", "--max-states", "100"],
            ["check", "examples/bdi/cafe.mas2j"],
            ["check", "count.asl", "--max-states", "100"],
            ["check", "ticks.asl", "--max-states", "100"],
            ["replay", "examples/can/uav_sequential.can", "saved.json"],
            ["lint", UAV, "-f", "AG ("],
            ["--nonsense"],
        ]
        seen = set()
        for arguments in cases:
            with self.subTest(arguments=arguments):
                result = json.loads(doxa(*arguments, "--json").stdout)
                self.validator.validate(result)
                seen |= field_names(result)
        described = {name for part in [SCHEMA, *SCHEMA["$defs"].values()]
                     for name in part.get("properties", {})}
        self.assertEqual(described - seen, set())

    def test_the_saved_samples_fit_it(self):
        for path in SAMPLES.glob("*.json"):
            with self.subTest(sample=path.name):
                self.validator.validate(json.loads(path.read_text()))

    def test_it_refuses_a_wrong_result(self):
        result = json.loads(doxa("check", UAV, "--json").stdout)
        result["runs"][0]["results"][0]["verdict"] = "true"
        self.assertFalse(jsonschema.Draft202012Validator(SCHEMA).is_valid(result))


class Junit(ScratchTest):
    def junit(self, status, *arguments):
        done = doxa("check", *arguments, "--format", "junit", errors="surrogateescape")
        self.assertEqual(done.returncode, status, done.stderr)
        root = ElementTree.fromstring(done.stdout.encode(errors="surrogateescape"))
        for part in [root, *root]:
            for count, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
                self.assertEqual(int(part.get(count)), len(list(part.iter(tag))))
        return root

    def test_a_violation_is_a_failure_with_its_story_and_a_question_passes(self):
        root = self.junit(1, UAV)
        self.assertEqual((root.get("tests"), root.get("failures")), ("4", "1"))
        self.assertIn("does '", root.find(".//testcase[@name='always succeeds']/failure").text)

    def test_an_unknown_verdict_and_bad_input_are_errors(self):
        unknown = self.junit(3, UAV, "--max-states", "3").find(".//error")
        self.assertIn("limit of 3 states", unknown.get("message"))
        self.assertEqual(self.junit(2, UAV, "-f", "AG (").get("errors"), "1")
        self.assertEqual(self.junit(2, UAV, "--nonsense").get("errors"), "1")

    def test_each_point_of_a_sweep_is_a_suite_and_warnings_are_kept(self):
        root = self.junit(1, PHILOSOPHERS, "n=2..3", "lefties=0")
        self.assertEqual([suite.get("name").split(", ")[1] for suite in root],
                         ["n=2", "n=3", "messages"])
        self.assertIn("vacuous", root.find(".//system-err").text)

    def test_names_stay_text(self):
        model = Path("<a>&\"\x01\udcff.can")
        model.write_text(Path(UAV).read_text())
        Path("names.txt").write_text('"]]></testcase> & co": AG memory_free\n')
        root = self.junit(1, model, "--no-properties", "-p", "names.txt")
        self.assertEqual(root.find(".//testcase").get("name"), "]]></testcase> & co")
        self.assertEqual(root[0].get("name"), "<a>&\"\\x01\ufffd.can, belief base 1")


if __name__ == "__main__":
    unittest.main()
