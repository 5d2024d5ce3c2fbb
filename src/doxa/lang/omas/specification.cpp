#include "doxa/lang/omas/specification.hpp"

#include <fmt/core.h>

#include "doxa/base/words.hpp"

namespace doxa::omas {

TypeSet Specification::agent_types() const {
  TypeSet agents = 0;
  for (TypeId type = 1; type < types.size(); ++type) {
    agents |= types[type].is_agent ? TypeSet{1} << type : 0;
  }
  return agents;
}

TypeSet Specification::arriving_types() const {
  TypeSet arriving = 0;
  for (const Behaviour& join : joins) {
    arriving |= join.owners;
  }
  for (const Stage& stage : stages) {
    arriving |= stage.types | TypeSet{1} << type_of(stage.constant);
  }
  return arriving;
}

std::vector<bool> Specification::added_relations() const {
  const TypeSet arriving = arriving_types();
  std::vector<const Block*> blocks;
  for (const auto* behaviours : {&actions, &rules, &joins}) {
    for (const Behaviour& behaviour : *behaviours) {
      if ((behaviour.owners & arriving) != 0) {
        blocks.push_back(&behaviour.effects);
      }
    }
  }
  for (const Stage& stage : stages) {
    blocks.push_back(&stage.effects);
  }
  std::vector<bool> is_added(relations.size());
  while (!blocks.empty()) {
    const Block& block = *blocks.back();
    blocks.pop_back();
    for (const Effect& effect : block) {
      if (effect.kind == Effect::Kind::Add) {
        is_added[effect.atom.subject] = (relations[effect.atom.subject].columns[0] & arriving) != 0;
      }
      for (const Block& inner : effect.blocks) {
        blocks.push_back(&inner);
      }
    }
  }
  return is_added;
}

// The size in the abstraction theorem of Belardinelli, Grossi and Lomuscio.
std::size_t Specification::stock_size() const {
  std::size_t parameters = 0;
  for (TypeId type = 1; type < types.size(); ++type) {
    std::size_t most = 0;
    for (const Behaviour& action : actions) {
      most = std::max(most, has_type(action.owners, type) ? action.parameters.size() : 0);
    }
    parameters += most;
  }
  return 2 * bound + std::max(most_variables, bound * parameters);
}

std::string Specification::name_of(Individual who) const {
  const Type& type = types[type_of(who)];
  return is_constant(who)
             ? type.constants[index_of(who)]
             : fmt::format("{}#{}", type.name, index_of(who) - type.constants.size() + 1);
}

std::string Specification::name_of_types(TypeSet set, std::string_view separator) const {
  std::vector<std::string> names;
  for (TypeId type = 1; type < types.size(); ++type) {
    if (has_type(set, type)) {
      names.push_back(types[type].name);
    }
  }
  return joined(names, separator);
}

std::string Specification::text_of(Tuple tuple, unsigned first_column) const {
  std::string text = relations[tuple.relation()].name;
  for (unsigned column = first_column; tuple[column] != nobody; ++column) {
    text += column == first_column ? "(" : ", ";
    text += name_of(tuple[column]);
  }
  return tuple[first_column] == nobody ? text : text + ')';
}

}  // namespace doxa::omas
