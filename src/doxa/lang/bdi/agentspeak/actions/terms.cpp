// The internal actions that test terms, take them apart and annotate them.

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/actions/call.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// In the order in which .type gives them.
std::vector<std::string_view> types_of(const Call& call, Term term) {
  const Terms& terms = call.terms;
  const std::string_view collection = collection_kind(call.reasoner, term);
  const bool is_number = terms.is_number(term) || (terms.kind(term) == TermKind::Arithmetic &&
                                                   call.reasoner.random.occur_in(term));
  const bool is_structure =
      terms.kind(terms.core(term)) >= TermKind::Atom && !is_number && collection.empty();
  const std::pair<std::string_view, bool> tests[] = {
      {"number", is_number},
      {"atom", call.is_atom(term)},
      {"literal", is_structure && !call.is_list(term)},
      {"string", call.is_string(term)},
      {"list", call.is_list(term) && !call.is_body(term)},
      {"set", collection == "set"},
      {"map", collection == "map"},
      {"structure", is_structure},
      {"rule", call.is_rule(term)},
      {"plan", call.is_body(term)},
      {"queue", collection == "queue"},
      {"ground", terms.is_ground(term)},
      {"free", terms.is_variable(terms.core(term))}};
  std::vector<std::string_view> types;
  for (const auto& [type, applies] : tests) {
    if (applies) {
      types.push_back(type);
    }
  }
  return types;
}

/// For .atom, .list and the like, which are named after their type.
void test_type(Call& call) {
  call.succeed_if(contains(types_of(call, call[0]), call.name(call.goal).substr(1)));
}

void give_types(Call& call) {
  for (const std::string_view type : types_of(call, call[0])) {
    call.result(call.make(type));
  }
}

void take_literal_apart(Call& call) {
  Terms& terms = call.terms;
  const Term positive = call.positive(call[0]);
  const Term functor = terms.name(positive);
  const Term three = terms.list(
      std::vector{positive == terms.core(call[0]) ? functor : terms.make(known::negated, {functor}),
                  terms.list(terms.arguments(positive)), terms.list(call.annotations(call[0]))});
  const bool wants_three = terms.elements(call[1]).size() == 3;
  call.result(wants_three ? three : terms.cons(terms.space(call[0]), three));
}

void build_literal(Call& call, const std::vector<Term>& given) {
  Terms& terms = call.terms;
  const std::size_t first = given.size() == 4 ? 1 : 0;
  const Term functor = call.positive(given[first]);
  Call::expect(call.is_string(functor) || call.is_atom(functor));
  call.require(terms.atom(terms.characters(functor)) > known::yes &&
                   !terms.characters(functor).starts_with('$'),
               "a name for the functor");
  const auto list_at = [&](std::size_t index) {
    return index < given.size() ? terms.elements(given[index]) : std::vector<Term>();
  };
  Term literal = terms.make(terms.atom(terms.characters(functor)), list_at(first + 1));
  if (functor != terms.core(given[first])) {
    literal = terms.make(known::negated, {literal});
  }
  literal = first == 1 ? call.in_namespace(given[0], literal) : literal;
  call.give({{0, call.with_annotations(literal, list_at(first + 2))}});
}

/// Literal =.. [Namespace, Functor, Arguments, Annotations], where the first may be left out; and
/// Plan =.. [Label, Trigger, Context, Body].
void take_apart(Call& call) {
  if (call.is_plan(call[0])) {
    call.result(call.terms.list(call.terms.arguments(call[0]).first(4)));
  } else if (call.is_literal(call[0])) {
    take_literal_apart(call);
  } else if (const std::vector<Term> given = call.items(1);
             given.size() == 4 && call.is_event(given[1])) {
    call.give({{0, call.pack({given[0], given[1], given[2], given[3]})}});
  } else {
    Call::expect(call.is_free(0) && !given.empty() && given.size() <= 4);
    build_literal(call, given);
  }
}

Term annotated_throughout(const Call& call, Term term) {
  if (call.is_list(term)) {
    return call.terms.list(transformed(
        call.terms.elements(term), [&](Term item) { return annotated_throughout(call, item); }));
  }
  return call.is_literal(term) ? call.annotate(term, {call[1]}) : term;
}

void copy_term(Call& call) {
  call.result(call.apart(call[0]));
}

constexpr Query term_table[] = {
    {"true", 0, 0, [](Call& c) { c.succeed_if(true); }},
    {"false", 0, 0, [](Call& c) { c.succeed_if(false); }},
    {".fail", 0, any_number, [](Call& c) { c.succeed_if(false); }},
    {"=..", 2, 2, take_apart},
    {".atom", 1, 1, test_type, false},
    {".literal", 1, 1, test_type, false},
    {".structure", 1, 1, test_type, false},
    {".list", 1, 1, test_type, false},
    {".string", 1, 1, test_type, false},
    {".number", 1, 1, test_type, false},
    {".ground", 1, 1, test_type, false},
    {".type", 2, 2, give_types, false},
    {".copy_term", 2, 2, copy_term},
    {".rename_apart", 2, 2, copy_term},
    {".add_annot", 3, 3, [](Call& c) { c.result(annotated_throughout(c, c[0])); }},
    {".add_nested_source", 3, 3, [](Call& c) { c.result(c.from_source(c[0], c[1])); }},
    {".remove_source_annot", 2, 2, [](Call& c) { c.result(c.from_source(c[0], no_term)); }},
};

}  // namespace

constinit const std::span<const Query> term_queries = term_table;

}  // namespace doxa::bdi::agentspeak
