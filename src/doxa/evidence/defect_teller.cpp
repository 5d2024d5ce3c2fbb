#include "doxa/evidence/defect_teller.hpp"

#include <fmt/core.h>

#include "doxa/base/budget_scope.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/evidence/check/defects.hpp"
#include "doxa/evidence/check/paths.hpp"
#include "doxa/evidence/trace_builder.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_names_listed = 2;
constexpr std::size_t longest_plan_heading = 60;
constexpr std::size_t steps_told_around = 120;
constexpr double grace_seconds_for_story = 0.3;

std::string some_of(std::vector<std::string> names) {
  if (names.size() > most_names_listed + 1) {
    const std::string rest = fmt::format("{} more", names.size() - most_names_listed);
    names.resize(most_names_listed);
    names.push_back(rest);
  }
  return listed(names);
}

std::string race_text(const std::vector<Change>& differences) {
  std::vector<std::string> owners;
  std::vector<std::string> predicates;
  for (const Change& change : differences) {
    add_once(owners, change.fact.owner);
    add_once(predicates,
             fmt::format("'{}'", change.fact.name.substr(0, change.fact.name.find('('))));
  }
  return fmt::format("depending on the order of steps, {} end{} with different {}s about {}",
                     some_of(owners), owners.size() == 1 ? "s" : "",
                     differences.empty() ? "fact" : differences.front().fact.group,
                     some_of(predicates));
}

void set_place(DefectResult& defect, const Location& where) {
  defect.place = place_of(where);
  defect.source_line = where.source == nullptr ? "" : where.source->line(where.line()).text();
}

}  // namespace

PropertyResult blank_result(Check check, const Model& model) {
  const std::string claim(claim_of(check));
  return {.name = std::string(to_string(check)),
          .formula = claim,
          .question = claim,
          .scopes = model.scopes(),
          .check = check};
}

void add_defect(ToldDefect told, PropertyResult& result) {
  for (Trace& trace : told.traces) {
    std::vector<Trace>& traces =
        (result.evidence ? *result.evidence : result.evidence.emplace()).traces;
    if (trace.link) {
      trace.link->path = traces.size() - 1;
    }
    told.defect.traces.push_back(traces.size());
    traces.push_back(std::move(trace));
  }
  result.defects.push_back(std::move(told.defect));
}

FindingResult unused_plan(const PlanLibrary::Plan& plan, bool is_sure) {
  std::string heading;
  for (const char character : plan.text.substr(0, plan.text.find("<-"))) {
    if (const bool is_space = character == ' ' || character == '\t' || character == '\n';
        !is_space) {
      heading += character;
    } else if (heading.size() > longest_plan_heading) {
      heading += " ...";
      break;
    } else if (!heading.ends_with(' ')) {
      heading += ' ';
    }
  }
  heading.erase(heading.find_last_not_of(' ') + 1);
  return {is_sure ? "unused plan" : "unreached plan",
          heading,
          fmt::format("the plan {} on line {} {}", heading, plan.location.line(),
                      is_sure ? "never runs" : "was not reached so far"),
          {},
          place_of(plan.location)};
}

DefectTeller::DefectTeller(const Subject& subject, const TellingOptions& options, Budget& budget)
    : subject_(subject),
      options_(options),
      budget_(budget),
      inspector_(check_source_of(*subject.model).inspector()),
      narrator_(subject.model->space().narrator()) {}

void DefectTeller::verify(const Sighting& sighting) {
  if (const auto misfit = misfit_of(sighting, subject_, *inspector_, budget_)) {
    throw InternalError(fmt::format("the evidence for '{}' ({}) does not replay: {}",
                                    to_string(sighting.defect.check), sighting.defect.text,
                                    *misfit));
  }
}

bool DefectTeller::is_out_of_time() {
  const StopReason reason = budget_.poll();
  return reason == StopReason::Time
             ? budget_.elapsed_seconds() > budget_.limits().seconds + grace_seconds_for_story
             : reason != StopReason::None;
}

/// The steps in [first, end) matter most.
std::optional<Trace> DefectTeller::trace_of(const Path& path, std::size_t first, std::size_t end) {
  const std::vector<State>& states = path.states;
  const bool is_whole = options_.tells_whole_runs;
  first = is_whole ? 0 : first - std::min(first, steps_told_around);
  end = is_whole ? states.size() : std::min(states.size(), end + steps_told_around);
  TraceBuilder builder(subject_.model->space(), *narrator_, options_.saves_states);
  Trace trace{.steps = std::vector<TraceStep>(states.size()), .states = states};
  for (std::size_t i = first; i < end; ++i) {
    if (is_out_of_time()) {
      return std::nullopt;
    }
    trace.steps[i] =
        i == 0 ? builder.start(states[0]) : builder.step_between(states[i - 1], states[i]);
  }
  return trace;
}

ToldDefect DefectTeller::tell(const Sighting& sighting) {
  const BudgetScope scope(nullptr);  // It stops between steps, so as to keep the finding.
  const auto& [defect, paths] = sighting;
  ToldDefect told{{defect.agent, defect.text, defect.hint}};
  set_place(told.defect, defect.location);
  if (paths.empty()) {
    return told;
  }
  const std::vector<State>& states = paths[0].states;
  const bool is_race = paths.size() == 2;
  std::size_t& step = told.defect.step;
  step = is_race ? std::ranges::mismatch(states, paths[1].states).in1 - states.begin()
         : defect.check == Check::Stuck ? start_of_wait(defect, paths[0])
                                        : states.size() - 1;
  for (const Path& path : paths) {
    if (std::optional<Trace> trace = trace_of(path, step, is_race ? path.states.size() : step)) {
      trace->stops =
          !is_of_a_step(defect.check) && inspector_->stepper().is_stop(path.states.back().data());
      trace->note = defect.text;
      told.traces.push_back(std::move(*trace));
    }
  }
  told.traces.resize(told.traces.size() == paths.size() ? paths.size() : 0);
  if (is_race) {
    describe_race(paths, told);
  }
  return told;
}

std::size_t DefectTeller::start_of_wait(const Defect& defect, const Path& path) {
  const auto text_of = [](const Wait& wait) { return wait.defect.text; };
  std::size_t start = path.states.size() - 1;
  while (start > 0 && !is_out_of_time() &&
         contains(inspector_->waits(path.states[start - 1].data()), defect.text, text_of)) {
    --start;
  }
  return start;
}

void DefectTeller::describe_race(const std::vector<Path>& paths, ToldDefect& told) {
  const auto facts_of = [&](const Path& path) {
    return transformed(inspector_->final_facts(path.states.back().data()).items,
                       &FinalFacts::Item::fact);
  };
  told.defect.differences = changes_between(facts_of(paths[0]), facts_of(paths[1]));
  told.defect.text = race_text(told.defect.differences);
  const std::size_t shared = told.defect.step;
  if (told.traces.empty() || shared == 0) {
    return;
  }
  told.traces[0].note = told.defect.text;
  told.traces[1].note = "the other order";
  told.traces[1].link = {.position = shared - 1, .own_position = shared - 1, .shared = shared};
  // Its place is that of the first deed in which the runs differ.
  for (std::size_t i = shared; i < told.traces[0].steps.size() || i < told.traces[1].steps.size();
       ++i) {
    for (const Path& path : paths) {
      const std::vector<State>& states = path.states;
      for (const Deed& deed :
           i < states.size()
               ? narrator_->describe_step(states[i - 1].data(), states[i].data()).deeds
               : std::vector<Deed>()) {
        if (deed.location.source != nullptr) {
          return set_place(told.defect, deed.location);
        }
      }
    }
  }
}

RemarkResult DefectTeller::tell(const Hazard& hazard, const std::optional<Path>& path) {
  const BudgetScope scope(nullptr);
  RemarkResult remark{.diagnostic = hazard_remark(hazard, std::nullopt).diagnostic,
                      .kind = hazard.kind};
  if (path) {
    if (const auto misfit = EvidenceCheck(subject_, inspector_->stepper()).misfit_of(*path)) {
      throw InternalError(
          fmt::format("the run to \"{}\" does not replay: {}", hazard.message, *misfit));
    }
    remark.trace = trace_of(*path, path->states.size(), path->states.size());
  }
  return remark;
}

ToldDefect DefectTeller::replay(const DefectResult& saved, const PropertyResult& result) {
  Sighting sighting{{*result.check, saved.agent, saved.text, saved.hint}};
  std::optional<std::string> misfit;
  const EvidenceCheck check(subject_, inspector_->stepper());
  for (std::size_t i = 0; i < saved.traces.size() && !misfit; ++i) {
    std::vector<State> states;
    for (const TraceStep& step : result.evidence->traces[saved.traces[i]].steps) {
      const std::optional<State> state = narrator_->load(step.state);
      misfit = !state ? fmt::format("step {} leads to no state of the model", states.size())
                      : check.misfit_of_step(states.empty() ? nullptr : &states.back(), *state,
                                             states.size());
      if (misfit) {
        break;
      }
      states.push_back(*state);
    }
    if (!states.empty()) {
      sighting.paths.push_back({std::move(states)});
    }
  }
  misfit = misfit ? misfit : misfit_of(sighting, subject_, *inspector_, budget_);
  ToldDefect told = tell(sighting);
  told.defect.text = saved.text;
  told.defect.place = saved.place.line > 0 ? saved.place : told.defect.place;
  told.defect.timing = saved.timing;
  told.defect.flag = saved.flag;
  told.defect.misfit = misfit;
  return told;
}

}  // namespace doxa
