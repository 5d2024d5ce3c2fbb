// if, while, for, and the operators |&| and |||.
//
// The body of a loop is followed by a deed `round`, and its intended means keeps
// (condition, body, the unifier at the start, the search of a for loop). Each branch of a fork is a
// copy of the intention, with a deed `join` before the rest of the plan. The original is dropped,
// and the last branch to join goes on in its place.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/live_search.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::run_conditional(Term control) {
  IntendedMeans& means = current();
  means.unifier.call = means.unifier.applied(terms, part(control, 0));
  const bool met = test(means.unifier.call, terms.tuple({part(control, 1), part(control, 2)}));
  tell([&] { return fmt::format("finds that {} is {}", shown(means.unifier.call), met); });
  advance(means, terms.elements(part(control, met ? 1 : 2)));
  add_running(*c_.selected);
}

void Cycle::start_loop(std::string_view kind, Term control) {
  IntendedMeans& means = current();
  if (sign(next_deed(means)) == "variable") {
    reasoner_.doubt(
        "the program runs a variable whose body opens with a loop, which Jason cannot repeat");
  }
  const Term start = means.unifier.pack(terms);
  const Term search =
      kind == "for" ? LiveSearch::of(terms, start, means.unifier.applied(terms, part(control, 0)))
                    : Term{known::none};
  means.loops.push_back(terms.tuple({part(control, 0), part(control, 1), start, search}));
  means.deeds =
      terms.cons(deed("round", make(kind), part(next_deed(means), 2)), part(means.deeds, 1));
  run_round();
}

/// What a round binds does not outlast it.
void Cycle::run_round() {
  IntendedMeans& means = current();
  if (means.loops.empty()) {
    throw JavaException();
  }
  std::vector<Term> loop = parts(means.loops.back());
  loop.resize(4, known::none);
  means.unifier = Unifier::unpack(terms, loop[2]);
  const Term condition = means.unifier.applied(terms, loop[0]);
  bool met = false;
  if (loop[3] == known::none) {
    met =
        solve(means.unifier, condition, gist_for(means.plan, terms.tuple({loop[1], means.deeds})));
  } else {
    LiveSearch search(reasoner_, loop[3]);
    const std::optional<Term> solution = search.next();
    met = solution.has_value();
    means.unifier = Unifier::unpack(terms, solution.value_or(loop[2]));
    loop[3] = search.pack();
    means.loops.back() = terms.tuple(loop);
  }
  tell([&] { return fmt::format("finds that {} is {}", shown(condition), met); });
  if (!met) {
    proceed(*c_.selected);
    return;
  }
  means.deeds = terms.list(terms.elements(loop[1]), means.deeds);
  forget_dead_variables(means);
  add_running(*c_.selected);
}

void Cycle::fork(Term branches, bool needs_all) {
  const Intention& parent = *c_.selected;
  const IntendedMeans& forking = current();
  const std::vector<Term> bodies = parts(branches);
  tell([&] { return fmt::format("starts {} branches", bodies.size()); });
  if (parent.is_atomic()) {
    warn("loses all branches but the last of |&| or ||| in an atomic plan",
         "take the fork out of the atomic plan");
  }
  Fork* const fork = c_.keep(Fork{needs_all, static_cast<int>(bodies.size())});
  const Term rest =
      terms.cons(deed("join", known::none, part(next_deed(forking), 2)), part(forking.deeds, 1));
  for (const Term body : bodies) {
    Intention& branch = new_intention();
    branch.stack.assign(parent.stack.begin(), parent.stack.end() - 1);
    branch.fork = fork;
    branch.fork_point = parent.stack.size();
    fork->branches.push_back(&branch);
    IntendedMeans& means = *c_.keep(forking);
    means.deeds = terms.list(terms.elements(body), rest);
    means.forks.push_back(fork);
    forget_dead_variables(means);
    push(branch, means);
    add_running(branch);
  }
}

/// The plan goes on with the bindings of the last branch to join, and of no other.
void Cycle::join() {
  if (current().forks.empty()) {
    throw JavaException();
  }
  tell([] { return "comes to the end of a branch"; });
  Fork& fork = *current().forks.back();
  fork.unfinished = std::max(fork.unfinished - 1, -1);
  if (!fork.needs_all) {
    std::erase(fork.branches, c_.selected);
    drop_branches(fork);
  }
  if (!fork.needs_all || fork.unfinished == 0) {
    proceed(*c_.selected);
  }
}

}  // namespace doxa::bdi::agentspeak
