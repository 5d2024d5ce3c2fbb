"""Seeded random GOAL systems, in the syntax that MCAPL reads. Their values are bounded."""

import random
from collections.abc import Callable
from pathlib import Path

# The same as World in GoalRuns.java. Each print changes it, since a graph gives one label to
# all steps from one state to another.
WORLD = """
percept lit;
percept n(X);
action flip if lit do -lit;
action flip do +lit;
action show(X) do +n(X);
action print(X) if odd do -odd, -printed(_), +printed(X);
action print(X) do +odd, -printed(_), +printed(X);
"""

INTERNAL = ("take", "link", "rest", "test")
FLAGS = ("p", "q", "r")
VALUES = ("1", "2", "3")
VARIABLES = ("X", "Y", "Z")
ORDERS = ("linear", "linear", "linearall", "linearall", "random", "randomall")
EXITS = ("always", "never", "nogoals", "noaction")
# From this seed on, programs have nonvar, and unbound variables in messages and facts.
FIRST_OPEN_SEED = 5000
SELECTORS = ("a", "b", "all", "allother", "self", "some", "someother", "this")


class Writer:
    """Writes one program. `bound` is the set of the variables that a rule has bound so far."""

    def __init__(self, chance: random.Random, talks: bool) -> None:
        self.chance = chance
        self.talks = talks
        self.macros: list[tuple[str, int]] = []
        self.modules: list[str] = []
        self.actions: list[tuple[str, int]] = []

    def maybe(self, probability: float) -> bool:
        return self.chance.random() < probability

    def several(self, least: int, most: int, write: Callable[[], str], between: str = " ") -> str:
        return between.join(write() for _ in range(self.chance.randint(least, most)))

    def value(self, bound: set[str]) -> str:
        return self.chance.choice(sorted(bound) if bound and self.maybe(0.75) else VALUES)

    def fact(self, bound: set[str]) -> str:
        kind = self.chance.choice("ffnnme")
        if kind == "f":
            return self.chance.choice(FLAGS)
        if kind == "e":
            return f"e({self.value(bound)}, {self.value(bound)})"
        return f"{kind}({self.value(bound)})"

    def pattern(self, bound: set[str], derived: str = "dk") -> str:
        def argument() -> str:
            text = self.chance.choice((*VARIABLES, "X", "X", "Y", "_", *VALUES[:2]))
            if text in VARIABLES:
                bound.add(text)
            return text

        kind = self.chance.choice("fnnnme" + derived)
        if kind == "f":
            return self.chance.choice(FLAGS)
        return f"e({argument()}, {argument()})" if kind == "e" else f"{kind}({argument()})"

    def comparison(self, bound: set[str]) -> str:
        old, new = self.chance.choice(sorted(bound)), self.chance.choice(VARIABLES)
        forms = [f"1 < {old}", f"not(2 < {old})", f"{old} = {self.value(bound)}", f"{old} = u",
                 f"not({old} = {self.value(bound)})", f"not({old} = u)", f"3 is {old} + 1"]
        if self.maybe(0.7):
            return self.chance.choice(forms)
        bound.add(new)
        return self.chance.choice([f"{new} is 4 - {old}", f"member({new}, [1, {old}])",
                                   f"nth0(1, [{old}, 3], {new})", f"{new} = {old}"])

    def test(self, bound: set[str], derived: str = "dk", senses: bool = False) -> str:
        if bound and self.maybe(0.2):
            return self.comparison(bound)
        negated = self.maybe(0.25)
        within = set(bound) if negated else bound
        if senses and self.maybe(0.1):
            text = f"percept({'lit' if self.maybe(0.5) else self.pattern(within)})"
        elif senses and self.talks and self.maybe(0.25):
            content = self.chance.choice(("{}", "{}", "imp({})", "int({})"))
            sender = self.chance.choice(("a", "b", "S", "_"))
            text = f"received({sender}, {content.format(self.pattern(within, ''))})"
        else:
            text = self.pattern(within, derived)
        return f"not({text})" if negated else text

    def query(self, bound: set[str], senses: bool, depth: int = 0) -> str:
        before = set(bound)
        text = self.test(bound, senses=senses)
        for _ in range(self.chance.choice((0, 0, 0, 1, 1, 2))):
            either = self.maybe(0.25)
            within = set(before) if either else bound
            part = (f"({self.query(within, senses, 1)})" if depth == 0 and self.maybe(0.15)
                    else self.test(within, senses=senses))
            bound &= within
            text += (" ; " if either else ", ") + part
        return text

    def condition(self, bound: set[str]) -> str:
        def part() -> str:
            if self.maybe(0.15):
                return "true"
            if self.macros and self.maybe(0.2):
                name, arity = self.chance.choice(self.macros)
                argument = self.chance.choice((*VARIABLES, "_", "1"))
                bound.update({argument} & set(VARIABLES) if arity else ())
                return f"{name}({argument})" if arity else name
            operator = self.chance.choice(("bel",) * 6 + ("goal", "goal", "a-goal", "goal-a"))
            if self.maybe(0.15):
                return f"not({operator}({self.query(set(bound), operator == 'bel')}))"
            return f"{operator}({self.query(bound, operator == 'bel')})"

        return self.several(1, 2 if self.maybe(0.4) else 1, part, ", ")

    def change(self, bound: set[str]) -> str:
        return f"not({self.fact(bound)})" if self.maybe(0.3) else self.fact(bound)

    def action(self, bound: set[str], nested: bool) -> str:
        roll = self.chance.random()
        if roll < 0.004:
            return self.chance.choice(("exit-module", "adopt(p, q)", "drop(not(p))", "unknown"))
        if self.talks and roll < 0.2:
            return (f"{self.chance.choice(SELECTORS)}.{self.chance.choice(('send', 'sendonce'))}"
                    f"({self.chance.choice('::!?')}{self.fact(bound)})")
        if self.modules and self.maybe(0.01 if nested else 0.15):
            return self.chance.choice(self.modules)
        if self.actions and self.maybe(0.3):
            name, arity = self.chance.choice(self.actions)
            argument = "W" if name == "take" and self.maybe(0.2) else self.value(bound)
            return f"{name}({argument})" if arity else name
        kind = self.chance.choice(("insert",) * 3 + ("delete", "adopt", "drop", "print") * 2)
        if kind in ("insert", "delete") and self.maybe(0.25):
            return f"{kind}({self.several(1, 3, lambda: self.change(bound), ', ')})"
        if kind in ("delete", "drop") and self.maybe(0.3):
            return f"{kind}({self.pattern(set(), '')})"
        return f"{kind}({self.fact(bound)})"

    def rule(self, outer: set[str], depth: int = 0) -> str:
        bound = set(outer)
        if self.maybe(0.1):
            condition = self.condition(set(bound))
            heading = f"listall L <- {condition} do"
            if self.maybe(0.03):
                heading = f"listall {condition} -> L do"
            if self.maybe(0.7):
                return f"{heading} print(L)."
            use = self.chance.choice(("L = []", "member([X], L)", "length(L, 2)", "not(L = [])"))
            return f"{heading} {{ if bel({use}) then print(L). {self.rule(bound, depth + 1)} }}"
        condition = self.condition(bound)
        heading = f"forall {condition} do" if self.maybe(0.3) else f"if {condition} then"
        if depth < 2 and self.maybe(0.2):
            return f"{heading} {{ {self.several(1, 2, lambda: self.rule(bound, depth + 1))} }}"
        most = 3 if self.maybe(0.4) else 1
        return f"{heading} {self.several(1, most, lambda: self.action(bound, depth > 0), ' + ')}."

    def clause(self) -> str:
        name, derived = self.chance.choice((("d", ""), ("d", ""), ("k", "d")))
        variable = self.chance.choice(VARIABLES)
        if self.maybe(0.1):
            return f"{self.chance.choice(FLAGS[2:])} :- forall(n({variable}), m({variable}))."
        bound = {variable}
        first = self.chance.choice((f"n({variable})", f"m({variable})", f"e({variable}, _)",
                                    f"e(X, {variable})"))
        more = "".join(f", {self.test(bound, derived)}" for _ in range(self.chance.randint(0, 2)))
        return f"{name}({variable}) :- {first}{more}."

    def specification(self, name: str, arity: int) -> str:
        variable = self.chance.choice(VARIABLES)
        bound = {variable} if arity else set()
        head = f"{name}({'2' if self.maybe(0.05) else variable})" if arity else name
        tests = [f"n({variable})"] if name == "take" or head.endswith("(2)") else []
        tests += [self.test(bound, senses=True) for _ in range(self.chance.randint(0, 2))]
        pre = ", ".join(tests) or "true"
        if not tests and self.maybe(0.3):
            pre = "forall(m(V), n(V))" if self.maybe(0.3) else f"({self.query(bound, True)})"
        post = self.several(0, 3, lambda: self.change(bound), ", ") or "true"
        scope = "@int" if name in INTERNAL else ""
        return f"{head}{scope} {{ pre {{ {pre} }} post {{ {post} }} }}"

    def macro(self) -> str:
        name, arity = f"mac{len(self.macros)}", self.chance.randint(0, 1)
        if arity:
            operator = self.chance.choice(("bel", "bel", "a-goal"))
            more = f", {self.condition({'X'})}" if self.maybe(0.5) else ""
            text = f"#define {name}(X) {operator}(n(X)){more}."
        else:
            text = f"#define {name} {self.condition(set())}."
        self.macros.append((name, arity))
        return text

    def module(self, heading: str, specifications: str = "") -> str:
        is_init, is_user = heading.startswith("init"), heading.startswith("module")
        options = []
        if self.maybe(0.5 if heading.startswith("main") else 0.25 if is_user else 0.05):
            options.append(f"exit={self.chance.choice(EXITS)}")
        if is_user and self.maybe(0.2):
            options.append(f"focus={self.chance.choice(('none', 'new', 'select', 'filter'))}")
        sections = []
        if self.maybe(0.8 if is_init else 0.08):
            clauses = self.several(1, 3, self.clause)
            sections.append(f"knowledge {{ {clauses} {self.fact(set())}. }}")
        if is_init or self.maybe(0.15):
            facts = self.several(*((4, 9) if is_init else (1, 2)), lambda: self.fact(set()) + ".")
            sections.append(f"beliefs {{ {facts} }}")
        if self.maybe(0.8 if is_init else 0.15):
            goals = self.several(1, 3, lambda: self.several(1, 3, lambda: self.fact(set()), ", ")
                                 + ".")
            sections.append(f"goals {{ {goals} }}")
        if not is_init or self.maybe(0.5):
            order = f" [order={self.chance.choice(ORDERS)}]" if self.maybe(0.5) else ""
            macros = self.several(0, 2 if self.maybe(0.3) else 0, self.macro, "\n    ")
            rules = self.several(1, 4, lambda: self.rule(set()), "\n    ")
            sections.append(f"program{order} {{ {macros}\n    {rules}\n  }}")
        if specifications:
            sections.append(f"actionspec {{\n    {specifications}\n  }}")
        listed = f" [{', '.join(options)}]" if options else ""
        return f"{heading}{listed} {{\n  " + "\n  ".join(sections) + "\n}\n"

    def program(self) -> str:
        users = [f"sub{i}" for i in range(self.chance.choice((0, 0, 1, 2)))]
        headings = ["init module"] * self.maybe(0.95) + ["event module"] * self.maybe(0.6)
        headings += ["main module"]
        for name in users:
            headings.insert(self.chance.randint(0, len(headings)), f"module {name}")
        if "init module" in headings:
            self.actions = self.chance.sample(
                [("take", 1), ("link", 1), ("rest", 0), ("test", 1), ("flip", 0), ("show", 1)], 3)
        texts = []
        for heading in headings:
            name = heading.split()[1]
            self.modules = users[users.index(name) + 1:] if name in users else users
            specified = self.actions + self.actions[:self.maybe(0.1)]
            if heading != "init module":
                specified = specified[:self.maybe(0.03)]
            texts.append(self.module(heading, "\n    ".join(self.specification(*each)
                                                            for each in specified)))
        return "".join(texts)


class OpenWriter(Writer):
    """Writes a small program in which the names of unbound variables can matter."""

    def unbound(self) -> str:
        return self.chance.choice(("_", "_", "_", "X", "Y", "W", "W", "T"))

    def question(self, argument: Callable[[], str]) -> str:
        return f"n({argument()})" if self.maybe(0.6) else f"e({argument()}, {argument()})"

    def test(self, bound: set[str], derived: str = "dk", senses: bool = False) -> str:
        if self.talks and senses and self.maybe(0.3):
            content = self.question(lambda: self.chance.choice((*VARIABLES, "_", *VALUES)))
            text = (f"received({self.chance.choice(('a', 'S', '_'))}, "
                    f"int({'Z' if self.maybe(0.04) else content}))")
        elif self.maybe(0.05 if self.talks else 0.35):
            text = f"nonvar({self.chance.choice((*sorted(bound), *VARIABLES, '_', '1'))})"
        elif self.maybe(0.05):
            text = self.chance.choice(("n(T)", f"{derived[:1] or 'm'}(T)", "member(Z, [1, 2])"))
        else:
            return super().test(bound, derived, senses)
        return f"not({text})" if self.maybe(0.2) else text

    def send(self, bound: set[str]) -> str:
        content = self.question(lambda: self.unbound() if self.maybe(0.7) else self.value(bound))
        return f"all.{self.chance.choice(('send', 'sendonce'))}(?{content})"

    def action(self, bound: set[str], nested: bool) -> str:
        if self.talks and self.maybe(0.04):
            return self.send(bound)
        if self.maybe(0.3):
            return self.chance.choice(("delete(n({}))", "test({})")).format(self.unbound())
        if self.maybe(0.6):
            return f"print({self.value(bound)})"
        return super().action(bound, nested)

    def clause(self) -> str:
        if self.maybe(0.6):
            return super().clause()
        variable = self.chance.choice((*VARIABLES, *VARIABLES, "T"))
        test = self.chance.choice(("nonvar({})", "not(nonvar({}))", "0 < 1")).format(variable)
        if self.maybe(0.2):
            test = self.chance.choice(("{} is 1 + 1", "n(V), {} = V", "{} = u",
                                       "n(V), U is 4 - V, member({}, [U])")).format(variable)
        return f"d({variable}) :- {test}, {self.test({variable}, '')}."

    def program(self) -> str:
        self.actions = [("test", 1)]
        facts = self.several(4, 8, lambda: self.fact(set()) + ".") + " m(_)." * self.maybe(0.05)
        sends = self.several(1, 1 + self.maybe(0.3), lambda: self.send(set()), " + ")
        rules = self.several(1, 3, lambda: self.rule(set()), "\n    ")
        return (f"init module {{\n  knowledge {{ {self.several(1, 2, self.clause)} }}\n"
                f"  beliefs {{ {facts} }}\n"
                + f"  program {{ if true then {sends}. }}\n" * self.talks
                + f"  actionspec {{ {self.specification('test', 1)} }}\n}}\n"
                f"main module {{\n  program [order={self.chance.choice(ORDERS)}] {{\n"
                f"    {rules}\n  }}\n}}\n")


def write_system(folder: Path, seed: int) -> Path:
    """Writes a.gl and perhaps b.gl and c.gl, and returns the .ail file that names them."""
    chance = random.Random(seed)
    names = chance.choices(("a", "ab", "abc"), (75, 22, 3))[0]
    is_open = seed >= FIRST_OPEN_SEED
    talks = len(names) > 1 or chance.random() < (0.5 if is_open else 0.1)
    writer = OpenWriter if is_open else Writer
    folder.mkdir(parents=True, exist_ok=True)
    for earlier in folder.glob("*.gl"):
        earlier.unlink()
    (folder / "world.env").write_text(WORLD)
    lines = ["env = world.env"]
    for number, name in enumerate(names, 1):
        (folder / f"{name}.gl").write_text(writer(chance, talks).program())
        lines += [f"mas.agent.{number}.file = {name}.gl", f"mas.agent.{number}.name = {name}"]
    system = folder / "system.ail"
    system.write_text("\n".join(lines) + "\n")
    return system
