#include "doxa/api/check.hpp"

#include <algorithm>
#include <filesystem>

#include "doxa/api/built_in.hpp"
#include "doxa/driver/driver.hpp"
#include "doxa/evidence/starvation.hpp"
#include "doxa/evidence/write_up.hpp"

namespace doxa {
namespace {

constexpr double grace_seconds = 0.5;

DriverSettings for_driver(const CheckOptions& options) {
  return {{options.engines, options.engine},
          options.engine_options,
          options.on_activity,
          options.count_states,
          options.cross_check};
}

WriteUpOptions for_evidence(const CheckOptions& options) {
  const EngineOptions& own = options.engine_options;
  return {options.save_states, own.strategy, own.strategy || options.cross_check, own.precision};
}

/// Empty unless a property file lies beside the model, under the same name.
std::string hint_of_properties(const std::string& model, const Language& language) {
  const std::string beside =
      std::filesystem::path(model).replace_extension(language.property_extension);
  std::error_code ignored;
  return !language.property_extension.empty() && std::filesystem::is_regular_file(beside, ignored)
             ? "did you mean to add -p " + beside + "?"
             : "";
}

/// Such a check would pass without having looked at anything.
[[noreturn]] void refuse_empty_check(const std::string& model, const Language& language) {
  const std::string hint = hint_of_properties(model, language);
  throw InputError(
      Diag::NoProperty, {}, "there is no property to check",
      hint.empty()
          ? "give one with -f FORMULA, or a file of them with -p FILE; 'doxa explore' needs none"
          : hint);
}

const LanguageFlag* unused_fair_flag(const Language& language, const Inputs& inputs) {
  const auto fair = std::ranges::find(language.flags, "--fair", &LanguageFlag::name);
  return fair == language.flags.end() || inputs.flags.contains(fair->name) ? nullptr : &*fair;
}

/// Null if no engine that may be used works with other processes.
const Engine* sharing_engine(const CheckOptions& options) {
  const Engine* engine = Portfolio(options.engines, "auto").sharing_engine();
  return engine != nullptr && (options.engine == "auto" || options.engine == engine->name)
             ? engine
             : nullptr;
}

}  // namespace

Report check(const LoadedFile& file, const CheckOptions& options, Budget& budget) {
  if (!file.checks().empty()) {
    Report report = check_built_in(file, options, budget);
    if (std::string hint = hint_of_properties(report.model, file.language()); !hint.empty()) {
      report.diagnostics.push_back(make_diagnostic(
          Diag::NoProperty, Severity::Warning, {},
          "no property is given, so only the built-in checks are made", std::move(hint)));
    }
    return report;
  }
  const DriverSettings settings = for_driver(options);
  Report report = file.begin_report("check");
  report.allowed = options.engine_options.allowed;
  for (const Subject& subject : file.subjects()) {
    if (subject.properties.empty() && !options.count_states) {
      refuse_empty_check(report.model, file.language());
    }
    const Answers answers = decide(subject, settings, budget);
    // One hard property, or a cross-check, may have used up the time of those that are decided.
    Budget grace({grace_seconds, budget.limits().states, budget.limits().bytes});
    Budget& telling = budget.poll() == StopReason::Time ? grace : budget;
    write_up(subject, answers, for_evidence(options), telling, report);
    if (options.warn_of_starvation && telling.poll() == StopReason::None) {
      warn_of_starvation(subject, answers, unused_fair_flag(file.language(), report.inputs),
                         report);
    }
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

Report explore(const LoadedFile& file, const CheckOptions& options, Budget& budget) {
  const DriverSettings settings = for_driver(options);
  Report report = file.begin_report("explore");
  for (const Subject& subject : file.subjects()) {
    write_up(subject, count_states(subject, settings, budget), for_evidence(options), budget,
             report);
  }
  report.seconds = budget.elapsed_seconds();
  return report;
}

bool shares_work(const CheckOptions& options) {
  return sharing_engine(options) != nullptr;
}

void leave_shared_work(const CheckOptions& options) {
  if (const Engine* engine = sharing_engine(options)) {
    engine->leave();
  }
}

}  // namespace doxa
