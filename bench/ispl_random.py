"""Random ISPL files on which MCMAS 1.3.0 can be trusted.

They use the whole language, and leave out brackets at random, but keep clear of MCMAS's known
faults: unchecked operand types, `~` in Evaluation, EG in Fairness, the unnamed action of an
environment without a protocol, and rounding in nested divisions.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

COLOURS = ["red", "green", "blue"]
RELATIONS = ["=", "<>", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Variable:
    name: str
    values: tuple[str, ...]
    kind: str  # "boolean", "integer" or "enumeration"

    def seen_as(self, owner: str) -> "Variable":
        return Variable(f"{owner}.{self.name}", self.values, self.kind)

    def declaration(self) -> str:
        kinds = {"boolean": "boolean", "integer": f"{self.values[0]}..{self.values[-1]}",
                 "enumeration": braces(self.values)}
        return f"{self.name} : {kinds[self.kind]};"


@dataclass
class Agent:
    name: str
    variables: list[Variable]
    actions: list[str]


@dataclass
class Formula:
    text: str
    # MCMAS stops two ATL fixpoints too early. Its verdict counts only if all of these are false.
    traps: list[str] = field(default_factory=list)


def braces(names: Sequence[str]) -> str:
    return "{" + ", ".join(names) + "}"


def section(name: str, lines: Sequence[str], opener: str = ":") -> list[str]:
    return [name + opener, *(f"  {line}" for line in lines), f"end {name}"]


class RandomFile:
    """One seeded model, with formulas of every logic."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.single_assignment = self.chance(0.3)
        names = ["Environment"] * self.chance(0.7) + ["Ann", "Bob"][:self.random.randint(1, 2)]
        self.agents = [self.agent(name) for name in names]
        self.shared = self.agents[0].variables if names[0] == "Environment" else []
        self.public = [variable for variable in self.shared if self.chance(0.4)]
        self.traps: list[str] = []
        self.model = self.write_model()
        self.formulas = [self.formula() for _ in range(16)]

    def text(self, formulas: Sequence[str]) -> str:
        return "\n".join([*self.model, *section("Formulae", [f"{f};" for f in formulas], ""), ""])

    def mcmas_counts_truly(self) -> bool:
        """MCMAS counts some states twice unless each integer range has 2, 4, 8... values."""
        return all(variable.kind != "integer" or len(variable.values) in (2, 4)
                   for agent in self.agents for variable in agent.variables)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def some(self, names: Sequence[str]) -> list[str]:
        return self.random.sample(names, self.random.randint(1, len(names)))

    def agent(self, name: str) -> Agent:
        variables = [self.variable(f"v{i}") for i in range(self.random.randint(1, 2))]
        return Agent(name, variables, ["a", "b", "c"][:self.random.randint(1, 3)])

    def variable(self, name: str) -> Variable:
        kind = self.random.choice(["boolean", "integer", "integer", "enumeration"])
        if kind == "integer":
            low = self.random.choice([0, 0, 1, -2])
            values = [str(low + i) for i in range(self.random.choice([2, 3, 4, 4]))]
        elif kind == "enumeration":
            values = COLOURS[:self.random.randint(2, 3)]
            self.random.shuffle(values)
        else:
            values = ["false", "true"]
        return Variable(name, tuple(values), kind)

    def bracket(self, text: str) -> str:
        return f"({text})" if self.chance(0.7) else text

    def number(self, scope: Sequence[Variable], depth: int, divides: bool) -> str:
        numbers = [variable.name for variable in scope if variable.kind == "integer"]
        if depth == 0:
            return self.random.choice([*numbers, *numbers, "1", "2", "-1"])
        left, right = (self.number(scope, depth - 1, False) for _ in range(2))
        if divides and self.chance(0.3):
            return f"({left}) / ({right})"
        if self.chance(0.1):
            return f"({left}) / 2 + ({right})"
        return self.bracket(f"{left} {self.random.choice('++--*')} {right}")

    def bits(self, scope: Sequence[Variable], negates: bool) -> str:
        flags = [variable.name for variable in scope if variable.kind == "boolean"]
        parts = ["~" * (negates and self.chance(0.4)) + self.random.choice(flags)
                 for _ in range(self.random.randint(1, 3))]
        return parts[0] + "".join(f" {self.random.choice('&|^')} {part}" for part in parts[1:])

    def comparison(self, scope: Sequence[Variable], negates: bool = True) -> str:
        variable = self.random.choice(scope)
        relation = self.random.choice(RELATIONS if variable.kind == "integer" else RELATIONS[:2])
        right = self.random.choice(variable.values)
        if self.chance(0.2):
            right = self.random.choice([v.name for v in scope if v.kind == variable.kind])
        if variable.kind == "integer" and self.chance(0.3):
            return f"{self.number(scope, self.random.randint(1, 2), True)} {relation} {right}"
        if variable.kind == "boolean" and self.chance(0.3):
            return f"{self.bits(scope, negates)} {relation} {right}"
        return f"{variable.name} {relation} {right}"

    def condition(self, leaf: Callable[[], str]) -> str:
        if self.chance(0.6):
            return leaf()
        if self.chance(0.2):
            return f"!({self.condition(leaf)})"
        return self.bracket(f"{self.condition(leaf)} {self.random.choice(['and', 'or'])} {leaf()}")

    def assignment(self, variable: Variable, scope: Sequence[Variable]) -> str:
        value = self.random.choice(variable.values)
        if self.chance(0.5):
            return f"{variable.name} = {value}"
        if variable.kind == "integer":
            value = self.random.choice([self.number(scope, 1, True), f"{variable.name} + 1"])
        elif variable.kind == "boolean":
            value = self.bits(scope, True)
        else:
            value = self.random.choice([v.name for v in scope if v.kind == variable.kind
                                        and set(v.values) == set(variable.values)])
        return f"{variable.name} = {value}"

    def evolution_line(self, agent: Agent, scope: list[Variable], sources: list[Variable]) -> str:
        def leaf() -> str:
            other = self.random.choice(self.agents)
            prefix = "" if other is agent else f"{other.name}."
            tests_action = f"{prefix}Action = {self.random.choice(other.actions)}"
            return tests_action if self.chance(0.5) else self.comparison(scope)

        count = 1 if self.single_assignment else self.random.randint(1, len(agent.variables))
        updates = [self.assignment(v, sources) for v in self.random.sample(agent.variables, count)]
        return f"{' and '.join(updates)} if {self.condition(leaf)};"

    def write_agent(self, agent: Agent) -> list[str]:
        lines = []
        sources = scope = own = agent.variables
        if agent.name == "Environment":
            lines += section("Obsvars", [variable.declaration() for variable in self.public])
            own = [variable for variable in own if variable not in self.public]
        else:
            observed = [v for v in self.shared if v not in self.public and self.chance(0.5)]
            lines.append(f"Lobsvars = {braces([variable.name for variable in observed])};")
            sources = own + [variable.seen_as("Environment") for variable in self.public]
            scope = sources + [variable.seen_as("Environment") for variable in observed]
        lines += section("Vars", [variable.declaration() for variable in own])
        if self.chance(0.3):
            lines += section("RedStates", [f"{self.comparison(scope)};"])
        protocol = [f"{self.condition(lambda: self.comparison(scope))} : "
                    f"{braces(self.some(agent.actions))};"
                    for _ in range(self.random.randint(0, 2))]
        if not protocol or self.chance(0.8):
            protocol.append(f"Other : {braces(self.some(agent.actions))};")
        if agent.name == "Environment" and len(agent.actions) == 2 and self.chance(0.3):
            protocol = []
        lines += [f"Actions = {braces(agent.actions)};", *section("Protocol", protocol)]
        lines += section("Evolution", [self.evolution_line(agent, scope, sources)
                                       for _ in range(self.random.randint(1, 4))])
        return section("Agent", lines, f" {agent.name}")

    def write_model(self) -> list[str]:
        lines = ["Semantics = SingleAssignment;"] * self.single_assignment
        lines += [line for agent in self.agents for line in self.write_agent(agent)]
        scope = [v.seen_as(agent.name) for agent in self.agents for v in agent.variables]
        lines += section("Evaluation", [
            f"{atom} if {self.condition(lambda: self.comparison(scope, negates=False))};"
            for atom in "pqr"], "")
        pins = [f"{v.name} = {self.random.choice(v.values)}" for v in scope]
        initial = " and ".join(pins if self.chance(0.5) else self.some(pins))
        if self.chance(0.15):
            initial = f"{initial} or !({self.random.choice(pins)}) and {self.random.choice(pins)}"
        lines += section("InitStates", [f"{initial};"], "")
        names = [agent.name for agent in self.agents]
        lines += section("Groups", [f"{g} = {braces(self.some(names))};" for g in "gh"], "")
        if self.chance(0.3):
            lines += section("Fairness", [
                f"{self.random.choice(['', '', '!', 'EX ', 'EF '])}{self.random.choice('pqr')};"
                for _ in range(self.random.randint(1, 2))], "")
        return lines

    def formula(self) -> Formula:
        self.traps = []
        logic = self.random.choice(["ctl", "ctl", "ltl", "state"])
        prefix = {"ctl": "", "ltl": "LTL ", "state": "CTL* "}[logic]
        return Formula(prefix + self.phrase(logic, self.random.randint(1, 4)), self.traps)

    def phrase(self, logic: str, depth: int) -> str:
        def operand(inner: str = logic) -> str:
            return self.bracket(self.phrase(inner, self.random.randint(depth // 2, depth) - 1))

        agent = self.random.choice(self.agents).name
        if depth <= 0:
            atoms: list[str] = [*"pqrpqrpqr", f"{agent}.RedStates", f"{agent}.GreenStates"]
            return self.random.choice(atoms)
        roll = self.random.random()
        if roll < 0.1:
            return f"!{operand()}"
        if roll < 0.35:
            return f"{operand()} {self.random.choice(['and', 'or', '->'])} {operand()}"
        if roll < 0.5:
            knower = self.random.choice([f"K({agent}", f"K({agent}", "GK(g", "DK(g", "GCK(h"])
            return f"{knower}, {operand('state' if logic == 'path' else logic)})"
        if logic == "state" or (logic == "path" and roll < 0.58):
            return f"{self.random.choice('AE')}({self.phrase('path', depth)})"
        if logic != "ctl":
            until = f"{operand()} U {operand()}"
            return until if roll < 0.68 else f"{self.random.choice('XFG')} {operand()}"
        if roll < 0.53:
            return f"O({agent}, {operand()})"
        if roll < 0.6:
            return f"{self.random.choice('AE')}({operand()} U {operand()})"
        if roll < 0.8:
            return f"{self.random.choice('AE')}{self.random.choice('XFG')} {operand()}"
        group, letter, goal = self.random.choice("gh"), self.random.choice("XFGU"), operand()
        if letter != "X":
            self.traps.append(f"AG ({goal})" if letter == "G" else f"AG !({goal})")
        path = f"({operand()} U {goal})" if letter == "U" else f"{letter} ({goal})"
        return f"<{group}>{path}"
