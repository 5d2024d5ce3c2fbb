#include "doxa/lang/bdi/agentspeak/circumstance.hpp"

#include <algorithm>

namespace doxa::bdi::agentspeak {
namespace {

template <typename T>
std::vector<T*> with_first(T* first, std::vector<T*> rest) {
  if (first != nullptr) {
    rest.insert(rest.begin(), first);
  }
  return rest;
}

}  // namespace

bool Intention::is_atomic() const {
  return std::ranges::any_of(stack, &IntendedMeans::is_atomic);
}

std::vector<Event*> Circumstance::all_events() const {
  return with_first(atomic_event, events);
}

std::vector<Intention*> Circumstance::all_running() const {
  return with_first(atomic, running);
}

std::vector<Circumstance::Placed> Circumstance::all_intentions() const {
  std::vector<Placed> all;
  Intention* const deliberating = selected_event == nullptr ? nullptr : selected_event->intention;
  if (deliberating != nullptr) {
    all.push_back({deliberating, Place::Selected});
  }
  if (selected != nullptr && selected != deliberating) {
    all.push_back({selected, Place::Selected});
  }
  const auto add = [&](Intention* intention, Place place) {
    if (intention != nullptr && intention != deliberating && intention != selected) {
      all.push_back({intention, place});
    }
  };
  for (const Event* event : all_events()) {
    add(event->intention, Place::Event);
  }
  for (const Event* event : suspended_events) {
    add(event->intention, Place::SuspendedEvent);
  }
  for (Intention* intention : acting) {
    add(intention, Place::Action);
  }
  for (const Pending& held : pending) {
    add(held.intention, Place::Pending);
  }
  for (Intention* intention : all_running()) {
    add(intention, Place::Running);
  }
  return all;
}

std::vector<Intention*> Circumstance::in_transit() const {
  std::vector<Intention*> all;
  for (const Errand& timer : timers) {
    if (timer.kind == Errand::Kind::Resume) {
      all.push_back(timer.intention);
    }
  }
  return all;
}

std::vector<Intention*> Circumstance::live_intentions() const {
  std::vector<Intention*> live;
  const auto add = [&](Intention* each) {
    for (; each != nullptr && !each->is_in(live); each = each->owner) {
      each->add_to(live);
    }
  };
  std::ranges::for_each(all_intentions(), add, &Placed::intention);
  std::ranges::for_each(in_transit(), add);
  return live;
}

bool Circumstance::has_feedback() const {
  return std::ranges::any_of(feedback, [](const Errand& result) {
    return result.intention == nullptr || !result.intention->is_suspended;
  });
}

}  // namespace doxa::bdi::agentspeak
