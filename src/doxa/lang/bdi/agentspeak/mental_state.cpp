#include "doxa/lang/bdi/agentspeak/mental_state.hpp"

#include <algorithm>
#include <utility>

#include "doxa/base/hash.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// The places in a packed mental state.
enum Slot : std::size_t {
  Beliefs,
  Ties,
  PerceptOrder,
  NameOrder,
  Plans,
  Percepts,
  Inbox,
  Receivers,
  Thread,
  Asked,
  Platform,
  Doings,
  Cells,
  Stage,
  Flags,
  SlotCount,
};

constexpr bool MentalState::* flags[] = {&MentalState::announced_sleep, &MentalState::must_sense,
                                         &MentalState::neglects_timer,  &MentalState::has_selector,
                                         &MentalState::hears_goals,     &MentalState::is_killed};

bool can_go_on(const MentalState& state) {
  using Phase = MentalState::Phase;
  return state.phase < Phase::Send ||
         (state.phase == Phase::Send && state.circumstance.selected != nullptr);
}

}  // namespace

MentalState MentalState::unpack(const Forms& forms, Term local) {
  const auto slot = [&](Slot index) { return forms.part(local, index); };
  MentalState state{.beliefs = forms.parts(slot(Beliefs)),
                    .ties = forms.parts(slot(Ties)),
                    .percept_order = forms.parts(slot(PerceptOrder)),
                    .name_order = forms.parts(slot(NameOrder)),
                    .plans = slot(Plans),
                    .percepts = slot(Percepts),
                    .inbox = forms.parts(slot(Inbox)),
                    .receivers = forms.parts(slot(Receivers)),
                    .thread = slot(Thread),
                    .asked = forms.parts(slot(Asked)),
                    .platform = forms.parts(slot(Platform)),
                    .circumstance = Circumstance::unpack(forms, slot(Doings)),
                    .cells = forms.parts(slot(Cells)),
                    .phase = static_cast<Phase>(forms.natural(forms.part(slot(Stage), 0))),
                    .life = static_cast<Life>(forms.natural(forms.part(slot(Stage), 1)))};
  for (std::size_t i = 0; i < std::size(flags); ++i) {
    state.*flags[i] = forms.part(slot(Flags), i) == known::yes;
  }
  state.has_looked = forms.part(slot(Flags), std::size(flags)) == known::yes;
  return state;
}

bool MentalState::is_packed(const Forms& forms, Term term) {
  const auto is_letter = [&](Term letter) { return Letter::is_packed(forms.terms, letter); };
  return forms.terms.is(term, known::tuple, SlotCount) &&
         std::ranges::all_of(forms.parts(forms.part(term, Inbox)), is_letter) &&
         Circumstance::is_packed(forms, forms.part(term, Doings)) && can_go_on(unpack(forms, term));
}

Term MentalState::pack(const Forms& forms) const {
  Terms& terms = forms.terms;
  const Term stage =
      terms.tuple({terms.number(static_cast<int>(phase)), terms.number(static_cast<int>(life))});
  auto packed_flags = transformed(flags, [&](auto flag) { return Terms::boolean(this->*flag); });
  if (has_looked) {
    packed_flags.push_back(known::yes);
  }
  return terms.tuple({terms.tuple(beliefs), terms.tuple(ties), terms.tuple(percept_order),
                      terms.tuple(name_order), plans, percepts, terms.tuple(inbox),
                      terms.tuple(receivers), thread, terms.tuple(asked), terms.tuple(platform),
                      circumstance.pack(forms), terms.tuple(cells), stage,
                      terms.tuple(packed_flags)});
}

bool MentalState::has_input(const Terms& terms, Term local) {
  return terms.argument(local, Inbox) != known::tuple ||
         terms.argument(local, Percepts) != known::none;
}

bool MentalState::has_sets(const Terms& terms, Term local) {
  return std::ranges::any_of(
      std::array{Ties, PerceptOrder, NameOrder, Percepts, Receivers, Platform},
      [&](Slot slot) { return terms.arguments(terms.argument(local, slot)).size() > 1; });
}

std::vector<Intention*> MentalState::intentions() const {
  const Circumstance& c = circumstance;
  std::vector<Intention*> all;
  const auto add = [&](Intention* intention) {
    if (intention != nullptr && !intention->is_in(all)) {
      intention->add_to(all);
    }
  };
  for (const std::vector<Event*>& queue : {c.all_events(), c.suspended_events}) {
    for (const Event* event : queue) {
      add(event->intention);
    }
  }
  std::ranges::for_each(c.acting, add);
  std::ranges::for_each(c.pending, add, &Pending::intention);
  std::ranges::for_each(c.in_transit(), add);
  std::ranges::for_each(c.all_running(), add);
  add(phase == Phase::Send ? c.selected : nullptr);
  return all;
}

std::vector<Holding> MentalState::holdings() const {
  const auto trigger = [](const Event* event) { return std::uint64_t{event->trigger}; };
  const auto progress = [](const Intention* intention) {
    std::uint64_t hash = 0;
    for (const IntendedMeans* means : intention->stack) {
      hash = hash_combine(hash_combine(hash, means->trigger), means->deeds);
    }
    return hash;
  };
  return {{"mailbox", "message", {inbox.begin(), inbox.end()}},
          {"event queue", "event", transformed(circumstance.all_events(), trigger)},
          {"intentions", "intention", transformed(intentions(), progress)},
          {"beliefs", "belief", {beliefs.begin(), beliefs.end()}}};
}

std::vector<Term> MentalState::goals(const Forms& forms, bool or_events) const {
  std::vector<Term> found;
  const auto add = [&](const Request* request) {
    if (forms.sign(request->trigger) == "+!") {
      found.push_back(forms.operand(request->trigger));
    }
  };
  if (or_events) {
    std::ranges::for_each(circumstance.all_events(), add);
    std::ranges::for_each(circumstance.suspended_events, add);
  }
  for (const Intention* intention : intentions()) {
    std::for_each(intention->stack.rbegin(), intention->stack.rend(), add);
  }
  return found;
}

bool MentalState::is_present(const Forms& forms, Term agent) const {
  return !contains(platform, forms.make("absent", {agent}));
}

std::span<const Term> MentalState::group_of(const Forms& forms, Term literal) const {
  return std::ranges::equal_range(
      beliefs, literal, [&](Term a, Term b) { return forms.compare_predicates(a, b) < 0; });
}

Term MentalState::tie_of(const Terms& terms, Term belief) const {
  const auto tie = std::ranges::find_if(
      ties, [&](Term each) { return contains(terms.arguments(each), terms.bare(belief)); });
  return tie == ties.end() ? no_term : *tie;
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
