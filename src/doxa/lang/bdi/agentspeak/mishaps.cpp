// The mishaps of a cycle, for the built-in checks. Each mistake is raised once, at its cause: a
// goal that fails for an action that nothing implements, or for a receiver that is not there, is
// not also a failed goal.

#include <algorithm>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/agent_checks.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::note_mishap(Mishap mishap, std::string_view what, std::string hint) {
  move_.warnings.push_back({Hazard::Kind::Warning, fmt::format("{} {}", name(context_.self), what),
                            std::move(hint), move_.location, mishap});
}

/// `details` are the annotations of the failure, and `code` is the deed, or no_term.
void Cycle::note_failure(Term trigger, const std::vector<Term>& details, Term code) {
  if (context_.checks == nullptr || contains(details, make("noenv"))) {
    return;
  }
  const auto detail = [&](std::string_view key) {
    const auto found = std::ranges::find(details, key, [&](Term each) { return name(each); });
    return found == details.end() ? Term{known::none} : part(*found, 0);
  };
  const std::string_view error = name(detail("error"));
  if (error == "no_relevant" || error == "no_applicable") {
    note_lack_of_plan(event("+!", code == no_term ? operand(trigger) : code), error.substr(3));
    return;
  }
  if (error == "receiver_not_found") {
    const Term receiver = detail("agent_not_found");
    if (contains(context_.agents, receiver) && !contains(state_.platform, make("stopping"))) {
      note_mishap(Mishap::LostMessage,
                  fmt::format("sends a message to {}, which is not running", name(receiver)));
    }
    return;
  }
  const Term message = detail("error_msg");
  const std::string cause =
      code == no_term               ? "it is made to fail"
      : error == "test_goal_failed" ? fmt::format("the test ?{} fails", shown(code))
      : error == "action_failed"    ? fmt::format("the action {} fails", shown(code))
      : error == "wait_timeout"     ? fmt::format("{} reaches its limit", shown(code))
                                    : fmt::format("{} fails", shown(code));
  const bool says_more = error == "wrong_arguments" || error == "ask_failed" ||
                         error == "action_failed" || error == "internal_action";
  note_mishap(
      Mishap::FailedGoal,
      fmt::format("gives up {}{}: {}, and no failure plan applies",
                  is_failure(trigger) ? fmt::format("+{}", sign(trigger).substr(1))
                                      : std::string(sign(trigger)),
                  shown(operand(trigger)), cause),
      says_more && is_string(message) && plain_text(message) != "fail" ? plain_text(message) : "");
}

/// Of a goal or a failure that no plan takes, and whose own failure nothing handles.
void Cycle::note_lack_of_plan(Term trigger, std::string_view lack) {
  if (context_.checks == nullptr) {
    return;
  }
  const Term goal = operand(trigger);
  if (!is_new_goal(trigger)) {
    const Term code = annotation(goal, "code");
    note_failure(trigger, annotations(goal), code == no_term ? no_term : activated(part(code, 0)));
    return;
  }
  const Term source = annotation(goal, "source");
  const Term sender = source == no_term ? Term{known::none} : terms.core(part(source, 0));
  const bool is_sent = move_.location.source == nullptr && contains(context_.agents, sender);
  const std::string what = fmt::format("{}{}{}", sign(trigger), shown(goal),
                                       is_sent ? fmt::format(" from {}", name(sender)) : "");
  if (lack == "relevant") {
    if (!is_sent) {
      note_mishap(Mishap::NoPlan, fmt::format("has no plan for {}", what), similar_goal(goal));
    } else if (context_.checks->takes(context_.self, make("achieve"), goal)) {
      // Otherwise the sender has raised it, where the message is written.
      note_mishap(Mishap::LostMessage, fmt::format("has no plan for {}", what));
    }
    return;
  }
  std::vector<Location> plans;
  for (const Term packed : state_.library(terms, program_)) {
    const Location where = program_.location_of(plan(packed).site);
    if (could_handle(plan(packed), trigger) && where.source != nullptr) {
      plans.push_back(where);
    }
  }
  const Location own = move_.location;
  move_.location = own.source == nullptr && !plans.empty() ? plans.front() : own;
  const std::vector<std::string> lines =
      transformed(plans, [](const Location& where) { return std::to_string(where.line()); });
  note_mishap(Mishap::NoPlan, fmt::format("has no plan that applies to {}", what),
              lines.empty()       ? ""
              : lines.size() == 1 ? fmt::format("its only plan is on line {}", lines[0])
                                  : fmt::format("its plans are on lines {}", listed(lines)));
  move_.location = own;
}

std::string Cycle::similar_goal(Term goal) const {
  std::vector<std::string> known_goals;
  for (const Term packed : state_.library(terms, program_)) {
    const Plan own = plan(packed);
    if (sign(own.trigger) == "+!" && !is_built_in(own) && is_literal(operand(own.trigger))) {
      add_once(known_goals, signature_of(terms, positive(operand(own.trigger))));
    }
  }
  return did_you_mean(signature_of(terms, positive(goal)), known_goals);
}

/// A request should reach a plan of each receiver, and news a reader among them. A broadcast, or
/// news for a list that the program has worked out, may meet bystanders, and needs only one taker
/// anywhere.
void Cycle::note_unwanted(Term force, Term content, bool is_broadcast) {
  if (context_.checks == nullptr || move_.location.source == nullptr) {
    return;
  }
  const auto takes = [&](Term agent) { return context_.checks->takes(agent, force, content); };
  std::vector<std::string> refusers;
  for (const Term receiver : state_.receivers) {
    const Term named = is_string(receiver) ? make(plain_text(receiver)) : terms.core(receiver);
    if (named != context_.self && !takes(named)) {
      refusers.emplace_back(name(named));
    }
  }
  const bool is_request = name(force) == "achieve";
  const bool is_for_crowd =
      is_broadcast || (!is_request && is_list(part(current().unifier.call, 0)) &&
                       !is_list(part(operand(next_deed(current())), 0)));
  const auto is_taker = [&](Term agent) { return agent != context_.self && takes(agent); };
  if (refusers.empty() ||
      (is_for_crowd ? std::ranges::any_of(context_.agents, is_taker)
                    : !is_request && refusers.size() < state_.receivers.size())) {
    return;
  }
  const bool is_news = name(force) == "tell" || name(force) == "signal";
  const std::string message = fmt::format("{} {}", name(force), shown(content));
  const std::string_view lack = is_news ? "plan or rule reads" : "plan takes";
  note_mishap(Mishap::LostMessage,
              is_broadcast
                  ? fmt::format("broadcasts {}, which nobody's {}", message, lack)
                  : fmt::format("sends {} to {}, where no {} it", message, listed(refusers), lack),
              is_news || is_request ? "" : fmt::format("{} is no performative", name(force)));
}

void Cycle::note_missing_receiver(const Letter& letter) {
  if (context_.checks == nullptr || contains(context_.agents, letter.receiver)) {
    return;
  }
  note_mishap(Mishap::LostMessage,
              fmt::format("sends {} {} to {}, but no agent has that name", name(letter.force),
                          shown(letter.content), name(letter.receiver)),
              did_you_mean(name(letter.receiver), transformed(context_.agents, [&](Term agent) {
                             return std::string(name(agent));
                           })));
}

void Cycle::note_action(Term action) {
  if (context_.checks == nullptr || java().acts) {
    return;
  }
  if (program_.options.actions_fail) {
    note_mishap(
        Mishap::UnknownAction,
        fmt::format("tries the action {}, but the project has no environment", shown(action)),
        "if it is meant as a goal, write ! before it; an internal action begins with a dot");
  } else if (!context_.checks->implements(terms.core(action), context_)) {
    note_mishap(
        Mishap::UnknownAction,
        fmt::format("tries the action {}, which the environment does not define", shown(action)));
  }
}

}  // namespace doxa::bdi::agentspeak
