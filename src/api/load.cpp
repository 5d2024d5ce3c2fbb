#include "doxa/api/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "doxa/api/steering.hpp"
#include "doxa/base/hash.hpp"
#include "doxa/logic/parser.hpp"
#include "doxa/report/json.hpp"
#include "doxa/report/words.hpp"

namespace doxa {
namespace {

std::string lower_case(std::string text) {
  for (char& character : text) {
    character = static_cast<char>(std::tolower(static_cast<unsigned char>(character)));
  }
  return text;
}

bool offers_flag(const Language& language, const std::string& flag) {
  return std::ranges::find(language.flags, flag, &LanguageFlag::name) != language.flags.end();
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
    throw InputError({}, fmt::format("{} does not apply to the language {}", flag, language.name),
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

Property formula_property(const Location& text, Model& model, Diagnostics& diagnostics) {
  Property property = property_from(text, model.vocabulary(), diagnostics);
  property.location = {};
  return property;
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
  throw InputError(
      {},
      name.empty() ? fmt::format("cannot tell the language of '{}'", path)
                   : fmt::format("there is no language '{}'", name),
      fmt::format("name the model first, and files of properties or environments after "
                  "-p or --env; --lang takes {}",
                  listed(names, "or")));
}

LoadedFile::LoadedFile(ModelRequest request, std::span<const Language> languages)
    : request_(std::move(request)) {
  diagnostics_.give_up_at_too_many_errors();
  try {
    reporting_errors(diagnostics_, [&] { load(languages); });
  } catch (const TooManyErrors&) {  // NOLINT(bugprone-empty-catch): the diagnostics say so.
  }
  if (!ok()) {
    subjects_.clear();
  }
}

void LoadedFile::load(std::span<const Language> languages) {
  const Source& source =
      request_.text ? sources_.add(request_.path, *request_.text) : sources_.read(request_.path);
  Inputs& inputs = request_.inputs;
  const Language& language = find_language(inputs.language, request_.path, languages);
  inputs.language = language.name;
  refuse_foreign_flags(inputs, language, languages);

  for (std::unique_ptr<Model>& model :
       language.load({source, sources_, diagnostics_, inputs.parameters, inputs.flags})) {
    subjects_.push_back({std::move(model)});
  }
  if (ok()) {
    read_requirements();
  }
  if (ok() && !inputs.follow.empty()) {
    const Report saved = read_saved_report(sources_.read(inputs.follow));
    for (Subject& subject : subjects_) {
      subject.model = steer(std::move(subject.model), saved, inputs.follow_for, diagnostics_);
    }
  }
  if (ok() && !request_.only.empty()) {
    keep_selected_properties();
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

  for (Subject& subject : subjects_) {
    Model& model = *subject.model;
    if (request_.own_properties) {
      subject.properties = model.properties();
    }
    subject.fairness = model.fairness();
    for (const Source* file : files) {
      reporting_errors(diagnostics_, [&] {
        const std::vector<Property> read = model.read_some_properties(*file, wanted, diagnostics_);
        subject.properties.insert(subject.properties.end(), read.begin(), read.end());
      });
    }
    for (const Location& text : formulas) {
      reporting_errors(diagnostics_, [&] {
        subject.properties.push_back(formula_property(text, model, diagnostics_));
      });
    }
    for (const Location& text : conditions) {
      reporting_errors(diagnostics_, [&] {
        subject.fairness.push_back(fairness_formula(text, model, diagnostics_));
      });
    }
  }
}

void LoadedFile::keep_selected_properties() {
  std::vector<std::string> names;
  for (Subject& subject : subjects_) {
    for (const Property& property : subject.properties) {
      if (std::ranges::find(names, property.name) == names.end()) {
        names.push_back(property.name);
      }
    }
    std::erase_if(subject.properties, [&](const Property& property) {
      return std::ranges::find(request_.only, property.name) == request_.only.end();
    });
  }
  for (const std::string& wanted : request_.only) {
    if (std::ranges::find(names, wanted) != names.end()) {
      continue;
    }
    std::string hint = did_you_mean(wanted, names);
    if (hint.empty() && !names.empty()) {
      hint = fmt::format("the properties are '{}'", joined(names, "', '"));
    }
    diagnostics_.error({}, fmt::format("there is no property '{}'", wanted), hint);
  }
}

Report LoadedFile::begin_report(std::string command) const {
  return {std::move(command), request_.path, request_.inputs, {}, diagnostics_.all()};
}

}  // namespace doxa
