// The internal actions that ask the belief base.

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Jason checks what is written here, and not the value of a variable.
std::vector<Term> answers_to_second(Call& call, std::string_view reason, std::size_t limit) {
  call.check(!call.is(call[1], "$written", 1), reason);
  Call::expect(call.is_formula(1));
  return call.answers(0, 1, limit);
}

void find_all_answers(Call& call) {
  const std::vector<Term> values =
      answers_to_second(call, "second argument must be a formula", any_number);
  if (call.is_named(".findall")) {
    call.result(call.terms.list(values));
    return;
  }
  const auto with_values = [&](Term each) { return call.reasoner.random.sampled(each); };
  call.result(call.terms.list(call.reasoner.ordered(transformed(values, with_values), true)));
}

void evaluate_formula(Call& call) {
  const bool holds =
      !answers_to_second(call, "second argument must be a logical formula", 1).empty();
  call.give({{0, call.make(holds ? "true" : "false")}});
}

void count_answers(Call& call) {
  call.check(call.is_formula(0), "first argument must be a formula");
  call.result(call.count(call.answers(any_number, 0).size()));
}

void match_beliefs(Call& call) {
  Call::expect(call.is_formula(0));
  const bool is_in_any_order = call.reasoner.hashes.demand == HashOrder::Demand::None;
  const std::vector<Term> all =
      is_in_any_order ? call.reasoner.state.beliefs : beliefs_in_order(call.reasoner, call[0]);
  for (const Term belief : all) {
    const Term head = call.terms.head(belief);
    if ((head == belief || call.part(belief, 1) == call.make("true")) &&
        could_match(call.terms, head, call[0]) &&
        could_match(call.terms, call.terms.space(head), call.terms.space(call[0]))) {
      call.result(call.apart(head));
    }
  }
}

constexpr Query formula_table[] = {
    {".findall", 3, 3, find_all_answers, false},
    {".setof", 3, 3, find_all_answers, false},
    {".eval", 2, 2, evaluate_formula, false},
    {".count", 2, 2, count_answers, false},
    {".belief", 1, 1, match_beliefs},
};

}  // namespace

constinit const std::span<const Query> formula_queries = formula_table;

}  // namespace doxa::bdi::agentspeak
