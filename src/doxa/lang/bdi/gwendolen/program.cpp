#include "doxa/lang/bdi/gwendolen/program.hpp"

#include <fmt/core.h>

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::gwendolen {

// Saved states hold these spellings.
Names::Names(Terms& terms)
    : achieve(terms.atom("achieve")),
      perform(terms.atom("perform")),
      tell(terms.atom("tell")),
      add(terms.atom("+")),
      remove(terms.atom("-")),
      post(terms.atom("+!")),
      drop(terms.atom("-!")),
      start(terms.atom("start")),
      perceived(terms.atom("perceived")),
      received(terms.atom("received")),
      unhandled(terms.atom("$unhandled")),
      sent(terms.atom("sent")),
      wait(terms.atom("*")),
      wait_not(terms.atom("*~")),
      lock(terms.atom("+.lock")),
      unlock(terms.atom("-.lock")),
      send(terms.atom("send")),
      act(terms.atom("do")),
      null(terms.atom("null")),
      has_goal(terms.atom("$goal")),
      has_sent(terms.atom("$sent")),
      has_sent_itself(terms.atom("$sent_itself")) {}

int Names::number_of(Term force) const {
  int number = 1;
  for (const Term candidate : {tell, perform, achieve}) {
    if (force == candidate) {
      break;
    }
    ++number;
  }
  return number;
}

std::string spell(const Terms& terms, const Names& names, Term event_or_deed) {
  const Term name = terms.name(event_or_deed);
  const std::span<const Term> parts = terms.arguments(event_or_deed);
  const auto text = [&](Term term) { return text_of(terms, term); };
  if ((name == names.post || name == names.drop) && parts.size() == 1 &&
      terms.is_compound(parts[0])) {
    return fmt::format("{}{} [{}]", text(name), text(terms.argument(parts[0], 0)),
                       text(terms.name(parts[0])));
  }
  if (terms.is(event_or_deed, names.received, 4)) {
    return fmt::format("+.received(:{}, {})", text(parts[2]), text(parts[3]));
  }
  if (terms.is(event_or_deed, names.send, 3)) {
    return fmt::format(".send({}, :{}, {})", unquoted(terms, parts[0]), text(parts[1]),
                       text(parts[2]));
  }
  if (parts.size() == 1) {
    return (name == names.act ? "" : text(name)) + text(parts[0]);
  }
  return text(event_or_deed);
}

}  // namespace doxa::bdi::gwendolen
