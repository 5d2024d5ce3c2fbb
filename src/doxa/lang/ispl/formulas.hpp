#pragma once

#include "doxa/lang/ispl/vocabulary.hpp"
#include "doxa/model/model.hpp"

namespace doxa::ispl {

struct Requirements {
  std::vector<Formula> fairness;
  std::vector<Property> properties;
};

/// Reads the Fairness and Formulae sections, which end the file.
Requirements parse_requirements(TokenCursor& cursor, const Symbols& symbols,
                                IsplVocabulary& vocabulary, Diagnostics& diagnostics);

}  // namespace doxa::ispl
