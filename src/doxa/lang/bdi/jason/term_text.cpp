// Reads the text that Java gives to Jason's parser. That parser stops where a phrase ends, and
// scans only one token ahead, so what comes later cannot make it fail.

#include "doxa/lang/bdi/jason/term_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/plan_reader.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::jason {
namespace {

using agentspeak::Forms;
using agentspeak::FormulaReader;

enum class TextEnding { Whole, Prefix, BadSyntax, BadToken };

constexpr std::size_t most_remembered_texts = 1 << 16;

/// Leaves arithmetic and annotations as they are written, since Java can tell.
class VerbatimReader final : public FormulaReader {
 public:
  using FormulaReader::FormulaReader;

 private:
  Term quotation() override { throw InternalError("code between braces needs a PlanReader"); }
  Term arranged(Term annotations) override { return annotations; }
  Term operation(const Token& symbol, const std::vector<Term>& operands) override {
    for (const Term operand : operands) {
      if (!terms().is_number(operand) && terms().kind(operand) != TermKind::Arithmetic &&
          !terms().is_variable(forms_.positive(operand))) {
        throw InputError(Diag::Type, symbol.location, "arithmetic needs numbers or variables");
      }
    }
    const std::string_view name = symbol.is("div")  ? "$div"
                                  : symbol.is("**") ? "math.pow"
                                                    : symbol.text;
    return terms().make(terms().atom(name), operands, TermKind::Arithmetic);
  }
};

class PhraseReader {
 public:
  PhraseReader(Phrase phrase, const std::string& text, Terms& terms)
      : phrase_(phrase), source_("(string)", quoted(phrase, text)), forms_(terms) {}

  Term read() {
    std::vector<Token> scanned = scan();
    const bool has_code = std::ranges::any_of(scanned, [](const Token& t) { return t.is("{"); });
    TokenCursor tokens(std::move(scanned));
    agentspeak::Program unused;
    agentspeak::ParseContext parse{unused, diagnostics_};
    VerbatimReader verbatim(tokens, forms_.terms, parse, known::default_space);
    agentspeak::PlanReader general(tokens, forms_.terms, parse, known::default_space);
    FormulaReader& reader = has_code ? static_cast<FormulaReader&>(general) : verbatim;
    Term term = known::none;
    try {
      term = read_phrase(tokens, reader);
    } catch (const InputError& error) {
      diagnostics_.add(error.diagnostic());
    }
    for (const Diagnostic& each : diagnostics_.all()) {
      if (each.kind == Diag::Unsupported || each.kind == Diag::Limit) {
        throw java::Unsupported(fmt::format("parsing {} ({})", source_.text(), each.message));
      }
    }
    if (tokens.at_end() && has_bad_token_) {
      return failure(TextEnding::BadToken, "a character starts no token");
    }
    if (diagnostics_.has_errors()) {
      return failure(TextEnding::BadSyntax, diagnostics_.all().front().message);
    }
    return result(tokens.at_end() ? TextEnding::Whole : TextEnding::Prefix, term, names(reader),
                  tokens.at_end() ? "" : "expected the end of the text");
  }

 private:
  static std::string quoted(Phrase phrase, const std::string& text) {
    return phrase >= Phrase::Rule ? "{" + text + "\n}" : text;
  }

  /// The tokens before the first character that Jason cannot scan.
  std::vector<Token> scan() {
    Diagnostics found;
    std::vector<Token> tokens =
        agentspeak::scan_program(source_.at(0, source_.text().size()), found);
    const Diagnostic* first = found.has_errors() ? &found.all().front() : nullptr;
    // doxa's scanner mends these, whereas Jason has a token for each half.
    for (const std::string_view mended : {"&&", "!=", "/*"}) {
      if (first != nullptr && source_.text().find(mended) != std::string::npos) {
        throw java::Unsupported(fmt::format("parsing {} ({})", source_.text(), first->message));
      }
    }
    const auto bad = std::ranges::find_if(tokens, [&](const Token& token) {
      const std::pair place(token.location.line(), token.location.column());
      return token.kind == TokenKind::End ||
             (first != nullptr && place >= std::pair(first->line, first->column)) ||
             (token.text.starts_with('"') && !agentspeak::has_valid_escapes(token.text));
    });
    has_bad_token_ = first != nullptr || bad->kind != TokenKind::End;
    tokens.erase(bad, tokens.end() - 1);
    return tokens;
  }

  Term read_phrase(TokenCursor& tokens, FormulaReader& reader) {
    switch (phrase_) {
      case Phrase::Literal:
        return read_literal(tokens, reader);
      case Phrase::List:
        if (!tokens.at("[")) {
          tokens.fail_expected("a list");
        }
        return reader.expression();
      case Phrase::Trigger:
        return read_trigger(tokens, reader);
      case Phrase::Term:
      case Phrase::Formula:
        return reader.formula();
      default:
        return as_code(reader.formula());
    }
  }

  Term read_literal(TokenCursor& tokens, FormulaReader& reader) const {
    if (tokens.at("true") || tokens.at("false")) {
      return forms_.make(tokens.next().text);
    }
    const Token& name = tokens.peek(tokens.at("~") ? 1 : 0);
    if (name.kind == TokenKind::Name && name.text.find('.') == std::string_view::npos &&
        !agentspeak::parse_term(std::string(name.text), forms_.terms)) {
      throw InputError(Diag::Syntax, name.location, "this word is reserved");
    }
    return reader.literal("a literal");
  }

  Term read_trigger(TokenCursor& tokens, FormulaReader& reader) const {
    if (!tokens.at("+") && !tokens.at("-") && !tokens.at("^")) {
      tokens.fail_expected("a trigger");
    }
    std::string sign(tokens.next().text);
    sign += tokens.at("!") || tokens.at("?") ? tokens.next().text : "";
    return forms_.event(sign, read_literal(tokens, reader));
  }

  /// Between braces, +b is a trigger, though it may be meant as a plan or as a body.
  Term as_code(Term term) const {
    if (phrase_ == Phrase::Plan && forms_.is_event(term)) {
      return forms_.pack({.trigger = term, .context = forms_.make("true")});
    }
    const bool fits = phrase_ == Phrase::Plan   ? forms_.is_plan(term)
                      : phrase_ == Phrase::Rule ? forms_.is_rule(term)
                                                : forms_.is_body(term);
    if (!fits) {
      throw java::Unsupported(fmt::format("parsing {} as another kind of code", source_.text()));
    }
    return term;
  }

  Term names(const FormulaReader& reader) const {
    std::vector<Term> all(reader.variable_count(), forms_.terms.string(""));
    for (const auto& [name, variable] : reader.named_variables()) {
      all[forms_.terms.index(variable)] = forms_.terms.string(name);
    }
    return forms_.terms.tuple(all);
  }

  Term result(TextEnding ending, Term term, Term variables, std::string_view problem) const {
    const std::string message =
        problem.empty() ? "" : fmt::format("{}, in {}", problem, source_.text());
    return forms_.terms.tuple({forms_.count(static_cast<std::size_t>(ending)), term, variables,
                               forms_.terms.string(message)});
  }
  Term failure(TextEnding ending, std::string_view problem) const {
    return result(ending, known::none, known::none, problem);
  }

  Phrase phrase_;
  Source source_;
  Forms forms_;
  Diagnostics diagnostics_;
  bool has_bad_token_ = false;
};

}  // namespace

Term read_phrase(Phrase phrase, const std::string& text, Terms& terms) {
  // Environments parse the same few texts at each action. The portable form suits any table.
  thread_local std::map<std::pair<Phrase, std::string>, std::string> remembered;
  if (const auto found = remembered.find({phrase, text}); found != remembered.end()) {
    if (const std::optional<Term> reading = read_portable(terms, found->second)) {
      return *reading;
    }
  }
  if (remembered.size() >= most_remembered_texts) {
    remembered.clear();
  }
  try {
    const Term reading = PhraseReader(phrase, text, terms).read();
    remembered[{phrase, text}] = write_portable(terms, reading);
    return reading;
  } catch (const InputError& error) {
    throw java::Unsupported(fmt::format("parsing a text ({})", error.diagnostic().message));
  }
}

}  // namespace doxa::bdi::jason
