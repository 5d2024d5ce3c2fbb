// A question that an intention waits on, and its reply, have the content $tagged(Id, Content).
// Letters whose force starts with $ are the platform's own, and are acted on as they arrive.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"

namespace doxa::bdi::agentspeak {

void Cycle::take_in(const Letter& letter) {
  const std::string_view force = name(letter.force);
  if (force == "$register") {
    note_entry(make("provider", {letter.sender, letter.content}));
  } else if (force == "$deregister") {
    std::erase(mind_.directory, make("provider", {letter.sender, letter.content}));
  } else if (force == "$stop" && letter.content == terms.number(0)) {
    tell([] { return "stops"; });
    mind_.stopped = true;
  } else if (force == "$stop") {
    post({}, event("+", make("jag_shutting_down", {letter.content})));
    if (letter.sender == context_.self) {
      post({}, event("+!", make("jag_stop")));
    }
  } else {
    mind_.inbox.push_back(letter.pack(terms));
  }
}

bool Cycle::read_message() {
  if (mind_.inbox.empty()) {
    return false;
  }
  const Letter letter = Letter::unpack(terms, mind_.inbox.front());
  mind_.inbox.erase(mind_.inbox.begin());
  const bool is_tagged = is(letter.content, "$tagged", 2);
  const Term content = is_tagged ? part(letter.content, 1) : letter.content;
  const Term sender = letter.sender == context_.self ? make("self") : letter.sender;
  // Gwendolen's perform is AgentSpeak's achieve.
  const std::string_view force = name(letter.force) == "perform" ? "achieve" : name(letter.force);
  tell([&] { return fmt::format("reads {} {} from {}", force, text(content), text(sender)); });
  if (is_tagged && !force.starts_with("ask")) {
    take_reply(letter);
    return true;
  }
  const Term id = is_tagged ? part(letter.content, 0) : make("mid");
  const Term received = event("+!", make("kqml_received", {sender, make(force), content, id}));
  const bool is_overridden = std::ranges::any_of(mind_.library(terms, program_), [&](Term plan) {
    return could_handle(plan, received) && !is_built_in(plan) &&
           !terms.is_variable(bare(part(part(plan, 1), 1)));
  });
  if (is_overridden || !is_literal(content) ||
      (force != "tell" && force != "achieve" && force != "signal")) {
    post({}, received);
    return true;
  }
  const Term told = from_source(content, sender);
  const Term news = force == "tell" ? mind_.add_belief(*this, told) : told;
  if (news != no_term) {
    post({}, event(force == "achieve" ? "+!" : "+", news));
  }
  return true;
}

void Cycle::take_reply(const Letter& letter) {
  const Term id = part(letter.content, 0);
  if (const auto due = std::ranges::find(mind_.asked, id); due != mind_.asked.end()) {
    mind_.asked.erase(due);
  }
  const auto asks = [&](const Intention& intention) {
    return name(intention.waiting) == "$answer" && part(intention.waiting, 0) == id;
  };
  for (Intention intention : extract(asks)) {
    const Term reply = name(letter.force) == "untell"
                           ? make("false")
                           : shift(from_source(part(letter.content, 1), letter.sender),
                                   terms.variables(intention.pack(terms)));
    const Term receivers = part(operand_of(intention), 0);
    std::vector<Term> replies = terms.elements(part(intention.waiting, 1));
    replies.push_back(reply);
    if (replies.size() < one_or_many(receivers).size()) {
      intention.waiting = make("$answer", {id, terms.list(replies)});
      place(intention);
    } else {
      end_question(intention, is_list(receivers) ? terms.list(replies) : reply);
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

void Cycle::send(Term call) {
  const std::vector<Term> receivers = one_or_many(part(call, 0));
  const Term force = part(call, 1);
  const auto is_name = [&](Term term) {
    return is_string(term) || terms.kind(term) == TermKind::Atom;
  };
  if (terms.kind(force) != TermKind::Atom || !std::ranges::all_of(receivers, is_name)) {
    fail(current_, "ia_failed");
    return;
  }
  const bool asks = name(force).starts_with("ask");
  const bool waits = asks && terms.arguments(call).size() > 3 && !receivers.empty();
  Term id = !asks && is(part(call, 3), "mid", 1) ? part(call, 3) : no_term;
  for (int n = 1; waits && (id == no_term || std::ranges::count(mind_.asked, id) > 0); ++n) {
    id = make("mid", {terms.number(n)});
  }
  const Term content = id == no_term ? part(call, 2) : make("$tagged", {id, part(call, 2)});
  for (const Term receiver : receivers) {
    const Term to = receiver == make("self") ? context_.self : make(terms.characters(receiver));
    move_.letters.push_back({context_.self, to, force, normalise(terms, content)});
  }
  if (waits) {
    mind_.asked.insert(mind_.asked.end(), receivers.size(), id);
    check_growth(mind_.asked.size(), "unanswered questions", context_);
    current_.waiting = make("$answer", {id, known::nil});
    place(current_);
  } else if (asks && terms.arguments(call).size() > 3) {
    end_question(current_, known::nil);
  } else {
    proceed();
  }
}

void Cycle::broadcast(Term call) {
  std::vector<Term> others(context_.agents.begin(), context_.agents.end());
  std::erase(others, context_.self);
  send(make(".send", {terms.list(others), part(call, 0), part(call, 1)}));
}

/// Each agent keeps a copy of the directory.
void Cycle::use_directory(Term call) {
  const Term service = terms.string(plain_text(part(call, 0)));
  if (name(call) == ".df_subscribe") {
    note_entry(make("wanted", {service}));
    proceed();
    return;
  }
  const Term force = make(name(call) == ".df_register" ? "$register" : "$deregister");
  for (const Term agent : context_.agents) {
    const Letter letter{context_.self, agent, force, service};
    if (agent == context_.self) {
      take_in(letter);
    } else {
      move_.letters.push_back(letter);
    }
  }
  proceed();
}

void Cycle::note_entry(Term entry) {
  mind_.directory = parts(set_with(terms, terms.tuple(mind_.directory), entry));
  for (const Term provider : mind_.directory) {
    const Term wanted = make("wanted", {part(provider, 1)});
    if ((provider == entry || wanted == entry) && is(provider, "provider", 2) &&
        std::ranges::count(mind_.directory, wanted) > 0) {
      const Term added = mind_.add_belief(*this, from_source(provider, make("df")));
      if (added != no_term) {
        post({}, event("+", added));
      }
    }
  }
}

void Cycle::stop(Term call) {
  const bool stops_all = name(call) == ".stopMAS";
  const Term delay = stops_all && terms.is_number(part(call, 0)) ? part(call, 0) : terms.number(0);
  for (const Term agent : context_.agents) {
    if (!stops_all && name(agent) != plain_text(part(call, 0))) {
      continue;
    }
    const Letter letter{context_.self, agent, make("$stop"), delay};
    if (agent == context_.self) {
      take_in(letter);
    } else {
      move_.letters.push_back(letter);
    }
  }
  proceed();
}

}  // namespace doxa::bdi::agentspeak
