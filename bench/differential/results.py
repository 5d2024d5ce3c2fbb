"""Goals with open arguments, and what their plans and failure plans give back in them."""

from differential.writer import Writer


class Results(Writer):
    PRINTS = 0.1
    DEEDS = {
        "!$later_goal($open, $open); $show": 8, "!$later_goal($open, $open)": 3,
        "?t($open, $open); $show": 2, "!!$later_goal($open, $open); $show": 0.5,
        "!none($open, $open); $show": 1, "$variable = $term": 3, "?p($variable)": 1, ".fail": 3,
        "if (p($variable)) { $block }": 0.5, "for (p(Z)) { $block }": 0.5,
    }
    CONTEXTS = {"": 5, " : p($variable)": 1, " : $variable = $term": 1}

    def variable(self) -> str:
        return self.one_of("X", "Y")

    def term(self) -> str:
        return self.one_of("$n", "$n", "f($n)", "f(Z)")

    def open(self) -> str:
        return self.one_of("$variable", "$variable", "$variable", "$term", "_")

    def show(self) -> str:
        """Jason's names for free variables are left out."""
        variable = self.variable()
        return self.fill(
            f"if (.ground({variable})) {{ .print($mark, {variable}) }} else {{ .print($mark) }}")

    def say(self) -> str:
        return self.show()

    def later_goal(self) -> str:
        return self.random.choice(self.GOALS[self.rank + 1:] or ["leaf"])

    def head(self) -> str:
        return self.one_of("X, Y", "X, Y", "X, Y", "$open, $open", "X, $term", "$term, Y")

    def plans_for(self, goal: str) -> list[str]:
        return [*self.some(1, 2, f"+!{goal}($head)$context <- $sequence_of_few."),
                *self.some(0, 2, f"-!{goal}($head)$context <- $show; $block.")]

    def sequence_of_few(self) -> str:
        return self.sequence(1, 3)

    def start(self) -> list[str]:
        return [*self.some(0, 2, "p($n)."), "!start.",
                self.fill("+!start <- !g(X, Y); $show; $show; !h(Y, Z); $show.")]

    def other_plans(self) -> list[str]:
        plans = self.some(1, 1, "+!leaf($head).")
        plans += self.some(0, 1, "+?t($head) <- $variable = $term.")
        return plans + [self.fill(f"{trigger}($head) <- $show; $variable = $term.")
                        for trigger in ("-?t", "-!none") if self.chance(0.5)]


def program(seed: int) -> str:
    return Results(seed).agent()
