#pragma once

#include <mutex>
#include <optional>

#include "doxa/engine/explicit/search/explorer.hpp"
#include "doxa/engine/prob/mdp/compact_mdp.hpp"

namespace doxa::prob_engine {

/// The explored part of a state space as a decision process, with the explorer's state numbers.
class ExploredMdp {
 public:
  ExploredMdp(explicit_engine::Explorer& explorer, Budget& budget);
  ExploredMdp(const ExploredMdp&) = delete;
  ExploredMdp& operator=(const ExploredMdp&) = delete;

  /// The compact form, written out when it is first needed.
  const Mdp& mdp() const;
  /// Frees the compact form, where only mdp() will be read.
  void drop_compact();

  std::vector<Distribution> distributions;
  /// It has the model's choices in order, less those without an outcome. A stop loops on itself. A
  /// state that was not expanded, or has a fault or a cutoff, has no choice.
  CompactMdp compact;
  StateSet stops;
  std::size_t initial_count = 0;
  bool has_all_initial_states = false;
  /// The start is a step too: from the one state of `opening` to the initial states. Chance may
  /// have a part in it only if this is set. It has no choice if some of them are missing.
  std::optional<Mdp> opening;

 private:
  Budget& budget_;
  mutable std::mutex mutex_;
  mutable std::optional<Mdp> mdp_;
};

}  // namespace doxa::prob_engine
