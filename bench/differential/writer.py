"""What the generators share: chance, and the pieces of AgentSpeak that every family uses.

A text given to `Writer.fill` may hold `$name`, which the method of that name replaces.
"""

import random
import re
from collections.abc import Mapping

Weights = Mapping[str, float]


class Writer:
    """Goals are ranked, and a plan mostly calls later ones only, so that most programs end."""

    GOALS = ["g", "h", "i", "j"]
    DEEDS: Weights = {}
    CONTEXTS: Weights = {"": 6, " : $belief": 1, " : not $belief": 2, " : X < 2": 1}
    PRINTS = 0.45

    def __init__(self, seed: int) -> None:
        self.random = random.Random(f"{type(self).__name__} {seed}")
        self.rank = -1  # Of the goal whose plan is being written.
        self.depth = 0
        self._marks = 0
        # Each program leaves out some kinds of deed, so that the others meet more often.
        self.deeds = {deed: weight * self.random.choice([0.02, 1, 1, 3])
                      for deed, weight in self.DEEDS.items()}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fill(self, text: str) -> str:
        return re.sub(r"\$([a-z_]+)", lambda name: str(getattr(self, name[1])()), text)

    def one_of(self, *texts: str) -> str:
        return self.fill(self.random.choice(texts))

    def weighted(self, texts: Weights) -> str:
        return self.fill(self.random.choices(list(texts), list(texts.values()))[0])

    def some(self, low: int, high: int, *texts: str) -> list[str]:
        return [self.one_of(*texts) for _ in range(self.random.randint(low, high))]

    def mark(self) -> str:
        """A string that tells one place in the program from all others."""
        self._marks += 1
        return f'"m{self._marks} "'

    def n(self) -> str:
        return self.one_of("0", "1", "2")

    def value(self) -> str:
        return self.one_of("$n", "$n", "X")

    def pattern(self) -> str:
        return self.one_of("$n", "X", "_", "_", "Y")

    def belief(self) -> str:
        return self.one_of("p($n)", "p($n)", "q")

    def any_goal(self) -> str:
        return self.random.choice(self.GOALS)

    def later_goal(self) -> str:
        return self.any_goal() if self.chance(0.01) else self.random.choice(
            self.GOALS[self.rank + 1:] or ["leaf"])

    def goal(self) -> str:
        return self.fill("$later_goal($value)")

    def target(self) -> str:
        """A goal for an internal action to look for."""
        return self.fill("$any_goal($pattern)")

    def say(self) -> str:
        return self.weighted({".print($mark)": 4, ".print($mark, X)": 4,
                              "if (.ground(Y)) { .print($mark, Y) } else { .print($mark) }": 0.5,
                              '.print($mark, X, " ", Y)': 0.5})

    def deed(self) -> str:
        is_print = self.depth > 2 or self.chance(self.PRINTS)
        return self.say() if is_print else self.weighted(self.deeds)

    def sequence(self, low: int, high: int) -> str:
        self.depth += 1
        deeds = self.some(low, high, "$deed")
        self.depth -= 1
        return "; ".join(deeds)

    def body(self) -> str:
        return self.sequence(2, 5)

    def block(self) -> str:
        return self.sequence(1, 2)

    def context(self) -> str:
        return self.weighted(self.CONTEXTS)

    def label(self) -> str:
        return ""

    def plans_for(self, goal: str) -> list[str]:
        plans = self.some(0, 1, f"$label+!{goal}(X)$context <- $body.")
        plans.append(self.fill(f"$label+!{goal}(X) <- $body."))
        if self.chance(0.4):
            plans.append(self.fill(f"-!{goal}(X) <- .print($mark, X); $block."))
        return plans

    def goal_plans(self) -> list[str]:
        plans = []
        for self.rank, goal in enumerate(self.GOALS):
            plans += self.plans_for(goal)
        return [*plans, self.fill("+!leaf(X) <- .print($mark, X).")]

    def start(self) -> list[str]:
        return [*self.some(0, 2, "$belief."), self.fill("!g($n)."),
                *self.some(0, 2, "!$any_goal($n).")]

    def other_plans(self) -> list[str]:
        """Written at the last rank."""
        return []

    def agent(self) -> str:
        return "\n".join([*self.start(), *self.goal_plans(), *self.other_plans()]) + "\n"
