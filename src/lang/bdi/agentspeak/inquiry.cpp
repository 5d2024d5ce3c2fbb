#include "doxa/lang/bdi/agentspeak/inquiry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/agentspeak/internal_actions.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Each is a level of recursion.
constexpr std::size_t max_nested_queries = 100;
constexpr double largest_random_number = 0.999;

}  // namespace

std::size_t Choices::choose(std::size_t count) {
  if (count <= 1) {
    return 0;
  }
  if (next_ == made_.size()) {
    made_.push_back({0, count});
  }
  return made_[next_++].taken;
}

bool Choices::advance() {
  next_ = 0;
  while (!made_.empty() && ++made_.back().taken == made_.back().count) {
    made_.pop_back();
  }
  return !made_.empty();
}

std::vector<Term> Inquiry::instances(Term whole, Term goal, std::size_t limit) {
  if (++depth_ > max_nested_queries) {
    throw Fault::cutoff(fmt::format("queries are nested more than {} deep", max_nested_queries));
  }
  Rules all_rules;
  if (!mind.rules.empty()) {
    std::vector<Term> written = mind.rules;
    written.insert(written.end(), program.rule_terms.begin(), program.rule_terms.end());
    for (const Term rule : written) {
      const Term head = part(rule, 0);
      all_rules.add(terms, {has_annotation(head, "source") ? head : from_source(head, make("self")),
                            part(rule, 1)});
    }
  }
  Solver solver(terms, {mind.beliefs, mind.rules.empty() ? &program.rules : &all_rules, this},
                context.bounds.query_steps);
  const Word base =
      solver.bindings().allocate(std::max(terms.variables(whole), terms.variables(goal)));
  std::vector<Term> found;
  for (bool solved = solver.solve({with_random_numbers(goal), base}); solved;
       solved = found.size() < limit && solver.next()) {
    Resolver resolver(solver.bindings());
    std::vector<Term> values(terms.variables(whole), no_term);
    found.push_back(rewrite(whole, [&](Term each) {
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

// The solver evaluates a function each time that it looks at it, so these are drawn beforehand.
Term Inquiry::with_random_numbers(Term goal) {
  return rewrite(goal, [&](Term each) {
    if (terms.is_settled(each) || is(each, "$deed", 3)) {
      return each;
    }
    return is(each, "math.random", 1) ? evaluate(each).value_or(each) : no_term;
  });
}

Term Inquiry::evaluated(Term term) {
  return rewrite(term, [&](Term each) {
    if (terms.is_settled(each) || is(each, "$deed", 3) || is(each, "$plan", 5) ||
        is(each, "$rule", 2)) {
      return each;
    }
    if (terms.kind(each) != TermKind::Arithmetic) {
      return no_term;
    }
    std::vector<Term> operands = parts(each);
    for (Term& operand : operands) {
      operand = name(each) == ".count" ? operand : evaluated(operand);
    }
    const Term value = calculate(terms, terms.name(each), operands);
    return terms.is_number(value) ? value : evaluate(value).value_or(value);
  });
}

std::size_t Inquiry::choose(std::size_t count) {
  if (choices_ == nullptr) {
    throw Fault::error("a property cannot depend on a random choice");
  }
  return choices_->choose(count);
}

double Inquiry::random_number() {
  const std::size_t last = program.options.random_values - 1;
  const std::size_t drawn = choose(last + 1);
  return drawn == last ? largest_random_number
                       : static_cast<double>(drawn) / static_cast<double>(last);
}

void Inquiry::print(std::string line) {
  if (output_ != nullptr) {
    output_->push_back(fmt::format("[{}] {}", name(context.self), std::move(line)));
  }
}

bool Inquiry::defines(Term functor) const {
  const std::string_view spelling = name(functor);
  return spelling.starts_with('.') || spelling == "true" || spelling == "false" ||
         spelling == "=..";
}

std::vector<Term> Inquiry::solutions(Term goal) {
  return answer_internal_query(*this, goal);
}

std::optional<Term> Inquiry::evaluate(Term expression) {
  const Term value = function_value(*this, expression);
  return value == no_term ? std::nullopt : std::optional(value);
}

}  // namespace doxa::bdi::agentspeak
