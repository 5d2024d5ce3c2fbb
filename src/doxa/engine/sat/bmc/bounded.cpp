#include "doxa/engine/sat/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/sat/bmc/fair_run.hpp"
#include "doxa/engine/sat/bmc/search.hpp"
#include "doxa/engine/sat/hazards.hpp"
#include "doxa/engine/sat/jobs.hpp"
#include "doxa/model/system/sat_solver.hpp"

namespace doxa::sat_engine {
namespace {

/// What the searches of one task share.
struct BoundedContext {
  Machine& machine;
  Continuation continuation;
  Search::Options options;
  std::size_t deepest = 0;  ///< The largest bound that a property has tried.

  std::unique_ptr<Search> search_for(Goal goal) {
    return std::make_unique<Search>(machine, continuation, std::move(goal), options);
  }

  Status advance(Search& search) {
    deepest = std::max(deepest, search.depth());
    const Status status = search.advance();
    if (status == Status::Exhausted) {
      deepest = std::max<std::size_t>(deepest, options.bound.value_or(0));
    }
    return status;
  }
};

/// Looks for one initial state in which the property is false. Shared steps go deeper, but where
/// moves depend much on each other they make hard questions; then single steps take turns with
/// them.
class Refutation : public Job {
 public:
  Refutation(BoundedContext& context, Goal goal) : context_(context) {
    searches_.push_back(context.search_for(std::move(goal)));
  }

  std::optional<Answer> advance() override {
    Search& search = *searches_[slices_++ % searches_.size()];
    const Status status = context_.advance(search);
    if (status == Status::Found) {
      return Answer{.verdict = Verdict::Violated, .evidence = search.tidy_evidence()};
    }
    if (status == Status::Exhausted) {
      return unknown_because(Reason::Kind::Bound,
                             ruled_out_by(search) + "; a bounded search proves nothing more");
    }
    if (searches_.size() == 1 && search.might_do_better_unshared()) {
      searches_.push_back(search.unshared());
    }
    return std::nullopt;
  }

  std::string phase() const override { return fmt::format("bound {}", searches_.front()->depth()); }
  std::string achieved() const override { return ruled_out_by(*searches_.front()); }

 private:
  static std::string ruled_out_by(const Search& search) {
    const std::string extent = search.extent();
    return extent.empty() ? extent : "no counterexample was found " + extent;
  }

  BoundedContext& context_;
  std::vector<std::unique_ptr<Search>> searches_;
  std::size_t slices_ = 0;
};

/// Finds a witness for an initial state that has none yet, until there is no such state. A witness
/// also serves the initial states that differ only in what it does not depend on.
class WitnessJob : public Job {
 public:
  WitnessJob(BoundedContext& context, Goal goal)
      : context_(context), unserved_(context.machine.circuit(), &context.machine.budget()) {
    unserved_.require(context.machine.initial());
    // A state in which a plain condition makes the goal true needs no path.
    const Goal::Node& root = goal.nodes[goal.root];
    const bool is_choice = root.kind == Goal::Kind::Or;
    unserved_.require(!(is_choice ? goal.nodes[root.operands.front()] : root).condition);
    search_ = context.search_for(std::move(goal));
  }

  std::optional<Answer> advance() override {
    if (!start_ && !choose_start()) {
      return Answer{.verdict = Verdict::Holds, .evidence = std::move(evidence_)};
    }
    const Status status = context_.advance(*search_);
    if (status == Status::Exhausted) {
      return unknown_because(Reason::Kind::Bound,
                             achieved() + "; a bounded search proves nothing more");
    }
    if (status == Status::Found) {
      record_witness();
    }
    return std::nullopt;
  }

  std::string phase() const override { return fmt::format("bound {}", search_->depth()); }

  std::string achieved() const override {
    const std::string extent = start_ ? search_->extent() : "";
    if (witnesses_ == 0) {
      return extent.empty() ? extent : "no witness was found " + extent;
    }
    const std::string some = "witnesses were found for some initial states";
    return extent.empty() ? some : some + ", but for another none " + extent;
  }

 private:
  bool choose_start() {
    if (!unserved_.solve()) {
      return false;
    }
    start_.emplace();
    for (const Bit slot : context_.machine.slots()) {
      start_->push_back(unserved_.value(slot));
    }
    search_->start_from(*start_);
    return true;
  }

  void record_witness() {
    const std::vector<bool> decisive = search_->decisive_slots();
    std::vector<Bit> differences;
    for (Slot slot = 0; slot < decisive.size(); ++slot) {
      if (decisive[slot]) {
        differences.push_back(context_.machine.slots()[slot].negated_if((*start_)[slot]));
      }
    }
    unserved_.require_any(differences);
    if (witnesses_++ == 0) {
      evidence_ = search_->tidy_evidence();
    }
    start_.reset();
  }

  BoundedContext& context_;
  SatSolver unserved_;
  std::unique_ptr<Search> search_;
  std::optional<Snapshot> start_;
  std::size_t witnesses_ = 0;
  std::optional<Evidence> evidence_;
};

/// For a property of the initial states alone, which is in both fragments.
class RefutationThenWitness : public Job {
 public:
  RefutationThenWitness(std::unique_ptr<Job> first, std::unique_ptr<Job> second)
      : current_(std::move(first)), waiting_(std::move(second)) {}

  std::optional<Answer> advance() override {
    std::optional<Answer> answer = current_->advance();
    if (answer && answer->verdict == Verdict::Unknown && waiting_) {
      current_ = std::move(waiting_);
      return std::nullopt;
    }
    return answer;
  }

  std::string phase() const override { return current_->phase(); }
  std::string achieved() const override { return current_->achieved(); }

 private:
  std::unique_ptr<Job> current_;
  std::unique_ptr<Job> waiting_;
};

std::unique_ptr<Job> bounded_job(BoundedContext& context, const Formula& formula,
                                 const std::vector<Formula>& fairness) {
  const auto goal = [&](bool value) {
    return goal_of(value, formula, fairness, context.machine.encoding());
  };
  if (formula.is_propositional()) {
    return std::make_unique<RefutationThenWitness>(
        std::make_unique<Refutation>(context, goal(false)),
        std::make_unique<WitnessJob>(context, goal(true)));
  }
  try {
    return std::make_unique<Refutation>(context, goal(false));
  } catch (const OutsideFragment&) {
    return std::make_unique<WitnessJob>(context, goal(true));
  }
}

/// Reports each hazard that lies within the bounds that the properties have tried.
class HazardMonitor : public SideJob {
 public:
  HazardMonitor(BoundedContext& context, const Task& task)
      : context_(context), observer_(task.observer), risks_(step_hazards(context.machine)) {
    for (const Property& property : task.properties) {
      HazardCondition risk = atom_hazard(context.machine, property);
      if (risk.condition != Circuit::no && !property.formula.is_propositional()) {
        risks_.push_back(std::move(risk));
      }
    }
  }

  bool is_done() const override { return risks_.empty(); }
  bool is_behind() const override { return !search_ || search_->depth() <= context_.deepest; }

  void advance() override {
    if (!search_) {
      search_ =
          context_.search_for(goal_of_reaching(transformed(risks_, &HazardCondition::condition)));
    }
    const Status status = search_->advance();
    if (status == Status::Found) {
      const Evidence evidence = search_->tidy_evidence();
      const auto met = risks_.begin() + search_->witness().lowest_condition;
      observer_.remark(hazard_remark(met->hazard, evidence.paths.front()));
      risks_.erase(met);
      search_.reset();
    } else if (status == Status::Exhausted) {
      risks_.clear();
    }
  }

 private:
  BoundedContext& context_;
  Observer& observer_;
  std::vector<HazardCondition> risks_;
  std::unique_ptr<Search> search_;
};

/// For a survey, where the hazards are all that is sought.
class HazardSearch : public Job {
 public:
  explicit HazardSearch(HazardMonitor& monitor) : monitor_(monitor) {}

  std::optional<Answer> advance() override {
    if (monitor_.is_done()) {
      return unknown_because(Reason::Kind::Bound, "a bounded search rules out no fault");
    }
    monitor_.advance();
    return std::nullopt;
  }

  std::string phase() const override { return "seeking faults"; }
  std::string achieved() const override { return {}; }

 private:
  HazardMonitor& monitor_;
};

}  // namespace

void check_bounded(const Task& task) {
  const std::string name = "bmc-sat";
  const System* system = system_or_decline(task, name);
  if (system == nullptr || task.properties.empty()) {
    return;
  }
  const bool reduce = task.options.reduce;
  Machine machine(*system, task.budget);
  if (reduce) {
    machine.split_moves();
  }
  BoundedContext context{machine, Continuation(machine), {task.options.bound, {reduce, reduce}}};
  HazardMonitor monitor(context, task);
  FairRun fair_run(task, machine, context.continuation);
  const auto make_job = [&](const Property& property) -> std::unique_ptr<Job> {
    if (property.is_survey) {
      return std::make_unique<HazardSearch>(monitor);
    }
    return with_fair_run(bounded_job(context, property.formula, task.fairness), fair_run);
  };
  run_jobs(task, machine, name, make_job, &monitor);
}

}  // namespace doxa::sat_engine
