"""Status 0 and `holds` can be trusted: what would make them mislead shows, in every form."""

import json
import os
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import SAMPLES, ScratchTest, doxa

COURIER = "examples/can/courier.can"
PHILOSOPHERS = ["examples/labs/philosophers.labs", "n=2", "lefties=1"]


def write(name, text):
    Path(name).write_text(text)
    return name


def ispl(protocol="Other : {go, stay};", fairness="", evolution="x = 3 if Action = go;"):
    return write("bot.ispl", f"""
        Agent Bot Vars: x : 0..3; end Vars Actions = {{go, stay}};
          Protocol: {protocol} end Protocol Evolution: {evolution} end Evolution end Agent
        Evaluation bad if Bot.x = 3; ok if Bot.x = 0; odd if Bot.x = 1; end Evaluation
        InitStates Bot.x = 0; end InitStates {fairness} Formulae AG true; end Formulae""")


def gwen(*agents):
    text = "GWENDOLEN\n"
    for name, plans in zip("abc", agents):
        goal = "go [perform]" if "+!go" in plans else ""
        text += f":name: {name} :Initial Beliefs: :Initial Goals: {goal} :Plans: {plans}\n"
    return write("team.gwen", text)


def doing(deeds):
    return f"+!go [perform] : {{True}} <- {deeds};"


def can(action):
    return write("agent.can", f"""// Initial belief bases\n1. ready\n// External events\nmain
        // Plan library\nmain : true <- act.\nmain : wet <- act.
        // Actions description\nact : ready <- {action}\n""")


class Checks(ScratchTest):
    def results(self, status, *arguments, command="check"):
        done = doxa(command, *arguments, "--json")
        self.assertEqual(done.returncode, status, done.stdout[-1500:] + done.stderr)
        self.report = json.loads(done.stdout)
        self.messages = done.stderr
        return [result for run in self.report["runs"] for result in run["results"]]

    def assert_verdicts(self, model, claims, *flags):
        """`claims` maps each formula to its verdict, or to the cause of its vacuity."""
        wanted = list(claims.values())
        status = 1 if "violated" in wanted else 0 if set(wanted) == {"holds"} else 3
        formulas = [word for claim in claims for word in ("-f", claim)]
        results = self.results(status, model, "--no-properties", *formulas, *flags)
        found = [each["cause"]["kind"] if "cause" in each else each["verdict"] for each in results]
        self.assertEqual(dict(zip(claims, found)), claims, flags)
        return results

    def assert_says(self, status, words, *arguments):
        done = doxa(*arguments)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertRegex(done.stdout + done.stderr, words)


class Vacuity(Checks):
    def test_runs_that_stop(self):
        for engine in ("auto", "explicit", "bdd", "bmc-bdd"):
            self.assert_verdicts(ispl("x = 0 : {go, stay};"), {
                "G !bad": "some-run-stops", "!E F bad": "some-run-stops",
                "AG (bad -> AX ok)": "some-run-stops", "!EF EG bad": "some-run-stops",
                "EF AX false": "holds", "AG (bad -> !EX true)": "holds", "G !odd": "holds",
            }, "--engine", engine)

    def test_states_that_fairness_drops(self):
        for engine in ("auto", "explicit", "bdd", "bmc-bdd"):
            self.assert_verdicts(ispl(fairness="Fairness ok; end Fairness"), {
                "AG !bad": "unfair-states", "G F ok": "unfair-states", "AG !odd": "holds",
                "EX ok": "holds"}, "--engine", engine)
        self.assert_verdicts(ispl("x = 0 : {go, stay};"), {"AG EX true": "unfair-states"},
                             "--fairness", "true")

    def test_a_solver_says_holds_only_once_it_has_a_fair_run(self):
        for engine, claim in (("ic3", "AG !odd"), ("bmc-sat", "ok")):
            self.assert_verdicts(ispl(), {claim: "holds"}, "--engine", engine, "--fairness", "ok")
            self.assert_verdicts(ispl(), {claim: "unknown"}, "--engine", engine,
                                 "--fairness", "odd")

    def test_open_systems(self):
        model = write("room.omas", """capacity 1; start 1 of P; agent P { fact Lost, Last, Lust;
            action wait; action stray { add Lost(self); }
            action rest when false { add Last(self); } }""")
        self.assert_verdicts(model, {"AG !Lost(_)": "unfair-states", "AG !Last(_)": "holds",
                                     "AG !Lust(_)": "impossible-atom"}, "--fairness", "!Lost(_)")

    def test_an_impossible_atom_counts_only_where_the_truth_rests_on_it(self):
        results = self.assert_verdicts(gwen(doing("+done, +at(dock, 1), lift")), {
            "G !B(a, dnoe)": "impossible-atom", "G !B(a, at(dock))": "impossible-atom",
            "G !B(a, lift)": "impossible-atom", "G (B(a, dnoe) <-> false)": "impossible-atom",
            "F (B(a, done) | B(a, dnoe))": "holds", "F (B(a, done) | !B(a, dnoe))": "holds",
            "F B(a, dnoe)": "violated"})
        self.assertEqual([result["cause"]["hint"] for result in results[:3]], [
            "did you mean 'done'?", "did you mean 'at(dock,1)'?", "did you mean 'D(a, lift)'?"])

    def test_impossible_atoms_in_every_agent_language(self):
        self.assert_verdicts(can("<{}, {wit}>"), {"AG !wet": "impossible-atom"})
        agent = write("a.asl", "!g. +!g <- +on(1); if (on(2)) { +hot }. +smoke <- +alarm.")
        self.assert_verdicts(agent, {
            "G !B(a, on)": "impossible-atom", "G !B(a, alarm)": "impossible-atom",
            "G !G(a, on(_))": "impossible-atom", "G !B(a, hot)": "holds"})
        agent = write("a.gl", """main module [exit=always] { program {
            if bel(percept(smoke)) then insert(alarm). if bel(not(hot)) then insert(on(1)).
            if bel(on(2)) then insert(hot). } }""")
        self.assert_verdicts(agent, {"G !B(goal_agent, alarm)": "impossible-atom",
                                     "G !B(goal_agent, hot)": "holds"})
        world = write("w.env", "action lift do +up; action drop do +down; percept up to b;")
        self.assert_verdicts(gwen(doing("lift"), ""), {
            "G !Fact(down)": "impossible-atom", "G !B(a, up)": "impossible-atom",
            "F B(b, up)": "holds"}, "--env", world)

    def test_a_bounded_proof_does_not_overlook_an_initial_state_that_is_dropped(self):
        model = ispl("x = 0 : {stay};", "Fairness ok; end Fairness")
        write(model, Path(model).read_text().replace("0; end Init", "0 or Bot.x = 1; end Init"))
        self.assert_verdicts(model, {"E !bad": "unfair-states"})
        self.assert_verdicts(model, {"E !bad": "unknown"}, "--engine", "bmc-sat", "--bound", "4")

    def test_a_quantifier_over_a_type_that_is_not_spawned(self):
        model = write("s.labs", """system { extern = _n  spawn = A: 1, B: _n }
            agent A { interface = x: 0  Behavior = x <- 1; Behavior }
            agent B { interface = y: 0  Behavior = y <- 0; Behavior }
            check { Calm = always forall A a, forall B b, y of b = 0
                    Ends = finally forall B b, y of b = 0
                    Some = always exists B b, y of b = 0 }""")
        for flags in ([], ["--steps", "3"]):
            self.assertEqual([each["verdict"] for each in self.results(1, model, "n=0", *flags)],
                             ["vacuous", "vacuous", "violated"])
            self.results(0, model, "n=1", *flags)
        self.assert_verdicts(model, {"AG !(exists B b, y of b = 1)": "impossible-atom",
                                     "AG !(x of 0 = 7)": "holds"}, "n=0")

    def test_a_clause_for_an_agent_that_is_not_there(self):
        claim = "G !Fact(wrecked)"
        for name, verdict in (("a", "violated"), ("aa", "impossible-atom")):
            world = write("w.env", f"action crash by {name} do +wrecked; action crash;")
            self.assert_verdicts(gwen(doing("crash")), {claim: verdict}, "--env", world)

    def test_a_group_acts_if_one_member_can(self):
        world = write("w.env", "group all = a, b; action lift;")
        team = gwen(doing("lift, +up"), "")
        self.assert_verdicts(team, {"G (D(all, lift) -> F B(a, up))": "holds"}, "--env", world)
        self.assertEqual(self.messages, "")

    def test_an_unreachable_trigger_only_warns(self):
        for engine in ("explicit", "bdd", "ic3"):
            self.assert_verdicts(ispl(), {"AG (odd -> bad)": "holds", "AG (bad -> !ok)": "holds"},
                                 "--engine", engine)
            self.assertIn("the trigger odd of", self.messages)
            self.assertNotIn("the trigger bad", self.messages)
        self.assert_verdicts(ispl(), {"after odd, never ok": "holds"})
        self.assertIn("the trigger odd of", self.messages)

    def test_each_format(self):
        command = ["check", ispl(), "--fairness", "odd"]
        self.assert_says(3, r"vacuous \(no fair run\)", *command, "-q")
        self.assert_says(0, r"vacuous \(no fair run\)", *command, "-q", "--allow", "vacuous")
        self.assert_says(0, "is TRUE in the model", *command, "--format", "mcmas")
        self.assert_says(3, '<error type="vacuous"', *command, "--format", "junit")
        self.assert_says(0, 'errors="0"', *command, "--format", "junit", "--allow", "vacuous")
        self.assert_says(2, "takes vacuous, overflow or fault", *command, "--allow", "all")


class Hazards(Checks):
    def test_an_overflow_fails_the_check_whichever_engine_answers(self):
        model = ispl(evolution="x = x + 1 if Action = go;")
        for engine, claim in (("ic3", "AG Bot.x < 4"), ("bmc-sat", "EF odd"), ("bdd", "EF odd"),
                              ("bmc-bdd", "EF odd"), ("explicit", "EF odd"), ("auto", "ok")):
            flags = [model, "--no-properties", "-f", claim, "--engine", engine]
            self.assertEqual(self.results(3, *flags)[0]["verdict"], "holds")
            remarks = self.report["runs"][0]["remarks"]
            self.assertIn("overflow", [each.get("kind") for each in remarks])
            self.results(3, *flags, "--allow", "fault")
            self.results(0, *flags, "--allow", "overflow")
        self.assert_says(3, "overflow: line 3 .*--allow overflow", "check", model, "-q")
        self.assert_says(3, '<error type="overflow"', "check", model, "--format", "junit")

    def test_a_graph_with_a_fault_is_exported_but_does_not_pass(self):
        self.assert_says(3, "digraph", "export", gwen(doing("sum(one, 1, X)")))

    def test_a_fault_far_behind_an_early_verdict(self):
        agent = write("a.gwen", """GWENDOLEN :name: a :Initial Beliefs: n(0) :Initial Goals:
            end [achieve] :Plans:
            +!end [achieve] : {B n(N), N < 1500} <- -n(N), +n((N + 1));
            +!end [achieve] : {True} <- sum(one, 1, X);""")
        self.assert_says(3, "holds.*\n\n  fault: ", "check", agent, "-f", "F B(a, n(1))", "-q")
        self.results(0, agent, "-f", "F B(a, n(1))", "--allow", "fault")
        self.assert_says(3, "not ruled out: the limit of 200 states", "check", agent, "-q",
                         "-f", "F B(a, n(1))", "--max-states", "200")

    def test_an_overflow_that_cannot_happen_passes(self):
        model = ispl("x < 3 : {go}; Other : {stay};", evolution="x = x + 1 if Action = go;")
        for engine in ("ic3", "bmc-sat"):
            self.assert_verdicts(model, {"AG Bot.x < 4" if engine == "ic3" else "EF odd": "holds"},
                                 "--engine", engine)


class Scopes(Checks):
    def test_each_stands_beside_its_verdict_in_each_format(self):
        doxa("check", COURIER, "--property", "Pmax success", "--save-strategy", "best.json")
        team = [gwen(doing("+x")), "-f", "F B(a, x)"]
        agent = [write("a.asl", "!g. +!g <- +x."), "-f", "F B(a, x)"]
        write("team.ail", "mas.file = team.gwen")
        write("team.psl", "1: <> B(a, x)")
        for arguments, kind, text in (
            ([*team, "--scheduler", "round-robin"], "scheduler", "scheduler round-robin"),
            ([write("team.jpf", "target.args = team.ail,team.psl,1")], "scheduler", "on-change"),
            ([*team, "--scheduler", "free", "--ajpf"], "ajpf", "AJPF's conventions"),
            ([*agent, "--timed"], "timed", "timed waits"),
            ([*agent, "--instant-actions"], "instant-actions", "instant actions"),
            ([*agent, "--random-values", "3"], "random-values", "3 random values"),
            ([*PHILOSOPHERS, "--steps", "1"], "steps", "within 1 step)"),
            ([*PHILOSOPHERS, "--fair"], "scheduler", "round-robin"),
            ([*PHILOSOPHERS, "--sync"], "sync", "synchronous messages"),
            (["examples/omas/sir.omas", "b=2"], "capacity", "capacity 2"),
            ([COURIER, "--follow", "best.json"], "follow", "following the strategy"),
            ([COURIER, "--plan-choice", "best"], "best-plans", "best plans only"),
            ([ispl(), "--no-properties", "-f", "<Bot>F bad"], "perfect-information", "perfect"),
        ):
            with self.subTest(arguments=arguments):
                run = json.loads(doxa("check", *arguments, "--json").stdout)["runs"][0]
                self.assertEqual([each["kind"] for each in run["results"][0]["scope"]], [kind])
                self.assertIn(text, doxa("check", *arguments, "-q").stdout.splitlines()[1])
                junit = doxa("check", *arguments, "--format", "junit").stdout
                answer = ElementTree.fromstring(junit).find(".//testcase")[0]
                self.assertIn(text, answer.get("message") or answer.text)
        self.assertNotIn("scope", self.results(0, *team, "--fair")[0])

    def test_a_claim_without_a_bounded_form_has_no_bound(self):
        results = self.results(0, *PHILOSOPHERS, "--steps", "4")
        self.assertEqual(["scope" in result for result in results], [True, True, False])


class Statuses(Checks):
    def test_nothing_to_check_or_to_save(self):
        self.assert_says(2, "no property to check", "check", COURIER, "--no-properties")
        self.assert_says(2, "nothing in the model has one", "check", can("<{}, {wet}>"),
                         "-f", "Rmin=? [F wet]")
        self.assert_says(2, "no strategy to save", "check", ispl(), "--save-strategy", "s.json")
        self.assertFalse(Path("s.json").exists())

    def test_property_keeps_each_formula(self):
        results = self.results(1, COURIER, "--property", "can succeed", "-f", "AG false")
        self.assertEqual([result["name"] for result in results], ["can succeed", "AG false"])

    def test_a_weighted_program_needs_a_run_on_which_every_event_succeeds(self):
        for belief, status in (("ready", 0), ("wet", 1)):
            model = write("two.can", f"""// Initial belief bases\n1. ready
                // External events\neasy, hard
                // Plan library\neasy : true <- toss.\nhard : {belief} <- toss.
                // Actions description\ntoss : true <- 1 <{{}}, {{safe}}>, 1 <{{}}, {{}}>\n""")
            self.results(status, model)

    def test_an_unfinished_question(self):
        self.results(3, COURIER, "--property", "Pmax success", "--max-states", "3")

    def test_leftovers_of_mpirun_hush_nothing(self):
        rank = {"OMPI_COMM_WORLD_RANK": "1"}
        job = {**rank, "OMPI_COMM_WORLD_SIZE": "2"}
        ended = {**job, "PMIX_RANK": "1", "PMIX_SERVER_TMPDIR": str(self.folder / "gone")}
        for variables in (rank, job, ended):
            done = doxa("check", "examples/can/uav.can", env={**os.environ, **variables})
            self.assertEqual(done.returncode, 1, variables)
            self.assertIn("violated", done.stdout)

    def test_the_variable_order_of_mcmas_names_no_file(self):
        self.assert_says(0, "holds", "-o", "2", ispl())
        self.assertFalse(Path("2").exists())
        self.assert_says(0, "^$", ispl(), "--output", "2")
        self.assertIn("holds", Path("2").read_text())


class Sentences(Checks):
    def test_without_a_word_for_time(self):
        self.assert_verdicts(ispl(), {
            "not bad": "violated", "ok or odd": "violated", "if bad then ok": "violated",
            "Bot knows that ok": "violated", "initially not bad": "holds", "!bad": "holds"})
        for opening in ("it is possible that", "with probability at least 0.5,"):
            self.assert_says(2, "'eventually bad', or 'initially bad'", "check", ispl(),
                             "-f", f"{opening} bad")

    def test_a_run_that_stops_breaks_a_sentence(self):
        for engine in ("auto", "explicit", "bdd", "bmc-sat"):
            self.assert_verdicts(ispl("x = 0 : {go, stay};"), dict.fromkeys((
                "after ok, never bad", "whenever ok, always not bad", "ok unless odd",
                "odd before bad", "always ok for 3 steps",
                "upon ok, the bot shall never satisfy bad",
                "in not odd mode, the bot shall always satisfy ok"), "violated"),
                "--engine", engine)

    def test_the_equivalence_is_loosest(self):
        self.assert_verdicts(ispl(), {"initially odd implies ok <-> bad": "violated",
                                      "initially (odd) => ok <=> ok": "holds"})


class Numbers(Checks):
    def test_only_certainty_is_0_or_1(self):
        for rare, common, shown in (("1", "99999999", "0.99999999"), ("1", "2", "0.666667")):
            model = can(f"{common} <{{}}, {{safe}}>, {rare} <{{}}, {{wet}}>")
            results = self.results(0, model, "--no-properties", "-f", "Pmin=? [F safe]",
                                   "-f", "Pmin=? [F (safe | wet)]", "-f", "Pmax=? [F safe & wet]")
            self.assertEqual([result["rounded"] for result in results], [shown, "1", "0"])
            self.assertLess(results[0]["value"], 1)

    def test_a_value_that_iteration_approaches_is_rounded_to_the_nearest(self):
        model = write("loop.can", """// Initial belief bases\n1. ready\n// External events\nmain
            // Plan library\nmain : true <- goal(won, try, lost).\ntry : true <- act.
            // Actions description
            act : ready <- 600 <{}, {won}>, 1 <{}, {lost}>, 9399 <{}, {}>""")
        self.assert_says(0, f"{1 / 601:.6g} ", "check", model, "-q", "-f", "Pmax=? [F lost]")

    def test_random_runs_only_bound_an_extremum(self):
        exact = self.results(0, COURIER)
        runs = ["--runs", "300", "--seed", "1"]
        least, greatest, *_ = self.results(0, COURIER, *runs, command="run")
        self.assertEqual((least["estimate"]["lower"], greatest["estimate"]["upper"]), (0, 1))
        self.assertGreaterEqual(least["estimate"]["upper"], exact[0]["value"])
        self.assertLessEqual(greatest["estimate"]["lower"], exact[1]["value"])
        self.assertNotIn("value", least["estimate"])

    def test_random_runs_follow_the_sizes_of_ranges(self):
        agent = write("a.asl", "!g. +!g <- .random(R); if (R < 0.1) { +rare }.")
        estimate = self.results(0, agent, "-f", "EF B(a, rare)", "--runs", "2000", "--seed", "1",
                                command="run")[0]["estimate"]
        self.assertAlmostEqual(estimate["value"], 0.1, delta=0.03)

    def test_run_reads_finally_at_its_last_step(self):
        model = write("up.labs", """system { spawn = A: 1 }
            agent A { interface = x: 0  Behavior = x <- min(x + 1, 9); Behavior }
            check { One = finally x of 0 = 1  Five = finally x of 0 = 5
                    Late = eventually x of 0 = 8 }""")
        results = self.results(1, model, "--steps", "5", "--runs", "5", command="run")
        self.assertEqual([result["estimate"]["value"] for result in results], [0, 1, 0])
        self.assertEqual([result["verdict"] for result in results],
                         ["violated", "unknown", "unknown"])

    def test_the_export_keeps_numbers_beside_undef(self):
        model = write("u.labs", """system { spawn = A: 1 }
            agent A { interface = x: undef  Behavior = x <- 7; x <- -1; x <- 0 } check { }""")
        self.assertEqual(doxa("export", model, "--format", "prism", "-o", "u").returncode, 0)
        header, *rows = Path("u.sta").read_text().splitlines()
        column = [name.endswith("_x") for name in header.strip("()").split(",")].index(True)
        values = [int(row.strip(")").split(",")[column]) for row in rows]
        self.assertEqual(values[1:], [7, -1, 0])
        self.assertLess(values[0], -1)


class Agents(Checks):
    def test_the_auction_keeps_its_verdicts_under_every_interleaving(self):
        results = self.results(1, "examples/bdi/auction.ail", "-p", "examples/bdi/auction.psl")
        self.assertEqual([each["verdict"] for each in results], ["holds"] * 3 + ["violated"])
        self.assertEqual(self.messages, "")

    def test_a_bound_needs_the_value_of_its_parameter(self):
        for test in ("N < size", "size >= N"):
            world = write("w.env", f"parameter size = 2; action fill(N) if {test} do +full;")
            self.assert_says(2, "error: this is the name 'size'", "lint", gwen(doing("fill(3)")),
                             "--env", world)

    def test_inputs_change_while_no_action_is_coming(self):
        world = write("w.env", "input fire to a;")
        reacts = "-fire : {True} <- +missed;"
        ends = {"G !B(a, missed)": "violated", "F B(a, missed)": "violated"}
        self.assert_verdicts(gwen(reacts), ends, "--env", world)
        self.assert_verdicts(gwen(reacts + doing("+!never [achieve]")), ends, "--env", world)
        self.assert_verdicts(write("a.asl", "!g. +!g <- .wait(9); .stopMAS. -fire <- +missed."),
                             ends, "--env", world)
        self.assert_verdicts(gwen(reacts), {"G !B(a, missed)": "holds"}, "--env", world,
                             "--scheduler", "on-change")
        self.assert_verdicts(gwen(reacts, doing("+done")), {"F B(b, done)": "holds"},
                             "--env", world, "--fair")

    def test_an_action_fails_if_none_of_its_clauses_fits(self):
        team = gwen(doing("grab(cup), +has") + "-!go [perform] : {True} <- -!go [perform];")
        for clauses, verdict in (("action grab(plate);", "violated"),
                                 ("action grab(_) by a if ~agent(a);", "violated"),
                                 ("action grab(plate); action _;", "holds"),
                                 ("action other;", "holds")):
            self.assert_verdicts(team, {"F B(a, has)": verdict}, "--env", write("w.env", clauses))

    def test_slips_are_errors(self):
        world = write("w.env", "parameter size = 1; action open(_); action lock;")
        for action, status in (("opn(x)", 2), ("open(x, y)", 2), ("opeN(x)", 2), ("unlock", 0)):
            self.assert_says(status, "has no action" if status else "no errors",
                             "lint", gwen(doing(action)), "--env", world)
        for key, status in (("evn", 2), ("environment", 2), ("mas.agent.1.fiel", 2), ("sise", 2),
                            ("ail.store_sent_message", 2), ("size", 0), ("log.info", 0),
                            ("//env", 0), ("colour", 0)):
            project = write("t.ail", f"mas.file = team.gwen\nenv = w.env\n{key} = 2")
            self.assert_says(status, "t.ail:3" if status else "no errors", "lint", project)

    def test_psl_warns_where_its_precedence_surprises(self):
        for claim, warns in (("T || F & T", True), ("T & F || T", True), ("(T || F) & T", False),
                             ("T || F -> T & F", False), ("T || (F & T)", False)):
            done = doxa("lint", gwen(""), "-p", write("c.psl", f"1: {claim}"))
            self.assertEqual("binds tighter" in done.stderr, warns, claim)


class Migration(Checks):
    def test_a_replay_of_schema_1_says_its_scheduler_and_can_be_saved_again(self):
        results = self.results(0, SAMPLES / "post.gwen", SAMPLES / "post.json", command="replay")
        self.assertEqual(results[0]["scope"][0]["value"], "on-change")
        self.assertEqual(self.report["schema"], 2)
        again = write("again.json", json.dumps(self.report))
        self.assert_says(0, "replays", "replay", SAMPLES / "post.gwen", again)

    def test_what_schema_1_saved_opens_even_if_its_property_is_now_refused(self):
        self.assert_says(0, "replays", "replay", SAMPLES / "barista.can", SAMPLES / "misspelt.json")

    def test_a_strategy_of_schema_1_is_followed_under_its_scheduler(self):
        results = self.results(0, SAMPLES / "doors.ail", "--follow", SAMPLES / "doors.json",
                               "-f", "Pmin=? [F Fact(won)]")
        self.assertEqual(results[0]["rounded"], "0.75")
        self.assertEqual([scope["kind"] for scope in results[0]["scope"]], ["scheduler", "follow"])


if __name__ == "__main__":
    unittest.main()
