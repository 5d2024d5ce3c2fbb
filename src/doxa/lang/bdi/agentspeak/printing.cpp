// Prints terms as Jason does, except that variables have numbers in the place of names.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "doxa/java/numbers.hpp"
#include "doxa/lang/bdi/agentspeak/forms.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// As Double.toString(), except that a number that fits a long has no fraction.
std::string jason_number_text(double value) {
  if (value != std::floor(value) || std::abs(value) > 0x1p63) {
    return java::double_text(value);
  }
  return std::to_string(value == 0x1p63 ? std::numeric_limits<std::int64_t>::max()
                                        : static_cast<std::int64_t>(value));
}

constexpr std::pair<std::string_view, std::string_view> arithmetic_symbols[] = {
    {"+", "+"},       {"-", "-"},        {"*", "*"},        {"/", "/"},
    {"mod", " mod "}, {"$div", " div "}, {"math.pow", "**"}};
/// Jason reads these as calls of internal actions.
constexpr std::pair<std::string_view, std::string_view> control_openings[] = {
    {"if", ".if_then_else("},
    {"for", ".foreach("},
    {"while", ".loop("},
    {"|&|", ".fork(and,"},
    {"|||", ".fork(or,"}};

class TermWriter : Forms {
 public:
  explicit TermWriter(const Forms& forms) : Forms(forms) {}

  void write(Term term) {
    switch (terms.kind(term)) {
      case TermKind::Variable:
        out += fmt::format("_{}", terms.index(term));
        has_variable = true;
        break;
      case TermKind::Number:
        out += jason_number_text(terms.value(term));
        break;
      case TermKind::String:
        out.append("\"").append(terms.characters(term)).append("\"");
        break;
      case TermKind::Atom:
        out += terms.characters(term);
        break;
      default:
        if (is_body(term) || is_event(term) || is_rule(term) || is_plan(term)) {
          out += "{ ";
          write_code(term);
          out += " }";
        } else if (!write_operation(term)) {
          write_structure(term);
        }
    }
  }

  std::string out;
  bool has_variable = false;

 private:
  void write_all(std::string_view opening, std::span<const Term> all, std::string_view separator,
                 std::string_view closing) {
    out += opening;
    std::string_view before;
    for (const Term each : all) {
      out += std::exchange(before, separator);
      write(each);
    }
    out += closing;
  }

  void write_list(std::span<const Term> items, Term list) {
    while (terms.is_cons(list)) {
      list = part(list, 1);
    }
    write_all("[", items, ",", list == known::nil ? "" : "|");
    if (list != known::nil) {
      write(list);
    }
    out += ']';
  }

  bool write_operation(Term term) {
    const Term functor = terms.name(term);
    const std::span<const Term> operands = terms.arguments(term);
    const auto* row = std::ranges::find_if(
        arithmetic_symbols, [&](const auto& each) { return each.first == name(term); });
    if (row != std::end(arithmetic_symbols) &&
        (terms.kind(term) == TermKind::Arithmetic || row->first == "$div")) {
      write_all(operands.size() == 1 ? fmt::format("({}", row->second) : "(", operands, row->second,
                ")");
    } else if (functor == known::conjunction || functor == known::disjunction) {
      write_all("(", operands, functor == known::conjunction ? " & " : " | ", ")");
    } else if ((functor >= known::unifies && functor <= known::at_least) || name(term) == "=..") {
      write_all("(", operands, fmt::format(" {} ", name(term)), ")");
    } else if (functor == known::negation) {
      write_all("not (", operands, "", ")");
    } else {
      return false;
    }
    return true;
  }

  void write_structure(Term term) {
    std::span<const Term> arguments = terms.arguments(term);
    if (terms.is_cons(term)) {
      write_list(terms.elements(term), term);
    } else if (terms.bare(term) != term) {
      write(terms.bare(term));
      write_list(arranged_annotations(term), terms.annotations(term));
    } else if (terms.is(term, known::scoped, 2)) {
      write_all("", arguments, "::", "");
    } else if (terms.is(term, known::negated, 1)) {
      write_all("~", arguments, "", "");
    } else if (is_deed(term)) {
      write_deed(term);
    } else if (is(term, "$local", 3)) {
      write_all("#", arguments.first(1), "", "");
    } else if (is(term, "$written", 1)) {
      write(arguments.front());
    } else if (is(term, "$call", 1) || is(term, "$java", 1)) {
      out += is(term, "$java", 1) ? std::string(name(part(part(term, 0), 2)))
                                  : fmt::format("jason.functions.RuleToFunction_{{{}}}",
                                                name(part(part(term, 0), 0)));
      const std::vector<Term> operands = terms.elements(part(part(term, 0), 1));
      write_all(operands.empty() ? "" : "(", operands, ",", operands.empty() ? "" : ")");
    } else {
      const bool hides_last = name(arguments.back()) == "$values";
      out += name(term);
      write_all("(", arguments.first(arguments.size() - (hides_last ? 1 : 0)), ",", ")");
    }
  }

  /// Without braces.
  void write_code(Term term) {
    if (is_event(term)) {
      out += sign(term);
      write(operand(term));
    } else if (is_rule(term)) {
      write_all("", terms.arguments(term), " :- ", "");
    } else if (is_plan(term)) {
      write_plan(plan(term));
    } else if (is_list(term)) {
      write_body(term);
    } else {
      write(term);
    }
  }

  void write_body(Term deeds) {
    for (std::string_view before; deeds != known::nil; before = "; ") {
      out += before;
      write(terms.is_cons(deeds) ? part(deeds, 0) : deeds);
      deeds = terms.is_cons(deeds) ? part(deeds, 1) : Term{known::nil};
    }
  }

  void write_deed(Term step) {
    const std::string_view kind = sign(step);
    const auto* control = std::ranges::find_if(
        control_openings, [&](const auto& each) { return each.first == kind; });
    if (control != std::end(control_openings)) {
      std::vector<Term> blocks = parts(operand(step));
      if (!kind.starts_with('|') && blocks.size() == 3 && blocks.back() == known::nil) {
        blocks.pop_back();
      }
      std::string_view before = control->second;
      for (const Term block : blocks) {
        out += std::exchange(before, ",");
        write_code(block);
      }
      out += ')';
    } else if (kind == "round" || kind == "join") {
      out += kind == "join" ? ".join" : name(operand(step)) == "for" ? ".foreach" : ".loop";
    } else if (kind == "body") {
      write_body(operand(step));
    } else {
      out += kind == "+<" ? "+" : kind.size() <= 2 ? kind : "";
      write(operand(step));
    }
  }

  /// A label that was left out is a variable in a pattern, and p__0 in a plan between braces.
  void write_plan(const Plan& shown) {
    if (!terms.is_variable(shown.label) && terms.core(shown.label) != make("p__0")) {
      write_all("@", {&shown.label, 1}, "", " ");
    }
    write_code(shown.trigger);
    if (shown.context != make("true")) {
      write_all(" : ", {&shown.context, 1}, "", "");
    }
    if (const Term condition = part(shown.extras, 0); condition != known::none) {
      write_all(" <: ", {&condition, 1}, "", "");
    }
    if (shown.body != known::nil) {
      out += " <- ";
      write_body(shown.body);
    }
  }
};

}  // namespace

std::string Forms::text(Term term) const {
  TermWriter writer(*this);
  writer.write(term);
  return std::move(writer.out);
}

bool Forms::shows_variable(Term term) const {
  if (terms.is_ground(term)) {
    return false;
  }
  TermWriter writer(*this);
  writer.write(term);
  return writer.has_variable;
}

}  // namespace doxa::bdi::agentspeak
