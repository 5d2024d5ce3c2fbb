#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "doxa/api/load.hpp"

namespace doxa::soak {

struct SourceFile {
  std::string name;
  std::string text;
};

/// A model as source text, and what is asked of it.
struct Sample {
  std::vector<SourceFile> files;  ///< The first is the model, and may name the others.
  std::map<std::string, std::string> flags;
  bool own_properties = false;
  /// An atom's label is any text that the language reads as a state formula. The engines get these
  /// trees as text and the reference gets them as they are, so the parser is on trial too.
  std::vector<Formula> formulas;
  std::vector<Formula> fairness;

  /// A load of its own, which shares no table of terms with any other.
  std::unique_ptr<LoadedFile> load() const;
  /// The files and the command, for a person to repeat.
  std::string text() const;
};

}  // namespace doxa::soak
