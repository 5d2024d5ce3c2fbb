#pragma once

#include <vector>

#include "doxa/lang/can/terms.hpp"
#include "doxa/model/partitioned.hpp"

namespace doxa::can {

/// Appends the beliefs that the test looks at.
void add_beliefs_tested(const Test& test, std::vector<Word>& beliefs);
/// Appends the beliefs that some outcome may change.
void add_beliefs_changed(const Action& action, std::vector<Word>& beliefs);

/// The beliefs that an intention may still use, whatever happens. Each thread has its own.
class Prospects {
 public:
  /// A bit for each belief that may be used at all, and after those one for each that may change.
  using Bits = const Word*;

  explicit Prospects(const Terms& terms) : terms_(terms), program_(terms.program) {}

  /// Lasts as long as this object.
  Bits of(Word term);
  bool includes(Bits bits, Word belief, Access access) const {
    return is_believed(belief, bits + (access == Access::Write ? program_.bit_words : 0));
  }

 private:
  using Set = std::vector<Word>;

  Bits keep(const Set& set) { return sets_[sets_.intern(set)].data(); }
  Bits of_code(Word code);
  void add_own(const Node& node, Set& set);
  void add_condition(Word condition, Set& set) const;

  const Terms& terms_;
  const Program& program_;
  Interner sets_;
  std::vector<Bits> by_node_;  ///< Null until it is known, as is the next.
  std::vector<Bits> by_code_ = std::vector<Bits>(program_.codes.size());
};

}  // namespace doxa::can
