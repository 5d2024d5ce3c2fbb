// Jason reuses a frame only when a goal recurs in its own plan. Under `+!a <- !b. +!b <- !a.` its
// stack grows for ever, with calls that are spent: once the top returns, they all end in that same
// cycle. A spent call is a plan at its last deed, or a failure plan at its last deed together with
// the intended means that failed.
//
// When a run of spent calls repeats itself, all but the lowest are folded into a set of frames that
// keep little more than their triggers. That is all that a return, a property, .intend and the
// actions that drop, suspend and end goals can see. A failure sees the topmost frame with a failure
// plan, which is kept on top. Whatever else reads a folded frame is cut off.

#include <algorithm>
#include <unordered_set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/folding.hpp"

namespace doxa::bdi::agentspeak {

/// The run of spent calls below the top of a stack.
class Cycle::Tail {
 public:
  Tail(Cycle& cycle, Intention& intention)
      : cycle_(cycle), terms_(cycle.terms), intention_(intention), stack_(intention.stack) {}

  void fold() {
    find_calls(0);
    if (calls_.size() < 2) {
      return;
    }
    seen_ = cycle_.present_sights();
    const bool forgets_fork =
        intention_.fork != nullptr && calls_.front().begin == 0 && is_fork_over();
    if (!forgets_fork && calls_.front().begin < intention_.fork_point) {
      find_calls(intention_.fork_point);
    }
    if (seen_.has(Sights::Stacks) || seen_.has(Sights::Deadlines) || has_deadline() ||
        only_retries()) {
      return;
    }
    // A failure that starts in the middle of the stack, and a goal condition, need the real caller.
    const bool keeps_caller = seen_.has(Sights::ForcedFailures) ||
                              seen_.has(Sights::FailedRecovery) ||
                              cycle_.plan(stack_.back()->plan).extras != known::none;
    if (keeps_caller && !calls_.empty()) {
      calls_.pop_back();
    }
    const std::size_t first = first_to_fold();
    if (first < calls_.size()) {
      replace(calls_[first].begin, calls_.back().end, folded_from(first));
      intention_.fork = forgets_fork ? nullptr : intention_.fork;
      intention_.fork_point = forgets_fork ? 0 : intention_.fork_point;
    }
  }

 private:
  /// Levels of the stack.
  struct Call {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  bool is_at_last_deed(const IntendedMeans& means) const {
    return terms_.is_cons(means.deeds) && cycle_.part(means.deeds, 1) == known::nil &&
           means.loops.empty() && means.forks.empty() &&
           cycle_.plan(means.plan).extras == known::none;
  }
  const IntendedMeans& last_of(const Call& call) const { return *stack_[call.end - 1]; }
  bool is_retry(const Call& call) const { return cycle_.is_failure(last_of(call).trigger); }
  bool has_folded(const Call& call) const {
    return std::any_of(stack_.data() + call.begin, stack_.data() + call.end,
                       [&](const IntendedMeans* each) { return cycle_.is_folded(*each); });
  }

  /// Either the lowest call returns nothing, so that the results of the others are lost anyway, or
  /// each hands on the results as it gets them.
  void find_calls(std::size_t floor) {
    calls_.clear();
    for (std::size_t end = stack_.size() - 1; end > floor && is_at_last_deed(*stack_[end - 1]);) {
      const std::size_t begin = end - 1 - failed_below(cycle_, intention_, end - 1);
      const auto is_plain = [&](const IntendedMeans* each) { return cycle_.is_plain(*each); };
      if (begin < floor || !std::all_of(stack_.data() + begin, stack_.data() + end - 1, is_plain)) {
        break;
      }
      calls_.push_back({begin, std::exchange(end, begin)});
    }
    std::ranges::reverse(calls_);
    const auto is_mute = [&](const Call& call) {
      return last_of(call).unifier.results == known::tuple;
    };
    const auto changes_results = [&](const Call& call) {
      const Unifier& unifier = last_of(call).unifier;
      return is_retry(call) || cycle_.parts(unifier.results) != variables_in(terms_, unifier.call);
    };
    const auto mute = std::ranges::find_if(calls_, is_mute);
    hands_on_ = mute == calls_.end();
    calls_.erase(
        calls_.begin(),
        hands_on_ ? std::find_if(calls_.rbegin(), calls_.rend(), changes_results).base() : mute);
  }

  /// An intention stays a branch after its join, but only a failure or an ending can tell.
  bool is_fork_over() const {
    const auto is_sibling = [&](const Intention* other) {
      return other != &intention_ && other->fork == intention_.fork;
    };
    return !seen_.has(Sights::Endings) &&
           (intention_.fork->needs_all || !seen_.has(Sights::Failures)) &&
           std::ranges::none_of(cycle_.c_.live_intentions(), is_sibling);
  }

  bool has_deadline() const {
    return std::ranges::any_of(cycle_.c_.timers, [&](const Errand& timer) {
      return timer.kind == Kind::Deadline && timer.intention == &intention_;
    });
  }

  /// Those are left to thinning.cpp, which keeps more of them.
  bool only_retries() const {
    const auto retries = [&](const Call& call) { return is_retry(call); };
    const auto first = std::ranges::find_if(calls_, retries);
    return first != calls_.end() && std::all_of(first, calls_.end(), retries) &&
           std::ranges::none_of(calls_, [&](const Call& call) { return has_folded(call); });
  }

  /// None unless a trigger repeats. For .fail_goal, all calls below the first repeat stay whole.
  std::size_t first_to_fold() const {
    std::unordered_set<Term> triggers;
    for (std::size_t i = 0; i < calls_.size(); ++i) {
      const bool is_new = triggers.insert(trigger_of(*stack_[calls_[i].begin])).second;
      if (i > 0 && (!is_new || has_folded(calls_[i]))) {
        return seen_.has(Sights::ForcedFailures) ? i : 1;
      }
    }
    return calls_.size();
  }

  Term trigger_of(const IntendedMeans& means) const {
    return cycle_.is_new_goal(means.trigger) ? means.trigger
           : cycle_.is_goal(means.trigger)
               ? cycle_.folded_recovery()
               : cycle_.event("+", cycle_.blanked(cycle_.operand(means.trigger)));
  }

  IntendedMeans folded(const IntendedMeans& means) const {
    const bool is_goal = cycle_.is_new_goal(means.trigger);
    const Term trigger = trigger_of(means);
    const Term results = hands_on_ ? means.unifier.results : Term{known::tuple};
    const Unifier unifier{.goal = is_goal ? means.unifier.goal : cycle_.operand(trigger),
                          .results = results,
                          .call = hands_on_ ? results : Term{known::none}};
    return {{trigger, is_goal ? means.handles : Term{known::tuple}},
            cycle_.folded_plan(),
            terms_.cons(cycle_.deed("+", cycle_.make("$spent")), known::nil),
            Unifier::unpack(terms_, normalise(terms_, unifier.pack(terms_))),
            known::tuple,
            means.scope,
            {},
            {},
            means.is_atomic,
            cycle_.is_folded(means) && means.is_thinned};
  }

  /// Of equal frames the topmost stays. One is marked as thinned if ending its goal would go on
  /// with a plan that has failed.
  std::vector<IntendedMeans> folded_from(std::size_t first) const {
    std::vector<IntendedMeans> frames;
    for (const Call& call : std::span(calls_).subspan(first)) {
      bool is_inside_plan = false;
      for (std::size_t level = call.begin; level < call.end; ++level) {
        IntendedMeans frame = folded(*stack_[level]);
        frame.is_thinned =
            frame.is_thinned || (is_inside_plan && cycle_.is_new_goal(frame.trigger));
        std::erase(frames, frame);
        frames.push_back(std::move(frame));
        is_inside_plan = is_inside_plan || !is_at_last_deed(*stack_[level]) ||
                         cycle_.is_failure(stack_[level]->trigger);
      }
    }
    if (!cycle_.keeps_goal_order() && !seen_.has(Sights::GoalOrder)) {
      sort(frames);
    }
    return frames;
  }

  void sort(std::vector<IntendedMeans>& frames) const {
    const auto catches = [&](const IntendedMeans& frame) {
      const std::string sign = fmt::format("-{}", cycle_.sign(frame.trigger).substr(1));
      return frame.trigger == cycle_.folded_recovery() ||
             cycle_.has_candidate(cycle_.event(sign, cycle_.operand(frame.trigger)));
    };
    const auto catcher = std::find_if(frames.rbegin(), frames.rend(), catches);
    const bool has_catcher = catcher != frames.rend();
    if (has_catcher) {
      std::rotate(catcher.base() - 1, catcher.base(), frames.end());
    }
    std::ranges::stable_sort(
        frames.begin(), frames.end() - (has_catcher ? 1 : 0), {},
        [&](const IntendedMeans& frame) { return folding_order(frame.trigger, cycle_.context_); });
  }

  void replace(std::size_t begin, std::size_t end, const std::vector<IntendedMeans>& frames) {
    std::vector<IntendedMeans*> stack(stack_.data(), stack_.data() + begin);
    for (const IntendedMeans& frame : frames) {
      stack.push_back(cycle_.c_.keep(frame));
    }
    append_all(stack, std::span(stack_).subspan(end));
    stack_ = std::move(stack);
  }

  Cycle& cycle_;
  Terms& terms_;
  Intention& intention_;
  std::vector<IntendedMeans*>& stack_;
  std::vector<Call> calls_;  ///< The lowest first.
  bool hands_on_ = false;    ///< The calls return results.
  Sights seen_;
};

/// The top of the stack is new.
void Cycle::fold_tail_calls(Intention& intention) {
  if (!program_.options.whole_stacks && !hears_goals() && intention.stack.size() > 2 &&
      !is_failure(top(intention).trigger)) {
    Tail(*this, intention).fold();
  }
}

/// Only the kinds, with those of the plans that it has been told.
Sights Cycle::present_sights() const {
  Sights sights{program_.sights.kinds | java().sights};
  if (state_.plans != known::none) {
    sights.add(*this, filtered(state_.library(terms, program_),
                               [&](Term each) { return !is_built_in(plan(each)); }));
  }
  return sights;
}

Term Cycle::folded_plan() const {
  return pack({.label = make("$folded")});
}

/// The trigger of a folded frame that stands for failure plans.
Term Cycle::folded_recovery() const {
  return event("+", make("$recovery"));
}

bool Cycle::is_folded(const IntendedMeans& means) const {
  return name(part(means.plan, 0)) == "$folded";
}

bool Cycle::has_folded(const Intention& intention) const {
  return std::ranges::any_of(intention.stack,
                             [&](const IntendedMeans* each) { return is_folded(*each); });
}

/// Whether folded frames are in the order of their last calls, whatever happens to the library.
bool Cycle::keeps_goal_order() const {
  return sees(Sights::GoalOrder) || sees(Sights::NewPlans);
}

/// For a pattern that is about to be bound to the topmost goal that fits it.
void Cycle::need_goal_order(const Intention& intention, Term pattern) const {
  if (keeps_goal_order() || pattern == no_term || terms.is_ground(pattern)) {
    return;
  }
  const auto fits = [&](const IntendedMeans* each) {
    return is_folded(*each) && unifiable(terms, pattern, each->trigger);
  };
  if (std::ranges::count_if(intention.stack, fits) > 1) {
    throw needs_whole_stack("looks for the latest of several goals", context_);
  }
}

/// For a search for a failure plan, which has come to this frame.
void Cycle::need_catcher(const IntendedMeans& means) const {
  if (is_folded(means) && means.trigger == folded_recovery()) {
    throw needs_whole_stack("fails back into an earlier failure plan", context_);
  }
  if (is_folded(means) && state_.plans != known::none && !keeps_goal_order() &&
      present_sights().has(Sights::Failures)) {
    throw needs_whole_stack("fails with other plans than it started with", context_);
  }
}

/// For a plan that is being learnt.
void Cycle::need_stacks_for(const Sights& learnt) const {
  const auto has_lost = [&](const Intention* each) { return has_folded(*each); };
  if ((learnt.kinds & ~program_.sights.kinds & Sights::of_stacks) != 0 &&
      std::ranges::any_of(c_.live_intentions(), has_lost)) {
    throw needs_whole_stack("learns a plan that looks into its intentions", context_);
  }
}

}  // namespace doxa::bdi::agentspeak
