"""Waits for events and conditions, time limits, deadlines, and the events of falling asleep."""

from differential.writer import Writer


class Waits(Writer):
    GOALS = ["g", "h", "i"]
    DEEDS = {
        "!$goal": 4, "!!$goal": 4, "+$belief": 6, "-$belief": 2, "-+p($n)": 1, ".fail": 0.3,
        ".wait($awaited)": 4, ".wait({+p(Y)}); .print($mark, Y)": 0.6,
        ".wait(p(Y)); .print($mark, Y)": 0.6, ".suspend($target)": 0.5, ".resume($target)": 0.8,
        ".drop_intention($target)": 0.3, ".succeed_goal($target)": 0.4, ".fail_goal($target)": 0.4,
        "if (.suspended($target, _)) { $say }": 0.3, "$timed": 4,
    }

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        # Without timers a program has one output, which makes the comparison stricter.
        self._timers = self.random.choice([0, 0, 2, 4])
        self._is_atomic = self.chance(0.15)

    def label(self) -> str:
        is_atomic = self._is_atomic and self.chance(0.4)
        return "@l" + self.mark().strip('"m ') + "[atomic] " if is_atomic else ""

    def awaited(self) -> str:
        return self.one_of("$belief", "not $belief", "p(_) & q", "{+$belief}", "{-$belief}",
                           "{+p(_)}", "{+!$target}", '"+q"', "not .intend($target)")

    def ms(self) -> str:
        return self.one_of("0", "1", "1", "2", "4")

    def timed(self) -> str:
        if self._timers == 0:
            return self.say()
        self._timers -= 1
        return self.one_of(
            ".wait($ms)", ".wait($ms)", ".wait($awaited, $ms)", ".wait($awaited, $ms)",
            ".wait($awaited, $ms, T); if (.number(T)) { $say }",
            ".wait({+never}, 2, T); if (T >= 2) { $say }", '.at("now +$ms", {+!$goal})',
            '.at("now +$ms ms", {+p($n)})', "!$goal[hard_deadline($ms)]",
            "!!$goal[hard_deadline($ms)]")

    def other_plans(self) -> list[str]:
        plans = self.some(0, 2, "+p(X) <- $block.", "-p(X) <- $block.",
                          "-!$any_goal(_)[error(E)] <- .print($mark, E).")
        if self.chance(0.25):
            plans += self.some(1, 2, "+jag_sleeping : not slept <- +slept; X = 0; $block.",
                               "+jag_sleeping <- .print($mark).",
                               "+jag_awaking : not woke <- +woke; X = 0; $block.")
        return plans


def program(seed: int) -> str:
    return Waits(seed).agent()
