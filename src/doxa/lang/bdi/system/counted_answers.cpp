// An agent that waits for `.count(done[source(_)], N)` remembers who has answered, although it can
// tell only how many have. With the orders of the same names elsewhere, that defeats symmetry. So a
// copy that tells such a thing is replaced by a number. This is exact as long as no two answers
// that the agent holds at once have one sender.
//
// A search sees to that with *permits*. A copy gets one with a letter that the counting agent sends
// while it holds no answer, and gives it up by answering. If a copy answers without one, the search
// starts again with the names kept.
#include "doxa/lang/bdi/system/counted_answers.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/jason_order.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

CountedAnswers::CountedAnswers(const MultiAgentSystem& mas, const Dependencies& dependencies,
                               Watched watched)
    : mas_(mas),
      dependencies_(dependencies),
      watched_(std::move(watched)),
      functor_(mas.terms().atom("$answerer")) {
  // An environment can copy and delay letters.
  const bool applies = mas.names().has_copies() && !mas.environment_traits().carries_letters;
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    is_counter_.push_back(applies && !mas.names().is_copy(agent) &&
                          dependencies.outlook(agent).traits().counts_senders);
    has_counters_ = has_counters_ || is_counter_.back();
  }
}

bool CountedAnswers::is_answer(AgentId sender, AgentId receiver, Term letter) const {
  return is_counter_[receiver] &&
         dependencies_.outlook(receiver).only_counts_sender(letter, watched_,
                                                            mas_.context(receiver)) &&
         mas_.names().is_copy(sender);
}

bool CountedAnswers::has_number(Term term) const {
  const Terms& terms = mas_.terms();
  return terms.is_compound(term) && has_number_.get(term, [&] {
    bool has = false;
    for (; terms.is_cons(term); term = terms.argument(term, 1)) {
      has = has || has_number(terms.argument(term, 0));
    }
    return has || terms.name(term) == functor_ ||
           std::ranges::any_of(terms.arguments(term), [&](Term each) { return has_number(each); });
  }) != 0;
}

bool CountedAnswers::holds(Term term, Term number) const {
  return term == number ||
         (has_number(term) && std::ranges::any_of(mas_.terms().arguments(term),
                                                  [&](Term each) { return holds(each, number); }));
}

Term CountedAnswers::numbered(Term letter, const Configuration& receiver) const {
  Terms& terms = mas_.terms();
  Letter own = Letter::unpack(terms, letter);
  for (int serial = 0;; ++serial) {
    own.sender = terms.make(functor_, {own.content, terms.number(serial)});
    if (!holds(receiver.local, own.sender) && !holds(receiver.mailbox, own.sender)) {
      return own.pack(terms);
    }
  }
}

Term CountedAnswers::named(Term term, const std::map<Term, Term>& names) const {
  Terms& terms = mas_.terms();
  return rewrite(terms, term, [&](Term each) {
    if (const auto found = names.find(each); found != names.end()) {
      return found->second;
    }
    if (!has_number(each) || !terms.is(each, known::annotated, 2)) {
      return has_number(each) ? no_term : each;
    }
    const std::vector<Term> annotations = terms.elements(named(terms.annotations(each), names));
    return terms.make(known::annotated,
                      {terms.bare(each), terms.list(JasonOrder(terms).sorted(annotations))});
  });
}

Configuration CountedAnswers::named(Configuration config, const std::map<Term, Term>& names) const {
  config.local = named(config.local, names);
  config.mailbox = named(config.mailbox, names);
  return config;
}

}  // namespace doxa::bdi
