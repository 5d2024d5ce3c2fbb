#pragma once

#include <map>
#include <memory>
#include <vector>

#include "doxa/lang/bdi/system/agent_names.hpp"
#include "doxa/lang/bdi/system/turns.hpp"

namespace doxa::bdi {

/// The slots of a system's states, and who may touch them. Threads may share it.
class Dependencies {
 public:
  static constexpr SlotId last_action = 0;
  static SlotId mind_of(AgentId agent) { return 1 + (3 * agent); }
  static SlotId mail_of(AgentId agent) { return mind_of(agent) + 1; }
  static SlotId percepts_of(AgentId agent) { return mind_of(agent) + 2; }
  static AgentId owner_of(SlotId slot) { return (slot - 1) / 3; }

  /// In ascending order.
  struct Slots {
    std::vector<SlotId> reads;
    std::vector<SlotId> writes;
  };

  explicit Dependencies(const MultiAgentSystem& mas);

  std::size_t slot_count() const { return first_key() + keys_.size(); }
  SlotId first_key() const { return mind_of(mas_.size()); }
  /// The pattern of the facts that are in the slot.
  Term key_of(SlotId slot) const { return keys_[slot - first_key()]; }
  const Outlook& outlook(AgentId agent) const { return *programs_[agent]->outlook; }
  /// All the text of the system. Nothing if some of it is not known.
  const std::optional<Wording>& wording() const { return wording_; }

  /// For the agent `process`, or else for the environment itself.
  const Slots& slots_of(FactAccess::Occasion occasion, Term subject, Word process) const;
  /// Of a turn of the environment that can come while agents are awake; null if none can.
  const Slots* busy_turn() const { return busy_turn_ ? &*busy_turn_ : nullptr; }
  /// The minds that a change of the world can wake.
  const std::vector<SlotId>& light_sleepers() const { return light_sleepers_; }

  /// As in GroupStepper. A group is a process.
  void add_users(const Word* state, SlotId slot, Access access, std::vector<GroupId>& groups) const;

 private:
  struct Program {
    std::unique_ptr<const Outlook> outlook;
    std::vector<AgentId> spelt;  ///< The agents whose names its text has.
  };
  /// All that an agent may yet touch, but for the mail of those whose names it holds.
  struct Reach : Slots {
    bool writes_to_held = false;
    bool spreads_names = false;
    bool has_all_names = false;
  };
  struct Prospect {
    const Reach* reach = nullptr;
    std::vector<AgentId> held;
  };

  void read_programs();
  void find_keys();
  Slots slots_of(const FactAccess& access) const;
  void add_mail(Term receiver, Slots& slots) const;
  const Reach& reach_of(AgentId agent, Term local) const;
  Reach work_out(AgentId agent, const Contacts& contacts) const;
  const Prospect& prospect_of(const Word* state, AgentId agent) const;
  bool is_public(Term world, AgentId agent) const;

  const MultiAgentSystem& mas_;
  std::optional<Wording> wording_;
  std::map<const Agent*, Program> by_agent_;
  std::vector<const Program*> programs_;
  std::vector<bool> is_always_public_;
  std::vector<Term> keys_;
  std::vector<std::vector<AgentId>> perceivers_;  ///< By key.
  std::vector<SlotId> light_sleepers_;
  std::optional<Slots> busy_turn_;
  bool has_idle_turns_ = false;
  /// By slot: the agents that can ever write it, and those that can only read it.
  std::vector<std::vector<AgentId>> writers_;
  std::vector<std::vector<AgentId>> readers_;
  std::vector<AgentId> spreaders_;  ///< Empty unless some agent writes to names that it holds.

  mutable Interner occasions_;
  LazyTable<Slots> by_occasion_;
  mutable Interner contacts_;
  LazyTable<Reach> by_contacts_;
  LazyTable<Prospect> by_config_;
  LazyTable<std::vector<AgentId>> revealed_;  ///< By world.
};

}  // namespace doxa::bdi
