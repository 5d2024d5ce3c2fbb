"""A plan library that changes as it is used, and rules that choose among its plans."""

from differential.writer import Writer


class Plans(Writer):
    GOALS = ["g", "h", "i"]
    PRINTS = 0.3
    DEEDS = {
        "!$goal": 9, "!!$goal": 2, "+$belief": 2, "-$belief": 0.5, ".fail": 0.5,
        ".add_plan({ $new_plan })": 3, ".add_plan({ $new_plan }, $source, $place)": 2,
        ".add_plan([{ $new_plan }, { $new_plan }], $source, $place)": 0.5,
        '.add_plan("+!$later_goal(Z) <- .print(text, Z).", $source, $place)': 0.5,
        ".remove_plan($name)": 2, ".remove_plan($name, $source)": 1,
        ".remove_plan([$name, $name])": 0.3,
        ".relevant_plans({ $trigger }, L); .print($mark, .length(L))": 1,
        ".relevant_plans({ $trigger }, L); .print($mark, L)": 0.2,
        ".relevant_plans({ $trigger }, _, K); .print($mark, K)": 0.3,
        ".relevant_plans({ $trigger }, _, K); .remove_plan(K)": 0.3,
        ".findall(1, .relevant_plan({ $trigger }, _), L); .print($mark, L)": 0.3,
        "if (.plan_label(_, $name)) { $say } else { $say }": 0.7,
        ".plan_label(P, $name); .print($mark, P)": 0.2,
        ".plan_label(P, $name); .remove_plan($name); .add_plan(P)": 0.4,
    }
    CONTEXTS = {"": 4, " : $belief": 1, " : not $belief": 1, " : p(Y)": 2}

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._labels = 0

    def name(self) -> str:
        return f"l{self.random.randint(1, 7)}"

    def label(self) -> str:
        if self.chance(0.2):
            return ""
        self._labels += 1
        return f"@l{self._labels}" + self.one_of(" ", " ", "[cost($n)] ", "[all_unifs,cost($n)] ")

    def source(self) -> str:
        return self.one_of("self", "self", "b")

    def place(self) -> str:
        return self.one_of("begin", "begin", "end")

    def trigger(self) -> str:
        return self.one_of("+!$target", "+!$target", "-!$target", "+p(_)")

    def new_plan(self) -> str:
        label = self.one_of("", "@$name ", "@$name[atomic] ")
        trigger = self.one_of("+!$later_goal(Z)", "+!$later_goal(Z)", "+!$later_goal($n)",
                              "-!$any_goal(Z)", "+p(Z)", "^!$any_goal(_)[state(Z)]")
        return self.fill(f"{label}{trigger}$context <- .print($mark, X); $say")

    def other_plans(self) -> list[str]:
        if not self.chance(0.3):
            return []
        return [self.one_of(
            "select__option(_, Options, Chosen) :- .reverse(Options, [Chosen|_]).",
            "select__option(_, [_, Chosen|_], Chosen).",
            "select__option(_, [Chosen|_], Chosen) :- $belief.",
            "select__option(_, Options, Chosen) :- .print($mark, .length(Options)) & "
            ".nth(.length(Options) div 2, Options, Chosen).")]


def program(seed: int) -> str:
    return Plans(seed).agent()
