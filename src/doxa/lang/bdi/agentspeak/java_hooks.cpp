// The places at which the cycle calls Java: see JavaRole.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/inspection.hpp"
#include "doxa/lang/bdi/agentspeak/java_views.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// More events that come together than this are not tried in every order.
constexpr std::size_t max_events_shuffled = 5;

}  // namespace

/// Jason treats an exception of a hook as one of its own.
Term Cycle::call_hook(Term request) {
  const Term result = reasoner_.java.call(request, changes_by_java());
  if (result == make("$threw")) {
    throw JavaException();
  }
  return result;
}

/// The ticket is the least number that no other action of the agent has.
void Cycle::act_in_java(Intention& intention, Term action) {
  const auto is_taken = [&](std::size_t ticket) {
    return std::ranges::any_of(c_.requests, [&](const Errand& other) {
      return other.kind == Kind::Perform && part(other.subject, 1) == count(ticket);
    });
  };
  std::size_t ticket = 0;
  while (is_taken(ticket)) {
    ++ticket;
  }
  c_.requests.push_back({Kind::Perform, &intention,
                         terms.tuple({normalise(terms, terms.core(action)), count(ticket)})});
  check_growth(c_.requests.size(), "actions under way", context_);
  tell([&] { return fmt::format("asks to do {}", shown(action)); });
  if (!terms.is_ground(action)) {
    // Java can tell a free variable by its name, as in action.equals(parseLiteral("get(Item)")).
    const Term written = operand(next_deed(current()));
    action = rewrite(terms, action, [&](Term each) {
      const Term named = free_name(*this, current(), written, each);
      return named != no_term && !terms.is_variable(named) ? named : no_term;
    });
  }
  if (intention.workspace != known::none) {
    action = annotate(action, {make("doxa_workspace", {intention.workspace})});
  }
  const Term request = make("act", {normalise(terms, action), count(ticket)});
  if (java().acts_itself && !program_.options.instant_actions) {
    go_away(request);
  } else {
    call_hook(request);
  }
}

/// The result still has to come back, as in await_result(), unless the agent itself takes it in.
void Cycle::take_answer(Term answer) {
  const auto request = std::ranges::find_if(c_.requests, [&](const Errand& each) {
    return each.kind == Kind::Perform && part(each.subject, 1) == part(answer, 0);
  });
  if (request == c_.requests.end()) {
    return;
  }
  Errand result{Kind::Succeed, request->intention};
  c_.requests.erase(request);
  if (name(answer) == "fail") {
    result = {Kind::Fail, result.intention, terms.tuple({part(answer, 1), part(answer, 2)})};
  } else if (part(answer, 1) != known::none && contains(c_.acting, result.intention) &&
             !result.intention->stack.empty()) {
    Unifier& unifier = top(*result.intention).unifier;
    unifier.bind(terms, terms.core(unifier.call), normalise(terms, terms.core(part(answer, 1))));
  }
  const bool is_here = program_.options.timed || context_.world != nullptr;
  (is_here ? c_.feedback : c_.timers).push_back(result);
}

bool Cycle::has_news() const {
  return contains(c_.requests, Kind::Deliver, &Errand::kind);
}

/// Whether the agent has changed.
bool Cycle::sense_in_java() {
  const auto is_news = [&](const Errand& each) {
    return each.kind == Kind::Deliver && !misses_news_;
  };
  const std::vector<Errand> news = filtered(c_.requests, is_news);
  std::erase_if(c_.requests, is_news);
  for (const Errand& each : news) {
    obey(each.subject);
  }
  // An agent that found nothing when it last looked may be slow, and still be in that cycle.
  const bool has_result = std::ranges::any_of(c_.timers, &Errand::is_result);
  if (!java().senses || (state_.has_looked && has_result && choices_.choose_order(2) == 1)) {
    return !news.empty();
  }
  const Term before = state_.pack(*this);
  survive([&] { call_hook(make("sense")); });
  return !news.empty() || state_.pack(*this) != before;
}

/// Lets the agent's class take one of the items out of their queue, and change the rest of it. The
/// one that it takes is put first; false if it takes none.
template <typename Item, typename View>
bool Cycle::select_in_java(std::string_view hook, std::vector<Item>& queue, const View& view) {
  const std::vector<Item> offered = queue;
  const Term answer = call_hook(make(hook, {terms.list(transformed(offered, view))}));
  // What the hook has added meanwhile stays at the end.
  const std::vector<Item> added(
      queue.begin() + static_cast<std::ptrdiff_t>(std::min(offered.size(), queue.size())),
      queue.end());
  const auto item = [&](Term index) { return offered.at(natural(index)); };
  const bool has_taken = terms.is(answer, known::tuple, 2) && part(answer, 0) != known::none;
  queue = transformed(parts(part(answer, 1)), item);
  if (has_taken) {
    queue.insert(queue.begin(), item(part(answer, 0)));
  }
  append_all(queue, added);
  return has_taken;
}

bool Cycle::select_message() {
  return !java().selects_message ||
         select_in_java("selectMessage", state_.inbox, [](Term letter) { return letter; });
}

bool Cycle::accepts(const Letter& letter) {
  return !java().screens_mail || call_hook(make("socAcc", {letter.pack(terms)})) == make("true");
}

/// The class sees the whole queue, so the events that are tied must first be put in some order.
bool Cycle::select_event() {
  std::vector<Event*> ordered;
  for (auto first = c_.events.begin(); first != c_.events.end();) {
    const auto end = std::find_if(first + 1, c_.events.end(), [](const Event* each) {
      return each->order != Event::Order::Tied;
    });
    const std::vector<Event*> tied(first, end);
    const auto matters = [&](const Event* each) {
      return tied.size() <= max_events_shuffled || has_candidate(each->trigger);
    };
    if (!std::ranges::all_of(tied, matters)) {
      reasoner_.doubt("the program selects among more events than doxa tries all orders of");
    }
    append_all(ordered, filtered(tied, std::not_fn(matters)));
    append_all(ordered, in_hash_order(tied, matters));
    first = end;
  }
  for (Event* each : ordered) {
    each->order = Event::Order::Fixed;
  }
  c_.events = ordered;
  return select_in_java("selectEvent", c_.events,
                        [&](const Event* each) { return view_of(reasoner_, *each); });
}

bool Cycle::select_option(const Event& event, std::vector<IntendedMeans>& options) {
  const bool has_taken = select_in_java("selectOption", options, [&](const IntendedMeans& each) {
    return view_of_option(reasoner_, each, event);
  });
  options.resize(has_taken ? 1 : 0);
  return has_taken;
}

bool Cycle::select_result() {
  return !java().selects_result ||
         select_in_java("selectAction", c_.feedback, [&](const Errand& each) {
           const bool is_awaited = each.intention != nullptr && !each.intention->stack.empty() &&
                                   is_literal(top(*each.intention).unifier.call);
           if (!is_awaited) {
             reasoner_.doubt(
                 "the program selects among results, one of them for a dropped intention");
           }
           return terms.tuple({is_awaited ? top(*each.intention).unifier.call : make("dropped"),
                               make(each.kind == Kind::Succeed ? "true" : "false")});
         });
}

bool Cycle::select_intention() {
  return !java().selects_intention || c_.atomic != nullptr ||
         select_in_java("selectIntention", c_.running,
                        [&](const Intention* each) { return view_of(reasoner_, *each); });
}

/// The innermost architecture comes back with send(Letter).
void Cycle::write_to(Term receiver, Letter letter) {
  if (java().sends && (is_string(receiver) || is_atom(receiver))) {
    const Term named = make(terms.characters(terms.core(receiver)));
    letter.receiver = named == make("self") ? context_.self : named;
    const Term lost = call_hook(make("send", {letter.pack(terms)}));
    if (lost == known::none) {
      return;
    }
    receiver = part(lost, 0);  // It fails as without the architecture.
  }
  dispatch(receiver, letter);
}

}  // namespace doxa::bdi::agentspeak
