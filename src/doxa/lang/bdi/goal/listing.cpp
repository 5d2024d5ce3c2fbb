// An element of a listall's list is itself a list, of the values of the condition's variables.

#include <algorithm>

#include "doxa/lang/bdi/goal/cycle.hpp"

namespace doxa::bdi::goal {
namespace {

bool is_unnamed(const Terms& terms, const ActionRule& rule, Term variable) {
  return rule.names[terms.index(variable)] == known::none;
}

/// MCAPL lists values as its unifier happens to hold them. A `_` gets none from a variable in a
/// rule's head, and loses its own to a `_` in a body. A structure from a head keeps its variables.
bool depends_on_unifier(const Queries& queries, const ActionRule& rule,
                        std::span<const Term> solutions) {
  Terms& terms = queries.names().terms;
  const std::vector<Term> tests = binders_of(queries.names(), rule.condition);
  const auto is_open_structure = [&](Term term) {
    return terms.is_compound(term) && !terms.is_ground(term);
  };
  const bool has_unnamed =
      std::ranges::any_of(variables_in(terms, terms.tuple(tests)),
                          [&](Term each) { return is_unnamed(terms, rule, each); });
  const bool has_structure = std::ranges::any_of(solutions, [&](Term solution) {
    return std::ranges::any_of(terms.arguments(solution),
                               [&](Term value) { return terms.is_compound(value); });
  });
  for (const Term test : tests) {
    for (const Rule& clause : queries.rules().named(terms.name(test))) {
      if (has_unnamed ||
          (has_structure && std::ranges::any_of(terms.arguments(clause.head), is_open_structure))) {
        return true;
      }
    }
  }
  return false;
}

/// A variable that a Prolog rule leaves without a value is listed as its tie to the rule's own.
bool lists_a_tie(const Queries& queries, Term side, std::span<const Term> listed,
                 std::span<const Term> solutions) {
  Terms& terms = queries.names().terms;
  const std::vector<Term> handed_over =
      variables_in(terms, terms.tuple(filtered(binders_of(queries.names(), side), [&](Term test) {
        return !queries.rules().named(terms.name(test)).empty();
      })));
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const auto is_unbound = [&](Term solution) {
      return terms.is_variable(terms.argument(solution, i));
    };
    if (contains(handed_over, listed[i]) && std::ranges::any_of(solutions, is_unbound)) {
      return true;
    }
  }
  return false;
}

/// The values in a solution at these places of ActionRule::listed. Of the `_`, only the last that
/// was bound has one. An element with a value missing is no proper list in MCAPL either.
Term element_of(Terms& terms, const ActionRule& rule, std::span<const Term> solution,
                std::span<const std::size_t> layout) {
  std::size_t last_bound = solution.size() - 1;
  while (last_bound < solution.size() && terms.is_variable(solution[last_bound])) {
    --last_bound;
  }
  std::vector<Term> values;
  for (const std::size_t place : layout) {
    if (!terms.is_variable(solution[place]) &&
        (place == last_bound || !is_unnamed(terms, rule, rule.listed[place]))) {
      values.push_back(solution[place]);
    }
  }
  return terms.list(values, values.size() == layout.size() ? known::nil : terms.atom("unbound"));
}

}  // namespace

std::vector<Term> Cycle::listings(const MentalState& state, const ActionRule& rule) {
  const Term asked =
      question(state, rule, terms_.tuple({rule.kept, rule.list, terms_.tuple(rule.listed)}));
  const std::span<const Term> parts = terms_.arguments(terms_.argument(asked, 0));
  if (!terms_.is_variable(parts[1])) {
    return {parts[0]};  // It has inherited a value, which MCAPL does not compare with the list.
  }
  Queries queries(program_, context_, state.mind);
  std::vector<Term> solutions;
  std::vector<std::size_t> ends;
  bool has_tie = false;
  for (const Term side : sides_of(terms_, terms_.argument(asked, 1))) {
    const std::vector<Term> more = queries.solver().all(parts[2], side);
    has_tie = has_tie || lists_a_tie(queries, side, terms_.arguments(parts[2]), more);
    append_all(solutions, more);
    ends.push_back(solutions.size());
  }
  if (has_tie || (!solutions.empty() && depends_on_unifier(queries, rule, solutions))) {
    throw Fault::error(
        "doxa cannot tell what MCAPL lists for a _, a structure or an unbound variable that a "
        "Prolog rule has a part in",
        {}, "list named variables whose values are names or numbers");
  }
  std::vector<Term> found;
  for (const std::vector<std::size_t>& layout : layouts_of(rule, terms_.arguments(parts[2]))) {
    const std::vector<Term> elements = transformed(solutions, [&](Term solution) {
      return element_of(terms_, rule, terms_.arguments(solution), layout);
    });
    if (!std::ranges::all_of(
            elements, [&](Term each) { return terms_.elements(each).size() == layout.size(); })) {
      warn("lists a variable without a value, so in MCAPL the element equals no proper list",
           rule.location);
    }
    for (const Term list : program_.module_of(state.running).is_random()
                               ? shuffles_of(elements, ends)
                               : std::vector{terms_.list(elements)}) {
      found.push_back(specialise(terms_, parts[0], parts[1], list).value_or(parts[0]));
    }
  }
  return found;
}

/// The place of a `_` depends on how many of them the Java machine has read, so each is tried.
std::vector<std::vector<std::size_t>> Cycle::layouts_of(const ActionRule& rule,
                                                        std::span<const Term> inherited) {
  std::vector<std::vector<std::size_t>> layouts(1);
  for (std::size_t i = 0; i < rule.listed.size(); ++i) {
    if (!terms_.is_variable(inherited[i])) {
      continue;
    }
    std::vector<std::vector<std::size_t>> longer;
    for (const std::vector<std::size_t>& layout : layouts) {
      for (std::size_t place = is_unnamed(terms_, rule, rule.listed[i]) ? 0 : layout.size();
           place <= layout.size(); ++place) {
        spend();
        std::vector<std::size_t>& made = longer.emplace_back(layout);
        made.insert(made.begin() + static_cast<std::ptrdiff_t>(place), i);
      }
    }
    layouts = std::move(longer);
  }
  return layouts;
}

std::vector<Term> Cycle::shuffles_of(std::span<const Term> elements,
                                     std::span<const std::size_t> ends) {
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
