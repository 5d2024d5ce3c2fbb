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

  /// In ascending order.
  struct Slots {
    std::vector<SlotId> reads;
    std::vector<SlotId> writes;
  };

  /// All that an agent may yet touch, but for the mail of those whose names it holds.
  struct Reach : Slots {
    bool writes_to_held = false;
    bool spreads_names = false;
    bool has_all_names = false;
    bool prompts_itself = false;
    bool may_be_answered = false;
  };
  struct Prospect {
    const Reach* reach = nullptr;
    const Reach* unprompted = nullptr;  ///< As in Outlook; null if that is not known.
    std::vector<AgentId> held;          ///< In its state or its text, if it spreads names.
  };

  explicit Dependencies(const MultiAgentSystem& mas);

  std::size_t slot_count() const { return first_key() + keys_.size(); }
  SlotId first_key() const { return mind_of(mas_.size()); }
  /// The number of agents, for a slot that is shared.
  AgentId owner_of(SlotId slot) const {
    return slot > last_action && slot < first_key() ? (slot - 1) / 3 : mas_.size();
  }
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

  bool has_idle_turns() const { return has_idle_turns_; }

  /// The agents that can ever write the slot, by its name; and those that can ever read it.
  const std::vector<AgentId>& writers_of(SlotId slot) const { return writers_[slot]; }
  const std::vector<AgentId>& readers_of(SlotId slot) const { return readers_[slot]; }
  /// Those that can ever use or pass on a name. None, unless some agent writes to names it holds.
  const std::vector<AgentId>& spreaders() const { return spreaders_; }
  const Prospect& prospect_of(const Word* state, AgentId agent) const;
  /// One that serves for each of these configurations of the agent, and is quicker to make.
  Prospect rough_prospect_of(std::span<const Word> config_words, AgentId agent) const;
  /// Whether any agent may come by its name.
  bool is_public(Term world, AgentId agent) const;

 private:
  struct Program {
    std::unique_ptr<const Outlook> outlook;
    std::vector<AgentId> spelt;  ///< The agents whose names its text has.
    bool gives_names = false;    ///< One of those stands in a message or an action.
  };

  void read_programs();
  void find_keys();
  Slots slots_of(const FactAccess& access) const;
  void add_mail(Term receiver, Slots& slots) const;
  const Reach& reach_of(AgentId agent, Contacts contacts) const;
  Reach work_out(AgentId agent, const Contacts& contacts) const;
  void add_held(const Configuration& config, Prospect& prospect) const;

  const MultiAgentSystem& mas_;
  std::optional<Wording> wording_;
  std::map<const Agent*, Program> by_agent_;
  std::vector<const Program*> programs_;
  std::vector<const Reach*> whole_reach_;  ///< By agent, from any local state.
  std::vector<bool> is_always_public_;
  std::vector<Term> keys_;
  std::vector<std::vector<AgentId>> perceivers_;  ///< By key.
  std::vector<SlotId> light_sleepers_;
  std::optional<Slots> busy_turn_;
  bool has_idle_turns_ = false;
  std::vector<std::vector<AgentId>> writers_;
  std::vector<std::vector<AgentId>> readers_;
  std::vector<AgentId> spreaders_;

  mutable Interner occasions_;
  LazyTable<Slots> by_occasion_;
  mutable Interner contacts_;
  LazyTable<Reach> by_contacts_;
  LazyTable<Prospect> by_config_;
  LazyTable<std::vector<AgentId>> revealed_;  ///< By world.
};

}  // namespace doxa::bdi
