// An element of a listall's list is itself a list, of the values of the condition's variables.

#include <algorithm>

#include "doxa/lang/bdi/goal/cycle.hpp"

namespace doxa::bdi::goal {
namespace {

/// Whether a `_` may get its value through a rule. In MCAPL it then keeps none, unless the rule's
/// head has no variable in that place.
bool derives_unnamed(const Queries& queries, const ActionRule& rule, Term query) {
  const Terms& terms = queries.names().terms;
  const Term name = terms.name(query);
  if (name == known::conjunction || name == known::disjunction || name == queries.names().within) {
    return std::ranges::any_of(terms.arguments(query),
                               [&](Term part) { return derives_unnamed(queries, rule, part); });
  }
  return !queries.rules().named(name).empty() &&
         std::ranges::any_of(variables_in(terms, query), [&](Term variable) {
           return rule.names[terms.index(variable)] == known::none;
         });
}

}  // namespace

std::vector<Term> Cycle::listings(const MentalState& state, const ActionRule& rule) {
  const Term asked =
      question(state, rule, terms_.tuple({rule.kept, rule.list, terms_.tuple(rule.listed)}));
  const std::span<const Term> parts = terms_.arguments(terms_.argument(asked, 0));
  if (!terms_.is_variable(parts[1])) {
    return {parts[0]};  // It has inherited a value, which MCAPL does not compare with the list.
  }
  if (derives_unnamed(Queries(program_, context_, state.mind), rule, rule.condition)) {
    throw Fault::error("doxa cannot tell what MCAPL lists for a _ that is passed to a Prolog rule",
                       {}, "give the variable a name");
  }
  // The place of a `_` depends on how many of them the Java machine has read, so each is tried.
  std::vector<std::vector<Term>> layouts(1);
  for (std::size_t i = 0; i < rule.listed.size(); ++i) {
    const Term variable = terms_.argument(parts[2], i);
    if (!terms_.is_variable(variable)) {
      continue;
    }
    const bool has_name = rule.names[terms_.index(rule.listed[i])] != known::none;
    std::vector<std::vector<Term>> longer;
    for (const std::vector<Term>& layout : layouts) {
      for (std::size_t place = has_name ? layout.size() : 0; place <= layout.size(); ++place) {
        spend();
        std::vector<Term>& made = longer.emplace_back(layout);
        made.insert(made.begin() + static_cast<std::ptrdiff_t>(place), variable);
      }
    }
    layouts = std::move(longer);
  }
  std::vector<Term> found;
  for (const std::vector<Term>& layout : layouts) {
    for (const Term list :
         lists_of(state, terms_.tuple(layout), terms_.argument(asked, 1), rule.location)) {
      found.push_back(specialise(terms_, parts[0], parts[1], list).value_or(parts[0]));
    }
  }
  return found;
}

std::vector<Term> Cycle::lists_of(const MentalState& state, Term element, Term query,
                                  const Location& where) {
  Queries queries(program_, context_, state.mind);
  std::vector<Term> elements;
  std::vector<std::size_t> ends;
  for (const Term side : sides_of(terms_, query)) {
    for (const Term values : queries.solver().all(element, side)) {
      const std::vector<Term> bound = filtered(
          terms_.arguments(values), [&](Term value) { return !terms_.is_variable(value); });
      const bool is_whole = bound.size() == terms_.arguments(values).size();
      if (!is_whole) {
        warn("lists a variable without a value, so in MCAPL the element equals no proper list",
             where);
      }
      elements.push_back(terms_.list(bound, is_whole ? known::nil : terms_.atom("unbound")));
    }
    ends.push_back(elements.size());
  }
  if (!program_.module_of(state.running).is_random()) {
    return {terms_.list(elements)};
  }
  // Equal elements share the position of the first, so that each order comes once.
  std::vector<std::ptrdiff_t> order = transformed(
      elements, [&](Term each) { return std::ranges::find(elements, each) - elements.begin(); });
  std::vector<std::span<std::ptrdiff_t>> sides;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const std::size_t start = i == 0 ? 0 : ends[i - 1];
    std::ranges::sort(sides.emplace_back(std::span(order).subspan(start, ends[i] - start)));
  }
  std::vector<Term> lists;
  do {
    spend();
    lists.push_back(terms_.list(transformed(order, [&](std::ptrdiff_t i) { return elements[i]; })));
  } while (std::ranges::any_of(sides, [](std::span<std::ptrdiff_t> side) {
    return std::ranges::next_permutation(side).found;
  }));
  return lists;
}

}  // namespace doxa::bdi::goal
