#include "doxa/logic/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <unordered_set>

#include "doxa/base/words.hpp"
#include "doxa/logic/agents/quantifiers.hpp"
#include "doxa/logic/chain.hpp"
#include "doxa/logic/formula_tokens.hpp"
#include "doxa/logic/printer.hpp"
#include "doxa/logic/spelling.hpp"

namespace doxa {
namespace {

Op prefix_spelt(std::string_view text) {
  return std::ranges::find(spelling::prefixes, text, &spelling::Operator::text)->op;
}

bool is_quantifier_letter(char letter) {
  return letter == 'A' || letter == 'E';
}

/// Applies a word such as AGEF from the inside out. A and E fuse with the next letter into a CTL
/// operator, unless a path formula follows.
Formula apply_letters(std::string_view letters, Formula formula, const Location& where) {
  while (!letters.empty()) {
    const bool fuses = letters.size() > 1 && is_quantifier_letter(letters[letters.size() - 2]) &&
                       !is_quantifier_letter(letters.back()) && formula.is_state_formula();
    const std::size_t start = letters.size() - (fuses ? 2 : 1);
    formula = within_depth(unary(prefix_spelt(letters.substr(start)), formula), where);
    letters = letters.substr(0, start);
  }
  return formula;
}

class FormulaParser {
 public:
  FormulaParser(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics)
      : tokens_(text, vocabulary),
        vocabulary_(vocabulary),
        diagnostics_(diagnostics),
        agents_(tokens_, vocabulary) {}
  FormulaParser(const FormulaParser&) = delete;
  FormulaParser& operator=(const FormulaParser&) = delete;
  ~FormulaParser() { unbind_down_to(0); }

  Formula parse() {
    Formula formula = parse_chain().group();
    tokens_.accept(";");
    if (tokens_.at(")")) {
      throw InputError(Diag::Syntax, tokens_.peek().location, "this ')' closes no bracket");
    }
    if (!tokens_.at_end()) {
      tokens_.fail_expected("an operator or the end of the formula",
                            "formulas are joined with &, |, ->, <->, U, R or W");
    }
    return formula;
  }

 private:
  struct Group {
    std::string label;
    std::vector<AgentId> agents;
  };

  /// `steps` receives a bound on U, where one is allowed.
  Chain parse_chain(std::optional<std::uint64_t>* steps = nullptr) {
    Chain chain(parse_operand());
    while (Chain::infix_of(tokens_.peek())) {
      const Token& infix = tokens_.next();
      if (infix.is("U") && tokens_.at_step_bound()) {
        if (steps == nullptr) {
          throw misplaced_bound(infix.location);
        }
        *steps = parse_step_bound();
      }
      chain.append(infix, parse_operand());
    }
    return chain;
  }

  Formula parse_operand() {
    const TokenCursor::Nested nested(tokens_);
    const Location where = tokens_.peek().location;
    std::optional<Formula> formula = parse_operator();
    return within_depth(formula ? *formula : parse_primary(), where);
  }

  std::optional<Formula> parse_operator() {
    const Token& token = tokens_.peek();
    if (token.is("!") || token.is("~") || (token.is("not") && tokens_.starts_operand(1))) {
      tokens_.next();
      return unary(Op::Not, parse_operand());
    }
    if (tokens_.at_coalition()) {
      return parse_strategy();
    }
    if (tokens_.accept_pair("[]")) {
      return unary(Op::Globally, parse_operand());
    }
    if (tokens_.accept_pair("<>")) {
      return unary(Op::Finally, parse_operand());
    }
    if (tokens_.at_operator_letters()) {
      return parse_letters();
    }
    if (tokens_.at_measure()) {
      return parse_measure();
    }
    if ((token.is("forall") || token.is("exists")) && vocabulary_.has_quantifiers()) {
      return parse_quantifier();
    }
    for (const spelling::Operator& attitude : spelling::attitudes) {
      if (token.is(attitude.text) && tokens_.peek(1).is("(")) {
        return parse_attitude(attitude.op);
      }
    }
    return parse_over_agents();
  }

  std::optional<Formula> parse_over_agents() {
    return agents_.read([&] { return parse_chain().group(); });
  }

  Formula parse_primary() {
    if (tokens_.accept("true") || tokens_.accept("false")) {
      return Formula::constant(tokens_.previous().is("true"));
    }
    if ((tokens_.at("F") || tokens_.at("G")) && tokens_.at_step_bound(1) &&
        !tokens_.peek(3).is("-")) {
      throw misplaced_bound(tokens_.peek().location);
    }
    if (std::optional<Formula> atom = vocabulary_.parse_atom(tokens_, diagnostics_)) {
      return *atom;
    }
    if (!tokens_.at("(")) {
      const bool first = tokens_.position() == 0;
      tokens_.fail_expected(
          first ? "a formula" : fmt::format("a formula after '{}'", tokens_.previous().text),
          vocabulary_.atom_hint());
    }
    return parse_bracketed().group();
  }

  Chain parse_bracketed() {
    const Token& opener = tokens_.next();
    Chain chain = parse_chain();
    close(opener);
    return chain;
  }

  void close(const Token& opener) {
    const std::string_view closer = opener.is("(") ? ")" : "]";
    if (!tokens_.accept(closer)) {
      tokens_.fail_expected(fmt::format("'{}' to close the '{}' in column {}", closer, opener.text,
                                        opener.location.column()));
    }
  }

  /// What follows A, E or a coalition, if it is in brackets that are not an atom's own.
  std::optional<Chain> parse_bracketed_path() {
    if (tokens_.at("(")) {
      if (std::optional<Formula> atom = vocabulary_.parse_atom(tokens_, diagnostics_)) {
        return Chain(*atom);
      }
      if (std::optional<Formula> comparison = parse_over_agents()) {
        return Chain(*comparison);
      }
    } else if (!tokens_.at("[") || tokens_.pair_length("[]") > 0) {
      return std::nullopt;
    }
    return parse_bracketed();
  }

  Formula parse_letters() {
    const Token& word = tokens_.next();
    const std::optional<Chain> chain =
        is_quantifier_letter(word.text.back()) ? parse_bracketed_path() : std::nullopt;
    const std::optional<Formula> until = chain ? chain->split_at_until() : std::nullopt;
    if (!until) {
      return apply_letters(word.text, chain ? chain->group() : parse_operand(), word.location);
    }
    const Formula ctl = Formula::make(word.text.back() == 'A' ? Op::AU : Op::EU, until->operands());
    if (chain->has_several_infixes()) {
      diagnostics_.warning(Diag::Suspicious, word.location.through(tokens_.previous().location),
                           fmt::format("this is read as {}", to_string(ctl)),
                           "add brackets to say how far the U reaches");
    }
    return apply_letters(word.text.substr(0, word.text.size() - 1), ctl, word.location);
  }

  Token expect_name(std::string_view what) {
    if (tokens_.at(TokenKind::Symbol) || tokens_.at_end()) {
      tokens_.fail_expected(what);
    }
    return agents_.resolved(tokens_.next());
  }

  /// Names of agents or groups, with commas between them.
  Group parse_members() {
    Group group;
    std::vector<std::string> names;
    std::unordered_set<AgentId> listed;
    if (!tokens_.at(TokenKind::Symbol)) {
      do {
        const Token name = expect_name("an agent or a group");
        names.emplace_back(name.text);
        for (const AgentId agent : vocabulary_.group(name)) {
          if (listed.insert(agent).second) {
            group.agents.push_back(agent);
          }
        }
      } while (tokens_.accept(","));
    }
    group.label = names.size() == 1 ? names.front() : '{' + joined(names, ", ") + '}';
    return group;
  }

  Group parse_group() {
    if (tokens_.accept("{")) {
      Group group = parse_members();
      tokens_.expect("}", "after the agents");
      return group;
    }
    const Token name = expect_name("a group, or agents in braces");
    return {std::string(name.text), vocabulary_.group(name)};
  }

  Formula parse_attitude(Op op) {
    const Token& word = tokens_.next();
    const Token& opener = tokens_.next();
    Group who;
    if (op == Op::Knows || op == Op::Obliged) {
      const Token name = expect_name("an agent");
      who = {std::string(name.text), {vocabulary_.agent(name)}};
    } else {
      who = parse_group();
    }
    if (who.agents.empty()) {
      throw InputError(word.location, fmt::format("{} needs at least one agent", word.text));
    }
    tokens_.expect(",", fmt::format("and a formula, as in {}({}, f)", word.text, who.label));
    std::vector<Formula> operands = {as_state_formula(parse_chain().group())};
    close(opener);
    if (op == Op::Obliged) {
      operands.insert(operands.begin(), vocabulary_.green(who.agents.front()));
    }
    return Formula::make(op, std::move(operands), std::move(who.label), std::move(who.agents));
  }

  Group parse_coalition() {
    if (tokens_.accept_pair("<<")) {
      Group group = parse_members();
      if (!tokens_.accept_pair(">>")) {
        tokens_.fail_expected("'>>' after the agents");
      }
      return group;
    }
    tokens_.next();
    Group group = tokens_.at("{") ? parse_group() : parse_members();
    tokens_.expect(">", "after the agents");
    return group;
  }

  Formula parse_strategy() {
    Group who = parse_coalition();
    const Location start = tokens_.peek().location;
    const std::optional<Chain> chain = parse_bracketed_path();
    const Formula goal = chain ? chain->split_at_until().value_or(chain->group()) : parse_operand();
    if (!is_simple_path(goal)) {
      throw InputError(start.through(tokens_.previous().location),
                       "a group's goal must be one of X f, F f, G f and (f U g)",
                       "inside f and g, each X, F, G and U needs its own A, E or group");
    }
    return Formula::make(Op::CanForce, {goal}, std::move(who.label), std::move(who.agents));
  }

  Formula parse_quantifier() {
    const Token& word = tokens_.next();
    const std::size_t outer = bound_;
    const std::vector<Vocabulary::Binding> variables = vocabulary_.bind(tokens_);
    bound_ += variables.size();
    tokens_.expect(".", "after the variables");
    const Location start = tokens_.peek().location;
    Formula formula = parse_chain().group();
    unbind_down_to(outer);
    if (!formula.is_state_formula()) {
      throw InputError(start.through(tokens_.previous().location),
                       fmt::format("after '{}', say which runs X, F, G and U speak of", word.text),
                       "write AF for 'on every run', or EF for 'on some run', in place of F");
    }
    const Op op = word.is("forall") ? Op::ForEvery : Op::ForSome;
    for (std::size_t i = variables.size(); i-- > 0;) {
      formula = within_depth(Formula::make(op, {formula}, variables[i].label, {variables[i].id}),
                             word.location);
    }
    return formula;
  }

  void unbind_down_to(std::size_t count) {
    for (; bound_ > count; --bound_) {
      vocabulary_.unbind();
    }
  }

  static InputError misplaced_bound(const Location& where) {
    return {Diag::Syntax, where, "a bound on steps belongs on the one F, G or U inside P [ ]",
            "for example P>=0.9 [F<=5 done]"};
  }

  std::uint64_t parse_step_bound() {
    const bool strict = tokens_.next().is("<");
    const std::int64_t steps = tokens_.expect_integer("a whole number of steps");
    if (strict && steps == 0) {
      throw InputError(tokens_.previous().location, "no run has fewer than 0 steps");
    }
    return strict ? steps - 1 : steps;
  }

  void parse_threshold(Measure& measure) {
    const Location start = tokens_.peek().location;
    while (!tokens_.at("[")) {
      tokens_.next();
    }
    const Location where = start.through(tokens_.previous().location);
    measure.threshold = where.text();
    const std::optional<double> value = threshold_value(measure.threshold);
    if (!value) {
      throw InputError(Diag::Syntax, where, fmt::format("'{}' is not a number", measure.threshold),
                       "write a decimal such as 0.95, or a fraction such as 1/3");
    }
    if (measure.quantity == Measure::Quantity::Probability && *value > 1) {
      throw InputError(where, "a probability lies between 0 and 1");
    }
  }

  Measure parse_measure_head() {
    const std::string_view word = tokens_.next().text;
    const std::string_view symbol = tokens_.accept_pair("=?") ? "=?" : tokens_.next().text;
    const spelling::Comparison& comparison =
        *std::ranges::find(spelling::comparisons, symbol, &spelling::Comparison::text);
    Measure measure{.extremum = comparison.implied, .relation = comparison.relation};
    measure.quantity = word[0] == 'P' ? Measure::Quantity::Probability : Measure::Quantity::Cost;
    if (word.size() > 1) {
      measure.extremum = word.ends_with("min") ? Measure::Extremum::Min : Measure::Extremum::Max;
    }
    if (measure.relation != Measure::Relation::Query) {
      parse_threshold(measure);
    }
    return measure;
  }

  /// As in PRISM, a lone path operator reaches over the connectives: [F a & b] is F (a & b).
  Formula parse_measured_path(std::optional<std::uint64_t>& steps) {
    const bool bounded = (tokens_.at("F") || tokens_.at("G")) && tokens_.at_step_bound(1);
    const bool prefixed =
        (tokens_.at("F") || tokens_.at("G") || tokens_.at("X")) && tokens_.at_operator_letters();
    if (!bounded && !prefixed) {
      const Chain chain = parse_chain(&steps);
      return chain.split_at_until().value_or(chain.group());
    }
    const Op op = prefix_spelt(tokens_.next().text);
    if (bounded) {
      steps = parse_step_bound();
    }
    Chain chain = parse_chain();
    if (const Formula whole = chain.group(); whole.is_state_formula()) {
      return unary(op, whole);
    }
    chain.front() = unary(op, chain.front());
    return chain.group();
  }

  Formula parse_measure() {
    Measure measure = parse_measure_head();
    const Token& opener = tokens_.expect("[", "and what to measure, as in [F done]");
    const Formula path = parse_measured_path(measure.steps);
    close(opener);
    const Location where = opener.location.through(tokens_.previous().location);
    if (measure.steps && !is_simple_path(path)) {
      throw misplaced_bound(where);
    }
    if (measure.quantity == Measure::Quantity::Cost &&
        (measure.steps || path.op() != Op::Finally || !is_simple_path(path))) {
      throw InputError(where, "a cost is counted until a goal is reached: write [F goal]");
    }
    return Formula::measure(std::move(measure), path);
  }

  FormulaTokens tokens_;
  Vocabulary& vocabulary_;
  Diagnostics& diagnostics_;
  AgentQuantifiers agents_;
  std::size_t bound_ = 0;  ///< Variables in scope.
};

}  // namespace

bool is_simple_path(const Formula& path) {
  const Op op = path.op();
  return (op == Op::Next || op == Op::Finally || op == Op::Globally || op == Op::Until) &&
         std::ranges::all_of(path.operands(), &Formula::is_state_formula);
}

std::optional<double> threshold_value(const std::string& text) {
  if (match_decimal(text) == text.size()) {
    return std::strtod(text.c_str(), nullptr);
  }
  const std::size_t slash = match_integer(text);
  const std::string below = text.substr(slash + 1);
  if (text[slash] != '/' || match_integer(below) != below.size() ||
      below.find_first_not_of('0') == std::string::npos) {
    return std::nullopt;
  }
  return std::strtod(text.c_str(), nullptr) / std::strtod(below.c_str(), nullptr);
}

Formula parse_formula(const Location& text, Vocabulary& vocabulary, Diagnostics& diagnostics) {
  return FormulaParser(text, vocabulary, diagnostics).parse();
}

}  // namespace doxa
