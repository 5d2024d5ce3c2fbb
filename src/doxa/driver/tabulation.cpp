#include "doxa/driver/tabulation.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "doxa/evidence/listed_graph.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_table_entries = 4'000'000;

class TableModel : public Model {
 public:
  TableModel(Model& original, System system)
      : original_(original), system_(std::move(system)), space_(system_) {}

  const StateSpace& space() const override { return space_; }
  const System* system() const override { return &system_; }
  Vocabulary& vocabulary() override { return original_.vocabulary(); }
  std::vector<Property> properties() override { return {}; }

 private:
  Model& original_;
  System system_;
  SystemSpace space_;
};

/// Variable 0 is the state's number. Each further one numbers what an agent sees in that state.
class Tabulator {
 public:
  Tabulator(const Subject& subject, const ListedGraph& graph, Budget& budget)
      : space_(subject.model->space()), graph_(graph), budget_(budget) {
    std::vector<Formula> formulas = subject.fairness;
    for (const Property& property : subject.properties) {
      formulas.push_back(property.formula);
    }
    add_variable("state", [](Word id) { return id; });
    add_agents(std::ranges::any_of(formulas, &Formula::contains_knowledge));
    add_initial_states();
    add_transitions();
    for (const Formula& atom : subformulas_of(Formula::make(Op::And, formulas), Op::Atom)) {
      add_atom(atom.atom_id());
    }
  }

  System take() { return std::move(system_); }

 private:
  /// The expression that is `value_in(id)` in the state `id`.
  Expr column(const std::function<Value(Word)>& value_in) {
    budget_.check();
    std::vector<Expr> entries;
    entries.reserve(graph_.size());
    for (Word id = 0; id < graph_.size(); ++id) {
      entries.push_back(system_.expressions.constant(value_in(id)));
    }
    return system_.expressions.select(system_.read(0), std::move(entries));
  }

  VariableId add_variable(std::string name, const std::function<Value(Word)>& value_in) {
    std::vector<Value>& values = values_.emplace_back();
    Value highest = 0;
    for (Word id = 0; id < graph_.size(); ++id) {
      highest = std::max(highest, values.emplace_back(value_in(id)));
    }
    return system_.add_variable({.name = std::move(name), .range = {0, highest}});
  }

  void add_agents(bool needs_views) {
    system_.traits.has_views = needs_views && space_.traits().has_views;
    for (const std::string& name : space_.agents()) {
      const auto agent = static_cast<AgentId>(system_.agents.size());
      system_.agents.push_back({name});
      if (!system_.traits.has_views) {
        continue;
      }
      std::map<std::vector<Word>, Value> numbers;
      system_.agents.back().view.push_back(add_variable("view of " + name, [&](Word id) {
        std::vector<Word> seen;
        graph_.stepper().view(graph_.state(id), agent, seen);
        return numbers.emplace(std::move(seen), numbers.size()).first->second;
      }));
    }
  }

  void add_initial_states() {
    Expressions& expressions = system_.expressions;
    std::vector<Expr> conditions{
        expressions.less(system_.read(0), expressions.constant(graph_.initial_count()))};
    for (VariableId variable = 1; variable < values_.size(); ++variable) {
      const Expr value = column([&](Word id) { return values_[variable][id]; });
      conditions.push_back(expressions.equal(system_.read(variable), value));
    }
    system_.initial = expressions.all(std::move(conditions));
  }

  std::vector<Word> successors_of(Word id, bool stops_repeat) const {
    std::set<Word> targets;
    for (const StateGraph::Choice& choice : graph_.choices(id)) {
      for (const StateGraph::Outcome& outcome : graph_.outcomes(choice)) {
        targets.insert(outcome.target);
      }
    }
    if (targets.empty() && stops_repeat) {
      return {id};
    }
    return {targets.begin(), targets.end()};
  }

  /// Transition k leads each state to its successor number k.
  void add_transitions() {
    const bool stops_repeat = space_.traits().stops_repeat;
    std::vector<std::vector<Word>> successors;
    std::size_t most = 0;
    for (Word id = 0; id < graph_.size(); ++id) {
      most = std::max(most, successors.emplace_back(successors_of(id, stops_repeat)).size());
    }
    if (most * graph_.size() * values_.size() > most_table_entries) {
      throw Stopped(StopReason::States);
    }
    for (std::size_t k = 0; k < most; ++k) {
      Command command;
      for (VariableId variable = 0; variable < values_.size(); ++variable) {
        const Expr next = column([&](Word id) {
          return k < successors[id].size() ? values_[variable][successors[id][k]] : 0;
        });
        command.assignments.push_back({variable, next});
      }
      Transition& transition = system_.transitions.emplace_back();
      transition.guard = column([&](Word id) { return k < successors[id].size() ? 1 : 0; });
      transition.blocks.push_back({{std::move(command)}});
    }
  }

  void add_atom(AtomId atom) {
    const auto where = [&](Truth truth) {
      return column([&](Word id) {
        return graph_.stepper().evaluate(graph_.state(id), atom) == truth ? 1 : 0;
      });
    };
    system_.atoms.resize(std::max<std::size_t>(system_.atoms.size(), atom + std::size_t{1}));
    system_.atoms[atom] = {where(Truth::True), where(Truth::Unknown)};
  }

  const StateSpace& space_;
  const ListedGraph& graph_;
  Budget& budget_;
  System system_;
  std::vector<std::vector<Value>> values_;  ///< By variable, then by state.
};

}  // namespace

std::optional<Subject> tabulate(const Subject& subject, Budget& budget) {
  const ListedGraph graph(subject.model->space(), budget);
  if (graph.size() == 0 || std::ranges::any_of(graph.hazards, &Hazard::hides_steps)) {
    return std::nullopt;
  }
  System system = Tabulator(subject, graph, budget).take();
  return Subject{std::make_unique<TableModel>(*subject.model, std::move(system)),
                 subject.properties, subject.fairness};
}

}  // namespace doxa
