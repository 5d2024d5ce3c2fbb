#pragma once

#include <span>
#include <vector>

#include "doxa/lang/bdi/system/dependencies.hpp"

namespace doxa::bdi {

/// Swaps the copies of a declaration `robot #n`, wherever their names stand in a state. Threads may
/// share it.
class FleetSymmetry {
 public:
  FleetSymmetry(const MultiAgentSystem& mas, const Dependencies& dependencies);

  /// These four are as in Partitioned and GroupStepper.
  std::vector<std::vector<AgentId>> interchangeable() const;
  Word key_of(AtomId atom, const Permutation& renaming) const;
  void rename(const Word* state, const Permutation& renaming, Word* result) const;
  const Silhouette& of_agent(Word config_word) const;
  /// The same for the world and the last action.
  const Silhouette& of_shared(const Word* state) const;
  /// The parts of rename(): the words of a state that are no agent's, and one agent's word.
  void rename_shared(const Word* state, const Permutation& renaming, Word* renamed) const;
  Word renamed(Word config_word, AgentId agent, const Permutation& renaming) const;
  /// Leaves one reference for each copy but `owner`.
  void sum_up(Silhouette& silhouette, AgentId owner) const;
  /// Whether the renaming changes a name that the part holds.
  static bool touches(const Permutation& renaming, const Silhouette& part);

 private:
  std::vector<bool> find_singular() const;
  void add_set(Term set, std::uint64_t role, Silhouette& silhouette) const;
  Word key_of(const Formula& formula, const Permutation& renaming) const;
  Term renamed_set(Term set, const Permutation& renaming) const;
  Word renamed_agent(Word config_word, const Permutation& renaming) const;
  /// Remembers what `make` gives for `key`, and for where the renaming takes its references.
  template <typename Make>
  Word renamed_once(std::array<Word, 2> key, const Silhouette& silhouette,
                    const Permutation& renaming, const Make& make) const;

  const MultiAgentSystem& mas_;
  const AgentNames& names_;
  const Dependencies& dependencies_;
  std::vector<std::vector<AgentId>> candidates_;
  LazyTable<Silhouette> by_config_word_;
  LazyTable<Silhouette> by_shared_part_;
  mutable Interner shared_parts_;
  mutable Interner renamings_;
  LazyNumbers<Word> renamed_;
  mutable Interner atom_keys_;
};

}  // namespace doxa::bdi
