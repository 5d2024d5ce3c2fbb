// Random specifications: the lowered system must be bisimilar to what a plain interpreter does, and
// the engines must give the verdicts that the definitions of the modalities give.

#include <gtest/gtest.h>

#include "doxa/lang/labs/model.hpp"
#include "doxa/lang/labs/syntax/parser.hpp"
#include "doxa/model/system/state_layout.hpp"
#include "lang/labs/naive_interpreter.hpp"
#include "lang/labs/random_specification.hpp"
#include "support/checking.hpp"
#include "support/random_scale.hpp"

namespace doxa::labs {
namespace {

constexpr std::size_t most_states = 250;

/// The value of each variable, by owner and name.
using Observation = std::map<std::pair<Value, std::string>, Value>;

struct LabelledGraph {
  std::size_t initial_count = 0;
  std::vector<Observation> labels;
  std::vector<std::set<std::size_t>> next;
};

struct NaiveGraph : LabelledGraph {
  std::vector<naive::World> worlds;
};

Observation observe(const Program& program, const naive::World& world) {
  Observation seen;
  for (const auto& [key, cells] : world.memory) {
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      seen[{key.first, cell_name(program.declarations[key.second], cell)}] = cells[cell];
    }
  }
  for (const auto& [key, copy] : world.copies) {
    const auto [tuple, agent] = key;
    const std::string name(program.declarations[program.tuples[tuple].variables[0]].name.text);
    seen[{agent, "put(" + name + ")"}] = copy.put;
    seen[{agent, "qry(" + name + ")"}] = copy.qry;
    seen[{agent, "rank(" + name + ")"}] = world.rank(tuple, agent);
  }
  seen[{naive::nobody, "(turn)"}] = world.turn;
  return seen;
}

std::optional<NaiveGraph> naive_graph(const Program& program, naive::Interpreter& interpreter) {
  NaiveGraph graph;
  std::map<std::string, std::size_t> numbers;
  const auto number = [&](naive::World& world) {
    Observation seen = observe(program, world);
    std::string key;
    for (const auto& [name, value] : seen) {
      key += std::to_string(value) + " ";
    }
    for (const naive::Rest& rest : world.rests) {
      key += rest.text() + " ";
    }
    const auto [entry, is_new] = numbers.emplace(key, graph.worlds.size());
    if (is_new) {
      graph.labels.push_back(std::move(seen));
      graph.worlds.push_back(std::move(world));
    }
    return entry->second;
  };
  for (naive::World& world : interpreter.initial_worlds().worlds) {
    number(world);
  }
  graph.initial_count = graph.worlds.size();
  for (std::size_t state = 0; state < graph.worlds.size(); ++state) {
    if (graph.worlds.size() > 2 * most_states) {
      return std::nullopt;
    }
    naive::Outcomes outcomes = interpreter.successors(graph.worlds[state]);
    graph.labels[state][{naive::nobody, "fault"}] = outcomes.has_fault;
    graph.labels[state][{naive::nobody, "P1"}] =
        interpreter.truth(graph.worlds[state], program.claims[0].predicate);
    graph.next.emplace_back();
    for (naive::World& world : outcomes.worlds) {
      graph.next[state].insert(number(world));
    }
  }
  return graph;
}

Observation observe(const System& system, const std::vector<Value>& values) {
  Observation seen{{{naive::nobody, "(turn)"}, 0}};
  for (VariableId id = 0; id < values.size(); ++id) {
    const Variable& variable = system.variables[id];
    const bool is_unset = !variable.value_names.empty() && values[id] == variable.range.low;
    if (!variable.is_input && variable.name != "(control)") {
      seen[{variable.owner ? Value{*variable.owner} : naive::nobody, variable.name}] =
          is_unset ? -128 : values[id];
    }
  }
  return seen;
}

std::optional<LabelledGraph> lowered_graph(Model& model) {
  const Formula first_atom = model.properties()[0].formula.operand();
  const std::unique_ptr<Stepper> stepper = model.space().stepper();
  StepList steps(model.space().width());
  std::vector<State> states;
  std::map<State, std::size_t> numbers;
  const auto number_all = [&] {
    std::set<std::size_t> found;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const State state(steps[i], steps[i] + model.space().width());
      if (numbers.emplace(state, states.size()).second) {
        states.push_back(state);
      }
      found.insert(numbers[state]);
    }
    return found;
  };
  stepper->initial_states(steps);
  LabelledGraph graph{number_all().size()};
  std::vector<bool> has_fault;
  while (graph.next.size() < states.size()) {
    if (states.size() > most_states) {
      return std::nullopt;
    }
    steps.clear();
    stepper->expand(states[graph.next.size()].data(), steps);
    has_fault.push_back(!steps.is_complete());
    graph.next.push_back(number_all());
  }
  const StateLayout layout(*model.system());
  for (std::size_t i = 0; i < states.size(); ++i) {
    Observation& seen =
        graph.labels.emplace_back(observe(*model.system(), layout.unpack(states[i].data())));
    seen[{naive::nobody, "fault"}] = has_fault[i];
    seen[{naive::nobody, "P1"}] =
        static_cast<Value>(evaluate(first_atom, states[i].data(), *stepper));
  }
  return graph;
}

/// Refines the partition of both graphs by label until it is stable.
bool are_bisimilar(const LabelledGraph& left, const LabelledGraph& right) {
  const LabelledGraph* graphs[] = {&left, &right};
  std::vector<std::size_t> classes[2];
  std::map<Observation, std::size_t> by_label;
  for (const int side : {0, 1}) {
    for (const Observation& label : graphs[side]->labels) {
      classes[side].push_back(by_label.emplace(label, by_label.size()).first->second);
    }
  }
  for (std::size_t before = 0, count = by_label.size(); count != before;) {
    std::map<std::pair<std::size_t, std::set<std::size_t>>, std::size_t> by_future;
    for (const int side : {0, 1}) {
      const std::vector<std::size_t> old = classes[side];
      for (std::size_t state = 0; state < old.size(); ++state) {
        std::set<std::size_t> future;
        for (const std::size_t next : graphs[side]->next[state]) {
          future.insert(old[next]);
        }
        classes[side][state] =
            by_future.emplace(std::pair(old[state], future), by_future.size()).first->second;
      }
    }
    before = std::exchange(count, by_future.size());
  }
  const auto initial = [&](int side) {
    const auto first = classes[side].begin();
    return std::set(first, first + static_cast<std::ptrdiff_t>(graphs[side]->initial_count));
  };
  return initial(0) == initial(1);
}

/// The modalities, each by its definition.
class NaiveJudge {
 public:
  NaiveJudge(const NaiveGraph& graph, naive::Interpreter& interpreter, std::optional<Value> steps)
      : graph_(graph), interpreter_(interpreter), steps_(steps), all_(graph.next.size(), true) {}

  bool holds(const Claim& claim) {
    const Flags misses = where(claim.predicate, 0);
    const auto long_run = steps_.value_or(std::ssize(all_));
    switch (claim.modality) {
      case Modality::Always:
        return !meets(within(steps_, all_), misses);
      case Modality::Eventually:
        return !meets(after(long_run, misses), misses);
      case Modality::Finally:
        return !meets(after(long_run, steps_ ? all_ : misses), misses);
      case Modality::Fairly:
        return !meets(within({}, misses), trapped(misses));
      case Modality::FairlyInf:
        return !meets(all_, trapped(misses));
      default:
        return scopes_pass(claim, misses);
    }
  }

 private:
  using Flags = std::vector<bool>;

  Flags where(const Term& predicate, int truth) {
    Flags flags;
    for (const naive::World& world : graph_.worlds) {
      flags.push_back(interpreter_.truth(world, predicate) == truth);
    }
    return flags;
  }

  static bool meets(const Flags& left, const Flags& right) {
    return !std::ranges::equal(left, right, [](bool a, bool b) { return !(a && b); });
  }

  /// The states after exactly that many steps, or up to that many, taken from states in `from`.
  Flags after(Value steps, const Flags& from, bool keeps_earlier = false) const {
    Flags now(all_.size());
    std::fill_n(now.begin(), graph_.initial_count, true);
    for (Value step = 0; step < steps; ++step) {
      Flags later = keeps_earlier ? now : Flags(all_.size());
      for (std::size_t state = 0; state < now.size(); ++state) {
        for (const std::size_t next : graph_.next[state]) {
          later[next] = later[next] || (now[state] && from[state]);
        }
      }
      if (std::exchange(now, later) == later) {
        break;
      }
    }
    return now;
  }

  Flags within(std::optional<Value> steps, const Flags& from) const {
    return after(steps.value_or(std::ssize(all_)), from, true);
  }

  /// The states from which no run leads out of `misses`, or to a stop.
  Flags trapped(Flags inside) const {
    for (Flags before; before != inside;) {
      before = inside;
      for (std::size_t state = 0; state < inside.size(); ++state) {
        const auto is_inside = [&](std::size_t next) { return before[next]; };
        inside[state] = before[state] && !graph_.next[state].empty() &&
                        std::ranges::all_of(graph_.next[state], is_inside);
      }
    }
    return inside;
  }

  /// Follows every run with a monitor.
  bool scopes_pass(const Claim& claim, const Flags& misses) {
    enum class Scope { Closed, Good, Bad };
    const Flags opens = where(claim.scope[0], 1);
    const Flags closes = where(claim.scope[1], 1);
    const bool needs_one = claim.modality == Modality::ThereIs;
    std::set<std::pair<std::size_t, Scope>> seen;
    std::vector<std::tuple<std::size_t, Scope, Value>> queue;
    queue.reserve(graph_.initial_count);
    for (std::size_t state = 0; state < graph_.initial_count; ++state) {
      queue.emplace_back(state, Scope::Closed, 0);
    }
    for (std::size_t i = 0; i < queue.size(); ++i) {
      auto [state, scope, depth] = queue[i];
      if (closes[state] && scope == Scope::Bad) {
        return false;
      }
      if (scope == Scope::Closed && opens[state]) {
        scope = needs_one ? Scope::Bad : Scope::Good;
      }
      if (closes[state]) {
        scope = Scope::Closed;
      } else if (scope != Scope::Closed && misses[state] != needs_one) {
        scope = needs_one ? Scope::Good : Scope::Bad;
      }
      for (const std::size_t next : graph_.next[state]) {
        if (depth != steps_ && seen.emplace(next, scope).second) {
          queue.emplace_back(next, scope, depth + 1);
        }
      }
    }
    return true;
  }

  const NaiveGraph& graph_;
  naive::Interpreter& interpreter_;
  std::optional<Value> steps_;
  Flags all_;
};

/// One random specification with random options, and both of its graphs if they are small.
struct RandomCase {
  RandomCase(std::uint64_t seed, bool faults)
      : random(seed, faults ? 1 : 0),
        source("random.labs", RandomSpecification(random, faults).text()),
        options{.round_robin = random.one_in(4),
                .sync = random.one_in(4),
                .many_agents = random.one_in(3) ? 2U : 9U},
        program(make_program(parse(source, {}, diagnostics), diagnostics)),
        interpreter(program, options) {
    const std::unique_ptr<Model> model = load_model(source, {}, options, diagnostics);
    lowered = model ? lowered_graph(*model) : throw InternalError(render(diagnostics.all()[0]));
    plain = lowered ? naive_graph(program, interpreter) : std::nullopt;
  }

  std::string description() const {
    return std::string(source.text()) + (options.round_robin ? " --fair" : "") +
           (options.sync ? " --sync" : "") + " crowd " + std::to_string(options.many_agents);
  }

  testing::Settings settings(std::optional<Value> steps) const {
    return {.flags = {{options.round_robin ? "--fair" : "--no-fair", ""},
                      {options.sync ? "--sync" : "--no-sync", ""},
                      {"--steps", std::to_string(steps.value_or(0))}}};
  }

  Random random;
  Source source;
  Options options;
  Diagnostics diagnostics;
  Program program;
  naive::Interpreter interpreter;
  std::optional<LabelledGraph> lowered;
  std::optional<NaiveGraph> plain;
};

TEST(LabsAgreement, LoweringIsBisimilarToAPlainInterpreter) {
  std::size_t states = 0;
  for (std::uint64_t seed = 0; seed < 200 * random_scale(); ++seed) {
    const RandomCase each(seed, seed % 2 == 0);
    if (each.plain) {
      states += each.plain->labels.size();
      ASSERT_TRUE(are_bisimilar(*each.lowered, *each.plain)) << "seed " << seed << "\n"
                                                             << each.description();
    }
  }
  EXPECT_GT(states, 2000 * random_scale());
}

TEST(LabsAgreement, VerdictsFollowTheDefinitions) {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 60 * random_scale(); ++seed) {
    RandomCase each(seed, false);
    const auto has_fault = [](const Observation& seen) {
      return seen.at({naive::nobody, "fault"}) != 0;
    };
    if (!each.plain || std::ranges::any_of(each.plain->labels, has_fault)) {
      continue;
    }
    const auto steps = seed % 2 == 0 ? std::nullopt : std::optional<Value>(1 + seed / 2 % 5);
    std::string expected;
    for (const Claim& claim : each.program.claims) {
      expected += NaiveJudge(*each.plain, each.interpreter, steps).holds(claim) ? 'H' : 'V';
    }
    testing::Settings settings = each.settings(steps);
    for (const char* engine : {"explicit", "bdd"}) {
      settings.engine = engine;
      const testing::Checked checked =
          testing::check_text("random.labs", std::string(each.source.text()), settings);
      ASSERT_EQ(checked.truths(), expected)
          << engine << ", seed " << seed << ", steps " << steps.value_or(0) << "\n"
          << each.description();
    }
    ++compared;
  }
  EXPECT_GT(compared, 20 * random_scale());
}

TEST(LabsAgreement, ExplicitAndBddEnginesAgreeDespiteFaults) {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 20 * random_scale(); ++seed) {
    const RandomCase each(seed, true);
    if (!each.plain) {
      continue;
    }
    std::vector<std::string> answers;
    testing::Settings settings = each.settings({});
    for (const char* engine : {"explicit", "bdd"}) {
      settings.engine = engine;
      const std::string text(each.source.text());
      answers.push_back(testing::check_text("random.labs", text, settings).verdicts() +
                        testing::explore_text("random.labs", text, settings).states());
    }
    ASSERT_EQ(answers[0], answers[1]) << "seed " << seed << "\n" << each.description();
    ++compared;
  }
  EXPECT_GT(compared, 5 * random_scale());
}

}  // namespace
}  // namespace doxa::labs
