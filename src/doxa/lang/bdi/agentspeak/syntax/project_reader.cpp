#include <fmt/format.h>
#include <fmt/ranges.h>

#include "doxa/base/lookahead.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view project_sections[] = {
    "infrastructure", "environment", "executionControl", "agents",
    "directives",     "classpath",   "aslSourcePath"};
/// Any other is shown, or is a parameter for Java code.
constexpr std::string_view cycle_options[] = {
    "events", "intBels", "nrcbp",        "synchronised",      "tro",       "qcache",
    "rc",     "cycles",  "cycles_sense", "cycles_deliberate", "cycles_act"};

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
      const NamedClass named = named_class();
      project_.environment = title.is("environment") ? named : project_.environment;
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

  NamedClass named_class() {
    NamedClass named{word("the name of a class")};
    if (tokens_.accept("(")) {
      for (const std::string& each : arguments(")")) {
        named.arguments.push_back(each.starts_with('"') ? each.substr(1, each.size() - 2) : each);
      }
    }
    return named;
  }

  /// Up to and with the closing bracket.
  std::vector<std::string> arguments(std::string_view closer) {
    const TokenCursor::Nested nested(tokens_);
    std::vector<std::string> all;
    if (!tokens_.at(closer)) {
      all = separated(tokens_, ",", [&] { return argument(); });
    }
    tokens_.expect(closer, "or ',' after the argument");
    return all;
  }

  /// As Jason writes it out again. Strings keep their quotes and escapes.
  std::string argument() {
    if (tokens_.accept("[")) {
      return fmt::format("[{}]", fmt::join(arguments("]"), ", "));
    }
    const std::string sign = tokens_.accept("-") ? "-" : "";
    if (tokens_.at(TokenKind::Number) || (sign.empty() && tokens_.at(TokenKind::String))) {
      return sign + std::string(tokens_.next().text);
    }
    const std::string name =
        sign + std::string(tokens_.expect(TokenKind::Name, "an argument").text);
    const std::vector<std::string> inner =
        tokens_.accept("(") ? arguments(")") : std::vector<std::string>();
    return inner.empty() ? name : fmt::format("{}({})", name, fmt::join(inner, ","));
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
      } else if (tokens_.accept("agentClass")) {
        entry.agent_class = named_class();
      } else if (tokens_.accept("beliefBaseClass")) {
        entry.belief_base = named_class();
      } else if (tokens_.accept("agentArchClass")) {
        entry.architectures.insert(entry.architectures.begin(), named_class());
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
    entry.options[std::string(key.text)] = tokens_.peek().text;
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
    if (!is_default && contains(cycle_options, key.text)) {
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
