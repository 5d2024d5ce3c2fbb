#pragma once

#include <algorithm>
#include <bitset>
#include <vector>

#include "doxa/model/relational.hpp"

namespace doxa::omas {

// An individual is its type, counted from 1, and its index in that type. Constants come first.
using TypeId = unsigned;
using TypeSet = std::uint32_t;
inline constexpr unsigned index_bits = 7;
inline constexpr unsigned individual_bits = 11;
inline constexpr unsigned names_per_type = 1U << index_bits;
inline constexpr unsigned individual_count = 1U << individual_bits;
inline constexpr TypeId type_limit = individual_count / names_per_type;
using IndividualSet = std::bitset<individual_count>;

inline Individual individual(TypeId type, unsigned index) {
  return static_cast<Individual>(type << index_bits | index);
}
inline TypeId type_of(Individual who) {
  return who >> index_bits;
}
inline unsigned index_of(Individual who) {
  return who % names_per_type;
}
inline bool has_type(TypeSet types, TypeId type) {
  return (types >> type & 1) != 0;
}

/// Relation 0 lists the active agents. Each of the next ones, a pin, holds the individual of one
/// slot in a packed scene. The user's relations and actions follow.
using RelationId = unsigned;
inline constexpr RelationId active_relation = 0;
inline constexpr RelationId first_pin = 1;
inline constexpr RelationId first_user_relation = first_pin + slot_count;
inline constexpr RelationId relation_limit = 511;
inline constexpr unsigned max_arity = 5;

/// A fact or a deed in one number, which sorts by relation and then by column. Column 0 is the
/// agent that holds the fact or does the deed.
class Tuple {
 public:
  Tuple() = default;
  explicit Tuple(RelationId relation, Individual first = nobody)
      : bits_(std::uint64_t{relation} << relation_shift) {
    set(0, first);
  }

  RelationId relation() const { return bits_ >> relation_shift; }
  bool is_pin() const { return relation() >= first_pin && relation() < first_user_relation; }
  std::uint64_t bits() const { return bits_; }

  /// Nobody, past the last column.
  Individual operator[](unsigned column) const {
    return column < max_arity ? (bits_ >> shift_of(column)) % individual_count : nobody;
  }
  /// The column must be empty.
  void set(unsigned column, Individual who) { bits_ |= std::uint64_t{who} << shift_of(column); }

  template <typename Test>
  bool any_of(Test test) const {
    for (unsigned column = 0; (*this)[column] != nobody; ++column) {
      if (test((*this)[column])) {
        return true;
      }
    }
    return false;
  }

  template <typename Rename>
  Tuple renamed(Rename rename) const {
    Tuple result(relation());
    for (unsigned column = 0; (*this)[column] != nobody; ++column) {
      result.set(column, rename((*this)[column]));
    }
    return result;
  }

  auto operator<=>(const Tuple&) const = default;

 private:
  static constexpr unsigned relation_shift = max_arity * individual_bits;
  static unsigned shift_of(unsigned column) { return (max_arity - 1 - column) * individual_bits; }

  std::uint64_t bits_ = 0;
};

/// Sorted, without repeats.
using Tuples = std::vector<Tuple>;

template <typename T>
void make_set(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

inline std::span<const Tuple> tuples_of(const Tuples& tuples, RelationId relation) {
  return {std::ranges::lower_bound(tuples, Tuple(relation)),
          std::ranges::lower_bound(tuples, Tuple(relation + 1))};
}

/// The individuals in the tuples, pins left aside, in order.
inline void list_individuals(const Tuples& tuples, std::vector<Individual>& all) {
  all.clear();
  for (const Tuple tuple : tuples) {
    for (unsigned column = 0; !tuple.is_pin() && tuple[column] != nobody; ++column) {
      if (std::ranges::find(all, tuple[column]) == all.end()) {
        all.push_back(tuple[column]);
      }
    }
  }
  std::ranges::sort(all);
}

/// Maps each individual to itself until told otherwise.
class Renaming {
 public:
  Individual& operator[](Individual who) { return images_[who]; }
  Individual operator()(Individual who) const {
    return images_[who] == nobody ? who : images_[who];
  }

  void apply(const Tuples& tuples, Tuples& result) const {
    result.clear();
    for (const Tuple tuple : tuples) {
      result.push_back(tuple.renamed(std::cref(*this)));
    }
    std::ranges::sort(result);
  }

 private:
  std::array<Individual, individual_count> images_{};
};

}  // namespace doxa::omas
