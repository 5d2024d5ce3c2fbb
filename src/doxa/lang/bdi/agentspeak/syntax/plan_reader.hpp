#pragma once

#include <optional>

#include "doxa/lang/bdi/agentspeak/syntax/formula_reader.hpp"

namespace doxa::bdi::agentspeak {

/// Jason leaves that out of a plan, except of one between braces.
Term without_leading_true(const Forms& forms, Term body);

/// Reads plans and their bodies.
class PlanReader final : public FormulaReader {
 public:
  using FormulaReader::FormulaReader;

  bool at_plan(std::size_t ahead = 0) const;
  /// With its full stop, and any sub-plans after that.
  Term plan();
  Term site(const Location& where, std::optional<std::uint32_t> line = std::nullopt);

 private:
  Term quotation() override;
  const Token& end_of_quoted_head() const;

  Plan heading_and_body(bool is_quoted);
  Term with_names(Plan read);
  Term trigger();
  void rest_of_plan(Plan& read, const Location& start);
  Term subplans();

  Term body();
  bool forgive_semicolon();
  Term quotable_body();
  std::vector<Term> concurrent(std::string_view fork);
  bool at_nested_body() const;
  Term branch();
  Term deed();
  std::string deed_operator();
  Term control(std::string_view keyword);
  Term block();

  bool is_formula_only(Term operand) const;
  void note_mention(Term step, const Location& where);

  std::size_t body_start_ = 0;  ///< The token that opens the latest plan's body.
};

}  // namespace doxa::bdi::agentspeak
