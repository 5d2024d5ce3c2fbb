#include "doxa/engine/sat/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/sat/bmc/fair_run.hpp"
#include "doxa/engine/sat/hazards.hpp"
#include "doxa/engine/sat/ic3/ic3.hpp"
#include "doxa/engine/sat/jobs.hpp"

namespace doxa::sat_engine {
namespace {

/// A property read as "this propositional formula holds in every reachable state".
class InvariantClaim {
 public:
  /// Throws OutsideFragment.
  explicit InvariantClaim(const Formula& property) {
    gather(property, false);
    condition_ = Formula::make(Op::And, std::move(parts_));
  }

  const Formula& condition() const { return condition_; }
  /// Only the states that start an infinite run can refute it.
  bool needs_endless_run() const { return needs_endless_run_; }

 private:
  void gather(const Formula& formula, bool everywhere) {
    const Op op = formula.op();
    // What everybody knows everywhere is true everywhere, and the other way round.
    const bool is_known = is_knowledge(op) && !formula.agents().empty();
    if (everywhere && formula.is_propositional()) {
      parts_.push_back(formula);
    } else if (op == Op::And) {
      for (const Formula& operand : formula.operands()) {
        gather(operand, everywhere);
      }
    } else if (op == Op::AG || op == Op::Globally || (everywhere && is_known)) {
      gather(formula.operand(), true);
    } else if (op == Op::All) {
      needs_endless_run_ = needs_endless_run_ || !counts_runs_that_stop(formula);
      gather(formula.operand(), everywhere);
    } else if (op == Op::Not) {
      gather(pushed_inwards(formula.operand()), everywhere);
    } else {
      reject();
    }
  }

  /// The negation of `formula`, with the operator turned into its dual.
  static Formula pushed_inwards(const Formula& formula) {
    constexpr std::pair<Op, Op> duals[] = {
        {Op::EF, Op::AG}, {Op::Finally, Op::Globally}, {Op::Exists, Op::All}, {Op::Or, Op::And}};
    if (formula.op() == Op::Not) {
      return formula.operand();
    }
    for (const auto& [op, dual] : duals) {
      if (formula.op() == op) {
        return Formula::make(dual, transformed(formula.operands(), negation), formula.label());
      }
    }
    reject();
  }

  [[noreturn]] static void reject() {
    throw OutsideFragment(
        "it is not an invariant, such as AG p or G p where p speaks of one state");
  }

  std::vector<Formula> parts_;
  Formula condition_;
  bool needs_endless_run_ = false;
};

/// A run of IC3 whose proofs are checked before they count.
class Reachability {
 public:
  Reachability(const Task& task, Machine& machine, ConditionMaker target)
      : task_(task),
        target_(std::move(target)),
        ic3_(machine, target_(machine.encoding()), task.options.reduce) {}

  Status advance() {
    const Status status = ic3_.advance();
    if (status == Status::Exhausted &&
        !task_.confirms({ic3_.invariant().clauses, target_}, *task_.model.system(), task_.budget)) {
      throw InternalError("the invariant that IC3 found failed its independent check");
    }
    return status;
  }

  const Ic3& ic3() const { return ic3_; }

 private:
  const Task& task_;
  ConditionMaker target_;
  Ic3 ic3_;
};

/// What the properties of one task share, including the proof that the model never goes wrong.
class ProofContext {
 public:
  ProofContext(const Task& checked, Machine& encoded)
      : task(checked),
        machine(encoded),
        continuation(encoded),
        seeks_overflow_(!checked.options.allowed.overflow &&
                        std::ranges::any_of(checked.properties, &Property::is_survey)) {}

  std::unique_ptr<Reachability> ask(ConditionMaker target) {
    return std::make_unique<Reachability>(task, machine, std::move(target));
  }

  Path path_through(const std::vector<Snapshot>& states) const {
    return {transformed(states, [&](const Snapshot& state) { return machine.pack(state); })};
  }

  /// Reports the first of `risks` that happens at the end of the path, and returns its message.
  std::string report(const std::vector<HazardCondition>& risks,
                     const std::vector<Snapshot>& states) {
    SatSolver solver(machine.circuit(), &task.budget);
    for (Slot slot = 0; slot < states.back().size(); ++slot) {
      solver.require(machine.slots()[slot].negated_if(!states.back()[slot]));
    }
    for (const HazardCondition& risk : risks) {
      if ((risk.hazard.hides_steps() || seeks_overflow_) && solver.solve({&risk.condition, 1})) {
        if (reported_.insert(risk.hazard.message).second) {
          task.observer.remark(hazard_remark(risk.hazard, path_through(states)));
        }
        return risk.hazard.message;
      }
    }
    throw InternalError("IC3 reached a fault that does not happen");
  }

  /// Does a slice of the search for a fault or a cutoff.
  Status look_for_fault() {
    if (fault_status_ == Status::Open) {
      if (!faults_) {
        faults_ =
            ask([this](Encoding& encoding) { return steps_in_doubt(encoding, seeks_overflow_); });
      }
      fault_status_ = faults_->advance();
      if (fault_status_ == Status::Found) {
        fault_ = report(step_hazards(machine), faults_->ic3().path());
      }
    }
    return fault_status_;
  }

  const std::string& fault() const { return fault_; }

  const Task& task;
  Machine& machine;
  Continuation continuation;

 private:
  bool seeks_overflow_;
  std::unique_ptr<Reachability> faults_;
  Status fault_status_ = Status::Open;
  std::string fault_;
  std::set<std::string> reported_;
};

class InvariantJob : public Job {
 public:
  InvariantJob(ProofContext& context, const Property& property)
      : context_(context), property_(property), claim_(property.formula) {}

  std::optional<Answer> advance() override {
    if (lasso_search_) {
      return look_for_lasso();
    }
    if (is_never_false_) {
      return conclude();
    }
    if (!reachability_) {
      // At first any doubt is a target. Once an atom's fault is known, only a violation is.
      reachability_ = context_.ask([this, doubts_count = atom_fault_.empty()](Encoding& encoding) {
        return doubts_count ? !known_to_be(true, claim_.condition(), encoding)
                            : known_to_be(false, claim_.condition(), encoding);
      });
    }
    const Status status = reachability_->advance();
    depth_ = reachability_->ic3().depth();
    if (status == Status::Open) {
      return std::nullopt;
    }
    const std::unique_ptr<Reachability> finished = std::move(reachability_);
    is_never_false_ = status == Status::Exhausted;
    return is_never_false_ ? std::nullopt : answer_from_path(finished->ic3().path());
  }

  std::string phase() const override { return fmt::format("frame {}", depth_); }

  std::string achieved() const override {
    if (is_never_false_) {
      return "no reachable state violates it, but a fault of the model was not yet ruled out";
    }
    if (lasso_search_ || depth_ < 2) {
      return {};
    }
    return fmt::format("no violation was found in fewer than {} steps", depth_);
  }

 private:
  bool is_false_in(const Snapshot& state) {
    Machine& machine = context_.machine;
    const Bit is_false = known_to_be(false, claim_.condition(), machine.encoding());
    Substitution evaluator(machine.circuit(), machine.circuit());
    evaluator.restart([&](auto gate) { return constant_bit(state[*machine.slot_of(gate)]); });
    return evaluator.copy(is_false) == Circuit::yes;
  }

  std::optional<Answer> answer_from_path(const std::vector<Snapshot>& states) {
    Machine& machine = context_.machine;
    if (!is_false_in(states.back())) {
      atom_fault_ = context_.report({atom_hazard(machine, property_)}, states);
      return std::nullopt;
    }
    const Task& task = context_.task;
    const bool may_stop = !claim_.needs_endless_run() || machine.system().traits.stops_repeat;
    if (task.fairness.empty() && (may_stop || context_.continuation.exists_from(states.back()))) {
      return Answer{
          .verdict = Verdict::Violated,
          .evidence = Evidence{{context_.path_through(states)}, {.continuations = !may_stop}}};
    }
    constexpr std::size_t spare_steps = 40;
    const bool reduce = task.options.reduce;
    const Search::Options options{task.options.bound.value_or(states.size() + spare_steps),
                                  {reduce, reduce}};
    try {
      lasso_search_ = std::make_unique<Search>(
          machine, context_.continuation,
          goal_of(false, property_.formula, task.fairness, machine.encoding()), options);
    } catch (const OutsideFragment& outside) {
      return unknown_because(Reason::Kind::Unsupported,
                             std::string("a state breaks the condition, but ") + outside.what());
    }
    return std::nullopt;
  }

  std::optional<Answer> look_for_lasso() {
    const Status status = lasso_search_->advance();
    if (status == Status::Found) {
      return Answer{.verdict = Verdict::Violated, .evidence = lasso_search_->tidy_evidence()};
    }
    if (status == Status::Exhausted) {
      return unknown_because(Reason::Kind::Bound,
                             fmt::format("a state breaks the condition, but only {} runs count, "
                                         "and none through such a state was found {}",
                                         context_.task.fairness.empty() ? "endless" : "fair",
                                         lasso_search_->extent()));
    }
    return std::nullopt;
  }

  std::optional<Answer> conclude() {
    const Status status = atom_fault_.empty() ? context_.look_for_fault() : Status::Found;
    if (status == Status::Found) {
      return unknown_because(Reason::Kind::ReachableFault,
                             atom_fault_.empty() ? context_.fault() : atom_fault_);
    }
    if (status == Status::Open) {
      return std::nullopt;
    }
    return Answer{
        .verdict = Verdict::Holds, .idle_triggers = idle_triggers(), .rules_out_faults = true};
  }

  /// They are worth only a warning, so they get a small share of the time that the proof took.
  std::vector<std::size_t> idle_triggers() {
    constexpr double least_seconds = 0.01;
    constexpr double share = 0.1;
    const Budget& budget = context_.task.budget;
    const double now = budget.elapsed_seconds();
    const double deadline = now + least_seconds + (share * (now - started_));
    std::vector<std::size_t> idle;
    try {
      for (std::size_t i = 0; i < property_.triggers.size() && budget.elapsed_seconds() < deadline;
           ++i) {
        const std::unique_ptr<Reachability> search = context_.ask([&](Encoding& encoding) {
          return !known_to_be(false, property_.triggers[i], encoding);
        });
        Status status = search->advance();
        while (status == Status::Open && budget.elapsed_seconds() < deadline) {
          status = search->advance();
        }
        if (status == Status::Exhausted) {
          idle.push_back(i);
        }
      }
    } catch (const Stopped&) {
      return idle;  // The verdict stands.
    }
    return idle;
  }

  ProofContext& context_;
  const Property& property_;
  InvariantClaim claim_;
  double started_ = context_.task.budget.elapsed_seconds();
  std::unique_ptr<Reachability> reachability_;
  std::unique_ptr<Search> lasso_search_;
  std::size_t depth_ = 0;
  std::string atom_fault_;
  bool is_never_false_ = false;
};

}  // namespace

void check_invariants(const Task& task) {
  const std::string name = "ic3";
  const System* system = system_or_decline(task, name);
  if (system == nullptr || task.properties.empty()) {
    return;
  }
  Machine machine(*system, task.budget);
  ProofContext context(task, machine);
  FairRun fair_run(task, machine, context.continuation);
  run_jobs(task, machine, name, [&](const Property& property) {
    return with_fair_run(std::make_unique<InvariantJob>(context, property), fair_run);
  });
}

}  // namespace doxa::sat_engine
