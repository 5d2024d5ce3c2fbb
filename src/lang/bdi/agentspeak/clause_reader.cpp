#include "doxa/lang/bdi/agentspeak/clause_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/lang/bdi/agentspeak/internal_actions.hpp"

namespace doxa::bdi::agentspeak {
namespace {

constexpr std::pair<std::string_view, std::string_view> unsupported_symbols[] = {
    {"::", "namespaces"}, {"<:", "goal conditions"}, {"^", "plans for meta-events"}};

constexpr std::pair<std::string_view, Term> relations[] = {
    {"=", known::unifies},  {"==", known::identical}, {"\\==", known::not_identical},
    {"<", known::less},     {"<=", known::at_most},   {">", known::greater},
    {">=", known::at_least}};

constexpr std::string_view deed_operators[] = {"!",  "!!", "?",  "+",  "-",
                                               "-+", "++", "--", "+<", "+>"};

constexpr TermSyntax jason_syntax{.annotations = true,
                                  .strong_negation = true,
                                  .word_operators = true,
                                  .quoted_atoms = true,
                                  .escapes = true};

}  // namespace

std::vector<Token> scan_program(const Location& text, Diagnostics& diagnostics) {
  ScannerRules rules = term_scanner_rules();
  rules.escapes = true;
  rules.symbols.insert(rules.symbols.end(),
                       {".", ";", ":", ":-", "<-", "@", "&", "{", "}", "**", "=..", "|&|", "|||"});
  rules.symbols.insert(rules.symbols.end(), std::begin(deed_operators), std::end(deed_operators));
  for (const auto& [symbol, meaning] : relations) {
    rules.symbols.emplace_back(symbol);
  }
  for (const auto& [symbol, meaning] : unsupported_symbols) {
    rules.symbols.emplace_back(symbol);
  }
  std::vector<Token> tokens = tokenize(text, rules, diagnostics);
  for (const Token& token : tokens) {
    for (const auto& [symbol, meaning] : unsupported_symbols) {
      if (token.is(symbol)) {
        throw InputError(token.location,
                         fmt::format("doxa does not support {} ('{}')", meaning, symbol));
      }
    }
  }
  return tokens;
}

ClauseReader::ClauseReader(TokenCursor& cursor, Terms& table, Program& program,
                           Diagnostics& diagnostics)
    : TermReader(cursor, table, jason_syntax),
      forms_(table),
      program_(program),
      diagnostics_(diagnostics) {
  std::vector<bool> open;
  for (std::size_t i = 0; cursor.peek(i).kind != TokenKind::End; ++i) {
    const Token& token = cursor.peek(i);
    if (token.is("(") || token.is("[") || token.is("{")) {
      open.push_back(token.is("["));
    } else if ((token.is(")") || token.is("]") || token.is("}")) && !open.empty()) {
      open.pop_back();
    }
    in_list_.push_back(!open.empty() && open.back());
  }
}

Term ClauseReader::formula() {
  std::vector<Term> options{conjunction()};
  while (tokens().at("|") && !in_list_[tokens().position()]) {
    tokens().next();
    options.push_back(conjunction());
  }
  return options.size() == 1 ? options.front() : terms().make(known::disjunction, options);
}

Term ClauseReader::conjunction() {
  std::vector<Term> all{relation()};
  while (tokens().accept("&")) {
    all.push_back(relation());
  }
  return all.size() == 1 ? all.front() : terms().make(known::conjunction, all);
}

Term ClauseReader::relation() {
  if (tokens().accept("not")) {
    const TokenCursor::Nested nested(tokens());
    return terms().make(known::negation, {relation()});
  }
  const Term left = expression();
  if (tokens().accept("=..")) {
    return forms_.make("=..", {left, expression()});
  }
  for (const auto& [symbol, meaning] : relations) {
    if (tokens().accept(symbol)) {
      return terms().make(meaning, {left, expression()});
    }
  }
  return left;
}

Term ClauseReader::primary() {
  if (tokens().at("{")) {
    return quotation();
  }
  const Token& start = tokens().peek();
  if (start.kind != TokenKind::Name || start.text.find('.') == std::string_view::npos) {
    return TermReader::primary();
  }
  const bool was_in_wait = std::exchange(in_wait_, start.is(".wait"));
  Term term = no_term;
  if (tokens().peek(1).is("(") && tokens().peek(2).is(")")) {
    term = terms().atom(start.text);
    tokens().rewind(tokens().position() + 3);
  } else {
    term = TermReader::primary();
  }
  in_wait_ = was_in_wait;
  return dotted(forms_.bare(term), start);
}

/// A function, or an internal action.
Term ClauseReader::dotted(Term term, const Token& start) {
  const std::vector<Term> operands = forms_.parts(term);
  if ((start.is("math.random") && !in_wait_) || (start.is(".random") && operands.size() == 1)) {
    diagnostics_.warning(
        start.location,
        fmt::format("doxa tries only {} values of this random number",
                    program_.options.random_values),
        "--random-values sets how many; .random(List, X) chooses among values exactly");
  }
  if (const Term function = function_term(forms_, start.text, operands); function != no_term) {
    return function;
  }
  if (start.is(".findall") && operands.size() == 3) {
    return terms().make(known::find_all, operands);
  }
  if (start.is(".member") && operands.size() == 2) {
    return terms().make(known::member, operands);
  }
  if (!is_internal_action(start.text, operands.size())) {
    const bool is_standard = start.text.starts_with('.') || start.text.starts_with("math.");
    diagnostics_.error(start.location,
                       fmt::format("doxa {} internal action {}/{}",
                                   is_standard ? "does not have the" : "cannot run the Java",
                                   start.text, operands.size()),
                       is_standard ? "docs/agentspeak.md lists those that it has"
                                   : "write it as a rule, or as an action in an .env file");
  }
  return term;
}

/// A trigger, plan, rule or body between braces.
Term ClauseReader::quotation() {
  const TokenCursor::Nested nested(tokens());
  const Location start = tokens().expect("{").location;
  const std::size_t first = tokens().position();
  ++quotations_;
  Term quoted = no_term;
  if (tokens().at("@")) {
    quoted = plan();
  } else if (at_plan() || tokens().at(TokenKind::Name)) {
    // Only the symbol after the head tells these from a body. Nesting is skipped, not read twice.
    std::size_t ahead = 0;
    for (int depth = 0; tokens().peek(ahead).kind != TokenKind::End; ++ahead) {
      const Token& token = tokens().peek(ahead);
      if (depth == 0 &&
          (token.is("}") || token.is(";") || token.is(":") || token.is("<-") || token.is(":-"))) {
        break;
      }
      depth += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    }
    const Token& after = tokens().peek(ahead);
    if (after.is(":-")) {
      const Term head = plain_literal("the head of a rule");
      tokens().expect(":-");
      quoted = forms_.make("$rule", {head, formula()});
    } else if (at_plan() && !after.is(";")) {
      quoted = after.is("}") ? trigger() : rest_of_plan(no_term, trigger(), start);
    }
  }
  if (tokens().position() == first) {
    quoted = body();
  }
  --quotations_;
  tokens().accept(".");
  tokens().expect("}");
  return quoted;
}

Term ClauseReader::plain_literal(std::string_view what) {
  if (tokens().at(TokenKind::Name) && tokens().peek().text.find('.') != std::string_view::npos) {
    tokens().fail_expected(what, "a name with a dot is an internal action");
  }
  return literal(what);
}

Term ClauseReader::trigger() {
  if (!tokens().at("+") && !tokens().at("-")) {
    tokens().fail_expected("a trigger, such as +!goal or +belief");
  }
  std::string sign(tokens().next().text);
  if (tokens().at("!") || tokens().at("?")) {
    sign += tokens().next().text;
  }
  return forms_.event(sign, plain_literal("a belief or a goal"));
}

Term ClauseReader::plan() {
  const Term label =
      tokens().accept("@")
          ? (tokens().at("[") ? forms_.annotate(forms_.make("p__"), terms().elements(list()))
                              : plain_literal("a label"))
          : no_term;
  const Location start = tokens().peek().location;
  return rest_of_plan(label, trigger(), start);
}

Term ClauseReader::rest_of_plan(Term label, Term event, const Location& start) {
  const Location head = start.through(tokens().previous().location);
  if (label == no_term) {
    label = forms_.make(fmt::format("p__{}", program_.plans.size() + 1));
  }
  if (forms_.has_annotation(label, "all_unifs") || forms_.has_annotation(label, "priority")) {
    throw InputError(head, "doxa does not support the plan annotations all_unifs and priority");
  }
  const Term context = tokens().accept(":") ? formula() : forms_.make("true");
  Term deeds = tokens().accept("<-") ? body() : known::nil;
  if (deeds == known::nil) {
    deeds = terms().cons(forms_.plain_deed(forms_.make("true"), site(head)), known::nil);
  }
  // In a pattern, {@Label +!Goal : Context <- Body}, a variable stands for the whole body.
  if (terms().is_variable(label) && forms_.sign(forms_.part(deeds, 0)) == "variable" &&
      forms_.part(deeds, 1) == known::nil) {
    const Term whole_body = forms_.part(forms_.part(deeds, 0), 1);
    return forms_.make("$plan", {label, event, context, whole_body, variable("_")});
  }
  program_.written_plans.emplace(site(head), start.through(tokens().previous().location));
  return forms_.make("$plan", {label, event, context, deeds, site(head)});
}

Term ClauseReader::body() {
  std::vector<Term> deeds;
  while (!tokens().at(".") && !tokens().at("}") && !tokens().at(")")) {
    const std::vector<Term> more = concurrent("|||");
    deeds.insert(deeds.end(), more.begin(), more.end());
    const std::string_view kind = forms_.sign(deeds.back());
    if (!tokens().accept(";") && kind != "if" && kind != "for" && kind != "while") {
      break;
    }
  }
  // In a pattern such as {First; Rest}, a variable stands for a deed, and the last for a body.
  const auto is_variable = [&](Term step) { return forms_.sign(step) == "variable"; };
  if (quotations_ > 0 && deeds.size() > 1 && std::ranges::all_of(deeds, is_variable)) {
    for (Term& step : deeds) {
      step = forms_.part(step, 1);
    }
    return terms().list(std::span(deeds).first(deeds.size() - 1), deeds.back());
  }
  return terms().list(deeds);
}

/// Branches joined by `fork`, as one deed; or the deeds of the only branch.
std::vector<Term> ClauseReader::concurrent(std::string_view fork) {
  const Location start = tokens().peek().location;
  std::vector<Term> branches;
  do {
    branches.push_back(fork == "|||" ? terms().list(concurrent("|&|")) : branch());
  } while (tokens().accept(fork));
  if (branches.size() == 1) {
    return terms().elements(branches.front());
  }
  const Term place = site(start.through(tokens().previous().location));
  return {forms_.make("$deed", {forms_.make(fork), terms().tuple(branches), place})};
}

/// A deed, or a body in parentheses, as a list.
Term ClauseReader::branch() {
  bool is_body = false;
  for (std::size_t ahead = 1, depth = tokens().at("(") ? 1 : 0; depth > 0 && !is_body; ++ahead) {
    const Token& token = tokens().peek(ahead);
    if (token.kind == TokenKind::End || token.is("{")) {
      break;
    }
    is_body = token.is(";") || token.is("|&|") || token.is("|||") || token.is("!") ||
              token.is("!!") || token.is("?") || (ahead == 1 && token.is("+"));
    depth = depth + (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
  }
  if (!is_body) {
    return terms().cons(deed(), known::nil);
  }
  const TokenCursor::Nested nested(tokens());
  tokens().next();
  const Term deeds = body();
  if (deeds == known::nil) {
    tokens().fail_expected("a deed");
  }
  tokens().expect(")", "or ';' after the deed");
  return deeds;
}

Term ClauseReader::deed() {
  const Token& start = tokens().peek();
  const auto here = [&] { return start.location.through(tokens().previous().location); };
  if (start.is("if") || start.is("for") || start.is("while")) {
    return control(tokens().next().text);
  }
  if (start.kind == TokenKind::Symbol && std::ranges::count(deed_operators, start.text) > 0) {
    tokens().next();
    const Term operand = start.is("?")      ? formula()
                         : tokens().at("{") ? quotation()
                                            : plain_literal("a belief or a goal");
    return forms_.make("$deed", {forms_.make(start.text), operand, site(here())});
  }
  const Term operand = formula();
  const Term step = forms_.plain_deed(operand, site(here()));
  note_mention(step, here());
  return step;
}

void ClauseReader::note_mention(Term step, const Location& where) {
  const Term operand = forms_.part(step, 1);
  if (forms_.sign(step) == "action") {
    program_.mentions.push_back({Mention::Kind::Action, forms_.bare(operand), where});
  } else if (forms_.name(operand) == ".send") {
    for (const Term receiver : forms_.one_or_many(forms_.part(operand, 0))) {
      if (receiver != forms_.make("self")) {
        program_.mentions.push_back({Mention::Kind::Receiver, receiver, where});
      }
    }
  }
}

Term ClauseReader::control(std::string_view keyword) {
  const TokenCursor::Nested nested(tokens());
  const Location start = tokens().previous().location;
  tokens().expect("(", "before the condition");
  const Term condition = formula();
  const Term place = site(start.through(tokens().expect(")", "after the condition").location));
  const Term inner = block();
  Term otherwise = known::nil;
  if (keyword == "if" && tokens().accept("elif")) {
    otherwise = terms().cons(control(keyword), known::nil);
  } else if (keyword == "if" && tokens().accept("else")) {
    otherwise = block();
  }
  return forms_.make("$deed",
                     {forms_.make(keyword), terms().tuple({condition, inner, otherwise}), place});
}

Term ClauseReader::block() {
  tokens().expect("{", "before the deeds");
  const Term deeds = body();
  tokens().expect("}", "or ';' after the deed");
  return deeds;
}

Term ClauseReader::site(const Location& where) {
  // Without its folder, so that a saved state means the same from any working folder.
  const std::string& path = where.source->name();
  const Term place = terms().tuple({terms().string(path.substr(path.find_last_of('/') + 1)),
                                    terms().number(where.line()), terms().number(where.column())});
  program_.sites.emplace(place, where);
  return place;
}

}  // namespace doxa::bdi::agentspeak
