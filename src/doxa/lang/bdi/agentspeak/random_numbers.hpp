#pragma once

// A random number is one of the 2^53 multiples of 2^-53 below 1, as in Java. Trying a few of them
// would miss behaviours, so it is left open: the term $draw(n) stands for any number in the range
// that its cell holds. An expression that has it once, under + - * and division by a number, is
// monotone in it, also in floating point. So a comparison with a number, or a rounding, cuts the
// range into a few pieces, which bisection finds exactly. Each piece is a choice.
//
// Any other use needs a value. Then only samples are tried, and the step says that it has a gap.

#include "doxa/lang/bdi/agentspeak/mental_state.hpp"
#include "doxa/lang/bdi/terms/choices.hpp"

namespace doxa::bdi::agentspeak {

class RandomNumbers : Forms {
 public:
  RandomNumbers(const Forms& forms, MentalState& state, const Options& options, Choices& choices)
      : Forms(forms), state_(state), options_(options), choices_(choices) {}

  /// A new one, times `scale`.
  Term draw(Term scale);
  bool is_draw(Term term) const {
    return terms.kind(term) == TermKind::Arithmetic && is(term, "$draw", 1);
  }
  /// Whether the term has a random number in it.
  bool occur_in(Term term) const;
  /// The value of a $draw whose range is down to one number, or no_term.
  Term known_value(Term reference);

  /// Whether `left relation right` holds, where they have random numbers.
  bool relate(Term relation, Term left, Term right);
  /// The value of floor, ceil or round, of such a term.
  Term rounded(Term call);
  /// The term with a value for each.
  Term sampled(Term term);
  /// For printing: the term with `low..high` for each.
  Term shown(Term term) const;

 private:
  struct Range {
    double low = 0;
    double high = 0;
  };

  Range range_of(Term reference) const;
  void narrow(Term reference, const Range& range);
  /// The only random number in a monotone expression, or no_term.
  Term sole_draw(Term expression) const;
  double value_at(Term expression, double drawn) const;
  /// Chooses one of the stretches on which a monotone function is constant, and gives its value
  /// there.
  double choose_piece(Term reference, const std::function<double(double)>& function);

  MentalState& state_;
  const Options& options_;
  Choices& choices_;
};

}  // namespace doxa::bdi::agentspeak
