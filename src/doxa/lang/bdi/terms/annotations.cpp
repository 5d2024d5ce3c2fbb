// Unifies literals that have annotations or a namespace, which only Jason's languages do.

#include <algorithm>
#include <utility>

#include "doxa/lang/bdi/terms/bindings.hpp"
#include "doxa/lang/bdi/terms/jason_order.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

Bindings::Layers Bindings::layers_of(Ref literal) {
  Layers layers{.core = follow(literal)};
  for (bool has_space = false; terms_.core(layers.core.term) != layers.core.term;) {
    const Ref outer = layers.core;
    if (terms_.name(outer.term) == known::annotated) {
      layers.annotations.push_back(argument(outer, 1));
      layers.core = follow(argument(outer, 0));
    } else {
      layers.space = std::exchange(has_space, true) ? layers.space : argument(outer, 0);
      layers.core = follow(argument(outer, 1));
    }
  }
  return layers;
}

Ref Bindings::combined(Term name, Ref first, Ref second) {
  const Ref whole = fresh(terms_.make(name, {terms_.variable(0), terms_.variable(1)}));
  slots_[whole.base] = first;
  slots_[whole.base + 1] = second;
  return whole;
}

bool Bindings::unify_literals(Ref left, Ref right) {
  check_depth(++annotation_depth_);
  const bool unified = unify_layers(layers_of(left), layers_of(right));
  --annotation_depth_;
  return unified;
}

bool Bindings::unify_layers(const Layers& wanted, const Layers& offered) {
  const auto is_negative = [&](const Layers& layers) {
    return terms_.is(layers.core.term, known::negated, 1);
  };
  const auto is_free = [&](const Layers& layers) {
    return terms_.is_variable(is_negative(layers) ? dereference(argument(layers.core, 0)).term
                                                  : layers.core.term);
  };
  if (!is_free(wanted) && !is_free(offered)) {
    return unify_without_undo(wanted.space, offered.space) &&
           unify_without_undo(wanted.core, offered.core) && unify_annotations(wanted, offered);
  }
  const Layers& variable = is_free(wanted) ? wanted : offered;
  const Layers& value = is_free(wanted) ? offered : wanted;
  // Only a literal can be asked for annotations, and not even an atom once it has been written as
  // an argument.
  const Term core = value.core.term;
  const bool is_literal = is_free(value) || is_negative(value) ||
                          (is_plain_literal(terms_, core) && !is_made_up(terms_, core));
  const bool has_space = is_literal || is_made_up(terms_, core) ||
                         (terms_.kind(core) == TermKind::Structure && !is_list(terms_, core));
  const bool is_atom = terms_.kind(value.core.term) == TermKind::Atom && value.annotations.empty();
  if (((is_literal && is_atom && is_free(wanted)) || terms_.is(core, known::clause, 2)) &&
      !variable.annotations.empty() && extensions_ != nullptr) {
    extensions_->meet(Oddity::AnnotatedAtom);
  }
  // A variable with annotations of its own drops those of its value, but only in the default
  // namespace.
  const bool keeps_annotations =
      variable.annotations.empty() || follow(value.space).term != known::default_space;
  if (!is_free(value) && keeps_annotations) {
    if (!variable.annotations.empty() && !is_atom && !unify_annotations(wanted, offered)) {
      return false;
    }
    if (is_negative(variable) && !is_negative(value)) {
      return false;
    }
    Ref kept = is_negative(variable) ? argument(value.core, 0) : value.core;
    for (const Ref& list : value.annotations) {
      kept = combined(known::annotated, kept, list);
    }
    Word no_fresh = no_slot;
    return (!has_space || unify_without_undo(wanted.space, offered.space)) &&
           bind(is_negative(variable) ? dereference(argument(variable.core, 0)) : variable.core,
                kept, no_fresh);
  }
  return (!is_literal || is_atom || unify_annotations(wanted, offered)) &&
         (!has_space || unify_without_undo(wanted.space, offered.space)) &&
         (!is_free(value) || is_negative(wanted) == is_negative(offered)) &&
         unify_without_undo(wanted.core, offered.core);
}

Bindings::Annotations Bindings::annotations_of(const Layers& layers, Resolver& resolver) {
  Annotations all;
  for (Ref list : layers.annotations) {
    for (list = follow(list); terms_.is_cons(list.term); list = follow(argument(list, 1))) {
      all.items.push_back({argument(list, 0), resolver(argument(list, 0))});
    }
    all.tail = terms_.is_variable(list.term) ? list : all.tail;
  }
  if (all.items.size() > 1) {
    JasonOrder(terms_).arrange_annotations(all.items, &Annotation::value);
  }
  return all;
}

Ref Bindings::list_of(std::span<const Annotation> items, Ref tail) {
  for (std::size_t i = items.size(); i-- > 0;) {
    tail = combined(known::cons, items[i].ref, tail);
  }
  return tail;
}

// Jason goes through both sorted lists once, and starts again only for the first variable. So it
// can miss a way to match them, and a match that fails halfway keeps what it has bound.
bool Bindings::unify_annotations(const Layers& left, const Layers& right) {
  if (left.annotations.empty()) {
    return true;
  }
  Resolver resolver(*this);
  const Annotations wanted = annotations_of(left, resolver);
  Annotations offered = annotations_of(right, resolver);
  std::vector<Annotation>& offers = offered.items;
  const auto is_variable = [&](const Annotation& each) { return terms_.is_variable(each.value); };
  const auto is_open = [&](const Annotation& each) { return !terms_.is_ground(each.value); };
  if (offers.size() > 1 &&
      (wanted.tail.term != no_term || std::ranges::any_of(wanted.items, is_open))) {
    terms_.watch().note_order(transformed(offers, &Annotation::value));
  }
  if (wanted.items.size() > 1 &&
      (offered.tail.term != no_term || std::ranges::any_of(offers, is_open))) {
    terms_.watch().note_order(transformed(wanted.items, &Annotation::value));
  }
  std::vector<Annotation> wild = filtered(offers, is_variable);
  std::vector<Annotation> unmet;
  Ref rest = offered.tail.term == no_term ? Ref{known::nil} : offered.tail;
  std::size_t at = 0;
  bool has_restarted = false;
  for (const Annotation& sought : wanted.items) {
    at = is_variable(sought) && !std::exchange(has_restarted, true) ? 0 : at;
    bool is_met = false;
    for (; at < offers.size(); ++at) {
      if (unify_without_undo(sought.ref, offers[at].ref)) {
        offers.erase(offers.begin() + static_cast<std::ptrdiff_t>(at));
        rest = at == offers.size() ? Ref{known::nil} : rest;  // The tail goes with the last one.
        is_met = true;
        break;
      }
      if (JasonOrder(terms_).compare(offers[at].value, sought.value) > 0) {
        if (!wild.empty()) {
          is_met = unify_without_undo(sought.ref, wild.front().ref);
          wild.erase(wild.begin());
        }
        break;
      }
      if (at + 1 == offers.size()) {
        break;  // The last stays on offer.
      }
    }
    if (!is_met && offered.tail.term == no_term) {
      return false;
    }
    if (!is_met) {
      unmet.push_back(sought);
    }
  }
  // Each tail gets what is left over of the other side. A failure of that goes unnoticed.
  if (!unmet.empty()) {
    unify(offered.tail, list_of(unmet, {known::nil}));
  }
  if (wanted.tail.term != no_term) {
    unify(wanted.tail, list_of(offers, rest));
  }
  return true;
}

}  // namespace doxa::bdi
