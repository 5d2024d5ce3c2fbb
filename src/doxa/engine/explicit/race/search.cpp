// A reduced search starts with the boldest assumptions: that its graph has no cycle, so that no
// step is put off for ever and the scheduler's fairness makes no difference, and that the model
// will not tell its interchangeable agents apart. Before anything is concluded from a graph, these
// are tested on it. If one fails the search starts again, with a sticky site on each such cycle
// (Kurshan, Levin, Minea, Peled and Yenigün, TACAS 1998), with a roster of duties, or with fewer
// classes. The first graphs are small, so most restarts cost little.
#include "doxa/engine/explicit/race/search.hpp"

#include <algorithm>
#include <cmath>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/labelling/truth_table.hpp"
#include "doxa/engine/explicit/reduce/cycles.hpp"
#include "doxa/engine/explicit/reduce/lifting.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/engine/explicit/reduce/symmetry.hpp"
#include "doxa/logic/invariant.hpp"

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t most_cycles_at_once = 1024;

/// The hazard that the model reports at the end of the path, where the agents have their own names
/// and nothing is forgotten.
void retell(Remark& remark, const StateSpace& space) {
  StepList steps(space.width(), false);
  space.stepper()->expand(remark.path->states.back().data(), steps);
  std::vector<Diagnostic> alike;
  for (const Hazard& hazard : steps.hazards()) {
    Diagnostic own = hazard_remark(hazard, std::nullopt).diagnostic;
    if (hazard.kind == remark.kind && own.file == remark.diagnostic.file &&
        own.line == remark.diagnostic.line) {
      alike.push_back(std::move(own));
    }
  }
  if (!alike.empty() && !contains(alike, remark.diagnostic)) {
    remark.diagnostic = alike.front();
  }
}

}  // namespace

Fairness::Fairness(const Task& task, const Partitioned& partitioned)
    : duties(partitioned.duties()) {
  std::set<AtomId> missing;
  for (const Duty& duty : duties) {
    missing.insert(duty.atom);
  }
  for (const Formula& condition : task.fairness) {
    if (condition.op() != Op::Atom || missing.erase(condition.atom_id()) == 0) {
      others.push_back(condition);
    }
  }
  if (!missing.empty()) {
    duties.clear();
    others = task.fairness;
  }
}

Search::Search(Task task, const Partitioned* partitioned, const Tuning& tuning, Way way)
    : task_(std::move(task)),
      partitioned_(partitioned),
      tuning_(tuning),
      sees_only_stops_(way.sees_only_stops),
      hiding_(way.hiding),
      answered_(task_.properties.size()) {
  begin();
}

void Search::choose_reduction() {
  const StateSpace& model = hiding_ != nullptr ? *hiding_ : task_.model.space();
  const Fairness fairness(task_, *partitioned_);
  std::vector<Formula> formulas;
  for (std::size_t i = 0; i < task_.properties.size(); ++i) {
    if (!is_settled(i)) {
      formulas.push_back(task_.properties[i].formula);
    }
  }
  Reduction reduction{.observed = observed_by(formulas, fairness.others),
                      .sticky_sites = sticky_sites_};
  reduction.observed.sees_duties = tracks_duties_;
  const Observed& observed = reduction.observed;
  if (!sees_only_stops_) {
    reduction.watches = partitioned_->watches(observed);
  }
  reduction.has_partial_order =
      !observed.counts_steps && partitioned_->has_independence(reduction.watches);
  if (trusts_symmetry_) {
    interchangeable_ = partitioned_->interchangeable(observed);
    reduction.classes = symmetry_classes(*partitioned_, model.agents().size(), observed);
  }
  if (observed.sees_choices || (!reduction.has_partial_order && reduction.classes.empty() &&
                                fairness.duties.empty() && hiding_ == nullptr)) {
    return;
  }
  const auto is_invariant = [&](const Formula& formula) {
    return fairness.others.empty() && invariant_of(formula, model.traits().stops_repeat);
  };
  waives_duties_ =
      !tracks_duties_ && !fairness.duties.empty() && !std::ranges::all_of(formulas, is_invariant);
  inner_->fairness = fairness.others;
  if (tracks_duties_) {
    reduction.duties = fairness.duties;
    inner_->fairness.push_back(Formula::atom(ReducedSpace::duties_met, "fair"));
  }
  reduced_ = std::make_unique<ReducedSpace>(model, *partitioned_, std::move(reduction));
}

void Search::begin() {
  check_.reset();
  space_.reset();
  reduced_.reset();
  inner_.emplace(
      Task{task_.model, task_.properties, task_.fairness, task_.options, task_.budget, *this});
  revision_ = hiding_ != nullptr ? hiding_->revision() : 0;
  if (partitioned_ != nullptr) {
    choose_reduction();
  }
  space_ = std::make_unique<CompressedSpace>(reduced_ ? *reduced_ : task_.model.space());
  Tuning tuning = tuning_;
  Provisos provisos;
  if (reduced_) {
    const Reduction& reduction = reduced_->reduction();
    tuning.explored_for_findings = tuning.always_explored /= 8;
    if (reduction.has_partial_order || waives_duties_ || sees_only_stops_) {
      provisos.vet = [this](Explorer& explorer, const Graph& graph) { vet(explorer, graph); };
    }
    provisos.may_dive = !waives_duties_ && !sees_only_stops_ &&
                        !(reduction.has_partial_order && reduction.observed.sees_branching);
    provisos.is_fairness_feasible = tracks_duties_ && inner_->fairness.size() == 1;
  }
  check_ = begin_check(*inner_, *space_, tuning, std::move(provisos));
}

std::optional<Coverage> Search::advance() {
  try {
    if (hiding_ != nullptr) {
      check_assumptions();
      Subsumption& stored = *reduced_->subsumption();
      while (stored.size() < size()) {
        const auto next = static_cast<StateId>(stored.size());
        stored.add(space_->decompressed(check_->explorer().store()[next]));
      }
    }
    const std::optional<Coverage> coverage = check_->advance();
    return coverage && reduced_ ? Coverage::Partial : coverage;
  } catch (const Restart&) {
    begin();
    return std::nullopt;
  } catch (const Abandon&) {
    return Coverage::Partial;
  }
}

Coverage Search::finish() {
  while (true) {
    if (const std::optional<Coverage> coverage = advance()) {
      return *coverage;
    }
  }
}

double Search::frontier() const {
  const Explorer& explorer = check_->explorer();
  const auto found = static_cast<double>(explorer.store().size() + 1);
  return (found - static_cast<double>(explorer.expanded())) / found;
}

double Search::symmetry() const {
  double renamings = 0;
  for (std::size_t i = 0; reduced_ && i < reduced_->reduction().classes.size(); ++i) {
    for (std::size_t size = reduced_->reduction().classes[i].size(); size > 1; --size) {
      renamings += std::log(size);
    }
  }
  return renamings;
}

void Search::vet(Explorer& explorer, const Graph& graph) {
  check_assumptions();
  if (find_cycles(graph, StateSet(graph.size(), true), 1, task_.budget).empty()) {
    return;
  }
  if (sees_only_stops_) {
    throw Abandon();
  }
  const std::size_t sticky_before = sticky_sites_.size();
  if (reduced_->reduction().has_partial_order) {
    stick_cycles(explorer, graph);
  }
  tracks_duties_ = tracks_duties_ || waives_duties_;
  if (waives_duties_ || sticky_sites_.size() > sticky_before) {
    throw Restart();
  }
}

void Search::stick_cycles(Explorer& explorer, const Graph& graph) {
  StateSet putting_off(graph.size());
  explorer.for_states(0, graph.edges.count, [&](Stepper& stepper, StateId begin, StateId end) {
    for (StateId state = begin; state < end; ++state) {
      if (stepper.evaluate(graph.states[state], ReducedSpace::puts_off) == Truth::True) {
        putting_off.insert(state);
      }
    }
  });
  ReducedStepper stepper(*reduced_);
  const auto site_of = [&](StateId state) {
    return stepper.site_of(space_->decompressed(graph.states[state]).data());
  };
  for (const auto& cycle : find_cycles(graph, putting_off, most_cycles_at_once, task_.budget)) {
    if (std::ranges::none_of(
            cycle, [&](StateId state) { return sticky_sites_.contains(site_of(state)); })) {
      sticky_sites_.insert(site_of(cycle.front()));
    }
  }
}

void Search::check_assumptions() {
  if (hiding_ != nullptr && hiding_->has_given_up()) {
    throw Abandon();
  }
  if (hiding_ != nullptr && hiding_->revision() != revision_) {
    throw Restart();
  }
  if (reduced_ && !reduced_->reduction().classes.empty() &&
      partitioned_->interchangeable(reduced_->reduction().observed) != interchangeable_) {
    throw Restart();
  }
}

void Search::lift_paths(std::vector<Path>& paths) {
  for (Path& path : paths) {
    for (State& state : path.states) {
      state = space_->decompressed(state.data());
    }
  }
  if (!reduced_) {
    return;
  }
  if (std::optional<std::vector<Path>> lifted = lift(paths, *reduced_)) {
    paths = std::move(*lifted);
    return;
  }
  check_assumptions();
  if (!tuning_.falls_back) {
    throw InternalError("a path of a reduced space is no run of the model");
  }
  if (hiding_ != nullptr) {
    throw Abandon();
  }
  partitioned_ = reduced_->reduction().classes.empty() ? nullptr : partitioned_;
  trusts_symmetry_ = false;
  throw Restart();
}

void Search::unfold(Path& path, const std::function<bool(const Hazard&)>& is_wanted) const {
  path.states = hiding_->unfold(path.states, is_wanted);
  if (path.states.empty() && !tuning_.falls_back && !hiding_->has_given_up()) {
    throw InternalError("a path that hides local steps is no run of the model");
  }
  if (path.states.empty()) {
    throw Abandon();
  }
}

void Search::answer(std::size_t property, Answer answer) {
  if (is_settled(property)) {
    return;
  }
  check_assumptions();
  if (std::optional<Evidence>& evidence = answer.evidence) {
    lift_paths(evidence->paths);
    if (hiding_ != nullptr) {
      unfold(evidence->paths.front(), nullptr);
    }
    for (std::size_t i = 0; evidence->strategy && i < evidence->strategy->rules.size(); ++i) {
      State& state = evidence->strategy->rules[i].state;
      state = space_->decompressed(state.data());
    }
    // Merged steps add states for which nothing was shown, and fairness may have been waived.
    evidence->omits = reduced_ ? Omissions{true, true} : evidence->omits;
  }
  if (reduced_ && !reduced_->reduction().classes.empty()) {
    answer.idle_triggers.clear();  // A symmetry of the formula need not be one of each trigger.
  }
  task_.observer.answer(property, std::move(answer));
  answered_[property] = true;
}

void Search::remark(Remark remark) {
  check_assumptions();
  if (remark.path) {
    std::vector<Path> paths = {std::move(*remark.path)};
    lift_paths(paths);
    remark.path = std::move(paths.front());
    if (hiding_ != nullptr) {
      retell(remark, *hiding_);
      unfold(*remark.path, [&](const Hazard& hazard) {
        return hazard_remark(hazard, std::nullopt).diagnostic == remark.diagnostic;
      });
    }
    if (reduced_) {
      retell(remark, task_.model.space());
    }
  }
  task_.observer.remark(std::move(remark));
}

void Search::census(Census census) {
  check_assumptions();
  if (reduced_) {
    const Reduction& reduction = reduced_->reduction();
    census.complete = false;
    if (hiding_ != nullptr) {
      census.reductions.emplace_back("hiding");
    }
    if (reduction.has_partial_order) {
      census.reductions.emplace_back("partial order");
    }
    if (!reduction.classes.empty()) {
      census.reductions.emplace_back("symmetry");
    }
    if (census.reductions.empty()) {
      census.reductions.emplace_back("forgetting");
    }
  }
  task_.observer.census(std::move(census));
}

bool Search::is_settled(std::size_t property) {
  return answered_[property] || task_.observer.is_settled(property);
}

}  // namespace doxa::explicit_engine
