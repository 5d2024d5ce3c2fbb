#include "doxa/lang/bdi/agent.hpp"

#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {

std::string Agent::content_text(Term content, const Context& context) const {
  return text_of(context.terms, content);
}

Term planned_send(Terms& terms, Term receiver, Term force, Term content) {
  int number = 0;
  for (const std::string_view name : {"tell", "perform", "achieve"}) {
    ++number;
    force = force == terms.atom(name) ? terms.number(number) : force;
  }
  return terms.make(terms.atom("send"), {receiver, force, content});
}

}  // namespace doxa::bdi
