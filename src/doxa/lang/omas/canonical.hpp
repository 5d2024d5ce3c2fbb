#pragma once

#include "doxa/lang/omas/specification.hpp"

namespace doxa::omas {

/// Renames tuples so that two sets come out equal exactly if they differ only by a renaming that
/// keeps types and constants. The result uses the first names of each type.
class Canonicaliser {
 public:
  explicit Canonicaliser(const Specification& specification) : specification_(specification) {}

  /// The result lasts until the next call. `tuples` need not be sorted, but has no repeats.
  const Tuples& canonical(const Tuples& tuples);
  /// What the last call made of each individual that is no constant.
  std::vector<std::pair<Individual, Individual>> last_renaming() const;

 private:
  /// An individual's position in `members_`.
  using Member = std::uint16_t;
  using Colours = std::vector<std::uint64_t>;

  struct Row {
    RelationId relation = 0;
    unsigned arity = 0;
    std::array<Member, max_arity> members{};
  };

  /// A naming of all members, and the choices that led to it.
  struct Leaf {
    std::vector<Individual> names;
    std::vector<Member> choices;
    Tuples tuples;
  };

  void index(const Tuples& tuples);
  void refine(Colours& colours);
  std::size_t count_colours(const Colours& colours);
  /// Both return the depth at which the search goes on.
  std::size_t search(std::size_t depth);
  std::size_t visit_leaf();

  const Specification& specification_;
  std::vector<Individual> members_;
  std::array<Member, individual_count> member_of_{};
  std::vector<Row> rows_;
  std::vector<Colours> colours_;  ///< By depth.
  Colours sums_;
  Colours traits_;             ///< Of each member: a hash of the tuples that hold it alone.
  std::vector<Member> order_;  ///< By colour, as count_colours() left it.
  Leaf leaf_;
  Leaf best_;
  bool has_best_ = false;
};

}  // namespace doxa::omas
