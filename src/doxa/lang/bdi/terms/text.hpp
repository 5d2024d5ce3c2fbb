#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi {

/// The term as MCAPL and Jason print it: `at(1,2.5,"s",[a|_0])[source(self)]`.
std::string text_of(const Terms& terms, Term term);
/// The same, except that a string loses its quotes.
std::string unquoted(const Terms& terms, Term term);
/// The same as text_of(), shortened to fit in a message.
std::string excerpt_of(const Terms& terms, Term term);
/// The elements of a tuple, between commas.
std::string elements_text(const Terms& terms, Term tuple);
/// "at/2".
std::string signature_of(const Terms& terms, Term literal);
/// "at(_, _)"; for a variable, "_".
std::string shape_of(const Terms& terms, Term literal);

/// Negative, zero or positive.
template <typename T>
int three_way(const T& left, const T& right) {
  return static_cast<int>(right < left) - static_cast<int>(left < right);
}

/// The same for terms. Variables come first, then numbers by value, strings, lists element
/// by element, and structures by arity, name and arguments.
int compare_terms(const Terms& terms, Term left, Term right);
/// Whether two terms, which compare as `order` says, are `identical`, `less` and so on.
bool satisfies_relation(Term relation, int order);

using TermPrinter = void (*)(const Terms& terms, Term term, std::string& out);
/// Appends `[a,b|Tail]` for a list that is not empty.
void print_list(const Terms& terms, Term list, std::string& out, TermPrinter print);

/// A spelling of any term from which read_portable() gives the same term, in any process.
std::string write_portable(const Terms& terms, Term term);
std::optional<Term> read_portable(Terms& terms, std::string_view text);

}  // namespace doxa::bdi
