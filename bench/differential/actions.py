"""Agents that act on one environment, perceive it, and tell each other of it.

Traces.java reads the same .env file as doxa, so this keeps to the forms that it knows.
"""

from differential import project
from differential.messages import Messages

ACTIONS = ["go", "put", "take"]


class Actions(Messages):
    DEEDS = {
        "$action": 9, "!$goal": 2, "!!$goal": 1.5, "$action |&| $action": 0.3,
        ".wait($percept)": 0.5, "?$percept": 0.3, "-$percept[source(percept)]": 0.2,
        "+$percept": 0.2, "if ($percept) { $say } else { $say }": 1.5,
        # doxa decides the order of a list only if the plan does more than print it.
        ".findall(Z, at(Z), L); .reverse(L, M); .print($mark, M)": 0.6,
        ".findall(Z, at(Z), L); .sort(L, M); .print($mark, M)": 0.4,
        ".send($receiver, tell, $news)": 1,
        ".send($receiver, achieve, $goal)": 1.5, ".drop_intention($target)": 0.2,
        ".suspend($target); $say; .resume($target)": 0.2, ".succeed_goal($target)": 0.2,
    }
    CONTEXTS = {"": 3, " : $percept": 1, " : not $percept": 1}

    def action(self) -> str:
        return self.fill(self.random.choice(ACTIONS) + "($value)")

    def percept(self) -> str:
        return self.one_of("at($n)", "at($n)", "lit", "has($n)")

    def fact(self) -> str:
        return self.one_of("at(X)", "at(X)", "at($n)", "lit", "hidden", "sees(A,has(X))",
                           "sees($other,has($n))")

    def clause(self, action: str, is_last: bool) -> str:
        tests = [] if is_last else self.some(1, 2, "$fact", "~$fact")
        effects = self.some(1, 3, "+$fact", "+$fact", "+$fact", "-$fact", "-$fact", "-at(_)")
        effects += ["fail"] if self.chance(0.12) else []
        condition = f" if {', '.join(tests)}" if tests else ""
        return f"action {action}(X) by A{condition} do {', '.join(effects)};"

    def environment(self) -> str:
        facts = self.some(1, 3, "at($n)", "lit", "hidden", "sees($other,has($n))")
        lines = [f"facts {' '.join(facts)};", "percept at(X);", "percept lit;",
                 "percept P to A if sees(A,P);"]
        for action in ACTIONS:
            count = self.random.randint(1, 2)
            lines += [self.clause(action, i == count - 1 and self.chance(0.8))
                      for i in range(count)]
        return "\n".join(lines) + "\n"

    def other_plans(self) -> list[str]:
        return [self.fill(plan) for plan in self.random.sample([
            "+at(X) <- $say.", "-at(X) <- $say.", "+lit <- .print($mark).",
            "-lit[source(S)] <- .print($mark, S).", "+has(X) <- $say; $block.", "-has(X) <- $say.",
            "+p(X) <- $say; $action.", "-!$any_goal(_)[error(E)] <- .print($mark, E).",
        ], self.random.randint(2, 4))]


def program(seed: int) -> str:
    writer = Actions(seed)
    return project.join({**writer.files(), project.ENVIRONMENT: writer.environment()})
