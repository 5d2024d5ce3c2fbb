#include "doxa/logic/printer.hpp"

#include <algorithm>

#include "doxa/logic/spelling.hpp"

namespace doxa {
namespace {

/// How tightly a formula holds together. An open one swallows all that follows it.
enum class Precedence { Open, Iff, Implies, Or, And, Comparison, Prefix };

/// An atom is opaque text, so its precedence is judged by what stands outside its brackets.
Precedence precedence_of_atom(std::string_view text) {
  Precedence precedence = Precedence::Prefix;
  int depth = 0;
  bool quoted = false;
  for (const char c : text) {
    quoted = quoted != (c == '"');
    if (quoted) {
      continue;
    }
    if (c == '(' || c == '[') {
      ++depth;
    } else if (c == ')' || c == ']') {
      --depth;
    } else if (depth == 0 && c == ',') {
      return Precedence::Open;
    } else if (depth == 0 && (c == ' ' || c == '=' || c == '<' || c == '>')) {
      precedence = Precedence::Comparison;
    }
  }
  return precedence;
}

Precedence precedence_of(const Formula& formula) {
  switch (formula.op()) {
    case Op::Atom:
      return precedence_of_atom(formula.label());
    case Op::And:
      return Precedence::And;
    case Op::Or:
      return Precedence::Or;
    case Op::Implies:
      return Precedence::Implies;
    case Op::Iff:
      return Precedence::Iff;
    // Tools disagree on how tightly U binds, so it is bracketed inside any other operator.
    case Op::Until:
    case Op::Release:
    case Op::ForEvery:
    case Op::ForSome:
      return Precedence::Open;
    default:
      return Precedence::Prefix;
  }
}

bool is_plain_until(const Formula& formula) {
  return formula.op() == Op::Until && formula.operand(0).is_state_formula() &&
         formula.operand(1).is_state_formula();
}

class Printer {
 public:
  std::string take() { return std::move(text_); }

  void print(const Formula& formula, Precedence needed = Precedence::Open) {
    const bool bracket = precedence_of(formula) < needed;
    text_ += bracket ? "(" : "";
    print_bare(formula);
    text_ += bracket ? ")" : "";
  }

 private:
  void print_bare(const Formula& formula) {
    switch (formula.op()) {
      case Op::True:
      case Op::False:
        text_ += formula.op() == Op::True ? "true" : "false";
        return;
      case Op::Atom:
        text_ += formula.label();
        return;
      case Op::Not:
        text_ += '!';
        return print(formula.operand(), Precedence::Prefix);
      case Op::And:
        return print_list(formula, " & ", Precedence::Comparison, "true");
      case Op::Or:
        return print_list(formula, " | ", Precedence::And, "false");
      case Op::Implies:
        return print_infix(formula, Precedence::Or, " -> ", Precedence::Implies);
      case Op::Iff:
        return print_infix(formula, Precedence::Iff, " <-> ", Precedence::Implies);
      case Op::Until:
        return print_until(formula, " U ");
      case Op::Release:
        return print_release(formula);
      case Op::AU:
      case Op::EU:
        text_ += formula.op() == Op::AU ? "A(" : "E(";
        print_until(formula, " U ");
        text_ += ')';
        return;
      case Op::CanForce:
        return print_coalition(formula);
      case Op::ForEvery:
      case Op::ForSome:
        text_ += formula.op() == Op::ForEvery ? "forall " : "exists ";
        text_ += formula.label() + ". ";
        return print(formula.operand());
      case Op::Measure:
        return print_measure(formula.measure(), formula.operand());
      default:
        return print_named(formula);
    }
  }

  void print_list(const Formula& formula, const char* separator, Precedence needed,
                  const char* neutral) {
    text_ += formula.operands().empty() ? neutral : "";
    for (std::size_t i = 0; i < formula.operands().size(); ++i) {
      text_ += i > 0 ? separator : "";
      print(formula.operand(i), needed);
    }
  }

  void print_infix(const Formula& formula, Precedence left, std::string_view symbol,
                   Precedence right) {
    print(formula.operand(0), left);
    text_ += symbol;
    print(formula.operand(1), right);
  }

  void print_until(const Formula& formula, std::string_view symbol) {
    print_infix(formula, Precedence::Prefix, symbol, Precedence::Prefix);
  }

  void print_release(const Formula& formula) {
    const Formula& kept = formula.operand(1);
    if (kept.op() == Op::Or && kept.operands().size() == 2 &&
        weak_until(kept.operand(0), kept.operand(1)) == formula) {
      print_until(kept, " W ");
    } else {
      print_until(formula, " R ");
    }
  }

  void print_named(const Formula& formula) {
    const auto* attitude =
        std::ranges::find(spelling::attitudes, formula.op(), &spelling::Operator::op);
    if (attitude != std::end(spelling::attitudes)) {
      text_ += attitude->text;
      text_ += '(' + formula.label() + ", ";
      print(formula.operands().back());
      text_ += ')';
      return;
    }
    text_ += std::ranges::find(spelling::prefixes, formula.op(), &spelling::Operator::op)->text;
    // With one pair of brackets, this would be the CTL operator.
    const bool doubled = (formula.op() == Op::All || formula.op() == Op::Exists) &&
                         is_plain_until(formula.operand());
    text_ += doubled ? " (" : " ";
    print(formula.operand(), Precedence::Prefix);
    text_ += doubled ? ")" : "";
  }

  void print_coalition(const Formula& formula) {
    const std::string& label = formula.label();
    text_ += label.starts_with('{') ? "<<" + label.substr(1, label.size() - 2) + ">>"
                                    : '<' + label + '>';
    print(formula.operand(), Precedence::Prefix);
  }

  void print_measure(const Measure& measure, const Formula& path) {
    const spelling::Comparison& comparison = *std::ranges::find(
        spelling::comparisons, measure.relation, &spelling::Comparison::relation);
    text_ += measure.quantity == Measure::Quantity::Probability ? 'P' : 'R';
    if (measure.extremum != comparison.implied) {
      text_ += measure.extremum == Measure::Extremum::Min ? "min" : "max";
    }
    text_ += comparison.text;
    text_ += measure.threshold + " [";
    const std::string bound = measure.steps ? "<=" + std::to_string(*measure.steps) + ' ' : " ";
    if (path.op() == Op::Until) {
      print_until(path, " U" + bound);
    } else if (path.op() == Op::Finally || path.op() == Op::Globally) {
      text_ += (path.op() == Op::Finally ? 'F' : 'G') + bound;
      print(path.operand(), Precedence::Prefix);
    } else {
      print(path, Precedence::Prefix);
    }
    text_ += ']';
  }

  std::string text_;
};

}  // namespace

std::string to_string(const Formula& formula) {
  Printer printer;
  printer.print(formula);
  return printer.take();
}

}  // namespace doxa
