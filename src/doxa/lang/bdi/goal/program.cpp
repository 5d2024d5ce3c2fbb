#include "doxa/lang/bdi/goal/program.hpp"

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {

// The first two are spelt with both sorts of quote, so that no program can write them.
Names::Names(Terms& terms)
    : entailed(terms.atom("'goal\"")),
      distinct(terms.atom("'distinct\"")),
      percept(terms.atom("percept")),
      received(terms.atom("received")),
      sent(terms.atom("sent")),
      me(terms.atom("me")),
      agent(terms.atom("agent")),
      tell(terms.atom("tell")),
      achieve(terms.atom("achieve")),
      perform(terms.atom("perform")),
      ask(terms.atom("ask")),
      ask_one(terms.atom("askOne")),
      imperative(terms.atom("imp")),
      interrogative(terms.atom("int")) {}

std::string listed(const Terms& terms, Term literals) {
  std::string text;
  for (const Term literal : terms.arguments(literals)) {
    text += (text.empty() ? "" : ", ") + text_of(terms, literal);
  }
  return text;
}

}  // namespace doxa::bdi::goal
