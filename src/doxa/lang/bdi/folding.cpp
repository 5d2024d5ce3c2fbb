#include "doxa/lang/bdi/folding.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/text.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {

std::string folding_order(Term event, const Context& context) {
  Terms& terms = context.terms;
  const auto without_name = [&](Term each) {
    const Term name =
        terms.kind(each) == TermKind::String ? terms.atom(terms.characters(each)) : each;
    return terms.is_variable(each) || contains(context.agents, name) ? Term{known::none} : no_term;
  };
  return text_of(terms, rewrite(terms, event, without_name));
}

Fault needs_whole_stack(std::string_view what, const Context& context) {
  return Fault::cutoff(fmt::format("{} {}, after more tail calls than doxa counts",
                                   context.terms.characters(context.self), what),
                       {}, fmt::format("if the loop does end, give {}", whole_stacks_flag));
}

}  // namespace doxa::bdi
