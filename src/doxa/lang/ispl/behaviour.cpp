#include "doxa/lang/ispl/behaviour.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "doxa/base/limits.hpp"
#include "doxa/lang/ispl/terms.hpp"

namespace doxa::ispl {
namespace {

struct CheckedLine {
  Guard guard;
  std::vector<CheckedUpdate> updates;
  Location location;
};

/// An evolution line, with its guard as it is in one transition.
struct Candidate {
  Expr guard;
  const CheckedLine* line = nullptr;
};

class TransitionBuilder {
 public:
  TransitionBuilder(Symbols& symbols, System& system, Diagnostics& diagnostics)
      : symbols_(symbols), system_(system), graph_(system.expressions), diagnostics_(diagnostics) {}

  void build_joint_transition() {
    Transition joint{.label = "acts"};
    std::vector<Expr> protocols;
    for (AgentId id = 0; id < symbols_.agents.size(); ++id) {
      std::vector<Expr> allowed = check_protocol(id);
      const std::optional<VariableId> move = symbols_.agents[id].move;
      if (!allowed.empty()) {
        joint.movers.push_back(id);
        protocols.push_back(
            graph_.select(move ? system_.read(*move) : Expressions::no, std::move(allowed)));
      }
      if (move) {
        joint.inputs.push_back(*move);
      }
    }
    joint.guard = graph_.all(std::move(protocols));
    for (AgentId id = 0; id < symbols_.agents.size(); ++id) {
      const std::vector<CheckedLine> lines = check_evolution(id);
      const bool by_variable = symbols_.semantics == Semantics::SingleAssignment;
      std::map<VariableId, std::vector<Candidate>> blocks;
      for (const CheckedLine& line : lines) {
        blocks[by_variable ? line.updates[0].assignment.variable : 0].push_back(
            {line.guard.otherwise, &line});
      }
      for (const auto& [variable, candidates] : blocks) {
        add_block(candidates, joint);
      }
    }
    system_.transitions.push_back(std::move(joint));
  }

  void build_transition_for_each_action() {
    std::vector<Transition>& transitions = system_.transitions;
    transitions.resize(symbols_.actions.size());
    std::vector<std::vector<Expr>> protocols(transitions.size());
    for (AgentId id = 0; id < symbols_.agents.size(); ++id) {
      const std::vector<Expr>& allowed = check_protocol(id);
      for (std::size_t own = 0; own < allowed.size(); ++own) {
        const std::uint32_t action = *symbols_.actions.find(symbols_.agents[id].actions[own]);
        protocols[action].push_back(allowed[own]);
        transitions[action].movers.push_back(id);
      }
    }
    for (std::size_t action = 0; action < transitions.size(); ++action) {
      transitions[action].label = "does " + std::string(symbols_.actions[action]);
      transitions[action].guard = graph_.all(std::move(protocols[action]));
    }
    for (AgentId id = 0; id < symbols_.agents.size(); ++id) {
      const std::vector<CheckedLine> lines = check_evolution(id);
      for (const auto& [action, candidates] : candidates_by_action(symbols_.agents[id], lines)) {
        add_block(candidates, transitions[action]);
      }
    }
  }

 private:
  /// Where each of the agent's actions is allowed. An empty protocol allows them everywhere.
  const std::vector<Expr>& check_protocol(AgentId id) {
    AgentSymbol& agent = symbols_.agents[id];
    TermChecker checker(symbols_, system_, Place::Protocol, id);
    std::vector<std::vector<Expr>> reasons(agent.actions.size());
    std::vector<Expr> conditions;
    for (const ProtocolLine& line : agent.syntax->protocol) {
      attempt(diagnostics_, [&] {
        conditions.push_back(line.condition ? checker.condition(*line.condition)
                                            : graph_.negate(graph_.any(conditions)));
        for (const Token* action : line.actions) {
          reasons[agent.actions.require(*action, symbols_.agent_names[id], "action")].push_back(
              conditions.back());
        }
      });
    }
    for (std::vector<Expr>& some : reasons) {
      const Expr listed = graph_.any(std::move(some));
      agent.allowed.push_back(agent.syntax->protocol.empty() ? Expressions::yes : listed);
    }
    return agent.allowed;
  }

  std::vector<CheckedLine> check_evolution(AgentId id) {
    std::vector<CheckedLine> lines;
    for (const EvolutionLine& line : symbols_.agents[id].syntax->evolution) {
      attempt(diagnostics_, [&] { lines.push_back(check_line(id, line)); });
    }
    return lines;
  }

  CheckedLine check_line(AgentId id, const EvolutionLine& line) {
    if (symbols_.semantics == Semantics::SingleAssignment && line.updates.size() > 1) {
      throw InputError(line.updates[1].variable->location,
                       "under SingleAssignment a line assigns one variable",
                       "give this assignment a line of its own");
    }
    CheckedLine checked{.location = line.location};
    Names assigned;
    for (const Update& update : line.updates) {
      checked.updates.push_back(
          TermChecker(symbols_, system_, Place::RightSide, id).update(update));
      if (!assigned.add(update.variable->text)) {
        throw InputError(Diag::Duplicate, update.variable->location,
                         fmt::format("this line assigns '{}' twice", update.variable->text));
      }
    }
    checked.guard = TermChecker(symbols_, system_, Place::EvolutionGuard, id).guard(line.condition);
    return checked;
  }

  std::map<std::uint32_t, std::vector<Candidate>> candidates_by_action(
      const AgentSymbol& agent, const std::vector<CheckedLine>& lines) {
    std::map<std::uint32_t, std::vector<Candidate>> candidates;
    for (const CheckedLine& line : lines) {
      const auto& [otherwise, cases] = line.guard;
      for (const Guard::Case& special : cases) {
        candidates[special.action].push_back({special.condition, &line});
      }
      pairs_ += otherwise == Expressions::no ? 0 : agent.actions.size();
      check_count(pairs_, max_pairs, "pairs of an action and an evolution line that it can fire",
                  line.location);
      for (std::size_t own = 0; otherwise != Expressions::no && own < agent.actions.size(); ++own) {
        const std::uint32_t action = *symbols_.actions.find(agent.actions[own]);
        if (!std::ranges::binary_search(cases, action, {}, &Guard::Case::action)) {
          candidates[action].push_back({otherwise, &line});
        }
      }
    }
    return candidates;
  }

  /// One of the enabled lines fires. Only if there is none does the agent keep its state, so a
  /// line that overflows leaves the step without an outcome.
  void add_block(const std::vector<Candidate>& candidates, Transition& transition) {
    Block block;
    std::vector<Expr> guards;
    bool has_effect = false;
    for (const auto& [guard, line] : candidates) {
      if (guard == Expressions::no) {
        continue;
      }
      Command command{.location = line->location};
      std::vector<Expr> needs{guard};
      for (const CheckedUpdate& update : line->updates) {
        needs.push_back(update.is_whole);
        if (update.assignment.value != system_.read(update.assignment.variable)) {
          command.assignments.push_back(update.assignment);
        }
        warn_of_overflow(update, guard, transition);
      }
      command.guard = graph_.all(std::move(needs));
      has_effect = has_effect || !command.assignments.empty() || command.guard != guard;
      guards.push_back(guard);
      block.commands.push_back(std::move(command));
    }
    if (const Expr idle = graph_.negate(graph_.any(std::move(guards))); idle != Expressions::no) {
      block.commands.push_back({.guard = idle});
    }
    if (has_effect) {
      transition.blocks.push_back(std::move(block));
    }
  }

  void warn_of_overflow(const CheckedUpdate& update, Expr guard, Transition& transition) {
    const Variable& variable = system_.variables[update.assignment.variable];
    const Expr value = update.assignment.value;
    const Range possible = graph_[value].range;
    if (update.is_whole == Expressions::yes && variable.range.contains(possible.low) &&
        variable.range.contains(possible.high)) {
      return;
    }
    const Expr overflows = graph_.any({graph_.less(value, graph_.constant(variable.range.low)),
                                       graph_.less(graph_.constant(variable.range.high), value),
                                       graph_.negate(update.is_whole)});
    const Expr condition = graph_.all({transition.guard, guard, overflows});
    if (condition == Expressions::no) {
      return;
    }
    std::string message =
        fmt::format("line {} gives {}.{} a value that is {} {}..{}", update.location.line(),
                    symbols_.agent_names[*variable.owner], variable.name,
                    update.is_whole == Expressions::yes ? "outside" : "not a whole number in",
                    variable.range.low, variable.range.high);
    transition.hazards.push_back({condition,
                                  {Hazard::Kind::Overflow, std::move(message),
                                   "such a step does not happen, which can leave a deadlock; guard "
                                   "the line or widen the range",
                                   update.location}});
  }

  Symbols& symbols_;
  System& system_;
  Expressions& graph_;
  Diagnostics& diagnostics_;
  std::size_t pairs_ = 0;
};

}  // namespace

void add_transitions(Symbols& symbols, System& system, Diagnostics& diagnostics) {
  TransitionBuilder builder(symbols, system, diagnostics);
  if (symbols.semantics == Semantics::Interleaved) {
    builder.build_transition_for_each_action();
  } else {
    builder.build_joint_transition();
  }
}

}  // namespace doxa::ispl
