"""Goals that fail, and failure plans that are missing, do not apply, or fail in their turn."""

from differential.writer import Writer


class Failures(Writer):
    PRINTS = 0.35
    DEEDS = {
        "!$goal": 10, "!!$goal": 1, ".fail": 4, "?$belief": 1.5, "?t($value)": 2, "!none($n)": 1,
        "X > 0": 1, "+$belief": 1, "-$belief": 1, "true": 0.4, "false": 0.4, "jump($value)": 0.4,
        "Y = X + 1": 0.4, "!$later_goal(Y)": 0.4, ".nth(X, [a], Y)": 0.3, ".nth(a, [a], Y)": 0.1,
        ".fail(error(mine), why($n))": 0.4, "!$goal[note($n)]": 0.4, "$again": 2,
        "if ($belief) { $block } else { $block }": 0.7, "for (.range(I, 0, 1)) { $block }": 0.5,
    }

    def again(self) -> str:
        """The goal of this plan or one below, a bounded number of times."""
        goal = self.random.choice(self.GOALS[:self.rank + 1])
        once = f"once({self.mark()})"
        return self.one_of(f"if (X > 0) {{ !{self.GOALS[self.rank]}(X - 1) }}",
                           f"if (not {once}) {{ +{once}; !{goal}($value) }}")

    def handler(self, trigger: str) -> str:
        annotation, shown = self.random.choices([
            ("", "X"), ("[error(E)]", "E"), ("[error_msg(M)]", "M"), ("[code(C)]", "C"),
            ("[code_line(L),error(E)]", 'E, " code_line ", L'),
            ("[error(ia_failed)]", "X"), ("[error(no_relevant)]", "X"),
            ("[error(no_applicable)]", "X"), ("[error(test_goal_failed)]", "X"),
            ("[source(S)]", "S"), ("[note(N)]", "N"), ("[code_src(F)]", "F"),
        ], [14, 5, 1, 1, 1, 1, 0.5, 0.5, 0.5, 0.4, 0.3, 0.1])[0]
        rest = self.one_of("", "; $block", "; $block", "; $body")
        return self.fill(f"{trigger}{annotation}$context <- .print($mark, {shown}){rest}.")

    def plans_for(self, goal: str) -> list[str]:
        plans = self.some(int(self.chance(0.93)), 2, f"+!{goal}(X)$context <- $body.")
        return plans + [self.handler(f"-!{goal}(X)")
                        for _ in range(self.random.choice([0, 1, 1, 1, 2]))]

    def other_plans(self) -> list[str]:
        plans = self.some(0, 1, "+?t(X)$context <- $body.")
        plans += self.some(0, 1, "+p(X) <- $body.", "-p(X) <- $body.")
        plans += [self.handler(trigger) for trigger in ("-?t(X)", "-?p(X)", "-!none(X)", "-!X")
                  if self.chance(0.2)]
        return plans


def program(seed: int) -> str:
    return Failures(seed).agent()
