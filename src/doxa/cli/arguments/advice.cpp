#include "doxa/cli/arguments/advice.hpp"

#include <filesystem>

#include "doxa/base/vectors.hpp"

namespace doxa {

void add_advice(std::vector<Diagnostic>& diagnostics, const Invocation& invocation) {
  const Inputs& inputs = invocation.model.inputs;
  for (Diagnostic& error : diagnostics) {
    std::error_code ignored;
    if (error.severity == Severity::Error && contains(inputs.formulas, error.line_text) &&
        std::filesystem::is_regular_file(error.line_text, ignored)) {
      error.hint = "-f takes a formula itself; a file of them follows -p";
    } else if (error.kind == Diag::Unreadable && contains(inputs.property_files, error.subject) &&
               error.subject.find_first_of(" (") != std::string::npos) {
      error.hint = "-p takes a file of properties; a formula itself follows -f";
    } else if (error.kind == Diag::ExtraFile && !inputs.formulas.empty()) {
      error.hint =
          "put a formula in single quotes, as in -f 'AG safe'; a file of properties follows -p";
    }
    for (auto [name, value] : inputs.parameters) {
      const std::size_t dash = match_integer(value);
      if (error.kind == Diag::Usage && error.subject == value && dash > 0 && value[dash] == '-') {
        error.hint = "for each value in turn, write " + name + '=' + value.replace(dash, 1, "..");
      }
    }
  }
}

}  // namespace doxa
