#include "doxa/lang/bdi/terms/bindings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

void Bindings::check_depth(Word depth) {
  if (depth > Terms::max_depth) {
    throw Fault::cutoff(fmt::format("a term is nested more than {} levels deep", Terms::max_depth));
  }
}

Word Bindings::allocate(Word count) {
  const auto base = static_cast<Word>(slots_.size());
  slots_.resize(slots_.size() + count);
  return base;
}

void Bindings::undo(const Mark& mark) {
  for (; trail_.size() > mark.trail; trail_.pop_back()) {
    slots_[trail_.back()] = {};
  }
  slots_.resize(mark.slots);
}

void Bindings::give_up() const {
  throw Fault::cutoff(fmt::format("a query was given up after {} steps", allowance_), {},
                      "if it does end, allow it more with --max-query-steps");
}

Ref Bindings::dereference(Ref ref) {
  while (terms_.is_variable(ref.term) && slots_[slot_of(ref)].term != no_term) {
    spend();
    ref = slots_[slot_of(ref)];
  }
  return ref;
}

Ref Bindings::follow(Ref ref) {
  ref = dereference(ref);
  if (terms_.kind(ref.term) == TermKind::Arithmetic) {
    if (const Term value = resolve(ref); terms_.is_ground(value)) {
      return {value, 0};
    }
  }
  return ref;
}

Ref Bindings::follow_to_core(Ref ref) {
  ref = follow(ref);
  while (terms_.has_annotations(ref.term) && terms_.core(ref.term) != ref.term) {
    ref = follow({terms_.core(ref.term), ref.base});
  }
  return ref;
}

// Evaluates nothing, since a function may be costly or random.
bool Bindings::has_open_sum(Ref literal) {
  for (unsearched_.assign(1, literal); !unsearched_.empty();) {
    const Ref next = unsearched_.back();
    unsearched_.pop_back();
    const bool is_sum = terms_.kind(next.term) == TermKind::Arithmetic;
    for (const Term written : terms_.arguments(next.term)) {
      const Ref part = dereference({written, next.base});
      if (is_sum && terms_.is_variable(part.term)) {
        return true;
      }
      if (terms_.kind(part.term) == TermKind::Arithmetic ||
          (!is_sum && terms_.has_arithmetic(written))) {
        unsearched_.push_back(part);
      }
    }
  }
  return false;
}

Term Bindings::resolve(Ref ref) {
  return Resolver(*this)(ref);
}

bool Bindings::unify(Ref left, Ref right, Word fresh_from) {
  const Mark before = mark();
  const bool unified = unify_without_undo(left, right, fresh_from);
  if (!unified) {
    undo(before);
  }
  return unified;
}

bool Bindings::unify_without_undo(Ref left, Ref right, Word fresh_from) {
  const std::size_t bottom = pairs_.size();
  bool unified = unify_pair(left, right, fresh_from);
  while (unified && pairs_.size() > bottom) {
    const auto [first, second] = pairs_.back();
    pairs_.pop_back();
    unified = unify_pair(first, second, fresh_from);
  }
  pairs_.resize(bottom);
  return unified;
}

bool Bindings::takes_deed(Ref head, Term list) {
  const Term first = terms_.argument(list, 0);
  return terms_.is_compound(first) && terms_.characters(terms_.name(first)) == "$deed" &&
         terms_.is_variable(follow(head).term);
}

bool Bindings::unify_pair(Ref left, Ref right, Word& fresh_from) {
  spend();
  left = follow(left);
  right = follow(right);
  const bool annotated = terms_.has_annotations(left.term) || terms_.has_annotations(right.term);
  if (annotated && (terms_.core(left.term) != left.term || terms_.core(right.term) != right.term)) {
    fresh_from = no_slot;
    return unify_literals(left, right);
  }
  if (terms_.is_variable(right.term)) {
    const bool same = terms_.is_variable(left.term) && slot_of(left) == slot_of(right);
    return same || bind(right, left, fresh_from);
  }
  if (terms_.is_variable(left.term)) {
    return bind(left, right, fresh_from);
  }
  if (!annotated && terms_.is_settled(left.term) && terms_.is_settled(right.term)) {
    return left.term == right.term;
  }
  const bool is_unevaluated = terms_.kind(left.term) == TermKind::Arithmetic ||
                              terms_.kind(right.term) == TermKind::Arithmetic;
  if (is_unevaluated && extensions_ != nullptr) {
    Resolver resolver(*this);
    const Term first = resolver(left);
    if (const auto equal = extensions_->relate(known::identical, first, resolver(right))) {
      return *equal;
    }
  }
  if (extensions_ != nullptr && terms_.is_cons(left.term) && terms_.is_cons(right.term) &&
      (takes_deed(argument(left, 0), right.term) || takes_deed(argument(right, 0), left.term))) {
    extensions_->meet(Oddity::OpenedBody);
  }
  const std::size_t arity = terms_.arguments(left.term).size();
  if (terms_.kind(left.term) != terms_.kind(right.term) ||
      !terms_.is(right.term, terms_.name(left.term), arity)) {
    return false;
  }
  for (std::size_t i = arity; i-- > 0;) {
    pairs_.emplace_back(argument(left, i), argument(right, i));
  }
  return true;
}

// Until an older variable is bound, no older term can hold a variable of the fresh clause. Skipping
// the occurs check there keeps recursion over a list linear.
bool Bindings::bind(Ref variable, Ref value, Word& fresh_from) {
  const Word slot = slot_of(variable);
  if (slot < fresh_from) {
    fresh_from = no_slot;
  }
  const bool cannot_occur = slot >= fresh_from && value.base < fresh_from;
  if (!cannot_occur && occurs(slot, value)) {
    if (extensions_ != nullptr) {
      extensions_->meet(Oddity::CyclicTerm);
    }
    return false;
  }
  if (extensions_ != nullptr && terms_.is(value.term, known::negated, 1) &&
      terms_.is_variable(dereference(argument(value, 0)).term)) {
    extensions_->meet(Oddity::NegatedVariable);
  }
  slots_[slot] = value;
  trail_.push_back(slot);
  return true;
}

bool Bindings::occurs(Word slot, Ref ref) {
  unsearched_.assign(1, ref);
  while (!unsearched_.empty()) {
    const Ref next = dereference(unsearched_.back());
    unsearched_.pop_back();
    if (terms_.is_variable(next.term) && slot_of(next) == slot) {
      return true;
    }
    for (const Term part : terms_.arguments(next.term)) {
      if (!terms_.is_ground(part)) {
        spend();
        unsearched_.push_back({part, next.base});
      }
    }
  }
  return false;
}

Term Resolver::resolve(Ref ref, Word depth) {
  ref = bindings_.dereference(ref);
  if (terms_.is_settled(ref.term)) {
    return ref.term;
  }
  if (terms_.is_variable(ref.term)) {
    return rename(bindings_.slot_of(ref));
  }
  bindings_.spend();
  Bindings::check_depth(depth);
  if (terms_.is_cons(ref.term)) {
    return resolve_list(ref, depth);
  }
  const std::size_t first = parts_.size();
  for (const Term part : terms_.arguments(ref.term)) {
    const Term resolved = resolve({part, ref.base}, depth + 1);
    parts_.push_back(resolved);
  }
  const Term rebuilt = rebuild(ref.term, std::span(parts_).subspan(first));
  parts_.resize(first);
  return rebuilt;
}

Term Resolver::rebuild(Term original, std::span<const Term> arguments) {
  if (terms_.kind(original) == TermKind::Structure) {
    return std::ranges::equal(arguments, terms_.arguments(original))
               ? original
               : assemble(terms_, terms_.name(original), arguments);
  }
  const Term value = calculate(terms_, terms_.name(original), arguments);
  Extensions* extensions = bindings_.extensions();
  if (extensions == nullptr) {
    return value;
  }
  if (hangs_on_sign_of_zero(terms_, value, arguments)) {
    extensions->meet(Oddity::SignedZero);
  }
  return terms_.is_number(value) ? value : extensions->evaluate(value).value_or(value);
}

Term Resolver::resolve_list(Ref list, Word depth) {
  std::vector<Ref> cells;
  while (terms_.is_cons(list.term) && !terms_.is_settled(list.term)) {
    bindings_.spend();
    cells.push_back(list);
    list = bindings_.dereference(bindings_.argument(list, 1));
  }
  Term resolved = resolve(list, depth + 1);
  for (std::size_t i = cells.size(); i-- > 0;) {
    const Term head = resolve(bindings_.argument(cells[i], 0), depth + 1);
    resolved = rebuild(cells[i].term, std::array{head, resolved});
  }
  return resolved;
}

Term Resolver::rename(Word slot) {
  auto place = std::ranges::lower_bound(renamed_, std::pair<Word, Term>(slot, 0));
  if (place == renamed_.end() || place->first != slot) {
    place = renamed_.insert(place, {slot, terms_.variable(static_cast<Word>(renamed_.size()))});
  }
  return place->second;
}

Ref Resolver::linked(Term term) {
  const Ref use = bindings_.fresh(term);
  for (const auto& [slot, variable] : renamed_) {
    if (terms_.index(variable) < terms_.variables(term)) {
      bindings_.slots_[use.base + terms_.index(variable)] = {terms_.variable(0), slot};
    }
  }
  return use;
}

Term normalise(Terms& terms, Term term) {
  if (terms.is_settled(term)) {
    return term;
  }
  Bindings bindings(terms);
  return bindings.resolve(bindings.fresh(term));
}

bool unifiable(Terms& terms, Term left, Term right) {
  Bindings bindings(terms);
  const Ref first = bindings.fresh(left);
  return bindings.unify_with_fresh(first, bindings.fresh(right));
}

std::optional<Term> specialise(Terms& terms, Term whole, Term part, Term instance) {
  Bindings bindings(terms);
  const Word base = bindings.allocate(std::max(terms.variables(whole), terms.variables(part)));
  if (!bindings.unify_with_fresh({part, base}, bindings.fresh(instance))) {
    return std::nullopt;
  }
  return bindings.resolve({whole, base});
}

}  // namespace doxa::bdi
