#include "doxa/lang/bdi/system/default_actions.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

constexpr std::pair<std::string_view, std::string_view> arithmetic_actions[] = {
    {"sum", "+"}, {"minus", "-"}, {"times", "*"}, {"div", "/"}};
constexpr std::string_view default_action_names[] = {
    "sum", "minus", "times", "div", "append", "toString", "print", "printstate", "printagentstate"};

std::string_view action_name(const Terms& terms, Term action) {
  const Term name = terms.name(action);
  return terms.kind(name) == TermKind::Atom ? terms.characters(name) : std::string_view();
}

/// The value for the last argument of an action that computes one, or no_term.
Term computed_value(Terms& terms, Term action) {
  const std::string_view name = action_name(terms, action);
  const std::span<const Term> arguments = terms.arguments(action);
  const auto require = [&](bool condition, std::string_view needs) {
    if (!condition) {
      throw Fault::error(fmt::format("the action {} cannot be performed: {} takes {} and a result",
                                     excerpt_of(terms, action), name, needs));
    }
  };
  const auto starts_with_two = [&](TermKind kind) {
    return arguments.size() == 3 && terms.kind(arguments[0]) == kind &&
           terms.kind(arguments[1]) == kind;
  };
  for (const auto& [spelling, function] : arithmetic_actions) {
    if (name == spelling) {
      require(starts_with_two(TermKind::Number), "two numbers");
      return calculate(terms, terms.atom(function), arguments.first(2));
    }
  }
  if (name == "append") {
    require(starts_with_two(TermKind::String), "two strings");
    return terms.string(unquoted(terms, arguments[0]) + unquoted(terms, arguments[1]));
  }
  if (name == "toString") {
    require(arguments.size() == 2, "a term");
    return terms.string(text_of(terms, arguments[0]));
  }
  return no_term;
}

}  // namespace

bool is_default_action(const Terms& terms, Term action) {
  return contains(default_action_names, action_name(terms, action));
}

bool is_print_action(const Terms& terms, Term action) {
  return action_name(terms, action) == "print";
}

Term perform_default_action(Term action, const Agent& agent, Term local, const Context& context,
                            std::vector<std::string>& output) {
  Terms& terms = context.terms;
  if (const Term value = computed_value(terms, action); value != no_term) {
    terms.watch().note_spelling(action);
    terms.watch().note_spelling(value);
    // As in MCAPL, a result that is already bound to something else stays as it is.
    return specialise(terms, action, terms.arguments(action).back(), value).value_or(action);
  }
  if (!context.narrate || !is_default_action(terms, action)) {
    return action;
  }
  if (is_print_action(terms, action)) {
    std::string& line = output.emplace_back();
    for (const Term argument : terms.arguments(action)) {
      line += unquoted(terms, argument);
    }
    return action;
  }
  output.push_back(fmt::format("{}:", terms.characters(context.self)));
  for (const Fact& fact : agent.describe(local, context)) {
    output.push_back(fmt::format("  {} {}{}{}", fact.group, fact.name,
                                 fact.value.empty() ? "" : ": ", fact.value));
  }
  return action;
}

}  // namespace doxa::bdi
