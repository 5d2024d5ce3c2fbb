// Where Jason 3.3 does not do what its manual says, doxa follows the manual. A verdict may then not
// be true of the program as Jason runs it, so each step that departs from Jason gives a warning.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::warn_of_deviation(std::string_view in_jason, std::string_view hint) {
  move_.warnings.push_back(
      {Hazard::Kind::Warning,
       fmt::format("a verdict may not be true of Jason 3.3, in which {}", in_jason),
       std::string(hint), move_.location});
}

void Cycle::warn_of_constant_deed(Term goal) {
  const bool is_written = move_.location.source != nullptr;
  if (is_written && (is(goal, "true", 0) || is(goal, "false", 0))) {
    warn_of_deviation("'true' or 'false' inside a body is an action for the environment",
                      "doxa takes it as a test; leave out 'true', and write .fail for 'false'");
  }
}

/// The top frame is a failure plan that has failed, and the failure goes on at `frames[next]`.
/// Jason finds that place by looking for the frames of the same goal, and going past them.
void Cycle::warn_of_failed_recovery(const std::vector<Frame>& frames, std::size_t next) {
  if (frames.front().plan == known::none) {
    return;
  }
  const auto is_same_goal = [&](const Frame& frame) {
    return unifiable(terms, terms.bare(operand(frame.event)),
                     terms.bare(operand(frames.front().event)));
  };
  const std::size_t failed = marks_of(frames.front()).failed_frames;
  const bool is_next_found =
      failed == 0
          ? next + 1 == frames.size()
          : next < frames.size() && !is_same_goal(frames[next]) &&
                std::ranges::none_of(std::span(frames).subspan(1, failed - 1), is_same_goal);
  if (!is_next_found) {
    warn_of_deviation("a failure plan that fails here is run again, or passes over other ones",
                      "doxa hands the failure to the goal below, or ends the intention if there "
                      "is none; to be safe, write the failure plan so that it cannot fail");
  }
}

std::vector<Term> Cycle::goals_matching(Term pattern, bool planned, bool unplanned) const {
  std::vector<Intention> all = state_.intentions();
  all.push_back(current_);
  std::vector<Term> instances;
  for (const Intention& intention : all) {
    for (const Frame& frame : intention.all_frames(terms)) {
      const auto instance = specialise(terms, pattern, event("+!", pattern), frame.event);
      if (instance && (frame.plan == known::none ? unplanned : planned)) {
        instances.push_back(*instance);
      }
    }
  }
  return sorted_set(instances);
}

/// Jason binds the pattern to the first goal that it meets, and does not always undo that.
void Cycle::warn_of_open_pattern(Term call) {
  const Term pattern = part(call, 0);
  if (terms.is_ground(pattern) || name(call) == ".drop_event") {
    return;
  }
  const bool ends_goals = !name(call).starts_with(".drop");
  if (goals_matching(pattern, true, ends_goals).empty()) {
    return;
  }
  const bool drops_events =
      name(call) == ".drop_desire" && !goals_matching(pattern, false, true).empty();
  if ((ends_goals || drops_events) && goals_matching(pattern, true, true).size() > 1) {
    warn_of_deviation(
        fmt::format("{} can miss the goals that differ from the first that it finds", name(call)),
        "doxa takes them all; to be safe, use .findall with .desire, and take them one by one");
  }
  const Frame top = current_.top(terms);
  const std::vector<Term> used_later =
      variables_in(terms, terms.tuple({part(top.deeds, 1), marks_of(top).result}));
  const std::vector<Term> own_variables = variables_in(terms, operand_of(current_));
  if (std::ranges::find_first_of(own_variables, used_later) != own_variables.end()) {
    warn_of_deviation(
        fmt::format("{} can bind the variables of its goal", name(call)),
        "doxa leaves them free; to be safe, bind them first with .desire, or write _");
  }
}

void Cycle::warn_of_forced_failure(const Intention& intention, std::size_t height) {
  if (height == 1) {
    warn_of_deviation("making the lowest goal of an intention fail throws an exception",
                      "doxa lets it fail; to be safe, make it a subgoal of another goal");
  } else if (intention == current_) {
    warn_of_deviation("an intention that makes its own goal fail goes on after that goal",
                      "doxa lets it fail; to be safe, use .fail");
  }
}

}  // namespace doxa::bdi::agentspeak
