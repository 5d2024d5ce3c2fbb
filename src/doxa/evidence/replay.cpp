#include "doxa/evidence/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/words.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/evidence/check/strategy.hpp"
#include "doxa/evidence/retracing.hpp"
#include "doxa/evidence/strategy/rules.hpp"
#include "doxa/evidence/trace_builder.hpp"
#include "doxa/evidence/write_up.hpp"

namespace doxa {
namespace {

std::string summary_of(const std::vector<TraceDeed>& deeds) {
  std::vector<std::string> parts(deeds.size());
  std::ranges::transform(deeds, parts.begin(), [](const TraceDeed& deed) {
    return deed.actor.empty() ? deed.text : deed.actor + ' ' + deed.text;
  });
  return joined(parts, "; ");
}

class Replayer {
 public:
  struct Result {
    Explanation told;
    std::optional<std::string> misfit;
    std::string lost_step;  ///< What the step that no longer fits did.
  };

  Replayer(const Subject& subject, int schema)
      : subject_(subject),
        is_earlier_(schema < json_schema),
        narrator_(subject.model->space().narrator()),
        check_(subject, narrator_->stepper()) {}

  /// With the verdict Unknown, the formula is not looked at.
  Result replay(const Explanation& saved, const Formula& formula, Verdict verdict) {
    Evidence evidence{.omits = saved.omits};
    positions_.clear();
    const auto is_good = [&](const Path& path) {
      return saved.traces.size() > 1 || !saved.support.empty() ||
             !check_.misfit_of(Evidence{.paths = {path}, .omits = saved.omits}, formula, verdict);
    };
    for (const Trace& trace : saved.traces) {
      Path path;
      std::optional<std::string> misfit = follow(trace, path);
      std::size_t lost = path.states.size();
      if (misfit) {
        find_again(trace, is_good, path, misfit, lost);
      }
      if (misfit) {
        const std::size_t number = evidence.paths.size() + 1;
        return {tell_plainly({path}),
                saved.traces.size() == 1 ? *misfit : fmt::format("in run {}, {}", number, *misfit),
                lost < trace.steps.size() ? summary_of(trace.steps[lost].deeds) : ""};
      }
      evidence.paths.push_back(std::move(path));
    }
    // Support that no longer fits leaves a gap, which matters only if the proof still needs it.
    for (const Trace& trace : saved.support) {
      Path path{.is_support = true};
      if (!follow(trace, path) && !check_.misfit_of(path)) {
        evidence.paths.push_back(std::move(path));
      }
    }
    if (std::optional<std::string> misfit = check_.misfit_of(evidence, formula, verdict)) {
      return {tell_plainly(evidence.paths), std::move(misfit)};
    }
    Result result{TraceBuilder(subject_.model->space(), *narrator_).tell(evidence)};
    result.told.strategy = saved.table ? rules_of(*saved.table) : saved.strategy;
    result.told.table = saved.table;
    result.told.strategy_check = StrategyCheck::Unchecked;
    if (Budget budget; saved.table && verdict != Verdict::Unknown) {
      auto [misfit, extent] = StrategyChecker(subject_, *narrator_, true, budget)
                                  .check(*saved.table, evidence.paths, formula, verdict);
      result.misfit = std::move(misfit);
      result.told.strategy_check = extent;
    }
    return result;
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
      const std::optional<State> state = narrator_->load(step.state);
      if (!state) {
        return position == 0 ? "the start is not a state of the model"
                             : fmt::format("step {} leads to no state of the model", position);
      }
      const State* previous = position == 0 ? nullptr : &path.states.back();
      if (auto misfit =
              path.is_support ? std::nullopt : check_.misfit_of_step(previous, *state, position)) {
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

  /// For a trace of an earlier release. Leaves the arguments alone if it is none, or if it gets no
  /// further this way.
  void find_again(const Trace& trace, const std::function<bool(const Path&)>& is_good, Path& path,
                  std::optional<std::string>& misfit, std::size_t& lost) {
    const bool is_outdated = is_earlier_ || !narrator_->load(trace.steps.front().state);
    std::optional<Retracing> found =
        is_outdated ? retrace(trace, *narrator_, is_good) : std::nullopt;
    if (!found || (found->lost && lost > 0 && *found->lost <= lost)) {
      return;
    }
    path = std::move(found->path);
    if (found->lost) {
      lost = *found->lost;
      misfit = lost == 0 ? "the start is not an initial state"
               : lost < trace.steps.size()
                   ? fmt::format("step {} of the saved run is not a step of the model", lost)
                   : fmt::format("the saved run cannot {} after step {}",
                                 trace.stops ? "stop" : "close its loop", lost - 1);
      return;
    }
    misfit.reset();
    path.note = trace.note;
    positions_.push_back(std::move(found->positions));
    if (trace.link && trace.link->path < positions_.size()) {
      const auto moved = [](const std::vector<std::size_t>& positions, std::size_t position) {
        return positions[std::min(position, positions.size() - 1)];
      };
      path.link = link_of(*trace.link);
      path.link->position = moved(positions_[trace.link->path], trace.link->position);
      path.link->own_position = moved(positions_.back(), trace.link->own_position);
    }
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
      if (!path.states.empty() && !path.is_support) {
        evidence.paths.push_back({path.states});
      }
    }
    return TraceBuilder(subject_.model->space(), *narrator_).tell(evidence);
  }

  const Subject& subject_;
  bool is_earlier_;  ///< An earlier release saved the evidence.
  std::unique_ptr<Narrator> narrator_;
  EvidenceCheck check_;
  /// Retracing::positions for each run that was found again.
  std::vector<std::vector<std::size_t>> positions_;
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
    result.reason = {Reason::Kind::LostStep, replayed.lost_step};
  } else if (!is_known) {
    result.reason = {Reason::Kind::PropertyChanged};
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

}  // namespace

RunResult replay_run(const RunResult& saved, const Subject& subject, int schema) {
  RunResult run{subject.model->label()};
  Replayer replayer(subject, schema);
  for (const PropertyResult& result : saved.results) {
    if (!result.check && result.evidence && !result.evidence->traces.empty()) {
      run.results.push_back(replay_result(result, subject, replayer));
    }
  }
  for (const RemarkResult& remark : saved.remarks) {
    if (remark.trace) {
      run.remarks.push_back(replay_remark(remark.diagnostic, *remark.trace, replayer));
    }
  }
  for (std::size_t i = 0; i < saved.traces.size(); ++i) {
    const Diagnostic title{Diag::Info, Severity::Note, fmt::format("simulated run {}", i + 1)};
    run.remarks.push_back(replay_remark(title, saved.traces[i], replayer));
  }
  return run;
}

}  // namespace doxa
