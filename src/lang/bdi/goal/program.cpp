#include "doxa/lang/bdi/goal/program.hpp"

#include <unordered_set>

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

std::vector<Term> variables_in(const Terms& terms, Term term) {
  std::vector<Term> found;
  std::unordered_set<Term> seen;
  std::vector<Term> pending = {term};
  while (!pending.empty()) {
    const Term next = pending.back();
    pending.pop_back();
    if (terms.is_ground(next) || !seen.insert(next).second) {
      continue;
    }
    if (terms.is_variable(next)) {
      found.push_back(next);
    }
    const std::span<const Term> arguments = terms.arguments(next);
    pending.insert(pending.end(), arguments.rbegin(), arguments.rend());
  }
  return found;
}

bool is_literal(const Terms& terms, Term term) {
  const TermKind kind = terms.kind(term);
  return (kind == TermKind::Atom || kind == TermKind::Structure) && terms.name(term) > known::yes;
}

std::string listed(const Terms& terms, Term literals) {
  std::string text;
  for (const Term literal : terms.arguments(literals)) {
    text += (text.empty() ? "" : ", ") + text_of(terms, literal);
  }
  return text;
}

}  // namespace doxa::bdi::goal
