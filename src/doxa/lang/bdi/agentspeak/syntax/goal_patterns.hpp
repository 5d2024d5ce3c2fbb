#pragma once

#include <map>
#include <string>
#include <vector>

#include "doxa/base/source.hpp"
#include "doxa/lang/bdi/agentspeak/forms.hpp"

namespace doxa::bdi::agentspeak {

/// What a directive such as { begin bdg(g) } makes of the plans up to its { end }.
class GoalPattern : private Forms {
 public:
  static bool is_called(std::string_view name);

  /// `names` are those of the directive's variables. Throws InputError.
  GoalPattern(const Forms& forms, Term directive, const std::map<std::string_view, Term>& names,
              const Location& where);

  /// Whether it has a use for plans of the user's.
  bool takes_plans() const { return goal_ != no_term; }
  /// The clauses that it adds, as one line of a program.
  const std::string& text() const { return text_; }
  /// The plans of that text and those of the user, in their order. `site` is the directive's.
  std::vector<Term> woven(std::vector<Term> own, const std::vector<Term>& given, Term site) const;

 private:
  void expand(Term directive);
  void declare(Term goal, bool is_exclusive);
  void add(std::string_view clauses, std::initializer_list<Term> arguments);
  std::string spelling(Term term) const;
  Term goal_in(Plan& host) const;

  Location where_;
  std::map<Term, Term> names_;  ///< An atom for each variable that has a name.
  std::string text_;
  std::size_t leading_ = 0;  ///< How many of its plans come before the user's.
  Term goal_ = no_term;
  bool is_exclusive_ = false;  ///< Each of the user's plans is tried once.
};

}  // namespace doxa::bdi::agentspeak
