#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/model/partitioned.hpp"

namespace doxa::explicit_engine {

/// The states of a HidingSpace that a search has stored, for finding one that covers another.
class Subsumption {
 public:
  explicit Subsumption(const HidingSpace& space);

  /// How many have been added.
  std::size_t size() const { return size_; }
  /// Not while any thread calls cover_of().
  void add(const State& state);
  /// Writes a state that has been added, and stands for all that this one does and for more.
  bool cover_of(const Word* state, Word* cover) const;

 private:
  /// The largest sets that have stood at one place, among the states that are equal elsewhere.
  struct Antichain {
    Word rest = 0;  ///< The number of one such state in `rests_`.
    std::vector<Word> sets;
  };

  std::uint64_t hash_of(const Word* state) const;
  bool is_alike(const Antichain& antichain, const Word* state, std::size_t place) const;
  bool includes(Word larger, Word smaller) const;

  const HidingSpace& space_;
  std::size_t width_;
  std::vector<std::size_t> places_;
  std::vector<Word> rests_;
  /// By place, and by the hash of the other words.
  std::vector<std::unordered_map<std::uint64_t, Antichain>> antichains_;
  std::size_t size_ = 0;
};

}  // namespace doxa::explicit_engine
