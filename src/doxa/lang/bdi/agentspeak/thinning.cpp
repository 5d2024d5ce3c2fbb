// Jason's stack grows for ever under a plan that ends by changing the belief that triggers it, and
// under a failure plan that tries again. To give such loops finitely many states, repeats are taken
// out of a stack whose height the program cannot see.
//
// An intended means that only waits for the plan of its last change of belief is never executed
// again, and only its predicate matters to a failure. So it is reduced to that, and one of each is
// kept. Repeats around failures are normally never executed again either, and a search of the stack
// stops at the same place without them. But some of Jason's quirks do go on with one; so those that
// are left are marked, and executing a marked one means that nothing is proved.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"

namespace doxa::bdi::agentspeak {
namespace {

using Stretch = std::span<IntendedMeans* const>;

/// How many repeats are kept where a failure plan can fail, so that a few tries are exact.
constexpr std::size_t exact_repeats = 4;
constexpr std::size_t longest_period = 8;

bool are_alike(Stretch left, Stretch right) {
  return std::ranges::equal(left, right, [](const IntendedMeans* one, const IntendedMeans* other) {
    IntendedMeans marked = *one;
    marked.is_thinned = other->is_thinned;
    return marked == *other;
  });
}

/// Takes out `length` intended means at `from`, and marks the others from `lowest` up to `end`.
void take_out(Intention& intention, std::size_t from, std::size_t length, std::size_t lowest,
              std::size_t end) {
  for (std::size_t level = lowest; level < end; ++level) {
    intention.stack[level]->is_thinned = true;
  }
  const auto first = intention.stack.begin() + static_cast<std::ptrdiff_t>(from);
  intention.stack.erase(first, first + static_cast<std::ptrdiff_t>(length));
}

}  // namespace

/// The top of the stack is new.
void Cycle::thin(Intention& intention) {
  if (sees(Sights::Stacks) || hears_goals() || intention.stack.size() < intention.fork_point + 2) {
    return;
  }
  const Term trigger = top(intention).trigger;
  if (!is_goal(trigger)) {
    thin_belief_chain(intention);
  } else if (is_new_goal(trigger)) {
    thin_retries(intention);
  } else {
    thin_failures(intention);
  }
}

bool Cycle::is_plain(const IntendedMeans& means) const {
  return plan(means.plan).extras == known::none && means.forks.empty() && means.between == 0;
}

/// Only its predicate.
Term Cycle::blanked(Term literal) const {
  const Term core =
      terms.make(terms.name(positive(literal)),
                 std::vector(terms.arguments(positive(literal)).size(), make("$spent")));
  return in_namespace(terms.space(literal), positive(literal) == terms.core(literal)
                                                ? core
                                                : terms.make(known::negated, {core}));
}

void Cycle::thin_belief_chain(Intention& intention) {
  std::vector<IntendedMeans*>& stack = intention.stack;
  const IntendedMeans& caller = *stack[stack.size() - 2];
  if (is_goal(caller.trigger) || !is_plain(caller) || part(caller.deeds, 1) != known::nil ||
      caller.unifier.results != known::tuple) {
    return;
  }
  const Term blank = make("$spent");
  const Term predicate = blanked(operand(caller.trigger));
  const IntendedMeans spent{{event("+", predicate)},
                            pack({.label = blank}),
                            terms.cons(deed("+", blank), known::nil),
                            {.goal = predicate},
                            known::tuple,
                            caller.scope,
                            {},
                            {},
                            caller.is_atomic};
  top(intention).unifier.results = known::tuple;
  top(intention).handles = known::tuple;
  for (std::size_t height = stack.size() - 2;
       height > intention.fork_point && stack[height - 1]->plan == spent.plan; --height) {
    if (*stack[height - 1] == spent) {
      stack.erase(stack.end() - 2);
      return;
    }
  }
  stack[stack.size() - 2] = c_.keep(spent);
}

/// A try is a failure plan at its last deed, with the intended means that failed below it.
void Cycle::thin_retries(Intention& intention) {
  const Stretch stack = intention.stack;
  std::vector<Stretch> tries;
  for (std::size_t end = stack.size() - 1; end > intention.fork_point;) {
    const IntendedMeans& handler = *stack[end - 1];
    if (!is_goal(handler.trigger) || is_new_goal(handler.trigger) ||
        part(handler.deeds, 1) != known::nil ||
        (handler.unifier.results != known::tuple &&
         parts(handler.unifier.results) != variables_in(terms, handler.unifier.call))) {
      break;
    }
    const std::size_t length = 1 + failed_below(*this, intention, end - 1);
    const Stretch failed = stack.subspan(end - length, length - 1);
    if (length > end - intention.fork_point || plan(handler.plan).extras != known::none ||
        !std::ranges::all_of(failed, [&](const IntendedMeans* each) { return is_plain(*each); })) {
      break;
    }
    end -= length;
    tries.push_back(stack.subspan(end, length));
  }
  const std::vector<Stretch> repeats =
      filtered(tries, [&](Stretch earlier) { return are_alike(earlier, tries.front()); });
  if (repeats.size() > (sees(Sights::FailedRecovery) ? exact_repeats : 1)) {
    const auto level_of = [&](Stretch each) {
      return static_cast<std::size_t>(each.data() - stack.data());
    };
    take_out(intention, level_of(repeats.back()), repeats.back().size(), level_of(tries.back()),
             stack.size() - 1);
  }
}

/// For a failure plan that fails again and again.
void Cycle::thin_failures(Intention& intention) {
  const Stretch below = Stretch(intention.stack).first(intention.stack.size() - 1);
  for (std::size_t period = 1; period <= longest_period; ++period) {
    const std::size_t length = period * (2 * exact_repeats);
    if (length + intention.fork_point > below.size() || top(intention).between > 0) {
      return;
    }
    const Stretch repeats = below.last(length);
    const auto is_handler = [&](const IntendedMeans* each) {
      return sign(each->trigger)[0] == '-';
    };
    if (are_alike(repeats.first(length - period), repeats.last(length - period)) &&
        std::ranges::any_of(repeats, is_handler) &&
        std::ranges::all_of(repeats, [&](const IntendedMeans* each) { return is_plain(*each); })) {
      take_out(intention, below.size() - length, period, below.size() - length, below.size());
      return;
    }
  }
}

}  // namespace doxa::bdi::agentspeak
