#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

const Cycle::Effect* Cycle::find_effect(std::string_view name, std::size_t arity) {
  static constexpr Effect effects[] = {
      {".send", 3, 5, &Cycle::send},
      {".broadcast", 2, 2, &Cycle::broadcast},
      {".df_register", 1, 1, &Cycle::use_directory},
      {".df_deregister", 1, 1, &Cycle::use_directory},
      {".df_subscribe", 1, 1, &Cycle::use_directory},
      {".stopMAS", 0, 2, &Cycle::stop},
      {".kill_agent", 1, 1, &Cycle::stop},
      {".wait", 1, 3, &Cycle::wait},
      {".fail", 0, 0, &Cycle::fail_deed},
      {".abolish", 1, 1, &Cycle::abolish},
      {".drop_intention", 0, 1, &Cycle::drop},
      {".drop_desire", 1, 1, &Cycle::drop},
      {".drop_event", 1, 1, &Cycle::drop},
      {".drop_all_intentions", 0, 0, &Cycle::drop},
      {".drop_all_desires", 0, 0, &Cycle::drop},
      {".drop_all_events", 0, 0, &Cycle::drop},
      {".succeed_goal", 1, 1, &Cycle::end_goal},
      {".fail_goal", 1, 1, &Cycle::end_goal},
      {".suspend", 0, 1, &Cycle::suspend},
      {".resume", 1, 1, &Cycle::suspend},
      {".signal", 1, 1, &Cycle::signal},
      {".add_plan", 1, 3, &Cycle::add_plan},
      {".remove_plan", 1, 2, &Cycle::remove_plan},
  };
  const Effect* found = std::ranges::find(effects, name, &Effect::name);
  return found != std::end(effects) && arity >= found->fewest && arity <= found->most ? found
                                                                                      : nullptr;
}

std::vector<Intention> Cycle::extract(const std::function<bool(const Intention&)>& test) {
  std::vector<Intention> taken;
  for (std::vector<Intention>* queue : {&mind_.running, &mind_.events, &mind_.blocked}) {
    std::vector<Intention> kept;
    for (const Intention& intention : *queue) {
      (!intention.empty() && test(intention) ? taken : kept).push_back(intention);
    }
    *queue = std::move(kept);
  }
  return taken;
}

bool Cycle::is_for(const Frame& frame, Term goal) const {
  return sign(frame.event) == "+!" && unifiable(terms, goal, part(frame.event, 1));
}

bool Cycle::pursues(const Intention& intention, Term goal) const {
  return std::ranges::any_of(intention.all_frames(terms),
                             [&](const Frame& frame) { return is_for(frame, goal); });
}

void Cycle::fail_deed(Term /*call*/) {
  fail(current_, "ia_failed");
}

void Cycle::abolish(Term call) {
  for (const Term belief : std::vector(mind_.beliefs)) {
    if (unifiable(terms, part(call, 0), belief)) {
      std::erase(mind_.beliefs, belief);
      post({}, event("-", belief));
    }
  }
  proceed();
}

void Cycle::drop(Term call) {
  if (call == make(".drop_intention")) {
    return;
  }
  // As in Jason, the current intention goes only if it is named by one of its goals.
  const bool drops_all = !terms.is_compound(call);
  if (!drops_all) {
    proceed();
  }
  const bool takes_events = name(call).find("intention") == std::string_view::npos;
  const bool takes_intentions = name(call).find("event") == std::string_view::npos;
  const auto is_dropped = [&](const Frame& frame) {
    const bool is_goal = sign(frame.event).size() > 1;
    const bool fits = frame.plan == known::none ? takes_events && (is_goal || !takes_intentions)
                                                : takes_intentions;
    return fits && (drops_all || is_for(frame, part(call, 0)));
  };
  extract([&](const Intention& intention) {
    return std::ranges::any_of(intention.all_frames(terms), is_dropped);
  });
  if (drops_all) {
    proceed();
  }
}

void Cycle::end_goal(Term call) {
  proceed();
  const Term goal = part(call, 0);
  for (Intention intention : extract([&](const Intention& each) { return pursues(each, goal); })) {
    while (!is_for(intention.top(terms), goal)) {
      intention.pop(terms);
    }
    if (name(call) == ".fail_goal") {
      fail(intention, "fail_goal", part(intention.top(terms).event, 1));
    } else {
      intention.pop(terms);
      intention.waiting = known::none;
      intention.locked = false;
      place(intention);
    }
  }
}

void Cycle::suspend(Term call) {
  current_.locked = !terms.is_compound(call);
  proceed();
  const bool locks = name(call) == ".suspend";
  const auto changes = [&](const Intention& intention) {
    return terms.is_compound(call) && intention.locked != locks &&
           pursues(intention, part(call, 0));
  };
  for (Intention intention : extract(changes)) {
    intention.locked = locks;
    place(intention);
  }
}

void Cycle::signal(Term call) {
  if (!is(part(call, 0), "$event", 2)) {
    throw Fault::error(".signal takes an event in braces");
  }
  post({}, part(call, 0));
  proceed();
}

void Cycle::add_plan(Term call) {
  const std::span<const Term> old = mind_.library(terms, program_);
  std::vector<Term> plans(old.begin(), old.end());
  const Term source = terms.arguments(call).size() > 1 ? part(call, 1) : make("self");
  auto place = name(part(call, 2)) == "begin"
                   ? plans.begin()
                   : std::ranges::find_if(plans, [&](Term plan) { return is_built_in(plan); });
  for (const Term plan : one_or_many(part(call, 0))) {
    if (!is(plan, "$plan", 5)) {
      throw Fault::error("doxa adds only plans that are written in braces, not as strings");
    }
    std::vector<Term> pieces = parts(plan);
    pieces[0] = from_source(from_source(pieces[0], no_term), source);
    const Term added = normalise(terms, terms.make(terms.name(plan), pieces));
    if (std::ranges::count(plans, added) == 0) {
      place = plans.insert(place, added) + 1;
    }
  }
  mind_.plans = terms.tuple(plans);
  proceed();
}

void Cycle::remove_plan(Term call) {
  const std::span<const Term> old = mind_.library(terms, program_);
  std::vector<Term> plans(old.begin(), old.end());
  const Term source =
      make("source", {terms.arguments(call).size() > 1 ? part(call, 1) : make("self")});
  for (const Term label : one_or_many(part(call, 0))) {
    std::erase_if(plans, [&](Term plan) {
      return bare(part(plan, 0)) == bare(label) &&
             std::ranges::count(annotations(own(part(plan, 0))), source) > 0;
    });
  }
  mind_.plans = terms.tuple(plans);
  proceed();
}

}  // namespace doxa::bdi::agentspeak
