#include "doxa/evidence/starvation.hpp"

#include <fmt/core.h>

#include "doxa/base/words.hpp"
#include "doxa/evidence/check/submodel.hpp"
#include "doxa/evidence/state_probe.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_steps_examined = 2000;
constexpr std::size_t most_successors_examined = 200;
constexpr std::size_t most_starved_named = 3;

/// Who moves in a step. A lone agent has no name, so its steps are told apart by what they do.
std::string mover_of(const StepStory& story) {
  if (story.deeds.empty()) {
    return {};
  }
  const Deed& deed = story.deeds.front();
  return deed.actor.empty() ? fmt::format("the step \"{}\"", deed.text) : deed.actor;
}

/// Whether the property fails only because the loop goes on for ever.
bool needs_its_loop(const Formula& formula, const Path& path, const StateSpace& space,
                    Stepper& stepper) {
  const Path prefix{path.states};
  return !Submodel({&prefix, 1}, space, stepper, {.omits = {.continuations = true}})
              .shows(formula, false, {}, Submodel::Standard::Trust);
}

/// Those who can move in every state of the loop, and never do.
std::set<std::string> starved_in(std::span<const State> loop, Narrator& narrator) {
  std::set<std::string> starved;
  std::size_t examined = 0;
  Budget unlimited;
  for (std::size_t i = 0; i < loop.size() && (i == 0 || !starved.empty()); ++i) {
    const StateProbe successors =
        probe_successors(narrator.stepper(), loop[i].data(), most_successors_examined, unlimited);
    examined += successors.states.size();
    if (successors.end >= StateProbe::End::TooLarge || examined > most_steps_examined) {
      return {};
    }
    std::set<std::string> waiting;
    std::string moving;
    for (const State& next : successors.states) {
      std::string mover = mover_of(narrator.describe_step(loop[i].data(), next.data()));
      if (next == loop[(i + 1) % loop.size()]) {
        moving = std::move(mover);
      } else if (!mover.empty() && (i == 0 || starved.contains(mover))) {
        waiting.insert(std::move(mover));
      }
    }
    waiting.erase(moving);
    starved = std::move(waiting);
  }
  return starved;
}

/// Those who do nothing in the loop. A scheduler may have left them no step to take.
std::set<std::string> idle_in(std::span<const State> loop, const StateSpace& space,
                              Narrator& narrator) {
  const std::vector<std::string> agents = space.agents();
  if (agents.size() < 2 || loop.size() > most_steps_examined ||
      narrator.stepper().is_stop(loop.back().data())) {
    return {};
  }
  std::set<std::string> idle(agents.begin(), agents.end());
  for (std::size_t i = 0; i < loop.size() && !idle.empty(); ++i) {
    idle.erase(
        mover_of(narrator.describe_step(loop[i].data(), loop[(i + 1) % loop.size()].data())));
  }
  return idle;
}

std::string starvation_hint(const LanguageFlag* fair) {
  const std::string general =
      "--fairness 'CONDITION' counts only the runs that meet the condition again and again";
  return fair != nullptr
             ? fmt::format("to rule that out, try {} ({}); or {}", fair->name, fair->help, general)
             : "to rule that out, name something that is true once it has moved: " + general;
}

std::string starved_text(const std::set<std::string>& starved) {
  std::vector<std::string> names(starved.begin(), starved.end());
  if (names.size() > most_starved_named + 1) {
    names.resize(most_starved_named);
    names.push_back(counted(starved.size() - most_starved_named, "other"));
  }
  return listed(names);
}

}  // namespace

void warn_of_starvation(const Subject& subject, const Answers& answers,
                        const LanguageFlag* fair_flag, Report& report) {
  const StateSpace& space = subject.model->space();
  // In a game all move at once, and in an open system the names are not the same throughout.
  if (space.traits().is_game || relational_view(space) != nullptr) {
    return;
  }
  std::unique_ptr<Narrator> narrator;
  const bool may_hide_turns = subject.model->system() == nullptr && subject.fairness.empty();
  std::map<std::string, std::vector<std::string>> properties_by_complaint;
  for (std::size_t i = 0; i < answers.entries.size(); ++i) {
    const Answer& answer = answers.entries[i].answer;
    const Property& property = subject.properties[i];
    if (!property.is_requirement || answer.verdict != Verdict::Violated || !answer.evidence ||
        answer.evidence->paths.empty() || !answer.evidence->paths.front().loop) {
      continue;
    }
    narrator = narrator ? std::move(narrator) : space.narrator();
    const Path& path = answer.evidence->paths.front();
    const std::span<const State> loop = std::span(path.states).subspan(*path.loop);
    std::string complaint;
    if (const std::set<std::string> starved = starved_in(loop, *narrator); !starved.empty()) {
      complaint = fmt::format("is unfair: its loop always could give a turn to {}, but never does",
                              starved_text(starved));
    } else if (may_hide_turns) {
      const std::set<std::string> idle = idle_in(loop, space, *narrator);
      complaint =
          idle.empty() ? "" : "may be unfair: its loop gives no turn to " + starved_text(idle);
    }
    if (!complaint.empty() && needs_its_loop(property.formula, path, space, narrator->stepper())) {
      properties_by_complaint[complaint].push_back(fmt::format("'{}'", property.name));
    }
  }
  const std::string label = in_brackets(subject.model->label());
  for (const auto& [complaint, names] : properties_by_complaint) {
    report.diagnostics.push_back(
        {Diag::UnfairLoop, Severity::Warning,
         fmt::format("the counterexample to {}{} {}", listed(names), label, complaint),
         starvation_hint(fair_flag)});
  }
}

}  // namespace doxa
