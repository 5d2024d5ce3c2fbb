#include "doxa/evidence/starvation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/base/words.hpp"
#include "doxa/evidence/successor_sample.hpp"
#include "doxa/logic/lasso.hpp"
#include "doxa/logic/run_reading.hpp"
#include "doxa/model/relational.hpp"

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
bool needs_its_loop(const Formula& formula, const Path& path, Stepper& stepper) {
  const std::optional<simulate::RunReading> reading = simulate::read_on_runs(formula);
  const StateValue value = [&](const Formula& proposition, std::size_t position) {
    const Truth truth = evaluate(proposition, path.states[position].data(), stepper);
    return truth == Truth::Unknown ? std::nullopt : std::optional(truth == Truth::True);
  };
  return !reading || !evaluate_on_prefix(reading->path, path.states.size(), value).has_value();
}

/// Those who can move in every state of the loop, and never do.
std::set<std::string> starved_in(std::span<const State> loop, Stepper& stepper) {
  std::set<std::string> starved;
  std::size_t examined = 0;
  Budget unlimited;
  for (std::size_t i = 0; i < loop.size() && (i == 0 || !starved.empty()); ++i) {
    SuccessorSample successors(loop[i].size(), most_successors_examined, unlimited);
    const bool has_more =
        successors.fill([&](StepSink& sink) { stepper.expand(loop[i].data(), sink); });
    examined += successors.states.size();
    if (has_more || examined > most_steps_examined) {
      return {};
    }
    std::set<std::string> waiting;
    std::string moving;
    for (const State& next : successors.states) {
      std::string mover = mover_of(stepper.describe_step(loop[i].data(), next.data()));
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
                              Stepper& stepper) {
  const std::vector<std::string> agents = space.agents();
  if (agents.size() < 2 || loop.size() > most_steps_examined ||
      stepper.is_stop(loop.back().data())) {
    return {};
  }
  std::set<std::string> idle(agents.begin(), agents.end());
  for (std::size_t i = 0; i < loop.size() && !idle.empty(); ++i) {
    idle.erase(mover_of(stepper.describe_step(loop[i].data(), loop[(i + 1) % loop.size()].data())));
  }
  return idle;
}

std::string starvation_hint(const Inputs& inputs) {
  const std::string general =
      "--fairness 'CONDITION' counts only the runs that meet the condition again and again";
  for (const Language& language : registered_languages()) {
    const auto fair = std::ranges::find(language.flags, "--fair", &LanguageFlag::name);
    if (language.name == inputs.language && fair != language.flags.end() &&
        !inputs.flags.contains("--fair")) {
      return fmt::format("to rule that out, try --fair ({}); or {}", fair->help, general);
    }
  }
  return "to rule that out, name something that is true once it has moved: " + general;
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

void warn_of_starvation(const Subject& subject, const Scoreboard& board, Report& report) {
  const StateSpace& space = subject.model->space();
  // In a game all move at once, and in an open system the names are not the same throughout.
  if (space.traits().is_game || relational_view(space) != nullptr) {
    return;
  }
  std::unique_ptr<Stepper> stepper;
  const bool may_hide_turns = subject.model->system() == nullptr && subject.fairness.empty();
  std::map<std::string, std::vector<std::string>> properties_by_complaint;
  for (std::size_t i = 0; i < board.entries().size(); ++i) {
    const Answer& answer = board.entries()[i].answer;
    const Property& property = subject.properties[i];
    if (!property.is_requirement || answer.verdict != Verdict::Violated || !answer.evidence ||
        answer.evidence->paths.empty() || !answer.evidence->paths.front().loop) {
      continue;
    }
    stepper = stepper ? std::move(stepper) : space.stepper();
    const Path& path = answer.evidence->paths.front();
    const std::span<const State> loop = std::span(path.states).subspan(*path.loop);
    std::string complaint;
    if (const std::set<std::string> starved = starved_in(loop, *stepper); !starved.empty()) {
      complaint = fmt::format("is unfair: its loop always could give a turn to {}, but never does",
                              starved_text(starved));
    } else if (may_hide_turns) {
      const std::set<std::string> idle = idle_in(loop, space, *stepper);
      complaint =
          idle.empty() ? "" : "may be unfair: its loop gives no turn to " + starved_text(idle);
    }
    if (!complaint.empty() && needs_its_loop(property.formula, path, *stepper)) {
      properties_by_complaint[complaint].push_back(fmt::format("'{}'", property.name));
    }
  }
  const std::string own_label = subject.model->label();
  const std::string label = own_label.empty() ? "" : fmt::format(" ({})", own_label);
  for (const auto& [complaint, names] : properties_by_complaint) {
    report.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("the counterexample to {}{} {}", listed(names), label, complaint),
         starvation_hint(report.inputs)});
  }
}

}  // namespace doxa
