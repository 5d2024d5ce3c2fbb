// Decides whether traces, which are lists of printed lines, are the output of runs of a model.
//
// A job on standard input has the lines "model PATH", perhaps "env PATH", "limit STATES", perhaps
// "exact", then for each trace its lines as "line TEXT" and "end complete" or "end cut", and last
// "done". The answer has "verdict NAME MATCHED" for each trace, each followed by lines "detail
// TEXT", and last "done". With "exact", the model must also have no output but the trace.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <iostream>
#include <map>
#include <optional>
#include <regex>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "doxa/lang/bdi/language.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {
namespace {

using Id = std::uint32_t;
constexpr Id nobody = ~Id{0};

struct Trace {
  std::vector<std::string> lines;
  bool is_complete = false;  ///< Otherwise it is the start of a longer one.
};

struct Job {
  std::string model;
  std::map<std::string, std::string> flags;
  std::size_t limit = 0;
  bool is_exact = false;
  std::vector<Trace> traces;
};

struct Verdict {
  std::string name;
  std::size_t matched = 0;
  std::set<std::string> details;
};

std::string escaped(const std::string& text) {
  std::string line;
  for (const char c : text) {
    line += c == '\\' ? "\\\\" : c == '\n' ? "\\n" : c == '\r' ? "\\r" : std::string(1, c);
  }
  return line;
}

/// Without what depends on the folder, or on counters that a whole JVM shares.
std::string normalised(std::string line) {
  struct Rule {
    std::string_view sign;  ///< Spares most lines the slow search.
    std::regex pattern;
    const char* replacement;
  };
  static const std::vector<Rule> rules = {
      {"Free", std::regex(R"(\b(_\d+)*Free\d)"), "_"},  // doxa keeps no names of variables.
      {"_", std::regex(R"(\b(_\d+)+)"), "_"},
      {"p__", std::regex(R"(\bp__\d+)"), "p__"},
      {"mid", std::regex(R"(\bmid\d+)"), "mid"},
      {"intention(", std::regex(R"(\bintention\(\d+)"), "intention(_"},
      {".asl", std::regex(R"((file:)?([\w./-]*/)?(\w+\.asl))"), "$3"},
  };
  for (const Rule& rule : rules) {
    if (line.find(rule.sign) != std::string::npos) {
      line = std::regex_replace(line, rule.pattern, rule.replacement);
    }
  }
  return line;
}

struct WordsHash {
  std::size_t operator()(const std::vector<Word>& words) const {
    std::uint64_t hash = 0;
    for (const Word word : words) {
      hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 29;
    }
    return hash;
  }
};

/// The states of a model that searches have reached, with what each step prints.
class Graph {
 public:
  struct Label {
    std::vector<Id> lines;
    Id mover = nobody;
  };
  struct Edge {
    Id target;
    const Label* label;
  };
  struct Node {
    const State* state = nullptr;
    bool is_expanded = false;
    std::vector<Edge> edges;
    std::vector<Hazard> hazards;  ///< Those that hide steps.
  };
  /// Its edges lead to the initial states.
  static constexpr Id root = 0;

  explicit Graph(const StateSpace& space)
      : narrator_(space.narrator()), agents_(space.agents()), steps_(space.width(), false) {
    nodes_.emplace_back();
  }

  const Node& operator[](Id id) {
    if (!nodes_[id].is_expanded) {
      expand(nodes_[id]);
    }
    return nodes_[id];
  }

  Id line_id(const std::string& line) {
    const auto [entry, is_new] = line_ids_.emplace(normalised(line), lines_.size());
    if (is_new) {
      lines_.push_back(entry->first);
    }
    return entry->second;
  }
  const std::string& line(Id id) const { return lines_[id]; }

  Id speaker(Id id) const {
    const auto found = std::ranges::find_if(
        agents_, [&](const std::string& name) { return lines_[id].starts_with("[" + name + "]"); });
    return found == agents_.end() ? nobody : static_cast<Id>(found - agents_.begin());
  }

 private:
  void expand(Node& node) {
    steps_.clear();
    if (node.state == nullptr) {
      narrator_->stepper().initial_states(steps_);
    } else {
      narrator_->stepper().expand(node.state->data(), steps_);
    }
    std::ranges::copy_if(steps_.hazards(), std::back_inserter(node.hazards), &Hazard::hides_steps);
    for (std::size_t i = 0, count = steps_.size(); i < count; ++i) {
      const auto [entry, is_new] =
          ids_.emplace(State(steps_[i], steps_[i] + narrator_->stepper().width()), nodes_.size());
      if (is_new) {
        nodes_.push_back({.state = &entry->first});
      }
      node.edges.push_back({entry->second, &label_of(node.state, entry->first)});
    }
    node.is_expanded = true;
  }

  // Narration is slow. An agent's state is one word, so steps that change the same words in the
  // same way print the same, whatever the other agents are at.
  const Label& label_of(const State* from, const State& to) {
    std::vector<Word> change;
    for (Word i = 0; from != nullptr && i < to.size(); ++i) {
      if ((*from)[i] != to[i]) {
        change.insert(change.end(), {i, (*from)[i], to[i]});
      }
    }
    if (const auto known = by_change_.find(change); known != by_change_.end()) {
      return *known->second;
    }
    Label& label = labels_.emplace_back();
    const StepStory story = from == nullptr ? narrator_->describe_start(to.data())
                                            : narrator_->describe_step(from->data(), to.data());
    for (const std::string& text : story.output) {
      label.lines.push_back(line_id(escaped(text)));
    }
    if (!change.empty()) {
      label.mover = mover_of(*from, to);
      by_change_.emplace(std::move(change), &label);
    }
    return label;
  }

  Id mover_of(const State& from, const State& to) {
    for (Id agent = 0; agent < agents_.size(); ++agent) {
      std::vector<Word> before;
      std::vector<Word> after;
      narrator_->stepper().view(from.data(), agent, before);
      narrator_->stepper().view(to.data(), agent, after);
      if (before != after) {
        return agent;
      }
    }
    return nobody;
  }

  std::unique_ptr<Narrator> narrator_;
  std::vector<std::string> agents_;
  StepList steps_;
  std::deque<Node> nodes_;
  std::unordered_map<State, Id, WordsHash> ids_;
  std::deque<Label> labels_;
  std::unordered_map<std::vector<Word>, const Label*, WordsHash> by_change_;
  std::vector<std::string> lines_;
  std::unordered_map<std::string, Id> line_ids_;
};

/// A search for one trace, over pairs of a state and the number of lines matched.
class Search {
 public:
  Search(Graph& graph, const Job& job, const Trace& trace)
      : graph_(graph), job_(job), is_complete_(trace.is_complete) {
    for (const std::string& line : trace.lines) {
      lines_.push_back(graph.line_id(line));
      speakers_.push_back(graph.speaker(lines_.back()));
    }
  }

  Verdict run() {
    reach(Graph::root, 0);
    while (!open_.empty() && (job_.is_exact || !is_admitted_)) {
      if (seen_.size() > job_.limit) {
        return {"undecided", furthest_, {"the search reached its limit"}};
      }
      const Place place = open_.back();
      open_.pop_back();
      visit(place);
    }
    is_admitted_ = is_admitted_ || can_spin_in_silence();
    if (!faults_.empty() && (job_.is_exact || !is_admitted_)) {
      return {"fault", furthest_, faults_};
    }
    if (!cutoffs_.empty() && (job_.is_exact || !is_admitted_)) {
      return {"undecided", furthest_, cutoffs_};
    }
    if (!is_admitted_) {
      return {"differs", furthest_, departures_[furthest_]};
    }
    if (job_.is_exact && !departures_.empty()) {
      return {"extra", departures_.begin()->first, departures_.begin()->second};
    }
    return {"same", furthest_, {}};
  }

 private:
  struct Place {
    Id node;
    Id matched;
  };

  void reach(Id node, Id matched) {
    if (seen_.insert((std::uint64_t{node} << 32) | matched).second) {
      open_.push_back({node, matched});
    }
  }

  void visit(const Place& place) {
    furthest_ = std::max<std::size_t>(furthest_, place.matched);
    const bool is_at_end = place.matched == lines_.size();
    if (is_at_end && !is_complete_) {
      is_admitted_ = true;
      return;
    }
    const Graph::Node& node = graph_[place.node];
    for (const Hazard& hazard : node.hazards) {
      (hazard.kind == Hazard::Kind::Fault ? faults_ : cutoffs_).insert(escaped(hazard.message));
    }
    if (is_at_end) {
      at_end_.push_back(place.node);
    }
    if (node.edges.empty() && node.hazards.empty()) {
      if (is_at_end) {
        is_admitted_ = true;
      } else {
        depart(place.matched, "(nothing more)");
      }
    }
    // The last to be reached is tried first: the agent whose line is next, and then by their turns.
    std::vector<Graph::Edge> edges = node.edges;
    std::ranges::stable_sort(edges, std::greater(), [&](const Graph::Edge& edge) {
      const auto rest = speakers_.begin() + place.matched;
      return std::find(rest, speakers_.end(), edge.label->mover) - rest;
    });
    for (const Graph::Edge& edge : edges) {
      follow(edge, place.matched);
    }
  }

  void follow(const Graph::Edge& edge, Id matched) {
    for (const Id line : edge.label->lines) {
      if (matched == lines_.size() && !is_complete_) {
        break;
      }
      if (matched == lines_.size() || lines_[matched] != line) {
        depart(matched, graph_.line(line));
        return;
      }
      ++matched;
    }
    reach(edge.target, matched);
  }

  void depart(std::size_t matched, const std::string& line) {
    furthest_ = std::max(furthest_, matched);
    if (job_.is_exact || matched == furthest_) {
      departures_[matched].insert(line);
    }
  }

  /// Whether the whole trace can lead to a state after which no run prints. A silent loop is not
  /// enough, since it may only keep another agent, or a timer, from its turn.
  bool can_spin_in_silence() {
    std::unordered_map<Id, std::vector<Id>> sources;
    std::vector<Id> work;
    for (const Id id : at_end_) {
      bool is_loud = !graph_[id].hazards.empty();
      for (const Graph::Edge& edge : graph_[id].edges) {
        is_loud = is_loud || !edge.label->lines.empty();
        sources[edge.target].push_back(id);
      }
      if (is_loud) {
        work.push_back(id);
      }
    }
    std::unordered_set<Id> loud(work.begin(), work.end());
    while (!work.empty()) {
      const Id id = work.back();
      work.pop_back();
      std::ranges::copy_if(sources[id], std::back_inserter(work),
                           [&](Id source) { return loud.insert(source).second; });
    }
    return loud.size() < at_end_.size();
  }

  Graph& graph_;
  const Job& job_;
  bool is_complete_;
  std::vector<Id> lines_;
  std::vector<Id> speakers_;

  std::unordered_set<std::uint64_t> seen_;
  std::vector<Place> open_;
  std::vector<Id> at_end_;
  bool is_admitted_ = false;
  std::size_t furthest_ = 0;
  /// What the model can print in place of the trace's next line, by the number of lines matched.
  std::map<std::size_t, std::set<std::string>> departures_;
  std::set<std::string> faults_;
  std::set<std::string> cutoffs_;
};

std::vector<Verdict> decide(const Job& job) {
  static const std::vector<Language> all = bdi::languages();
  const auto for_all = [&](const char* name, const std::string& message) {
    return std::vector<Verdict>(job.traces.size(), {name, 0, {escaped(message)}});
  };
  Sources sources;
  Diagnostics diagnostics;
  try {
    const auto models = std::ranges::find(all, "agentspeak", &Language::name)
                            ->load({sources.read(job.model), sources, diagnostics, {}, job.flags});
    for (const Diagnostic& diagnostic : diagnostics.all()) {
      if (diagnostic.severity == Severity::Error) {
        throw InputError(diagnostic);
      }
    }
    Graph graph(models.at(0)->space());
    std::vector<Verdict> verdicts;
    verdicts.reserve(job.traces.size());
    for (const Trace& trace : job.traces) {
      verdicts.push_back(Search(graph, job, trace).run());
    }
    return verdicts;
  } catch (const InputError& error) {
    return for_all("refused", error.what() + (": " + error.diagnostic().line_text));
  } catch (const std::exception& error) {
    return for_all("fault", error.what());
  }
}

std::optional<Job> read_job(std::istream& input) {
  Job job;
  Trace trace;
  for (std::string line; std::getline(input, line);) {
    const std::string key = line.substr(0, line.find(' '));
    const std::string value = line.substr(std::min(key.size() + 1, line.size()));
    if (key == "model") {
      job.model = value;
    } else if (key == "env") {
      job.flags["--env"] = value;
    } else if (key == "limit") {
      job.limit = std::stoul(value);
    } else if (key == "exact") {
      job.is_exact = true;
    } else if (key == "line") {
      trace.lines.push_back(value);
    } else if (key == "end") {
      trace.is_complete = value == "complete";
      job.traces.push_back(std::exchange(trace, {}));
    } else if (key == "done") {
      return job;
    }
  }
  return std::nullopt;
}

}  // namespace
}  // namespace doxa

int main() try {
  while (const std::optional<doxa::Job> job = doxa::read_job(std::cin)) {
    for (const doxa::Verdict& verdict : doxa::decide(*job)) {
      std::cout << "verdict " << verdict.name << ' ' << verdict.matched << '\n';
      for (const std::string& detail : verdict.details) {
        std::cout << "detail " << detail << '\n';
      }
    }
    std::cout << "done\n" << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << "admits: " << error.what() << '\n';
  return 2;
}
