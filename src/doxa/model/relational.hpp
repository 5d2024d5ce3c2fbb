#pragma once

#include <array>
#include <span>

#include "doxa/model/state_space.hpp"

namespace doxa {

/// An agent's name or a value, from a supply without end. An agent's is also its AgentId.
using Individual = std::uint16_t;
inline constexpr Individual nobody = 0;

/// A variable's slot is the number of variables that were in scope where it was bound.
inline constexpr std::size_t slot_count = 16;
using SlotSet = std::uint32_t;
using SlotValues = std::array<Individual, slot_count>;

/// Where a formula with free variables is true or false. A variable keeps its individual when that
/// leaves the state.
struct Scene {
  Word state = 0;
  SlotValues assignment{};
};

/// Access to a relational space, in which a state is one word.
///
/// A *packed* scene is a state that carries the individuals of some slots with it, so that expand()
/// gives the packed scenes that follow it. If the stepper reduces, two scenes pack to the same word
/// exactly if one is the other renamed.
class RelationalStepper : public Stepper {
 public:
  RelationalStepper() : Stepper(1) {}

  Truth evaluate_quantified(const Word* state, const Formula& formula) final {
    Scene scene{*state};
    return truth_of(satisfies(scene, formula, nullptr));
  }

  /// The part of the active domain that `quantifier` ranges over.
  virtual std::vector<Individual> range(Word state, const Formula& quantifier) = 0;
  /// Of a first-order formula. The slots that it binds are left with any values.
  virtual bool satisfies(Scene& scene, const Formula& formula, Budget* budget) = 0;
  /// The active agent that an entry of Formula::agents() stands for, or nobody.
  virtual Individual active_agent(const Scene& scene, AgentId agent) = 0;
  /// Appends what a further variable of this type could stand for, present or not. If the stepper
  /// reduces, one individual stands for all those that the scene does not mention.
  virtual void add_candidates(const Scene& scene, unsigned type, std::vector<Individual>& all) = 0;

  virtual Word pack(const Scene& scene, SlotSet slots) = 0;
  virtual Scene unpack(Word packed) = 0;
  /// The same for only what `agents` see. The result is no state.
  virtual Word pack_view(const Scene& scene, SlotSet slots, std::span<const Individual> agents) = 0;

  // The next two turn packed scenes back into runs of the RelationalSpace itself.

  /// A successor of the scene's state that packs, with the same assignment, to `next`.
  virtual Word follow(const Scene& scene, SlotSet slots, Word next) = 0;
  /// Renames the states of `run`, whose last has the same packed view under `own` as `model` has,
  /// so that the two views and assignments are equal.
  virtual void align(std::span<Word> run, const SlotValues& own, const Scene& model, SlotSet slots,
                     std::span<const AgentId> agents) = 0;
};

/// A system whose states are finite sets of tuples, and which treats alike all individuals that it
/// does not name. As a StateSpace it has concrete names, from a finite stock that is large enough
/// to agree with the infinite system. A state that holds more than the bound is a
/// Hazard::Kind::Cutoff.
class RelationalSpace : public StateSpace {
 public:
  std::size_t width() const final { return 1; }

  /// The same system with one state for all its renamings. Each is also a state of this space, but
  /// its steps are not steps of this space.
  virtual const StateSpace& classes() const = 0;
  /// classes(), for one search that only wants the reachable states. expand() may leave out all but
  /// one of the successors that it listed for other states, unless it has met this state before.
  virtual std::unique_ptr<StateSpace> sparse_classes() const = 0;
  /// A stepper of classes() if `reduce` is set, and otherwise of this space.
  virtual std::unique_ptr<RelationalStepper> relational_stepper(bool reduce) const = 0;

  /// The slots that the operator itself names: an atom's variables, those that stand for agents
  /// under K, or the one that a quantifier binds.
  virtual SlotSet slots_named(const Formula& formula) const = 0;
  virtual unsigned type_of(Individual individual) const = 0;
  virtual std::string name_of(Individual individual) const = 0;
  /// What to tell the user once no reachable state has been found to exceed the bound.
  virtual Diagnostic boundedness_note() const = 0;
};

/// Null if the space is not relational.
inline const RelationalSpace* relational_view(const StateSpace& space) {
  return dynamic_cast<const RelationalSpace*>(&space);
}

}  // namespace doxa
