"""Jason projects with Java through the whole program: layouts, saved results and threads."""

import json
import unittest
from pathlib import Path

from harness import ScratchTest, doxa

GREENHOUSE = "examples/bdi/greenhouse.mas2j"
ALARM = ["-f", "AG !B(guard, alarm)"]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


class JasonProjectTest(ScratchTest):
    def test_checks_the_layout_of_a_new_application(self):
        write("app/app.mas2j", 'MAS app { environment: example.Env agents: bob; '
                               'aslSourcePath: "src/agt"; }')
        write("app/src/agt/bob.asl", "!start. +!start <- greet; wave.")
        write("app/src/env/example/Env.java",
              "package example; import jason.asSyntax.*; import jason.environment.*; "
              "public class Env extends Environment { "
              "public boolean executeAction(String who, Structure act) { "
              'if (act.getFunctor().equals("greet")) getLogger().info("hello"); return true; } }')
        done = doxa("check", "app/app.mas2j")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stdout, "violated +no-unknown-action")
        self.assertIn("names the action wave/0", done.stdout)
        self.assertNotIn("names the action greet", done.stdout)

    def test_does_not_take_part_of_a_word_for_the_name_of_an_action(self):
        write("app.mas2j", "MAS app { environment: World agents: bob; }")
        write("World.java",
              "import jason.asSyntax.*; public class World extends "
              "jason.environment.Environment { public boolean executeAction(String who, "
              'Structure act) { return !act.getFunctor().equals("cargo") || who != null; } }')
        for action, status in (("go", 1), ("cargo", 0)):
            write("bob.asl", f"!start. +!start <- {action}.")
            done = doxa("check", "app.mas2j", "--property", "no-unknown-action")
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)

    def test_makes_an_internal_action_as_jason_does(self):
        write("app.mas2j", "MAS app { agents: bob; }")
        write("bob.asl", "!start. +!start <- my.act; +done.")
        for members in ("boolean ok = true; int create(int n) { return n; }",
                        "boolean ok; public static InternalAction create() { "
                        "act made = new act(); made.ok = true; return made; }"):
            write("my/act.java",
                  "package my; import jason.asSemantics.*; import jason.asSyntax.*; "
                  f"public class act extends DefaultInternalAction {{ {members} public Object "
                  "execute(TransitionSystem ts, Unifier un, Term[] args) { return ok; } }")
            done = doxa("check", "app.mas2j", "-f", "AF B(bob, done)")
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_takes_an_environment_that_ignores_names_by_what_it_does(self):
        write("app.mas2j", "MAS app { environment: World agents: bob; }")
        write("bob.asl", "!start. +!start <- go(1).")
        for body, status in (('getLogger().info("nothing yet");', 1), ("at = act.getTerm(0);", 0)):
            write("World.java",
                  "import jason.asSyntax.*; public class World extends "
                  "jason.environment.Environment { Term at; public boolean "
                  f"executeAction(String who, Structure act) {{ {body} return true; }} }}")
            done = doxa("check", "app.mas2j", "--property", "no-unknown-action")
            self.assertEqual(done.returncode, status, done.stdout + done.stderr)

    def test_replays_a_run_that_stops_inside_a_thread(self):
        for more in ([], ["-f", "AG Field(cansNeeded) >= 0"], ["--fair"]):
            done = doxa("check", GREENHOUSE, *ALARM, *more, "--json", "-o", "saved.json")
            self.assertEqual(done.returncode, 1, done.stderr)
            again = doxa("replay", GREENHOUSE, "saved.json")
            self.assertEqual(again.returncode, 0, again.stdout + again.stderr)

    def test_replays_a_run_that_stops_inside_an_internal_action(self):
        write("team.mas2j", "MAS team { agents: a #2; }")
        write("a.asl", "!g. +!g <- my.next(N); +got(N).")
        write("my/next.java",
              "package my; import jason.asSemantics.*; import jason.asSyntax.*; "
              "public class next extends DefaultInternalAction { static int count; "
              "public Object execute(TransitionSystem ts, Unifier un, Term[] args) "
              'throws Exception { ts.getAg().addBel(Literal.parseLiteral("busy")); '
              "return un.unifies(args[0], new NumberTermImpl(++count)); } }")
        done = doxa("check", "team.mas2j", "-f", "AG !(B(a1, got(1)) & B(a2, got(1)))",
                    "--json", "-o", "saved.json")
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        again = doxa("replay", "team.mas2j", "saved.json")
        self.assertEqual(again.returncode, 0, again.stdout + again.stderr)

    def test_counts_the_same_states_with_any_number_of_threads(self):
        runs = [json.loads(doxa("explore", GREENHOUSE, "--json", "--threads", threads).stdout)
                for threads in (1, 4)]
        self.assertEqual(runs[0]["runs"][0]["states"], runs[1]["runs"][0]["states"])


if __name__ == "__main__":
    unittest.main()
