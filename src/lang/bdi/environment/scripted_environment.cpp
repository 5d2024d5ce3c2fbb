#include "doxa/lang/bdi/environment/scripted_environment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/environment/performer.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::env {
namespace {

class ScriptedEnvironment final : public Environment {
 public:
  explicit ScriptedEnvironment(Script script) : script_(std::move(script)) {}

  Traits traits() const override {
    return {.takes_turns = !script_.turns.empty(),
            .carries_letters = !script_.messages.empty() || !script_.inputs.empty(),
            .has_probabilities = script_.has_weights};
  }

  std::vector<Outcome> start(const Context& context) const override {
    Performer performer(script_, make_set(context.terms, script_.facts), context);
    for (const Clause& clause : script_.starts) {
      performer.perform(clause, clause.variables);
    }
    performer.draw_inputs();
    std::vector<Outcome> outcomes = performer.outcomes();
    if (std::ranges::any_of(outcomes, &Outcome::failed)) {
      throw Fault::error("the environment fails to start", script_.starts.front().location,
                         "a pick fails if its condition has no solution");
    }
    return outcomes;
  }

  Term percepts(Term world, const Context& context) const override {
    Terms& terms = context.terms;
    Solver solver = solver_for(script_, world, context);
    std::vector<Term> seen;
    for (const Clause& clause : script_.percepts) {
      const Term goal =
          terms.make(known::conjunction,
                     {terms.make(known::unifies, {clause.head, context.self}), clause.guard});
      try {
        for (const Term percept : solver.all(clause.shown, goal)) {
          seen.push_back(require_ground(terms, percept, "percept"));
        }
      } catch (Fault& fault) {
        blame_environment(fault, clause.location);
        throw;
      }
    }
    return make_set(terms, seen);
  }

  std::vector<Outcome> act(Term world, Term action, const Context& context) const override {
    Terms& terms = context.terms;
    Performer performer(script_, world, context);
    Term result = no_term;
    for (const Clause& clause : script_.actions) {
      // A clause for any action leaves the default actions as they are.
      const Term pattern = terms.argument(clause.head, 1);
      if (terms.is_variable(pattern) && is_default_action(terms, action)) {
        continue;
      }
      if (const auto values = match(clause, terms.tuple({context.self, action}), world, context)) {
        performer.perform(clause, *values);
        result = pattern;
        break;
      }
    }
    if (!is_print_action(terms, action)) {
      performer.draw_inputs(context.self);
    }
    return performer.outcomes(result);
  }

  std::vector<Outcome> carry(Term world, const Letter& letter,
                             const Context& context) const override {
    Performer performer(script_, world, context);
    const auto handles = [&](const Clause& clause) {
      const auto values = match(clause, letter.pack(context.terms), world, context);
      if (values) {
        performer.perform(clause, *values);
        performer.tell_of_loss();
      }
      return values.has_value();
    };
    if (std::ranges::none_of(script_.messages, handles)) {
      performer.deliver(letter);
    }
    performer.draw_inputs(context.self);
    return performer.outcomes();
  }

  std::vector<Outcome> turn(Term world, bool idle, const Context& context) const override {
    if (idle && solver_for(script_, world, context).holds(script_.done)) {
      return {};
    }
    for (const Clause& clause : script_.turns) {
      if (clause.only_when_idle && !idle) {
        continue;
      }
      if (const auto values = match(clause, clause.head, world, context)) {
        Performer performer(script_, world, context);
        performer.tell("takes a turn", clause.location);
        performer.perform(clause, *values);
        return performer.outcomes();
      }
    }
    return {};
  }

  bool satisfies(Term world, Term pattern, const Context& context) const override {
    return solver_for(script_, world, context).holds(pattern);
  }

  std::vector<Fact> describe(Term world, const Context& context) const override {
    std::vector<Fact> facts;
    for (const Term fact : context.terms.arguments(world)) {
      facts.push_back({{}, "fact", text_of(context.terms, fact)});
    }
    return facts;
  }

  bool defines(Term action, const Context& context) const override {
    const Terms& terms = context.terms;
    return std::ranges::any_of(script_.actions, [&](const Clause& clause) {
      const Term pattern = terms.argument(clause.head, 1);
      return terms.is_variable(pattern) ||
             terms.is(action, terms.name(pattern), terms.arguments(pattern).size());
    });
  }

 private:
  /// The values of the clause's variables, if its head unifies with `subject` and its guard holds.
  std::optional<Term> match(const Clause& clause, Term subject, Term world,
                            const Context& context) const {
    Solver solver = solver_for(script_, world, context);
    Bindings& bindings = solver.bindings();
    const Ref given = bindings.fresh(subject);
    const Ref variables = bindings.fresh(clause.variables);
    try {
      if (bindings.unify({clause.head, variables.base}, given) &&
          solver.solve({clause.guard, variables.base})) {
        return bindings.resolve(variables);
      }
    } catch (Fault& fault) {
      blame_environment(fault, clause.location);
      throw;
    }
    return std::nullopt;
  }

  Script script_;
};

}  // namespace

std::shared_ptr<const Environment> make_scripted_environment(Script script) {
  return std::make_shared<ScriptedEnvironment>(std::move(script));
}

}  // namespace doxa::bdi::env
