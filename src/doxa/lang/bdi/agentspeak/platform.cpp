// The directory of services, and the creation and death of agents. Each agent keeps its own copy of
// what the platform knows, which notices keep up to date. An agent takes them in before whatever it
// does next, so it cannot tell that there are copies.

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::take_notice(const Letter& notice) {
  const std::string_view kind = name(notice.force);
  if (kind == "$register") {
    note_entry(make("provider", {notice.sender, notice.content}));
  } else if (kind == "$deregister") {
    std::erase(state_.platform, make("provider", {notice.sender, notice.content}));
  } else if (kind == "$born") {
    std::erase(state_.platform, make("absent", {notice.content}));
  } else if (kind == "$gone") {
    std::erase_if(state_.platform, [&](Term entry) {
      return is(entry, "provider", 2) && part(entry, 0) == notice.content;
    });
    note_entry(make("absent", {notice.content}));
  } else if (kind == "$start") {
    start_life(notice.content);
  } else if (state_.life == MentalState::Life::Alive && kind == "$stop") {
    tell([] { return "stops"; });
    state_.life = MentalState::Life::Stopped;
  } else if (state_.life == MentalState::Life::Alive && kind == "$warning") {
    post({}, event("+", make("jag_shutting_down", {notice.content})));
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

/// A subscriber hears of each provider by a message from df.
void Cycle::note_entry(Term entry) {
  state_.platform = parts(set_with(terms, terms.tuple(state_.platform), entry));
  for (const Term provider : state_.platform) {
    const Term wanted = make("wanted", {part(provider, 1)});
    if ((provider == entry || wanted == entry) && is(provider, "provider", 2) &&
        contains(state_.platform, wanted)) {
      state_.inbox.push_back(Letter{make("df"), context_.self, make("tell"), provider}.pack(terms));
    }
  }
}

/// Like Jason's local platform, it takes no notice of the type of a service.
void Cycle::use_directory(Term call) {
  const Term service = terms.string(plain_text(part(call, 0)));
  if (name(call) == ".df_subscribe") {
    note_entry(make("wanted", {service}));
  } else {
    notify_all(name(call) == ".df_register" ? "$register" : "$deregister", service);
  }
  proceed();
}

void Cycle::create_agent(Term call) {
  const Term child = make(plain_text(part(call, 0)));
  const bool is_foreseen =
      contains(context_.unborn, child) && contains(program_.creations, child, &Creation::name);
  if (!is_foreseen || state_.is_present(*this, child)) {
    throw Fault::error(fmt::format("doxa cannot create the agent {}", name(child)), {},
                       is_foreseen ? "an agent of that name is running"
                                   : "it must be created from a program of a .mas2j project");
  }
  notify_all("$born", child);
  notify(child, "$start", name(call) == ".clone" ? state_.pack(*this) : Term{known::none});
  proceed();
}

/// `model` is the mental state that it is a clone of, without the intention that cloned it.
void Cycle::start_life(Term model) {
  tell([] { return "comes to life"; });
  std::erase_if(state_.platform, [&](Term entry) { return name(entry) == "wanted"; });
  const bool is_clone = MentalState::is_packed(*this, model);
  MentalState born = is_clone ? MentalState::unpack(*this, model) : MentalState();
  born.platform = state_.platform;
  born.percepts = state_.percepts;
  state_ = std::move(born);
  if (!is_clone) {
    load({.beliefs = program_.main.beliefs, .goals = program_.main.goals});
  }
}

void Cycle::stop(Term call) {
  const bool stops_all = name(call) == ".stopMAS";
  const Term delay = part(call, stops_all ? 0 : 1);
  const std::vector<Term> names = filtered(context_.agents, [&](Term agent) {
    return exists(agent) && (stops_all || name(agent) == plain_text(part(call, 0)));
  });
  if (names.empty()) {
    fail(current_, "ia_failed");
    return;
  }
  const Term victim = stops_all ? Term{known::none} : names.front();
  if (natural(delay) == 0) {
    stop_agents(victim);
  } else {
    for (const Term agent : names) {
      notify(agent, "$warning", delay);
    }
    start_timer(delay, make("$stop", {victim}));
  }
  proceed();
}

/// One agent, or all for known::none.
void Cycle::stop_agents(Term victim) {
  if (victim == known::none) {
    notify_all("$stop", known::none);
    return;
  }
  notify(victim, "$stop", known::none);
  notify_all("$gone", victim);
}

}  // namespace doxa::bdi::agentspeak
