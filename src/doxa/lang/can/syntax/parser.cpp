#include "doxa/lang/can/syntax/parser.hpp"

#include <fmt/core.h>

#include <numeric>

#include "doxa/base/lookahead.hpp"
#include "doxa/lang/can/syntax/sections.hpp"

namespace doxa::can {
namespace {

bool is_digits(const Token& token) {
  return token.kind == TokenKind::Name && match_integer(token.text) == token.text.size();
}

std::int64_t value_of_digits(std::string_view digits, const Location& where) {
  if (digits.size() > 9) {
    throw InputError(Diag::Limit, where, "this number has more than 9 digits");
  }
  return std::stoll(std::string(digits));
}

class SectionParser {
 public:
  SectionParser(Section section, syntax::File& file, Diagnostics& diagnostics)
      : kind_(section.kind),
        cursor_(std::move(section.tokens)),
        file_(file),
        diagnostics_(diagnostics) {}

  void parse() {
    while (!cursor_.at_end()) {
      const std::size_t start = cursor_.position();
      try {
        statement();
      } catch (const InputError& error) {
        diagnostics_.add(error.diagnostic());
        file_.has_gaps = true;
        skip_to_statement(start);
      }
    }
  }

 private:
  void statement() {
    switch (kind_) {
      case Section::Kind::None:
        throw InputError(Diag::Syntax, cursor_.peek().location, "this text belongs to no section",
                         "the headers are '// Initial belief bases', '// External events', "
                         "'// Plan library' and '// Actions description'");
      case Section::Kind::Beliefs:
        return base();
      case Section::Kind::Events:
        return external_events();
      case Section::Kind::Plans:
        return plan();
      case Section::Kind::Actions:
        return action(file_.actions);
      case Section::Kind::Environment:
        return action(file_.updates);
    }
  }

  bool at_line_start() const {
    return cursor_.peek().location.line() != cursor_.previous().location.line();
  }
  bool at_base_number() const { return is_digits(cursor_.peek()) && cursor_.peek(1).is("."); }
  bool at_head() const { return cursor_.at(TokenKind::Name) && cursor_.peek(1).is(":"); }

  bool at_statement() const {
    if (kind_ == Section::Kind::Beliefs) {
      return at_base_number();
    }
    const bool has_heads = kind_ != Section::Kind::None && kind_ != Section::Kind::Events;
    return has_heads && at_head() && (at_line_start() || cursor_.previous().is("."));
  }

  void skip_to_statement(std::size_t failed_at) {
    while (!cursor_.at_end() && (cursor_.position() == failed_at || !at_statement())) {
      cursor_.next();
    }
  }

  [[noreturn]] void fail(std::string_view what, std::string hint = {}) const {
    if (cursor_.at_end()) {
      throw InputError(Diag::Syntax, cursor_.peek().location,
                       fmt::format("expected {}, found the end of the section", what),
                       std::move(hint));
    }
    cursor_.fail_expected(what, std::move(hint));
  }

  void expect(std::string_view symbol, std::string_view context, std::string_view hint = {}) {
    if (!cursor_.accept(symbol)) {
      fail(fmt::format("'{}' {}", symbol, context), std::string(hint));
    }
  }

  Token name(std::string_view what) {
    if (cursor_.at("goal") || cursor_.at("true") || cursor_.at("false")) {
      fail(what, fmt::format("'{}' is a reserved word", cursor_.peek().text));
    }
    if (!cursor_.at(TokenKind::Name)) {
      fail(what);
    }
    return cursor_.next();
  }

  std::vector<Token> names(std::string_view what) {
    std::vector<Token> list;
    do {
      list.push_back(name(what));
    } while (cursor_.accept(","));
    return list;
  }

  std::int64_t integer(std::string_view what) {
    if (!is_digits(cursor_.peek())) {
      fail(what);
    }
    const Token& token = cursor_.next();
    return value_of_digits(token.text, token.location);
  }

  /// 3, 0.25 or 1/3.
  Ratio number(std::string_view what) {
    Ratio value{integer(what), 1};
    if (cursor_.at(".") && cursor_.peek().touches(cursor_.peek(1))) {
      cursor_.next();
      const std::size_t places = cursor_.peek().text.size();
      const std::int64_t fraction = integer("digits after the point");
      for (std::size_t i = 0; i < places; ++i) {
        value.denominator *= 10;
      }
      value.numerator = value.numerator * value.denominator + fraction;
    } else if (cursor_.accept("/")) {
      value.denominator = integer("a denominator");
      if (value.denominator == 0) {
        throw InputError(cursor_.previous().location, "a denominator cannot be 0");
      }
    }
    const std::int64_t divisor = std::gcd(value.numerator, value.denominator);
    return {value.numerator / divisor, value.denominator / divisor};
  }

  /// Such as "[cost 2]".
  std::optional<Ratio> annotation(std::string_view word) {
    if (!cursor_.accept("[")) {
      return std::nullopt;
    }
    expect(word, "after '['");
    const Ratio value = number(fmt::format("the {}, a number", word));
    expect("]", fmt::format("after the {}", word));
    return value;
  }

  void base() {
    syntax::Base& base = file_.bases.emplace_back();
    base.location = cursor_.peek().location;
    if (at_base_number()) {
      base.number = integer("the number of the belief base");
      cursor_.next();
    } else {
      base.number = static_cast<std::int64_t>(file_.bases.size());
    }
    if (cursor_.at_end() || at_base_number()) {
      return;
    }
    do {
      if (at_base_number()) {
        fail("a belief", "there is no comma at the end of a belief base");
      }
      base.beliefs.push_back(initial_belief());
    } while (cursor_.accept(","));
    if (!cursor_.at_end() && !at_base_number()) {
      fail("',' between beliefs",
           "a further belief base starts with its number, as in '2.', and the events come after "
           "the header '// External events'");
    }
  }

  syntax::InitialBelief initial_belief() {
    syntax::InitialBelief belief{name("a belief"), std::nullopt};
    if (cursor_.accept(":")) {
      expect("<", "before the belief's weights", "an uncertain belief reads 'flood : <4, 2>'");
      const std::int64_t in_favour = integer("the weight for the belief");
      expect(",", "between the weights");
      belief.lead = in_favour - integer("the weight against the belief");
      expect(">", "after the weights");
    }
    return belief;
  }

  void external_events() {
    constexpr std::string_view hint = "plans come after the header '// Plan library'";
    do {
      file_.external_events.push_back(name("an external event"));
      if (cursor_.accept(":")) {
        if (!is_digits(cursor_.peek())) {
          fail("the event's identifier, a number", std::string(hint));
        }
        cursor_.next();
      }
    } while (cursor_.accept(","));
    if (!cursor_.at_end()) {
      fail("',' between external events", fmt::format("a new line is not enough, and {}", hint));
    }
  }

  void plan() {
    if (at_head() && cursor_.peek(2).kind == TokenKind::Name && cursor_.peek(3).is(":") &&
        is_digits(cursor_.peek())) {
      cursor_.rewind(cursor_.position() + 2);  // The identifier has no bearing on any run.
    }
    const Token event = name("the event that a plan handles");
    expect(":", "after the plan's event", "a plan reads 'event : context <- body.'");
    syntax::Plan& plan = file_.plans.emplace_back();
    plan.event = event;
    plan.context = condition();
    plan.preference = annotation("preference");
    expect("<-", "after the plan's context");
    if (cursor_.at("<")) {
      file_.actions.emplace_back().name = event;
      file_.plans.pop_back();
      fail("a plan body", "actions come after the header '// Actions description'");
    }
    if (!cursor_.at(".")) {
      plan.body = body();
    }
    if (!cursor_.at(".") && (cursor_.at_end() || at_statement())) {
      throw InputError(Diag::Syntax, cursor_.previous().location, "this plan has no '.' at its end",
                       "every plan ends with a dot");
    }
    if (!cursor_.accept(".")) {
      fail("';', '||' or the '.' that ends the plan");
    }
  }

  /// One or more of what `read` reads, with one of `separators` between them.
  template <typename Tree>
  Tree list_of(typename Tree::Kind kind, std::initializer_list<std::string_view> separators,
               Tree (SectionParser::*read)()) {
    Tree list{kind};
    list.operands.push_back((this->*read)());
    while (is_one_of(cursor_.peek(), separators)) {
      cursor_.next();
      list.operands.push_back((this->*read)());
    }
    return list.operands.size() == 1 ? std::move(list.operands.front()) : std::move(list);
  }

  syntax::Body body() {
    return list_of(syntax::Body::Kind::Parallel, {"||"}, &SectionParser::sequence);
  }
  syntax::Body sequence() {
    return list_of(syntax::Body::Kind::Sequence, {";"}, &SectionParser::item);
  }

  syntax::Body item() {
    if (cursor_.accept("(")) {
      const TokenCursor::Nested nested(cursor_);
      syntax::Body inner = body();
      expect(")", "to close the bracket");
      return inner;
    }
    if (cursor_.accept("goal")) {
      return goal();
    }
    if (cursor_.at("+") || cursor_.at("?")) {
      fail("an action, an event or a goal", "only an action can test or change a belief");
    }
    return {syntax::Body::Kind::Name, name("an action, an event or a goal")};
  }

  syntax::Body goal() {
    constexpr std::string_view hint = "a goal reads 'goal(success, event, failure)'";
    syntax::Body goal{syntax::Body::Kind::Goal};
    expect("(", "after 'goal'", hint);
    goal.conditions.push_back(condition());
    expect(",", "after the success condition", hint);
    goal.name = name("the event that pursues the goal");
    expect(",", "after the goal's event", hint);
    goal.conditions.push_back(condition());
    expect(")", "after the failure condition", hint);
    return goal;
  }

  syntax::Condition condition() {
    return list_of(syntax::Condition::Kind::Or, {"|", "||", "or"}, &SectionParser::conjunction);
  }

  syntax::Condition conjunction() {
    return list_of(syntax::Condition::Kind::And, {"&", "&&", "and"}, &SectionParser::literal);
  }

  syntax::Condition literal() {
    const TokenCursor::Nested nested(cursor_);
    // "not" is not reserved: on its own it names a belief.
    const Token& after = cursor_.peek(1);
    const bool has_operand = after.kind == TokenKind::Name || is_one_of(after, {"(", "!", "~"});
    if (cursor_.accept("!") || cursor_.accept("~") || (has_operand && cursor_.accept("not"))) {
      syntax::Condition negated{syntax::Condition::Kind::Not};
      negated.operands.push_back(literal());
      return negated;
    }
    if (cursor_.accept("(")) {
      syntax::Condition inner = condition();
      expect(")", "to close the bracket");
      return inner;
    }
    if (cursor_.accept("true")) {
      return {syntax::Condition::Kind::True};
    }
    if (cursor_.accept("false")) {
      return {syntax::Condition::Kind::False};
    }
    return {syntax::Condition::Kind::Belief, name("a belief, 'true' or 'false'")};
  }

  void action(std::vector<syntax::Action>& actions) {
    const bool is_update = kind_ == Section::Kind::Environment;
    const Token head = name(is_update ? "the name of an update" : "the name of an action");
    expect(":", "after the name", "write 'name : precondition <- <{deleted}, {added}>'");
    syntax::Action& action = actions.emplace_back();
    action.name = head;
    action.precondition = condition();
    action.cost = annotation("cost");
    expect("<-", "after the precondition");
    do {
      action.outcomes.push_back(outcome(action.outcomes.empty()));
    } while (cursor_.accept(","));
    if (cursor_.at(".")) {
      throw InputError(Diag::Syntax, cursor_.peek().location, "only a plan ends with a dot",
                       "remove it");
    }
  }

  syntax::Outcome outcome(bool is_first) {
    constexpr std::string_view hint =
        "effects read '<{deleted}, {added}>'; write both sets, even if one is empty";
    syntax::Outcome outcome;
    outcome.location = cursor_.peek().location;
    if (is_digits(cursor_.peek())) {
      outcome.weight = number("a weight");
    }
    expect("<", "before the effects", hint);
    if (!outcome.weight && cursor_.at(TokenKind::Name)) {
      revision(outcome, is_first);
    } else {
      outcome.deleted = set("a belief", hint);
      expect(",", "after the deleted beliefs", hint);
      outcome.added = set("a belief", hint);
      if (kind_ == Section::Kind::Environment && cursor_.accept(",")) {
        outcome.raised = set("an event", "the third set holds the events that are raised");
      }
    }
    expect(">", "after the effects", hint);
    return outcome;
  }

  std::vector<Token> set(std::string_view what, std::string_view hint) {
    expect("{", "to open a set", hint);
    std::vector<Token> members = cursor_.at("}") ? std::vector<Token>() : names(what);
    expect("}", "to close the set");
    return members;
  }

  /// "sent: {3, 7}". An amount without a sign counts for the beliefs in the first outcome, and
  /// against them in the others.
  void revision(syntax::Outcome& outcome, bool is_first) {
    constexpr std::string_view hint =
        "effects read '<{deleted}, {added}>', or '<belief: {amount, weight}>' if uncertain";
    outcome.revised = names("a belief");
    expect(":", "after the revised beliefs", hint);
    expect("{", "before the amount", hint);
    const Token amount = cursor_.peek();
    if (amount.text.size() > 1 && amount.text.starts_with('-') &&
        match_integer(amount.text.substr(1)) + 1 == amount.text.size()) {
      outcome.amount = -value_of_digits(cursor_.next().text.substr(1), amount.location);
    } else {
      const bool in_favour = cursor_.accept("+") || is_first;
      outcome.amount = integer("the amount of the revision") * (in_favour ? 1 : -1);
    }
    expect(",", "after the amount", hint);
    outcome.weight = number("the weight of the outcome");
    expect("}", "after the weight", hint);
  }

  Section::Kind kind_;
  TokenCursor cursor_;
  syntax::File& file_;
  Diagnostics& diagnostics_;
};

}  // namespace

syntax::File parse(const Source& source, Diagnostics& diagnostics) {
  syntax::File file;
  for (Section& section : split_sections(source, diagnostics)) {
    SectionParser(std::move(section), file, diagnostics).parse();
  }
  return file;
}

}  // namespace doxa::can
