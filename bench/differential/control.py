"""Conditionals and loops, whose bodies change what they run over, beside other intentions."""

from differential.writer import Writer


class Control(Writer):
    GOALS = ["g", "h", "i"]
    PRINTS = 0.3
    DEEDS = {
        "!$goal": 3, "!!$goal": 1, "+$belief": 2, "-$belief": 2, "+>p($n)": 1, "-+p($n)": 0.5,
        ".abolish(p(_))": 0.3, "true": 1, "false": 0.2, ".fail": 0.3, "Y = $value": 0.7,
        "$test": 0.5, "if ($test) { $block }": 2, "if ($test) { $block } else { $block }": 2,
        "if ($test) { $block } elif ($test) { $block } else { $block }": 1, "if ($test) { }": 0.3,
        "if ($test) { true } else { }": 0.2, "$for_loop": 5, "$while_loop": 3,
        ".succeed_goal($target)": 0.2, "for ($test) { }": 0.2, "B = { $block }; B": 0.2,
    }

    def test(self) -> str:
        return self.one_of("$belief", "not $belief", "p(Y)", "X > 0", "p(X) | q", "true", "false",
                           "p(Y) & Y > X", "r(Y)", ".member(Y, [1,2])")

    def for_loop(self) -> str:
        v = f"V{self.depth}"
        source = self.one_of(f"p({v})", f"p({v})", f"r({v})", f"p({v}) & not p({v} + 1)",
                             f"p({v}) & p(_)", f".member({v}, [0,1,2]) & p({v})",
                             f".range({v}, 0, X)", f"p({v}) | s({v})", f"s({v}) & not q")
        change = self.one_of("$deed", "$deed", f"-p({v})", f"-p({v} + 1)", f"+s({v})", "-p(_)",
                             f"+>p(({v} + 1) mod 5)", f"+p(({v} + 2) mod 5)", f"-+p({v})", "+q")
        return self.fill(f"for ({source}) {{ .print($mark, {v}); {change}; $block }}")

    def while_loop(self) -> str:
        v = f"V{self.depth}"
        c = "c" + self.mark().strip('"m ')
        return self.one_of(
            f"while (p({v})) {{ -p({v}); .print($mark, {v}); $block }}",
            f"-+{c}(0); while ({c}({v}) & {v} < 2) {{ $block; -+{c}({v} + 1) }}",
            "while (not q) { $block; +q }", f"while (r({v})) {{ $say; .abolish(p({v})) }}")

    def body(self) -> str:
        return self.sequence(1, 3)

    def start(self) -> list[str]:
        return [*self.some(1, 3, "p($n).", "p($n).", "s($n)."), "r(Z) :- p(Z) & Z > 0.",
                *super().start(), "!tick(0).",
                "+!tick(N) <- .print(N); if (N < 5) { !tick(N + 1) }."]

    def other_plans(self) -> list[str]:
        return self.some(0, 1, "+p(X) <- $say.", "-p(X) <- $say.")


def program(seed: int) -> str:
    return Control(seed).agent()
