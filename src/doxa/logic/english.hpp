#pragma once

#include "doxa/logic/formula.hpp"
#include "doxa/logic/vocabulary.hpp"

namespace doxa {

struct Requirement {
  Formula formula;  ///< A state formula.
  bool is_english = false;
  bool is_question = false;
  std::vector<Formula> triggers = {};  ///< Those that triggers_of() may not find.
};

/// Reads `text` as a formula or, if it is none, as an English sentence. Throws InputError.
Requirement parse_requirement(const Location& text, Vocabulary& vocabulary,
                              Diagnostics& diagnostics);

}  // namespace doxa
