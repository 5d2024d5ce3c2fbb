#include <algorithm>
#include <mutex>

#include "doxa/base/diagnostics.hpp"
#include "doxa/lang/bdi/environment/access.hpp"
#include "doxa/lang/bdi/environment/effect_interpreter.hpp"
#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::env {
namespace {

class ScriptedEnvironment final : public Environment {
 public:
  explicit ScriptedEnvironment(Script script) : script_(std::move(script)) {}

  Traits traits() const override {
    return {.takes_turns = !script_.turns.empty(),
            .carries_letters = !script_.messages.empty() || !script_.inputs.empty(),
            .has_probabilities = script_.has_weights,
            .has_inputs = !script_.inputs.empty()};
  }

  std::vector<Outcome> start(const Context& context) const override {
    EffectInterpreter interpreter(script_, make_set(context.terms, script_.facts), context);
    for (const Clause& clause : script_.starts) {
      interpreter.perform(clause, clause.variables);
    }
    interpreter.draw_inputs();
    std::vector<Outcome> outcomes = interpreter.outcomes();
    if (std::ranges::any_of(outcomes, &Outcome::failed)) {
      throw Fault::error("the environment fails to start", script_.starts.front().location,
                         "a pick fails if its condition has no solution");
    }
    return outcomes;
  }

  const Interner* worlds_met() const override { return &worlds_met_; }

  Term percepts(Term world, const Context& context) const override {
    worlds_met_.intern({&world, 1});
    Terms& terms = context.terms;
    Solver solver = solver_for(script_, world, context);
    std::vector<Term> seen;
    for (const Clause& clause : script_.percepts) {
      const Term goal =
          terms.make(known::conjunction,
                     {terms.make(known::unifies, {clause.head, context.self}), clause.guard});
      blaming(clause.location, [&] {
        for (const Term percept : solver.all(clause.shown, goal)) {
          seen.push_back(require_ground(terms, percept, "percept"));
        }
      });
    }
    return make_set(terms, seen);
  }

  std::vector<Outcome> act(Term world, Term action, const Context& context) const override {
    Terms& terms = context.terms;
    // A clause for any action leaves the default actions as they are.
    const auto subject_of = [&](const Clause& clause) {
      const bool is_for_any = terms.is_variable(terms.argument(clause.head, 1));
      return is_for_any && is_default_action(terms, action) ? no_term
                                                            : terms.tuple({context.self, action});
    };
    const auto perform = [&](const Clause* clause, EffectInterpreter& interpreter) {
      if (!is_print_action(terms, action)) {
        interpreter.draw_inputs(context.self);
      }
      if (clause != nullptr) {
        return interpreter.outcomes(terms.argument(clause->head, 1));
      }
      const bool has_clauses = std::ranges::any_of(
          script_.actions, [&](const Clause& each) { return is_written_for(each, action, terms); });
      std::vector<Outcome> outcomes = interpreter.outcomes();
      for (Outcome& outcome : outcomes) {
        outcome.failed = has_clauses;
      }
      return outcomes;
    };
    return follow_first_fit(script_.actions, subject_of, world, context, perform);
  }

  std::vector<Outcome> carry(Term world, const Letter& letter,
                             const Context& context) const override {
    const auto subject_of = [&](const Clause& /*clause*/) { return letter.pack(context.terms); };
    const auto perform = [&](const Clause* clause, EffectInterpreter& interpreter) {
      if (clause != nullptr) {
        interpreter.tell_of_loss();
      } else {
        interpreter.deliver(letter);
      }
      interpreter.draw_inputs(context.self);
      return interpreter.outcomes();
    };
    return follow_first_fit(script_.messages, subject_of, world, context, perform);
  }

  std::vector<Outcome> turn(Term world, bool idle, const Context& context) const override {
    if (idle && is_done(world, context)) {
      return {};
    }
    const auto subject_of = [&](const Clause& clause) {
      return clause.only_when_idle && !idle ? no_term : clause.head;
    };
    const auto perform = [&](const Clause* clause, EffectInterpreter& interpreter) {
      std::vector<Outcome> outcomes =
          clause != nullptr ? interpreter.outcomes() : std::vector<Outcome>();
      for (Outcome& outcome : outcomes) {
        if (context.narrate) {
          outcome.story.insert(outcome.story.begin(), {{}, "takes a turn", clause->location});
        }
      }
      return outcomes;
    };
    return follow_first_fit(script_.turns, subject_of, world, context, perform);
  }

  std::vector<Outcome> redraw(Term world, bool idle, const Context& context) const override {
    if (idle && is_done(world, context)) {
      return {};
    }
    EffectInterpreter interpreter(script_, world, context);
    interpreter.draw_inputs(context.self);
    return interpreter.outcomes();
  }

  bool satisfies(Term world, Term pattern, const Context& context) const override {
    return solver_for(script_, world, context).holds(pattern);
  }

  std::vector<Fact> describe(Term world, const Context& context) const override {
    return transformed(context.terms.arguments(world),
                       [&](Term fact) { return Fact{{}, "fact", text_of(context.terms, fact)}; });
  }

  bool defines(Term action, const Context& context) const override {
    const Terms& terms = context.terms;
    return std::ranges::any_of(script_.actions, [&](const Clause& clause) {
      return terms.is_variable(terms.argument(clause.head, 1)) ||
             is_written_for(clause, action, terms);
    });
  }

  Term intended_action(Term action, const Context& context) const override {
    const Terms& terms = context.terms;
    for (const Clause& clause : script_.actions) {
      const Term defined = terms.argument(clause.head, 1);
      if (is_plain_literal(terms, action) && is_plain_literal(terms, defined) &&
          (terms.name(action) == terms.name(defined) ||
           is_slip_for(terms.characters(terms.name(action)),
                       terms.characters(terms.name(defined))))) {
        return defined;
      }
    }
    return no_term;
  }

  std::optional<Wording> wording(const Context& context) const override {
    return wording_of(script_, context.terms);
  }

  FactAccess access(FactAccess::Occasion occasion, Term subject,
                    const Context& context) const override {
    return access_of(script_, occasion, subject, context);
  }

  std::vector<Term> revealed(Term world, const Context& context) const override {
    return exposure(context).revealed(world, context);
  }

  bool can_be_renamed(const Context& context) const override {
    return !exposure(context).depends_on_order();
  }

  Potential potential(const Context& context) const override {
    return potential_of(script_, context.terms);
  }

 private:
  static bool is_written_for(const Clause& clause, Term action, const Terms& terms) {
    const Term pattern = terms.argument(clause.head, 1);
    return terms.is(action, terms.name(pattern), terms.arguments(pattern).size());
  }

  const Exposure& exposure(const Context& context) const {
    std::call_once(is_exposed_, [&] { exposure_.emplace(script_, context.terms); });
    return *exposure_;
  }

  bool is_done(Term world, const Context& context) const {
    return solver_for(script_, world, context).holds(script_.done);
  }

  /// Performs the first clause that fits what `subject_of` gives for it, and has `finish` make the
  /// outcomes; it gets no clause if none fits. Where the order of facts decides, each way is taken.
  template <typename SubjectOf, typename Finish>
  std::vector<Outcome> follow_first_fit(const std::vector<Clause>& clauses,
                                        const SubjectOf& subject_of, Term world,
                                        const Context& context, const Finish& finish) const {
    Terms& terms = context.terms;
    const std::vector<Term> fits = under_each_order(context, [&](Choices* order) {
      for (std::size_t i = 0; i < clauses.size(); ++i) {
        const Term subject = subject_of(clauses[i]);
        if (const Term values =
                subject == no_term ? no_term : match(clauses[i], subject, world, context, order);
            values != no_term) {
          return terms.tuple({terms.number(static_cast<double>(i)), values});
        }
      }
      return no_term;
    });
    std::vector<Outcome> all;
    for (std::size_t way = 0; way < fits.size(); ++way) {
      EffectInterpreter interpreter(script_, world, context);
      const Clause* clause = nullptr;
      if (fits[way] != no_term) {
        clause = &clauses[static_cast<std::size_t>(terms.value(terms.argument(fits[way], 0)))];
        interpreter.perform(*clause, terms.argument(fits[way], 1));
      }
      for (Outcome& outcome : finish(clause, interpreter)) {
        if (fits.size() > 1) {
          outcome.draws.insert(outcome.draws.begin(), {static_cast<Word>(way), 0});
        }
        all.push_back(std::move(outcome));
      }
    }
    return all;
  }

  /// The values of the clause's variables, if its head unifies with `subject` and its guard holds.
  Term match(const Clause& clause, Term subject, Term world, const Context& context,
             Choices* order) const {
    Solver solver = solver_for(script_, world, context, order);
    Bindings& bindings = solver.bindings();
    const Ref given = bindings.fresh(subject);
    const Ref variables = bindings.fresh(clause.variables);
    return blaming(clause.location, [&] {
      const bool fits = bindings.unify({clause.head, variables.base}, given) &&
                        solver.solve_first({clause.guard, variables.base});
      return fits ? bindings.resolve(variables) : no_term;
    });
  }

  Script script_;
  mutable std::once_flag is_exposed_;
  mutable std::optional<Exposure> exposure_;
  mutable Interner worlds_met_;  ///< Each new world is perceived.
};

}  // namespace

std::shared_ptr<const Environment> make_scripted_environment(Script script) {
  return std::make_shared<ScriptedEnvironment>(std::move(script));
}

}  // namespace doxa::bdi::env
