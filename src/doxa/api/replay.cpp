#include "doxa/api/replay.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "doxa/api/sweep.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/evidence/trace_builder.hpp"
#include "doxa/evidence/write_up.hpp"
#include "doxa/report/text/story.hpp"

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
        {},
        fmt::format("the results were saved from '{}', in the language {}, but '{}' is in {}",
                    saved.model, saved.inputs.language, path, now->name),
        fmt::format("name that model, or confirm this one with --lang {}", now->name));
  }
}

class Replayer {
 public:
  struct Result {
    Explanation told;
    std::optional<std::string> misfit;
    std::string lost_step;  ///< What the step that no longer fits did.
  };

  explicit Replayer(const Subject& subject)
      : subject_(subject), stepper_(subject.model->space().stepper()), check_(subject, *stepper_) {}

  /// With the verdict Unknown, the formula is not looked at.
  Result replay(const Explanation& saved, const Formula& formula, Verdict verdict) {
    Evidence evidence{{}, saved.strategy};
    for (const Trace& trace : saved.traces) {
      Path path;
      if (const std::optional<std::string> misfit = follow(trace, path)) {
        const std::size_t number = evidence.paths.size() + 1;
        const TraceStep& lost = trace.steps[path.states.size()];
        return {tell_plainly({path}),
                saved.traces.size() == 1 ? *misfit : fmt::format("in run {}, {}", number, *misfit),
                lost.deeds.empty() ? "" : step_summary(lost)};
      }
      evidence.paths.push_back(std::move(path));
    }
    if (std::optional<std::string> misfit = check_.misfit_of(evidence, formula, verdict)) {
      return {tell_plainly(evidence.paths), std::move(misfit)};
    }
    return {TraceBuilder(subject_.model->space(), *stepper_).tell(evidence)};
  }

  /// For a remark, or a simulated run: if it ended in a stop, it still must.
  Result replay(const Trace& saved) {
    Result result = replay({{saved}}, {}, Verdict::Unknown);
    if (!result.misfit && saved.stops && !result.told.traces.front().stops) {
      result.misfit = fmt::format("the run no longer stops at step {}", saved.steps.size() - 1);
    }
    return result;
  }

 private:
  /// Fills `path` for as long as the trace fits.
  std::optional<std::string> follow(const Trace& trace, Path& path) {
    for (const TraceStep& step : trace.steps) {
      const std::size_t position = path.states.size();
      const std::optional<State> state = stepper_->load(step.state);
      if (!state) {
        return position == 0 ? "the start is not a state of the model"
                             : fmt::format("step {} leads to no state of the model", position);
      }
      const State* previous = position == 0 ? nullptr : &path.states.back();
      if (std::optional<std::string> misfit = check_.misfit_of_step(previous, *state, position)) {
        return misfit;
      }
      path.states.push_back(*state);
    }
    path.loop = trace.loop;
    path.note = trace.note;
    if (trace.link) {
      path.link = link_of(*trace.link);
    }
    return std::nullopt;
  }

  Path::Link link_of(const TraceLink& saved) const {
    Path::Link link{saved.path, saved.position, saved.own_position, {}, saved.unrelated};
    const std::vector<std::string> names = subject_.model->space().agents();
    for (const std::string& name : saved.agents) {
      link.agents.push_back(static_cast<AgentId>(std::ranges::find(names, name) - names.begin()));
    }
    return link;
  }

  /// Only the states, since a loop or a link may be what no longer fits.
  Explanation tell_plainly(const std::vector<Path>& paths) {
    Evidence evidence;
    for (const Path& path : paths) {
      if (!path.states.empty()) {
        evidence.paths.push_back({path.states});
      }
    }
    return TraceBuilder(subject_.model->space(), *stepper_).tell(evidence);
  }

  const Subject& subject_;
  std::unique_ptr<Stepper> stepper_;
  EvidenceCheck check_;
};

PropertyResult replay_result(const PropertyResult& saved, const Subject& subject,
                             Replayer& replayer) {
  const auto property = std::ranges::find_if(subject.properties, [&](const Property& each) {
    return each.name == saved.name && blank_result(each).formula == saved.formula;
  });
  const bool is_known = property != subject.properties.end();
  Replayer::Result replayed =
      is_known ? replayer.replay(*saved.evidence, property->formula, saved.verdict)
               : replayer.replay(*saved.evidence, {}, Verdict::Unknown);
  PropertyResult result = saved;
  result.scopes = is_known ? property->scopes : subject.model->scopes();
  result.evidence = std::move(replayed.told);
  result.misfit = std::move(replayed.misfit);
  if (!replayed.lost_step.empty()) {
    result.reason = "that step was: " + replayed.lost_step;
  } else if (!is_known) {
    result.reason = "the property is gone or has changed, so only its runs were replayed";
  }
  if (result.misfit || !is_known) {
    result.verdict = Verdict::Unknown;
    result.vacuity.reset();
  }
  return result;
}

RemarkResult replay_remark(const Diagnostic& diagnostic, const Trace& saved, Replayer& replayer) {
  Replayer::Result replayed = replayer.replay(saved);
  RemarkResult remark{diagnostic, std::nullopt, std::move(replayed.misfit)};
  if (!replayed.told.traces.empty()) {
    remark.trace = std::move(replayed.told.traces.front());
  }
  return remark;
}

RunResult replay_run(const RunResult& saved, const Subject& subject) {
  RunResult run{subject.model->label()};
  Replayer replayer(subject);
  for (const PropertyResult& result : saved.results) {
    if (result.evidence && !result.evidence->traces.empty()) {
      run.results.push_back(replay_result(result, subject, replayer));
    }
  }
  for (const RemarkResult& remark : saved.remarks) {
    if (remark.trace) {
      run.remarks.push_back(replay_remark(remark.diagnostic, *remark.trace, replayer));
    }
  }
  for (std::size_t i = 0; i < saved.traces.size(); ++i) {
    const Diagnostic title{Severity::Note, fmt::format("simulated run {}", i + 1)};
    run.remarks.push_back(replay_remark(title, saved.traces[i], replayer));
  }
  return run;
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
      throw InputError({}, fmt::format("the saved results are about '{}', which '{}' does not have",
                                       run.label, report.model));
    }
    report.runs.push_back(replay_run(run, *subject));
  }
  if (report.runs.empty() && !saved.runs.empty()) {
    throw InputError({}, "the saved sweep has no results for these parameters");
  }
  return report;
}

}  // namespace doxa
