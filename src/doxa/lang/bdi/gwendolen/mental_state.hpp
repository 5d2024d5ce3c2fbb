#pragma once

#include <vector>

#include "doxa/lang/bdi/gwendolen/program.hpp"
#include "doxa/lang/bdi/intention.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::gwendolen {

/// The local state of a Gwendolen agent, unpacked.
///
/// A frame's `plan` is the plan's index, or an atom if it has none; a frame that still needs a
/// plan has no deeds. Its `mark` is known::yes once AJPF would have split off its top deed. It is
/// known::no in a new intention that came in with the one before it in the queue, in no fixed
/// order. It is Names::folded in a frame that stands for several.
struct MentalState {
  Term beliefs = empty_set;
  Term perceived = empty_set;  ///< The beliefs that came from perception.
  Term goals = empty_set;
  Term sent = empty_set;  ///< Of (sender, receiver, the force's number, content).
  Intention current;
  std::vector<Term> queue;  ///< The other intentions, packed and normalised. None is empty.
  bool executes = false;    ///< The next step executes a deed; otherwise it perceives and selects.

  static MentalState unpack(const Terms& terms, Term local);
  static bool is_packed(const Terms& terms, Term term);
  static Term beliefs_in(const Terms& terms, Term local) { return terms.argument(local, 0); }
  Term pack(Terms& terms) const;

  /// The current one first, unless it is empty.
  std::vector<Intention> intentions(const Terms& terms) const;
};

/// A solver for guards and beliefs, which knows the tests G and .sent.
class Reasoner final : private Extensions {
 public:
  Reasoner(const Program& program, const MentalState& state, const Context& context,
           Choices* order = nullptr);
  Solver& solver() { return solver_; }

 private:
  bool defines(Term name) const override;
  std::vector<Term> solutions(Term goal) override;
  std::vector<Term> held_goals(Term wanted) const;

  const Program& program_;
  const Names& names_;
  const MentalState& state_;
  Terms& terms_;
  std::uint64_t allowance_;
  Solver solver_;
};

}  // namespace doxa::bdi::gwendolen
