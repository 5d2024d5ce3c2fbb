"""No verdict on a Gwendolen system depends on how its names are spelt.

Random systems are checked under several renamings. AJPF's conventions, under which the spelling
does matter, show that the systems are sensitive enough, and that no behaviour of theirs is lost.
"""

import json
import os
import random
import re
import unittest
from pathlib import Path

from harness import ScratchTest, doxa

SYSTEMS = int(40 * float(os.environ.get("DOXA_RANDOM_SCALE", "1")))
# Each @word is a name that gets renamed.
FORMS = {
    "item": ["@x", "@y", "@z"],
    "belief": ["@p", "@q", "@got(<item>)", "@got(X)"],
    "guard": ["B @has(X)", "B @has(X), ~B @got(X)", "B @first(X)", "B @first(X), B @fits(X)",
              "B @rank(_, X)", "B @has(X), ~B @p"],
    "deed": ["+<belief>", "+<belief>", "-@has(Y), +@got(Y)", "@take(Y), +@got(Y)", "@flash",
             ".send(@bob, :tell, @p), .send(@bob, :tell, @q)", ".send(@bob, :tell, @got(X))",
             "+!@has(Y) [achieve], +@got(Y)", "+@p, +@q, +@r"],
    "reaction": ["+@p : {~B @q} <- +@early;", "+@q : {~B @p} <- +@early;",
                 "+@red : {~B @green} <- +@early;", "-@red : {B @green} <- +@late;",
                 "+@p : {True} <- *@r, +!@win(@x) [perform];\n"
                 "+@q : {True} <- *@r, +!@win(@y) [perform];"],
    "common": [":Initial Beliefs:\n@has(@x) @has(@y) @has(@z) @fits(<item>)\n"
               "@rank(1, <item>) @rank(1, <item>) @rank(2, <item>)\n"
               ":Reasoning Rules:\n@first(X) :- @has(X), !;\n"],
    "plans": ["+!@win(X) [perform] : {~B @won(_)} <- +@won(X);\n+!@win(X) [perform] : {True};\n"
              "+.received(:tell, M) : {True} <- +M;\n<reaction>\n<reaction>\n"],
}
PROGRAM = ("GWENDOLEN\n:name: @ann\n<common>:Initial Goals:\n@go [perform]\n:Plans:\n"
           "+!@go [perform] : {<guard>} <- <deed>, <deed>;\n+!@go [perform] : {True} <- +@late;\n"
           "<plans>:name: @bob\n<common>:Initial Goals:\n:Plans:\n<plans>")
WORLD = ("facts @stock(@x) @stock(@y) @red; percept @red to @ann; percept @green to @ann;\n"
         "action @take(X) if @stock(X) do -@stock(X);\n"
         "action @flash do if @red { -@red, +@green } else { +@red, -@green };")
ATOMS = ["B(@ann, @got(@x))", "B(@ann, @got(@y))", "B(@ann, @got(@z))", "B(@ann, @early)",
         "B(@ann, @late)", "B(@ann, @won(@x))", "B(@bob, @early)", "B(@bob, @got(@y))",
         "Fact(@stock(@x))"]


def expand(text, draw):
    return re.sub(r"<(\w+)>", lambda hole: expand(draw.choice(FORMS[hole[1]]), draw), text)


class Renaming(ScratchTest):
    def verdicts(self, program, seed, *flags):
        def spelt(text):
            def name(word):
                return random.Random(f"{seed} {word[1]}").choice("abcdefghijk") + "_" + word[1]
            return re.sub(r"@(\w+)", name, text)

        Path("team.gwen").write_text(spelt(program))
        Path("world.env").write_text(spelt(WORLD))
        Path("claims.txt").write_text(
            spelt("\n".join(f"{op} {atom}" for op in ("EF", "AF", "EF AG") for atom in ATOMS)))
        done = doxa("check", "team.gwen", "--env", "world.env", "-p", "claims.txt", "--json",
                    "--threads", "1", "--scheduler", "free", *flags)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [result["verdict"] for result in json.loads(done.stdout)["runs"][0]["results"]]

    def test_random_systems(self):
        sensitive = 0
        for seed in range(SYSTEMS):
            program = expand(PROGRAM, random.Random(seed))
            with self.subTest(seed=seed, program=program):
                expected = self.verdicts(program, 0)
                self.assertNotIn("unknown", expected)
                as_ajpf = set()
                for spelling in range(1, 4):
                    self.assertEqual(self.verdicts(program, spelling), expected)
                    narrow = self.verdicts(program, spelling, "--ajpf")
                    as_ajpf.add(tuple(narrow))
                    for atom, there, here in zip(ATOMS, narrow, expected):
                        self.assertTrue(there != "holds" or here == "holds", atom)
                sensitive += len(as_ajpf) > 1
        self.assertGreater(sensitive, SYSTEMS // 2)

    def test_numbers_and_rules_keep_their_order(self):
        Path("one.gwen").write_text(
            "GWENDOLEN :name: a :Initial Beliefs: n(1, z) n(2, y) m(z)\n"
            ":Reasoning Rules: m(y) :- n(2, y); :Initial Goals: go [perform] :Plans:\n"
            "+!go [perform] : {B n(_, X), B m(Y)} <- +chose(X, Y);")
        done = doxa("check", "one.gwen", "-f", "AF B(a, chose(z, z))")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
