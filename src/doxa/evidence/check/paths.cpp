#include "doxa/evidence/check/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/logic/lasso.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/logic/run_reading.hpp"

namespace doxa {
namespace {

/// For these, any prefix that refutes them shows it plainly.
bool is_invariant_reading(const Formula& path) {
  if (path.op() == Op::And) {
    return std::ranges::all_of(path.operands(), is_invariant_reading);
  }
  return path.is_first_order() || (path.op() == Op::Globally && path.operand().is_first_order());
}

}  // namespace

EvidenceCheck::EvidenceCheck(const Subject& subject, Stepper& stepper)
    : subject_(subject),
      space_(subject.model->space()),
      stepper_(stepper),
      traits_(space_.traits()) {}

bool EvidenceCheck::follows(const State& from, const State& to) const {
  return stepper_.is_step(from.data(), to.data()) ||
         (traits_.stops_repeat && from == to && stepper_.is_stop(from.data()));
}

std::optional<std::string> EvidenceCheck::misfit_of_step(const State* from, const State& to,
                                                         std::size_t position) const {
  if (from == nullptr && !stepper_.is_initial(to.data())) {
    return "the start is not an initial state";
  }
  if (from != nullptr && !follows(*from, to)) {
    return fmt::format("step {} is not a step of the model", position);
  }
  return std::nullopt;
}

std::optional<std::string> EvidenceCheck::misfit_of(const Path& path) const {
  const std::vector<State>& states = path.states;
  const auto is_whole = [&](const State& state) { return state.size() == space_.width(); };
  if (states.empty() || !std::ranges::all_of(states, is_whole)) {
    return "it is not made of states of the model";
  }
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (auto misfit = misfit_of_step(i == 0 ? nullptr : &states[i - 1], states[i], i)) {
      return misfit;
    }
  }
  if (path.loop && (*path.loop >= states.size() || !follows(states.back(), states[*path.loop]))) {
    return fmt::format("step {}, which closes the loop, is not a step of the model", states.size());
  }
  return std::nullopt;
}

std::optional<std::string> EvidenceCheck::unfairness_of(const Path& path) const {
  if (!path.loop) {
    return std::nullopt;
  }
  const std::span<const State> loop = std::span(path.states).subspan(*path.loop);
  for (const Formula& condition : subject_.fairness) {
    const auto meets = [&](const State& state) {
      return evaluate(condition, state.data(), stepper_) == Truth::True;
    };
    if (condition.is_first_order() && std::ranges::none_of(loop, meets)) {
      return fmt::format("the loop never meets the fairness condition {}", to_string(condition));
    }
  }
  return std::nullopt;
}

std::optional<std::string> EvidenceCheck::link_misfit(const Evidence& evidence,
                                                      std::size_t index) const {
  const Path& path = evidence.paths[index];
  if (!path.link) {
    return std::nullopt;
  }
  const Path::Link& link = *path.link;
  if (link.path >= index || link.position >= evidence.paths[link.path].states.size() ||
      link.own_position >= path.states.size()) {
    return "it is linked to a state that is not there";
  }
  const State& earlier = evidence.paths[link.path].states[link.position];
  const State& own = path.states[link.own_position];
  const std::string there = fmt::format("step {} of run {}", link.position, link.path + 1);
  if (link.agents.empty() && !link.unrelated && own != earlier) {
    return fmt::format("its step {} is not the state of {}", link.own_position, there);
  }
  const std::vector<std::string> names = space_.agents();
  for (const AgentId agent : link.agents) {
    if (!traits_.has_views || agent >= names.size()) {
      return "it is about an agent that has no view";
    }
    std::vector<Word> seen_earlier;
    std::vector<Word> seen_here;
    stepper_.view(earlier.data(), agent, seen_earlier);
    stepper_.view(own.data(), agent, seen_here);
    if (seen_earlier != seen_here) {
      return fmt::format("{} can tell step {} from {}", names[agent], link.own_position, there);
    }
  }
  return std::nullopt;
}

std::optional<std::string> EvidenceCheck::formula_misfit(const Path& path, const Formula& formula,
                                                         Verdict verdict) const {
  // A witness of a formula is a counterexample to its negation.
  const bool refutes = verdict == Verdict::Violated;
  const std::optional<simulate::RunReading> reading =
      simulate::read_on_runs(refutes ? formula : negation(formula));
  if (!reading) {
    return std::nullopt;
  }
  const StateValue value = [&](const Formula& proposition, std::size_t position) {
    const Truth truth = evaluate(proposition, path.states[position].data(), stepper_);
    return truth == Truth::Unknown ? std::nullopt : std::optional(truth == Truth::True);
  };
  const std::size_t length = path.states.size();
  const std::optional<bool> is_met =
      path.loop ? evaluate_on_lasso(reading->path, length, *path.loop, value)
                : evaluate_on_prefix(reading->path, length, value);
  if (is_met.value_or(is_invariant_reading(reading->path))) {
    return refutes ? "the run does not break the property" : "the run does not meet the property";
  }
  return std::nullopt;
}

std::optional<std::string> EvidenceCheck::misfit_of(const Evidence& evidence,
                                                    const Formula& formula, Verdict verdict) const {
  for (std::size_t i = 0; i < evidence.paths.size(); ++i) {
    std::optional<std::string> misfit = misfit_of(evidence.paths[i]);
    misfit = misfit ? misfit : unfairness_of(evidence.paths[i]);
    misfit = misfit ? misfit : link_misfit(evidence, i);
    if (misfit) {
      return evidence.paths.size() == 1 ? *misfit : fmt::format("in run {}, {}", i + 1, *misfit);
    }
  }
  if (evidence.paths.size() == 1 && verdict != Verdict::Unknown) {
    return formula_misfit(evidence.paths.front(), formula, verdict);
  }
  return std::nullopt;
}

}  // namespace doxa
