#pragma once

#include <functional>

#include "doxa/lang/omas/situation.hpp"

namespace doxa::omas {

/// Gives names to the stand-ins in an outcome: the individuals that its source does not know.
class Namer {
 public:
  explicit Namer(const Situation& source) : source_(source) {}

  /// Finds the stand-ins of `outcome`, which must outlive the calls that follow.
  const std::vector<Individual>& load(const Tuples& outcome);

  /// Visits the outcome under each way to give different stand-ins different `names` of their own
  /// type. If `may_stay` is set, each may also remain as it is.
  void for_each_naming(std::span<const Individual> names, bool may_stay,
                       const std::function<void(const Tuples&)>& visit);
  /// Whether some naming makes the outcome equal to `target`. If so, renaming() is one.
  bool match(const Tuples& target);
  const Renaming& renaming() const { return renaming_; }

 private:
  /// Stops as soon as `visit` returns true. `fits` can rule out a naming of the first so many.
  template <typename Fits, typename Visit>
  bool extend(std::size_t count, std::span<const Individual> names, bool may_stay, Fits& fits,
              Visit& visit);

  const Situation& source_;
  const Tuples* outcome_ = nullptr;
  std::vector<Individual> stand_ins_;
  Renaming renaming_;
  IndividualSet taken_;
  Tuples named_;
};

/// Renames the individuals that `source` does not know to the first names that it leaves free.
Tuples with_first_free_names(const Tuples& state, const Situation& source);

}  // namespace doxa::omas
