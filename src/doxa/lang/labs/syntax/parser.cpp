#include "doxa/lang/labs/syntax/parser.hpp"

#include <fmt/core.h>

#include "doxa/base/limits.hpp"
#include "doxa/base/lookahead.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::labs {
namespace {

ScannerRules file_rules() {
  ScannerRules rules;
  rules.symbols = term_symbols();
  // The last two are old spellings, read so that the error can name their successors.
  for (const char* symbol :
       {"{", "}", ";", "<-", "<--", "<~", ":=", "->", "=>", "++", "||", "|", "&"}) {
    rules.symbols.emplace_back(symbol);
  }
  rules.line_comments = {"#"};
  return rules;
}

class FileParser {
 public:
  FileParser(std::vector<Token> tokens, const Externs& externs, Diagnostics& diagnostics)
      : cursor_(std::move(tokens)), externs_(externs), diagnostics_(diagnostics) {}

  Specification parse() {
    system();
    while (cursor_.accept("stigmergy")) {
      stigmergy();
    }
    while (cursor_.accept("agent")) {
      agent();
    }
    if (cursor_.accept("assume")) {
      assumptions();
    }
    if (!cursor_.accept("check")) {
      cursor_.fail_expected("'check'",
                            "the sections are system, stigmergy, agent, assume and check, in that "
                            "order; 'check { }' is needed even if it is empty");
    }
    claims();
    if (!cursor_.at_end()) {
      cursor_.fail_expected("the end of the file after the check section");
    }
    return std::move(spec_);
  }

 private:
  TermParser terms(Context context) { return {cursor_, externs_, diagnostics_, context}; }
  Location since(const Location& start) const { return start.through(cursor_.previous().location); }

  const Token& capital_name(std::string_view what) {
    if (!is_type_name(cursor_.peek())) {
      cursor_.fail_expected(what, "such a name starts with a capital letter");
    }
    return cursor_.next();
  }

  bool accept_entry(std::string_view keyword) {
    if (!cursor_.accept(keyword)) {
      return false;
    }
    cursor_.expect("=", fmt::format("after '{}'", keyword));
    return true;
  }

  /// Takes `separator`, and knows the one that is easily written in its place.
  bool accept_separator(std::string_view separator, std::string_view between) {
    if (cursor_.at(separator == ";" ? "," : ";")) {
      cursor_.fail_expected(fmt::format("'{}' between {}", separator, between));
    }
    return cursor_.accept(separator);
  }

  void system() {
    cursor_.expect("system", "at the start of the file");
    cursor_.expect("{", "after 'system'");
    declared_externs();
    if (accept_entry("environment")) {
      spec_.environment = declarations(Place::Environment);
    }
    if (!accept_entry("spawn")) {
      cursor_.fail_expected("'spawn'",
                            "the entries are extern, environment and spawn, in that order");
    }
    do {
      const Token& type = capital_name("an agent type");
      cursor_.expect(":", "after the agent type");
      const Value count = terms(Context::Constant).constant();
      spec_.spawns.push_back({type, count, since(type.location)});
    } while (accept_separator(",", "the agent types"));
    spec_.definitions = definitions();
  }

  void declared_externs() {
    std::vector<std::string> names;
    if (accept_entry("extern")) {
      do {
        if (!cursor_.at(TokenKind::Name) || cursor_.peek().text[0] != '_') {
          cursor_.fail_expected("an extern", "its name starts with '_', as in '_n'");
        }
        names.emplace_back(cursor_.next().text.substr(1));
      } while (accept_separator(",", "externs"));
    }
    for (const auto& [name, value] : externs_) {
      if (!contains(names, name)) {
        diagnostics_.warning(Diag::UnknownName, {},
                             fmt::format("the file declares no extern '_{}'", name),
                             did_you_mean(name, names));
      }
    }
  }

  std::vector<DeclarationId> declarations(Place place) {
    std::vector<DeclarationId> declared;
    do {
      declared.push_back(shape(place));
      cursor_.expect(":", "before the initial value");
      spec_.declarations.back().initialiser = initialiser(place);
    } while (accept_separator(";", "declarations"));
    return declared;
  }

  DeclarationId shape(Place place) {
    if (!is_variable_name(cursor_.peek())) {
      cursor_.fail_expected("a variable",
                            "its name starts with a small letter, and is not reserved");
    }
    Declaration declaration{.name = cursor_.next(), .place = place, .tuple = spec_.tuples.size()};
    if (cursor_.accept("[")) {
      do {
        add_dimension(declaration);
      } while (cursor_.accept(","));
      cursor_.expect("]", "after the array's size");
    }
    spec_.declarations.push_back(std::move(declaration));
    return spec_.declarations.size() - 1;
  }

  void add_dimension(Declaration& declaration) {
    const Location start = cursor_.peek().location;
    const Value size = terms(Context::Constant).constant();
    if (size < 1) {
      throw InputError(since(start), fmt::format("an array's size is at least 1, not {}", size));
    }
    declaration.dimensions.push_back(size);
    declaration.cells *= size;
    check_count(declaration.cells, max_array_cells, "cells in an array", since(start));
  }

  Initialiser initialiser(Place place) {
    TermParser parser =
        terms(place == Place::Environment ? Context::Constant : Context::Initialiser);
    Initialiser result{.kind = Initialiser::Kind::OneOf, .location = cursor_.peek().location};
    if (cursor_.accept("undef")) {
      result.kind = Initialiser::Kind::Undef;
    } else if (cursor_.accept("[")) {
      do {
        result.terms.push_back(parser.expression());
      } while (cursor_.accept(","));
      if (!cursor_.accept("]")) {
        cursor_.fail_expected("',' or ']'", "an initial range has no brackets: 'x: 0..3'");
      }
    } else {
      result.terms.push_back(parser.expression());
      if (cursor_.accept("..")) {
        result.kind = Initialiser::Kind::UpTo;
        result.terms.push_back(parser.expression());
      }
    }
    result.location = since(result.location);
    return result;
  }

  void stigmergy() {
    Stigmergy stigmergy{.name = capital_name("the stigmergy's name")};
    cursor_.expect("{", "after the stigmergy's name");
    cursor_.expect("link");
    cursor_.expect("=", "after 'link'");
    stigmergy.link = terms(Context::Link).condition();
    do {
      stigmergy.tuples.push_back(tuple());
    } while (cursor_.accept(";"));
    cursor_.expect("}", "or ';' after the tuple");
    spec_.stigmergies.push_back(std::move(stigmergy));
  }

  TupleId tuple() {
    const Location start = cursor_.peek().location;
    Tuple tuple{.stigmergy = spec_.stigmergies.size()};
    do {
      tuple.variables.push_back(shape(Place::Stigmergy));
    } while (cursor_.accept(","));
    cursor_.expect(":", "before the initial values");
    std::vector<Initialiser> initialisers;
    do {
      initialisers.push_back(initialiser(Place::Stigmergy));
    } while (cursor_.accept(","));
    require_equal_lengths(start, tuple.variables.size(), initialisers.size());
    for (std::size_t i = 0; i < initialisers.size(); ++i) {
      spec_.declarations[tuple.variables[i]].initialiser = std::move(initialisers[i]);
    }
    spec_.tuples.push_back(std::move(tuple));
    return spec_.tuples.size() - 1;
  }

  void require_equal_lengths(const Location& start, std::size_t variables, std::size_t values) {
    if (variables != values) {
      throw InputError(since(start),
                       fmt::format("{} variable{} but {} value{}", variables,
                                   variables == 1 ? "" : "s", values, values == 1 ? "" : "s"),
                       "each variable needs one value");
    }
  }

  void agent() {
    AgentType type{.name = capital_name("the agent type's name")};
    cursor_.expect("{", "after the agent type's name");
    if (accept_entry("interface")) {
      type.attributes = declarations(Place::Attribute);
    }
    if (accept_entry("stigmergies")) {
      do {
        type.stigmergies.push_back(capital_name("a stigmergy"));
      } while (accept_separator(";", "stigmergies"));
    }
    type.definitions = definitions();
    spec_.types.push_back(std::move(type));
  }

  /// Up to and including the brace that closes the section.
  std::vector<Definition> definitions() {
    std::vector<Definition> defined;
    while (!cursor_.accept("}")) {
      if (!is_type_name(cursor_.peek())) {
        cursor_.fail_expected("a process definition or '}'");
      }
      const Token& name = cursor_.next();
      cursor_.expect("=", "after the name of the process");
      defined.push_back({name, process()});
    }
    return defined;
  }

  ProcessId add(Process process) {
    process.location = since(process.location);
    spec_.processes.push_back(std::move(process));
    return spec_.processes.size() - 1;
  }

  ProcessId process() {
    const TokenCursor::Nested nested(cursor_);
    const ProcessId id = composition(Process::Kind::Parallel, "||", &FileParser::choice);
    if (cursor_.at("|") || cursor_.at("&")) {
      throw InputError(Diag::Syntax, cursor_.peek().location,
                       fmt::format("'{}' is not an operator of LAbS", cursor_.peek().text),
                       "'++' is choice and '||' is parallel; conditions use 'and' and 'or'");
    }
    return id;
  }

  ProcessId choice() { return composition(Process::Kind::Choice, "++", &FileParser::sequence); }
  ProcessId sequence() { return composition(Process::Kind::Sequence, ";", &FileParser::base); }

  ProcessId composition(Process::Kind kind, std::string_view symbol,
                        ProcessId (FileParser::*part)()) {
    const Location start = cursor_.peek().location;
    std::vector<ProcessId> parts;
    do {
      parts.push_back((this->*part)());
    } while (cursor_.accept(symbol));
    return parts.size() == 1 ? parts[0]
                             : add({.kind = kind, .location = start, .parts = std::move(parts)});
  }

  ProcessId base() {
    const Token& token = cursor_.peek();
    if (cursor_.accept("Skip") || cursor_.accept("Nil")) {
      return add({token.is("Skip") ? Process::Kind::Skip : Process::Kind::Nil, token.location});
    }
    if (is_type_name(token)) {
      return add({Process::Kind::Call, cursor_.next().location});
    }
    if (token.is("{")) {
      return block();
    }
    if (at_assignment()) {
      Process action{Process::Kind::Assignment, token.location};
      action.statements.push_back(terms(Context::Process).assignment());
      check_lengths(action.statements[0]);
      return add(std::move(action));
    }
    if (token.is("(") && !at_bracketed_condition()) {
      cursor_.next();
      const ProcessId inner = process();
      cursor_.expect(")", "to close the bracket");
      return inner;
    }
    if (cursor_.at_end() || is_one_of(token, {"}", ")", ";", "++", "||"})) {
      cursor_.fail_expected("a process", "';', '++' and '||' stand between two processes");
    }
    return guarded();
  }

  ProcessId guarded() {
    Process guard{Process::Kind::Guard, cursor_.peek().location};
    guard.condition = terms(Context::Process).condition();
    if (cursor_.accept("=>")) {
      guard.kind = Process::Kind::Conditional;
    } else if (!cursor_.accept("->")) {
      cursor_.fail_expected("'->' or '=>' after the condition",
                            "an assignment is written with '<-', '<--' or '<~'");
    }
    guard.parts = {process()};
    return add(std::move(guard));
  }

  ProcessId block() {
    Process block{Process::Kind::Block, cursor_.next().location};
    TermParser parser = terms(Context::Process);
    do {
      block.statements.push_back(parser.statement());
      check_lengths(block.statements.back());
    } while (cursor_.accept(";"));
    cursor_.expect("}", "or ';' after the statement");
    return add(std::move(block));
  }

  void check_lengths(const Statement& statement) {
    if (!statement.pick) {
      require_equal_lengths(statement.targets[0].location, statement.targets.size(),
                            statement.values.size());
    }
  }

  bool at_assignment() const {
    if (!is_variable_name(cursor_.peek())) {
      return false;
    }
    const std::size_t after = cursor_.peek(1).is("[") ? past_bracket(cursor_, 1) : 1;
    return is_one_of(cursor_.peek(after), {",", "<-", "<--", "<~", ":="});
  }

  /// No process can be followed by one of these, and a condition must be.
  bool at_bracketed_condition() const {
    const Token& after = cursor_.peek(past_bracket(cursor_));
    return continues_comparison(after) || is_one_of(after, {"->", "=>", "and", "or"});
  }

  void assumptions() {
    cursor_.expect("{", "after 'assume'");
    while (!cursor_.accept("}")) {
      const Token& name = capital_name("the name of an assumption, or '}'");
      cursor_.expect("=", "after the assumption's name");
      spec_.assumptions.push_back({name, terms(Context::Property).predicate()});
    }
  }

  void claims() {
    cursor_.expect("{", "after 'check'");
    while (!cursor_.accept("}")) {
      Claim claim{.name = capital_name("the name of a property, or '}'")};
      cursor_.expect("=", "after the property's name");
      const Location start = cursor_.peek().location;
      claim.modality = cursor_.accept("between") ? scope(claim) : modality();
      claim.predicate = terms(Context::Property).predicate();
      claim.location = since(start);
      spec_.claims.push_back(std::move(claim));
    }
  }

  Modality modality() {
    static constexpr std::pair<std::string_view, Modality> modalities[] = {
        {"always", Modality::Always},
        {"eventually", Modality::Eventually},
        {"finally", Modality::Finally},
        {"fairly", Modality::Fairly},
        {"fairly_inf", Modality::FairlyInf}};
    for (const auto& [word, modality] : modalities) {
      if (cursor_.accept(word)) {
        return modality;
      }
    }
    cursor_.fail_expected("'always', 'eventually', 'finally', 'fairly', 'fairly_inf' or 'between'",
                          "any other temporal claim can be given as a formula, with -f");
  }

  Modality scope(Claim& claim) {
    for (const std::string_view after : {"and", ","}) {
      cursor_.expect("(", "before the predicate");
      claim.scope.push_back(terms(Context::Property).predicate());
      cursor_.expect(")", "after the predicate");
      cursor_.expect(after, "in 'between (A) and (B), ...'");
    }
    if (cursor_.accept("thereIs")) {
      return Modality::ThereIs;
    }
    if (!cursor_.accept("always")) {
      cursor_.fail_expected("'thereIs' or 'always'");
    }
    return Modality::Throughout;
  }

  TokenCursor cursor_;
  const Externs& externs_;
  Diagnostics& diagnostics_;
  Specification spec_;
};

}  // namespace

Specification parse(const Source& source, const Externs& externs, Diagnostics& diagnostics) {
  return FileParser(tokenize(source, file_rules(), diagnostics), externs, diagnostics).parse();
}

}  // namespace doxa::labs
