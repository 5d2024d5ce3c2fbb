// Symmetry reduction (Emerson and Sistla; Ip and Dill, both 1996). Two agents are interchangeable
// if swapping their variables is an automorphism. That is an equivalence, and the swaps within a
// class generate all its permutations, so sorting the local states of a class gives a canonical
// form. An agent whose knowledge is asked about, or whose variables such an agent sees, is left
// alone: every view that matters is then the same throughout an orbit.

#include "doxa/engine/explicit/reduce/reductions.hpp"

#include <algorithm>
#include <numeric>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/reduce/automorphism.hpp"
#include "doxa/model/system/state_layout.hpp"

namespace doxa::explicit_engine {
namespace {

/// Nodes that the search for symmetries may visit, a fraction of a second's worth.
constexpr std::size_t search_allowance = std::size_t{1} << 22;

using Owned = std::vector<VariableId>;
using Fields = std::vector<StateLayout::Field>;
/// The fields of each member of a class, in matching order.
using SymmetryClass = std::vector<Fields>;

class SortingCoder : public Coder {
 public:
  SortingCoder(std::size_t width, std::vector<SymmetryClass> classes)
      : width_(width), classes_(std::move(classes)) {}

  void encode(const Word* state, Word* code) override {
    std::copy_n(state, width_, code);
    for (const SymmetryClass& members : classes_) {
      keys_.clear();
      for (const Fields& fields : members) {
        keys_.push_back(read(fields, state));
      }
      std::ranges::sort(keys_);
      for (std::size_t member = 0; member < members.size(); ++member) {
        write(members[member], keys_[member], code);
      }
    }
  }

  const Word* decode(const Word* code) override { return code; }

 private:
  static std::uint64_t mask(const StateLayout::Field& field) {
    return (std::uint64_t{1} << field.bits) - 1;
  }

  static std::uint64_t read(const Fields& fields, const Word* state) {
    std::uint64_t key = 0;
    for (const StateLayout::Field& field : fields) {
      key = (key << field.bits) | ((state[field.word] >> field.shift) & mask(field));
    }
    return key;
  }

  static void write(const Fields& fields, std::uint64_t key, Word* state) {
    for (std::size_t i = fields.size(); i-- > 0;) {
      const auto& field = fields[i];
      Word& word = state[field.word];
      word = (word & ~(mask(field) << field.shift)) | ((key & mask(field)) << field.shift);
      key >>= field.bits;
    }
  }

  std::size_t width_;
  std::vector<SymmetryClass> classes_;
  std::vector<std::uint64_t> keys_;
};

Fields fields_of(const Owned& variables, const StateLayout& layout) {
  Fields fields;
  for (const VariableId variable : variables) {
    if (layout.field(variable).bits > 0) {
      fields.push_back(layout.field(variable));
    }
  }
  return fields;
}

/// The variables of each agent that might be swapped with another.
std::vector<Owned> movable_agents(const System& system, const StateLayout& layout,
                                  const Observed& observed) {
  std::vector<Owned> agents(system.agents.size());
  for (VariableId variable = 0; variable < system.variables.size(); ++variable) {
    if (const std::optional<AgentId> owner = system.variables[variable].owner) {
      agents[*owner].push_back(variable);
    }
  }
  for (const AgentId knower : observed.knowers) {
    for (const VariableId variable : system.agents[knower].view) {
      if (const std::optional<AgentId> owner = system.variables[variable].owner) {
        agents[*owner].clear();
      }
    }
  }
  std::erase_if(agents, [&](const Owned& variables) {
    std::size_t bits = 0;
    for (const StateLayout::Field& field : fields_of(variables, layout)) {
      bits += field.bits;
    }
    return bits == 0 || bits > 64;
  });
  return agents;
}

std::vector<std::vector<Owned>> interchangeable(const std::vector<Owned>& agents,
                                                const System& system, const Observed& observed) {
  const auto alike = [&](VariableId left, VariableId right) {
    return system.variables[left].range == system.variables[right].range &&
           system.variables[left].is_input == system.variables[right].is_input;
  };
  AutomorphismTest test(system, observed);
  std::size_t spent = 0;
  const auto can_swap = [&](const Owned& left, const Owned& right) {
    if (spent > search_allowance || !std::ranges::equal(left, right, alike)) {
      return false;
    }
    spent += test.cost();
    AutomorphismTest::Renaming swap = indices_below<VariableId>(system.variables.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      std::swap(swap[left[i]], swap[right[i]]);
    }
    return test.preserves_all(swap);
  };

  std::vector<std::vector<Owned>> classes;
  for (const Owned& agent : agents) {
    const auto found = std::ranges::find_if(
        classes, [&](const auto& members) { return can_swap(members[0], agent); });
    (found == classes.end() ? classes.emplace_back() : *found).push_back(agent);
  }
  std::erase_if(classes, [](const auto& members) { return members.size() < 2; });
  return classes;
}

}  // namespace

std::optional<RecodedSpace> reduce_symmetry(const StateSpace& space, const System& system,
                                            const Observed& observed) {
  const StateLayout layout(system);
  const std::vector<Owned> agents = movable_agents(system, layout, observed);
  if (observed.sees_choices || agents.size() < 2) {
    return std::nullopt;
  }
  std::vector<SymmetryClass> classes;
  for (const std::vector<Owned>& members : interchangeable(agents, system, observed)) {
    SymmetryClass& fields = classes.emplace_back();
    for (const Owned& member : members) {
      fields.push_back(fields_of(member, layout));
    }
  }
  if (classes.empty()) {
    return std::nullopt;
  }
  const std::size_t width = space.width();
  return RecodedSpace(space, width,
                      [width, classes] { return std::make_unique<SortingCoder>(width, classes); });
}

}  // namespace doxa::explicit_engine
