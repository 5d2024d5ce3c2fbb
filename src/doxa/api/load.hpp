#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "doxa/api/registry.hpp"
#include "doxa/evidence/data/report.hpp"

namespace doxa {

struct ModelRequest {
  std::string path;
  std::optional<std::string> text;  ///< Stands in for the file's contents.
  Inputs inputs;
  /// The names of the properties to keep, besides Inputs::formulas; empty for all.
  std::vector<std::string> only;
  bool own_properties = true;  ///< False to leave out those that the model itself states.
  /// If `only` is empty: the names of the properties that will be looked at, if that is known.
  std::vector<std::string> needed = {};
  bool forgives_properties = false;  ///< One that cannot be read is left out.
  /// If no property is given at all, a model that has built-in checks gets those.
  bool wants_built_in_checks = false;
};

/// A file, read and statically checked. Bad input leaves it with errors and without subjects.
class LoadedFile {
 public:
  explicit LoadedFile(ModelRequest request,
                      std::span<const Language> languages = registered_languages());

  bool ok() const { return !diagnostics_.has_errors(); }
  const std::vector<Subject>& subjects() const { return subjects_; }
  /// The built-in checks that its subjects get. They then have no properties.
  const std::vector<Check>& checks() const { return checks_; }
  const ModelRequest& request() const { return request_; }
  const Language& language() const { return language_; }
  const Sources& sources() const { return sources_; }
  const std::vector<Diagnostic>& diagnostics() const { return hinted_; }

  /// A report that has the inputs and the diagnostics, and no runs yet.
  Report begin_report(std::string command) const;

 private:
  void load(std::span<const Language> languages);
  void read_requirements();
  std::vector<std::string> choose_checks();
  void refuse_unknown_selections(const std::vector<std::string>& all_names);
  void take_fingerprints();

  ModelRequest request_;
  Language language_;
  Sources sources_;
  Diagnostics diagnostics_;
  std::vector<Diagnostic> hinted_;  ///< The same, with the language's own hints.
  std::vector<Subject> subjects_;
  std::vector<Check> checks_;
  std::vector<std::size_t> formulas_read_;  ///< For each subject, how many properties -f gave.
};

/// Adds the flags under which the language behaves as it did when something was saved with this
/// JSON schema.
void add_implied_flags(Inputs& inputs, const Language& language, int schema);

/// Null if there is none.
const Language* language_by_extension(const std::string& path, std::span<const Language> languages);
/// The language called `name` or, if that is empty, the one for the extension of `path`. Throws
/// InputError if there is none.
const Language& find_language(const std::string& name, const std::string& path,
                              std::span<const Language> languages = registered_languages());

}  // namespace doxa
