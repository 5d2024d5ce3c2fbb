"""Random MCAPL projects, each with an environment in Java, for mcapl_runs.py."""

import random
from collections.abc import Sequence
from pathlib import Path

IMPORTS = """
import ail.mas.*;
import ail.mas.scheduling.*;
import ail.syntax.*;
import ail.util.*;
import ajpf.*;
import ajpf.util.choice.*;
import eass.mas.*;
import eass.mas.verification.*;
import gwendolen.mas.*;
import java.util.*;
"""

HELPERS = """
  int n;
  int turns;
  int waits;
  int noted;

  static <T extends Predicate> T with(T head, Term... terms) {
    for (Term term : terms) {
      head.addTerm(term);
    }
    return head;
  }

  // Steps that note different things then lead to different states, and each has its own story.
  void note(Object what) {
    noted = 31 * noted + String.valueOf(what).hashCode();
    System.out.println("note " + what);
  }
"""

CHANCE = """
  Random random = new Random();
  Choice<Integer> dice = new Choice<Integer>();
  UniformIntChoice uniform = new UniformIntChoice();

  int roll() {
    dice.clearChoices();
    dice.addChoice(0.25, 0);
    dice.addChoice(0.5, 1);
    dice.addChoice(0.25, 2);
    return dice.get_choice();
  }
"""

PLAIN = "DefaultEnvironment"
HALVES = "DefaultEASSEnvironment"
GWENDOLEN_INPUTS = "VerificationofAutonomousSystemsEnvironment"
EASS_INPUTS = "EASSVerificationEnvironment"

ACTIONS = ("jump", "push", "turn", "look")
BELIEFS = ("p", "q", "r", "n(0)", "n(1)", "at(left)", "at(right)")


class Chooser:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance

    def pick(self, *options: str) -> str:
        return self.chance.choice(options)

    def sometimes(self, share: float, text: str) -> str:
        return text if self.chance.random() < share else ""


class WorldWriter(Chooser):
    def __init__(self, chance: random.Random, base: str, names: Sequence[str]) -> None:
        super().__init__(chance)
        self.base = base
        self.names = names
        self.has_chance = chance.random() < 0.5
        self.has_job = base == HALVES or (base == PLAIN and chance.random() < 0.3)

    def number(self) -> str:
        drawn = ("random.nextInt(2)", "roll()", "uniform.nextInt(2)") if self.has_chance else ()
        return self.pick("0", "1", "n % 2", *drawn)

    def condition(self) -> str:
        drawn = ("random.nextBoolean()", "new ProbBoolChoice(null, 0.3).nextBoolean()",
                 "random.nextDouble() < 0.5") if self.has_chance else ()
        return self.pick("n % 2 == 0", "n < 2", f"percepts.contains({self.term()})",
                         f"agentIsUpToDate({self.agent()})", *drawn)

    def agent(self) -> str:
        return self.pick("who", *(f'"{name}"' for name in self.names))

    def term(self, kind: str | None = None) -> str:
        kind = kind or self.pick("Predicate", "Predicate", "Literal")
        place = f'new {self.pick("Predicate", "Literal")}("{self.pick("left", "right")}")'
        odd = self.pick('new StringTermImpl("left")', "new NumberTermImpl(0.5)",
                        "new ListTermImpl()")
        return self.chance.choices(
            (f'new {kind}("{self.pick("p", "q", "r")}")',
             f'with(new {kind}("n"), new NumberTermImpl({self.number()}))',
             f'with(new {kind}("at"), {place})', f'with(new {kind}("at"), {odd})'),
            (10, 5, 4, 1))[0]

    def pattern(self) -> str:
        return f'with(new Literal("{self.pick("n", "at")}"), new VarTerm("Any"))'

    def message(self, receiver: str) -> str:
        return f'new Message({self.pick("1", "1", "2")}, "env", {receiver}, {self.term()})'

    def statement(self, is_running: bool = True) -> str:
        agent = self.agent()
        whose = self.pick("", f"{agent}, ")
        weights = {
            f"addPercept({whose}{self.term()});": 12.0,
            f"note(removePercept({whose}{self.term()}));": 6,
            f"note(removeUnifiesPercept({whose}{self.pattern()}));": 3,
            f"clearPercepts({whose[:-2]});": 2, "n = (n + 1) % 4;": 4, "note(percepts);": 1,
            f"addMessage({agent}, {self.message(agent)});": 3,
            f"notifyListeners({whose[:-2]});": 1}
        if is_running:
            weights |= {
                f"if ({self.condition()}) {{ {self.statement(False)} }}": 8,
                "note(getScheduler().getActiveJobberNames());": 1, "note(uptodateAgs);": 1,
                "note(lastActionby());": 0.3, f"note(agPercepts.get({agent}));": 1,
                f"getScheduler().{self.pick('notActive', 'isActive')}({agent});": 0.4,
                f"getScheduler().{self.pick('doNotSchedule', 'resumeScheduling')}({agent});": 0.4,
                "stopagents();": 0.1, "mas.getController().stop();": 0.1}
        if self.base == HALVES:
            weights |= {
                f'addUniquePercept({whose}"{self.pick("k", "K", "m")}", {self.term()});': 6,
                f"addSharedBelief({agent}, {self.term('Literal')});": 3,
                f"note(removeSharedBelief({agent}, {self.term('Literal')}));": 2,
                f"note(removeUnifiesShared({agent}, {self.pattern()}));": 1}
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def block(self, most: int, is_running: bool = True) -> str:
        count = self.chance.randint(0, most)
        return "".join(f"\n    {self.statement(is_running)}" for _ in range(count))

    def method(self, head: str, body: str) -> str:
        return f'\n  public {head} {{\n    String who = "{self.names[0]}";{body}\n  }}\n'

    def actions(self) -> str:
        cases = "".join(
            f'\n    if (act.getFunctor().equals("{name}")) {{{self.block(4)}'
            + self.sometimes(0.15, f'\n    if ({self.condition()}) throw new AILexception("no");')
            + self.sometimes(0.02, "\n    note(1 / (n % 2));")
            + self.sometimes(0.1, "\n    return new Unifier();") + "\n    }" for name in ACTIONS)
        answer = self.pick(f"new NumberTermImpl({self.number()})", self.term())
        show = self.pick("(Predicate) act.getTerm(0)", "new Literal((Predicate) act.getTerm(0))",
                         "(Predicate) act.getTerm(0).clone()")
        return f"""
  public Unifier executeAction(String who, Action act) throws AILexception {{{cases}
    Unifier result = super.executeAction(who, act);
    if (act.getFunctor().equals("ask")) {{
      result.unifies(act.getTerm(0), {answer});
    }} else if (act.getFunctor().equals("show")) {{
      note(act);
      addPercept({self.pick("", "who, ")}{show});
    }} else if (act.getFunctor().equals("hide")) {{
      note(removePercept({self.pick("", "who, ")}{show}));
    }}
    return result;
  }}
"""

    def overrides(self) -> str:
        kind = self.pick("HashSet", "TreeSet", "LinkedHashSet")
        return "".join((
            self.sometimes(0.25, f"""
  public Set<Predicate> getPercepts(String who, boolean update) {{
    Set<Predicate> seen = super.getPercepts(who, update);
    if (seen == null) {{
      return {self.pick("null", "null", "null", "new HashSet<Predicate>(percepts)")};
    }}
    Set<Predicate> all = new {kind}<Predicate>(seen);
    if ({self.condition()}) all.{self.pick("add", "remove")}({self.term()});
    return all;
  }}
"""), self.sometimes(0.15, f"""
  public Set<Message> getMessages(String who) {{
    Set<Message> all = new {kind}<Message>(super.getMessages(who));
    if (n == 1) {{
      n = 2;
      all.add({self.message("who")});
    }}
    return all;
  }}
"""), self.sometimes(0.1, """
  public boolean executing(String who, Action act) {
    if (!act.getFunctor().equals("push")) {
      return false;
    }
    waits = (waits + 1) % 3;
    return waits != 0;
  }
""" + self.sometimes(0.5, """
  public Unifier actionResult(String who, Action act) {
    return act.getFunctor().equals("push") && waits != 0 ? new Unifier() : null;
  }
""")), self.sometimes(0.3, self.method("boolean done()", f"""
    if (turns < 3) {{
      turns++;{self.block(2)}
      return false;
    }}
    return super.done();""")),
            self.sometimes(0.3, self.method("void init_after_adding_agents()",
                                            self.block(2, False))),
            self.sometimes(0.2, self.method("void begin()", self.block(2)))))

    def job(self) -> str:
        rest = self.pick("", "getScheduler().notActive(getName());")
        return self.method("void do_job()", f"""
    if (turns < 3) {{
      turns++;{self.block(3)}
    }} else {{ {rest} }}""") + """
  public String getName() {
    return "job";
  }

  public int compareTo(MCAPLJobber other) {
    return other.getName().compareTo(getName());
  }
"""

    def inputs(self) -> str:
        def drawn(kind: str, items: Sequence[str]) -> str:
            adds = "".join(
                f"\n    if ({self.pick('random_bool_generator.nextBoolean()', self.condition())}) "
                f"all.add({item});" for item in items)
            return (f"\n    Set<{kind}> all = new {self.pick('HashSet', 'TreeSet')}<{kind}>();"
                    f"{adds}\n    return all;")

        heads = (("generate_percepts()", "generate_messages()") if self.base == GWENDOLEN_INPUTS
                 else ("generate_sharedbeliefs(String name, Action act)",
                       "generate_messages(String name, Action act)"))
        percepts = [self.term() for _ in range(self.chance.randint(1, 3))]
        messages = [self.message("who") for _ in range(self.chance.randint(0, 1))]
        return (self.method(f"Set<Predicate> {heads[0]}", drawn("Predicate", percepts))
                + self.method(f"Set<Message> {heads[1]}", drawn("Message", messages)))

    def text(self, name: str) -> str:
        draws = self.base in (GWENDOLEN_INPUTS, EASS_INPUTS)
        single = ("SingleAgentScheduler()",) if len(self.names) == 1 and not self.has_job else ()
        scheduler = self.pick("ActionScheduler()", "ActionScheduler()", "RoundRobinScheduler()",
                              "NActionScheduler(3)", *single)
        setup = self.sometimes(0 if draws else 0.6, f"setup_scheduler(this, new {scheduler});")
        setup += "getScheduler().addJobber(this);" if self.has_job else ""
        return "".join((
            f"{IMPORTS}\npublic class {name} extends {self.base}",
            " implements MCAPLJobber" if self.has_job else "", f" {{{HELPERS}",
            CHANCE if self.has_chance else "",
            self.method(f"{name}()", f"\n    {setup}{self.block(2, False)}"), self.actions(),
            self.overrides(), self.job() if self.has_job else "", self.inputs() if draws else "",
            "}\n"))


class AgentWriter(Chooser):
    def __init__(self, chance: random.Random, names: Sequence[str], shares: bool) -> None:
        super().__init__(chance)
        self.names = names
        self.shares = shares
        self.variables = 0

    def deed(self) -> str:
        self.variables += 1
        fresh, belief = f"V{self.variables}", self.pick(*BELIEFS)
        weights = {
            self.pick(*ACTIONS): 12, f"ask({fresh}), +got({fresh})": 2, f"show({belief})": 2,
            f"hide({belief})": 2, f"*{self.pick('', '~')}{belief}": 1, f"+seen({belief})": 1,
            f"-{belief}": 1, f".send({self.pick(*self.names)}, :tell, {belief})": 2,
            f"sum(1, 2, {fresh}), +got({fresh})": 1}
        if self.shares:
            weights |= {f"assert_shared({belief})": 5, f"remove_shared({belief})": 3,
                        f"remove_shared_unifies(n({fresh}))": 1, f"perf({belief})": 2}
        return self.chance.choices(list(weights), list(weights.values()))[0]

    def body(self, least: int, most: int) -> str:
        return ", ".join(self.deed() for _ in range(self.chance.randint(least, most)))

    def text(self, head: str) -> str:
        reactions = "".join(
            f"{self.pick('+', '+', '-')}{self.pick(*BELIEFS)} : {{True}} <- {self.body(1, 2)};\n"
            for _ in range(self.chance.randint(0, 3)))
        return (f"{head}\n:Initial Beliefs:\n:Initial Goals:\ngo [perform]\n:Plans:\n"
                f"+!go [perform] : {{True}} <- {self.body(2, 7)};\n{reactions}"
                + self.sometimes(0.8, "-!go [perform] : {True} <- +failed, -!go [perform];\n")
                + "+.received(:tell, M) : {True} <- +heard(M);\n"
                + f"+.received(:perform, N) : {{True}} <- +asked(N), {self.body(1, 1)};\n")


def write_project(folder: Path, seed: int) -> Path:
    """Returns the .ail file. The environment's class is named after the seed."""
    chance = random.Random(seed)
    base = chance.choices((PLAIN, HALVES, GWENDOLEN_INPUTS, EASS_INPUTS), (6, 2, 1, 1))[0]
    is_eass = base in (HALVES, EASS_INPUTS) or (base == PLAIN and chance.random() < 0.2)
    names = list("abc"[:chance.choices((1, 2, 3), (4, 5, 1))[0] if base == PLAIN else 1])
    heads = [f":name: {name}" for name in names]
    if base == HALVES:
        names, heads = ["abstraction_a", "a"], [":abstraction: a", *heads]
    writer = AgentWriter(chance, names, base == HALVES)
    header, builder = (("EASS", "eass.EASSMASBuilder") if is_eass
                       else ("GWENDOLEN", "gwendolen.GwendolenMASBuilder"))
    folder.mkdir(parents=True, exist_ok=True)
    program = folder.resolve() / ("system.eass" if is_eass else "system.gwen")
    program.write_text(f"{header}\n" + "".join(writer.text(head) for head in heads))
    world = f"World{seed}"
    (folder / f"{world}.java").write_text(WorldWriter(chance, base, names).text(world))
    (folder / "system.ail").write_text(
        f"env = {world}\nmas.file = {program}\nmas.builder = {builder}\n")
    return folder / "system.ail"
