#include <fmt/core.h>

#include "doxa/base/typography.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/report/json.hpp"
#include "doxa/report/json_values.hpp"

namespace doxa {
namespace {

/// A value in a saved report. It knows the way to itself, to say where something is wrong.
class Saved {
 public:
  Saved(const Json& json, std::string way, const Source& source)
      : json_(json), way_(std::move(way)), source_(source) {}

  bool has(const char* key) const { return json_.contains(key) && !json_[key].is_null(); }

  Saved operator[](const char* key) const {
    require(json_.is_object() && json_.contains(key), fmt::format("an object with \"{}\"", key));
    return {json_[key], fmt::format("{}.{}", way_, key), source_};
  }

  /// The items of an array that may be absent.
  std::vector<Saved> items(const char* key) const {
    std::vector<Saved> all;
    if (has(key)) {
      const Saved array = (*this)[key];
      array.require(array.json_.is_array(), "an array");
      for (const Json& item : array.json_) {
        all.emplace_back(item, fmt::format("{}[{}]", array.way_, all.size()), source_);
      }
    }
    return all;
  }

  std::string text() const {
    require(json_.is_string(), "a string");
    return json_.get<std::string>();
  }
  std::string text_or_nothing(const char* key) const { return has(key) ? (*this)[key].text() : ""; }

  std::size_t number() const {
    require(json_.is_number_unsigned(), "a whole number");
    return json_.get<std::size_t>();
  }

  bool flag(const char* key, bool otherwise) const {
    if (!has(key)) {
      return otherwise;
    }
    (*this)[key].require(json_[key].is_boolean(), "true or false");
    return json_[key].get<bool>();
  }

  std::vector<std::string> texts(const char* key) const {
    return transformed(items(key), &Saved::text);
  }

  std::map<std::string, std::string> named_texts(const char* key) const {
    std::map<std::string, std::string> all;
    if (has(key)) {
      const Saved object = (*this)[key];
      object.require(object.json_.is_object(), "an object");
      for (const auto& entry : object.json_.items()) {
        all[entry.key()] = Saved(entry.value(), object.way_ + '.' + entry.key(), source_).text();
      }
    }
    return all;
  }

  std::map<std::string, std::int64_t> named_integers(const char* key) const {
    std::map<std::string, std::int64_t> all;
    if (has(key)) {
      const Saved object = (*this)[key];
      object.require(object.json_.is_object(), "an object");
      for (const auto& entry : object.json_.items()) {
        object.require(entry.value().is_number_integer(), "an object of whole numbers");
        all[entry.key()] = entry.value().get<std::int64_t>();
      }
    }
    return all;
  }

  /// The enumerator that to_string() spells as this value.
  template <typename Enum>
  Enum one_of(std::initializer_list<Enum> choices) const {
    for (const Enum choice : choices) {
      if (to_string(choice) == text()) {
        return choice;
      }
    }
    refuse(fmt::format("a word such as \"{}\"", to_string(*choices.begin())));
  }

  void require(bool condition, const std::string& expected) const {
    if (!condition) {
      refuse(expected);
    }
  }

 private:
  [[noreturn]] void refuse(const std::string& expected) const {
    throw InputError(Diag::SavedResults, source_.at(0),
                     fmt::format("{} should be {}", way_.empty() ? "this file" : way_, expected),
                     "replay reads what 'doxa check --json' or 'doxa run --json' wrote");
  }

  const Json& json_;
  std::string way_;
  const Source& source_;
};

Trace read_trace(const Saved& saved) {
  Trace trace;
  for (const Saved& step : saved.items("steps")) {
    trace.steps.push_back({step["state"].text()});
    for (const Saved& deed : step.items("deeds")) {
      trace.steps.back().deeds.push_back({deed.text_or_nothing("actor"), deed["text"].text()});
    }
  }
  saved["steps"].require(!trace.steps.empty(), "an array of one step or more");
  if (saved.has("loop")) {
    trace.loop = saved["loop"].number();
  }
  trace.stops = saved.flag("stops", false);
  trace.note = saved.text_or_nothing("note");
  if (saved.has("link")) {
    const Saved link = saved["link"];
    trace.link = {link["path"].number(), link["position"].number(), link["own_position"].number(),
                  link.texts("agents"), link.flag("unrelated", false)};
  }
  return trace;
}

StrategyTable read_table(const Saved& saved) {
  StrategyTable table{saved["goal"].text(),
                      saved.texts("coalition"),
                      saved["start"].text(),
                      {},
                      saved.flag("decision_list", false),
                      saved.flag("whole", true)};
  for (const Saved& row : saved.items("rows")) {
    table.rows.push_back({{}, row.texts("moves"), row.flag("follow_up", false)});
    row.require(table.rows.back().moves.size() == table.coalition.size(),
                "a row with a move for each member");
    for (const Saved& fact : row.items("when")) {
      table.rows.back().when.push_back(
          {fact["owner"].text(), {}, fact["name"].text(), fact["value"].text()});
    }
  }
  return table;
}

DefectResult read_defect(const Saved& saved, std::size_t runs) {
  using enum DefectResult::Timing;
  DefectResult defect{saved.text_or_nothing("agent"), saved["text"].text(),
                      saved.text_or_nothing("hint")};
  if (saved.has("file")) {
    defect.place = {saved["file"].text(), static_cast<std::uint32_t>(saved["line"].number()),
                    static_cast<std::uint32_t>(saved["column"].number())};
  }
  defect.timing = saved["timing"].one_of({Any, Realistic, Unusual, UnusualSoFar});
  defect.flag = saved.text_or_nothing("flag");
  for (const Saved& run : saved.items("runs")) {
    run.require(run.number() < runs, "the number of a run of the evidence");
    defect.traces.push_back(run.number());
  }
  return defect;
}

PropertyResult read_result(const Saved& saved) {
  PropertyResult result{saved["name"].text(), saved["formula"].text(),
                        saved.text_or_nothing("question"), saved.flag("requirement", true)};
  result.verdict = saved["verdict"].one_of(
      {Verdict::Holds, Verdict::Violated, Verdict::Unknown, Verdict::Vacuous});
  if (saved.has("cause")) {
    using enum Vacuity::Kind;
    const Saved cause = saved["cause"];
    result.vacuity = {cause["kind"].one_of({NoInitialState, NoFairRun, EveryRunStops, SomeRunsStop,
                                            UnfairStates, NobodyAtStart, ImpossibleAtom}),
                      cause.text_or_nothing("atom"), cause.text_or_nothing("hint")};
  } else if (result.verdict == Verdict::Holds && saved.has("vacuity")) {
    result.verdict = Verdict::Vacuous;  // Schema 1 had no word for it.
  }
  result.engine = saved.text_or_nothing("engine");
  if (saved.flag("built_in", false)) {
    using enum Check;
    result.check = saved["name"].one_of(
        {FailedGoal, NoPlan, UnknownAction, Exception, LostMessage, Stuck, Race});
  }
  if (!saved.has("evidence")) {
    return result;
  }
  const Saved evidence = saved["evidence"];
  result.evidence = {.omits = {true, true}, .strategy = evidence.texts("strategy")};
  if (evidence.has("omits")) {
    result.evidence->omits = {evidence["omits"].flag("side_runs", true),
                              evidence["omits"].flag("continuations", true)};
  }
  if (evidence.has("table")) {
    result.evidence->table = read_table(evidence["table"]);
  }
  result.evidence->support = transformed(evidence.items("support"), read_trace);
  for (const Saved& node : evidence.items("controller")) {
    std::vector<std::size_t> next = transformed(node.items("next"), &Saved::number);
    result.evidence->controller.push_back({node["state"].text(), node["choice"].number(),
                                           std::move(next), node.flag("initial", false)});
  }
  if (!evidence.items("steps").empty()) {
    result.evidence->traces.push_back(read_trace(evidence));
  }
  for (const Saved& path : evidence.items("paths")) {
    result.evidence->traces.push_back(read_trace(path));
  }
  for (const Saved& finding : saved.items("findings")) {
    result.defects.push_back(read_defect(finding, result.evidence->traces.size()));
  }
  return result;
}

Diag saved_kind(const Saved& remark) {
  using enum Diag;
  return remark.has("code")
             ? remark["code"].one_of({Fault, Overflow, Cutoff, RunWarning, Deadlock, Vacuous, Info})
             : Info;
}

RunResult read_run(const Saved& saved) {
  RunResult run{saved["label"].text()};
  run.swept = saved.named_integers("parameters");
  run.results = transformed(saved.items("results"), read_result);
  for (const Saved& remark : saved.items("remarks")) {
    const Severity severity =
        remark["severity"].one_of({Severity::Error, Severity::Warning, Severity::Note});
    run.remarks.push_back({{saved_kind(remark), severity, remark["message"].text()}});
    if (remark.has("evidence")) {
      run.remarks.back().trace = read_trace(remark["evidence"]);
    }
  }
  run.traces = transformed(saved.items("traces"), read_trace);
  return run;
}

Json parse_saved(const Source& source) {
  source.at(0, source.text().size()).require_utf8();
  constexpr int deepest = 64;
  const auto refuse_depth = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest) {
      throw InputError(Diag::SavedResults, source.at(0),
                       "this is nested more deeply than any saved result");
    }
    return true;
  };
  try {
    return Json::parse(source.text(), refuse_depth);
  } catch (const Json::parse_error& error) {
    const std::size_t offset =
        std::min(std::max<std::size_t>(error.byte, 1) - 1, source.text().size());
    throw InputError(Diag::SavedResults, source.at(offset), "this is not valid JSON",
                     hint_for_character(source.text().substr(offset)));
  } catch (const Json::out_of_range&) {
    throw InputError(Diag::SavedResults, source.at(0), "this holds a number that is too large");
  }
}

}  // namespace

Report read_saved_report(const Source& source) {
  const Json json = parse_saved(source);
  const Saved saved(json, "", source);
  const std::size_t schema = saved["schema"].number();
  if (schema < 1 || schema > json_schema) {
    throw InputError(Diag::SavedResults, source.at(0),
                     fmt::format("these results have schema {}, and this doxa reads "
                                 "schemas 1 to {}",
                                 schema, json_schema));
  }
  Report report{saved.text_or_nothing("command"), saved["model"].text()};
  report.schema = static_cast<int>(schema);
  if (saved.has("inputs")) {
    const Saved inputs = saved["inputs"];
    report.inputs = {inputs.text_or_nothing("language"), inputs.named_texts("parameters"),
                     inputs.named_texts("flags"),        inputs.texts("property_files"),
                     inputs.texts("formulas"),           inputs.texts("fairness"),
                     inputs.text_or_nothing("follow"),   inputs.text_or_nothing("follow_for")};
    report.inputs.run_length = inputs.has("run_length") ? inputs["run_length"].number() : 0;
  }
  report.runs = transformed(saved.items("runs"), read_run);
  return report;
}

}  // namespace doxa
