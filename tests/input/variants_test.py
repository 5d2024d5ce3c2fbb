"""Every kind of file, saved in every way, gives the clean file's result or names the cause."""

import json
import re
import subprocess
import unittest
from dataclasses import dataclass

from program import InputTest, doxa
from shapes import shape

CHECK = ["--engine", "explicit", "--threads", "1"]
NO_BREAK = "\u00a0"


@dataclass
class Kind:
    """The file `name` of a small model. The model's verdicts depend on it."""

    name: str
    comment: str
    model: object


PROPERTY_LINES = '"p comes": AF p\nnever: AG !p\nWhenever not p, eventually p.'
KINDS = [
    Kind("m.can", "//", shape("can", "")),
    Kind("m.ispl", "--", shape("ispl", "", formula="AG (p -> AF !p)")),
    Kind("m.txt", "#", shape("ispl", "", PROPERTY_LINES)),
    Kind("m.txt", "#", shape("can", "", "AG !@failure")),
    Kind("m.labs", "#", shape("labs", "")),
    Kind("m.omas", "//", shape("omas", "", formula='true;\nproperty "p comes": EF Pp(_)')),
    Kind("m.gwen", "//", shape("gwendolen", "", beliefs='says("hello")')),
    Kind("m.psl", "//", shape("gwendolen", "", psl='<> B(ann, q)\n2 : [] B(ann, says("no"))')),
    Kind("m.asl", "//", shape("agentspeak", "", "F B(m, q)", clauses="says('hello').")),
    Kind("m.mas2j", "//", shape("mas2j", "", "F B(a2, q)", agents='a [beliefs="q"] #2;')),
    Kind("m.gl", "%", shape("goal", "", "F B(goal_agent, q)", beliefs="says('hello').")),
    Kind("m.env", "//", shape("env", "", "F Fact(q)", facts='says("hello")')),
    Kind("m.ail", "#", shape("env", "", "F Fact(q)")),
    Kind("m.jpf", "#", shape("jpf", "")),
]


def outside_quotes(old, new):
    return lambda text: re.sub(f'("[^"]*")|{old}', lambda match: match[1] or new, text).encode()


SAME_RESULT = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF and a DOS end mark": lambda text: (text.replace("\n", "\r\n") + "\x1a").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    # The space in Gwendolen's ":Initial Goals:" is part of one word.
    "tabs": outside_quotes("(?<!:Initial)(?<!:Reasoning) ", "\t"),
    "spaces around lines": lambda text: ("\n\n  " + text.replace("\n", " \t\n  ")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "no-break spaces": outside_quotes(" ", NO_BREAK),
    "invisible characters": outside_quotes("n", "\u200bn\u00ad"),
}
COMMENTS = {
    "cp1252": "Größe: ‘café’ – “naïve”",
    "utf-8": "Проверка 検証 تحقق 🙂 it's",
    "shift_jis": "検証の表",  # Its last byte is that of a backslash.
}
NOT_A_MODEL = {
    "is empty": b"",
    "' is empty": b"\xef\xbb\xbf \r\n",
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "error": bytes(range(1, 256)) * 4,
    "Rich Text": b"{\\rtf1\\ansi Agent}",
    "UTF-32": "Agent".encode("utf-32"),
}


def with_typographic_quotes(text):
    return re.sub("'(.*?)'", "‘\\1’", re.sub('"(.*?)"', "“\\1”", text))


class Variants(InputTest):
    def outcome(self, *arguments):
        finished = doxa(*arguments, "--json")
        self.assertIn(finished.returncode, (0, 1), finished.stderr)
        runs = json.loads(finished.stdout)["runs"]
        results = [(result["name"].split(), result["verdict"], result.get("misfit"))
                   for run in runs for result in run["results"]]
        self.assertTrue(results)
        return finished.returncode, results

    def try_variants(self, path, comment, command):
        text = path.read_text()
        clean = self.outcome(*command)
        variants = {name: save(text) for name, save in SAME_RESULT.items()}
        for encoding, words in COMMENTS.items() if comment else ():
            line = f"{comment} {words}\n"
            variants[f"comments in {encoding}"] = (line + text + line).encode(encoding)
        for name, saved in variants.items():
            with self.subTest(file=path.name, variant=name):
                path.write_bytes(saved)
                self.assertEqual(self.outcome(*command), clean)

        refused = list(NOT_A_MODEL.items())
        refused += [("UTF-16", text.encode(code)) for code in ("utf-16", "utf-16-be")]
        refused += [("save the file as UTF-8", (NO_BREAK + text).encode("latin1"))]
        if (pasted := with_typographic_quotes(text)) != text:
            refused += [("typographic", pasted.encode()), ("not in UTF-8", pasted.encode("cp1252"))]
        for words, saved in refused:
            with self.subTest(file=path.name, refused=words):
                path.write_bytes(saved)
                self.assert_refused(doxa(*command), words)

    def test_models_properties_and_configurations(self):
        for kind in KINDS:
            folder = self.new_folder()
            arguments = kind.model.write(folder, 1)
            self.try_variants(folder / kind.name, kind.comment, ["check", *arguments, *CHECK])

    def test_the_changelogs_conversions_make_other_encodings_readable(self):
        folder = self.new_folder()
        model = shape("gwendolen", "", beliefs='says("café")', psl='<> B(ann, says("café"))')
        command = ["check", *model.write(folder, 1), *CHECK]
        clean = self.outcome(*command)
        path = folder / "m.gwen"
        for encoding in ("UTF-16", "WINDOWS-1252"):
            path.write_bytes(path.read_text().encode(encoding))
            self.assert_refused(doxa(*command), "UTF-8")
            path.write_bytes(subprocess.check_output(["iconv", "-f", encoding, "-tUTF-8", path]))
            self.assertEqual(self.outcome(*command), clean)

    def test_evidence(self):
        folder = self.new_folder()
        arguments = KINDS[1].model.write(folder, 1)
        saved = folder / "saved.json"
        saved.write_text(doxa("check", *arguments, *CHECK, "--json").stdout.replace('\\"', ""))
        self.try_variants(saved, None, ["replay", *arguments, saved])

    def test_paths_with_spaces_and_upper_case_extensions(self):
        for kind in KINDS:
            with self.subTest(file=kind.name):
                folder = self.new_folder() / "Meine Prüfung (2)"
                folder.mkdir()
                arguments = kind.model.write(folder, 1)
                clean = self.outcome("check", *arguments, *CHECK)
                # A lone AgentSpeak agent is called after its file.
                stem = "m" if kind.name == "m.asl" else "my model"
                name = stem + kind.name[1:].upper()
                (folder / kind.name).rename(folder / name)
                for path in folder.glob("*.ail"):
                    path.write_text(path.read_text().replace(kind.name, name))
                arguments = [argument.replace(kind.name, name) for argument in arguments]
                self.assertEqual(self.outcome("check", *arguments, *CHECK), clean)

    def test_pasted_symbols_are_named(self):
        for pasted, plain in (("p → p", "->"), ("Ann.x ≤ 1", "<="), ("ﬁne", "fi"), ("р", "ASCII")):
            with self.subTest(pasted):
                arguments = shape("ispl", "", pasted).write(self.new_folder(), 1)
                self.assert_refused(doxa("lint", *arguments), f" {plain} ")

    def test_a_string_keeps_its_no_break_space(self):
        model = shape("gwendolen", "", beliefs=f'says("a{NO_BREAK}b")',
                      psl=f'<> B(ann, says("a{NO_BREAK}b"))\n2: <> B(ann, says("a b"))')
        _, results = self.outcome("check", *model.write(self.new_folder(), 1), *CHECK)
        self.assertEqual([verdict for _, verdict, _ in results], ["holds", "violated"])


if __name__ == "__main__":
    unittest.main()
