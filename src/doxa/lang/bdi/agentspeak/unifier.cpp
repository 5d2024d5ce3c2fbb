#include "doxa/lang/bdi/agentspeak/unifier.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/bindings.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::agentspeak {

Unifier Unifier::unpack(const Terms& terms, Term packed) {
  const std::span<const Term> parts = terms.arguments(packed);
  return parts.size() == 4 ? Unifier{parts[0], parts[1], parts[2], parts[3]} : Unifier();
}

Term Unifier::applied(Terms& terms, Term written) const {
  return rewrite(terms, written, [&](Term each) {
    if (!terms.is_variable(each)) {
      return terms.is_ground(each) ? each : no_term;
    }
    const Word index = terms.index(each);
    return index < terms.arguments(values).size() ? terms.argument(values, index) : each;
  });
}

Term Unifier::adopted(Terms& terms, Term code) {
  std::vector<Term> slots = terms.copy_arguments(values);
  const Term written = rewrite(terms, code, [&](Term each) {
    if (!terms.is_variable(each)) {
      return terms.is_ground(each) ? each : no_term;
    }
    const auto index = static_cast<Word>(std::ranges::find(slots, each) - slots.begin());
    if (index == slots.size()) {
      slots.push_back(each);
    }
    return terms.variable(index);
  });
  values = terms.tuple(slots);
  return written;
}

Term Unifier::apart(Terms& terms, Term term) const {
  if (terms.is_ground(term)) {
    return term;
  }
  return shift(terms, normalise(terms, term), terms.variables(pack(terms)));
}

bool Unifier::bind(Terms& terms, Term part, Term instance) {
  if (part == instance && terms.is_ground(part)) {
    return true;
  }
  const std::optional<Term> bound = specialise(terms, pack(terms), part, instance);
  if (bound) {
    *this = unpack(terms, *bound);
  }
  return bound.has_value();
}

void Unifier::keep_only(Terms& terms, Term written) {
  if (values == known::tuple) {
    return;
  }
  std::vector<Term> kept(
      std::min<std::size_t>(terms.arguments(values).size(), terms.variables(written)), known::none);
  for (const Term variable : variables_in(terms, written)) {
    if (const Word index = terms.index(variable); index < kept.size()) {
      kept[index] = terms.argument(values, index);
    }
  }
  // Code that a variable holds can bring a free variable back into use.
  const Term code = terms.tuple(filtered(kept, [&](Term each) { return is_made_up(terms, each); }));
  for (const Term variable :
       terms.is_ground(code) ? std::vector<Term>() : variables_in(terms, code)) {
    const std::span<const Term> slots = terms.arguments(values);
    if (const auto index =
            static_cast<std::size_t>(std::ranges::find(slots, variable) - slots.begin());
        index < slots.size()) {
      kept.resize(std::max(kept.size(), index + 1), known::none);
      kept[index] = variable;
    }
  }
  values = terms.tuple(kept);
  *this = unpack(terms, normalise(terms, pack(terms)));
}

}  // namespace doxa::bdi::agentspeak
