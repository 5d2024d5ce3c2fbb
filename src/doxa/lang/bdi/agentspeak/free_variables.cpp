// Jason tells free variables apart by their names, which doxa does not keep. These notice where
// that could matter, so that the search proves nothing there.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

/// Jason's internal actions pass a free variable on under its name, so that it becomes one with any
/// variable of that name in the plans that meet it. `only` lists those names, if they are known.
void Cycle::doubt_names(Term term, std::span<const std::string_view> only) {
  const IntendedMeans& means = current();
  const std::vector<Term> free =
      is_rule(term) || is_plan(term) ? std::vector<Term>() : variables_in(terms, term);
  for (const Term entry : free.empty() ? free : terms.elements(plan(means.plan).names)) {
    const bool is_used = contains(variables_in(terms, operand(next_deed(means))), part(entry, 1));
    if (program_.harmless_names.contains({next_deed(means), part(entry, 1)})) {
      doubt_aliases(parts(operand(next_deed(means))).back());
    } else if (is_used && contains(free, means.unifier.applied(terms, part(entry, 1))) &&
               (only.empty() || contains(only, name(part(entry, 0))))) {
      reasoner_.doubt(
          fmt::format("the program passes on the free variable {}, which Jason confuses with "
                      "others of that name; write _",
                      name(part(entry, 0))));
    }
  }
}

void Cycle::doubt_aliases(Term written) {
  std::vector<Term> free;
  for (const Term variable : variables_in(terms, written)) {
    const Term value = current().unifier.applied(terms, variable);
    if (!terms.is_ground(value) && !is_rule(value) && !is_plan(value)) {
      append_all(free, variables_in(terms, value));
    }
  }
  doubt_repeats(free);
}

/// An event tells free variables apart by their names, even if they have been unified.
void Cycle::doubt_repeats(std::vector<Term> variables) {
  std::ranges::sort(variables);
  if (std::ranges::adjacent_find(variables) != variables.end()) {
    reasoner_.doubt("the program unifies two free variables, which Jason parts again in an event");
  }
}

void Cycle::doubt_repeats_in(Term literal) {
  std::vector<Term> occurrences;
  rewrite(terms, terms.bare(literal), [&](Term each) {
    if (terms.is_variable(each)) {
      occurrences.push_back(each);
    }
    return terms.is_ground(each) || is_made_up(terms, each) ? each : no_term;
  });
  doubt_repeats(occurrences);
}

void Cycle::doubt_annotations(Term literal) {
  if (!terms.is_ground(terms.annotations(literal))) {
    reasoner_.doubt("the program changes a belief that has a free variable among its annotations");
  }
}

/// A `_` that is sent or asserted keeps its identity. So the same deed adds its belief only once.
void Cycle::doubt_twin(Term literal) {
  const Term bare = normalise(terms, terms.bare(literal));
  const auto is_twin = [&](Term belief) { return normalise(terms, terms.bare(belief)) == bare; };
  if (!terms.is_ground(bare) && !is_rule(bare) && std::ranges::any_of(state_.beliefs, is_twin)) {
    reasoner_.doubt(
        "the program is given one open belief twice, which Jason may take for the same");
  }
}

/// A query binds the variables of an open belief in the asker's own unifier. So a plan or a rule
/// that meets the belief again finds it no longer open.
void Cycle::doubt_rereading(Term literal) {
  const Term functor = terms.name(positive(literal));
  const auto is_mention = [&](Term each) {
    return terms.is(each, functor, terms.arguments(positive(literal)).size());
  };
  const auto rereads = [&](Term clause) {
    const Term readings = rewrite(terms, clause, [&](Term each) {
      const bool adds = is_deed(each) && (sign(each).starts_with('+') || sign(each) == "-+");
      return adds ? Term{known::none} : no_term;
    });
    return subterms_if(terms, readings, is_mention).size() > 1;
  };
  const auto is_own_rereader = [&](Term each) { return !is_built_in(plan(each)) && rereads(each); };
  if (std::ranges::any_of(state_.library(terms, program_), is_own_rereader) ||
      std::ranges::any_of(state_.beliefs, rereads)) {
    reasoner_.doubt(
        "the program adds a belief with a free variable, which Jason binds for the rest of a plan "
        "that reads it; write a rule");
  }
}

}  // namespace doxa::bdi::agentspeak
