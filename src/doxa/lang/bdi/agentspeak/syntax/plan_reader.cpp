#include "doxa/lang/bdi/agentspeak/syntax/plan_reader.hpp"

#include <fmt/core.h>

#include "doxa/base/lookahead.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/open_sums.hpp"

namespace doxa::bdi::agentspeak {

bool PlanReader::at_plan(std::size_t ahead) const {
  return is_one_of(tokens().peek(ahead), {"@", "+", "-", "^"});
}

Term without_leading_true(const Forms& forms, Term body) {
  return forms.operand(forms.part(body, 0)) == forms.make("true") ? forms.part(body, 1) : body;
}

Term PlanReader::plan() {
  Plan read = heading_and_body(false);
  tokens().expect(".", "or ';' after the deed");
  read.label = forms_.own(read.label);
  read.body = without_leading_true(forms_, read.body);
  if (tokens().at("{") && (at_plan(1) || tokens().peek(1).is("}"))) {
    read.extras = terms().tuple({forms_.part(read.extras, 0), subplans()});
  }
  return with_names(read);
}

Term PlanReader::with_names(Plan read) {
  const std::vector<Term> used = variables_in(terms(), forms_.pack(read));
  std::vector<Term> names;
  for (const auto& [name, named] : named_variables()) {
    if (contains(used, named)) {
      names.push_back(terms().tuple({terms().atom(name), named}));
    }
  }
  read.names = reads_runnable_code_ ? terms().list(names) : variable("_");
  return forms_.pack(read);
}

Term PlanReader::subplans() {
  const TokenCursor::Nested nested(tokens());
  tokens().expect("{");
  std::vector<Term> plans;
  while (!tokens().accept("}")) {
    plans.push_back(plan());
  }
  return terms().list(plans);
}

/// Without a name, a plan gets a number.
Plan PlanReader::heading_and_body(bool is_quoted) {
  const Location opening = tokens().peek().location;
  Plan read;
  const bool has_label = tokens().accept("@");
  const bool has_name = has_label && !tokens().at("[");
  if (has_name) {
    read.label = plain_literal("a label");
  } else if (has_label || reads_runnable_code_) {
    const std::size_t number = is_quoted ? 0 : ++parse_.program.unnamed_plans;
    read.label = qualified(forms_.make(fmt::format("p__{}", number)));
    read.label = has_label ? forms_.annotate(read.label, terms().elements(list())) : read.label;
  } else {
    read.label = variable("_");
  }
  const Location start = tokens().peek().location;
  read.trigger = trigger();
  const Location heading = start.through(tokens().previous().location);
  for (const char* state : {"jag_sleeping", "jag_awaking"}) {
    if (read.trigger == forms_.event("+!", forms_.make(state))) {
      parse_.diagnostics.warning(Diag::Suspicious, heading,
                                 "Jason has not posted this goal since version 2.4, nor does doxa",
                                 fmt::format("write +{}", state));
    }
  }
  // Jason counts a plan from its label, or else from whatever follows its trigger.
  const Location& counted = is_quoted ? start : has_label ? opening : tokens().peek().location;
  read.site = site(heading, counted.line());
  rest_of_plan(read, opening);
  return read;
}

Term PlanReader::trigger() {
  if (!at_plan() || tokens().at("@")) {
    tokens().fail_expected("a trigger, such as +!goal or +belief");
  }
  std::string sign(tokens().next().text);
  if (tokens().at("!") || tokens().at("?")) {
    sign += tokens().next().text;
  } else if (sign == "^") {
    tokens().fail_expected("'!' or '?'");
  }
  return forms_.event(sign, plain_literal("a belief or a goal"));
}

void PlanReader::rest_of_plan(Plan& read, const Location& start) {
  read.context = tokens().accept(":") ? formula() : forms_.make("true");
  if (tokens().accept("<:")) {
    read.extras = terms().tuple({formula(), known::nil});
  } else if (!reads_runnable_code_) {
    read.extras = variable("_");
  }
  body_start_ = tokens().position() + 1;
  read.body = tokens().accept("<-") ? quotable_body() : Term{known::nil};
  if (reads_runnable_code_) {
    parse_.program.written_plans.emplace(read.site, start.through(tokens().previous().location));
  }
}

/// Only the symbol after its head tells a trigger, a plan or a rule from a body.
const Token& PlanReader::end_of_quoted_head() const {
  std::size_t ahead = 0;
  for (int depth = 0; tokens().peek(ahead).kind != TokenKind::End; ++ahead) {
    const Token& token = tokens().peek(ahead);
    if (depth == 0 && is_one_of(token, {"}", ";", ":", "<-", "<:", ":-"})) {
      break;
    }
    depth += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
  }
  return tokens().peek(ahead);
}

Term PlanReader::quotation() {
  const TokenCursor::Nested nested(tokens());
  tokens().expect("{");
  const Token& after = end_of_quoted_head();
  const bool is_compound_operator =
      at_plan(1) || tokens().peek(1).is("<") || tokens().peek(1).is(">");
  Term quoted = no_term;
  if (after.is(":-")) {
    const Term head = plain_literal("the head of a rule");
    tokens().expect(":-");
    quoted = terms().make(known::clause, {head, formula()});
  } else if (!tokens().at("@") && (!at_plan() || after.is(";") || is_compound_operator)) {
    quoted = quotable_body();
  } else if (!tokens().at("@") && after.is("}")) {
    quoted = trigger();
  } else {
    quoted = with_names(heading_and_body(true));
  }
  tokens().accept(".");
  tokens().expect("}");
  parse_.program.has_sums_in_code |= has_sum_of_variables(terms(), quoted);
  return quoted;
}

Term PlanReader::body() {
  std::vector<Term> deeds;
  while (!tokens().at(".") && !tokens().at("}") && !tokens().at(")")) {
    append_all(deeds, concurrent("|||"));
    const std::string_view kind = forms_.sign(deeds.back());
    if (!tokens().accept(";") && kind != "if" && kind != "for" && kind != "while" &&
        !forgive_semicolon()) {
      break;
    }
  }
  return terms().list(deeds);
}

/// Up to version 2.6, Jason needs none where the next token cannot continue the deed.
bool PlanReader::forgive_semicolon() {
  const Token& next = tokens().peek();
  const bool starts_deed = next.kind == TokenKind::Name
                               ? !is_one_of(next, {"else", "elif", "div", "mod"})
                               : is_one_of(next, {"!", "!!", "?", "(", "~"});
  if (starts_deed && parse_.reads_file) {
    parse_.diagnostics.warning(
        Diag::Suspicious, tokens().previous().location,
        fmt::format("a ';' or '.' is missing after this, so '{}' is read as the next deed",
                    next.text),
        "Jason 1 and 2 read it so, and Jason 3 refuses the file");
  }
  return starts_deed && parse_.reads_file;
}

/// In a pattern such as {First; Rest}, a variable stands for a deed, and the last for a body.
Term PlanReader::quotable_body() {
  const Term read = body();
  if (reads_runnable_code_) {
    return read;
  }
  std::vector<Term> deeds = terms().elements(read);
  const bool is_open = !deeds.empty() && forms_.sign(deeds.back()) == "variable";
  for (Term& step : deeds) {
    if (forms_.sign(step) == "variable") {
      step = forms_.operand(step);
      parse_.program.has_body_patterns = true;
    }
  }
  return is_open ? terms().list(std::span(deeds).first(deeds.size() - 1), deeds.back())
                 : terms().list(deeds);
}

/// Branches joined by `fork`, as one deed; or the deeds of the only branch.
std::vector<Term> PlanReader::concurrent(std::string_view fork) {
  const Location start = tokens().peek().location;
  const std::vector<Term> branches = separated(
      tokens(), fork, [&] { return fork == "|||" ? terms().list(concurrent("|&|")) : branch(); });
  if (branches.size() == 1) {
    return terms().elements(branches.front());
  }
  return {forms_.deed(fork, terms().tuple(branches),
                      site(start.through(tokens().previous().location)))};
}

/// Whether a parenthesis opens a body, and not a formula.
bool PlanReader::at_nested_body() const {
  for (std::size_t ahead = 1, depth = tokens().at("(") ? 1 : 0; depth > 0; ++ahead) {
    const Token& token = tokens().peek(ahead);
    const bool starts_deed = tokens().peek(ahead - 1).is("(") && depth == ahead;
    if (token.kind == TokenKind::End || token.is("{")) {
      return false;
    }
    if (is_one_of(token, {";", "|&|", "|||", "!", "!!", "?", "if", "for", "while"}) ||
        (starts_deed && at_plan(ahead) && tokens().peek(ahead + 1).kind != TokenKind::Number &&
         !is_variable_name(tokens().peek(ahead + 1)))) {
      return true;
    }
    depth = depth + (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
  }
  return false;
}

/// A deed, or a body in parentheses, as a list.
Term PlanReader::branch() {
  if (!at_nested_body()) {
    return terms().cons(deed(), known::nil);
  }
  const TokenCursor::Nested nested(tokens());
  const Location start = tokens().next().location;
  const Term deeds = body();
  if (deeds == known::nil) {
    tokens().fail_expected("a deed");
  }
  const Location end = tokens().expect(")", "or ';' after the deed").location;
  return terms().cons(forms_.deed("body", deeds, site(start.through(end))), known::nil);
}

/// One of ! !! ? + ++ +< +> - -+ --, or nothing.
std::string PlanReader::deed_operator() {
  if (tokens().at("!") || tokens().at("!!") || tokens().at("?")) {
    return std::string(tokens().next().text);
  }
  if (!tokens().at("+") && !tokens().at("-")) {
    return {};
  }
  std::string sign(tokens().next().text);
  if (tokens().at("+") || (sign == "+" ? tokens().at("<") || tokens().at(">") : tokens().at("-"))) {
    sign += tokens().next().text;
  }
  return sign;
}

Term PlanReader::deed() {
  const Token& start = tokens().peek();
  const auto here = [&] { return start.location.through(tokens().previous().location); };
  if (start.is("if") || start.is("for") || start.is("while")) {
    return control(tokens().next().text);
  }
  const std::string sign = deed_operator();
  if (sign.empty()) {
    const Term operand = formula();
    const Term step = forms_.plain_deed(operand, site(here()));
    if (!start.is("true") || tokens().position() != body_start_ + 1) {
      note_mention(step, here());
    }
    return step;
  }
  Term operand = no_term;
  if (sign == "?") {
    operand = formula();
  } else if (tokens().accept("(")) {
    operand = plain_literal("a belief or a goal");
    tokens().expect(")", "after the belief or goal");
  } else {
    operand = tokens().at("{") ? forms_.deferred(quotation()) : plain_literal("a belief or a goal");
  }
  return forms_.deed(sign, operand, site(here()));
}

bool PlanReader::is_formula_only(Term operand) const {
  return !forms_.is_literal(operand) || operand == forms_.make("true") ||
         operand == forms_.make("false");
}

void PlanReader::note_mention(Term step, const Location& where) {
  Program& program = parse_.program;
  const Term operand = forms_.operand(step);
  if (!reads_runnable_code_) {
    return;
  }
  if (forms_.sign(step) == "action" && is_formula_only(operand)) {
    parse_.diagnostics.warning(
        Diag::Suspicious, where,
        "Jason takes this for an action of the environment, and not for a test",
        "write ? in front of a test, and .fail for 'false'; leave out 'true'");
  } else if (forms_.sign(step) == "action" && program.options.actions_fail) {
    parse_.diagnostics.warning(Diag::Suspicious, where,
                               "the project has no environment, so this action fails",
                               "name an .env file under 'environment:', or with --env");
  } else if (forms_.sign(step) == "action") {
    program.mentions.push_back({Mention::Kind::Action, terms().core(operand), where});
  } else if (forms_.name(operand) == ".send") {
    for (const Term receiver : one_or_many(terms(), forms_.part(operand, 0))) {
      if (receiver != forms_.make("self")) {
        program.mentions.push_back({Mention::Kind::Receiver, receiver, where});
      }
    }
  }
}

Term PlanReader::control(std::string_view keyword) {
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
  return forms_.deed(keyword, terms().tuple({condition, inner, otherwise}), place);
}

Term PlanReader::block() {
  tokens().expect("{", "before the deeds");
  const Term deeds = body();
  tokens().expect("}", "or ';' after the deed");
  return deeds;
}

/// A pattern fits code from anywhere, so its sites are variables.
Term PlanReader::site(const Location& where, std::optional<std::uint32_t> line) {
  if (!reads_runnable_code_) {
    return variable("_");
  }
  // Without its folder, so that a saved state means the same from any working folder.
  const std::string& path = where.source->name();
  const Term place = terms().tuple({terms().string(path.substr(path.find_last_of('/') + 1)),
                                    terms().number(where.line()), terms().number(where.column()),
                                    terms().number(line.value_or(where.line()))});
  if (path != built_in_file) {
    parse_.program.sites.emplace(place, where);
  }
  return place;
}

}  // namespace doxa::bdi::agentspeak
