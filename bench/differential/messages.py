"""Messages of every performative, among several agents or from one to itself."""

from differential import project
from differential.writer import Writer


class Messages(Writer):
    GOALS = ["g", "h"]
    DEEDS = {
        "!$goal": 1.5, "!!$goal": 0.5, "+$belief": 1, "-$belief": 0.3, ".wait($belief)": 0.3,
        ".send($receiver, tell, $news)": 4, ".send($receiver, untell, $news)": 1.5,
        ".send($receiver, achieve, $goal)": 3, ".send($receiver, unachieve, $target)": 0.8,
        ".send($receiver, signal, p($value))": 0.7, ".send($receiver, askOne, $question)": 0.8,
        ".send($receiver, askAll, p(_))": 0.5, ".send($receiver, askHow, {+!leaf(_)})": 0.3,
        ".send($receiver, askOne, $question, R); .print($mark, R)": 1.5,
        ".send($receiver, askAll, $question, R); .print($mark, R)": 0.7,
        ".send($receiver, askOne, p(Y), p(Y)); $say": 0.3,
        ".send($receiver, askHow, {+!h(_)}, R); .print($mark, .length(R))": 0.3,
        ".send($receiver, askOne, $question, R, $limit); .print($mark, R)": 0.6,
        ".send($receiver, askAll, p(_), R, $limit); .print($mark, R)": 0.2,
        ".send($receiver, tellHow, { @told +!extra(Z) <- .print($mark, Z) })": 0.5,
        ".send($receiver, untellHow, told)": 0.3, ".send($receiver, achieve, extra($n))": 0.5,
        ".send($receiver, tell, [$news, $news])": 0.4, ".send($receiver, tell, p(_))": 0.1,
        ".send($receiver, achieve, [$goal, leaf($n)])": 0.3, ".send($receiver, greet, q)": 0.2,
        ".send(nobody, tell, q)": 0.1, ".broadcast(tell, $news)": 0.7,
        ".broadcast(achieve, leaf($n))": 0.3,
        ".findall(f(Z,S), p(Z)[source(S)], L); .print($mark, L)": 1,
    }

    def __init__(self, seed: int, sizes: tuple[int, ...] = (2, 2, 3, 3, 4)) -> None:
        super().__init__(seed)
        self.names = list(project.AGENTS[:self.random.choice(sizes)])
        self.me = self.names[0]

    def other(self) -> str:
        return self.random.choice([name for name in self.names if name != self.me] or ["self"])

    def receiver(self) -> str:
        return self.weighted({"$other": 12, self.me: 1, "[$other, $other]": 1})

    def news(self) -> str:
        return self.one_of("$belief", "$belief", "p(X)", "p($n)[u]")

    def question(self) -> str:
        return self.one_of("p(_)", "p($n)", "q", "t(_)")

    def limit(self) -> str:
        return self.one_of("0", "1", "3", "10")

    def body(self) -> str:
        return self.sequence(2, 4)

    def start(self) -> list[str]:
        is_active = self.me == self.names[0] or self.chance(0.6)
        return [*self.some(0, 2, "$belief."), *self.some(is_active, is_active, "!g($n)."),
                *self.some(0, self.chance(0.3), "!h($n).")]

    def other_plans(self) -> list[str]:
        return [self.fill(plan) for plan in self.random.sample([
            "+p(X)[source(S)] <- .print($mark, X, S).",
            "+p(X)[source(S)] : X > 0 <- .print($mark, X, S); .send($other, tell, p(X - 1)).",
            "-p(X)[source(S)] <- .print($mark, X, S).",
            "+q[source(S)] <- .print($mark, S); .send(S, achieve, leaf($n)).",
            "+?t(X)[source(S)] <- .print($mark, S); X = $n; $block.",
            self.one_of("+?t(X) <- .send($other, askOne, p(X), p(X)).",
                        "+!kqml_received(S, greet, C, _) <- .print($mark, S, C).",
                        "+!kqml_received(_, tell, q, M) <- .print($mark, M)."),
        ], self.random.randint(2, 4))]

    def files(self) -> dict[str, str]:
        return {f"{self.me}.asl": self.agent() for self.me in self.names}


class Soliloquy(Messages):
    GOALS = ["g", "h", "i"]

    def receiver(self) -> str:
        return self.weighted({"self": 4, "a": 4, "[a, a]": 0.5})

    def body(self) -> str:
        return self.sequence(3, 6)


def program(seed: int) -> str:
    return project.join(Messages(seed).files())


def soliloquy(seed: int) -> str:
    return Soliloquy(seed, sizes=(1,)).agent()
