#include "doxa/cli/arguments/advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "doxa/base/scanner.hpp"

namespace doxa {
namespace {

bool is_a_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// What the smallest formulas look like, where a bare name is none.
std::string atom_advice(const ModelRequest& model) {
  const Language& language = find_language(model.inputs.language, model.path);
  if (language.name == "labs") {
    return "in LAbS, write a condition such as 'x of 0 = 1' or 'forall Bird b, x of b < 3'";
  }
  if (std::ranges::count(language.flags, "--scheduler", &LanguageFlag::name) > 0) {
    return "say whose belief, goal or deed it is: B(agent, belief), G(agent, goal), "
           "D(agent, action)";
  }
  return {};
}

std::string formula_advice(const Diagnostic& error, const ModelRequest& model) {
  if (is_a_file(error.line_text)) {
    return "-f takes a formula itself; a file of them follows -p";
  }
  const bool lacks_atom = error.hint.empty() && error.message.starts_with("expected a formula");
  return lacks_atom ? atom_advice(model) : "";
}

std::string model_file_advice(const std::string& path) {
  if (path.ends_with(".psl") || path.ends_with(".txt")) {
    return fmt::format(
        "if it holds properties: doxa check MODEL -p {}; if a model, --lang names its language",
        path);
  }
  return path.ends_with(".json") ? fmt::format("for saved results: doxa replay MODEL {}", path)
                                 : "";
}

/// For "n=2-4".
std::string range_advice(const std::string& message, const Inputs& inputs) {
  for (const auto& [name, value] : inputs.parameters) {
    const std::size_t dash = match_integer(value);
    if (dash > 0 && value[dash] == '-' && message.ends_with(fmt::format("not '{}'", value))) {
      return fmt::format("for each value in turn, write {}={}..{}", name, value.substr(0, dash),
                         value.substr(dash + 1));
    }
  }
  return {};
}

/// For an error at "p.forks" in LAbS.
std::string dotted_name_advice(const Diagnostic& error, const ModelRequest& model) {
  const Language* by_name = language_by_extension(model.path, registered_languages());
  const std::string_view line = error.line_text;
  if (by_name == nullptr || by_name->name != "labs" || error.column == 0 ||
      error.column > line.size()) {
    return {};
  }
  const std::size_t dot = error.column - 1 + match_identifier(line.substr(error.column - 1));
  if (dot == line.size() || line[dot] != '.') {
    return {};
  }
  std::size_t start = dot;
  while (start > 0 && (std::isalnum(static_cast<unsigned char>(line[start - 1])) != 0 ||
                       line[start - 1] == '_')) {
    --start;
  }
  const std::string_view variable = line.substr(dot + 1, match_identifier(line.substr(dot + 1)));
  return start == dot || variable.empty()
             ? ""
             : fmt::format("write '{} of {}'", variable, line.substr(start, dot - start));
}

std::string advice_on(const Diagnostic& diagnostic, const Invocation& invocation) {
  const ModelRequest& model = invocation.model;
  const std::string& message = diagnostic.message;
  if (message.find("needs a whole number") != std::string::npos) {
    return range_advice(message, model.inputs);
  }
  if (std::string advice = dotted_name_advice(diagnostic, model); !advice.empty()) {
    return advice;
  }
  if (diagnostic.severity == Severity::Error && diagnostic.file.starts_with("<-f")) {
    return formula_advice(diagnostic, model);
  }
  if (message.starts_with("cannot tell the language")) {
    return model_file_advice(model.path);
  }
  for (const std::string& path : model.inputs.property_files) {
    if (message.starts_with(fmt::format("cannot read '{}'", path)) &&
        path.find_first_of(" (") != std::string::npos) {
      return "-p takes a file of properties; a formula itself follows -f";
    }
  }
  if (message.ends_with("is one file too many") && !model.inputs.formulas.empty()) {
    return "put a formula in single quotes, as in -f 'AG safe'; a file of properties follows -p";
  }
  if (message == "there is no property to check") {
    const std::filesystem::path beside =
        std::filesystem::path(model.path).replace_extension(".psl");
    return is_a_file(beside) ? fmt::format("did you mean to add -p {}?", beside.string()) : "";
  }
  return {};
}

}  // namespace

void add_advice(std::vector<Diagnostic>& diagnostics, const Invocation& invocation) {
  for (Diagnostic& diagnostic : diagnostics) {
    if (std::string advice = advice_on(diagnostic, invocation); !advice.empty()) {
      diagnostic.hint = std::move(advice);
    }
  }
}

}  // namespace doxa
