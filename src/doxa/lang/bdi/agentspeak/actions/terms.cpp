// The internal actions that test terms, take them apart and annotate them.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/actions/call.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// To Jason no rule is ground, and a variable namespace does not count.
bool is_ground_term(const Call& call, Term term) {
  const Term placed = rewrite(call.terms, term, [&](Term each) {
    if (call.is_rule(each)) {
      return call.terms.variable(0);
    }
    const bool is_scoped = call.terms.is(each, known::scoped, 2);
    return is_scoped && call.terms.is_variable(call.part(each, 0)) ? call.part(each, 1) : no_term;
  });
  if (call.terms.is_ground(term) && call.terms.has_arithmetic(term) &&
      !call.reasoner.random.occur_in(term)) {
    call.reasoner.doubt("the program asks if arithmetic without a value is ground");
  }
  return !call.shows_variable(placed);
}

bool is_any_atom(const Call& call, Term term) {
  return call.terms.bare(term) == term && call.is_atom(call.terms.core(term));
}

/// Has Jason's class Literal, as all code and formulas do too.
bool is_any_literal(const Call& call, Term term) {
  const TermKind kind = call.terms.kind(call.positive(term));
  return (kind == TermKind::Atom || kind == TermKind::Structure) &&
         (!call.is_list(term) || call.is_body(term)) && !call.is(term, "$object", 1);
}

/// In the order in which .type gives them.
constexpr std::string_view type_names[] = {"number", "atom",   "literal",   "string", "list",
                                           "set",    "map",    "structure", "rule",   "plan",
                                           "queue",  "ground", "free"};

/// Of the first argument.
bool has_type(const Call& call, std::string_view type) {
  const Term term = call[0];
  if (type == "structure") {
    return call.has_list(0) || (is_any_literal(call, term) && !is_any_atom(call, term));
  }
  return (type == "number" && call.is_numeric(0)) || (type == "atom" && is_any_atom(call, term)) ||
         (type == "literal" && is_any_literal(call, term)) ||
         (type == "string" && call.is_string(term)) || (type == "list" && call.has_list(0)) ||
         (type == "rule" && call.is_rule(term)) || (type == "plan" && call.is_body(term)) ||
         (type == "ground" && is_ground_term(call, term)) || (type == "free" && call.is_free(0)) ||
         type == collection_kind(call.reasoner, term);
}

void succeed_if_typed(Call& call, std::string_view type) {
  // An atom is one if it was an operand of a relation, a belief or a goal, and not an argument.
  if (type == "structure" && is_any_atom(call, call[0]) && call[0] != call.make("true") &&
      call[0] != call.make("false")) {
    call.reasoner.doubt(
        "the program asks if an atom is a structure, which Jason answers by where it was written");
  }
  call.succeed_if(contains(type_names, type) && has_type(call, type));
}

/// For .atom, .list and the like, which are named after their type.
void test_type(Call& call) {
  succeed_if_typed(call, call.name(call.goal).substr(1));
}

void give_types(Call& call) {
  if (!call.is_free(1)) {
    succeed_if_typed(call, call.is_atom(call[1]) ? call.name(call[1]) : "");
    return;
  }
  for (const std::string_view type : type_names) {
    if (has_type(call, type)) {
      call.result(call.make(type));
    } else if (type == "structure") {
      // This fails, but raises its doubt only if the search gets that far.
      call.found.push_back(call.make(".structure", {call[0]}));
    }
  }
}

void take_literal_apart(Call& call) {
  Terms& terms = call.terms;
  const Term positive = call.positive(call[0]);
  const Term functor = call.has_list(0) ? call.make(".") : terms.name(positive);
  Term tail = terms.annotations(call[0]);
  while (terms.is_cons(tail)) {
    tail = call.part(tail, 1);
  }
  const Term annotations = terms.list(call.arranged_annotations(call[0]), tail);
  const Term three = terms.list(
      std::vector{positive == terms.core(call[0]) ? functor : terms.make(known::negated, {functor}),
                  terms.list(terms.arguments(positive)), annotations});
  const bool wants_three = terms.elements(call[1]).size() == 3;
  call.offer(1, wants_three ? three : terms.cons(terms.space(call[0]), three));
}

void build_literal(Call& call, const std::vector<Term>& given) {
  Terms& terms = call.terms;
  const std::size_t first = given.size() == 4 ? 1 : 0;
  const Term functor = call.positive(given[first]);
  const auto is_open = [&](Term each) { return terms.is_variable(call.positive(each)); };
  const auto is_data = [&](Term each) {
    return terms.is_number(each) || call.is_string(each) || call.is(each, "$object", 1);
  };
  const std::span<const Term> lists =
      std::span(given).subspan(first + 1, std::min<std::size_t>(2, given.size() - first - 1));
  const auto is_wrong = [&](Term each) {
    return !is_open(each) && (!call.is_list(each) || call.is_body(each));
  };
  if ((is_data(functor) && !call.is_string(functor)) || (first == 1 && is_data(given[0])) ||
      std::ranges::any_of(lists, is_wrong)) {
    return;
  }
  call.require((call.is_string(functor) || call.is_literal(functor)) &&
                   std::ranges::none_of(lists, is_open) &&
                   (first == 0 || call.is_atom(given[0]) || is_open(given[0])),
               "a name, and lists of arguments and annotations");
  const auto list_at = [&](std::size_t index) {
    return index < given.size() ? terms.elements(given[index]) : std::vector<Term>();
  };
  Term literal =
      terms.make(call.atom_named(terms.characters(terms.name(functor))), list_at(first + 1));
  if (functor != terms.core(given[first])) {
    literal = terms.make(known::negated, {literal});
  }
  literal = first == 1 ? call.in_namespace(given[0], literal) : literal;
  call.give({{0, call.with_annotations(literal, list_at(first + 2))}});
}

/// Literal =.. [Namespace, Functor, Arguments, Annotations], and
/// Plan =.. [Label, Trigger, Context, Body]. The first of the four may be left out.
void take_apart(Call& call) {
  if (call.is_plan(call[0])) {
    const std::size_t skipped = call.terms.elements(call[1]).size() == 3 ? 1 : 0;
    // Without one, Jason's list begins with a null.
    const Term label = call.part(call[0], 0);
    call.require(skipped == 1 || (!call.terms.is_variable(label) && label != call.make("p__0")),
                 "a plan that has a label");
    call.result(call.terms.list(call.terms.arguments(call[0]).first(4).subspan(skipped)));
  } else if (call.is_literal(call[0]) || (call.has_list(0) && call.has_list(1))) {
    take_literal_apart(call);
  } else if (!call.is_free(0)) {
    call.require(!call.is_formula(0) || call.has_list(0) || (!call.has_list(1) && !call.is_free(1)),
                 "a literal or a plan on its left");
  } else if (call.has_list(1) && call[1] != known::nil) {
    const std::vector<Term> given = call.items(1);
    if (given.size() == 4 && call.is_event(given[1])) {
      call.give({{0, call.pack({given[0], given[1], given[2], given[3]})}});
    } else {
      build_literal(call, given);
    }
  }
}

/// Applies `change` to each literal in a list, at any depth, and to the head of a rule. Code and
/// formulas go to `change_code`. What comes back as no_term is left out.
template <typename Change, typename ChangeCode>
Term changed_throughout(const Call& call, Term term, const Change& change,
                        const ChangeCode& change_code) {
  if (call.is_list(term) && !call.is_body(term)) {
    std::vector<Term> items = transformed(call.terms.elements(term), [&](Term item) {
      return changed_throughout(call, item, change, change_code);
    });
    std::erase(items, no_term);
    return call.terms.list(items);
  }
  if (call.is_rule(term)) {
    return call.terms.make(known::clause, {change(call.part(term, 0)), call.part(term, 1)});
  }
  if (!is_any_literal(call, term)) {
    return term;
  }
  return call.is_literal(term) && !call.is_internal(term) ? change(term) : change_code(term);
}

void add_annotation(Call& call) {
  const Term changed = changed_throughout(
      call, call[0], [&](Term literal) { return call.annotate(literal, {call[1]}); },
      [](Term) { return no_term; });
  if (changed != no_term) {
    call.offer(2, changed);
  }
}

Term without_sources(const Call& call, Term term) {
  if (call.is_rule(term)) {
    return call.terms.make(known::clause,
                           {without_sources(call, call.part(term, 0)), call.part(term, 1)});
  }
  return call.is_list(term) ? term : call.from_source(term, no_term);
}

void add_source(Call& call) {
  call.require(!call.is_plan(call[0]), "no plan");
  const auto with_source = [&](Term literal) {
    const auto is_source = [&](Term each) { return call.name(call.terms.bare(each)) == "source"; };
    const std::vector<Term> earlier = filtered(call.annotations(literal), is_source);
    return call.annotate(without_sources(call, literal),
                         {call.with_annotations(call.make("source", {call[1]}), earlier)});
  };
  call.offer(2, changed_throughout(call, call[0], with_source,
                                   [&](Term code) { return without_sources(call, code); }));
}

void remove_sources(Call& call) {
  const auto cleared = [&](Term term) { return without_sources(call, term); };
  call.offer(1, call.has_list(0) ? call.terms.list(transformed(call.items(0), cleared))
                                 : cleared(call[0]));
}

/// A lone variable is its own copy.
void copy_term(Call& call) {
  if (call.is_named(".rename_apart") && call.is_numeric(0)) {
    call.reasoner.doubt("the program renames a number, which Jason does by how it was written");
  }
  Call::expect(call.is_formula(0));
  if (call.is_named(".rename_apart") && !call.is_free(0) && call.shows_variable(call[0])) {
    call.reasoner.doubt("the program uses .rename_apart, by which Jason also changes the original");
  }
  call.result(call.is_free(0) ? call[0] : call.apart(call[0]));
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
    {".internal_action", 1, 1, [](Call& c) { c.succeed_if(c.is_internal(c[0])); }, false},
    {".version", 1, 1, [](Call& c) { c.result(c.terms.string("3.3.2")); }},
    {".type", 2, 2, give_types, false},
    {".copy_term", 2, 2, copy_term},
    {".rename_apart", 2, 2, copy_term},
    {".add_annot", 3, 3, add_annotation},
    {".add_nested_source", 3, 3, add_source},
    {".remove_source_annot", 2, 2, remove_sources},
};

}  // namespace

constinit const std::span<const Query> term_queries = term_table;

}  // namespace doxa::bdi::agentspeak
