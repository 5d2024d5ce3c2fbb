#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/java_role.hpp"
#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi::agentspeak {

class Reasoner;

/// The calls of Java that one step makes. Each starts in the world that the one before has left.
class JavaLink : private Forms {
 public:
  /// The step cannot be taken in this world, or need not be with these choices.
  struct Abandoned {};
  /// Carries out a request that changes the agent, and gives the answer.
  using Changes = std::function<Term(Term)>;

  explicit JavaLink(Reasoner& reasoner);

  /// Without `changes`, the code may only read the agent.
  Term call(Term request, const Changes& changes = {});
  /// The same, if the code only reads the world and no other thread can tell when. Otherwise it
  /// does nothing, and gives no_term.
  Term call_if_brief(Term request);
  /// The answer to a request of the code.
  Term answer(Term request, const Changes& changes);

  /// The request that runs a user's internal action.
  Term request_for(Term goal, bool is_deed);
  /// An equation for the variables of that goal, or known::fail.
  Term solution_of(Term answer, Term variables);
  /// A goal with all its solutions.
  Term solutions(Term goal);
  /// The same for what is left of one that backtracks.
  Term further_solutions(Term goal);
  /// Of $java(operand); no_term if it has none.
  Term function_value(Term operand);

  /// Whether the same calls, made again, could do anything else.
  bool is_unsettled() const { return is_unsettled_; }
  /// Runs `work`, and takes back what its calls have done.
  void tentatively(const std::function<void()>& work);
  /// Null if there was no call. A warning that has no place in Java gets this one.
  std::shared_ptr<const Outcome> finish(const Location& where);

  static constexpr std::string_view search_name = ".$search";
  const JavaRole& role;

 private:
  SharedOutcomes ways_of(Term request);
  Term take_one(const std::vector<Outcome>& ways);
  Term exchange(Term request) { return take_one(*ways_of(request)); }
  Term number_of_tool(Term java_class) const;

  Reasoner& reasoner_;
  std::shared_ptr<Outcome> outcome_;
  /// By search, the world in which it was last asked for a solution.
  std::vector<Term> search_worlds_;
  bool is_unsettled_ = false;
};

/// The answer to a request that only reads the agent; nothing for any other. See java_requests.cpp.
std::optional<Term> answer_reading(Reasoner& reasoner, Term request);

}  // namespace doxa::bdi::agentspeak
