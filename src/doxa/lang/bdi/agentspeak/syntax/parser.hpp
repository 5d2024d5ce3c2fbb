#pragma once

#include <functional>
#include <optional>

#include "doxa/base/scanner.hpp"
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
  /// Files for .include, as strings, beyond those that the program spells out.
  std::vector<std::pair<Term, Location>> included = {};
};

/// Reports to the request's diagnostics, or throws InputError.
Program parse_program(const Source& source, const LoadRequest& request, Terms& terms,
                      const ParseSettings& settings);
/// Reads the file of a program, from where Jason would find it. Throws InputError.
const Source& find_program(const std::string& file, const Location& named_at,
                           const LoadRequest& request, const ParseSettings& settings);
/// The same for a file that only a deed needs. Warns and gives null if it cannot be read.
const Source* find_program_of_deed(const std::string& file, const Location& named_at,
                                   const LoadRequest& request, const ParseSettings& settings);
/// A text that stands for what is written at `written`, on the same line of a file of that name.
Location computed_text(const std::string& text, const Location& written, Sources& sources);
/// The tokens that `scan` finds in a file. As in Jason, each byte of a string that is not UTF-8
/// becomes U+FFFD.
std::vector<Token> tokens_of(const Source& source, const LoadRequest& request,
                             std::vector<Token> (*scan)(const Location&, Diagnostics&));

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
