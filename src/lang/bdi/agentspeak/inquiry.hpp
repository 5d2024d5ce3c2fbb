#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "doxa/lang/bdi/agentspeak/mind.hpp"

namespace doxa::bdi::agentspeak {

/// Makes a deterministic computation branch. It is run again for each sequence of choices, which
/// are counted through like an odometer.
class Choices {
 public:
  /// A number below `count`.
  std::size_t choose(std::size_t count);
  /// Prepares the next run. False once every sequence has had one.
  bool advance();

 private:
  struct Choice {
    std::size_t taken = 0;
    std::size_t count = 0;
  };
  std::vector<Choice> made_;
  std::size_t next_ = 0;
};

/// Answers queries of one mind, with the internal actions that change nothing.
class Inquiry final : public Forms, private Extensions {
 public:
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  /// Without `choices`, a random number is a Fault. Without `output`, nothing is printed.
  Inquiry(const Program& its_program, const Mind& its_mind, const Context& its_context,
          Choices* choices = nullptr, std::vector<std::string>* output = nullptr)
      : Forms(its_context.terms),
        program(its_program),
        mind(its_mind),
        context(its_context),
        choices_(choices),
        output_(output) {}

  /// `whole`, which shares the goal's variables, under each solution. Functions in it are left for
  /// when their turn comes. The variables are renumbered.
  std::vector<Term> instances(Term whole, Term goal, std::size_t limit);
  bool holds(Term goal) { return !instances(known::nil, goal, 1).empty(); }
  /// The term with its functions evaluated, and its variables as they are.
  Term evaluated(Term term);

  std::size_t choose(std::size_t count);
  double random_number();
  void print(std::string line);

  const Program& program;
  const Mind& mind;
  const Context& context;
  const Intention* current = nullptr;  ///< The one that is being executed, which no queue holds.

 private:
  bool defines(Term functor) const override;
  std::vector<Term> solutions(Term goal) override;
  std::optional<Term> evaluate(Term expression) override;
  Term with_random_numbers(Term goal);

  Choices* choices_;
  std::vector<std::string>* output_;
  std::size_t depth_ = 0;
};

}  // namespace doxa::bdi::agentspeak
