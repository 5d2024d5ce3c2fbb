#pragma once

#include <cstddef>
#include <cstdint>

namespace doxa::bdd_engine {

/// Thresholds that change no answer. Tests lower them so that small models act like large ones.
struct Tuning {
  /// Factors are joined while the result has no more nodes than this, or hardly more than they
  /// have. With 0 they never are.
  std::size_t cluster_nodes = 2500;
  /// The work of the first round of exploration, after which the states so far are labelled.
  std::uint64_t first_round_work = 1 << 20;
  std::uint64_t work_before_sifting = 1 << 22;
};

}  // namespace doxa::bdd_engine
