#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view project_sections[] = {
    "infrastructure", "environment", "executionControl", "agents",
    "directives",     "classpath",   "aslSourcePath"};
constexpr std::string_view java_options[] = {"agentClass", "agentArchClass", "beliefBaseClass"};
/// These change only what Jason shows.
constexpr std::string_view harmless_options[] = {"verbose", "mindinspector"};

/// A class, or a path.
std::size_t match_project_name(std::string_view rest) {
  return match_name_parts(rest, match_identifier(rest), "./-");
}

class ProjectReader {
 public:
  ProjectReader(const Source& source, const LoadRequest& request, Terms& terms)
      : request_(request),
        terms_(terms),
        project_{.source = &source},
        tokens_(tokenize(source,
                         {.symbols = {"{", "}", "(", ")", "[", "]", ":", ";", ",", "=", "#", "-"},
                          .line_comments = {"//"},
                          .block_comments = true,
                          .quotes = "\"",
                          .escapes = true,
                          .name = match_project_name,
                          .number = match_decimal},
                         request.diagnostics)) {}

  Project read() {
    tokens_.expect("MAS");
    tokens_.expect(TokenKind::Name, "the name of the project");
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      section();
    }
    tokens_.expect(TokenKind::End, "the end of the file");
    return std::move(project_);
  }

 private:
  static Location without_quotes(const Token& token) {
    const Location& whole = token.location;
    return token.kind == TokenKind::String ? whole.source->at(whole.offset + 1, whole.length - 2)
                                           : whole;
  }

  bool at_section() const {
    return contains(project_sections, tokens_.peek().text) && tokens_.peek(1).is(":");
  }

  void section() {
    if (!at_section()) {
      tokens_.fail_expected("a section, such as 'agents:'");
    }
    const Token& title = tokens_.next();
    tokens_.next();
    if (title.is("executionControl") || title.is("directives")) {
      throw InputError(Diag::Unsupported, title.location,
                       fmt::format("doxa cannot run the Java classes of '{}'", title.text));
    }
    if (title.is("infrastructure") || title.is("environment")) {
      const Location named = word("a name");
      project_.environment.name = title.is("environment") ? named : project_.environment.name;
      skip_arguments();
      skip_host();
      return;
    }
    while (!at_section() && !tokens_.at("}")) {
      if (title.is("agents")) {
        project_.agents.push_back(agent());
      } else if (const Location path = word("a path"); title.is("aslSourcePath")) {
        project_.source_folders.push_back(std::string(path.text()) + "/");
      }
      tokens_.expect(";");
    }
  }

  Location word(std::string_view what) {
    return without_quotes(tokens_.at(TokenKind::String) ? tokens_.next()
                                                        : tokens_.expect(TokenKind::Name, what));
  }

  void skip_arguments() {
    for (int depth = tokens_.accept("(") ? 1 : 0; depth > 0; tokens_.next()) {
      if (tokens_.at_end()) {
        tokens_.fail_expected("')'");
      }
      depth += static_cast<int>(tokens_.at("(")) - static_cast<int>(tokens_.at(")"));
    }
  }

  bool skip_host() { return tokens_.accept("at") && word("a host").source != nullptr; }

  AgentEntry agent() {
    AgentEntry entry{.name = tokens_.expect(TokenKind::Name, "the name of an agent").location};
    while (!tokens_.at(";")) {
      if (tokens_.accept("#")) {
        if (tokens_.at(TokenKind::Name)) {
          entry.parameter = tokens_.next().location;
        } else {
          entry.copies = tokens_.expect_integer("the number of agents, or a parameter such as n");
        }
      } else if (tokens_.accept("[")) {
        do {
          option(entry);
        } while (tokens_.accept(","));
        tokens_.expect("]");
      } else if (contains(java_options, tokens_.peek().text)) {
        throw InputError(Diag::Unsupported, tokens_.peek(1).location,
                         fmt::format("doxa cannot run the Java class {}", tokens_.peek(1).text));
      } else if (!skip_host()) {
        if (entry.file.source != nullptr) {
          tokens_.fail_expected("';' after the agent");
        }
        entry.file = word("';' after the agent");
      }
    }
    return entry;
  }

  void option(AgentEntry& entry) {
    const Token& key = tokens_.expect(TokenKind::Name, "an option");
    tokens_.expect("=");
    if (key.is("beliefs") || key.is("goals")) {
      const Token& text = tokens_.expect(TokenKind::String, "literals in quotes");
      (key.is("goals") ? entry.given.goals : entry.given.beliefs) =
          parse_literals(without_quotes(text), request_, terms_);
      return;
    }
    const Token& value = tokens_.next();
    const bool is_default = (key.is("events") && value.is("discard")) ||
                            (key.is("intBels") && value.is("sameFocus")) ||
                            (key.is("nrcbp") && value.text == "1");
    if (!is_default && !contains(harmless_options, key.text)) {
      throw InputError(Diag::Unsupported, key.location,
                       fmt::format("doxa does not support the option {}={}", key.text, value.text));
    }
  }

  const LoadRequest& request_;
  Terms& terms_;
  Project project_;
  TokenCursor tokens_;
};

}  // namespace

Project read_project(const Source& source, const LoadRequest& request, Terms& terms) {
  return ProjectReader(source, request, terms).read();
}

}  // namespace doxa::bdi::agentspeak
