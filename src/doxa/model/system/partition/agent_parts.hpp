#pragma once

#include <set>
#include <vector>

#include "doxa/model/partitioned.hpp"
#include "doxa/model/system/partition/automorphism.hpp"
#include "doxa/model/system/state_layout.hpp"

namespace doxa::partition {

/// The variables that each agent owns, and their bits in a state. To rename an agent is to put its
/// variables, in their order, in the place of another's.
class AgentParts {
 public:
  AgentParts(const System& system, const StateLayout& layout);

  std::vector<std::vector<AgentId>> interchangeable(const std::set<AgentId>& knowers) const;
  AutomorphismTest::Renaming variable_renaming(const Permutation& renaming) const;

  /// The agent's values themselves if they fit, or else their hash.
  std::uint64_t shape(const Word* state, AgentId agent) const;
  void rename(const Word* state, const Permutation& renaming, Word* renamed) const;

 private:
  /// Neighbouring bits of a state, which stand in their chunk from `offset` up.
  struct Piece {
    std::uint32_t word = 0;
    Word mask = 0;  ///< In place.
    std::uint8_t shift = 0;
    std::uint8_t offset = 0;
  };
  /// As many of an agent's variables as fit in 64 bits.
  using Chunk = std::vector<Piece>;

  static std::vector<Chunk> chunks_of(const std::vector<VariableId>& variables,
                                      const StateLayout& layout);
  static std::uint64_t read(const Chunk& chunk, const Word* state);
  bool are_alike(AgentId left, AgentId right) const;

  const System& system_;
  std::size_t width_;
  // Both by agent.
  std::vector<std::vector<VariableId>> owned_;
  std::vector<std::vector<Chunk>> chunks_;
};

}  // namespace doxa::partition
