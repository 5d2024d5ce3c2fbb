"""Random programs in EASS and Gwendolen, for eass.py."""

import random
import re
from pathlib import Path

WORLD = """
percept X to A if lit(A, X);
action flip(X) by A if lit(A, X) do -lit(A, X);
action flip(X) by A do +lit(A, X);
action flip(X, Y) by A if lit(A, X), lit(A, Y) do -lit(A, X), -lit(A, Y);
action flip(X, Y) by A if lit(A, X) do -lit(A, X), +lit(A, Y);
action flip(X, Y) by A if lit(A, Y) do +lit(A, X), -lit(A, Y);
action flip(X, Y) by A do +lit(A, X), +lit(A, Y);
action slip do fail;
action mark(_);
"""

TREE_WORLD = """
import ail.mas.DefaultEnvironment;
import ail.syntax.*;
import ail.util.AILexception;
import java.util.*;

public class TreeWorld extends DefaultEnvironment {
  final Set<String> lit = new TreeSet<>();

  public Set<Predicate> getPercepts(String agent, boolean update) {
    Set<Predicate> percepts = super.getPercepts(agent, update);
    return percepts == null ? null : new TreeSet<>(percepts);
  }

  public Unifier executeAction(String agent, Action act) throws AILexception {
    if (act.getFunctor().equals("slip")) {
      throw new AILexception("slip");
    }
    if (act.getFunctor().equals("flip")) {
      for (Term term : act.getTerms()) {
        Predicate percept = new Predicate((Predicate) term.strip_varterm());
        if (lit.add(agent + percept)) {
          addPercept(agent, percept);
        } else {
          lit.remove(agent + percept);
          removePercept(agent, percept);
        }
      }
    }
    return super.executeAction(agent, act);
  }
}
"""

BELIEFS = ("p", "q", "r", "p(1)", "n(1)", "n(2)")
GOALS = ("g [perform]", "h [perform]", "k [perform]", "q [achieve]", "r [achieve]")
RULES = "d :- p;\nd :- q, ~r;\n"


class Writer:
    def __init__(self, chance: random.Random, names: str) -> None:
        self.chance = chance
        self.names = names
        self.marks = 0
        self.first = 0  # The plan's own variables are numbered from here.
        # One spelling to a system, since MCAPL tells goals apart by their variables' names.
        self.open_goal = chance.choice(("+!n(V) [achieve], mark(V)", "+!n(_) [achieve]"))

    def belief(self) -> str:
        return self.chance.choice(BELIEFS)

    def query(self) -> str:
        return self.chance.choice((*BELIEFS, "d", "n(_)"))

    def test(self) -> str:
        negation = self.chance.choice(("", "~"))
        return negation + self.chance.choices(
            (f"B {self.query()}", f"G {self.chance.choice(GOALS)}",
             f".sent({self.chance.choice(self.names)}, :tell, {self.belief()})",
             f".sent({self.chance.choice(self.names)}, a, :tell, {self.belief()})"),
            (10, 2, 1, 1))[0]

    def deed(self, goals: tuple[str, ...]) -> str:
        self.marks += 1
        fresh = f"V{self.marks}"
        pair = ", ".join(self.chance.sample(BELIEFS, 2))
        weights = {
            f"mark({self.marks})": 12, f"flip({self.belief()})": 8, f"flip({pair})": 6,
            f"+{self.belief()}": 6, f"-{self.query()}": 4, f"*{self.query()}": 3,
            f"*~{self.query()}": 2, f"+!{self.chance.choice(goals)}": 4,
            f"-!{self.chance.choice(GOALS)}": 1, "+.lock": 2, "-.lock": 2, "slip": 0.3,
            f".send({self.chance.choice(self.names)}, :tell, {self.belief()})": 3,
            f"*n({fresh}), mark({fresh})": 1, f"-n({fresh}), mark({fresh})": 1,
            f"+!v({fresh}) [perform]": 2,
            f"mark(V{self.chance.randint(self.first, self.marks)})": 6,
            self.open_goal: 2, f"+!w({self.chance.choice('12')}) [perform]": 1}
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def plan(self, trigger: str, is_guarded: bool, goals: tuple[str, ...] = GOALS,
             last: tuple[str, ...] = ()) -> str:
        self.first = self.marks + 1
        tests = [self.test() for _ in range(self.chance.randint(1, 2))] if is_guarded else ["True"]
        deeds = [self.deed(goals) for _ in range(self.chance.choice((0, 1, 2, 3, 4, 6)))]
        deeds += last
        return f"{trigger} : {{{', '.join(tests)}}}{' <- ' if deeds else ''}{', '.join(deeds)};\n"

    def plans(self) -> list[str]:
        chance = self.chance
        plans = []
        for number, goal in enumerate(GOALS):
            later = GOALS[number + 1:] or GOALS
            last = (f"+{goal[0]}",) if "achieve" in goal else ()
            plans += [self.plan(f"+!{goal}", True, later, last)] if chance.random() < 0.4 else []
            plans += [self.plan(f"+!{goal}", False, later, last)] if chance.random() < 0.95 else []
            plans += [self.plan(f"-!{goal}", False, later)] if chance.random() < 0.2 else []
        for _ in range(chance.randint(1, 4)):
            sign, belief = chance.choice("+-"), self.belief()
            last = (f"+{belief}",) if sign == "-" and chance.random() < 0.3 else ()
            plans.append(self.plan(sign + belief, chance.random() < 0.4, last=last))
        plans += ["+n(X) : {B n(Y)} <- mark(both(X, Y));\n"] if chance.random() < 0.3 else []
        plans += ["+!n(P) [achieve] : {B p(P)} <- flip(n(2)), *n(_);\n",
                  "+!n(N) [achieve] : {True} <- flip(n(2)), *n(N);\n",
                  "+!w(W) [perform] : {B n(Z), W < Z} <- flip(n(Z)), *~n(Z), mark(W);\n",
                  "+!w(U) [perform] : {True} <- +n(U);\n"]
        returns = ("*n(R)", chance.choice(("mark(R)", "-.lock")))
        plans.append(self.plan("+!v(R) [perform]", False, last=returns))
        plans += ["+.received(:tell, M) : {True} <- +M;\n"] if chance.random() < 0.7 else []
        return plans

    def agent(self, name: str) -> str:
        beliefs = "\n".join(self.chance.sample(BELIEFS, self.chance.randint(0, 2)))
        goals = "\n".join(self.chance.sample(GOALS, self.chance.randint(1, 3)))
        return (f":name: {name}\n:Initial Beliefs:\n{beliefs}\n:Reasoning Rules:\n{RULES}"
                f":Initial Goals:\n{goals}\n:Plans:\n{''.join(self.plans())}")


def halves(writer: Writer) -> str:
    """An abstraction engine and its reasoning engine, which share beliefs in place of percepts."""
    def shared(match: re.Match[str]) -> str:
        action = writer.chance.choice(("assert_shared", "assert_shared", "remove_shared", "perf"))
        return f"{action}({'k' if action == 'perf' else writer.belief()}){match[1]}"

    obeys = "+.received(:perform, G) : {True} <- +!G [perform];\n"
    text = writer.agent("a").replace(":name:", ":abstraction:") + obeys + writer.agent("a") + obeys
    return re.sub(r"(?:slip|flip\((?:[^()]|\(\d*\w\))*\))([,;])", shared, text)


def write_system(folder: Path, seed: int) -> Path:
    """Returns the .ail file. Each fourth program is in Gwendolen."""
    chance = random.Random(seed)
    names = chance.choices(("a", "ab"), (85, 15))[0]
    header, name = ("GWENDOLEN", "system.gwen") if seed % 4 == 3 else ("EASS", "system.eass")
    folder.mkdir(parents=True, exist_ok=True)
    if seed % 8 == 0:
        environment, program = "eass.mas.DefaultEASSEnvironment", halves(Writer(chance, "a"))
    else:
        environment, file, text = chance.choices(
            (("world.env", "world.env", WORLD), ("TreeWorld", "TreeWorld.java", TREE_WORLD)),
            (2, 1))[0]
        (folder / file).write_text(text)
        writer = Writer(chance, names)
        program = "".join(writer.agent(each) for each in names)
    (folder / name).write_text(f"{header}\n{program}")
    (folder / "system.ail").write_text(f"env = {environment}\nmas.file = {name}\n")
    return folder / "system.ail"
