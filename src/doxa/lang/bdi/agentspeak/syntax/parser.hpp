#pragma once

#include <functional>
#include <optional>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/program.hpp"
#include "doxa/model/model.hpp"

namespace doxa::bdi::agentspeak {

struct ParseSettings {
  Options options;
  std::vector<std::string> folders;  ///< A project's aslSourcePath.
  /// What getName() gives for a function of this class. Without it, that is the class's name.
  std::function<std::string(const std::string& java_class, const Location& named_at)>
      function_name = {};
};

/// Reports to the request's diagnostics, or throws InputError.
Program parse_program(const Source& source, const LoadRequest& request, Terms& terms,
                      const ParseSettings& settings);
/// As find_file(), but tries the project's folders first.
const Source& find_program(const std::string& file, const Location& named_at,
                           const LoadRequest& request, const ParseSettings& settings);

/// The literals, between commas, of an option in a project file.
std::vector<Term> parse_literals(const Location& text, const LoadRequest& request, Terms& terms);

/// Whether the text falls into tokens, even if they make no sense.
bool has_only_tokens(const std::string& text);

// A running program can have these read. They throw a Fault for what doxa does not support.
std::optional<Term> parse_term(const std::string& text, Terms& terms);
/// The trigger that the term is, or that a string spells; otherwise no_term.
Term trigger_from(const Forms& forms, Term term);
/// The same for a plan. The text of a trigger is a plan with an empty body.
Term plan_from(const Forms& forms, Term term);

}  // namespace doxa::bdi::agentspeak
