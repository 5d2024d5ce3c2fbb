#pragma once

#include "doxa/lang/bdi/agentspeak/syntax/formula_reader.hpp"

namespace doxa::bdi::agentspeak {

/// Reads plans and their bodies.
class PlanReader final : public FormulaReader {
 public:
  using FormulaReader::FormulaReader;

  bool at_plan(std::size_t ahead = 0) const;
  /// With its full stop, and any sub-plans after that.
  Term plan();

 private:
  Term quotation() override;
  const Token& end_of_quoted_head() const;

  Plan heading();
  Term trigger();
  void rest_of_plan(Plan& read, const Location& start);
  Term subplans();

  Term body();
  Term quotable_body();
  std::vector<Term> concurrent(std::string_view fork);
  bool at_nested_body() const;
  Term branch();
  Term deed();
  std::string deed_operator();
  Term control(std::string_view keyword);
  Term block();

  Term site(const Location& where);
  void note_mention(Term step, const Location& where);
};

}  // namespace doxa::bdi::agentspeak
