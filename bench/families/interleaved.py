"""Prints an interleaved interpreted system in ISPL, with its LTLK formulas, all of them violated.

The families and the nine formulas are those of Męski, Penczek, Szreter, Woźna-Szcześniak and
Zbrzezny, "Bounded Model Checking for Knowledge and Linear Time" (AAMAS 2012). The paper prints no
automata, so these are reconstructions. ispl_families.py has the synchronous form that MCMAS reads.
"""

import argparse
from collections.abc import Callable, Sequence

from ispl_families import Agent, Model, all_of, any_of, braces, render


class Automata:
    """Agents that each have one variable, and move together on the actions that they share."""

    def __init__(self) -> None:
        self.agents: dict[str, Agent] = {}
        self.initial: list[str] = []

    def add(self, name: str, states: list[str]) -> None:
        """The automaton starts in the first state."""
        self.agents[name] = Agent(name, [], [], [], {"state": braces(states)})
        self.initial.append(f"{name}.state = {states[0]}")

    def action(self, name: str, moves: dict[str, tuple[str, str]]) -> None:
        """`moves` has the source and the target of each automaton that takes part."""
        for owner, (source, target) in moves.items():
            agent = self.agents[owner]
            agent.actions.append(name)
            agent.protocol.append(f"state = {source} : {{{name}}}")
            agent.evolution.append(f"state = {target} if Action = {name}")

    def model(self, atoms: dict[str, str], formulas: list[str]) -> Model:
        return Model(list(self.agents.values()), atoms, self.initial, violated(formulas))


def violated(formulas: list[str]) -> list[tuple[str, bool]]:
    return [(f"LTL {formula}", False) for formula in formulas]


def two_of(atoms: Sequence[str]) -> str:
    """At least two of two or more atoms hold. Halving keeps the text at N log N."""
    halves = [atoms[:len(atoms) // 2], atoms[len(atoms) // 2:]]
    one_in_each = all_of(any_of(half) for half in halves)
    return any_of([one_in_each, *(two_of(half) for half in halves if len(half) > 1)])


def trains(n: int) -> Model:
    """A signal guards a one-track tunnel, but train N goes in and out without consulting it."""
    net = Automata()
    net.add("Signal", ["green", "red"])
    for i in range(1, n + 1):
        train, obeys = f"Train{i}", i < n
        net.add(train, ["away", "waiting", "tunnel"])
        net.action(f"approach{i}", {train: ("away", "waiting")})
        net.action(f"enter{i}", {train: ("waiting", "tunnel")}
                   | ({"Signal": ("green", "red")} if obeys else {}))
        net.action(f"leave{i}", {train: ("tunnel", "away")}
                   | ({"Signal": ("red", "green")} if obeys else {}))
    atoms = {f"in{i}": f"Train{i}.state = tunnel" for i in range(1, n + 1)}
    inside = list(atoms)
    return net.model(atoms, [f"G(in1 -> K(Train1, !{any_of(inside[1:])}))",
                             f"G K(Train1, !{two_of(inside)})"])


def pipeline(n: int) -> Model:
    """Data flows from a producer through N nodes to a consumer. A node that fails needs repair."""
    net = Automata()
    net.add("Producer", ["ready", "sending"])
    net.action("produce", {"Producer": ("ready", "sending")})
    atoms = {"ProdSend": "Producer.state = sending", "ConsReady": "Consumer.state = ready"}
    upstream = "Producer"
    for i in range(1, n + 1):
        node, alarm = f"Node{i}", f"Alarm{i}"
        net.add(node, ["ready", "working", "sending"])
        net.add(alarm, ["quiet", "problem", "sounding", "repair"])
        net.action(f"send{i}", {upstream: ("sending", "ready"), node: ("ready", "working")})
        net.action(f"process{i}", {node: ("working", "sending"), alarm: ("quiet", "quiet")})
        net.action(f"fail{i}", {node: ("working", "working"), alarm: ("quiet", "problem")})
        net.action(f"raise{i}", {alarm: ("problem", "sounding")})
        net.action(f"sound{i}", {alarm: ("sounding", "sounding")})
        net.action(f"mend{i}", {alarm: ("sounding", "repair")})
        net.action(f"reset{i}", {alarm: ("repair", "quiet")})
        atoms[f"Problem{i}"] = f"{alarm}.state = problem"
        atoms[f"AlarmSend{i}"] = f"{alarm}.state = sounding"
        atoms[f"Repair{i}"] = f"{alarm}.state = repair"
        upstream = node
    net.add("Consumer", ["ready", "received"])
    net.action("deliver", {upstream: ("sending", "ready"), "Consumer": ("ready", "received")})
    net.action("consume", {"Consumer": ("received", "ready")})
    handled = [f"(Problem{i} -> ((F Repair{i}) or (G AlarmSend{i})))" for i in range(1, n + 1)]
    return net.model(atoms, ["G(ProdSend -> K(Consumer, K(Producer, ConsReady)))",
                             f"G{handled[-1]}",
                             all_of(f"(G{claim})" for claim in handled),
                             all_of(f"(G K(Producer, {claim}))" for claim in handled)])


def cryptographer(i: int, n: int) -> Agent:
    """Asked to pay, it pays or passes the question on. It shares a coin with each neighbour."""
    agent = Agent(f"C{i}", [], [], [], {"bill": "{waiting, asked, excused, settled}"})
    agent.variables |= dict.fromkeys(["paid", "left", "right", "has_left", "has_right"], "boolean")

    def allow(condition: str, effects: dict[str, str]) -> None:
        agent.actions += effects
        agent.protocol.append(f"{condition} : {braces(effects)}")
        agent.evolution += [f"{effect} if Action = {action}"
                            for action, effect in effects.items() if effect]

    if i > 1:
        allow("bill = waiting", {f"pass{i - 1}": "bill = asked", f"pay{i - 1}": "bill = excused",
                                 f"excuse{i - 1}": "bill = excused"})
    allow("bill = asked", {f"pass{i}": "bill = settled",
                           f"pay{i}": "bill = settled and paid = true"})
    allow("bill = excused", {f"excuse{i}": "bill = settled"})
    for side, coin in (("left", i), ("right", i % n + 1)):
        allow(f"has_{side} = false", {f"heads{coin}": f"has_{side} = true and {side} = true",
                                      f"tails{coin}": f"has_{side} = true"})
    ready = "bill = settled and has_left = true and has_right = true"
    allow(f"{ready} and left ^ right ^ paid = false", {f"same{i}": ""})
    allow(f"{ready} and left ^ right ^ paid = true", {f"differ{i}": ""})
    return agent


def cryptographers(n: int) -> Model:
    """A chain of local actions picks the payer, and announcements add up in a public parity."""
    seats = range(1, n + 1)
    table = Agent("Environment", ["rest"], [f"turn = {n + 1} : {{rest}}"], [],
                  public={"turn": f"1..{n + 1}", "parity": "boolean"})
    initial = ["Environment.turn = 1", "Environment.parity = false"]
    for i in seats:
        table.actions += [f"same{i}", f"differ{i}"]
        table.protocol.append(f"turn = {i} : {{same{i}, differ{i}}}")
        table.evolution += [f"turn = {i + 1} if Action = same{i}",
                            f"turn = {i + 1} and parity = ~parity if Action = differ{i}"]
        initial.append(f"C{i}.bill = {'asked' if i == 1 else 'waiting'}")
        initial += [f"C{i}.{flag} = false"
                    for flag in ("paid", "left", "right", "has_left", "has_right")]
    atoms = {"odd": f"Environment.turn = {n + 1} and Environment.parity = true"}
    atoms |= {f"paid{i}": f"C{i}.paid = true" for i in seats}
    others = [f"paid{i}" for i in seats[1:]]
    formulas = [f"G((odd and !paid1) -> {any_of(f'K(C1, {paid})' for paid in others)})",
                f"G(!paid1 -> K(C1, {any_of(others)}))",
                f"G(odd -> GCK(table, !{any_of(['paid1', *others])}))"]
    return Model([table, *(cryptographer(i, n) for i in seats)], atoms, initial,
                 violated(formulas), {"table": [f"C{i}" for i in seats]})


FAMILIES: dict[str, Callable[[int], Model]] = {
    "trains": trains, "pipeline": pipeline, "cryptographers": cryptographers}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("n", type=int, metavar="N")
    parser.add_argument("--formula", type=int, metavar="K", help="keep only the K-th, from 1")
    args = parser.parse_args()
    if args.n < 3:
        parser.error("N must be at least 3")
    model = FAMILIES[args.family](args.n)
    if args.formula is not None:
        if not 1 <= args.formula <= len(model.formulas):
            parser.error(f"--formula must be between 1 and {len(model.formulas)}")
        model.formulas = [model.formulas[args.formula - 1]]
    print(f"-- {args.family}, N = {args.n}\nSemantics = Interleaved;\n{render(model)}")


if __name__ == "__main__":
    main()
