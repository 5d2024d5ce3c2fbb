#include "doxa/api/evidence_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/logic/printer.hpp"

namespace doxa {

EvidenceCheck::EvidenceCheck(const Subject& subject, Stepper& stepper)
    : subject_(subject),
      space_(subject.model->space()),
      stepper_(stepper),
      traits_(space_.traits()) {}

bool EvidenceCheck::follows(const State& from, const State& to) const {
  return stepper_.is_step(from.data(), to.data()) ||
         (traits_.stops_repeat && from == to && stepper_.is_stop(from.data()));
}

std::optional<std::string> EvidenceCheck::misfit_of(const Path& path) const {
  const std::vector<State>& states = path.states;
  const auto is_whole = [&](const State& state) { return state.size() == space_.width(); };
  if (states.empty() || !std::ranges::all_of(states, is_whole)) {
    return "it is not made of states of the model";
  }
  if (!stepper_.is_initial(states.front().data())) {
    return "the start is not an initial state";
  }
  for (std::size_t i = 1; i < states.size(); ++i) {
    if (!follows(states[i - 1], states[i])) {
      return fmt::format("step {} is not a step of the model", i);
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
    if (condition.is_propositional() && std::ranges::none_of(loop, meets)) {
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
  const std::string pair = fmt::format("step {} from step {} of run {}", link.own_position,
                                       link.position, link.path + 1);
  if (link.agents.empty() && !link.unrelated && own != earlier) {
    return fmt::format("the state differs at {}", pair);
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
      return fmt::format("{} can tell {}", names[agent], pair);
    }
  }
  return std::nullopt;
}

std::optional<std::string> EvidenceCheck::formula_misfit(const Path&, const Formula&,
                                                         Verdict) const {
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
