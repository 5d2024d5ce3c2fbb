#include "doxa/lang/omas/space.hpp"

#include <fmt/core.h>

#include "doxa/lang/omas/initial_states.hpp"
#include "doxa/lang/omas/stepper.hpp"

namespace doxa::omas {

class OpenSpace::SparseClasses : public Classes {
 public:
  explicit SparseClasses(const OpenSpace& space) : Classes(space), open_space_(space) {}

  std::unique_ptr<Stepper> stepper() const override {
    return std::make_unique<OpenStepper>(open_space_, true, &expanded_);
  }

 private:
  const OpenSpace& open_space_;
  mutable OpenStepper::Flags expanded_;
};

std::unique_ptr<StateSpace> OpenSpace::sparse_classes() const {
  return std::make_unique<SparseClasses>(*this);
}

StateSpace::Traits OpenSpace::traits() const {
  return {.warn_of_stops = true,
          .has_views = true,
          .scheduler =
              "actions and the branches of effects are chosen uniformly, and each further "
              "agent that may join does so with probability 1/2",
          .is_faultless = true};
}

std::vector<std::string> OpenSpace::agents() const {
  std::vector<std::string> names(specification_.types.size() * names_per_type);
  for (std::size_t who = names_per_type; who < names.size(); ++who) {
    names[who] = name_of(who);
  }
  return names;
}

std::unique_ptr<Narrator> OpenSpace::narrator() const {
  return std::make_unique<OpenStepper>(*this, false);
}

std::unique_ptr<Narrator> OpenSpace::Classes::narrator() const {
  return std::make_unique<OpenStepper>(space_, true);
}

std::unique_ptr<RelationalStepper> OpenSpace::relational_stepper(bool reduce) const {
  return std::make_unique<OpenStepper>(*this, reduce);
}

SlotSet OpenSpace::slots_named(const Formula& formula) const {
  if (is_quantifier(formula.op())) {
    return SlotSet{1} << Variable::bound_by(formula).slot;
  }
  std::vector<Term> terms;
  if (formula.op() == Op::Atom) {
    terms = specification_.atoms[formula.atom_id()].terms;
  }
  std::ranges::transform(formula.agents(), std::back_inserter(terms), term_of_agent);
  SlotSet slots = 0;
  for (const Term& term : terms) {
    slots |= term.kind == Term::Kind::Variable ? SlotSet{1} << term.value : 0;
  }
  return slots;
}

Diagnostic OpenSpace::boundedness_note() const {
  const bool has_capacity = !specification_.capacities.empty();
  return {Diag::Info, Severity::Note,
          fmt::format("the system is {0}-bounded: no reachable state holds more than {0} agents "
                      "and values, so {1}, with names without end",
                      specification_.bound,
                      has_capacity ? "the verdicts are exact at its capacity"
                                   : "every verdict holds for the infinite system"),
          has_capacity ? "the model's own capacity keeps agents from joining a full system; the "
                         "verdicts say nothing of a larger capacity"
                       : ""};
}

const OpenSpace::InitialClasses& OpenSpace::initial_classes(const KeepAlive& keep_alive) const {
  const std::lock_guard lock(mutex_);
  if (!initial_) {
    try {
      initial_ = {InitialStates(specification_, interner_).list(keep_alive)};
    } catch (const OutOfNames&) {
      initial_ = {{}, false};
    }
    known_initial_.insert(initial_->states.begin(), initial_->states.end());
  }
  return *initial_;
}

std::optional<Word> OpenSpace::sample_initial_class(Random& random) const {
  constexpr int tries = 1000;
  const std::lock_guard lock(mutex_);
  InitialStates initial(specification_, interner_);
  for (int attempt = 0; attempt < tries; ++attempt) {
    try {
      if (const std::optional<Word> state = initial.sample(random)) {
        known_initial_.insert(*state);
        return state;
      }
    } catch (const OutOfNames&) {
      break;
    }
  }
  const std::vector<Word>& all = initial_classes([] {}).states;
  return all.empty() ? std::nullopt : std::optional(all[random.below(all.size())]);
}

bool OpenSpace::is_initial_class(Word state) const {
  const std::lock_guard lock(mutex_);
  if (!known_initial_.contains(state)) {
    initial_classes([] {});
  }
  return known_initial_.contains(state);
}

}  // namespace doxa::omas
