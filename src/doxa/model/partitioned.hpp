// What a state space may add so that reductions work on it, after LTSmin's PINS (Kant, Laarman,
// Meijer, van de Pol, Blom and van Dijk, TACAS 2015). A state is made of *slots*, which need not
// match its words, and its steps fall into *groups*. Every declaration may claim too much, which
// only weakens the reductions.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "doxa/logic/formula.hpp"
#include "doxa/model/state_space.hpp"

namespace doxa {

using SlotId = std::uint32_t;
using GroupId = std::uint32_t;
/// The new name of each agent.
using Permutation = std::vector<AgentId>;

/// What some formulas can see of a model, which is what a reduction must preserve.
struct Observed {
  std::vector<Formula> conditions;  ///< The maximal propositional subformulas.
  std::set<AtomId> atoms;
  std::set<AgentId> knowers;
  bool counts_steps = false;    ///< There is a next operator.
  bool sees_branching = false;  ///< More is asked than which runs there are.
  bool sees_duties = false;     ///< Their atoms are evaluated, though no step shows by them.
  bool sees_choices = false;    ///< Strategies, or anything else that no reduction preserves.
  bool sees_outcomes = false;   ///< All of Inspector::final_facts() must be kept.
};

/// What a group touches in one state. While nobody else writes these slots, it has the same steps
/// and hazards, and they write the same values. Of a group without steps: it stays so until one of
/// `reads` is written.
struct Footprint {
  std::vector<SlotId> reads;
  std::vector<SlotId> writes;
  /// Queues of which it uses only the front, and to which others only append. To step before such
  /// an append leaves every run open that the other order does. The converse need not hold, so for
  /// branching time these count as written.
  std::vector<SlotId> takes;
  /// Its place in the model's text, the same for interchangeable agents. Cycles are broken by site.
  std::uint64_t site = 0;
  /// Of a group without steps, in place of its reads: it stays so while any group has steps that
  /// does not say this of itself.
  bool waits_for_all = false;
  /// Its one step changes nothing but that the group has none afterwards, until it is written to.
  /// Whatever else it reads can then be left out.
  bool is_idle = false;
};

enum class Access { Write, ReadOrWrite };

/// Something that the formulas see, and the slots that decide it.
struct Watch {
  std::optional<AtomId> atom;  ///< None for a view: any write to its slots shows.
  std::vector<SlotId> slots;
};

/// A fairness condition of the model's own scheduler. Every finite run can go on so that all duties
/// are met infinitely often, and a stop meets them all. So they matter only on cycles.
struct Duty {
  AtomId atom = 0;
  /// Besides where the atom holds, a step of this group meets the duty. The group is then never
  /// left enabled for ever. The atom reads only slots that this group writes or is woken by.
  std::optional<GroupId> group;
  /// Renaming this agent gives another duty of the same `kind`.
  std::optional<AgentId> agent;
  Word kind = 0;
};

/// One part of a state, with the names of interchangeable agents left out.
struct Silhouette {
  struct Reference {
    AgentId agent = 0;
    std::uint64_t role = 0;  ///< A hash of the places in which the name stands.
  };
  std::uint64_t shape = 0;            ///< Equal for parts that differ only by a renaming.
  std::vector<Reference> references;  ///< To interchangeable agents other than its owner.
};

/// One thread's access to the groups. What it returns by reference lasts until its next call.
class GroupStepper {
 public:
  virtual ~GroupStepper() = default;

  virtual Stepper& stepper() = 0;
  /// Replaces `groups` by those that have a step or a hazard, in ascending order.
  virtual void find_enabled(const Word* state, std::vector<GroupId>& groups) = 0;
  /// Over all groups, this lists what Stepper::expand() does.
  virtual void expand_group(const Word* state, GroupId group, StepSink& sink) = 0;
  virtual const Footprint& footprint(const Word* state, GroupId group) = 0;
  /// Appends groups without which the slot cannot be accessed: on a run from `state` on which none
  /// of them moves, no step accesses it. Those that can ever do so always serve.
  virtual void add_users(const Word* state, SlotId slot, Access access,
                         std::vector<GroupId>& groups) = 0;
  /// For the audit of these declarations.
  virtual std::uint64_t slot_value(const Word* state, SlotId slot) = 0;

  /// Resets what neither a later step nor the formulas can tell, such as who moved last.
  virtual void forget(Word* /*state*/) {}

  /// Of an agent's own part of the state; for the number of agents, of the part that is shared.
  virtual const Silhouette& silhouette(const Word* state, AgentId owner);
  /// `renaming` moves agents only within their classes. `state` has been through forget().
  virtual void rename(const Word* state, const Permutation& renaming, Word* renamed);
};

class HidingSpace;

class Partitioned {
 public:
  virtual ~Partitioned() = default;

  virtual std::size_t slot_count() const = 0;
  /// With one group there is no partial order to exploit.
  virtual std::size_t group_count() const = 0;
  /// False where, under these watches, a search for steps that may go first would not pay.
  virtual bool has_independence(std::span<const Watch> /*watches*/) const {
    return group_count() > 1;
  }
  /// The group that has this agent's steps and no others, if there is one.
  virtual std::optional<GroupId> group_of(AgentId /*agent*/) const { return std::nullopt; }
  virtual std::vector<Watch> watches(const Observed& observed) const = 0;
  virtual std::vector<Duty> duties() const { return {}; }

  /// Classes of agents, each in ascending order, such that renaming within them keeps the initial
  /// states, the steps, the hazards, and the views of the knowers. A model that learns otherwise
  /// from a step that it computes leaves the class out from then on, so a search asks again before
  /// it trusts its result.
  virtual std::vector<std::vector<AgentId>> interchangeable(const Observed& /*observed*/) const {
    return {};
  }
  /// A number for what each atom says after the renaming. Over all calls, equal numbers mean atoms
  /// that are true in the same states. For one thread at a time.
  virtual std::vector<Word> atom_keys(std::span<const AtomId> atoms,
                                      const Permutation& renaming) const;

  virtual std::unique_ptr<GroupStepper> group_stepper(const Observed& observed) const = 0;

  /// Null if the model cannot hide its local steps from these observers. This must outlive it.
  virtual std::unique_ptr<HidingSpace> hide_local_steps(const Observed& observed) const;
};

/// A model without the steps that concern only one agent. A state stands for a set of the model's,
/// which agree on the observed atoms, and the reachable ones have the same values of those, the
/// same hazards and the same stops as the model's. Its cycles say nothing of the model's.
class HidingSpace : public StateSpace {
 public:
  virtual const Partitioned& partitioned() const = 0;
  /// Whether a step was too large to work out. Nothing that a search has found counts then.
  virtual bool has_given_up() const = 0;
  /// Changes when a step has shown some assumption to be false. A search must then start again.
  virtual unsigned revision() const = 0;
  /// A run of the model that follows a run of this space. It ends with a hazard that passes the
  /// test, if the last state has one. Empty if the model has no such run.
  virtual std::vector<State> unfold(std::span<const State> run,
                                    const std::function<bool(const Hazard&)>& is_wanted) const = 0;

  /// The words of a state that each stand for a set of an agent's local states.
  virtual std::vector<std::size_t> places_of_sets() const = 0;
  /// In ascending order.
  virtual std::span<const Word> members_of(Word set) const = 0;
};

/// A second base class for a StateSpace.
class PartitionSource {
 public:
  virtual ~PartitionSource() = default;
  /// Called only once every formula has been read. The space must outlive it.
  virtual std::unique_ptr<Partitioned> partitioned() const = 0;
};

/// Null for a space that has no such view.
std::unique_ptr<Partitioned> partitioned_view(const StateSpace& space);

}  // namespace doxa
