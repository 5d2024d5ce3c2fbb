#include "doxa/evidence/check/play.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

using Status = Play::Status;

/// What finding the rule for a state costs, in listed states.
constexpr std::size_t cost_of_rule = 32;

class PlayBuilder {
 public:
  PlayBuilder(const Play::Rules& rules, Policy& policy, Stepper& stepper, Budget& budget)
      : rules_(rules), policy_(policy), stepper_(stepper), budget_(budget) {}

  Play build() && {
    if (rules_.start) {
      enter(rules_.start->data(), nullptr);
    }
    if (rules_.starts_anywhere) {
      // Most of the effort is kept for the steps.
      spent_ = rules_.effort - (rules_.effort / 4);
      as_far_as_possible([&] { stepper_.initial_states(steps_); });
      spent_ = 0;
    }
    as_far_as_possible([&] {
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        budget_.check();
        enter(steps_[i], nullptr);
      }
      play_.start_count = play_.nodes.size();
      for (Word node = 0; node < play_.nodes.size(); ++node) {
        const Status status = play_.nodes[node].status;
        if (status == Status::Pending || (status == Status::Lost && rules_.is_fair)) {
          expand(node);
        }
      }
    });
    return std::move(play_);
  }

 private:
  void as_far_as_possible(const auto& work) {
    try {
      work();
    } catch (const Stopped&) {
      play_.is_complete = false;
    }
  }

  std::size_t cost_of_list() const {
    return (steps_.size() * width_) + (steps_.choices().size() * rules_.movers);
  }

  Status status_in(const Word* state, std::uint64_t steps) const {
    const Aim& aim = rules_.aim;
    if (aim.is_next && steps == 0) {
      return Status::Pending;
    }
    if (rules_.may_hold(aim.goal, state) != aim.lasts) {
      return aim.lasts ? Status::Lost : Status::Won;
    }
    if (aim.is_next || steps == aim.steps || rules_.may_hold(aim.way, state) == aim.lasts) {
      return aim.lasts ? Status::Won : Status::Lost;
    }
    return Status::Pending;
  }

  /// `from` is the key of the node before, if there is one.
  Word enter(const Word* state, const Word* from) {
    const bool has_lost = from != nullptr && static_cast<Status>(from[width_ + 1]) == Status::Lost;
    const bool counts = from != nullptr && !has_lost && (rules_.aim.is_next || rules_.aim.steps);
    const Word steps = counts ? from[width_ + 2] + 1 : 0;
    const Status status = has_lost ? Status::Lost : status_in(state, steps);
    const Word memory =
        policy_.remember(from == nullptr ? std::nullopt : std::optional(from[width_]), state);
    State key(state, state + width_);
    key.insert(key.end(), {memory, static_cast<Word>(status), steps});
    const Word node = play_.keys->intern(key);
    play_.nodes.resize(play_.keys->size(), {(*play_.keys)[node].data(), status});
    return node;
  }

  void expand(Word node) {
    const Word* from = play_.nodes[node].state;
    spent_ += cost_of_list() + (cost_of_rule * width_);
    steps_.clear();
    steps_.keep_alive();
    stepper_.expand(from, steps_);
    play_.is_complete = play_.is_complete && steps_.is_complete();
    std::vector<Play::Choice> choices;
    if (steps_.size() == 0 && rules_.stops_repeat) {
      choices.push_back({0, {{enter(from, from), 1}}});
    } else if (steps_.choices().empty()) {
      play_.nodes[node].is_stuck = steps_.is_complete();
    } else {
      for (const std::size_t index : allowed_at(from)) {
        choices.push_back(follow(steps_.choices()[index], from));
      }
    }
    play_.nodes[node].choices = std::move(choices);
  }

  std::vector<std::size_t> allowed_at(const Word* from) {
    std::vector<std::size_t> allowed = policy_.choose(from, from[width_], steps_);
    // Without rules, play may go where the limit on states kept the engine from.
    const std::uint64_t most_free = budget_.limits().states;
    if (allowed.empty() && policy_.is_whole() && (most_free == 0 || ++free_ <= most_free)) {
      allowed = indices_below<std::size_t>(steps_.choices().size());
    }
    play_.is_complete = play_.is_complete && !allowed.empty();
    return allowed;
  }

  Play::Choice follow(const StepList::Choice& listed, const Word* from) {
    Play::Choice choice{static_cast<double>(listed.cost.numerator) /
                        static_cast<double>(listed.cost.denominator)};
    const std::size_t end = listed.first_outcome + listed.outcome_count;
    double total = 0;
    for (std::size_t i = listed.first_outcome; i < end; ++i) {
      total += static_cast<double>(steps_.weight(i));
    }
    for (std::size_t i = listed.first_outcome; i < end; ++i) {
      if (const auto weight = static_cast<double>(steps_.weight(i)); weight > 0 || total == 0) {
        choice.outcomes.emplace_back(enter(steps_[i], from), weight / std::max(total, 1.0));
      }
    }
    return choice;
  }

  const Play::Rules& rules_;
  Policy& policy_;
  Stepper& stepper_;
  Budget& budget_;
  std::size_t width_ = stepper_.width();
  std::size_t spent_ = 0;
  std::uint64_t free_ = 0;
  BoundedList steps_{width_, true, [this](std::size_t /*words*/) {
                       budget_.check();
                       return spent_ + cost_of_list() <= rules_.effort;
                     }};
  Play play_;
};

}  // namespace

std::optional<Aim> Aim::of(const Formula& formula) {
  const Formula& path = formula.operand();
  const Op op = path.op();
  if (op < Op::Next || op > Op::Release) {
    return std::nullopt;
  }
  const bool lasts = op == Op::Globally || op == Op::Release;
  Aim aim{path.operands().size() == 2 ? path.operand(0) : Formula::constant(!lasts),
          path.operands().back(), lasts};
  aim.is_next = op == Op::Next;
  aim.steps = formula.op() == Op::Measure ? formula.measure().steps : std::nullopt;
  if (const Formula both = aim.goal; op == Op::Globally && both.op() == Op::And &&
                                     both.operands().size() == 2 &&
                                     both.operand(1).op() == Op::Finally) {
    aim.goal = both.operand(0);
    aim.recurring = both.operand(1).operand();
  }
  const bool has_form =
      aim.way.is_state_formula() && aim.goal.is_state_formula() && aim.recurring.is_propositional();
  return has_form ? std::optional(aim) : std::nullopt;
}

Play play_out(const Play::Rules& rules, Policy& policy, Stepper& stepper, Budget& budget) {
  return PlayBuilder(rules, policy, stepper, budget).build();
}

}  // namespace doxa
