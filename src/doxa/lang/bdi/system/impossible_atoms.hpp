#pragma once

#include <optional>
#include <string>

#include "doxa/lang/bdi/system/possibilities.hpp"

namespace doxa::bdi {

/// Tells the atoms that can never be true, and guesses what was meant.
class ImpossibleAtoms {
 public:
  /// Before any property is read, so that the terms so far are those of the programs.
  explicit ImpossibleAtoms(const MultiAgentSystem& mas);

  bool contains(const Proposition& proposition);
  /// For one that it contains. May be empty.
  std::string hint_for(const Proposition& proposition);

 private:
  /// The agents at which the proposition's kind of occurrence would make it true.
  std::vector<AgentId> places_of(const Proposition& proposition) const;
  /// The first name in the pattern that no program has, or no_term.
  Term unknown_name_in(Term pattern) const;
  std::string nearest_name(Term name) const;
  std::string other_modality(const Proposition& proposition) const;

  const MultiAgentSystem& mas_;
  Terms& terms_;
  std::size_t own_terms_;
  std::optional<Possibilities> possibilities_;  ///< Worked out for the first atom.
  std::size_t suggestions_ = 0;
};

}  // namespace doxa::bdi
