// Who can write to an agent is not fixed, as a receiver can be a variable. But as in the actor
// model (Agha, 1986) one can write only to a name that one has been given. So while the agent
// itself and all who hold its name stand still, nobody else can.
//
// Most agents would touch a slot only in answer to some input. Such an agent need not stand still,
// as long as those do who could give it that input.
#include "doxa/lang/bdi/system/slot_users.hpp"

#include <algorithm>

namespace doxa::bdi {

void SlotUsers::add(const Word* state, SlotId slot, Access access, std::vector<GroupId>& groups) {
  if (const AgentId owner = dependencies_.owner_of(slot); owner < mas_.size()) {
    groups.push_back(owner);
  }
  add_others(state, slot, access, groups);
  for (std::size_t next = 0; next < shielded_.size(); ++next) {  // NOLINT(modernize-loop-convert)
    const AgentId agent = shielded_[next];
    add_others(state, Dependencies::mail_of(agent), Access::Write, groups);
    add_others(state, Dependencies::percepts_of(agent), Access::Write, groups);
  }
  for (const AgentId agent : shielded_) {
    is_shielded_[agent] = false;
  }
  shielded_.clear();
  if (mas_.has_clock()) {
    groups.push_back(mas_.clock());
  }
}

template <typename Test>
void SlotUsers::consider(const Word* state, AgentId agent, const Test& uses,
                         std::vector<GroupId>& groups) {
  const Dependencies::Prospect& prospect = prospect_of(state, agent);
  const Dependencies::Reach* alone = prospect.unprompted;
  if (!uses(*prospect.reach, prospect)) {
    return;
  }
  if (alone == nullptr || alone->prompts_itself || uses(*alone, prospect) ||
      (alone->may_be_answered && !dependencies_.spreaders().empty())) {
    groups.push_back(agent);
  } else if (!is_shielded_[agent]) {
    is_shielded_[agent] = true;
    shielded_.push_back(agent);
  }
}

void SlotUsers::add_others(const Word* state, SlotId slot, Access access,
                           std::vector<GroupId>& groups) {
  using Prospect = Dependencies::Prospect;
  const AgentId owner = dependencies_.owner_of(slot);
  const auto touches = [&](const Dependencies::Slots& slots, const Prospect& /*prospect*/) {
    return std::ranges::binary_search(slots.writes, slot) ||
           (access == Access::ReadOrWrite && std::ranges::binary_search(slots.reads, slot));
  };
  const auto consider_all = [&](const std::vector<AgentId>& agents, const auto& uses) {
    for (const AgentId agent : agents) {
      if (agent != owner) {
        consider(state, agent, uses, groups);
      }
    }
  };
  consider_all(dependencies_.writers_of(slot), touches);
  if (access == Access::ReadOrWrite) {
    consider_all(dependencies_.readers_of(slot), touches);
  }
  if (owner < mas_.size() && slot == Dependencies::mail_of(owner) &&
      !dependencies_.spreaders().empty()) {
    const bool is_public = dependencies_.is_public(state[layout::world], owner);
    consider_all(
        dependencies_.spreaders(), [&](const Dependencies::Reach& reach, const Prospect& own) {
          return reach.spreads_names &&
                 (is_public || reach.has_all_names || std::ranges::binary_search(own.held, owner));
        });
  }
  const Dependencies::Slots* turn = dependencies_.busy_turn();
  if (turn != nullptr ? touches(*turn, {}) : dependencies_.has_idle_turns()) {
    groups.push_back(mas_.size());
  }
}

}  // namespace doxa::bdi
