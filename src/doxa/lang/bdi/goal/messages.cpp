// Who gets a message. MCAPL's interpreter loses the selector when it builds the agent, and sends to
// all. AJPF builds agents in another way, and keeps it.

#include <fmt/core.h>

#include "doxa/lang/bdi/goal/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {

/// MCAPL's mailbox goes by mood and content alone, and keeps the first of equal messages. Ours
/// does not know which came first, so each is tried.
std::vector<std::vector<Letter>> Cycle::inboxes(const std::vector<Letter>& mail) {
  if (!is_all_goal()) {
    return {mail};
  }
  const auto message_of = [&](const Letter& letter) {
    return program_.names.with_mood(letter.force, letter.content);
  };
  std::vector<std::vector<Letter>> all(1);
  for (const Term message : terms_.arguments(make_set(terms_, transformed(mail, message_of)))) {
    const std::vector<Letter> rivals =
        filtered(mail, [&](const Letter& letter) { return message_of(letter) == message; });
    if (rivals.size() > 1) {
      warn("loses a message, since MCAPL's mailbox takes it for the same one from another sender",
           program_.modules[*program_.main].location, "put the sender's name in the content");
    }
    std::vector<std::vector<Letter>> longer;
    for (const std::vector<Letter>& inbox : all) {
      for (const Letter& letter : rivals) {
        spend();
        longer.emplace_back(inbox).push_back(letter);
      }
    }
    all = std::move(longer);
  }
  return all;
}

std::vector<Term> Cycle::selected(const Action& action, Term written) const {
  const Recipients kind = action.recipients;
  if (kind == Recipients::Named) {
    return one_or_many(terms_, written);
  }
  if (kind == Recipients::Self || kind == Recipients::This) {
    return kind == Recipients::Self ? std::vector{context_.self} : std::vector<Term>();
  }
  std::vector<Term> names = terms_.copy_arguments(make_set(terms_, context_.agents));
  if (kind == Recipients::AllOther || kind == Recipients::SomeOther) {
    std::erase(names, context_.self);
  }
  if ((kind == Recipients::Some || kind == Recipients::SomeOther) && !names.empty()) {
    names.resize(1);
  }
  return names;
}

std::vector<Term> Cycle::receivers(const Action& action, Term written) {
  std::vector<Term> names = selected(action, written);
  if (context_.tries_every_order && is_all_goal()) {
    if (make_set(terms_, names) != make_set(terms_, context_.agents)) {
      warn("sends to every agent and to itself, since MCAPL's interpreter ignores the selector",
           action.location, "AJPF keeps the selector, and so does --ajpf");
    }
    return {context_.agents.begin(), context_.agents.end()};
  }
  if (is_all_goal() && action.recipients == Recipients::Named &&
      terms_.is_ground(terms_.argument(action.term, 0))) {
    throw Fault::error("AJPF throws on a receiver that is written as a name", {},
                       "bind a variable to it: if bel(To = name) then To.send(...)");
  }
  for (Term& name : names) {
    if (terms_.kind(name) != TermKind::Atom && terms_.kind(name) != TermKind::String) {
      throw Fault::error(fmt::format("{} cannot send to {}, which is not a name",
                                     text_of(terms_, context_.self), excerpt_of(terms_, name)));
    }
    name = terms_.atom(terms_.characters(name));
  }
  return names;
}

bool Cycle::send(MentalState& state, const Action& action, Term message) {
  const Term force = terms_.argument(message, 1);
  const Term content = normalise(terms_, terms_.argument(message, 2));
  if (!is_plain_literal(terms_, content)) {
    throw Fault::error(fmt::format("{} cannot send {}, which is not a literal",
                                   text_of(terms_, context_.self), excerpt_of(terms_, content)));
  }
  const Mind before = state.mind;
  const Term record = terms_.make(program_.names.sent, {program_.names.with_mood(force, content)});
  Move move{.location = action.location};
  const bool is_repeat = set_contains(terms_, before.messages, record);
  if (!terms_.is_ground(content) && is_all_goal()) {
    check_open_message(terms_, company_.correspondence,
                       program_.correspondence.sendings[action.sending], state.intention->values,
                       is_repeat);
  }
  if (action.kind == Action::Kind::Send || !is_repeat) {
    for (const Term name : receivers(action, terms_.argument(message, 0))) {
      move.letters.push_back({context_.self, name, force, content});
    }
    state.mind.messages = set_with(terms_, before.messages, record);
  }
  reviser_.drop_achieved(state.mind);
  end_action(state);
  if (move.letters.empty()) {
    return goes_on(before, state, "sends to nobody", action.location);
  }
  finish(state, std::move(move));
  return false;
}

}  // namespace doxa::bdi::goal
