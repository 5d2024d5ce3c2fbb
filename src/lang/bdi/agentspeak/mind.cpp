#include "doxa/lang/bdi/agentspeak/mind.hpp"

#include <algorithm>

namespace doxa::bdi::agentspeak {

Mind Mind::unpack(const Forms& forms, Term local) {
  const auto field = [&](std::size_t index) { return forms.parts(forms.part(local, index)); };
  const auto queue = [&](std::size_t index) {
    std::vector<Intention> all;
    for (const Term packed : field(index)) {
      all.push_back(Intention::unpack(forms.terms, packed));
    }
    return all;
  };
  const auto flag = [&](std::size_t index) { return forms.part(local, index) == known::yes; };
  return {field(0), field(1), forms.part(local, 2),
          field(3), field(4), field(5),
          queue(6), queue(7), queue(8),
          flag(9),  flag(10), flag(11)};
}

bool Mind::is_packed(const Forms& forms, Term term) {
  const Terms& terms = forms.terms;
  const auto all = [&](std::size_t index, const auto& test) {
    return std::ranges::all_of(forms.parts(forms.part(term, index)), test);
  };
  const auto is_letter = [&](Term letter) { return terms.is(letter, known::tuple, 4); };
  const auto is_intention = [&](Term packed) {
    return Intention::is_packed(terms, packed) && !Intention::unpack(terms, packed).empty();
  };
  return terms.is(term, known::tuple, 12) && all(3, is_letter) && all(6, is_intention) &&
         all(7, is_intention) && all(8, is_intention);
}

Term Mind::pack(Terms& terms) const {
  const auto queue = [&](const std::vector<Intention>& all) {
    std::vector<Term> packed;
    packed.reserve(all.size());
    for (const Intention& intention : all) {
      packed.push_back(normalise(terms, intention.pack(terms)));
    }
    return terms.tuple(packed);
  };
  return terms.tuple({terms.tuple(beliefs), terms.tuple(rules), plans, terms.tuple(inbox),
                      terms.tuple(asked), terms.tuple(directory), queue(events), queue(running),
                      queue(blocked), Terms::boolean(acts_next), Terms::boolean(dozes),
                      Terms::boolean(stopped)});
}

std::vector<Intention> Mind::intentions() const {
  std::vector<Intention> all = running;
  all.insert(all.end(), events.begin(), events.end());
  all.insert(all.end(), blocked.begin(), blocked.end());
  return all;
}

std::vector<Term> Mind::goals(const Forms& forms, bool or_events) const {
  std::vector<Term> found;
  for (const Intention& intention : intentions()) {
    for (const Frame& frame : intention.all_frames(forms.terms)) {
      if (forms.sign(frame.event) == "+!" && (or_events || frame.plan != known::none)) {
        found.push_back(normalise(forms.terms, forms.part(frame.event, 1)));
      }
    }
  }
  return found;
}

Term Mind::add_belief(const Forms& forms, Term literal, bool at_end) {
  literal = normalise(forms.terms, literal);
  const auto [first, last] =
      std::equal_range(beliefs.begin(), beliefs.end(), literal,
                       [&](Term a, Term b) { return forms.compare_predicates(a, b) < 0; });
  const auto held = std::find_if(
      first, last, [&](Term belief) { return forms.bare(belief) == forms.bare(literal); });
  if (held == last) {
    beliefs.insert(at_end ? last : first, literal);
    return literal;
  }
  const std::vector<Term> old = forms.annotations(*held);
  std::vector<Term> added = forms.annotations(literal);
  std::erase_if(added, [&](Term annotation) { return std::ranges::count(old, annotation) > 0; });
  *held = forms.annotate(*held, added);
  return added.empty() ? no_term : forms.with_annotations(literal, added);
}

void Mind::remove_belief(const Forms& forms, Term literal) {
  const auto held = std::ranges::find_if(
      beliefs, [&](Term belief) { return forms.bare(belief) == forms.bare(literal); });
  if (held == beliefs.end()) {
    return;
  }
  const std::vector<Term> taken = forms.annotations(literal);
  std::vector<Term> kept = forms.annotations(*held);
  std::erase_if(kept, [&](Term annotation) { return std::ranges::count(taken, annotation) > 0; });
  *held = forms.with_annotations(*held, kept);
  if (!forms.has_annotation(*held, "source")) {
    beliefs.erase(held);
  }
}

}  // namespace doxa::bdi::agentspeak
