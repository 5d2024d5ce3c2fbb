#include "doxa/model/system/partition/system_partition.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "doxa/base/vectors.hpp"
#include "doxa/model/system/partition/agent_parts.hpp"
#include "doxa/model/system/partition/groups.hpp"

namespace doxa::partition {
namespace {

class SystemGroupStepper final : public GroupStepper {
 public:
  SystemGroupStepper(std::unique_ptr<Stepper> whole, const interpreter::CompiledSystem& compiled,
                     const Groups& groups, const AgentParts& parts)
      : whole_(std::move(whole)), compiled_(compiled), groups_(groups), parts_(parts) {}

  Stepper& stepper() override { return *whole_; }

  // The states asked about in a row differ little, so most groups are as they were.
  void find_enabled(const Word* state, std::vector<GroupId>& groups) override {
    const bool is_first = latest_.empty();
    const auto differs = [&](const interpreter::WordMask& bits) {
      return ((state[bits.word] ^ latest_[bits.word]) & bits.mask) != 0;
    };
    machine_.load(state);
    groups.resize(is_enabled_.size());
    std::size_t count = 0;
    for (GroupId group = 0; group < is_enabled_.size(); ++group) {
      const Groups::Point& point = groups_.point(state, group);
      bool is_stale = is_first;
      for (std::size_t i = 0; !is_stale && i < point.bits_read.size(); ++i) {
        is_stale = differs(point.bits_read[i]);
      }
      if (is_stale) {
        is_enabled_[group] = expander_.is_enabled(point.selection) ? 1 : 0;
      }
      groups[count] = group;
      count += is_enabled_[group];
    }
    groups.resize(count);
    latest_.assign(state, state + whole_->width());
  }

  void expand_group(const Word* state, GroupId group, StepSink& sink) override {
    if (groups_.size() == 1) {
      expander_.expand(state, sink);  // It has an index of its own.
    } else {
      expander_.expand(state, groups_.point(state, group).selection, sink);
    }
  }

  const Footprint& footprint(const Word* state, GroupId group) override {
    return groups_.point(state, group).footprint;
  }

  void add_users(const Word* state, SlotId slot, Access access,
                 std::vector<GroupId>& groups) override {
    groups_.add_users(state, slot, access, groups);
  }

  std::uint64_t slot_value(const Word* state, SlotId slot) override {
    const interpreter::Slot& place = compiled_.layout[slot];
    return place.is_input ? 0 : place.offset(state);
  }

  // No value is a name, so there are no references, and the shared part tells no agents apart.
  const Silhouette& silhouette(const Word* state, AgentId owner) override {
    silhouette_.shape = owner < compiled_.system.agents.size() ? parts_.shape(state, owner) : 0;
    return silhouette_;
  }

  void rename(const Word* state, const Permutation& renaming, Word* renamed) override {
    parts_.rename(state, renaming, renamed);
  }

 private:
  std::unique_ptr<Stepper> whole_;
  const interpreter::CompiledSystem& compiled_;
  const Groups& groups_;
  const AgentParts& parts_;
  interpreter::Machine machine_{compiled_.program, compiled_.layout};
  interpreter::Search search_{compiled_.system, compiled_.layout, machine_};
  interpreter::Expander expander_{compiled_, machine_, search_};
  State latest_;  ///< The state that `is_enabled_` is about.
  std::vector<std::uint8_t> is_enabled_ = std::vector<std::uint8_t>(groups_.size());
  Silhouette silhouette_;
};

class SystemPartition final : public Partitioned {
 public:
  SystemPartition(const StateSpace& space, const interpreter::CompiledSystem& compiled)
      : space_(space), compiled_(compiled) {}

  std::size_t slot_count() const override { return system_.variables.size(); }
  std::size_t group_count() const override { return groups_.size(); }
  std::optional<GroupId> group_of(AgentId agent) const override { return groups_.of_agent(agent); }

  // A write to what an atom reads can prove unseen only if the step touches all that it reads.
  bool has_independence(std::span<const Watch> watches) const override {
    std::vector<std::vector<const Watch*>> watches_of(slot_count());
    for (const Watch& watch : watches) {
      for (const SlotId slot : watch.slots) {
        watches_of[slot].push_back(&watch);
      }
    }
    return std::ranges::any_of(groups_.leaders(), [&](const Footprint* leader) {
      const auto is_touched = [&](SlotId slot) {
        return contains(leader->reads, slot) || contains(leader->writes, slot);
      };
      const auto may_miss = [&](const Watch* watch) {
        return watch->atom && std::ranges::all_of(watch->slots, is_touched);
      };
      return std::ranges::all_of(leader->writes, [&](SlotId slot) {
        return std::ranges::all_of(watches_of[slot], may_miss);
      });
    });
  }

  std::vector<Watch> watches(const Observed& observed) const override {
    std::vector<Watch> watches;
    for (const AtomId id : observed.atoms) {
      const SystemAtom& atom = system_.atoms[id];
      watches.push_back({id, system_.expressions.support(std::vector{atom.value, atom.fault})});
    }
    for (const AgentId knower : observed.knowers) {
      watches.push_back({std::nullopt, system_.agents[knower].view});
    }
    return watches;
  }

  std::vector<std::vector<AgentId>> interchangeable(const Observed& observed) const override {
    const std::scoped_lock lock(mutex_);
    if (!classes_.contains(observed.knowers)) {
      classes_.emplace(observed.knowers, parts_.interchangeable(observed.knowers));
    }
    return classes_.at(observed.knowers);
  }

  std::vector<Word> atom_keys(std::span<const AtomId> atoms,
                              const Permutation& renaming) const override {
    return atom_names_.name_atoms(atoms, parts_.variable_renaming(renaming));
  }

  std::unique_ptr<GroupStepper> group_stepper(const Observed& /*observed*/) const override {
    return std::make_unique<SystemGroupStepper>(space_.stepper(), compiled_, groups_, parts_);
  }

 private:
  const StateSpace& space_;
  const interpreter::CompiledSystem& compiled_;
  const System& system_ = compiled_.system;
  Groups groups_{system_, compiled_.layout};
  AgentParts parts_{system_, compiled_.layout.state()};
  mutable AutomorphismTest atom_names_{system_};
  mutable std::mutex mutex_;
  mutable std::map<std::set<AgentId>, std::vector<std::vector<AgentId>>> classes_;  ///< By knowers.
};

}  // namespace

std::unique_ptr<Partitioned> partition_of(const StateSpace& space,
                                          const interpreter::CompiledSystem& compiled) {
  return std::make_unique<SystemPartition>(space, compiled);
}

}  // namespace doxa::partition
