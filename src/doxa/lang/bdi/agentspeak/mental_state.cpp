#include "doxa/lang/bdi/agentspeak/mental_state.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// The places in a packed mental state.
enum Field : std::size_t {
  Beliefs,
  Plans,
  Percepts,
  Inbox,
  Asked,
  Platform,
  Events,
  Running,
  Blocked,
  Timers,
  Cells,
  Rejected,
  Status,
  FieldCount,
};

Term pack_queue(Terms& terms, const std::vector<Intention>& queue) {
  return terms.tuple(transformed(
      queue, [&](const Intention& each) { return normalise(terms, each.pack(terms)); }));
}

std::vector<Intention> unpack_queue(const Forms& forms, Term packed) {
  return transformed(forms.terms.arguments(packed),
                     [&](Term each) { return Intention::unpack(forms.terms, each); });
}

auto group_of(std::vector<Term>& beliefs, const Forms& forms, Term literal) {
  return std::ranges::equal_range(
      beliefs, literal, [&](Term a, Term b) { return forms.compare_predicates(a, b) < 0; });
}

}  // namespace

Marks Marks::of(const Forms& forms, const Frame& frame) {
  if (frame.mark == known::none) {
    return {};
  }
  const auto field = [&](std::size_t index) { return forms.part(frame.mark, index); };
  return {.atomic = field(0) == known::yes,
          .result = field(1),
          .failed_frames = forms.natural(field(2)),
          .deadline = field(3),
          .scope = field(4),
          .has_subplans = field(5) == known::yes,
          .condition = field(6),
          .number = field(7),
          .stops_failure = field(8) == known::yes};
}

Term Marks::pack(const Forms& forms) const {
  return forms.terms.tuple({Terms::boolean(atomic), result, forms.count(failed_frames), deadline,
                            scope, Terms::boolean(has_subplans), condition, number,
                            Terms::boolean(stops_failure)});
}

MentalState MentalState::unpack(const Forms& forms, Term local) {
  const auto field = [&](Field index) { return forms.part(local, index); };
  const auto status = [&](std::size_t index) { return forms.part(field(Status), index); };
  MentalState state{.beliefs = forms.parts(field(Beliefs)),
                    .plans = field(Plans),
                    .percepts = field(Percepts),
                    .inbox = forms.parts(field(Inbox)),
                    .asked = forms.parts(field(Asked)),
                    .platform = forms.parts(field(Platform)),
                    .events = unpack_queue(forms, field(Events)),
                    .running = unpack_queue(forms, field(Running)),
                    .blocked = unpack_queue(forms, field(Blocked)),
                    .cells = forms.parts(field(Cells)),
                    .rejected = field(Rejected),
                    .phase = static_cast<Phase>(forms.natural(status(0))),
                    .life = static_cast<Life>(forms.natural(status(1))),
                    .announced_sleep = status(2) == known::yes,
                    .holds_turn = status(3) == known::yes,
                    .neglects_timer = status(4) == known::yes};
  for (const Term timer : forms.parts(field(Timers))) {
    const Term left = forms.part(timer, 1);
    state.timers.push_back({forms.part(timer, 0),
                            forms.terms.is_number(left) ? forms.terms.value(left) : 0,
                            forms.part(timer, 2)});
  }
  return state;
}

bool MentalState::is_packed(const Forms& forms, Term term) {
  const Terms& terms = forms.terms;
  const auto all = [&](Field index, const auto& test) {
    return std::ranges::all_of(forms.parts(forms.part(term, index)), test);
  };
  const auto is_letter = [&](Term letter) { return Letter::is_packed(terms, letter); };
  const auto is_intention = [&](Term packed) {
    return Intention::is_packed(terms, packed) && !Intention::unpack(terms, packed).empty();
  };
  return terms.is(term, known::tuple, FieldCount) && all(Inbox, is_letter) &&
         all(Events, is_intention) && all(Running, is_intention) && all(Blocked, is_intention);
}

Term MentalState::pack(const Forms& forms) const {
  Terms& terms = forms.terms;
  const std::vector<Term> packed_timers = transformed(timers, [&](const Timer& timer) {
    return terms.tuple({timer.id, terms.number(timer.left), timer.event});
  });
  const Term status =
      terms.tuple({terms.number(static_cast<int>(phase)), terms.number(static_cast<int>(life)),
                   Terms::boolean(announced_sleep), Terms::boolean(holds_turn),
                   Terms::boolean(neglects_timer)});
  return terms.tuple({terms.tuple(beliefs), plans, percepts, terms.tuple(inbox), terms.tuple(asked),
                      terms.tuple(platform), pack_queue(terms, events), pack_queue(terms, running),
                      pack_queue(terms, blocked), terms.tuple(packed_timers), terms.tuple(cells),
                      rejected, status});
}

std::vector<Intention> MentalState::intentions() const {
  std::vector<Intention> all = events;
  append_all(all, blocked);
  append_all(all, running);
  return all;
}

std::vector<Intention> MentalState::extract(const std::function<bool(const Intention&)>& test) {
  std::vector<Intention> taken;
  for (std::vector<Intention>* queue : {&running, &events, &blocked}) {
    std::vector<Intention> kept;
    for (const Intention& intention : *queue) {
      (test(intention) ? taken : kept).push_back(intention);
    }
    *queue = std::move(kept);
  }
  return taken;
}

std::vector<Term> MentalState::goals(const Forms& forms, bool or_events) const {
  std::vector<Term> found;
  for (const Intention& intention : intentions()) {
    for (const Frame& frame : intention.all_frames(forms.terms)) {
      if (forms.sign(frame.event) == "+!" && (or_events || frame.plan != known::none)) {
        found.push_back(normalise(forms.terms, forms.operand(frame.event)));
      }
    }
  }
  return found;
}

bool MentalState::is_present(const Forms& forms, Term agent) const {
  return !contains(platform, forms.make("absent", {agent}));
}

Term MentalState::add_belief(const Forms& forms, Term literal, bool at_end) {
  Terms& terms = forms.terms;
  literal = normalise(terms, literal);
  const auto group = group_of(beliefs, forms, literal);
  const auto held = std::ranges::find_if(
      group, [&](Term belief) { return terms.bare(belief) == terms.bare(literal); });
  if (held == group.end()) {
    beliefs.insert(at_end ? group.end() : group.begin(), literal);
    return literal;
  }
  const std::vector<Term> old = forms.annotations(*held);
  std::vector<Term> added = forms.annotations(literal);
  std::erase_if(added, [&](Term annotation) { return contains(old, annotation); });
  *held = forms.annotate(*held, added);
  return added.empty() ? no_term : forms.with_annotations(literal, added);
}

void MentalState::add_rule(const Forms& forms, Term rule, bool at_end) {
  const auto group = group_of(beliefs, forms, rule);
  beliefs.insert(at_end ? group.end() : group.begin(), rule);
}

bool MentalState::remove_belief(const Forms& forms, Term literal) {
  const auto held = std::ranges::find_if(
      beliefs, [&](Term belief) { return forms.terms.bare(belief) == forms.terms.bare(literal); });
  if (held == beliefs.end()) {
    return false;
  }
  const std::vector<Term> taken = forms.annotations(literal);
  std::vector<Term> kept = forms.annotations(*held);
  std::erase_if(kept, [&](Term annotation) { return contains(taken, annotation); });
  *held = forms.with_annotations(*held, kept);
  if (forms.has_annotation(*held, "source")) {
    return false;
  }
  beliefs.erase(held);
  return true;
}

Term MentalState::new_cell(const Forms& forms, Term content) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(cells, Term{known::none}) - cells.begin());
  cells.resize(std::max(cells.size(), index + 1));
  cells[index] = content;
  return forms.count(index);
}

Term& MentalState::cell(const Forms& forms, Term reference) {
  const std::size_t index = forms.natural(forms.part(reference, 0));
  if (index >= cells.size()) {
    throw Fault::error("a set, queue, map or random number is used outside its agent");
  }
  return cells[index];
}

void MentalState::free_unused_cells(const Forms& forms) {
  if (cells.empty()) {
    return;
  }
  const auto is_reference = [&](Term term) {
    return forms.is(term, "$draw", 1) || forms.is(term, "$object", 1);
  };
  const std::vector<Term> old = std::exchange(cells, {});
  for (std::vector<Term> pending = {pack(forms)}; !pending.empty();) {
    const Term holder = pending.back();
    pending.pop_back();
    for (const Term reference : subterms_if(forms.terms, holder, is_reference)) {
      const std::size_t index = forms.natural(forms.part(reference, 0));
      if (index < old.size() && (index >= cells.size() || cells[index] != old[index])) {
        cells.resize(std::max(cells.size(), index + 1), known::none);
        cells[index] = old[index];
        pending.push_back(old[index]);
      }
    }
  }
}

}  // namespace doxa::bdi::agentspeak
