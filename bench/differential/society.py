"""Agents that come and go, and that find each other by name or through the directory."""

from differential import project
from differential.messages import Messages


class Society(Messages):
    DEEDS = {
        "!$goal": 1.5, ".send($receiver, tell, $news)": 2, ".send($receiver, achieve, $goal)": 2,
        ".send($receiver, askOne, $question, R); .print($mark, R)": 0.5,
        ".broadcast(tell, $news)": 1, ".all_names(L); .reverse(L, M); .print($mark, M)": 1,
        ".all_names(L); .print($mark, .length(L))": 0.5, ".df_register($service)": 3,
        ".df_deregister($service)": 0.7,
        ".df_search($service, L); .reverse(L, M); .print($mark, M)": 1.5,
        ".df_search($service, L); .send(L, achieve, leaf($n))": 0.7, ".df_subscribe($service)": 1.2,
        '.create_agent(kid, "child.asl")': 1.2, ".send(kid, achieve, leaf($n))": 0.7,
        ".kill_agent($other)": 0.7, ".kill_agent(kid)": 0.4, ".my_name(N); .kill_agent(N)": 0.3,
        ".kill_agent($other, 3)": 0.2, ".stopMAS": 0.3, ".stopMAS(3)": 0.15, ".wait(1)": 0.3,
    }

    def service(self) -> str:
        return self.one_of("cook", "cook", "drive")

    def other_plans(self) -> list[str]:
        return super().other_plans()[:2] + self.some(
            1, 2, "+provider(A, S) <- .print($mark, A, S).",
            "+provider(A, _)[source(S)] <- .print($mark, S); .send(A, achieve, leaf($n)).",
            "+jag_shutting_down(T) <- .print($mark, T).")

    def child(self) -> str:
        deed = self.one_of(".send($other, tell, $belief)", ".df_register($service)",
                           ".broadcast(tell, $belief)", ".kill_agent(N)")
        return self.fill(f"!born.\n+!born <- .my_name(N); .print($mark, N); {deed}; .print($mark)."
                         "\n+!leaf(X) <- .print($mark, X).\n+p(X) <- .print($mark, X).\n")


def program(seed: int) -> str:
    writer = Society(seed, sizes=(2, 2, 3))
    return project.join({**writer.files(), "child.asl": writer.child()})
