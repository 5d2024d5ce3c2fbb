#include "doxa/api/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "doxa/api/qualification.hpp"
#include "doxa/base/hash.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/evidence/strategy/following.hpp"
#include "doxa/logic/parser.hpp"
#include "doxa/model/inspector.hpp"
#include "doxa/report/json.hpp"

namespace doxa {
namespace {

std::string lower_case(std::string text) {
  for (char& character : text) {
    character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  }
  return text;
}

bool offers_flag(const Language& language, const std::string& flag) {
  return contains(language.flags, flag, &LanguageFlag::name);
}

void refuse_foreign_flags(const Inputs& inputs, const Language& language,
                          std::span<const Language> languages) {
  for (const auto& [flag, value] : inputs.flags) {
    if (offers_flag(language, flag)) {
      continue;
    }
    std::vector<std::string> owners;
    for (const Language& other : languages) {
      if (offers_flag(other, flag)) {
        owners.push_back(other.name);
      }
    }
    throw InputError(Diag::Usage, {},
                     fmt::format("{} does not apply to the language {}", flag, language.name),
                     owners.empty() ? "" : fmt::format("it is a flag of {}", listed(owners)));
  }
}

/// Runs `read`, and goes on after bad input so that one command reports all of it.
template <typename Read>
void reporting_errors(Diagnostics& diagnostics, Read read) {
  try {
    read();
  } catch (const InputError& error) {
    diagnostics.add(error.diagnostic());
  }
}

std::vector<Location> as_sources(const std::vector<std::string>& texts, const std::string& flag,
                                 Sources& sources) {
  std::vector<Location> locations;
  for (const std::string& text : texts) {
    const std::string number = texts.size() > 1 ? fmt::format(" {}", locations.size() + 1) : "";
    const Source& source = sources.add(fmt::format("<{}{}>", flag, number), text);
    locations.push_back(source.at(0, source.text().size()));
  }
  return locations;
}

/// Its answer would be 0 or infinity, whatever the model does.
void refuse_free_costs(const Property& property, const Model& model) {
  const Formula& formula = property.formula;
  if (formula.op() == Op::Measure && formula.measure().quantity == Measure::Quantity::Cost &&
      !model.space().traits().has_costs) {
    throw InputError(property.location, "this asks for a cost, but nothing in the model has one",
                     "only the actions of a CAN program have costs, as in [cost 2]");
  }
}

/// For a file that was named in place of the model.
std::string hint_for_other_file(const std::string& path, std::span<const Language> languages) {
  const auto has_such_properties = [&](const Language& language) {
    return !language.property_extension.empty() && path.ends_with(language.property_extension);
  };
  if (path.ends_with(".txt") || std::ranges::any_of(languages, has_such_properties)) {
    return fmt::format(
        "if it holds properties: doxa check MODEL -p {}; if a model, --lang names its language",
        path);
  }
  return path.ends_with(".json") ? "for saved results: doxa replay MODEL " + path : "";
}

Formula fairness_formula(const Location& text, Model& model, Diagnostics& diagnostics) {
  Formula formula = parse_formula(text, model.vocabulary(), diagnostics);
  if (!formula.is_state_formula()) {
    throw InputError(text, "a fairness condition must be about a single state",
                     "write only what must be true again and again: 'p', not 'G F p'");
  }
  return formula;
}

}  // namespace

const Language* language_by_extension(const std::string& path,
                                      std::span<const Language> languages) {
  const std::string plain = lower_case(path);
  const auto is_suffix = [&](const std::string& extension) { return plain.ends_with(extension); };
  const auto found = std::ranges::find_if(languages, [&](const Language& language) {
    return std::ranges::any_of(language.extensions, is_suffix);
  });
  return found == languages.end() ? nullptr : &*found;
}

const Language& find_language(const std::string& name, const std::string& path,
                              std::span<const Language> languages) {
  const Language* by_extension = language_by_extension(path, languages);
  std::vector<std::string> names;
  for (const Language& language : languages) {
    if (name.empty() ? &language == by_extension : language.name == lower_case(name)) {
      return language;
    }
    names.push_back(fmt::format("{} ({})", language.name, joined(language.extensions, " ")));
  }
  const std::string hint = name.empty() ? hint_for_other_file(path, languages) : "";
  throw InputError(
      Diag::UnknownName, {},
      name.empty() ? fmt::format("cannot tell the language of '{}'", path)
                   : fmt::format("there is no language '{}'", name),
      !hint.empty()
          ? hint
          : fmt::format("name the model first, and files of properties or environments after "
                        "-p or --env; --lang takes {}",
                        listed(names, "or")));
}

void add_implied_flags(Inputs& inputs, const Language& language, int schema) {
  for (const LanguageFlag& flag : language.flags) {
    if (schema <= flag.implied_up_to_schema) {
      inputs.flags.emplace(flag.name, "");
    }
  }
}

LoadedFile::LoadedFile(ModelRequest request, std::span<const Language> languages)
    : request_(std::move(request)) {
  diagnostics_.give_up_at_too_many_errors();
  try {
    reporting_errors(diagnostics_, [&] { load(languages); });
  } catch (const TooManyErrors&) {  // NOLINT(bugprone-empty-catch): the diagnostics say so.
  }
  hinted_ = diagnostics_.all();
  for (Diagnostic& diagnostic : hinted_) {
    const bool may_hint = language_.hint_for != nullptr && diagnostic.severity == Severity::Error;
    if (std::string hint = may_hint ? language_.hint_for(diagnostic) : ""; !hint.empty()) {
      diagnostic.hint = std::move(hint);
    }
  }
  if (!ok()) {
    subjects_.clear();
  }
}

void LoadedFile::load(std::span<const Language> languages) {
  const Source& source =
      request_.text ? sources_.add(request_.path, *request_.text) : sources_.read(request_.path);
  Inputs& inputs = request_.inputs;
  const Language& language = language_ = find_language(inputs.language, request_.path, languages);
  inputs.language = language.name;
  refuse_foreign_flags(inputs, language, languages);
  std::optional<Report> strategies;
  if (!inputs.follow.empty()) {
    strategies = read_saved_report(sources_.read(inputs.follow));
    add_implied_flags(inputs, language, strategies->schema);
  }

  for (std::unique_ptr<Model>& model : language.load(
           {source, sources_, diagnostics_, inputs.parameters, inputs.flags, inputs.run_length})) {
    subjects_.push_back({std::move(model)});
  }
  if (ok()) {
    read_requirements();
  }
  for (std::size_t i = 0; i < subjects_.size() && ok(); ++i) {
    Subject& subject = subjects_[i];
    if (strategies) {
      subject.model =
          follow_strategy(std::move(subject.model), *strategies, inputs.follow_for, diagnostics_);
    }
    qualify_properties(subject, diagnostics_);
    // A formula on the command line has a place for messages, but none for results.
    for (Property& property : std::span(subject.properties).last(formulas_read_[i])) {
      property.location = {};
    }
  }
  take_fingerprints();
}

/// Paths are left out, since machines may keep the same file in different places.
void LoadedFile::take_fingerprints() {
  std::uint64_t hash = 0;
  const auto add = [&](std::string_view text) {
    hash = hash_combine(hash, hash_bytes(text.data(), text.size()));
  };
  const Inputs& inputs = request_.inputs;
  add(version());
  add(inputs.language);
  add(inputs.follow_for);
  hash = hash_combine(hash, sources_.fingerprint());
  for (const auto& [name, value] : inputs.parameters) {
    add(name);
    add(value);
  }
  for (const auto& [flag, value] : inputs.flags) {
    const bool is_path = sources_.find(value) != nullptr;
    add(flag);
    add(is_path ? "" : value);
  }
  for (std::size_t index = 0; index < subjects_.size(); ++index) {
    subjects_[index].fingerprint = hash_combine(hash, index);
  }
}

void LoadedFile::read_requirements() {
  const Inputs& inputs = request_.inputs;
  std::vector<const Source*> files;
  for (const std::string& path : inputs.property_files) {
    reporting_errors(diagnostics_, [&] { files.push_back(&sources_.read(path)); });
  }
  const std::vector<Location> formulas = as_sources(inputs.formulas, "-f", sources_);
  const std::vector<Location> conditions = as_sources(inputs.fairness, "--fairness", sources_);
  const std::vector<std::string>& wanted = request_.only.empty() ? request_.needed : request_.only;

  // What an older release accepted may be refused now. Its evidence is then replayed without it.
  Diagnostics forgiven;
  Diagnostics& diagnostics = request_.forgives_properties ? forgiven : diagnostics_;

  std::vector<std::string> names;
  for (Subject& subject : subjects_) {
    Model& model = *subject.model;
    std::vector<Property>& properties = subject.properties;
    if (request_.own_properties) {
      properties = model.properties();
    }
    subject.fairness = model.fairness();
    for (const Source* file : files) {
      reporting_errors(diagnostics, [&] {
        const std::vector<Property> read = model.read_some_properties(*file, wanted, diagnostics);
        properties.insert(properties.end(), read.begin(), read.end());
      });
    }
    std::ranges::transform(properties, std::back_inserter(names), &Property::name);
    std::erase_if(properties, [&](const Property& property) {
      return !request_.only.empty() && !contains(request_.only, property.name);
    });
    const std::size_t from_files = properties.size();
    for (const Location& text : formulas) {
      reporting_errors(diagnostics, [&] {
        properties.push_back(property_from(text, model.vocabulary(), diagnostics));
        names.push_back(properties.back().name);
      });
    }
    formulas_read_.push_back(properties.size() - from_files);
    for (const Property& property : properties) {
      reporting_errors(diagnostics, [&] { refuse_free_costs(property, model); });
    }
    for (const Location& text : conditions) {
      reporting_errors(diagnostics_, [&] {
        subject.fairness.push_back(fairness_formula(text, model, diagnostics_));
      });
    }
  }
  if (ok()) {
    refuse_unknown_selections(names.empty() ? choose_checks() : names);
  }
}

/// Returns the names of all that there are.
std::vector<std::string> LoadedFile::choose_checks() {
  const Inputs& inputs = request_.inputs;
  if (!request_.wants_built_in_checks || !request_.own_properties ||
      !inputs.property_files.empty() || !inputs.fairness.empty() || !inputs.follow.empty()) {
    return {};
  }
  for (const Subject& subject : subjects_) {
    auto* source = dynamic_cast<CheckSource*>(subject.model.get());
    checks_ = source != nullptr ? source->begin_checks() : std::vector<Check>();
  }
  const auto name_of = [](Check check) { return std::string(to_string(check)); };
  std::vector<std::string> names = transformed(checks_, name_of);
  std::erase_if(checks_, [&](Check check) {
    return !request_.only.empty() && !contains(request_.only, name_of(check));
  });
  return names;
}

void LoadedFile::refuse_unknown_selections(const std::vector<std::string>& all_names) {
  for (const std::string& wanted : request_.only) {
    if (contains(all_names, wanted)) {
      continue;
    }
    std::vector<std::string> names;
    for (const std::string& name : all_names) {
      add_once(names, name);
    }
    std::string hint = did_you_mean(wanted, names);
    if (hint.empty() && !names.empty()) {
      hint = fmt::format("the properties are '{}'", joined(names, "', '"));
    }
    diagnostics_.error(Diag::UnknownName, {}, fmt::format("there is no property '{}'", wanted),
                       hint);
  }
}

Report LoadedFile::begin_report(std::string command) const {
  return {std::move(command), request_.path, request_.inputs, {}, hinted_};
}

}  // namespace doxa
