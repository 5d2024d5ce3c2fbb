// Decides whether runs of MCAPL, as ProjectRuns.java writes them, are runs of a model, step by
// step.
//
// usage: follows MODEL certain|exact|some|actions [FLAG=VALUE...] < RUNS
//
// A run has for each step "step MOVER", "offer MOVERS", lines "deed TEXT" and "note TEXT", and, if
// the beliefs and goals have changed, "facts" and lines "fact TEXT". The first step is the start.
// Last comes "end ends", "end goes on" or "end throws WHAT". With `exact`, the model must offer the
// same movers, and with `certain` only one step for each. With `actions`, only the deeds count.
// Each run is answered by one line: a verdict, a tab and a detail. "undecided" is the last.

#include <algorithm>
#include <ctime>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "doxa/lang/bdi/language.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {
namespace {

constexpr std::clock_t time_for_run = 2 * CLOCKS_PER_SEC;
/// Telling a step is slow, so the offer is not compared where there are more.
constexpr std::size_t max_offered = 64;
/// AJPF does not observe the first step or two, and then nor does the model.
constexpr std::size_t max_unobserved = 2;

using Texts = std::vector<std::string>;
using Facts = std::set<std::string>;

struct Step {
  std::string mover;
  std::string offer;
  Texts deeds;
  Texts notes;
  Facts facts;
};

struct Run {
  std::vector<Step> steps;
  std::string ending;
};

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// Without the names of variables, and without what the two write differently.
std::string plain(const std::string& text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool starts_word = i == 0 || !is_in_word(text[i - 1]);
    if (starts_word && (text[i] == '_' || (text[i] >= 'A' && text[i] <= 'Z'))) {
      while (i + 1 < text.size() && is_in_word(text[i + 1])) {
        ++i;
      }
      result += '_';
    } else if (text[i] != '"' && text[i] != '\'' && text.compare(i, 2, ",]") != 0) {
      result += text[i];
    }
  }
  return result;
}

/// The model tells an action with its results bound, where MCAPL has variables.
bool fits(std::string_view pattern, std::string_view text) {
  if (pattern.empty() || text.empty()) {
    return pattern == text;
  }
  if (pattern[0] == '_') {
    return fits(pattern.substr(1), text.substr(1)) || fits(pattern, text.substr(1));
  }
  return pattern[0] == text[0] && fits(pattern.substr(1), text.substr(1));
}

template <typename Range>
std::string joined(const Range& texts) {
  std::string all;
  for (const std::string& text : texts) {
    all += (all.empty() ? "" : " ") + text;
  }
  return all;
}

class Graph {
 public:
  struct Edge {
    State target;
    Step step;  ///< Empty until told() is asked.
    /// The model asks whether the run is over in a step of its own.
    bool is_question = false;
  };
  struct Node {
    std::vector<Edge> edges;
    std::vector<Hazard> hazards;  ///< Those that hide steps.
  };

  explicit Graph(const StateSpace& space)
      : narrator_(space.narrator()), steps_(space.width(), false) {}

  /// The edges of the empty state lead to the initial ones.
  Node& operator[](const State& state) {
    const auto [entry, is_new] = nodes_.try_emplace(state);
    if (is_new) {
      expand(state, entry->second);
    }
    return entry->second;
  }

  const Edge& told(const State& source, Edge& edge) {
    if (edge.step.mover.empty()) {
      read(source.empty() ? narrator_->describe_start(edge.target.data())
                          : narrator_->describe_step(source.data(), edge.target.data()),
           edge);
    }
    return edge;
  }

 private:
  void expand(const State& state, Node& node) {
    Stepper& stepper = narrator_->stepper();
    steps_.clear();
    if (state.empty()) {
      stepper.initial_states(steps_);
    } else {
      stepper.expand(state.data(), steps_);
    }
    std::ranges::copy_if(steps_.hazards(), std::back_inserter(node.hazards), &Hazard::hides_steps);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      node.edges.push_back({.target = State(steps_[i], steps_[i] + stepper.width())});
    }
  }

  void read(const StepStory& story, Edge& edge) {
    constexpr std::string_view failing = ", which fails";
    edge.step.mover = "environment";
    for (const Deed& deed : story.deeds) {
      if (deed.actor != "environment") {
        edge.step.mover = deed.actor;
      }
      if (deed.actor != "environment" && deed.text.starts_with("does ")) {
        edge.step.deeds.push_back(plain(deed.text));
      } else if (deed.text.starts_with("tries ") && deed.text.ends_with(failing)) {
        const std::size_t gap = deed.text.find(' ');
        edge.step.deeds.push_back(
            plain("does" + deed.text.substr(gap, deed.text.size() - gap - failing.size())));
      }
      edge.is_question = edge.is_question || deed.text.starts_with("is asked whether");
    }
    std::ranges::copy_if(story.output, std::back_inserter(edge.step.notes),
                         [](const std::string& line) { return line.starts_with("note "); });
    for (const Fact& fact : narrator_->describe(edge.target.data())) {
      if (fact.group == "belief" || fact.group == "goal") {
        edge.step.facts.insert(plain(fact.owner + " " + fact.group + " " + fact.name));
      }
    }
  }

  std::unique_ptr<Narrator> narrator_;
  StepList steps_;
  std::map<State, Node> nodes_;
};

/// Depth first, over the places that agree with the run so far.
class Search {
 public:
  Search(Graph& graph, const Run& run, const std::string& manner)
      : graph_(graph),
        run_(run),
        is_certain_(manner == "certain"),
        is_exact_(is_certain_ || manner == "exact"),
        is_loose_(manner == "actions") {
    for (const Step& step : run.steps) {
      deeds_.insert(deeds_.end(), step.deeds.begin(), step.deeds.end());
      doers_.resize(deeds_.size(), step.mover);
      notes_.insert(notes_.end(), step.notes.begin(), step.notes.end());
    }
  }

  std::pair<std::string, std::string> verdict() {
    const std::clock_t deadline = std::clock() + time_for_run;
    std::optional<Place> end = reach({});
    while (!end && !open_.empty()) {
      if (std::clock() > deadline) {
        return {"undecided", ""};
      }
      const auto [place, edge] = open_.back();
      open_.pop_back();
      end = follow(*place, graph_.told(place->state, *edge));
    }
    if (end) {
      return {end->branched ? "among" : "equal", run_.ending};
    }
    const std::string where = "step " + std::to_string(furthest_) + ": ";
    if (!stop_.empty()) {
      return {"stops", where + stop_};
    }
    return {"differs", where + "MCAPL: " + text_of(furthest_) + "; doxa: " + joined(departures_)};
  }

 private:
  /// How much of the run has been matched.
  struct Place {
    State state;
    std::size_t steps = 0;
    std::size_t deeds = 0;
    std::size_t notes = 0;
    bool branched = false;

    auto operator<=>(const Place&) const = default;
  };

  static std::string text_of(const Step& step) {
    return "{" + step.mover + "|" + step.offer + "|" + joined(step.deeds) + "|" +
           joined(step.notes) + "|" + joined(step.facts) + "}";
  }
  std::string text_of(std::size_t matched) const {
    if (is_loose_) {
      return matched < deeds_.size() ? deeds_[matched] : run_.ending;
    }
    return matched < run_.steps.size() ? text_of(run_.steps[matched]) : run_.ending;
  }

  bool is_matched(const Place& place) const {
    return is_loose_ ? place.deeds == deeds_.size() : place.steps == run_.steps.size();
  }

  bool is_end(const Place& place) {
    const Graph::Node& node = graph_[place.state];
    if (run_.ending.starts_with("throws")) {
      // The step that throws is not in the run, and it may be one that the model does not show.
      const bool is_early = place.state.empty() && run_.steps.size() <= max_unobserved;
      return (is_matched(place) || is_early) &&
             std::ranges::count(node.hazards, Hazard::Kind::Fault, &Hazard::kind) > 0;
    }
    return is_matched(place) &&
           (run_.ending == "goes on" ||
            (node.edges.empty() && node.hazards.empty() && place.notes == notes_.size()));
  }

  void depart(const Place& place, const std::string& text, bool is_stop = false) {
    const std::size_t matched = is_loose_ ? place.deeds : place.steps;
    if (matched > furthest_) {
      furthest_ = matched;
      departures_.clear();
      stop_.clear();
    }
    if (matched == furthest_ && is_stop) {
      stop_ = text;
    } else if (matched == furthest_ && departures_.size() < 4) {
      departures_.insert(text);
    }
  }

  bool offers_the_same(const Place& place, Graph::Node& node) {
    std::map<std::string, const State*> targets;
    std::set<std::string> movers;
    for (Graph::Edge& edge : node.edges) {
      if (graph_.told(place.state, edge).is_question) {
        return true;
      }
      movers.insert(edge.step.mover);
      if (*targets.emplace(edge.step.mover, &edge.target).first->second != edge.target &&
          is_certain_) {
        depart(place, "two steps of " + edge.step.mover);
        return false;
      }
    }
    if (!node.hazards.empty() || joined(movers) == run_.steps[place.steps].offer) {
      return true;
    }
    depart(place, "offers '" + joined(movers) + "'");
    return false;
  }

  /// Gives the place back if the run is admitted there.
  std::optional<Place> reach(const Place& found) {
    const auto [entry, is_new] = seen_.insert(found);
    const Place& place = *entry;
    if (!is_new) {
      return std::nullopt;
    }
    if (is_end(place)) {
      return place;
    }
    Graph::Node& node = graph_[place.state];
    for (const Hazard& hazard : node.hazards) {
      depart(place, hazard.message, true);
    }
    if (node.edges.empty()) {
      depart(place, "ends");
    } else if (!is_exact_ || place.state.empty() || is_matched(place) ||
               node.edges.size() > max_offered || offers_the_same(place, node)) {
      for (Graph::Edge& edge : node.edges) {
        open_.emplace_back(&place, &edge);
      }
    }
    return std::nullopt;
  }

  std::optional<Place> follow(const Place& place, const Graph::Edge& edge) {
    const std::size_t most = place.state.empty() && !is_loose_ ? max_unobserved : 0;
    for (std::size_t skipped = 0; skipped <= most; ++skipped) {
      Place next = place;
      next.state = edge.target;
      next.steps += skipped;
      next.branched = place.branched || graph_[place.state].edges.size() > 1;
      if (!take(edge, place.state.empty(), next)) {
        depart(place, text_of(edge.step));
      } else if (std::optional<Place> end = reach(next)) {
        return end;
      }
    }
    return std::nullopt;
  }

  bool take(const Graph::Edge& edge, bool is_start, Place& place) const {
    for (const std::string& deed : edge.step.deeds) {
      if (is_loose_ && deed.starts_with("does print(")) {
        continue;  // GOAL prints without the environment.
      }
      if (place.deeds == deeds_.size() || !fits(deeds_[place.deeds++], deed) ||
          (is_loose_ && doers_[place.deeds - 1] != edge.step.mover)) {
        return false;
      }
    }
    if (is_loose_) {
      return true;
    }
    for (const std::string& note : edge.step.notes) {
      if (place.notes == notes_.size() || notes_[place.notes++] != note) {
        return false;
      }
    }
    if (edge.is_question && !is_start) {
      return true;
    }
    if (place.steps >= run_.steps.size()) {
      return false;
    }
    const Step& step = run_.steps[place.steps++];
    std::size_t deeds = 0;
    for (std::size_t i = 0; i < place.steps; ++i) {
      deeds += run_.steps[i].deeds.size();
    }
    return (is_start || step.mover == edge.step.mover) && place.deeds == deeds &&
           step.facts == edge.step.facts;
  }

  Graph& graph_;
  const Run& run_;
  bool is_certain_;
  bool is_exact_;
  bool is_loose_;
  Texts deeds_;
  Texts doers_;
  Texts notes_;

  std::vector<std::pair<const Place*, Graph::Edge*>> open_;
  std::set<Place> seen_;
  std::size_t furthest_ = 0;
  std::set<std::string> departures_;
  std::string stop_;
};

bool read_run(std::istream& input, Run& run) {
  run = {};
  for (std::string line; std::getline(input, line);) {
    const std::string key = line.substr(0, line.find(' '));
    const std::string value = line.substr(std::min(key.size() + 1, line.size()));
    if (key == "end") {
      run.ending = value;
      return true;
    }
    if (key == "step") {
      Facts facts = run.steps.empty() ? Facts() : run.steps.back().facts;
      run.steps.push_back({.mover = value, .facts = std::move(facts)});
    } else if (key == "offer") {
      run.steps.back().offer = value;
    } else if (key == "deed") {
      run.steps.back().deeds.push_back(plain(value));
    } else if (key == "note") {
      run.steps.back().notes.push_back(value);
    } else if (key == "facts") {
      run.steps.back().facts.clear();
    } else if (key == "fact") {
      run.steps.back().facts.insert(plain(value));
    }
  }
  return false;
}

void answer(const Texts& words) {
  std::map<std::string, std::string> flags;
  for (std::size_t i = 3; i < words.size(); ++i) {
    const std::size_t sign = words[i].find('=');
    flags[words[i].substr(0, sign)] = words[i].substr(sign + 1);
  }
  const std::vector<Language> all = bdi::languages();
  Sources sources;
  Diagnostics diagnostics;
  const auto models = std::ranges::find(all, "ail", &Language::name)
                          ->load({sources.read(words.at(1)), sources, diagnostics, {}, flags});
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Error) {
      throw InputError(diagnostic);
    }
  }
  Graph graph(models.at(0)->space());
  for (Run run; read_run(std::cin, run);) {
    auto [verdict, detail] = Search(graph, run, words.at(2)).verdict();
    std::ranges::replace(detail, '\n', ' ');
    std::cout << verdict << '\t' << detail << '\n' << std::flush;
    if (verdict == "undecided") {
      return;
    }
  }
}

}  // namespace
}  // namespace doxa

int main(int count, char** words) try {
  doxa::answer({words, words + count});
} catch (const std::exception& error) {
  std::cerr << "follows: " << error.what() << '\n';
  return 2;
}
