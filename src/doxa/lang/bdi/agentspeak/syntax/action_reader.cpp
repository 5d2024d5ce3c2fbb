// Checks the calls of Jason's own internal actions, and notes what they need.

#include <fmt/core.h>

#include <utility>

#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/formula_reader.hpp"

namespace doxa::bdi::agentspeak {

Term FormulaReader::internal_action(const Token& start, std::vector<Term> operands) {
  const std::size_t arity = operands.size();
  if (start.is(".puts") && arity <= 2) {
    add_interpolated_values(operands);
  }
  // Jason renames what is written here, whatever values its variables have.
  if (start.is(".rename_apart") && arity == 2 && !terms().is_number(operands[0]) &&
      !terms().is_variable(forms_.positive(operands[0]))) {
    return forms_.make(".copy_term", {with_new_variables(operands[0]), operands[1]});
  }
  if (start.is(".include") && (arity == 1 || arity == 2)) {
    operands.resize(2, space_);
    if (forms_.is_string(operands[0])) {
      parse_.loadable.emplace_back(operands[0], start.location);
    } else {
      parse_.program.needs_trial = true;
    }
  }
  if ((start.is(".puts") && arity > 2) ||
      (!is_query(start.text, operands.size()) &&
       Cycle::find_effect(start.text, operands.size()) == nullptr)) {
    report_missing(start, arity);
  } else if (start.is(".create_agent") || start.is(".clone")) {
    note_creation(start, operands);
  }
  return terms().make(terms().atom(start.text), operands);
}

/// Jason loads a file with an internal action that it lacks, or with too many arguments for one.
void FormulaReader::report_missing(const Token& start, std::size_t arity) {
  const std::string message =
      fmt::format("doxa does not have the internal action {}/{}", start.text, arity);
  if (!parse_.reads_file || start.is(".puts")) {
    parse_.diagnostics.error(Diag::Unsupported, start.location, message,
                             "docs/agentspeak.md lists those that it has");
  } else {
    parse_.diagnostics.warning(
        Diag::Unsupported, start.location, message,
        "a run that reaches it goes no further; docs/agentspeak.md lists those that it has");
  }
}

/// .puts("a #{X}") gets a last argument $values(("X", X)), which is never printed.
void FormulaReader::add_interpolated_values(std::vector<Term>& operands) {
  std::vector<Term> values;
  for (const Term operand : operands) {
    // The table of terms keeps these characters, and so the names of the variables.
    std::string_view rest = forms_.is_string(operand) ? terms().characters(operand) : "";
    for (std::string_view name = next_placeholder(rest); !name.empty();
         name = next_placeholder(rest)) {
      if (is_variable_name({TokenKind::Name, name})) {
        values.push_back(terms().tuple({terms().string(name), variable(name)}));
      }
      rest.remove_prefix(static_cast<std::size_t>(name.end() - rest.begin()));
    }
  }
  if (!values.empty()) {
    operands.push_back(terms().make(terms().atom("$values"), values));
  }
}

Term FormulaReader::with_new_variables(Term term) {
  std::map<Term, Term> renamed;
  for (const Term each : variables_in(terms(), term)) {
    renamed[each] = variable("_");
  }
  return rewrite(terms(), term,
                 [&](Term each) { return terms().is_variable(each) ? renamed[each] : no_term; });
}

/// A system's agents are fixed, so each that may be created is there from the start, unborn.
void FormulaReader::note_creation(const Token& start, const std::vector<Term>& operands) {
  parse_.program.needs_trial = true;
  if ((!forms_.is_atom(operands[0]) && !forms_.is_string(operands[0])) ||
      (operands.size() > 1 && !forms_.is_string(operands[1])) ||
      (operands.size() > 2 && operands[2] != known::nil)) {
    return;
  }
  const Term file = operands.size() > 1 ? operands[1] : Term{known::none};
  parse_.program.creations.push_back({terms().atom(terms().characters(operands[0])),
                                      start.is(".clone") ? no_term : file, start.location});
}

}  // namespace doxa::bdi::agentspeak
