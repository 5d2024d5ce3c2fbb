#include "doxa/api/built_in.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/driver/built_in_checks.hpp"

namespace doxa {
namespace {

/// Null if the flag is empty, or the file cannot be had with it.
std::unique_ptr<LoadedFile> load_with(const LoadedFile& file, const std::string& flag) {
  if (flag.empty()) {
    return nullptr;
  }
  ModelRequest request = file.request();
  request.inputs.flags.emplace(flag, "");
  request.text = file.sources().find(request.path)->text();
  auto other = std::make_unique<LoadedFile>(std::move(request), std::span(&file.language(), 1));
  return other->subjects().size() == file.subjects().size() ? std::move(other) : nullptr;
}

void compare_with_unreduced(const Subject& subject, const Subject* realistic,
                            BuiltInSettings settings, Budget& budget, RunResult& run) {
  settings.options.reduce = false;
  settings.on_defect = nullptr;
  const RunResult second = run_built_in_checks(subject, realistic, settings, budget);
  for (std::size_t i = 0; i < run.results.size(); ++i) {
    PropertyResult& own = run.results[i];
    if (own.verdict != Verdict::Unknown && second.results[i].verdict != Verdict::Unknown) {
      if (own.verdict != second.results[i].verdict) {
        throw InternalError(
            fmt::format("the searches with and without reductions disagree on '{}'", own.name));
      }
      own.confirmed_by = own.engine + " without reductions";
    }
  }
}

}  // namespace

Report check_built_in(const LoadedFile& file, const CheckOptions& options, Budget& budget) {
  if (options.engine != "auto" && options.engine != "explicit") {
    throw InputError(Diag::Unsupported, {},
                     fmt::format("the engine {} cannot run the built-in checks", options.engine),
                     "leave out --engine, or give a property");
  }
  const BuiltInSettings settings{
      file.checks(),
      options.engine_options,
      {options.save_states, options.save_states || options.tells_whole_runs},
      options.on_activity,
      options.on_defect};
  Report report = file.begin_report("check");
  report.allowed = options.engine_options.allowed;
  for (std::size_t i = 0; i < file.subjects().size(); ++i) {
    const Subject& subject = file.subjects()[i];
    const auto flagged = load_with(file, check_source_of(*subject.model).timing_flag());
    const Subject* realistic = flagged ? &flagged->subjects()[i] : nullptr;
    RunResult run = run_built_in_checks(subject, realistic, settings, budget);
    if (options.cross_check && settings.options.reduce) {
      compare_with_unreduced(subject, realistic, settings, budget, run);
    }
    append_all(report.diagnostics, transformed(run.remarks, &RemarkResult::diagnostic));
    report.runs.push_back(std::move(run));
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

void replay_built_in(const LoadedFile& file, std::size_t subject, const RunResult& saved,
                     RunResult& run) {
  std::map<std::string, std::unique_ptr<LoadedFile>> flagged;
  Budget budget;
  for (const PropertyResult& old : saved.results) {
    if (!old.check || !old.evidence) {
      continue;
    }
    if (file.checks().empty()) {
      throw InputError(Diag::SavedResults, {},
                       "the saved results are of built-in checks, which this model does not get");
    }
    PropertyResult result = blank_result(*old.check, *file.subjects()[subject].model);
    for (const DefectResult& defect : old.defects) {
      if (defect.traces.empty()) {
        continue;
      }
      const std::string flag = defect.timing == DefectResult::Timing::Realistic ? defect.flag : "";
      if (!flagged.contains(flag)) {
        flagged[flag] = load_with(file, flag);
      }
      const LoadedFile& own = flagged[flag] ? *flagged[flag] : file;
      add_defect(DefectTeller(own.subjects()[subject], {}, budget).replay(defect, old), result);
      result.misfit = result.misfit ? result.misfit : result.defects.back().misfit;
    }
    const auto fits = [](const DefectResult& defect) { return !defect.misfit; };
    result.verdict =
        std::ranges::any_of(result.defects, fits) ? Verdict::Violated : Verdict::Unknown;
    result.engine = old.engine;
    run.results.push_back(std::move(result));
  }
}

}  // namespace doxa
