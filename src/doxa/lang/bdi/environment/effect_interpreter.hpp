#pragma once

#include <fmt/core.h>

#include <vector>

#include "doxa/lang/bdi/environment.hpp"
#include "doxa/lang/bdi/environment/script.hpp"

namespace doxa::bdi::env {

Solver solver_for(const Script& script, Term world, const Context& context,
                  Choices* order = nullptr);
/// The different results of `find`, which asks for first solutions, under the orders of the facts
/// that the context allows. It passes its argument on to solver_for().
std::vector<Term> under_each_order(const Context& context,
                                   const std::function<Term(Choices*)>& find);
/// Throws a Fault if `term`, which is to be a `role`, has a variable.
Term require_ground(const Terms& terms, Term term, std::string_view role);

/// Does the work, and blames any Fault in it on this place of the environment.
template <typename Work>
auto blaming(const Location& where, const Work& work) {
  try {
    return work();
  } catch (Fault& fault) {
    fault.blame(fmt::format("on line {} of the environment", where.line()), where);
    throw;
  }
}

/// Carries out effects on a world, in every way that their choices allow.
class EffectInterpreter {
 public:
  EffectInterpreter(const Script& script, Term world, const Context& context)
      : script_(script), context_(context), terms_(context.terms), runs_{{{.world = world}}} {}

  /// `values` are those of the clause's variables.
  void perform(const Clause& clause, Term values);
  /// Draws the inputs that follow an action of `actor`; by default, all.
  void draw_inputs(Term actor = no_term);
  void deliver(const Letter& letter);
  /// Tells of the loss wherever the latest clause has let no message through.
  void tell_of_loss();
  /// `result`, a term of the latest clause, becomes each outcome's result.
  std::vector<Outcome> outcomes(Term result = no_term);

 private:
  /// One way in which the choices so far have gone.
  struct Run {
    Outcome outcome;
    Term values = known::tuple;
  };
  using Runs = std::vector<Run>;

  Runs perform_all(const Effects& effects, Runs runs);
  void perform_one(const Effect& effect, Run run, Runs& out);
  void change(const Effect& effect, Run& run);
  void choose(const Effect& effect, const Run& run, Runs& out);
  void branch(const Effect& effect, const Run& run, Runs& out);
  void pick(const Effect& effect, Run run, Runs& out);
  void for_all(const Effect& effect, Run run, Runs& out);
  Runs draw_all(Runs runs, Term actor);
  void draw(const InputClause& input, Run run, Runs& out);
  void offer(const InputClause& input, Term item, Run& run);
  void remove_facts(Run& run, Term pattern);
  void send(Run& run, Term packed, const Location& where);

  Term instance(Term term, Term values) const;
  /// The values of the clause's variables under each solution of `query`, or only the first.
  std::vector<Term> solutions(const Run& run, Term query, bool all, Choices* order = nullptr) const;
  static void keep(Runs& out, Runs more);

  const Script& script_;
  const Context& context_;
  Terms& terms_;
  const Clause* clause_ = nullptr;
  Runs runs_;
};

}  // namespace doxa::bdi::env
