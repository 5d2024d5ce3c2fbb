#include "doxa/api/replay.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "doxa/api/built_in.hpp"
#include "doxa/api/sweep.hpp"
#include "doxa/evidence/replay.hpp"

namespace doxa {
namespace {

/// The path itself or, since the working folder may have changed, its namesake beside the model.
std::optional<std::string> locate_saved_file(const std::string& path, const std::string& model) {
  const std::string beside =
      model.substr(0, model.rfind('/') + 1) + path.substr(path.rfind('/') + 1);
  for (const std::string& candidate : {path, beside}) {
    if (access(candidate.c_str(), R_OK) == 0) {
      return candidate;
    }
  }
  return std::nullopt;
}

/// A file that was read in spite of its extension can be so again.
void refuse_other_language(const std::string& path, const Report& saved) {
  const Language* now = language_by_extension(path, registered_languages());
  const Language* then = language_by_extension(saved.model, registered_languages());
  if (now != nullptr && now != then && now->name != saved.inputs.language) {
    throw InputError(
        Diag::SavedResults, {},
        fmt::format("the results were saved from '{}', in the language {}, but '{}' is in {}",
                    saved.model, saved.inputs.language, path, now->name),
        fmt::format("name that model, or confirm this one with --lang {}", now->name));
  }
}

/// Of a saved sweep, only the runs at the values that the model was loaded with are about it.
bool has_parameters_of(const RunResult& saved, const Inputs& inputs) {
  return std::ranges::all_of(saved.swept, [&](const auto& parameter) {
    const auto given = inputs.parameters.find(parameter.first);
    return given != inputs.parameters.end() && given->second == std::to_string(parameter.second);
  });
}

}  // namespace

ModelRequest request_for_replay(ModelRequest given, const Report& saved) {
  Inputs& inputs = given.inputs;
  const Inputs& old = saved.inputs;
  if (inputs.language.empty()) {
    refuse_other_language(given.path, saved);
    inputs.language = old.language;
  }
  for (const RunResult& run : saved.runs) {
    std::ranges::transform(run.results, std::back_inserter(given.needed), &PropertyResult::name);
    given.wants_built_in_checks = !run.results.empty() && run.results.front().check;
  }
  inputs.parameters.insert(old.parameters.begin(), old.parameters.end());
  inputs.flags.insert(old.flags.begin(), old.flags.end());
  add_implied_flags(inputs, find_language(inputs.language, given.path), saved.schema);
  inputs.run_length = old.run_length;
  given.forgives_properties =
      saved.schema < json_schema && inputs.formulas.empty() && inputs.property_files.empty();
  inputs.formulas = inputs.formulas.empty() ? old.formulas : inputs.formulas;
  inputs.fairness = inputs.fairness.empty() ? old.fairness : inputs.fairness;
  if (!old.follow.empty()) {
    inputs.follow = locate_saved_file(old.follow, given.path).value_or(old.follow);
    inputs.follow_for = old.follow_for;
  }
  if (inputs.property_files.empty()) {
    for (const std::string& path : old.property_files) {
      if (const std::optional<std::string> found = locate_saved_file(path, given.path)) {
        inputs.property_files.push_back(*found);
      }
    }
  }
  return given;
}

Report replay(const LoadedFile& file, const Report& saved) {
  Report report = file.begin_report("replay");
  const std::vector<Subject>& subjects = file.subjects();
  for (const RunResult& run : saved.runs) {
    if (!has_parameters_of(run, report.inputs)) {
      continue;
    }
    const auto subject = std::ranges::find(subjects, run.label, [&](const Subject& each) {
      return label_at(run.swept, each.model->label());
    });
    if (subject == subjects.end()) {
      throw InputError(Diag::SavedResults, {},
                       fmt::format("the saved results are about '{}', which '{}' does not have",
                                   run.label, report.model));
    }
    report.runs.push_back(replay_run(run, *subject, saved.schema));
    replay_built_in(file, subject - subjects.begin(), run, report.runs.back());
  }
  if (report.runs.empty() && !saved.runs.empty()) {
    throw InputError(Diag::SavedResults, {}, "the saved sweep has no results for these parameters");
  }
  return report;
}

}  // namespace doxa
