// Messages between agents. A question that an intention waits on, and its replies, have a thread:
// samid and a number. A deed that writes to several agents takes a step for each.

#include <algorithm>
#include <charconv>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/agentspeak/platform.hpp"
#include "doxa/lang/bdi/intention.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Gwendolen's perform is AgentSpeak's achieve, and GOAL's ask is askOne.
constexpr std::pair<std::string_view, std::string_view> other_names_of_forces[] = {
    {"perform", "achieve"},     {"ask", "askOne"},     {"ask-one", "askOne"},
    {"ask-all", "askAll"},      {"ask-how", "askHow"}, {"tell-how", "tellHow"},
    {"untell-how", "untellHow"}};
constexpr std::string_view forces_that_are_no_replies[] = {"achieve", "unachieve", "askOne",
                                                           "askAll", "askHow"};
constexpr std::string_view names_in_answering_plans[] = {"Sender", "NS", "Content", "MsgId",
                                                         "Ans",    "CA", "CA2",     "List"};
/// More than the plans without a label that a program has.
constexpr std::size_t labels_per_agent = 1'000'000;

/// Jason numbers the plans of all agents in one sequence. Here each agent counts its own, so those
/// that it sends get its place among the agents as well, and lose that when they come back.
Term with_labels(const Forms& forms, const Context& context, Term content, bool is_outgoing) {
  forms.terms.watch().note_spelling(context.self);
  const std::size_t offset =
      labels_per_agent *
      static_cast<std::size_t>(1 + std::ranges::find(context.agents, context.self) -
                               context.agents.begin());
  return rewrite(forms.terms, content, [&](Term each) {
    const std::string_view label = forms.terms.kind(each) == TermKind::Atom ? forms.name(each) : "";
    std::size_t number = 0;
    if (label.starts_with("p__")) {
      std::from_chars(label.data() + 3, label.data() + label.size(), number);
    }
    const std::size_t own = number % labels_per_agent;
    const bool moves = own != 0 && number == own + (is_outgoing ? 0 : offset);
    return moves ? forms.make(fmt::format("p__{}", own + (is_outgoing ? offset : 0))) : no_term;
  });
}

}  // namespace

void Cycle::read_message() {
  if (!select_message()) {
    return;
  }
  Letter letter = Letter::unpack(terms, state_.inbox.front());
  if (name(letter.force).ends_with("How")) {
    letter.content = with_labels(*this, context_, letter.content, false);
  }
  state_.inbox.erase(state_.inbox.begin());
  const Term content = letter.content;
  const Term sender = letter.sender == context_.self ? make("self") : letter.sender;
  std::string_view force = name(letter.force);
  for (const auto& [other, own_name] : other_names_of_forces) {
    force = force == other ? own_name : force;
  }
  tell([&] { return fmt::format("reads {} {} from {}", force, text(content), text(sender)); });
  if (letter.thread != known::none && !force.starts_with("ask")) {
    take_reply(letter);
    return;
  }
  if (!accepts(letter)) {
    tell([] { return "does not accept it"; });
    return;
  }
  const bool is_overridden = std::ranges::any_of(state_.library(terms, program_), [&](Term packed) {
    const Plan own = plan(packed);
    return name(positive(operand(own.trigger))) == "kqml_received" && !is_built_in(own);
  });
  // It needs no plan for the three commonest cases.
  const Term told = from_source(content, sender);
  if (is_overridden || program_.options.settings.is_controlled || !is_literal(content) ||
      (force != "tell" && force != "achieve" && force != "signal")) {
    const Term id = letter.thread == known::none ? message_id() : letter.thread;
    post(event("+!", make("kqml_received", {sender, make(force), content, id})));
  } else if (force == "tell") {
    doubt_twin(told);
    believe(told);
  } else {
    post(force == "achieve" ? event("+!", told) : event("+", annotate(told, {make("signal")})));
  }
}

/// Jason counts the messages of all agents. Here an id differs from each that the agent still
/// holds, if its program can tell.
Term Cycle::message_id() const {
  std::vector<Term> held;
  if (sees(Sights::MessageIds)) {
    held = subterms_if(terms, state_.pack(*this),
                       [&](Term each) { return name(each).starts_with("mid"); });
  }
  for (int number = 1;; ++number) {
    if (const Term id = make(fmt::format("mid{}", number)); !contains(held, id)) {
      return id;
    }
  }
}

/// One that no other agent uses, and to which no reply is due.
Term Cycle::new_thread() const {
  const auto own = static_cast<std::size_t>(std::ranges::find(context_.agents, context_.self) -
                                            context_.agents.begin());
  for (std::size_t serial = 0;; ++serial) {
    const Term thread = make(thread_name(own, serial, context_.agents.size()));
    if (!contains(state_.asked, thread) &&
        !contains(c_.pending, make("$ask", {thread}), &Pending::key)) {
      return thread;
    }
  }
}

/// A reply that comes too late is lost.
void Cycle::take_reply(const Letter& letter) {
  if (const auto due = std::ranges::find(state_.asked, letter.thread); due != state_.asked.end()) {
    state_.asked.erase(due);
  }
  Pending* const held = find_pending(nullptr, make("$ask", {letter.thread}));
  if (held == nullptr) {
    return;
  }
  Intention& intention = *held->intention;
  IntendedMeans& means = top(intention);
  const Term step = next_deed(means);
  locate(means);
  if (name(operand(step)) != ".send" && sign(step) != "body") {
    throw JavaException();
  }
  const Term call = sign(step) == "body" ? Term{known::none} : means.unifier.call;
  const bool is_last = !is_list(part(call, 0)) || terms.elements(held->replies).size() + 1 ==
                                                      terms.elements(part(call, 0)).size();
  if (is_beaten_by_limit(*held, is_last)) {
    return;
  }
  const bool denies =
      name(letter.force).starts_with("untell") && name(part(operand(step), 1)) == "askOne";
  Term answer = denies ? make("false") : from_source(letter.content, letter.sender);
  if (is_list(part(call, 0))) {
    std::vector<Term> replies = terms.elements(held->replies);
    replies.push_back(shift(terms, answer, terms.variables(held->replies)));
    answer = held->replies = terms.list(replies);
    if (!is_last) {
      return;
    }
  }
  release(intention, held->key);
  const Term asked = part(call, 3);
  reasoner_.doubt_plans(asked);
  const std::string message = fmt::format(
      "reply of an ask message ('{}') does not unify with fourth argument of .send ('{}')",
      text(answer),
      call == known::none ? "null" : written_text(*this, means, part(operand(step), 3)));
  const bool fits = call != known::none && means.unifier.bind(terms, asked, answer);
  if (call == known::none) {
    warn("fails on the answer to a question that is the first deed in parentheses",
         "put another deed before it, or ask in a subgoal");
  }
  advance(means);
  if (fits) {
    resume_running(intention, make("ask_answer", {terms.string(name(letter.thread))}));
  } else {
    fail(intention, error_details("ask_failed", message), "ask_failed");
  }
}

/// The thread of a time limit takes the intention from its table, and wakes it a while later. An
/// answer in between is lost. Jason looks twice for the last answer's intention, and throws if it
/// is taken between the two.
bool Cycle::is_beaten_by_limit(const Pending& held, bool is_last) {
  const auto is_limit = [&](const Errand& timer) {
    return timer.kind == Kind::GiveUp && timer.subject == part(held.key, 0);
  };
  if (program_.options.timed || std::ranges::none_of(c_.timers, is_limit)) {
    return false;
  }
  enum Race : std::size_t { InTime, Lost, Throws, ThrowsBeforeWaking };
  const std::size_t race = choices_.choose_order(is_last ? 4 : 2);
  if (race == Lost) {
    tell([] { return "gets that answer just too late"; });
  } else if (race != InTime) {
    warn(
        "throws an exception if an answer is read at the very moment at which its time limit runs "
        "out, and drops all of the agent's intentions and events",
        "that is rare. --timed leaves it out; to rule it out, ask without an answer argument, and "
        "use .wait with the limit");
    const Pending woken = held;
    lose_everything();
    c_.pending.assign(race == ThrowsBeforeWaking ? 1 : 0, woken);
  }
  return race != InTime;
}

/// Unlike an answer, `timeout` need not fit.
void Cycle::give_up_on_answers(const Errand& timer) {
  const Pending* const held = find_pending(nullptr, make("$ask", {timer.subject}));
  if (held == nullptr) {
    return;
  }
  Intention& intention = *held->intention;
  const Term replies = held->replies;
  release(intention, held->key);
  if (intention.stack.empty()) {
    return;
  }
  IntendedMeans& means = top(intention);
  const Term call = means.unifier.call;
  locate(means);
  tell([&] { return fmt::format("has waited long enough at {}", shown(call)); });
  if (sign(next_deed(means)) != "body") {
    means.unifier.bind(terms, part(call, 3), is_list(part(call, 0)) ? replies : make("timeout"));
  }
  advance(means);
  const Term reason = make("send_ask_msg_timeout");
  // Nothing else runs beside an atomic intention, so nothing could miss it.
  if (!program_.options.timed && !intention.is_atomic() && choices_.choose_order(2) == 1) {
    tell([] { return "cannot find that intention until the timer's thread has queued it"; });
    start_timer(Kind::Resume, &intention, reason, count(0));
  } else {
    resume_running(intention, reason);
  }
}

bool Cycle::send(Term call) {
  const Term to = part(call, 0);
  const Term force = part(call, 1);
  check(is_atom(to) || is_list(to) || is_string(to), call,
        fmt::format("TO parameter ('{}') must be an atom, a string or a list of receivers!",
                    text(to)));
  check(is_atom(force), call,
        fmt::format("illocutionary force parameter ('{}') must be an atom!", text(force)));
  const std::size_t arity = terms.arguments(call).size();
  state_.thread = known::none;
  if (arity > 3 && name(force).starts_with("ask")) {
    state_.thread = new_thread();
    hold(*c_.selected, make("$ask", {state_.thread}), make("waiting_ask"));
  } else if (arity > 3 && !contains(forces_that_are_no_replies, name(force))) {
    const Term id = part(call, 3);
    if (!is_atom(id)) {
      throw Refusal{error_details(
          "internal_action",
          fmt::format(
              "The Message ID ('{}') parameter of the internal action 'send' is not an atom!",
              text(id)))};
    }
    state_.thread = name(id).starts_with(thread_prefix) ? id : Term{known::none};
  }
  state_.receivers = one_or_many(terms, to);
  if (state_.thread == known::none) {
    note_unwanted(force, part(call, 2), false);
  }
  return send_next();
}

bool Cycle::broadcast(Term call) {
  check(is_atom(part(call, 0)), call, "illocutionary force argument must be an atom");
  state_.receivers = present_agents(reasoner_, false);
  std::erase(state_.receivers, context_.self);
  state_.thread = known::none;
  note_unwanted(part(call, 0), part(call, 1), true);
  return context_.agents_come_and_go ? break_off() : send_next();
}

/// Lets others move before the deed goes on.
bool Cycle::break_off() {
  state_.phase = Phase::Send;
  return false;
}

/// Writes to one more receiver. Tells whether the intention is to go on now.
bool Cycle::send_next() {
  const Term call = current().unifier.call;
  const std::size_t skipped = name(call) == ".send" ? 1 : 0;
  const Term force = part(call, skipped);
  const Term thread = std::exchange(state_.thread, known::none);
  if (name(force).starts_with("ask") || name(force).starts_with("un") || name(force) == "tellHow") {
    doubt_names(part(call, skipped + 1), names_in_answering_plans);
  } else if (program_.location_of(part(next_deed(current()), 2)).source != nullptr) {
    doubt_names(part(call, skipped + 1));
  }
  std::vector<Term> receivers = std::exchange(state_.receivers, {});
  if (!receivers.empty()) {
    const bool is_unordered =
        skipped == 0 || program_.sights.unordered_sends.contains(part(next_deed(current()), 2));
    const auto next =
        receivers.begin() +
        static_cast<std::ptrdiff_t>(is_unordered ? choices_.choose_order(receivers.size()) : 0);
    write_to(*next,
             {context_.self, no_term, force, normalise(terms, part(call, skipped + 1)), thread});
    receivers.erase(next);
  }
  if (!receivers.empty()) {
    state_.receivers = receivers;
    state_.thread = thread;
    return break_off();
  }
  if (thread == known::none || !name(force).starts_with("ask")) {
    return true;
  }
  if (const Term limit = part(call, 4); terms.is_number(limit)) {
    start_timer(Kind::GiveUp, nullptr, thread, limit);
  } else if (limit != known::none) {
    throw Refusal{error_details(
        "internal_action",
        fmt::format("The 5th parameter of send must be a number (timeout) and not '{}'!",
                    text(limit)))};
  }
  return false;
}

void Cycle::dispatch(Term receiver, Letter letter) {
  if (!subterms_if(terms, letter.content, [&](Term each) {
         return is(each, "$object", 1);
       }).empty()) {
    throw Fault::error("doxa cannot send a set, queue or map", {}, "send it as a list");
  }
  if (!is_string(receiver) && !is_atom(receiver)) {
    throw Refusal{error_details(
        "internal_action",
        fmt::format("The TO parameter ('{}') of the internal action 'send' is not an atom!",
                    text(receiver)))};
  }
  const Term named = make(terms.characters(terms.core(receiver)));
  letter.receiver = named == make("self") ? context_.self : named;
  const bool waits = letter.thread != known::none && name(letter.force).starts_with("ask");
  if (is_pretended(letter.receiver)) {
    return;
  }
  if (contains(context_.groups, letter.receiver)) {
    if (waits) {
      throw Fault::error("doxa cannot wait for the answers of a group", {}, "ask a list of agents");
    }
  } else if (!is_there(reasoner_, letter.receiver)) {
    note_missing_receiver(letter);
    const std::string_view thread = name(letter.thread);
    const std::string id =
        letter.thread == known::none ? "mid1" : fmt::format("{}{}", waits ? "" : "mid1->", thread);
    const std::string message = fmt::format(
        "Receiver '{0}' does not exist! Could not send <{1},{2},{3},{0},{4}>",
        name(letter.receiver), id, name(letter.sender), name(letter.force), text(letter.content));
    std::vector<Term> details = error_details("receiver_not_found", message);
    details.push_back(make("agent_not_found", {letter.receiver}));
    throw Refusal{details};
  } else if (!contains(context_.agents, letter.receiver)) {
    answer_for_directory(letter);
    return;
  }
  if (name(letter.force).ends_with("How")) {
    letter.content = with_labels(*this, context_, letter.content, true);
  }
  move_.letters.push_back(letter);
  state_.must_sense = state_.must_sense || letter.receiver == context_.self;
  if (waits) {
    state_.asked.push_back(letter.thread);
    check_growth(state_.asked.size(), "unanswered questions", context_);
  }
}

}  // namespace doxa::bdi::agentspeak
