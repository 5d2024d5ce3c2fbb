// Messages between agents. A question that an intention waits on, and its reply, have a thread:
// mid1, mid2 and so on. Plans see `mid` as the id of any other message.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::read_message() {
  const Letter letter = Letter::unpack(terms, state_.inbox.front());
  state_.inbox.erase(state_.inbox.begin());
  const Term content = letter.content;
  const Term sender = letter.sender == context_.self ? make("self") : letter.sender;
  // Gwendolen's perform is AgentSpeak's achieve, and GOAL's ask is askOne.
  std::string_view force = name(letter.force);
  force = force == "perform" ? "achieve" : (force == "ask" ? "askOne" : force);
  tell([&] { return fmt::format("reads {} {} from {}", force, text(content), text(sender)); });
  if (letter.thread != known::none && !force.starts_with("ask")) {
    take_reply(letter);
    return;
  }
  const Term id = letter.thread == known::none ? make("mid") : letter.thread;
  const Term received = event("+!", make("kqml_received", {sender, make(force), content, id}));
  const bool is_overridden = std::ranges::any_of(state_.library(terms, program_), [&](Term packed) {
    const Plan own = plan(packed);
    return name(positive(operand(own.trigger))) == "kqml_received" && !is_built_in(own);
  });
  // Like Jason, it needs no plan for the three commonest cases.
  const Term told = from_source(content, sender);
  if (is_overridden || !is_literal(content) ||
      (force != "tell" && force != "achieve" && force != "signal")) {
    post({}, received);
  } else if (force == "tell") {
    believe(told);
  } else {
    post({}, force == "achieve" ? event("+!", told) : event("+", annotate(told, {make("signal")})));
  }
}

/// A reply that comes too late is lost.
void Cycle::take_reply(const Letter& letter) {
  if (const auto due = std::ranges::find(state_.asked, letter.thread); due != state_.asked.end()) {
    state_.asked.erase(due);
  }
  const auto asks = [&](const Intention& intention) {
    return name(intention.waiting) == "$answer" && part(intention.waiting, 1) == letter.thread;
  };
  for (Intention intention : state_.extract(asks)) {
    const Term call = operand_of(intention);
    const Term reply = name(letter.force) == "untell" && name(part(call, 1)) == "askOne"
                           ? make("false")
                           : apart(intention, from_source(letter.content, letter.sender));
    std::vector<Term> replies = terms.elements(part(intention.waiting, 2));
    replies.push_back(reply);
    if (replies.size() < one_or_many(terms, part(call, 0)).size()) {
      intention.waiting =
          make("$answer", {part(intention.waiting, 0), letter.thread, terms.list(replies)});
      state_.blocked.push_back(intention);
    } else {
      end_question(intention, is_list(part(call, 0)) ? terms.list(replies) : reply);
    }
  }
}

void Cycle::end_question(Intention intention, Term answer) {
  if (intention.bind(terms, part(operand_of(intention), 3), answer)) {
    advance(intention);
    place(intention);
  } else {
    fail(intention, "ask_failed");
  }
}

bool Cycle::exists(Term receiver) const {
  return contains(context_.groups, receiver) ||
         (contains(context_.agents, receiver) && state_.is_present(*this, receiver));
}

void Cycle::send(Term call) {
  const Term force = part(call, 1);
  const Term content = normalise(terms, part(call, 2));
  const std::size_t arity = terms.arguments(call).size();
  if (!subterms_if(terms, content, [&](Term each) { return is(each, "$object", 1); }).empty()) {
    throw Fault::error("doxa cannot send a set, queue or map", {}, "send it as a list");
  }
  if (!is_atom(force)) {
    fail(current_, "wrong_arguments");
    return;
  }
  const bool asks = name(force).starts_with("ask");
  const bool waits = asks && arity > 3;
  const bool replies =
      !asks && name(part(call, 3)).starts_with("mid") && part(call, 3) != make("mid");
  Term thread = replies ? part(call, 3) : Term{known::none};
  for (int n = 1; waits && (thread == known::none || contains(state_.asked, thread)); ++n) {
    thread = make(fmt::format("mid{}", n));
  }
  for (const Term receiver : one_or_many(terms, part(call, 0))) {
    const bool is_name = is_string(receiver) || is_atom(receiver);
    const Term named = is_name ? make(terms.characters(receiver)) : receiver;
    const Term to = named == make("self") ? context_.self : named;
    if (!exists(to)) {
      fail(current_, is_name ? "ia_failed" : "wrong_arguments");
      return;
    }
    if (waits && contains(context_.groups, to)) {
      throw Fault::error("doxa cannot wait for the answers of a group", {}, "ask a list of agents");
    }
    move_.letters.push_back({context_.self, to, force, content, thread});
    if (waits) {
      state_.asked.push_back(thread);
    }
  }
  if (!waits) {
    proceed();
    return;
  }
  check_growth(state_.asked.size(), "unanswered questions", context_);
  const Term timer = arity > 4 ? start_timer(part(call, 4)) : Term{known::none};
  current_.waiting =
      make("$answer", {timer, part(call, 0) == known::nil ? make("mid") : thread, known::nil});
  place(current_);
}

void Cycle::broadcast(Term call) {
  const std::vector<Term> others = filtered(
      context_.agents, [&](Term agent) { return agent != context_.self && exists(agent); });
  send(make(".send", {terms.list(others), part(call, 0), part(call, 1)}));
}

}  // namespace doxa::bdi::agentspeak
