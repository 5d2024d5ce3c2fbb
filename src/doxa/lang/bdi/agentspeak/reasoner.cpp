#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// A query that a function or an internal action asks runs on the stack of the one that asked it.
constexpr std::size_t max_nested_queries = 200;
constexpr std::uintptr_t max_stack_bytes = std::uintptr_t{2} << 20;

}  // namespace

std::vector<Term> Reasoner::instances(Term whole, Term goal, std::size_t limit) {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  stack_base_ = depth_ == 0 ? here : stack_base_;
  if (++depth_ > max_nested_queries || stack_base_ - here > max_stack_bytes) {
    throw Fault::cutoff("queries are nested too deeply");
  }
  Solver solver(terms, {state.beliefs, nullptr, this, &program.written_rules},
                context.bounds.query_steps);
  const Word base =
      solver.bindings().allocate(std::max(terms.variables(whole), terms.variables(goal)));
  std::vector<Term> found;
  for (bool solved = solver.solve({goal, base}); solved;
       solved = found.size() < limit && solver.next()) {
    Resolver resolver(solver.bindings());
    std::vector<Term> values(terms.variables(whole), no_term);
    found.push_back(rewrite(terms, whole, [&](Term each) {
      if (!terms.is_variable(each)) {
        return terms.is_ground(each) ? each : no_term;
      }
      Term& value = values[terms.index(each)];
      value = value == no_term ? resolver({each, base}) : value;
      return value;
    }));
  }
  --depth_;
  return found;
}

Term Reasoner::evaluated(Term term) {
  return rewrite(terms, term, [&](Term each) {
    if (terms.is_settled(each)) {
      return each;
    }
    if (terms.kind(each) != TermKind::Arithmetic) {
      return no_term;
    }
    const auto operands = transformed(parts(each), [&](Term inner) { return evaluated(inner); });
    const Term value = calculate(terms, terms.name(each), operands);
    return terms.is_number(value) ? value : evaluate(value).value_or(value);
  });
}

Term Reasoner::read_clock() {
  choices.gap = {Hazard::Kind::Cutoff, "the program reads the clock, which doxa holds at 0",
                 "no other time is tried"};
  return terms.number(0);
}

std::string Reasoner::shown(Term term) const {
  return plain_text(random.shown(with_contents(*this, state, term)));
}

void Reasoner::print(std::string line) {
  if (output_ != nullptr) {
    output_->push_back(fmt::format("[{}] {}", name(context.self), std::move(line)));
  }
}

bool Reasoner::defines(Term functor) const {
  const std::string_view spelling = name(functor);
  return spelling.starts_with('.') || spelling == "true" || spelling == "false" ||
         spelling == "=..";
}

std::vector<Term> Reasoner::solutions(Term goal) {
  return answer_query(*this, goal);
}

std::optional<Term> Reasoner::evaluate(Term expression) {
  const Term value = function_value(*this, expression);
  return value == no_term ? std::nullopt : std::optional(value);
}

std::optional<bool> Reasoner::relate(Term relation, Term left, Term right) {
  if (left != right && (random.occur_in(left) || random.occur_in(right))) {
    return random.relate(relation, left, right);
  }
  return satisfies_relation(relation, compare(left, right));
}

}  // namespace doxa::bdi::agentspeak
