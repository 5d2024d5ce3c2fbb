// Formulas bind as they do in MCMAS, surprises included, since a file must mean here what it means
// there. Each surprise gets a warning that shows the reading.

#include "doxa/lang/ispl/formulas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/ispl/tokens.hpp"
#include "doxa/logic/chain.hpp"
#include "doxa/logic/spelling.hpp"

namespace doxa::ispl {
namespace {

/// What may be written at some point of a formula.
enum class Logic { Fairness, Ctl, Ltl, State, Path };

/// Loosest first.
enum class Binding { Iff, Implies, Or, And, Until, Prefix };

using Spelling = spelling::Operator;

constexpr Spelling ctl_prefixes[] = {{"AX", Op::AX}, {"EX", Op::EX}, {"AF", Op::AF},
                                     {"EF", Op::EF}, {"AG", Op::AG}, {"EG", Op::EG}};
constexpr Spelling path_prefixes[] = {{"X", Op::Next}, {"F", Op::Finally}, {"G", Op::Globally}};

struct Infix {
  std::string_view text;
  std::string_view printed;
  Op op;
  Binding binding;
};

constexpr Infix infixes[] = {{"<->", "<->", Op::Iff, Binding::Iff},
                             {"->", "->", Op::Implies, Binding::Implies},
                             {"or", "||", Op::Or, Binding::Or},
                             {"and", "&&", Op::And, Binding::And},
                             {"U", "U", Op::Until, Binding::Until}};

template <typename Entry, std::size_t Size>
const Entry* spelt(const Entry (&table)[Size], const Token& token) {
  const Entry* found =
      std::ranges::find_if(table, [&](const Entry& entry) { return token.is(entry.text); });
  return found == std::end(table) ? nullptr : found;
}

struct Parsed {
  Formula formula;
  std::string text;  ///< As MCMAS prints it.
  Location location;
  /// An atom, a knowledge formula or an A or E formula, bracketed or not.
  bool is_plain = true;
  /// It has a path operator or a path quantifier that is not inside knowledge.
  bool is_temporal = false;
  bool is_bare_until = false;  ///< Its top operator is a U, outside any bracket.
};

class FormulaReader {
 public:
  FormulaReader(TokenCursor& cursor, const Symbols& symbols, IsplVocabulary& vocabulary,
                Diagnostics& diagnostics)
      : cursor_(cursor), symbols_(symbols), vocabulary_(vocabulary), diagnostics_(diagnostics) {}

  Parsed read_statement(bool is_fairness) {
    Parsed parsed;
    if (is_fairness) {
      parsed = read(Logic::Fairness, Binding::Iff);
    } else if (cursor_.accept("LTL")) {
      parsed = quantified("A", read(Logic::Ltl, Binding::Iff));
    } else if (cursor_.at("LDL") && !symbols_.atom_names.find("LDL")) {
      throw InputError(Diag::Unsupported, cursor_.peek().location, "LDL is not part of ISPL 1.3.0",
                       "write the property in LTL or CTL*");
    } else {
      parsed = read(cursor_.accept("CTL*") ? Logic::State : Logic::Ctl, Binding::Iff);
    }
    if (cursor_.at("U")) {
      cursor_.fail_expected("';'", "write A(f U g) or E(f U g), or start the line with LTL");
    }
    cursor_.expect(";", "after the formula");
    return parsed;
  }

 private:
  static bool has_paths(Logic logic) { return logic == Logic::Ltl || logic == Logic::Path; }
  static bool has_ctl(Logic logic) { return logic == Logic::Ctl || logic == Logic::Fairness; }

  const Infix* next_infix(Logic logic) const {
    const Infix* infix = spelt(infixes, cursor_.peek());
    return infix != nullptr && (infix->op != Op::Until || has_paths(logic)) ? infix : nullptr;
  }

  Parsed read(Logic logic, Binding loosest) { return extend(read_operand(logic), logic, loosest); }

  Parsed extend(Parsed left, Logic logic, Binding loosest) {
    for (const Infix* infix = next_infix(logic); infix != nullptr && infix->binding >= loosest;
         infix = next_infix(logic)) {
      left = read_chain(std::move(left), logic, *infix);
    }
    return left;
  }

  /// Applies the infix at the cursor. A row of `and` or of `or` makes one flat formula.
  Parsed read_chain(Parsed left, Logic logic, const Infix& infix) {
    const TokenCursor::Nested nested(cursor_);
    std::vector<Formula> operands{left.formula};
    const bool is_flat = infix.op == Op::And || infix.op == Op::Or;
    while (cursor_.at(infix.text) && (is_flat || operands.size() == 1)) {
      cursor_.next();
      const Parsed right = read_right_side(logic, infix, left.is_plain);
      operands.push_back(right.formula);
      left.text += fmt::format(" {} {})", infix.printed, right.text);
      left.location = left.location.through(right.location);
      left.is_plain = false;
      left.is_temporal = left.is_temporal || right.is_temporal || infix.op == Op::Until;
    }
    left.text.insert(0, operands.size() - 1, '(');
    left.formula = within_depth(Formula::make(infix.op, std::move(operands)), left.location);
    left.is_bare_until = infix.op == Op::Until;
    return left;
  }

  Parsed read_right_side(Logic logic, const Infix& infix, bool left_is_plain) {
    if (infix.op == Op::Until) {
      return read_capturing(logic);
    }
    Parsed right = read_operand(logic);
    if (logic == Logic::Path && infix.op != Op::Iff && !left_is_plain && right.is_plain &&
        cursor_.at("U")) {
      diagnostics_.warning(
          Diag::Suspicious, cursor_.peek().location,
          fmt::format("in CTL*, 'f {0} q U r' is read as '(f {0} q) U r' here", infix.text),
          "MCMAS reads it so; brackets around the U, or around its left side, settle it");
      return right;
    }
    const bool groups_right = infix.op == Op::Implies;
    const auto tighter = static_cast<Binding>(static_cast<int>(infix.binding) + 1);
    return extend(std::move(right), logic, groups_right ? infix.binding : tighter);
  }

  /// The operand after X, F, G, U, A or E. In CTL* a plain one takes in the next connective.
  Parsed read_capturing(Logic logic) {
    const Token& word = cursor_.previous();
    Parsed operand = read_operand(logic);
    const Infix* infix = next_infix(logic);
    if (logic != Logic::Path || !operand.is_plain || infix == nullptr || infix->op == Op::Until ||
        infix->op == Op::Iff) {
      return operand;
    }
    diagnostics_.warning(
        Diag::Suspicious, cursor_.peek().location,
        fmt::format("in CTL*, '{0} p {1} q' is read as '{0} (p {1} q)'", word.text, infix->text),
        fmt::format("MCMAS reads it so; to end the {0} sooner, write ({1}{0} p) {2} q", word.text,
                    word.is("U") ? "f " : "", infix->text));
    cursor_.next();
    const Parsed right = read_right_side(logic, *infix, true);
    const Location where = operand.location.through(right.location);
    return {within_depth(binary(infix->op, operand.formula, right.formula), where),
            fmt::format("({} {} {})", operand.text, infix->printed, right.text), where, false,
            operand.is_temporal || right.is_temporal};
  }

  Parsed read_operand(Logic logic) {
    const TokenCursor::Nested nested(cursor_);
    const Location start = cursor_.peek().location;
    Parsed parsed = read_unplaced_operand(logic);
    parsed.location = start.through(cursor_.previous().location);
    parsed.is_bare_until = false;
    within_depth(parsed.formula, parsed.location);
    return parsed;
  }

  Parsed read_unplaced_operand(Logic logic) {
    const Token& word = cursor_.peek();
    if (cursor_.accept("(")) {
      Parsed inner = read(logic, Binding::Iff);
      cursor_.expect(")");
      return inner;
    }
    if (cursor_.accept("!")) {
      return read_negation(logic);
    }
    if (const Spelling* prefix = spelt(ctl_prefixes, word)) {
      take_if(has_ctl(logic), "after LTL write X, F or G; after CTL* write A G, with a space");
      return prefixed(prefix->op, word.text, read_operand(logic));
    }
    if (const Spelling* prefix = spelt(path_prefixes, word)) {
      take_if(has_paths(logic),
              logic == Logic::State
                  ? "in CTL* a path formula stands inside A or E"
                  : "start the formula with LTL, or use AX, AF, AG, EX, EF or EG");
      Parsed parsed = prefixed(prefix->op, word.text, read_capturing(logic));
      parsed.is_temporal = true;
      return parsed;
    }
    if (word.is("A") || word.is("E")) {
      take_if(logic != Logic::Ltl, "start the formula with CTL* to use A and E");
      return has_ctl(logic) ? read_until(logic, word.is("A") ? Op::AU : Op::EU, word.text)
                            : quantified(word.text, read_capturing(Logic::Path));
    }
    if (const Spelling* attitude = spelt(spelling::attitudes, word)) {
      take_if(attitude->op != Op::Obliged || has_ctl(logic), "O belongs to CTL formulas");
      return read_attitude(logic, *attitude);
    }
    return word.is("<") ? read_strategy(logic) : read_atom();
  }

  void take_if(bool is_allowed, const char* hint) {
    const Token& word = cursor_.next();
    if (!is_allowed) {
      throw InputError(Diag::Syntax, word.location,
                       fmt::format("'{}' cannot be used here", word.text), hint);
    }
  }

  static Parsed prefixed(Op op, std::string_view word, const Parsed& operand) {
    return {unary(op, operand.formula),
            fmt::format("({} {})", word, operand.text),
            {},
            false,
            operand.is_temporal};
  }

  /// A quantifier over atoms, connectives and knowledge alone is dropped, which shows in a
  /// deadlock.
  static Parsed quantified(std::string_view word, const Parsed& body) {
    const Op op = word == "A" ? Op::All : Op::Exists;
    return {body.is_temporal ? unary(op, body.formula) : body.formula,
            fmt::format("({} {})", word, body.text), body.location, true, true};
  }

  Parsed read_negation(Logic logic) {
    const Location sign = cursor_.previous().location;
    const Parsed operand = read(logic, Binding::Until);
    if (operand.is_bare_until) {
      diagnostics_.warning(Diag::Suspicious, sign.through(operand.location),
                           "'!p U q' is read as '!(p U q)'",
                           "MCMAS reads it so; to negate only the left side, write (!p) U q");
    }
    return prefixed(Op::Not, "!", operand);
  }

  Parsed read_until(Logic logic, Op op, std::string_view opener) {
    if (!cursor_.accept("(")) {
      cursor_.fail_expected("'(f U g)'", "a CTL operator such as AG is written without a space");
    }
    const Parsed left = read(logic, Binding::Iff);
    cursor_.expect("U");
    const Parsed right = read(logic, Binding::Iff);
    cursor_.expect(")");
    return {binary(op, left.formula, right.formula),
            fmt::format("{}({} U {})", opener, left.text, right.text)};
  }

  const std::vector<AgentId>& members(const Token& group) const {
    if (!symbols_.group_names.find(group.text) && symbols_.agent_names.find(group.text)) {
      throw InputError(Diag::Type, group.location,
                       fmt::format("'{}' is an agent, not a group", group.text),
                       "define a group for it in the Groups section");
    }
    return symbols_.groups[symbols_.group_names.require(group, "this model", "group")];
  }

  Parsed read_attitude(Logic logic, const Spelling& attitude) {
    cursor_.expect("(");
    const bool of_one = attitude.op == Op::Knows || attitude.op == Op::Obliged;
    const Token& who = of_one ? expect_agent(cursor_) : expect_name(cursor_, "a group");
    std::vector<AgentId> agents = of_one ? std::vector{symbols_.agent(who)} : members(who);
    cursor_.expect(",");
    Parsed body = read(logic == Logic::Path ? Logic::State : logic, Binding::Iff);
    cursor_.expect(")");
    if (logic == Logic::Ltl) {
      body = quantified("A", body);
    }
    std::vector<Formula> operands{body.formula};
    if (attitude.op == Op::Obliged) {
      operands.insert(operands.begin(), vocabulary_.green(agents[0]));
    }
    return {
        Formula::make(attitude.op, std::move(operands), std::string(who.text), std::move(agents)),
        fmt::format("{}({}, {})", attitude.text, who.text, body.text)};
  }

  Parsed read_strategy(Logic logic) {
    take_if(logic == Logic::Ctl, "ATL mixes with neither LTL, CTL* nor Fairness");
    if (symbols_.semantics == Semantics::Interleaved) {
      throw InputError(cursor_.previous().location, "ATL has no meaning in an interleaved model",
                       "no agent decides which action comes next; use EF or AF, or let the "
                       "agents move together");
    }
    const Token& group = expect_name(cursor_, "a group");
    const std::vector<AgentId>& agents = members(group);
    cursor_.expect(">", "after the group");
    const std::string opener = fmt::format("<{}>", group.text);
    Parsed goal;
    if (const Spelling* prefix = spelt(path_prefixes, cursor_.peek())) {
      cursor_.next();
      goal = prefixed(prefix->op, opener + std::string(prefix->text), read_operand(logic));
    } else if (cursor_.at("(")) {
      goal = read_until(logic, Op::Until, opener);
    } else {
      cursor_.fail_expected("X, F, G or (f U g) after the group");
    }
    goal.formula = Formula::make(Op::CanForce, {goal.formula}, std::string(group.text), agents);
    return goal;
  }

  Parsed read_atom() {
    if (cursor_.accept("true") || cursor_.accept("false")) {
      return {Formula::constant(cursor_.previous().is("true")),
              std::string(cursor_.previous().text)};
    }
    if (!cursor_.peek(1).is(".")) {
      const Formula atom = vocabulary_.named_atom(expect_name(cursor_, "a formula"));
      return {atom, atom.label()};
    }
    const AgentId agent = symbols_.agent(expect_agent(cursor_));
    cursor_.next();
    if (!cursor_.accept("RedStates") && !cursor_.accept("GreenStates")) {
      cursor_.fail_expected("RedStates or GreenStates",
                            "to test a variable, define an atom in the Evaluation section");
    }
    const Formula atom = vocabulary_.colour(agent, cursor_.previous().is("RedStates"));
    return {atom, atom.label()};
  }

  TokenCursor& cursor_;
  const Symbols& symbols_;
  IsplVocabulary& vocabulary_;
  Diagnostics& diagnostics_;
};

/// Reads statements up to the section's end. After an error it goes on with the next.
template <typename Read>
void read_section(TokenCursor& cursor, std::string_view section, Diagnostics& diagnostics,
                  Read read) {
  while (!cursor.at("end") && !cursor.at_end()) {
    const std::size_t start = cursor.position();
    attempt(diagnostics, read);
    cursor.rewind(start);
    while (!cursor.accept(";") && !cursor.at("end") && !cursor.at_end()) {
      cursor.next();
    }
  }
  expect_end(cursor, section);
}

}  // namespace

Requirements parse_requirements(TokenCursor& cursor, const Symbols& symbols,
                                IsplVocabulary& vocabulary, Diagnostics& diagnostics) {
  Requirements found;
  FormulaReader reader(cursor, symbols, vocabulary, diagnostics);
  if (cursor.accept("Fairness")) {
    read_section(cursor, "Fairness", diagnostics,
                 [&] { found.fairness.push_back(reader.read_statement(true).formula); });
  }
  cursor.expect("Formulae");
  if (cursor.at("end")) {
    cursor.fail_expected("a formula");
  }
  read_section(cursor, "Formulae", diagnostics, [&] {
    Parsed parsed = reader.read_statement(false);
    found.properties.push_back({.name = fmt::format("formula {}", found.properties.size() + 1),
                                .formula = parsed.formula,
                                .text = std::move(parsed.text),
                                .location = parsed.location});
  });
  if (!cursor.at_end()) {
    cursor.fail_expected("the end of the file");
  }
  return found;
}

}  // namespace doxa::ispl
