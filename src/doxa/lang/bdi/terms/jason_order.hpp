#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// The order in which Jason sorts terms and keeps annotations: numbers, strings, lists, literals by
/// name and arguments, and variables last. It notes where its answers may not have been Jason's.
class JasonOrder {
 public:
  /// Jason's own comparison is no order where it meets NaN, or arithmetic that has no value.
  enum class Mode { Total, Faithful };

  explicit JasonOrder(const Terms& terms, Mode mode = Mode::Total) : terms_(terms), mode_(mode) {}
  virtual ~JasonOrder() = default;

  /// Negative, zero or positive.
  int compare(Term left, Term right);
  std::vector<Term> sorted(std::vector<Term> all);
  /// The same, with only the first of those that are equal.
  std::vector<Term> sorted_set(std::vector<Term> all);

  /// Sorts and drops repeats as sorted_set() does. But annotations were written in the order of
  /// their variables' names, so those that only variables tell apart stay as they are.
  template <typename Item, typename Projection = std::identity>
  void arrange_annotations(std::vector<Item>& items, Projection term_of = {}) {
    std::vector<Item> arranged;
    for (const Item& item : items) {
      auto place = arranged.end();
      const auto order_with = [&](const Item& other) {
        is_exact_ = true;
        return compare(std::invoke(term_of, item), std::invoke(term_of, other));
      };
      while (place != arranged.begin() && order_with(place[-1]) < 0 && is_exact_) {
        --place;
      }
      if (std::ranges::none_of(arranged,
                               [&](const Item& other) { return order_with(other) == 0; })) {
        arranged.insert(place, item);
      }
    }
    items = std::move(arranged);
  }

  /// False after a comparison that Jason decides by the names of variables, by the Java classes of
  /// code, or otherwise than this mode does.
  bool is_exact() const { return is_exact_; }

 protected:
  /// The arguments that count.
  virtual std::span<const Term> significant_parts(Term term) const {
    return terms_.arguments(term);
  }

 private:
  enum class Rank { Number, String, List, Literal, Variable };

  Term positive(Term literal) const;
  Rank rank_of(Term term) const;
  int compare_numbers(double left, double right);
  int compare_with_arithmetic(Term left, Term right);
  int compare_literals(Term left, Term right);
  int compare_sequences(std::span<const Term> lefts, std::span<const Term> rights);

  const Terms& terms_;
  Mode mode_;
  bool is_exact_ = true;
};

}  // namespace doxa::bdi
