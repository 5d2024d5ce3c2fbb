"""Internal actions that inspect, end, suspend and resume goals, their own and those of others."""

from differential.writer import Writer


class Goals(Writer):
    DEEDS = {
        "!$goal": 9, "!!$goal": 4, ".fail": 0.7, "+$belief": 0.7, ".wait($belief)": 0.5,
        ".fail_goal($target)": 2.5, ".succeed_goal($target)": 2.5, ".drop_desire($target)": 1,
        ".drop_intention($target)": 1, ".drop_event($target)": 0.6, ".drop_intention": 0.1,
        ".drop_all_desires": 0.1, ".drop_all_intentions": 0.1, ".drop_all_events": 0.2,
        ".suspend($target)": 1.2, ".suspend": 0.3, ".resume($target)": 2, ".done": 0.4,
        ".$ending($any_goal(Y)); .print($mark, Y)": 0.8, ".$ending(G); .print($mark, G)": 0.1,
        "if (.$query($target)) { $say } else { $say }": 1.5, ".$query($target)": 0.4,
        ".findall(G, .$query(G), L); .print($mark, L)": 1,
        ".findall(Z, .$query($any_goal(Z)), L); .print($mark, L)": 0.7,
        "if (.suspended($target, R)) { $say }": 0.4,
        "if (.suspended($target, R)) { .print($mark, R) }": 0.2,
        ".findall(S, .intention(_, S), L); .print($mark, L)": 0.3,
        ".intention(_, S, K, current); .print($mark, S, .length(K))": 0.2,
        ".intention(_, _, K, current); .print($mark, K)": 0.05,
        ".current_intention(intention(_, K)); .print($mark, .length(K))": 0.2,
        "for (.range(I, 0, 1)) { $block }": 0.4,
    }

    def query(self) -> str:
        return self.one_of("desire", "intend")

    def ending(self) -> str:
        return self.one_of("fail_goal", "succeed_goal", "drop_desire", "drop_intention",
                           "drop_event", "suspend", "resume")

    def other_plans(self) -> list[str]:
        return [*self.some(0, 1, "+p(X) <- $body."), *self.some(
            0, 1, "!late.\n+!late <- for (.range(I, 1, 4)) { .print($mark); .resume($target) }.")]


def program(seed: int) -> str:
    return Goals(seed).agent()
