#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "doxa/lang/bdi/agentspeak/hash_order.hpp"
#include "doxa/lang/bdi/agentspeak/java_link.hpp"
#include "doxa/lang/bdi/agentspeak/random_numbers.hpp"
#include "doxa/lang/bdi/agentspeak/subqueries.hpp"
#include "doxa/lang/bdi/terms/jason_order.hpp"

namespace doxa::bdi::agentspeak {

/// An exception of an internal action, as Jason puts it in a failure event. It has neither the name
/// nor the message of those that Java itself throws.
struct Misuse {
  std::string error = "unknown";
  std::string message;
};

/// The part of a solution that its asker can tell from others. Without one, all of it counts.
using Gist = std::function<Term(Term)>;

/// Answers queries of one agent, with the internal actions that can stand in a context. It changes
/// only the cells of its mental state.
class Reasoner final : public Forms, private Extensions {
 public:
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  /// Without `output`, nothing is printed.
  Reasoner(const Program& its_program, MentalState& its_state, const Context& its_context,
           Choices& its_choices, std::vector<std::string>* output = nullptr)
      : Forms(its_context.terms),
        program(its_program),
        state(its_state),
        context(its_context),
        choices(its_choices),
        random(*this, its_state, its_program.options, its_choices),
        hashes(*this, its_choices),
        java(*this),
        output_(output) {}

  /// `whole`, which shares the goal's variables, under each solution. Functions in it are left for
  /// when their turn comes. The variables are renumbered.
  std::vector<Term> instances(Term whole, Term goal, std::size_t limit, const Gist& gist = {});
  /// All of them, where it matters which comes first.
  std::vector<Term> instances_in_order(Term whole, Term goal);
  /// The same, for each way in which a literal fits one belief.
  std::vector<Term> matches(Term whole, Term literal, Term belief);
  /// `pattern` under each solution. It and the formula are parts of `call`, whose variables keep
  /// their numbers.
  Answers ask(Term call, Term pattern, Term formula, std::size_t limit);
  struct Tested {
    bool holds = false;
    Term whole = no_term;
  };
  /// For `?` and `if`: `whole` under the first solution, if there is one, and in any case with what
  /// Jason leaves bound. See subqueries.cpp.
  Tested tested(Term whole, Term goal, const Gist& gist);
  bool holds(Term goal) { return !instances(known::nil, goal, 1).empty(); }
  /// The term with its functions evaluated, and its variables as they are. Random numbers stay
  /// open.
  Term evaluated(Term term);
  /// The same, with a value for each random number.
  Term concrete(Term term) { return random.sampled(evaluated(term)); }
  /// Whether the order of a list that is made now can matter.
  bool sees_lists() const { return hashes.sees_lists || program.sights.rules_see_lists; }
  /// There is no clock, so this gives 0 and notes the gap.
  Term read_clock();

  /// Notes that Jason may go another way from here. `reason` starts with "the program".
  void doubt(std::string reason);
  /// For a term that is to be unified with plans that have been looked up.
  void doubt_plans(Term term);
  void note_doubts(const JasonOrder& used);
  /// These three are what a program sees of Forms::compare(), and note any doubt.
  int order(Term left, Term right);
  bool equal(Term left, Term right);
  std::vector<Term> ordered(std::vector<Term> all, bool as_set);

  /// The term as people read it: with the contents of its sets, queues and maps.
  std::string shown(Term term) const;
  void print(std::string line);
  /// The same as holds(), for a question that Jason does not ask, and so without output.
  bool would_hold(Term goal);
  void quietly(const std::function<void()>& work);

  const Program& program;
  MentalState& state;
  const Context& context;
  Choices& choices;
  RandomNumbers random;
  HashOrder hashes;
  JavaLink java;
  std::vector<Term> missed;  ///< The agents that this step has found to have stopped.
  bool was_misused = false;  ///< The latest internal action threw an exception.
  Misuse misuse;             ///< That exception.

 private:
  /// Counts a level of nesting, which the caller is to take back.
  Solver nested_solver(std::span<const Term> beliefs, bool only_counts);
  std::vector<Term> instances_among(std::span<const Term> beliefs, Term whole, Term goal,
                                    std::size_t limit, HashOrder::Demand demand,
                                    const Gist& gist = {});
  bool expands(Term goal) const override;
  Term expansion(Term goal) override;
  std::optional<std::vector<Term>> candidates(Term literal, std::span<const Term> facts) override;
  void meet(Oddity oddity) override;
  std::optional<Term> evaluate(Term expression) override;
  std::optional<bool> relate(Term relation, Term left, Term right) override;

  std::vector<std::string>* output_;
  std::size_t depth_ = 0;
  std::uintptr_t stack_base_ = 0;
};

}  // namespace doxa::bdi::agentspeak
