#include "doxa/report/html/run_data.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/evidence/size_probe.hpp"
#include "doxa/model/relational.hpp"
#include "doxa/report/html/graph_data.hpp"
#include "doxa/report/html/requirement_data.hpp"
#include "doxa/report/html/trace_data.hpp"
#include "doxa/report/text/style.hpp"

namespace doxa::html {
namespace {

constexpr std::size_t most_states_drawn = 120;
constexpr std::size_t most_arrows_drawn = 300;
constexpr std::size_t most_graphs_drawn = 8;
constexpr std::size_t most_states_for_coverage = 200'000;

// The page may explore until a quick command has taken this long, or for a share of a slow one.
constexpr double unnoticed_seconds = 0.5;
constexpr double share_for_surveys = 0.02;

class RunWriter {
 public:
  RunWriter(const RunResult& run, const StateSpace& space, const Sources& sources, double seconds,
            Shared& shared)
      : run_(run),
        space_(space),
        sources_(sources),
        shared_(shared),
        allowance_(std::max(unnoticed_seconds - seconds, share_for_surveys * seconds)) {}

  Data write(std::span<const Property> properties) {
    Data data = Data::object();
    data["agents"] = space_.agents();
    data["plans"] = plans_data();
    data["graph"] = drawing_data();
    data["results"] = Data::array();
    for (std::size_t i = 0; i < run_.results.size(); ++i) {
      data["results"].push_back(result_data(run_.results[i], properties[i].formula));
    }
    data["remarks"] = Data::array();
    for (const RemarkResult& remark : run_.remarks) {
      data["remarks"].push_back(remark.trace ? trace_data(*remark.trace) : Data());
    }
    data["traces"] = traces_data(run_.traces);
    return data;
  }

 private:
  Stepper& stepper() {
    if (!stepper_) {
      const RelationalSpace* relational = relational_view(space_);
      stepper_ = relational != nullptr ? relational->relational_stepper(false) : space_.stepper();
    }
    return *stepper_;
  }

  Data trace_data(const Trace& trace) {
    Data data = TraceWriter(shared_.strings, shared_.excerpts, sources_)
                    .write(trace, space_.traits().omits_changes ? &stepper() : nullptr);
    data["nodes"] = graph_ && !relational_view(space_) ? nodes_on(trace, *graph_) : State();
    return data;
  }

  Data traces_data(const std::vector<Trace>& traces) {
    Data all = Data::array();
    for (const Trace& trace : traces) {
      all.push_back(trace_data(trace));
    }
    return all;
  }

  Data result_data(const PropertyResult& result, const Formula& formula) {
    static const Explanation no_evidence;
    const Explanation& evidence = result.evidence ? *result.evidence : no_evidence;
    std::optional<EvidenceValues> values;
    if (!evidence.traces.empty()) {
      values.emplace(evidence.traces, space_, stepper());
    }
    return {{"requirement", requirement_data(formula, result.verdict, values ? &*values : nullptr)},
            {"traces", traces_data(evidence.traces)},
            {"strategy", evidence.strategy}};
  }

  Survey timed_survey(const StateSpace& space, std::size_t most_states) {
    const double started = processor_seconds();
    const Survey found = survey(space, most_states, allowance_ - shared_.survey_seconds);
    shared_.survey_seconds += processor_seconds() - started;
    return found;
  }

  /// Only an engine that lists each state in this process leaves the model with full coverage. A
  /// model with findings may be searched in a child process, and its findings then say what is
  /// unused.
  bool has_listed_all() const {
    return !space_.traits().has_findings && run_.census && run_.census->complete &&
           (run_.census_engine == "explicit" || run_.census_engine == "prob");
  }

  Data library_data(const PlanLibrary& library) {
    Data goals = Data::array();
    for (const PlanLibrary::Goal& goal : library.goals) {
      Data plans = Data::array();
      for (const PlanLibrary::Plan& plan : goal.plans) {
        const Place place = place_of(plan.location);
        plans.push_back({{"text", shared_.strings.number_of(plan.text)},
                         {"file", shared_.strings.number_of(place.file)},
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

  Data plans_data() {
    std::vector<PlanLibrary> libraries = space_.plan_libraries();
    bool is_complete = has_listed_all();
    if (!is_complete && has_unchosen_plan(libraries)) {
      is_complete = timed_survey(space_, most_states_for_coverage).end == Survey::End::Complete;
      libraries = space_.plan_libraries();
    }
    Data all = Data::array();
    for (const PlanLibrary& library : libraries) {
      all.push_back(library_data(library));
    }
    return {{"complete", is_complete}, {"libraries", std::move(all)}};
  }

  static bool has_unchosen_plan(const std::vector<PlanLibrary>& libraries) {
    for (const PlanLibrary& library : libraries) {
      for (const PlanLibrary::Goal& goal : library.goals) {
        if (!std::ranges::all_of(goal.plans, &PlanLibrary::Plan::was_chosen)) {
          return true;
        }
      }
    }
    return false;
  }

  /// Why the space is not drawn; empty if it is small enough.
  std::string obstacle_to_drawing(const StateSpace& space) {
    std::string too_large =
        fmt::format("It has more than {} states, too many to draw.", most_states_drawn);
    const std::string digits = run_.census ? run_.census->states : "";
    const bool has_many = digits.size() > 9 || std::stoul('0' + digits) > most_states_drawn;
    if (has_many) {
      return too_large;
    }
    if (shared_.outlines.size() == most_graphs_drawn) {
      return fmt::format("Only the first {} graphs are drawn.", most_graphs_drawn);
    }
    if (run_.census && run_.census->complete) {
      return {};
    }
    switch (timed_survey(space, most_states_drawn).end) {
      case Survey::End::TooLarge:
        return too_large;
      case Survey::End::TooSlow:
        return "Listing its states would have taken too long.";
      default:
        return {};
    }
  }

  Data drawing_data() {
    const RelationalSpace* relational = relational_view(space_);
    const StateSpace& drawn = relational != nullptr ? relational->classes() : space_;
    if (const std::string obstacle = obstacle_to_drawing(drawn); !obstacle.empty()) {
      return {{"problem", obstacle}};
    }
    try {
      graph_.emplace(drawn, graph_budget_.emplace(Limits{2, most_states_drawn}));
    } catch (const Stopped&) {
      return {{"problem", "Listing its steps would have taken too long."}};
    }
    const Arrows arrows = arrows_of(*graph_);
    if (graph_->size() == 0 || arrows.size() > most_arrows_drawn) {
      graph_.reset();
      return {{"problem", arrows.empty() ? "There is no initial state."
                                         : fmt::format("It has {}, too many to draw.",
                                                       counted(arrows.size(), "transition"))}};
    }
    Data data = graph_data(*graph_, shared_.strings);
    data["renamed"] = relational != nullptr;
    data["partial"] = std::ranges::any_of(graph_->hazards(), &Hazard::hides_steps);
    data["layout"] = shared_.outlines.size();
    shared_.outlines.push_back(outline_for_layout(graph_->size(), graph_->initial_count(), arrows));
    return data;
  }

  const RunResult& run_;
  const StateSpace& space_;
  const Sources& sources_;
  Shared& shared_;
  double allowance_;
  std::unique_ptr<Stepper> stepper_;
  std::optional<Budget> graph_budget_;
  std::optional<StateGraph> graph_;
};

}  // namespace

Data run_data(const RunResult& run, const StateSpace& space, std::span<const Property> properties,
              const Sources& sources, double seconds, Shared& shared) {
  return RunWriter(run, space, sources, seconds, shared).write(properties);
}

}  // namespace doxa::html
