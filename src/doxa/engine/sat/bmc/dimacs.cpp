#include "doxa/engine/sat/bmc/dimacs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/engine/sat/bmc/continuation.hpp"
#include "doxa/engine/sat/bmc/query.hpp"
#include "doxa/model/system/clauses.hpp"

namespace doxa::sat_engine {
namespace {

std::string dimacs_comment(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return "c " + text + "\n";
}

/// The goal for the task's properties. `comments` receives what became of each.
Goal exported_goal(const Task& task, Encoding& encoding, std::string& comments) {
  std::string why_not = "the model has no property";
  const auto fits = [&](bool value, const Property& property) {
    try {
      goal_of(value, property.formula, task.fairness, encoding);
      return true;
    } catch (const OutsideFragment& outside) {
      why_not = fmt::format("'{}' cannot be exported: {}", property.name, outside.what());
      return false;
    }
  };
  std::vector<Formula> universal;
  std::string left_out;
  for (const Property& property : task.properties) {
    if (fits(false, property)) {
      universal.push_back(property.formula);
      comments += dimacs_comment("a solution may be a counterexample to: " + property.name);
    } else {
      left_out += dimacs_comment("left out, as no path could refute it: " + property.name);
    }
  }
  if (!universal.empty()) {
    comments += left_out;
    return goal_of(false, Formula::make(Op::And, universal), task.fairness, encoding);
  }
  for (const Property& property : task.properties) {
    if (fits(true, property)) {
      comments +=
          dimacs_comment("a solution is a witness, for one initial state, of: " + property.name);
      return goal_of(true, property.formula, task.fairness, encoding);
    }
  }
  throw InputError(task.properties.empty() ? Diag::NoProperty : Diag::Unsupported, {}, why_not,
                   "give a formula such as -f 'AG p'");
}

/// Gives each bit of the first path a CNF variable of its own, and lists them.
std::string describe_first_path(Query& query, Clauses& clauses) {
  Problem& problem = query.problem();
  const System& system = problem.machine.system();
  const Unrolling& run = query.tracks().front().run;
  std::string text =
      dimacs_comment("'step T V': the first path takes a step from position T if V is true") +
      dimacs_comment("'value T NAME LOW V...': there NAME is LOW plus these bits, lowest first");
  for (std::size_t position = 0; position <= run.length(); ++position) {
    text += fmt::format("c step {} {}", position, clauses.literal(run.goes_on(position)));
    for (Slot slot = 0; slot < run.state(position).size(); ++slot) {
      if (problem.machine.place(slot).bit == 0) {
        const Variable& variable = system.variables[problem.machine.place(slot).variable];
        const std::string owner = variable.owner ? system.agents[*variable.owner].name + "." : "";
        text +=
            fmt::format("\nc value {} {}{} {}", position, owner, variable.name, variable.range.low);
      }
      const Bit copy = problem.circuit.input();
      clauses.require(!problem.circuit.differ(copy, run.state(position)[slot]));
      text += fmt::format(" {}", clauses.literal(copy));
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string to_dimacs(const Task& task) {
  constexpr std::size_t most_paths = 32;
  if (task.model.system() == nullptr) {
    throw InputError(Diag::Unsupported, {},
                     "this model has no symbolic form, so it cannot be exported as DIMACS");
  }
  if (!task.options.bound) {
    throw InputError(Diag::Usage, {}, "DIMACS needs a bound", "add --bound K");
  }
  const std::size_t bound = *task.options.bound;
  Machine machine(*task.model.system(), task.budget);
  std::string text;
  const Goal goal = exported_goal(task, machine.encoding(), text);
  const bool needs_lassos =
      goal.contains(Goal::Kind::Endless) && !Continuation(machine).no_state_stops();
  const StepPlan plan = plan_steps(machine, goal, {task.options.reduce}, needs_lassos);
  const std::size_t paths = std::min(goal.most_paths(bound), most_paths);
  text += dimacs_comment(fmt::format("paths: {}; most steps on each: {}", paths, bound));

  Query query(machine, goal, plan, paths, needs_lassos);
  query.deepen_to(bound);
  Clauses clauses(query.problem().circuit);
  clauses.require(query.starts_initially());
  clauses.require(!query.wishful());
  for (const std::vector<Bit>& demands : {query.within(bound), query.problem().demands}) {
    for (const Bit demand : demands) {
      task.budget.check();
      clauses.require(demand);
    }
  }
  text += describe_first_path(query, clauses);

  const std::vector<int> literals = clauses.take();
  text += fmt::format("p cnf {} {}\n", clauses.variable_count(),
                      std::count(literals.begin(), literals.end(), 0));
  for (const int literal : literals) {
    text += std::to_string(literal);
    text += literal == 0 ? '\n' : ' ';
  }
  return text;
}

}  // namespace doxa::sat_engine
