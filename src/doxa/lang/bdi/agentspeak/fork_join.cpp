// The operators |&| and |||. Each branch is an intention of its own, whose lowest frame is for
// $branch(Id), and whose last deed joins. Meanwhile its parent waits for
// $join(none, Id, how many joins are due, whether it needs all, the variables of the branches).

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::fork(Term branches, bool needs_all) {
  if (marks_of(current_).atomic) {
    throw Fault::error("doxa does not support |&| and ||| in an atomic plan", {},
                       "Jason would lose all branches but the last");
  }
  std::size_t number = 0;
  while (parent_of(make("$branch", {count(number)})) != nullptr) {
    ++number;
  }
  const Term root = make("$branch", {count(number)});
  const Term variables = terms.tuple(variables_in(terms, branches));
  const Term last = deed("join", terms.tuple({root, variables}), part(next_deed(current_), 2));
  const Marks parent = marks_of(current_);
  const Marks marks{.scope = parent.scope, .number = parent.number};
  const std::vector<Term> bodies = parts(branches);
  for (const Term body : bodies) {
    const Term deeds = terms.list(terms.elements(body), terms.cons(last, known::nil));
    place(Intention::of(terms, {root, current_.top(terms).plan, deeds, marks.pack(*this)}));
  }
  tell([&] { return fmt::format("starts {} branches", bodies.size()); });
  current_.waiting =
      make("$join", {known::none, count(number), count(needs_all ? bodies.size() : 1),
                     Terms::boolean(needs_all), variables});
  state_.blocked.push_back(current_);
}

const Intention* Cycle::parent_of(Term root) const {
  const auto parent = std::ranges::find_if(state_.blocked, [&](const Intention& intention) {
    return name(intention.waiting) == "$join" && part(intention.waiting, 1) == part(root, 0);
  });
  return is(root, "$branch", 1) && parent != state_.blocked.end() ? &*parent : nullptr;
}

/// As in Jason, the plan goes on with the bindings of the last branch to join, and of no other.
void Cycle::join(Term arrival) {
  const Intention* found = parent_of(part(arrival, 0));
  if (found == nullptr) {
    return;
  }
  tell([] { return "comes to the end of a branch"; });
  const auto place = state_.blocked.begin() + (found - state_.blocked.data());
  std::vector<Term> wait = parts(place->waiting);
  if (wait.size() == 5 && natural(wait[2]) > 1) {
    wait[2] = count(natural(wait[2]) - 1);
    place->waiting = terms.make(terms.name(place->waiting), wait);
    return;
  }
  Intention parent = *place;
  state_.blocked.erase(place);
  parent.bind(terms, part(parent.waiting, 4), part(arrival, 1));
  drop_orphans();
  proceed(parent);
}

/// The failure of one branch fails |&|, whose parent looks for a failure plan if there are
/// `details`. After ||| the other branches go on.
void Cycle::fail_branch(Term root, const std::vector<Term>& details) {
  const Intention* found = parent_of(root);
  if (found == nullptr) {
    return;
  }
  const Intention parent = *found;
  const auto is_sibling = [&](const Intention& other) { return root_of(other) == root; };
  const bool needs_all = part(parent.waiting, 3) == known::yes;
  if (!needs_all && std::ranges::any_of(state_.intentions(), is_sibling)) {
    return;
  }
  state_.blocked.erase(state_.blocked.begin() + (found - state_.blocked.data()));
  drop_orphans();
  if (needs_all && !details.empty()) {
    find_failure_plan(parent, details);
  } else {
    fail_branch(root_of(parent), {});
  }
}

/// Drops the branches that no intention waits for any more.
void Cycle::drop_orphans() {
  for (bool dropped = true; dropped;) {
    std::vector<Term> orphans;
    for (const Intention& intention : state_.intentions()) {
      if (const Term root = root_of(intention);
          name(root) == "$branch" && parent_of(root) == nullptr) {
        orphans.push_back(root);
      }
    }
    dropped = !orphans.empty();
    state_.extract([&](const Intention& intention) {
      return dropped && contains(orphans, root_of(intention));
    });
  }
  state_.holds_turn = state_.holds_turn && !state_.running.empty();
}

}  // namespace doxa::bdi::agentspeak
