#include "doxa/lang/bdi/agentspeak/actions/call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

const Query* find_query(std::string_view name, std::size_t arity) {
  for (const std::span<const Query> table :
       {list_queries, text_queries, term_queries, introspection_queries, collection_queries}) {
    for (const Query& query : table) {
      if (query.name == name && arity >= query.fewest && arity <= query.most) {
        return &query;
      }
    }
  }
  return nullptr;
}

}  // namespace

std::vector<Term> Call::items(std::size_t index) const {
  expect(is_list((*this)[index]));
  return terms.elements((*this)[index]);
}

std::int64_t Call::integer(std::size_t index) const {
  expect(terms.is_number((*this)[index]) && !std::isnan(terms.value((*this)[index])));
  // Jason casts to a Java int, which saturates.
  return static_cast<std::int64_t>(std::clamp(terms.value((*this)[index]), -0x1p31, 0x1p31 - 1));
}

void Call::require(bool condition, std::string_view what) const {
  if (!condition) {
    throw Fault::error(fmt::format("doxa supports {} only with {}", name(goal), what));
  }
}

// An argument that the solution tells nothing new of is left blank. The solver then does not work
// out its functions a second time, and a long list is not repeated in each solution.
void Call::give(std::initializer_list<std::pair<std::size_t, Term>> values) {
  std::vector<Term> arguments(arity(), no_term);
  Word blank = terms.variables(goal);
  for (const auto& [index, value] : values) {
    blank = std::max(blank, terms.variables(value));
    if (index >= arity()) {
      continue;
    }
    if (!terms.is_settled((*this)[index]) || !terms.is_settled(value)) {
      arguments[index] = value;
    } else if (!unifiable(terms, (*this)[index], value)) {
      return;
    }
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i] == no_term) {
      arguments[i] = terms.is_ground((*this)[i]) ? terms.variable(blank++) : (*this)[i];
    }
  }
  found.push_back(terms.make(terms.name(goal), arguments));
}

Term Call::apart(const std::vector<Term>& values) const {
  std::vector<Term> shifted;
  Word offset = terms.variables(goal);
  for (const Term value : values) {
    shifted.push_back(shift(terms, value, offset));
    offset += terms.variables(value);
  }
  return terms.list(shifted);
}

std::vector<Term> Call::answers(std::size_t pattern, std::size_t formula) const {
  return transformed(
      reasoner.instances(activated((*this)[pattern]), activated((*this)[formula]), any_number),
      [&](Term each) { return reasoner.concrete(each); });
}

bool is_query(std::string_view name, std::size_t arity) {
  return find_query(name, arity) != nullptr;
}

std::vector<Term> answer_query(Reasoner& reasoner, Term goal) {
  const Query* query = find_query(reasoner.name(goal), reasoner.terms.arguments(goal).size());
  if (query == nullptr) {
    throw Fault::error(
        fmt::format("doxa cannot run {} in a condition", signature_of(reasoner.terms, goal)), {},
        "make it a deed of its own");
  }
  Call call(reasoner, query->needs_values ? reasoner.random.sampled(goal) : goal);
  try {
    query->answer(call);
  } catch (const Call::Misuse&) {
    reasoner.was_misused = true;
    return {};
  }
  return std::move(call.found);
}

}  // namespace doxa::bdi::agentspeak
