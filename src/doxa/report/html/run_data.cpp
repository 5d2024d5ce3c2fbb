#include "doxa/report/html/data.hpp"

namespace doxa::html {
namespace {

Json library_data(const PlanLibrary& library, StringTable& strings) {
  Json goals = Json::array();
  for (const PlanLibrary::Goal& goal : library.goals) {
    Json plans = Json::array();
    for (const PlanLibrary::Plan& plan : goal.plans) {
      const Place place = place_of(plan.location);
      plans.push_back({{"text", strings.number_of(plan.text)},
                       {"file", strings.number_of(place.file)},
                       {"line", place.line},
                       {"column", place.column},
                       {"subgoals", plan.subgoals},
                       {"chosen", plan.was_chosen}});
    }
    goals.push_back(
        {{"name", goal.name}, {"initial", goal.is_initial}, {"plans", std::move(plans)}});
  }
  return {{"agents", library.agents}, {"goals", std::move(goals)}};
}

}  // namespace

Json run_data(const RunResult& run, const RunDetails& details, const Sources& sources,
              Shared& shared) {
  const auto one_trace = [&](const Trace& trace) {
    return trace_data(trace, details.traces.at(&trace), sources, shared);
  };
  const auto one_library = [&](const PlanLibrary& library) {
    return library_data(library, shared.strings);
  };
  Json data = Json::object();
  data["agents"] = details.agents;
  data["plans"] = {{"complete", details.is_coverage_complete},
                   {"libraries", json_array(details.libraries, one_library)}};
  data["graph"] =
      details.graph ? graph_data(*details.graph, shared) : Json{{"problem", details.why_no_graph}};
  data["graph"]["renamed"] = details.is_graph_renamed;
  data["results"] = json_array(run.results, [&](const PropertyResult& result) -> Json {
    static const Explanation no_evidence;
    const Explanation& evidence = result.evidence ? *result.evidence : no_evidence;
    return {{"requirement", requirement_data(details.requirements[&result - run.results.data()])},
            {"traces", json_array(evidence.traces, one_trace)},
            {"strategy", evidence.strategy}};
  });
  data["remarks"] = json_array(run.remarks, [&](const RemarkResult& remark) {
    return remark.trace ? one_trace(*remark.trace) : Json();
  });
  data["traces"] = json_array(run.traces, one_trace);
  return data;
}

}  // namespace doxa::html
