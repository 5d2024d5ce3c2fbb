#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "doxa/base/lookahead.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/lang/bdi/agentspeak/project.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/goal_patterns.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/infrastructure.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::string_view project_sections[] = {
    "infrastructure", "environment", "executionControl", "agents",
    "directives",     "classpath",   "aslSourcePath"};
constexpr std::string_view standard_directives[] = {"include", "namespace", "register_function"};
/// To name one of these is to name none.
constexpr std::string_view default_classes[] = {
    "jason.environment.Environment", "jason.asSemantics.Agent", "jason.bb.DefaultBeliefBase",
    "jason.architecture.AgArch", "jason.infra.local.LocalAgArch"};

/// A class, or a path, which may start with dots, a slash or a drive.
std::size_t match_project_name(std::string_view rest) {
  const bool has_drive = match_identifier(rest) == 1 && rest.substr(1).starts_with(":\\");
  const std::size_t first = has_drive ? 2 : match_name_parts(rest, match_identifier(rest), ".-");
  std::size_t length = first > 0 ? first : std::min(rest.find_first_not_of('.'), rest.size());
  const auto is_in_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
  };
  std::size_t whole = first;
  while (length + 1 < rest.size() && (rest[length] == '/' || rest[length] == '\\') &&
         is_in_name(rest[length + 1])) {
    for (++length; length < rest.size() && is_in_name(rest[length]);) {
      ++length;
    }
    whole = length;
  }
  return whole;
}

std::vector<Token> scan_project(const Location& text, Diagnostics& diagnostics) {
  return tokenize(text,
                  {.symbols = {"{", "}", "(", ")", "[", "]", ":", ";", ",", "=", "#", "-"},
                   .line_comments = {"//"},
                   .block_comments = true,
                   .quotes = "\"",
                   .escapes = true,
                   .name = match_project_name,
                   .number = match_decimal},
                  diagnostics);
}

class ProjectReader {
 public:
  ProjectReader(const Source& source, const LoadRequest& request, Terms& terms)
      : request_(request),
        terms_(terms),
        project_{.source = &source},
        tokens_(tokens_of(source, request, scan_project)) {}

  Project read() {
    tokens_.expect("MAS");
    tokens_.expect(TokenKind::Name, "the name of the project");
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      section();
    }
    if (!tokens_.at_end()) {
      request_.diagnostics.warning(Diag::Ignored, tokens_.peek().location,
                                   "Jason reads nothing after the '}' that ends the project");
    }
    check_infrastructure(infrastructure_, control_, project_, request_.diagnostics);
    for (AgentEntry& entry : project_.agents) {
      entry.is_controlled = static_cast<bool>(control_);
    }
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
    if (is_one_of(title, {"infrastructure", "environment", "executionControl"})) {
      (title.is("environment")      ? project_.environment
       : title.is("infrastructure") ? infrastructure_
                                    : control_) = named_class();
      skip_host();
      return;
    }
    while (!at_section() && !tokens_.at("}")) {
      if (title.is("agents")) {
        project_.agents.push_back(agent());
      } else if (title.is("directives")) {
        directive();
      } else if (const Location path = word("a path"); title.is("aslSourcePath")) {
        project_.source_folders.push_back(std::string(path.text()) + "/");
      } else {
        project_.class_path.emplace_back(path.text());
      }
      tokens_.expect(";");
    }
  }

  /// One of the user's own is refused where a program uses it.
  void directive() {
    const Token& name = tokens_.expect(TokenKind::Name, "the name of a directive");
    tokens_.expect("=");
    const std::string_view java_class = named_class().name.text();
    const auto is_same_letter = [](unsigned char a, unsigned char b) {
      return std::toupper(a) == b;
    };
    constexpr std::string_view patterns = "jason.asSyntax.patterns.goal.";
    const bool is_as_usual =
        java_class.starts_with(patterns) &&
        std::ranges::equal(name.text, java_class.substr(patterns.size()), is_same_letter);
    if ((GoalPattern::is_called(name.text) || contains(standard_directives, name.text)) &&
        !is_as_usual) {
      throw InputError(Diag::Unsupported, name.location,
                       fmt::format("doxa cannot run the Java directive {}", java_class));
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
    return contains(default_classes, named.name.text()) ? NamedClass() : named;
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
      return fmt::format("[{}]", joined(arguments("]"), ", "));
    }
    const std::string sign = tokens_.accept("-") ? "-" : "";
    if (tokens_.at(TokenKind::Number) || (sign.empty() && tokens_.at(TokenKind::String))) {
      return sign + std::string(tokens_.next().text);
    }
    const std::string name =
        sign + std::string(tokens_.expect(TokenKind::Name, "an argument").text);
    const std::vector<std::string> inner =
        tokens_.accept("(") ? arguments(")") : std::vector<std::string>();
    return inner.empty() ? name : fmt::format("{}({})", name, joined(inner, ","));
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
        if (const NamedClass named = named_class()) {
          entry.architectures.insert(entry.architectures.begin(), named);
        }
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
    const bool has_literals = key.is("beliefs") || key.is("goals");
    const Token& first = tokens_.peek();
    if (has_literals) {
      tokens_.expect(TokenKind::String, "literals in quotes");
      (key.is("goals") ? entry.given.goals : entry.given.beliefs) =
          parse_literals(unescaped(without_quotes(first)), request_, terms_);
    } else if (tokens_.at(TokenKind::Name) || tokens_.at(TokenKind::String)) {
      tokens_.next();
    } else {
      tokens_.accept("-");
      tokens_.expect(TokenKind::Number, "a value");
    }
    entry.options[std::string(key.text)] =
        first.location.through(tokens_.previous().location).text();
  }

  /// Without the backslash before each quote.
  Location unescaped(const Location& written) const {
    std::string text(written.text());
    for (std::size_t at = text.find("\\\""); at != std::string::npos; at = text.find("\\\"", at)) {
      text.erase(at++, 1);
    }
    return text.size() == written.length ? written : computed_text(text, written, request_.sources);
  }

  const LoadRequest& request_;
  Terms& terms_;
  Project project_;
  NamedClass infrastructure_;
  NamedClass control_;
  TokenCursor tokens_;
};

}  // namespace

Project read_project(const Source& source, const LoadRequest& request, Terms& terms) {
  return ProjectReader(source, request, terms).read();
}

}  // namespace doxa::bdi::agentspeak
