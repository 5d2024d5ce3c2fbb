#include "doxa/lang/bdi/environment/effect_reader.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"

namespace doxa::bdi::env {
namespace {

constexpr std::pair<std::string_view, Term> relations[] = {
    {"<", known::less},    {"<=", known::at_most}, {">", known::greater}, {">=", known::at_least},
    {"==", known::equate}, {"is", known::equate},  {"=", known::unifies}, {"!=", known::differs}};
constexpr std::string_view length_name = "$length";
constexpr std::int64_t max_weight = 1'000'000'000;

Term read_relation(TokenCursor& tokens, std::string_view expected) {
  const std::optional<Term> relation = meaning_of(tokens.peek(), relations);
  if (!relation) {
    tokens.fail_expected(expected);
  }
  tokens.next();
  return *relation;
}

}  // namespace

// A test is a comparison if an operator follows its first operand.
bool EffectReader::at_comparison() const {
  if (tokens().at(TokenKind::Number) || tokens().at(TokenKind::String) || tokens().at("-")) {
    return true;
  }
  const std::size_t ahead = tokens().at(TokenKind::Name) ? 1 : 0;
  const Token& after =
      tokens().peek(tokens().peek(ahead).is("(") ? past_bracket(tokens(), ahead) : ahead);
  return meaning_of(after, relations) ||
         is_one_of(after, {"+", "-", "*", "/", "%", "**", "div", "mod"});
}

Term EffectReader::test() {
  if (at_comparison()) {
    return comparison();
  }
  if ((tokens().at("count") || tokens().at("findall")) && tokens().peek(1).is("{")) {
    return aggregate();
  }
  if (!tokens().accept("(")) {
    const Token& first = tokens().peek();
    const Term read = QueryReader::test();
    if (first.kind == TokenKind::Name) {
      tested.emplace_back(read, first.location);
    }
    return read;
  }
  const TokenCursor::Nested nested(tokens());
  const std::vector<Term> alternatives = separated(tokens(), "|", [&] { return conjunction(); });
  tokens().expect(")");
  return connect(terms(), known::disjunction, alternatives);
}

Term EffectReader::comparison() {
  const Term left = expression();
  const Term relation = read_relation(tokens(), "one of < <= > >= == != =");
  return terms().make(relation, {left, expression()});
}

// count { QUERY } = N, or findall { TERM : QUERY } = LIST.
Term EffectReader::aggregate() {
  const TokenCursor::Nested nested(tokens());
  const bool counts = tokens().next().is("count");
  tokens().expect("{");
  Term collected = known::none;
  if (!counts) {
    collected = expression();
    tokens().expect(":", "after the term to collect");
  }
  const Term query = conjunction();
  tokens().expect("}", "or ',' after this part of the condition");
  const Term relation = read_relation(tokens(), "a comparison, such as '= N'");
  Term value = variable("_");
  std::vector<Term> goals = {terms().make(known::find_all, {collected, query, value})};
  if (counts) {
    const Term list = std::exchange(value, variable("_"));
    goals.push_back(terms().make(terms().atom(length_name), {list, terms().number(0), value}));
  }
  goals.push_back(terms().make(relation, {value, expression()}));
  return connect(terms(), known::conjunction, goals);
}

Term EffectReader::party(std::string_view what) {
  const Token& token = tokens().expect(TokenKind::Name, what);
  return is_variable_name(token) ? variable(token.text) : terms().atom(token.text);
}

Term EffectReader::letter() {
  Letter read;
  read.sender = party("the sender");
  tokens().expect("->", "after the sender");
  read.receiver = party("the receiver");
  tokens().expect(":", "after the receiver");
  read.force = party("the kind of the message, such as tell");
  read.content = literal("the content of the message");
  return read.pack(terms());
}

Effects EffectReader::effects(bool handles_letter) {
  const TokenCursor::Nested nested(tokens());
  Effects all;
  do {
    if (!tokens().accept("skip")) {
      const Location start = tokens().peek().location;
      all.push_back(effect(handles_letter));
      all.back().location = start.through(tokens().previous().location);
    }
  } while (tokens().accept(","));
  return all;
}

Effects EffectReader::block(bool handles_letter) {
  tokens().expect("{", "before the effects");
  Effects inner = effects(handles_letter);
  tokens().expect("}", "or ',' after the effect");
  return inner;
}

Effect EffectReader::effect(bool handles_letter) {
  using Kind = Effect::Kind;
  if (tokens().accept("+")) {
    return {Kind::Add, added.emplace_back(literal("a fact"))};
  }
  if (tokens().accept("-")) {
    return {Kind::Remove, literal("a fact")};
  }
  if (tokens().at("print")) {
    return {Kind::Print, literal("print")};
  }
  if (tokens().at("deliver") && !handles_letter) {
    throw InputError(tokens().peek().location, "only a message clause has a message to deliver");
  }
  for (const auto& [word, kind] :
       {std::pair("fail", Kind::Fail), std::pair("deliver", Kind::Deliver),
        std::pair("redraw", Kind::Redraw)}) {
    if (tokens().accept(word)) {
      return {kind};
    }
  }
  if (tokens().accept("refresh")) {
    return {Kind::Refresh, tokens().at(TokenKind::Name) ? party("an agent") : no_term};
  }
  if (tokens().accept("send")) {
    return {Kind::Send, letter()};
  }
  if (tokens().accept("choose")) {
    return choice(handles_letter);
  }
  if (tokens().accept("pick")) {
    const Term picked = terms().tuple(arguments());
    tokens().expect("where", "after the variables to pick");
    return {Kind::Pick, picked, test()};
  }
  if (!tokens().at("if") && !tokens().at("forall")) {
    tokens().fail_expected("an effect",
                           "effects are +fact, -fact, choose, pick, if, forall, send, "
                           "deliver, print, refresh, redraw, fail and skip");
  }
  Effect read{tokens().next().is("if") ? Kind::If : Kind::ForAll, no_term, conjunction()};
  read.branches.push_back(block(handles_letter));
  if (read.kind == Kind::If) {
    read.branches.push_back(tokens().accept("else") ? block(handles_letter) : Effects());
  }
  return read;
}

Effect EffectReader::choice(bool handles_letter) {
  tokens().expect("{", "after choose");
  const bool weighted = tokens().at(TokenKind::Number);
  has_seen_weights_ = has_seen_weights_ || weighted;
  Effect read{Effect::Kind::Choose};
  std::vector<Ratio> ratios;
  std::int64_t common = 1;
  do {
    if (tokens().at(TokenKind::Number) != weighted) {
      throw InputError(tokens().peek().location, "give a weight to every option, or to none");
    }
    if (weighted) {
      ratios.push_back(weight());
      common = std::lcm(common, ratios.back().denominator);
      if (common > max_weight) {
        throw InputError(Diag::Limit, tokens().previous().location,
                         "these weights are too fine to keep exactly");
      }
      tokens().expect(":", "after the weight");
    }
    read.branches.push_back(effects(handles_letter));
  } while (tokens().accept("|"));
  tokens().expect("}", "or '|' after the option");
  std::uint64_t total = 0;
  for (const Ratio& ratio : ratios) {
    read.weights.push_back(ratio.numerator * (common / ratio.denominator));
    if (__builtin_add_overflow(total, read.weights.back(), &total)) {
      throw InputError(Diag::Limit, tokens().previous().location, "these weights are too large");
    }
  }
  return read;
}

Ratio EffectReader::weight() {
  const Token& token = tokens().next();
  Ratio ratio;
  bool in_fraction = false;
  for (const char c : token.text) {
    if (c == '.') {
      in_fraction = true;
      continue;
    }
    ratio.numerator = 10 * ratio.numerator + (c - '0');
    ratio.denominator *= in_fraction ? 10 : 1;
    if (c < '0' || c > '9' || std::max(ratio.numerator, ratio.denominator) > max_weight) {
      throw InputError(Diag::Syntax, token.location,
                       "a weight is a decimal or a fraction, of at most nine digits");
    }
  }
  if (!in_fraction && tokens().accept("/")) {
    ratio.denominator = tokens().expect_integer("the denominator of the weight");
  }
  if (ratio.numerator == 0 || ratio.denominator == 0 || ratio.denominator > max_weight) {
    throw InputError(token.location.through(tokens().previous().location),
                     "a weight must be a positive number, of at most nine digits");
  }
  return ratio;
}

void add_condition_rules(Terms& terms, Rules& rules) {
  add_predefined_rules(terms, rules);
  const Term length = terms.atom(length_name);
  const Term counted = terms.variable(0);
  const Term total = terms.variable(1);
  const Term rest = terms.variable(2);
  const Term one_more = calculate(terms, terms.atom("+"), std::array{counted, terms.number(1)});
  rules.add(terms, {terms.make(length, {known::nil, counted, counted})});
  rules.add(terms, {terms.make(length, {terms.cons(terms.variable(3), rest), counted, total}),
                    terms.make(length, {rest, one_more, total})});
}

}  // namespace doxa::bdi::env
