// Decides whether traces, which are lists of printed lines, are the output of runs of a model.
//
// A job on standard input has the lines "model PATH", perhaps "env PATH", "limit SECONDS", perhaps
// "exact", then for each trace its lines as "line TEXT" and "end complete" or "end cut", and last
// "done". The answer has "verdict NAME MATCHED" for each trace, each followed by lines "detail
// TEXT", and last "done". With "exact", the model must also have no output but the trace.
// With "deeds", a trace also has a line for each action, message, choice of a plan and change of
// beliefs, as ProjectTraces.java writes them.
// Among a trace's lines, "sent FROM TO" tells when a message went. It only guides the search.

#include <algorithm>
#include <cstdint>
#include <ctime>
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
#include "observations.hpp"

namespace doxa {
namespace {

using Id = std::uint32_t;
constexpr Id nobody = 255;
using Agents = std::uint32_t;  ///< A set, by bits.

Agents only(Id agent) {
  return agent < 24 ? Agents{1} << agent : 0;
}

struct Trace {
  std::vector<std::string> lines;  ///< With hints among them.
  bool is_complete = false;        ///< Otherwise it is the start of a longer one.
};

struct Job {
  std::string model;
  std::map<std::string, std::string> flags;
  double limit = 0;  ///< CPU seconds for each stage of the search, for all traces together.
  bool is_exact = false;
  bool has_deeds = false;
  std::vector<Trace> traces;
};

struct Verdict {
  std::string name;
  std::size_t matched = 0;
  std::set<std::string> details;
};

/// A message as a line that no program can print, since escaped() leaves no line break.
std::string hint_of(const std::string& sender, const std::string& receiver) {
  return "[" + sender + "] " + receiver + "\n";
}

bool is_hint(const std::string& line) {
  return line.ends_with('\n');
}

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
      // doxa keeps no name for a free variable that has come out of another clause.
      {"Free", std::regex(R"(\b(_\d+)*Free\d)"), "_"},
      {"", std::regex(R"(([(\[,|])[A-Z]\d*(?=[)\],|]))"), "$1_"},
      // Jason gives the line on which the value of the left side was written.
      {"constraint_failed", std::regex(R"(code_line(\(\w+\),code_src\([^)]*\)| \w+))"),
       "code_line"},
      {"_", std::regex(R"(\b(_\d+)+)"), "_"},
      {"<no-value>", std::regex(R"(_\d+(?=<no-value>))"), "_"},
      {"p__", std::regex(R"(\bp__\d+)"), "p__"},
      {"mid", std::regex(R"(\b(sa)?mid\d+)"), "mid"},
      {"intention(", std::regex(R"(\bintention\(\d+)"), "intention(_"},
      // Jason prints a sum that has no value as it was written, and doxa with what it has of it.
      {"math.", std::regex(R"( \(.*math\.\w+\(.*\)$)"), " (no value)"},
      {"wait(", std::regex(R"(wait\(\d+\)\[)"), "wait(_)["},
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
  /// Nothing until a search asks, since narration is slow.
  using Output = std::optional<std::vector<Id>>;
  /// What steps share that change the same words in the same way.
  struct Change {
    Id mover = nobody;
    Agents others = 0;      ///< Those it reaches, with a message or a percept.
    bool is_local = false;  ///< Only the mover's word changes.
    Output* lines = nullptr;
  };
  struct Edge {
    Id source;
    Id target;
    Change* change;
  };
  struct Node {
    const State* state = nullptr;
    bool is_expanded = false;
    std::vector<Edge> edges;
    std::vector<Hazard> hazards;  ///< Those that hide steps.
  };
  /// Its edges lead to the initial states.
  static constexpr Id root = 0;

  Graph(const StateSpace& space, bool has_deeds)
      : narrator_(space.narrator()),
        agents_(space.agents()),
        steps_(space.width(), false),
        has_deeds_(has_deeds) {
    nodes_.emplace_back();
  }

  const Node& operator[](Id id) {
    if (!nodes_[id].is_expanded) {
      expand(id);
    }
    return nodes_[id];
  }

  const std::vector<Id>& printed(const Edge& edge) {
    Output& lines = *edge.change->lines;
    if (!lines) {
      const Word* const to = nodes_[edge.target].state->data();
      const StepStory story = edge.source == root
                                  ? narrator_->describe_start(to)
                                  : narrator_->describe_step(nodes_[edge.source].state->data(), to);
      lines.emplace();
      if (has_deeds_) {
        const Word* const from = edge.source == root ? nullptr : nodes_[edge.source].state->data();
        for (const std::string& text : observations(*narrator_, agents_, story, from, to)) {
          lines->push_back(line_id(escaped(text)));
        }
        return *lines;
      }
      for (const std::string& text : story.output) {
        lines->push_back(line_id(escaped(text)));
      }
      for (const Message& message : story.messages) {
        if (message.sender != message.receiver && message.sender != "df") {
          lines->push_back(line_id(hint_of(message.sender, message.receiver)));
        }
      }
    }
    return *lines;
  }

  Id line_id(const std::string& line) {
    if (const auto seen = raw_line_ids_.find(line); seen != raw_line_ids_.end()) {
      return seen->second;
    }
    const auto [entry, is_new] = line_ids_.emplace(normalised(line), lines_.size());
    if (is_new) {
      lines_.push_back(entry->first);
    }
    return raw_line_ids_[line] = entry->second;
  }
  const std::string& line(Id id) const { return lines_[id]; }

  Id speaker(Id id) const {
    const auto found = std::ranges::find_if(
        agents_, [&](const std::string& name) { return lines_[id].starts_with("[" + name + "]"); });
    return found == agents_.end() ? nobody : static_cast<Id>(found - agents_.begin());
  }

 private:
  void expand(Id id) {
    Node& node = nodes_[id];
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
      node.edges.push_back({id, entry->second, &change_of(node.state, entry->first)});
    }
    node.is_expanded = true;
  }

  Change& change_of(const State* from, const State& to) {
    if (from == nullptr || *from == to) {
      return unshared_.emplace_back(Change{.lines = &unshared_outputs_.emplace_back()});
    }
    std::vector<Word> key;
    for (Word i = 0; i < to.size(); ++i) {
      if ((*from)[i] != to[i]) {
        key.insert(key.end(), {i, (*from)[i], to[i]});
      }
    }
    const auto [entry, is_new] = changes_.try_emplace(key);
    Change& change = entry->second;
    if (is_new) {
      // A state ends in one word for each agent. How the mover's changes settles what is printed.
      const std::size_t first = to.size() - agents_.size();
      change.is_local = key.size() == 3 && key[0] >= first;
      change.mover = change.is_local ? static_cast<Id>(key[0] - first) : mover_of(*from, to);
      const std::size_t own = first + change.mover;
      change.lines = change.mover == nobody ? &unshared_outputs_.emplace_back()
                                            : &outputs_[{change.mover, (*from)[own], to[own]}];
      for (Id agent = 0; agent < agents_.size(); ++agent) {
        if (agent != change.mover && (*from)[first + agent] != to[first + agent]) {
          change.others |= only(agent);
        }
      }
    }
    return change;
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
  bool has_deeds_;
  std::deque<Node> nodes_;
  std::unordered_map<State, Id, WordsHash> ids_;
  std::unordered_map<std::vector<Word>, Change, WordsHash> changes_;
  std::deque<Change> unshared_;
  std::unordered_map<std::vector<Word>, Output, WordsHash> outputs_;
  std::deque<Output> unshared_outputs_;
  std::vector<std::string> lines_;
  std::unordered_map<std::string, Id> line_ids_;
  std::unordered_map<std::string, Id> raw_line_ids_;
};

enum class Manner { Guided, Lazy, Full };

/// A search for one trace, over pairs of a state and the number of lines matched.
///
/// A lazy search puts off an agent's silent, local steps until it has to print, to send, or to be
/// reached by another. It visits far fewer states, and a run that it finds is a real one. Only a
/// full search can tell that there is none. A guided search is a lazy one that follows the hints.
class Search {
 public:
  Search(Graph& graph, const Job& job, const Trace& trace, Manner manner)
      : graph_(graph),
        job_(job),
        is_complete_(trace.is_complete),
        manner_(manner),
        levels_(trace.lines.size() + 1) {
    for (const std::string& line : trace.lines) {
      if (counts(line)) {
        lines_.push_back(graph.line_id(line));
        speakers_.push_back(graph.speaker(lines_.back()));
      }
    }
  }

  Verdict run(std::clock_t deadline) {
    reach({Graph::root, 0});
    for (std::size_t visits = 1; job_.is_exact || !is_admitted_; ++visits) {
      const std::optional<Place> place = next_place();
      if (!place) {
        break;
      }
      if (visits % 32 == 0 && std::clock() > deadline) {
        departures_[furthest_].insert("(the search reached its limit)");
        return {"undecided", furthest_, departures_[furthest_]};
      }
      visit(*place);
    }
    is_admitted_ = is_admitted_ || can_spin_in_silence();
    if (!faults_.empty() && (job_.is_exact || !is_admitted_)) {
      return {"fault", furthest_, faults_};
    }
    if (!cutoffs_.empty() && (job_.is_exact || !is_admitted_)) {
      return {"unknown", furthest_, cutoffs_};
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
    /// In a lazy search, the agent that moves until it has done something that others can see.
    std::optional<Id> focus;
    /// Those who may catch up before the next step of the focus reaches them.
    Agents awaited = 0;

    bool operator==(const Place&) const = default;
  };
  /// The places with one number of lines matched.
  struct Level {
    std::vector<Place> open;
    std::size_t visits = 0;
  };
  struct PlaceHash {
    std::size_t operator()(const Place& place) const {
      return (((std::size_t{place.node} * 1009) + place.matched) * 257 +
              place.focus.value_or(256)) *
                 17 +
             place.awaited;
    }
  };

  bool counts(const std::string& line) const { return manner_ == Manner::Guided || !is_hint(line); }

  void reach(const Place& place) {
    if (seen_.insert(place).second) {
      levels_[place.matched].open.push_back(place);
    }
  }

  /// Depth first, but the levels take turns. A message that came too early may show only many lines
  /// later, and all that lies between must not be exhausted before that choice is revised.
  std::optional<Place> next_place() {
    constexpr std::size_t visits_in_turn = 128;
    Level* best = nullptr;
    for (Level& level : levels_) {
      if (!level.open.empty() &&
          (best == nullptr || level.visits / visits_in_turn <= best->visits / visits_in_turn)) {
        best = &level;
      }
    }
    if (best == nullptr) {
      return std::nullopt;
    }
    ++best->visits;
    const Place place = best->open.back();
    best->open.pop_back();
    return place;
  }

  void visit(const Place& place) {
    furthest_ = std::max<std::size_t>(furthest_, place.matched);
    const bool is_at_end = place.matched == lines_.size();
    if (is_at_end && !is_complete_) {
      is_admitted_ = true;
      return;
    }
    const Graph::Node& node = graph_[place.node];
    if (place.focus) {
      visit_focus(place, node);
      return;
    }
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
      return std::find(rest, speakers_.end(), edge.change->mover) - rest;
    });
    for (const Graph::Edge& edge : edges) {
      if (manner_ != Manner::Full && !is_at_end) {
        reach({place.node, place.matched, edge.change->mover});
      } else {
        follow(edge, place.matched);
      }
    }
  }

  void visit_focus(const Place& place, const Graph::Node& node) {
    const auto is_quiet = [&](const Graph::Edge& edge) {
      return edge.change->is_local && graph_.printed(edge).empty();
    };
    for (const Graph::Edge& edge : node.edges) {
      const Id mover = edge.change->mover;
      const bool may_move =
          place.awaited == 0 ? mover == place.focus : (place.awaited & only(mover)) != 0;
      if (may_move && is_quiet(edge)) {
        reach({edge.target, place.matched, place.focus, place.awaited});
      }
    }
    for (const Graph::Edge& edge : node.edges) {
      if (edge.change->mover == place.focus && !is_quiet(edge)) {
        if (edge.change->others != 0) {
          reach({place.node, place.matched, place.focus, place.awaited | edge.change->others});
        }
        follow(edge, place.matched);
      }
    }
  }

  void follow(const Graph::Edge& edge, Id matched) {
    for (const Id line : graph_.printed(edge)) {
      if (!counts(graph_.line(line))) {
        continue;
      }
      if (matched == lines_.size() && !is_complete_) {
        break;
      }
      if (matched == lines_.size() || lines_[matched] != line) {
        depart(matched, graph_.line(line));
        return;
      }
      ++matched;
    }
    reach({edge.target, matched});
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
        is_loud = is_loud || std::ranges::any_of(graph_.printed(edge), [&](Id line) {
                    return counts(graph_.line(line));
                  });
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
  Manner manner_;
  std::vector<Id> lines_;
  std::vector<Id> speakers_;

  std::unordered_set<Place, PlaceHash> seen_;
  std::vector<Level> levels_;
  std::vector<Id> at_end_;
  bool is_admitted_ = false;
  std::size_t furthest_ = 0;
  /// What the model can print in place of the trace's next line, by the number of lines matched.
  std::map<std::size_t, std::set<std::string>> departures_;
  std::set<std::string> faults_;
  std::set<std::string> cutoffs_;
};

std::vector<Verdict> search_all(const StateSpace& space, const Job& job) {
  Graph graph(space, job.has_deeds);
  // Each stage has the whole limit, and one trace may use up only the last.
  const auto after = [&](double share) {
    return std::clock() + static_cast<std::clock_t>(share * job.limit * CLOCKS_PER_SEC);
  };
  std::vector<Verdict> verdicts(job.traces.size());
  for (const Manner manner : {Manner::Guided, Manner::Lazy}) {
    const std::clock_t deadline = after(1);
    for (std::size_t i = 0; space.agents().size() > 1 && !job.is_exact && i < verdicts.size();
         ++i) {
      if (verdicts[i].name != "same") {
        verdicts[i] = Search(graph, job, job.traces[i], manner).run(std::min(deadline, after(0.5)));
      }
    }
  }
  const std::clock_t deadline = after(1);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (verdicts[i].name == "same") {
      continue;
    }
    Verdict full = Search(graph, job, job.traces[i], Manner::Full).run(deadline);
    if (full.name == "undecided" && !verdicts[i].name.empty()) {
      if (verdicts[i].name != "undecided") {
        verdicts[i].details.insert(
            "(a lazy search found no run, and a full one reached its limit)");
      }
      verdicts[i].name = full.name;
    } else {
      verdicts[i] = std::move(full);
    }
  }
  return verdicts;
}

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
    return search_all(models.at(0)->space(), job);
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
      job.limit = std::stod(value);
    } else if (key == "exact") {
      job.is_exact = true;
    } else if (key == "deeds") {
      job.has_deeds = true;
    } else if (key == "line") {
      trace.lines.push_back(value);
    } else if (key == "sent") {
      const std::size_t gap = value.find(' ');
      trace.lines.push_back(hint_of(value.substr(0, gap), value.substr(gap + 1)));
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
