"""Every way to change and to query beliefs, and the events that follow."""

from differential.writer import Writer


class Beliefs(Writer):
    GOALS = ["g", "h"]
    PRINTS = 0.25
    DEEDS = {
        "!$goal": 3, "!!$goal": 1, "+$fact": 5, "-$query": 4, "-+$fact": 2.5, "++$fact": 1,
        "--$query": 1, "+<$fact": 1, "+>$fact": 1.5, "+$query": 0.4, "-+$query": 0.2,
        ".abolish($query)": 1, ".asserta($fact)": 0.7, ".assertz($fact)": 0.7,
        ".asserta({$rule})": 0.2, ".assertz({$rule})": 0.2, "+{$rule}": 0.2, "-{$rule}": 0.1,
        "?$query; $say": 1.5, "?r($pattern); $say": 0.7, "-p(Y); .print($mark, Y)": 0.5,
        "$dump": 7, "if ($condition) { $say } else { $say }": 1.5,
        ".print($mark, .count($query))": 0.5, "if (.belief($query)) { $say }": 0.3,
        ".abolish(_)": 0.05, "B = $fact; +B": 0.2, "B = $query; -B": 0.2,
    }
    CONTEXTS = {"": 3, " : $condition": 2}

    def annotations(self) -> str:
        return self.weighted({"": 7, "[u]": 1, "[v($n)]": 1, "[u,v($n)]": 0.7, "[source(b)]": 0.8,
                              "[source(percept)]": 0.2, "[source(self)]": 0.2})

    def belief(self) -> str:
        return self.fill(self.weighted({"p($n)": 6, "q": 1.5, "~p($n)": 0.7, "s($n,$n)": 1.5,
                                        "box::p($n)": 0.4}) + "$annotations")

    def fact(self) -> str:
        return self.one_of("$belief", "$belief", "p(X)$annotations", "p($n + 1)")

    def query(self) -> str:
        core = self.weighted({"p($pattern)": 7, "q": 1.5, "~p($pattern)": 0.6, "r($pattern)": 0.5,
                              "s($pattern,$pattern)": 1.5, "box::p($pattern)": 0.4})
        return core + self.one_of("", "$annotations", "$annotations", "$annotations",
                                  self.one_of("[v(_)]", "[source(_)]", "[v(Y)]", "[u|_]"))

    def condition(self) -> str:
        return self.one_of("$query", "not $query", "$query & $query", "($query | $query)", "r(X)")

    def rule(self) -> str:
        return self.one_of("r(Z) :- p(Z)", "r(Z) :- s(Z,_) & not p(Z)", "r($n) :- q",
                           "p(Z) :- s(_,Z)", "r(Z)[u] :- p(Z)[u] | ~p(Z)", "q :- s(Z,Z)")

    def dump(self) -> str:
        found = self.one_of("Z, p(Z)", "Z, p(Z)", "f(Z,A), p(Z)[|A]", "f(Z,A), p(Z)[source(A)]",
                            "Z, r(Z)", "f(Z,A), s(Z,A)", "A, q[|A]", "Z, ~p(Z)", "Z, box::p(Z)")
        variable = "L" + self.mark().strip('"m ')
        return self.fill(f".findall({found}, {variable}); .print($mark, {variable})")

    def start(self) -> list[str]:
        return [*self.some(0, 3, "$belief.", "$belief.", "$rule."), *super().start(),
                *(self.some(1, 1, "p(_).", "s(Z,Z).", "s($n,_).") if self.chance(0.15) else [])]

    def body(self) -> str:
        return self.sequence(3, 6)

    def other_plans(self) -> list[str]:
        sign = self.random.choice
        return [self.fill(plan) for plan in self.random.sample([
            "+p(X)[|A] <- .print($mark, X, A).", "-p(X)[|A] <- .print($mark, X, A).",
            f"{sign('+-')}p(X)$annotations$context <- $say; $block.", "+p(X) <- $say; $say.",
            "-p(X) <- $say; $say.", f"{sign('+-')}q[|A] <- .print($mark, A).",
            f"{sign('+-')}s(X,Y) <- $say; $block.", f"{sign('+-')}~p(X) <- $say.",
            f"{sign('+-')}box::p(X) <- $say.", "+?p(X)$context <- $say; $block.",
            "+?r(X) <- $say; X = $n.", "+?s(X,X) <- $say.", f"{sign('+-')}r(X) <- $say.",
        ], self.random.randint(1, 6))] + self.some(0, 1, "-!g(_) <- $dump.")


def program(seed: int) -> str:
    return Beliefs(seed).agent()
