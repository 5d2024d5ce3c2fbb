// Two agents are interchangeable if swapping their variables is an automorphism (Emerson and
// Sistla; Ip and Dill, both 1996). That is an equivalence, and the swaps within a class generate
// all its permutations. An agent whose variables a knower sees is left alone: every view that
// matters is then the same throughout an orbit.

#include "doxa/model/system/partition/agent_parts.hpp"

#include <algorithm>
#include <bit>

#include "doxa/base/vectors.hpp"

namespace doxa::partition {
namespace {

/// Nodes that the search for symmetries may visit, a fraction of a second's worth.
constexpr std::size_t search_allowance = std::size_t{1} << 22;

}  // namespace

AgentParts::AgentParts(const System& system, const StateLayout& layout)
    : system_(system), width_(layout.width()), owned_(system.agents.size()) {
  for (VariableId variable = 0; variable < system.variables.size(); ++variable) {
    if (const std::optional<AgentId> owner = system.variables[variable].owner) {
      owned_[*owner].push_back(variable);
    }
  }
  chunks_ = transformed(owned_, [&](const auto& owned) { return chunks_of(owned, layout); });
}

std::vector<AgentParts::Chunk> AgentParts::chunks_of(const std::vector<VariableId>& variables,
                                                     const StateLayout& layout) {
  std::vector<Chunk> chunks;
  std::uint8_t filled = 64;
  for (const VariableId variable : variables) {
    const StateLayout::Field& field = layout.field(variable);
    if (field.bits == 0) {
      continue;
    }
    if (filled + field.bits > 64) {
      chunks.emplace_back();
      filled = 0;
    }
    Chunk& chunk = chunks.back();
    if (chunk.empty() || chunk.back().word != field.word ||
        static_cast<int>(std::bit_width(chunk.back().mask)) != field.shift) {
      chunk.push_back({field.word, 0, field.shift, filled});
    }
    chunk.back().mask |= static_cast<Word>(((std::uint64_t{1} << field.bits) - 1) << field.shift);
    filled += field.bits;
  }
  return chunks;
}

bool AgentParts::are_alike(AgentId left, AgentId right) const {
  return std::ranges::equal(owned_[left], owned_[right], [&](VariableId one, VariableId other) {
    return system_.variables[one].range == system_.variables[other].range &&
           system_.variables[one].is_input == system_.variables[other].is_input;
  });
}

std::vector<std::vector<AgentId>> AgentParts::interchangeable(
    const std::set<AgentId>& knowers) const {
  std::vector<bool> is_seen(owned_.size());
  for (const AgentId knower : knowers) {
    for (const VariableId variable : system_.agents[knower].view) {
      if (const std::optional<AgentId> owner = system_.variables[variable].owner) {
        is_seen[*owner] = true;
      }
    }
  }
  AutomorphismTest test(system_);
  std::size_t spent = 0;
  const auto can_swap = [&](AgentId left, AgentId right) {
    if (spent > search_allowance || !are_alike(left, right)) {
      return false;
    }
    Permutation swap = indices_below<AgentId>(owned_.size());
    std::swap(swap[left], swap[right]);
    const bool is_automorphism = test.preserves_system(variable_renaming(swap));
    spent += test.cost();
    return is_automorphism;
  };

  std::vector<std::vector<AgentId>> classes;
  for (AgentId agent = 0; agent < owned_.size(); ++agent) {
    if (!is_seen[agent] && !chunks_[agent].empty()) {
      const auto found = std::ranges::find_if(
          classes, [&](const auto& members) { return can_swap(members[0], agent); });
      (found == classes.end() ? classes.emplace_back() : *found).push_back(agent);
    }
  }
  std::erase_if(classes, [](const auto& members) { return members.size() < 2; });
  return classes;
}

AutomorphismTest::Renaming AgentParts::variable_renaming(const Permutation& renaming) const {
  AutomorphismTest::Renaming variables = indices_below<VariableId>(system_.variables.size());
  for (AgentId agent = 0; agent < renaming.size(); ++agent) {
    for (std::size_t i = 0; i < owned_[agent].size(); ++i) {
      variables[owned_[agent][i]] = owned_[renaming[agent]][i];
    }
  }
  return variables;
}

std::uint64_t AgentParts::read(const Chunk& chunk, const Word* state) {
  std::uint64_t bits = 0;
  for (const Piece& piece : chunk) {
    bits |= std::uint64_t{(state[piece.word] & piece.mask) >> piece.shift} << piece.offset;
  }
  return bits;
}

std::uint64_t AgentParts::shape(const Word* state, AgentId agent) const {
  std::uint64_t shape = 0;
  for (const Chunk& chunk : chunks_[agent]) {
    shape = (shape == 0 ? 0 : hash_combine(0, shape)) ^ read(chunk, state);
  }
  return shape;
}

void AgentParts::rename(const Word* state, const Permutation& renaming, Word* renamed) const {
  std::copy_n(state, width_, renamed);
  for (AgentId agent = 0; agent < renaming.size(); ++agent) {
    for (std::size_t i = 0; renaming[agent] != agent && i < chunks_[agent].size(); ++i) {
      const std::uint64_t bits = read(chunks_[agent][i], state);
      for (const Piece& piece : chunks_[renaming[agent]][i]) {
        const Word moved = static_cast<Word>(bits >> piece.offset) << piece.shift;
        renamed[piece.word] = (renamed[piece.word] & ~piece.mask) | (moved & piece.mask);
      }
    }
  }
}

}  // namespace doxa::partition
