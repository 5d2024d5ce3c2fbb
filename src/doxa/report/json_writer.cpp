#include <cmath>
#include <ranges>

#include "doxa/evidence/data/wording.hpp"
#include "doxa/report/json.hpp"
#include "doxa/report/json_values.hpp"
#include "doxa/report/numbers.hpp"

namespace doxa {
namespace {

void put_if_any(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) {
    object[key] = text;
  }
}

void put_if_any(Json& object, const char* key, Json collection) {
  if (!collection.empty()) {
    object[key] = std::move(collection);
  }
}

void put_reason(Json& object, const std::string& key, const Reason& reason) {
  if (reason) {
    object[key] = summary_of(reason);
    object[key + "_code"] = code_of(reason);
  }
}

void put_place(Json& object, const Place& place) {
  if (!place.file.empty()) {
    object["file"] = place.file;
    object["line"] = place.line;
    object["column"] = place.column;
  }
}

/// JSON has no infinity, which an expected cost may be.
Json number_json(double value) {
  return std::isinf(value) ? Json(value > 0 ? "infinity" : "-infinity") : Json(value);
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  Json json = json_object(16);
  json["severity"] = to_string(diagnostic.severity);
  json["code"] = to_string(diagnostic.kind);
  json["message"] = diagnostic.message;
  put_if_any(json, "subject", diagnostic.subject);
  put_if_any(json, "hint", diagnostic.hint);
  put_place(json, {diagnostic.file, diagnostic.line, diagnostic.column});
  return json;
}

Json change_json(const Change& change) {
  static constexpr const char* kinds[] = {"added", "removed", "changed"};
  Json json = json_object();
  json["change"] = kinds[static_cast<int>(change.kind)];
  put_if_any(json, "owner", change.fact.owner);
  put_if_any(json, "group", change.fact.group);
  json["name"] = change.fact.name;
  put_if_any(json, "value", change.fact.value);
  put_if_any(json, "before", change.before);
  return json;
}

Json deed_json(const TraceDeed& deed) {
  Json json = json_object();
  put_if_any(json, "actor", deed.actor);
  json["text"] = deed.text;
  put_place(json, deed.place);
  return json;
}

Json message_json(const Message& message) {
  Json json = json_object();
  json["sender"] = message.sender;
  json["receiver"] = message.receiver;
  json["content"] = message.content;
  return json;
}

Json step_json(const TraceStep& step) {
  Json json = json_object();
  json["state"] = step.state;
  json["deeds"] = json_array(step.deeds, deed_json);
  json["changes"] = json_array(step.changes, change_json);
  put_if_any(json, "messages", json_array(step.messages, message_json));
  put_if_any(json, "output", Json(step.output));
  put_if_any(json, "native", Json(step.native_lines));
  return json;
}

Json link_json(const TraceLink& link) {
  Json json = json_object();
  json["path"] = link.path;
  json["position"] = link.position;
  json["own_position"] = link.own_position;
  json["agents"] = link.agents;
  json["unrelated"] = link.unrelated;
  json["differences"] = json_array(link.differences, change_json);
  return json;
}

Json trace_json(const Trace& trace) {
  Json json = json_object(16);
  json["steps"] = json_array(trace.steps, step_json);
  json["loop"] = trace.loop ? Json(*trace.loop) : Json();
  if (trace.loop_step) {
    json["loop_step"] = step_json(*trace.loop_step);
  }
  json["stops"] = trace.stops;
  put_if_any(json, "stuck", json_array(trace.stuck, deed_json));
  put_if_any(json, "note", trace.note);
  if (trace.link) {
    json["link"] = link_json(*trace.link);
  }
  return json;
}

Json controller_node_json(const SavedControllerNode& node) {
  Json json = json_object();
  json["state"] = node.state;
  json["choice"] = node.choice;
  json["next"] = node.next;
  json["initial"] = node.is_initial;
  return json;
}

Json support_json(const Trace& trace) {
  Json json = json_object();
  json["steps"] =
      json_array(trace.steps, [](const TraceStep& step) { return Json{{"state", step.state}}; });
  json["loop"] = trace.loop ? Json(*trace.loop) : Json();
  return json;
}

Json row_json(const StrategyTable::Row& row) {
  Json json = json_object();
  json["when"] = json_array(row.when, [](const Fact& fact) {
    Json condition = json_object(3);
    condition["owner"] = fact.owner;
    condition["name"] = fact.name;
    condition["value"] = fact.value;
    return condition;
  });
  json["moves"] = row.moves;
  json["follow_up"] = row.is_follow_up;
  return json;
}

Json table_json(const StrategyTable& table) {
  return {{"goal", table.goal},      {"coalition", table.coalition},
          {"start", table.start},    {"decision_list", table.is_decision_list},
          {"whole", table.is_whole}, {"rows", json_array(table.rows, row_json)}};
}

Json explanation_json(const Explanation& explanation) {
  const std::vector<Trace>& traces = explanation.traces;
  Json json = trace_json(traces.empty() ? Trace{} : traces.front());
  put_if_any(json, "paths", json_array(traces | std::views::drop(1), trace_json));
  put_if_any(json, "support", json_array(explanation.support, support_json));
  json["omits"] = {{"side_runs", explanation.omits.side_runs},
                   {"continuations", explanation.omits.continuations}};
  if (!explanation.strategy.empty()) {
    static constexpr const char* checks[] = {"whole", "trusts-goal", "partial", "unchecked"};
    json["strategy"] = explanation.strategy;
    json["strategy_check"] = checks[static_cast<int>(explanation.strategy_check)];
  }
  if (explanation.table) {
    json["table"] = table_json(*explanation.table);
  }
  put_if_any(json, "controller", json_array(explanation.controller, controller_node_json));
  return json;
}

Json estimate_json(const Estimate& estimate) {
  Json json = json_object();
  json["runs"] = estimate.runs;
  json["successes"] = estimate.successes;
  if (estimate.kind == Estimate::Kind::Share) {
    json["value"] = estimate.share();
  } else {
    json["bounds"] = estimate.kind == Estimate::Kind::Least ? "min" : "max";
  }
  json["lower"] = estimate.lower;
  json["upper"] = estimate.upper;
  json["confidence"] = estimate.confidence;
  return json;
}

Json scope_json(const Scope& scope) {
  Json json = json_object();
  json["kind"] = to_string(scope.kind);
  put_if_any(json, "value", scope.value);
  json["text"] = summary_of(scope);
  return json;
}

void put_vacuity(Json& result, const Vacuity& vacuity) {
  const std::string advice = advice_on(vacuity);
  result["vacuity"] = explanation_of(vacuity) + (advice.empty() ? "" : "; " + advice);
  Json cause = Json::object();
  cause["kind"] = to_string(vacuity.kind);
  put_if_any(cause, "atom", vacuity.atom);
  put_if_any(cause, "hint", vacuity.hint);
  cause["text"] = summary_of(vacuity);
  result["cause"] = std::move(cause);
}

Json defect_json(const DefectResult& defect) {
  Json json = json_object(16);
  put_if_any(json, "agent", defect.agent);
  json["text"] = defect.text;
  put_if_any(json, "hint", defect.hint);
  put_place(json, defect.place);
  json["timing"] = to_string(defect.timing);
  put_if_any(json, "flag", defect.flag);
  json["runs"] = defect.traces;
  json["step"] = defect.step;
  put_if_any(json, "differences", json_array(defect.differences, change_json));
  put_if_any(json, "misfit", defect.misfit.value_or(""));
  return json;
}

Json coverage_json(const SearchCoverage& coverage) {
  Json json = json_object(16);
  json["complete"] = coverage.is_complete;
  json["all_steps"] = coverage.has_all_steps;
  json["plans"] = coverage.plans;
  json["plans_chosen"] = coverage.plans_chosen;
  json["states"] = std::to_string(coverage.states);
  json["runs"] = coverage.runs;
  json["steps"] = coverage.steps;
  json["longest_run"] = coverage.longest_run;
  put_if_any(json, "growth", coverage.growth);
  put_if_any(json, "ways_to_shrink", Json(coverage.ways_to_shrink));
  put_if_any(json, "complete_with", coverage.complete_with);
  return json;
}

Json result_json(const PropertyResult& result) {
  Json json = json_object(16);
  json["name"] = result.name;
  json["formula"] = result.formula;
  put_if_any(json, "question", result.question);
  json["requirement"] = result.is_requirement;
  put_place(json, result.place);
  json["verdict"] = to_string(result.verdict);
  put_if_any(json, "scope", json_array(result.scopes, scope_json));
  json["engine"] = result.engine;
  put_if_any(json, "confirmed_by", result.confirmed_by);
  put_reason(json, "reason", result.reason);
  if (result.vacuity) {
    put_vacuity(json, *result.vacuity);
  }
  if (result.quantity) {
    json["value"] = number_json(result.quantity->value);
    json["lower"] = number_json(result.quantity->lower);
    json["upper"] = number_json(result.quantity->upper);
    json["rounded"] = rounded_text(*result.quantity);
    put_if_any(json, "exact", result.quantity->exact);
  }
  put_if_any(json, "observed", result.observed);
  put_if_any(json, "misfit", result.misfit.value_or(""));
  if (result.estimate) {
    json["estimate"] = estimate_json(*result.estimate);
  }
  if (result.check) {
    json["built_in"] = true;
    json["findings"] = json_array(result.defects, defect_json);
    json["further_findings"] = result.further_defects;
  }
  if (result.evidence) {
    json["evidence"] = explanation_json(*result.evidence);
  }
  return json;
}

Json finding_json(const FindingResult& finding) {
  Json json = json_object();
  json["kind"] = finding.kind;
  json["subject"] = finding.subject;
  json["text"] = finding.text;
  Json answers = Json::object();
  for (const auto& [question, truth] : finding.answers) {
    answers[question] = truth == Truth::Unknown ? Json() : Json(truth == Truth::True);
  }
  put_if_any(json, "answers", std::move(answers));
  put_place(json, finding.place);
  return json;
}

Json remark_json(const RemarkResult& remark) {
  Json json = diagnostic_json(remark.diagnostic);
  if (remark.kind != Hazard::Kind::Warning) {
    json["kind"] = to_string(remark.kind);
  }
  put_if_any(json, "misfit", remark.misfit.value_or(""));
  if (remark.trace) {
    json["evidence"] = trace_json(*remark.trace);
  }
  return json;
}

void put_census(Json& run, const Census& census, const std::string& engine) {
  const char* key = census.reductions.empty() ? "incomplete" : "reduced";
  if (!census.complete) {
    run[key] = Json::object();
  }
  Json& counts = census.complete ? run : run[key];
  put_if_any(counts, "states", census.states);
  put_if_any(counts, "transitions", census.transitions);
  put_if_any(counts, "deadlocks", census.deadlocks);
  put_if_any(counts, "counted_by", engine);
  put_if_any(counts, "reductions", Json(census.reductions));
  put_reason(counts, "reason", census.complete ? Reason() : census.reason);
}

Json sampling_json(const Sampling& sampling) {
  Json json = json_object();
  json["seed"] = std::to_string(sampling.seed);
  json["runs"] = sampling.runs;
  json["step_limit"] = sampling.step_limit;
  json["steps"] = sampling.steps;
  json["scheduler"] = sampling.scheduler;
  put_reason(json, "reason", sampling.reason);
  return json;
}

Json run_json(const RunResult& run) {
  Json json = json_object(16);
  json["label"] = run.label;
  if (!run.swept.empty()) {
    json["parameters"] = run.swept;
    json["seconds"] = std::round(run.seconds * 1000) / 1000;
  }
  if (run.census) {
    put_census(json, *run.census, run.census_engine);
  }
  json["results"] = json_array(run.results, result_json);
  json["findings"] = json_array(run.findings, finding_json);
  json["remarks"] = json_array(run.remarks, remark_json);
  put_reason(json, "unsurveyed", run.unsurveyed);
  if (run.coverage) {
    json["coverage"] = coverage_json(*run.coverage);
  }
  if (run.sampling) {
    json["sampling"] = sampling_json(*run.sampling);
  }
  put_if_any(json, "traces", json_array(run.traces, trace_json));
  return json;
}

Json inputs_json(const Inputs& inputs) {
  Json json = json_object();
  json["language"] = inputs.language;
  json["parameters"] = inputs.parameters;
  json["flags"] = inputs.flags;
  json["property_files"] = inputs.property_files;
  json["formulas"] = inputs.formulas;
  json["fairness"] = inputs.fairness;
  put_if_any(json, "follow", inputs.follow);
  put_if_any(json, "follow_for", inputs.follow_for);
  if (inputs.run_length > 0) {
    json["run_length"] = inputs.run_length;
  }
  return json;
}

Json allowances_json(const Allowances& allowed) {
  Json names = Json::array();
  for (const auto& [name, member] : allowance_names) {
    if (allowed.*member) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json = json_object();
  json["schema"] = json_schema;
  json["command"] = report.command;
  json["model"] = report.model;
  json["inputs"] = inputs_json(report.inputs);
  put_if_any(json, "allow", allowances_json(report.allowed));
  json["runs"] = json_array(report.runs, run_json);
  json["diagnostics"] = json_array(report.diagnostics, diagnostic_json);
  json["seconds"] = std::round(report.seconds * 1000) / 1000;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace doxa
