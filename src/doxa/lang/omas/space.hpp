#pragma once

#include <mutex>
#include <optional>
#include <unordered_set>

#include "doxa/base/interner.hpp"
#include "doxa/lang/omas/planner.hpp"

namespace doxa::omas {

/// The states of an open system, and what all its steppers share.
class OpenSpace : public RelationalSpace {
 public:
  struct InitialClasses {
    std::vector<Word> states;  ///< Canonical.
    bool complete = true;      ///< False if making them took more names than there are.
  };

  explicit OpenSpace(const Specification& specification) : specification_(specification) {}

  Traits traits() const override;
  std::vector<std::string> agents() const override;
  std::unique_ptr<Stepper> stepper() const override { return relational_stepper(false); }
  std::unique_ptr<Narrator> narrator() const override;

  const StateSpace& classes() const override { return classes_; }
  std::unique_ptr<StateSpace> sparse_classes() const override;
  std::unique_ptr<RelationalStepper> relational_stepper(bool reduce) const override;
  SlotSet slots_named(const Formula& formula) const override;
  unsigned type_of(Individual who) const override { return omas::type_of(who); }
  std::string name_of(Individual who) const override { return specification_.name_of(who); }
  Diagnostic boundedness_note() const override;

  const Specification& specification() const { return specification_; }
  Interner& interner() const { return interner_; }
  /// Listed on the first call.
  const InitialClasses& initial_classes(const KeepAlive& keep_alive) const;
  /// Both deal in canonical states. A state that was sampled is known without listing them all.
  std::optional<Word> sample_initial_class(Random& random) const;
  bool is_initial_class(Word state) const;

 private:
  class Classes : public StateSpace {
   public:
    explicit Classes(const OpenSpace& space) : space_(space) {}
    std::size_t width() const override { return 1; }
    Traits traits() const override { return space_.traits(); }
    std::unique_ptr<Stepper> stepper() const override { return space_.relational_stepper(true); }
    std::unique_ptr<Narrator> narrator() const override;

   private:
    const OpenSpace& space_;
  };

  class SparseClasses;

  const Specification& specification_;
  Classes classes_{*this};
  mutable Interner interner_;
  mutable std::recursive_mutex mutex_;
  mutable std::optional<InitialClasses> initial_;
  mutable std::unordered_set<Word> known_initial_;
};

}  // namespace doxa::omas
