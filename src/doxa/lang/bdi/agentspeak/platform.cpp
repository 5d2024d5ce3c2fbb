// The directory of services, and the creation and death of agents. Each agent keeps its own copy of
// what the platform knows, which notices keep up to date at once. That is a set of:
//
//   provider(Agent, Service), wanted(Agent, Service)
//   absent(Agent)
//   pretended(Agent)   only in a trial; see creation.cpp
//   directory   somebody has used the directory, which starts an agent called df
//   stopping    .stopMAS is under way

#include "doxa/lang/bdi/agentspeak/platform.hpp"

#include <utility>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::agentspeak {
namespace {

void note_entry(const Forms& forms, MentalState& state, Term entry) {
  state.platform = forms.parts(set_with(forms.terms, forms.terms.tuple(state.platform), entry));
}

/// A trial takes names in one order, since a step lists all of its own orders before one is drawn.
bool is_on_trial(const Reasoner& reasoner) {
  return reasoner.program.trial->is_running();
}

/// The first arguments of the entries with this name and this service.
std::vector<Term> agents_in(const Forms& forms, const MentalState& state, std::string_view kind,
                            Term service) {
  const auto fits = [&](Term entry) {
    return forms.is(entry, kind, 2) && forms.part(entry, 1) == service;
  };
  return transformed(filtered(state.platform, fits),
                     [&](Term entry) { return forms.part(entry, 0); });
}

}  // namespace

// Jason stops the agents one by one. One that stops early looks like one that is slow, except to
// whoever misses it; so it stops just then, and all others stop together.
bool is_there(Reasoner& reasoner, Term agent) {
  MentalState& state = reasoner.state;
  const bool is_known =
      contains(reasoner.context.agents, agent) ||
      (agent == reasoner.make("df") && contains(state.platform, reasoner.make("directory")));
  if (!is_known || !state.is_present(reasoner, agent)) {
    return false;
  }
  if (agent == reasoner.context.self || !contains(state.platform, reasoner.make("stopping")) ||
      reasoner.choices.choose_order(2) == 0) {
    return true;
  }
  note_entry(reasoner, state, reasoner.make("absent", {agent}));
  reasoner.missed.push_back(agent);
  return false;
}

std::vector<Term> present_agents(Reasoner& reasoner, bool in_order) {
  std::vector<Term> names(reasoner.context.agents.begin(), reasoner.context.agents.end());
  if (!contains(names, reasoner.make("df"))) {
    names.push_back(reasoner.make("df"));
  }
  names = filtered(names, [&](Term agent) { return is_there(reasoner, agent); });
  return in_order && !is_on_trial(reasoner)
             ? reasoner.hashes.ordered(reasoner.state.name_order, reasoner.make("agents"), names)
             : names;
}

std::vector<Term> providers_of(Reasoner& reasoner, Term service, bool in_order) {
  const std::vector<Term> names = filtered(agents_in(reasoner, reasoner.state, "provider", service),
                                           [&](Term agent) { return is_there(reasoner, agent); });
  return in_order && !is_on_trial(reasoner)
             ? reasoner.hashes.ordered(reasoner.state.name_order, reasoner.make("providers"), names)
             : names;
}

Move Cycle::hear(const Letter& notice) {
  take_notice(notice);
  return {.local = state_.pack(*this), .sleeps = is_asleep() && !state_.must_sense};
}

void Cycle::take_notice(const Letter& notice) {
  const std::string_view kind = name(notice.force);
  const Term content = notice.content;
  const bool is_alive = state_.life == MentalState::Life::Alive;
  if (kind == "$add") {
    note_entry(*this, state_, content);
  } else if (kind == "$remove") {
    std::erase(state_.platform, content);
  } else if (kind == "$order") {
    state_.name_order = parts(content);
  } else if (kind == "$gone") {
    std::erase_if(state_.platform, [&](Term entry) { return part(entry, 0) == content; });
    note_entry(*this, state_, make("absent", {content}));
  } else if (kind == "$start") {
    start_life(content);
  } else if (kind == "$stop" && is_alive && content != known::none && !is_asleep()) {
    state_.is_killed = true;
  } else if (kind == "$stop" && is_alive) {
    end_life();
  } else if (kind == "$java" && is_alive) {
    obey(content);
  } else if (kind == "$halt") {
    c_.timers.clear();
  } else if (kind == "$warning" && is_alive) {
    start_timer(Kind::Post, nullptr, event("+", make("jag_shutting_down", {content})), count(0));
  }
}

void Cycle::notify(Term receiver, std::string_view force, Term content) {
  const Letter notice{context_.self, receiver, make(force), content};
  if (receiver == context_.self) {
    take_notice(notice);
  } else {
    move_.letters.push_back(notice);
  }
}

void Cycle::notify_all(std::string_view force, Term content) {
  for (const Term agent : context_.agents) {
    notify(agent, force, content);
  }
}

/// The type of a service is ignored. Nothing locks the directory, so others can move after df has
/// started, after a subscription is entered, and between the messages of df.
bool Cycle::use_directory(Term call) {
  const Term service = terms.string(plain_text(part(call, 0)));
  const Term entered = make("$entered");
  if (!state_.receivers.empty()) {
    return introduce_next(call);
  }
  if (std::exchange(state_.thread, known::none) == entered) {
    state_.receivers = providers_of(reasoner_, service, true);
    return introduce_next(call);
  }
  if (name(call) != ".df_deregister" && !contains(state_.platform, make("directory"))) {
    notify_all("$add", make("directory"));
    return break_off();
  }
  if (name(call) == ".df_subscribe") {
    notify_all("$add", make("wanted", {context_.self, service}));
    state_.thread = entered;
    return break_off();
  }
  const bool registers = name(call) == ".df_register";
  notify_all(registers ? "$add" : "$remove", make("provider", {context_.self, service}));
  // Its place among names with the same hash can change.
  HashOrder::forget(terms, state_.name_order, make("providers"), context_.self);
  state_.receivers = registers ? agents_in(*this, state_, "wanted", service) : std::vector<Term>();
  return state_.receivers.empty() || break_off();
}

/// df tells one more subscriber of this provider, or this subscriber of one more provider.
bool Cycle::introduce_next(Term call) {
  std::vector<Term>& others = state_.receivers;
  if (others.empty()) {
    return true;
  }
  const bool subscribes = name(call) == ".df_subscribe";
  const auto other = others.begin() + static_cast<std::ptrdiff_t>(
                                          subscribes ? 0 : choices_.choose_order(others.size()));
  const Term subscriber = subscribes ? context_.self : *other;
  const Term news = make(
      "provider", {subscribes ? *other : context_.self, terms.string(plain_text(part(call, 0)))});
  move_.letters.push_back({make("df"), subscriber, make("tell"), news});
  state_.must_sense = state_.must_sense || subscriber == context_.self;
  others.erase(other);
  return others.empty() || break_off();
}

/// The agent df has no plans, and believes only what the directory holds.
void Cycle::answer_for_directory(const Letter& letter) {
  const std::string_view force = name(letter.force);
  const std::string_view subject = name(positive(letter.content));
  if (subject == "provider" || subject == "subscribe" || force == "tellHow" ||
      terms.is_variable(positive(letter.content))) {
    throw Fault::error("doxa does not support this message to the agent df", {},
                       "use .df_register, .df_subscribe and .df_search");
  }
  if (force == "askOne" || force == "askAll" || force == "askHow") {
    const bool is_one = force == "askOne";
    const Letter reply{letter.receiver, letter.sender,
                       make(is_one              ? "untell"
                            : force == "askAll" ? "tell"
                                                : "tellHow"),
                       is_one ? letter.content : Term{known::nil}, letter.thread};
    start_timer(Kind::Deliver, nullptr, reply.pack(terms), count(0));
  }
}

/// `model` is the mental state that it is a clone of. A clone gets the queues, but nothing that
/// would wake what waits in them.
void Cycle::start_life(Term model) {
  const bool is_clone = MentalState::is_packed(*this, model);
  MentalState born = is_clone ? MentalState::unpack(*this, model) : MentalState();
  born.platform = state_.platform;
  born.name_order = state_.name_order;
  born.percepts = state_.percepts;
  born.phase = Phase::Sense;
  born.announced_sleep = born.is_killed = false;
  born.asked.clear();
  Circumstance& copy = born.circumstance;
  copy.atomic = copy.selected = nullptr;
  copy.selected_event = nullptr;
  copy.listeners.clear();
  copy.tasks.clear();
  copy.requests.clear();
  if (java().has_session) {
    copy.requests.push_back({Kind::Deliver, nullptr, make("born")});
    born.must_sense = true;
  }
  copy.checks_conditions = false;
  copy.timers = filtered(c_.timers, [](const Errand& timer) { return timer.intention == nullptr; });
  state_ = std::move(born);
  if (!is_clone) {
    load({.beliefs = program_.main.beliefs, .goals = program_.main.goals});
  }
}

/// Another thread does the stopping, so all go on for a while.
bool Cycle::stop(Term call) {
  const bool stops_all = name(call) == ".stopMAS";
  const Term delay = part(call, stops_all ? 0 : 1);
  const Term victim = stops_all ? Term{known::none} : make(plain_text(part(call, 0)));
  if (stops_all && contains(state_.platform, make("stopping"))) {
    return true;
  }
  if (stops_all) {
    notify_all("$add", make("stopping"));
  } else if (!is_there(reasoner_, victim)) {
    throw Refusal{error_details("ia_failed")};
  }
  for (const Term agent : context_.agents) {
    if (natural(delay) > 0 && (stops_all || agent == victim)) {
      notify(agent, "$warning", count(natural(delay)));
    }
  }
  start_timer(Kind::Stop, nullptr, victim, count(natural(delay)));
  return true;
}

/// One agent, or all for known::none.
void Cycle::stop_agents(Term victim) {
  tell([&] {
    return victim == known::none ? std::string("stops the system")
                                 : fmt::format("stops {}", name(victim));
  });
  if (victim == known::none) {
    if (java().has_world) {
      reasoner_.java.call(make("halt"));
    }
    notify_all("$stop", known::none);
    notify_all("$halt", known::none);
    return;
  }
  if (contains(context_.agents, victim)) {
    notify(victim, "$stop", victim);
  }
  notify_all("$gone", victim);
}

/// What it has set other threads to do still happens.
void Cycle::end_life() {
  std::vector<Errand> timers = filtered(c_.timers, [](const Errand& timer) {
    return timer.kind == Kind::Stop || timer.kind == Kind::Perform;
  });
  for (Errand& timer : timers) {
    timer.intention = nullptr;
  }
  state_ = {.beliefs = state_.beliefs,
            .name_order = state_.name_order,
            .percepts = state_.percepts,
            .platform = state_.platform,
            .cells = state_.cells,
            .life = MentalState::Life::Stopped};
  c_.timers = std::move(timers);
}

}  // namespace doxa::bdi::agentspeak
