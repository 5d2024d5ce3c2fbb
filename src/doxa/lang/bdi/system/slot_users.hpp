#pragma once

#include <vector>

#include "doxa/lang/bdi/system/dependencies.hpp"

namespace doxa::bdi {

/// One thread's way to GroupStepper::add_users(). A group is a process.
class SlotUsers {
 public:
  SlotUsers(const MultiAgentSystem& mas, const Dependencies& dependencies)
      : mas_(mas), dependencies_(dependencies), is_shielded_(mas.size()) {}
  virtual ~SlotUsers() = default;

  void add(const Word* state, SlotId slot, Access access, std::vector<GroupId>& groups);

 private:
  virtual const Dependencies::Prospect& prospect_of(const Word* state, AgentId agent) {
    return dependencies_.prospect_of(state, agent);
  }
  void add_others(const Word* state, SlotId slot, Access access, std::vector<GroupId>& groups);
  /// Adds the agent if it passes the test by itself, and shields it if it does only when prompted.
  template <typename Test>
  void consider(const Word* state, AgentId agent, const Test& uses, std::vector<GroupId>& groups);

  const MultiAgentSystem& mas_;
  const Dependencies& dependencies_;
  std::vector<AgentId> shielded_;  ///< Nothing must reach them.
  std::vector<bool> is_shielded_;
};

}  // namespace doxa::bdi
