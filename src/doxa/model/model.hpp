#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "doxa/logic/vocabulary.hpp"
#include "doxa/model/scope.hpp"
#include "doxa/model/state_space.hpp"
#include "doxa/model/vacuity.hpp"

namespace doxa {

struct System;

/// A property's claim without something that makes it easy to meet. If the property holds and this
/// does not, the property is vacuous.
struct StrictReading {
  Formula formula;
  Vacuity cause;
};

struct Property {
  std::string name;
  /// A state formula. The property holds if it is true in every initial state.
  Formula formula;
  std::string text;      ///< The formula as the user knows it; empty to print `formula`.
  std::string question;  ///< The same in plain words, if the language has them.
  /// False for a question, whose answer leaves the exit status alone.
  bool is_requirement = true;
  Location location;
  std::vector<StrictReading> strict_readings;
  /// Conditions on one state, without which it demands nothing. One that is unreachable is told.
  std::vector<Formula> triggers;
  std::vector<Scope> scopes;
  /// It is `AG true`, and stands for a search for faults and overflows. It holds once that is over:
  /// one that is not allowed has been remarked on, or none is left to find.
  bool is_survey = false;
};

/// For a state in which an atom of the property cannot be evaluated.
Hazard atom_fault_of(const Property& property);

/// The property that `text` states, as a formula or as an English sentence. Throws InputError.
Property property_from(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics);

/// What a language makes of a file: one thing to check, and one entry of "runs" in the results.
class Model {
 public:
  virtual ~Model() = default;

  /// Tells apart the models of one file, such as "belief base 1". May be empty.
  virtual std::string label() const { return {}; }
  virtual const StateSpace& space() const = 0;
  /// The symbolic view, if there is one. space() is then a SystemSpace over it.
  virtual const System* system() const { return nullptr; }
  virtual Vocabulary& vocabulary() = 0;

  /// The properties that the file itself states, or that the language builds in.
  virtual std::vector<Property> properties() = 0;
  /// State formulas, read without fairness, that a fair run meets infinitely often. If there is
  /// one, the states that start no fair run do not exist for any operator, nor as initial states.
  virtual std::vector<Formula> fairness() { return {}; }
  /// The assumptions that narrow every verdict on it.
  virtual std::vector<Scope> scopes() const { return {}; }
  /// Reads a file given with -p. By default it holds one formula or sentence on each line.
  virtual std::vector<Property> read_properties(const Source& source, Diagnostics& diagnostics);
  /// The same, when only these names are wanted. A format whose files serve several models at once
  /// may leave the other entries unread.
  virtual std::vector<Property> read_some_properties(const Source& source,
                                                     const std::vector<std::string>& /*names*/,
                                                     Diagnostics& diagnostics) {
    return read_properties(source, diagnostics);
  }
  /// What numbers it among the models of its file, for the names of exported files.
  virtual std::string number() const { return {}; }
  /// The model in another tool's language, such as "big"; nothing if it has no such translation.
  virtual std::optional<std::string> translation(std::string_view /*format*/) const {
    return std::nullopt;
  }
};

/// One model of a file, with what is asked of it.
struct Subject {
  std::unique_ptr<Model> model;
  std::vector<Property> properties;
  std::vector<Formula> fairness;
  /// A hash of what the model was loaded from, by which processes tell that theirs are the same.
  std::uint64_t fingerprint = 0;
};

/// A command-line flag of one language. Languages may share a name if they agree on `takes_value`.
struct LanguageFlag {
  std::string name;  ///< With its dashes: "--fair".
  bool takes_value = false;
  std::string help;
  /// What was saved with this JSON schema or an older one was made as if with this switch.
  int implied_up_to_schema = 0;
};

struct LoadRequest {
  const Source& source;
  Sources& sources;  ///< For the files that this one names.
  Diagnostics& diagnostics;
  std::map<std::string, std::string> parameters;  ///< NAME=VALUE.
  std::map<std::string, std::string> flags;       ///< Those given; the value of a switch is empty.
  /// For random runs: the number of steps at which the user has said that each ends, or 0.
  std::uint64_t run_length = 0;
};

/// A front end. The folder lang/NAME offers `doxa::NAME::languages()` in its language.hpp.
struct Language {
  std::string name;                     ///< For --lang.
  std::vector<std::string> extensions;  ///< In lower case, with the dot.
  std::vector<LanguageFlag> flags;
  /// Reports bad input to the diagnostics, or throws InputError. After an error the models are not
  /// used. Loading runs every static check, and does no work that grows with the number of states.
  std::vector<std::unique_ptr<Model>> (*load)(const LoadRequest& request) = nullptr;
  std::string property_extension = {};  ///< Of its own files of properties, if it has any.
  /// A better hint for an error that comes from a habit of another language; empty if none is.
  std::string (*hint_for)(const Diagnostic& error) = nullptr;
};

}  // namespace doxa
