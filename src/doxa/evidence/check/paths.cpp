#include "doxa/evidence/check/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/evidence/check/submodel.hpp"
#include "doxa/logic/printer.hpp"

namespace doxa {
namespace {

/// Whether the state that a knowledge link leads to may be what refutes some knowledge.
bool is_of_use(const Formula& formula, Site site, Submodel& submodel) {
  const auto is_refuted = [&](const Formula& knowledge) {
    return submodel.at(knowledge.operand(), site) != Truth::True;
  };
  return formula.contains(Op::CommonKnows) || formula.contains(Op::ForEvery) ||
         formula.contains(Op::ForSome) ||
         std::ranges::any_of(
             std::array{Op::Knows, Op::EveryoneKnows, Op::DistributedKnows},
             [&](Op op) { return std::ranges::any_of(subformulas_of(formula, op), is_refuted); });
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
  for (std::size_t i = path.is_support ? 1 : 0; i < states.size(); ++i) {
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
  const auto has_start = [&](const Path& other) {
    return contains(other.states, path.states.front());
  };
  if (path.is_support && std::ranges::none_of(std::span(evidence.paths).first(index), has_start)) {
    return misfit_of_step(nullptr, path.states.front(), 0);
  }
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

std::optional<std::string> EvidenceCheck::formula_misfit(const Evidence& evidence,
                                                         const Formula& formula,
                                                         Verdict verdict) const {
  using enum Submodel::Standard;
  const bool value = verdict != Verdict::Violated;
  const auto told =
      static_cast<std::size_t>(std::ranges::count(evidence.paths, false, &Path::is_support));
  for (const bool allows_reasoning : {false, true}) {
    Submodel submodel(evidence.paths, space_, stepper_,
                      {!subject_.fairness.empty(), evidence.omits, allows_reasoning});
    for (std::size_t i = 0; i < evidence.paths.size(); ++i) {
      const std::optional<Path::Link>& link = evidence.paths[i].link;
      if (link && !link->agents.empty() && !is_of_use(formula, {i, link->own_position}, submodel)) {
        return fmt::format("in run {}, step {} refutes nothing that is claimed to be known", i + 1,
                           link->own_position);
      }
    }
    if (!submodel.exists(Site(), Trust)) {
      return "no fair run is shown from the start";
    }
    const bool is_excused = evidence.omits.side_runs && told >= most_paths_told;
    if (submodel.shows(formula, value, {}, Trust) ||
        (is_excused && !submodel.shows(formula, !value, {}, Proof))) {
      return std::nullopt;
    }
  }
  return fmt::format("{} not {} the property", told == 1 ? "the run does" : "the runs do",
                     value ? "meet" : "break");
}

std::optional<std::string> EvidenceCheck::misfit_of(const Evidence& evidence,
                                                    const Formula& formula, Verdict verdict) const {
  for (std::size_t i = 0; i < evidence.paths.size(); ++i) {
    std::optional<std::string> misfit = misfit_of(evidence.paths[i]);
    misfit = misfit ? misfit : unfairness_of(evidence.paths[i]);
    misfit = misfit ? misfit : link_misfit(evidence, i);
    if (misfit) {
      return i == 0 && (evidence.paths.size() == 1 || evidence.paths[1].is_support)
                 ? *misfit
                 : fmt::format("in run {}, {}", i + 1, *misfit);
    }
  }
  const bool has_claim = !evidence.paths.empty() && verdict != Verdict::Unknown;
  return has_claim ? formula_misfit(evidence, formula, verdict) : std::nullopt;
}

}  // namespace doxa
