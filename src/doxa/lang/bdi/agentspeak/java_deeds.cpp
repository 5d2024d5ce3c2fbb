// A deed that runs the user's Java: an internal action, or an architecture's act(). If that code
// writes, sleeps or waits, others must be able to move in the middle of it. So it goes on as one of
// the world's threads, while the agent is away. The agent stays in Phase::Send meanwhile, and its
// `thread` is $away, question(Request) or return(Result).

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::run_java_action(Term goal) {
  const Term call = current().unifier.call = reasoner_.concrete(goal);
  const Term request = reasoner_.java.request_for(normalise(terms, call), true);
  if (const Term result = reasoner_.java.call_if_brief(request); result != no_term) {
    end_java_action(result);
  } else {
    tell([&] { return fmt::format("begins {}", shown(call)); });
    go_away(request);
  }
}

void Cycle::end_java_action(Term result) {
  Unifier& unifier = current().unifier;
  const Term variables = terms.list(variables_in(terms, unifier.call));
  const bool succeeds = reasoner_.java.solution_of(result, variables) != known::fail &&
                        unifier.bind(terms, variables, normalise(terms, result));
  end_internal(succeeds);
}

void Cycle::go_away(Term request) {
  reasoner_.java.call(make("begin", {request}));
  state_.thread = make("$away");
  break_off();
}

bool Cycle::is_in_java() const {
  return state_.phase == Phase::Send &&
         (is_away() || is(state_.thread, "question", 1) || is(state_.thread, "return", 1));
}

bool Cycle::is_away() const {
  return state_.is_away(*this);
}

void Cycle::go_on_in_java() {
  const Term news = std::exchange(state_.thread, make("$away"));
  if (is(news, "question", 1)) {
    const Term answer = reasoner_.java.answer(part(news, 0), changes_by_java());
    reasoner_.java.call(make("answer", {answer}));
  }
  if (!is(news, "return", 1)) {
    return;
  }
  state_.thread = known::none;
  state_.phase = Phase::Sense;
  survive([&] {
    locate(current());
    if (is_java_action(current().unifier.call)) {
      end_java_action(part(news, 0));
    } else if (part(news, 0) == make("$threw")) {
      throw JavaException();
    }
    clear_finished(*c_.selected);
  });
}

}  // namespace doxa::bdi::agentspeak
