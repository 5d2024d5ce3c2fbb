"""Intentions side by side: atomic plans, meta-events, goal conditions, sub-plans and forks."""

from differential.writer import Writer


class Intentions(Writer):
    DEEDS = {
        "!$goal": 7, "!!$goal": 4, "+$belief": 3, "-$belief": 1.5, ".fail": 0.8, "?$belief": 0.4,
        "true": 0.4, "false": 0.2, "$branch |&| $branch": 1.2, "$branch ||| $branch": 1.2,
        "!$goal |&| !$goal |&| $branch": 0.5, "!$goal ||| !$goal": 0.6,
        "$branch |&| $branch ||| $branch": 0.2,
        "(.print($mark); Y = $n) |&| $branch; $say": 0.2,
        ".suspend($target)": 0.6, ".resume($target)": 1, ".succeed_goal($target)": 0.4,
        ".fail_goal($target)": 0.4, ".drop_intention($target)": 0.3, ".done": 0.4,
        ".wait($belief)": 0.5, ".signal({+e($value)})": 0.4, "+e($value)": 0.8,
        "if ($belief) { $block } else { $block }": 0.5,
    }

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._atomic, self._scoped, self._watched = (self.random.choice([0, 0.3]) for _ in range(3))
        self._labels = 0

    def label(self) -> str:
        self._labels += 1
        return f"@l{self._labels}[atomic] " if self.chance(self._atomic) else ""

    def branch(self) -> str:
        """Jason's parser takes most other openings for the start of an expression."""
        return self.one_of("(.print($mark); $block)", "(.print($mark, X); $block)",
                           "(!$goal; $block)", "!$goal", ".print($mark)")

    def sub_plans(self) -> str:
        return " ".join(self.some(
            1, 2, "+e(Z) <- .print($mark, X, Z); $block.", "+p(Z)$context <- $block.",
            "+!leaf(Z) <- .print($mark, X, Z).", "-!leaf(Z) <- $say.", "-q <- $block."))

    def plans_for(self, goal: str) -> list[str]:
        plans = super().plans_for(goal)
        if self.chance(2 * self._scoped):
            head = f"$label+!{goal}(X)$context"
            plans.insert(0, self.one_of(
                f"{head} <: $belief <- $body.", f"{head} <: false <- $body.",
                f"{head} <: $belief <- $body. {{ $sub_plans }}",
                f"{head} <- $body; !leaf(X). {{ $sub_plans }}",
                f"{head} <: not $belief <- $say. {{ $sub_plans }}"))
        if self.chance(2 * self._watched):
            plans.append(self.one_of(
                f"^!{goal}(X)[state(S)] <- .print($mark, X, S).",
                f"^!{goal}(X)[state(S)] <- .print($mark, X, S).",
                f"^!{goal}(X)[state(S)[reason(R)]] <- .print($mark, S, R).",
                f"^!{goal}(X)[state($state)] <- $say; $block."))
        return plans

    def state(self) -> str:
        return self.one_of("pending", "executing", "waiting", "suspended", "resumed", "achieved",
                           "failed", "dropped", "finished")

    def other_plans(self) -> list[str]:
        return self.some(0, 3, "$label+p(X) <- $body.", "$label-p(X) <- $block.",
                         "$label+e(X) <- $block.", "$label+q <- X = 1; $block.")


def program(seed: int) -> str:
    return Intentions(seed).agent()
