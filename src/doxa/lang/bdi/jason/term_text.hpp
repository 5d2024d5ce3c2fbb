#pragma once

#include <string>

#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::jason {

/// What Java asks the parser for, in the order of doxa.jason.Syntax.
enum class Phrase { Literal, Term, Formula, List, Trigger, Rule, Plan, Body };

/// The tuple (ending, term, names of its variables, message) that doxa.jason.Syntax takes apart.
/// Throws java::Unsupported for text that Jason may read and doxa cannot.
Term read_phrase(Phrase phrase, const std::string& text, Terms& terms);

}  // namespace doxa::bdi::jason
