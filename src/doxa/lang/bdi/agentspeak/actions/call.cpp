#include "doxa/lang/bdi/agentspeak/actions/call.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/numbers.hpp"
#include "doxa/lang/bdi/agentspeak/actions/queries.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

const Query* find_query(std::string_view name, std::size_t arity) {
  for (const std::span<const Query> table :
       {list_queries, text_queries, output_queries, term_queries, formula_queries, goal_queries,
        introspection_queries, collection_queries}) {
    for (const Query& query : table) {
      if (query.name == name && arity >= query.fewest && arity <= query.most) {
        return &query;
      }
    }
  }
  return nullptr;
}

/// These have at most one solution in Jason, as do the actions on collections but two.
constexpr std::string_view deciding_queries[] = {".length",
                                                 ".empty",
                                                 ".concat",
                                                 ".reverse",
                                                 ".delete",
                                                 ".sort",
                                                 ".min",
                                                 ".max",
                                                 ".union",
                                                 ".intersection",
                                                 ".difference",
                                                 ".shuffle",
                                                 ".upper_case",
                                                 ".lower_case",
                                                 ".replace",
                                                 ".term2string",
                                                 ".print",
                                                 ".println",
                                                 ".printf",
                                                 ".puts",
                                                 ".log",
                                                 ".atom",
                                                 ".literal",
                                                 ".structure",
                                                 ".list",
                                                 ".string",
                                                 ".number",
                                                 ".ground",
                                                 ".copy_term",
                                                 ".rename_apart",
                                                 ".add_annot",
                                                 ".add_nested_source",
                                                 ".remove_source_annot",
                                                 ".findall",
                                                 ".setof",
                                                 ".eval",
                                                 ".count",
                                                 ".my_name",
                                                 ".all_names",
                                                 ".df_search",
                                                 ".relevant_plans",
                                                 ".relevant_rules",
                                                 ".current_intention",
                                                 ".time",
                                                 ".date",
                                                 ".nano_time",
                                                 "=..",
                                                 "true"};
/// These too, unless the argument at the index is free.
constexpr std::pair<std::string_view, std::size_t> searching_queries[] = {
    {".nth", 0}, {".range", 0}, {".type", 1}, {".namespace", 0}, {".substring", 2}};

void count_variables(const Terms& terms, Term term, std::vector<std::size_t>& counts) {
  for (; !terms.is_ground(term) && !terms.is_variable(term); term = terms.arguments(term).back()) {
    for (const Term part : terms.arguments(term).first(terms.arguments(term).size() - 1)) {
      count_variables(terms, part, counts);
    }
  }
  if (terms.is_variable(term)) {
    ++counts[terms.index(term)];
  }
}

}  // namespace

Term Call::atom_named(std::string_view text) const {
  require(terms.atom(text) > known::yes && !text.starts_with('$'), "a name for the functor");
  return terms.atom(text);
}

std::string Call::quoted(std::size_t index) const {
  const auto is_broken = [&](Term each) {
    return terms.is_cons(each) && !is_list(part(each, 1)) && !is_deed(part(each, 1)) &&
           !is(part(each, 1), "$written", 1) && !terms.is_variable(part(each, 1));
  };
  expect(!terms.is_compound((*this)[index]) ||
         subterms_if(terms, (*this)[index], is_broken).empty());
  return text(with_contents(*this, reasoner.state, reasoner.random.shown((*this)[index])));
}

std::string Call::spelling(std::size_t index) const {
  // Jason shows arithmetic that has no value as it was written.
  if (shows_variable((*this)[index]) || terms.has_arithmetic((*this)[index])) {
    reasoner.doubt("the program makes a string of a variable, whose name doxa does not keep");
  }
  return quoted(index);
}

std::string Call::words(std::size_t index) const {
  return is_string((*this)[index]) ? plain_text((*this)[index]) : spelling(index);
}

Term Call::tail(std::size_t index) const {
  Term rest = (*this)[index];
  while (terms.is_cons(rest)) {
    rest = part(rest, 1);
  }
  require(rest == known::nil || terms.is_variable(rest), "lists whose tail is a list");
  return rest;
}

std::vector<Term> Call::items(std::size_t index) const {
  expect(has_list(index));
  tail(index);
  return terms.elements((*this)[index]);
}

std::int64_t Call::integer(std::size_t index) const {
  if (terms.is_number((*this)[index])) {
    return java::saturated_int(terms.value((*this)[index]));
  }
  expect(is_numeric(index) || is_free(index));
  std::vector<std::size_t> counts(terms.variables(goal));
  count_variables(terms, goal, counts);
  const std::vector<Term> single = filtered(
      variables_in(terms, goal), [&](Term each) { return counts[terms.index(each)] == 1; });
  const char* const why = is_free(index) ? " It is not ground!" : " It is not ground.";
  complain(fmt::format("Error evaluating {}.{} Ungrounded variables = {}.", quoted(index),
                       terms.is_ground((*this)[index]) ? "" : why, text(terms.list(single))));
}

void Call::check(bool condition, std::string_view reason, std::size_t index) const {
  if (condition) {
    return;
  }
  const std::string_view action = name(goal);
  const std::string argument = reason.find("{}") == std::string_view::npos ? "" : quoted(index);
  throw Misuse{"wrong_arguments", fmt::format("Wrong argument for internal action '{}': {}",
                                              action.substr(action.rfind('.') + 1),
                                              fmt::format(fmt::runtime(reason), argument))};
}

void Call::require(bool condition, std::string_view what) const {
  if (!condition) {
    throw Fault::error(fmt::format("doxa supports {} only with {}", name(goal), what));
  }
}

void Call::give(std::initializer_list<std::pair<std::size_t, Term>> values) {
  std::vector<Term> equations;
  for (const auto& [index, value] : values) {
    if (index >= arity() || (*this)[index] == value) {
      continue;
    }
    if (!terms.is_settled((*this)[index]) || !terms.is_settled(value)) {
      equations.push_back(terms.make(known::unifies, {(*this)[index], value}));
    } else if (!unifiable(terms, (*this)[index], value)) {
      return;
    }
  }
  found.push_back(connect(terms, known::conjunction, equations));
}

void Call::offer(std::size_t index, Term value) {
  found.push_back(terms.make(known::unifies, {value, (*this)[index]}));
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

std::vector<Term> Call::answers(std::size_t pattern, std::size_t formula, std::size_t limit) {
  const Answers answers =
      reasoner.ask(goal, activated((*this)[pattern]), activated((*this)[formula]), limit);
  lasting = answers.lasting;
  return answers.values;
}

bool is_query(std::string_view name, std::size_t arity) {
  return find_query(name, arity) != nullptr;
}

bool works_in_place(const Forms& forms, Term goal, const std::function<bool(Term)>& is_free) {
  const Term functor = forms.terms.name(goal);
  const std::string_view name = forms.name(goal);
  const auto decides = [&](const auto& row) {
    return row.first == name && !is_free(forms.part(goal, row.second));
  };
  return (functor >= known::unifies && functor <= known::at_least) || functor == known::negation ||
         contains(deciding_queries, name) || std::ranges::any_of(searching_queries, decides) ||
         forms.is(goal, ".random", 1) ||
         (contains(collection_queries, name, &Query::name) && name != ".map.key" &&
          name != ".map.value");
}

namespace {

/// These never look inside an atom or a string, nor order any.
constexpr std::string_view blind_queries[] = {".print",
                                              ".println",
                                              ".printf",
                                              ".puts",
                                              ".log",
                                              ".my_name",
                                              ".findall",
                                              ".count",
                                              ".eval",
                                              ".belief",
                                              ".kqml_answer",
                                              ".member",
                                              ".atom",
                                              ".literal",
                                              ".structure",
                                              ".list",
                                              ".string",
                                              ".number",
                                              ".ground",
                                              ".type",
                                              ".copy_term",
                                              ".add_annot",
                                              ".add_nested_source",
                                              ".remove_source_annot",
                                              ".desire",
                                              ".intend",
                                              ".intention",
                                              ".current_intention",
                                              ".suspended",
                                              ".random",
                                              ".shuffle"};
/// The same, if this argument is a list.
constexpr std::pair<std::string_view, std::size_t> blind_on_lists[] = {
    {".length", 0}, {".empty", 0},  {".nth", 1},    {".concat", 0}, {".reverse", 0},
    {".delete", 1}, {".delete", 2}, {".prefix", 1}, {".suffix", 1}, {".sublist", 1}};

bool is_blind_to_spelling(const Call& call) {
  return contains(blind_queries, call.name(call.goal)) ||
         std::ranges::any_of(blind_on_lists, [&](const auto& entry) {
           return call.is_named(entry.first) && call.has_list(entry.second) &&
                  (entry.second < 2 || call.arity() == 4);
         });
}

}  // namespace

Term answer_query(Reasoner& reasoner, Term goal) {
  const Query* query = find_query(reasoner.name(goal), reasoner.terms.arguments(goal).size());
  if (query == nullptr &&
      Cycle::find_effect(reasoner.name(goal), reasoner.terms.arguments(goal).size()) == nullptr) {
    throw Fault::cutoff(fmt::format("doxa does not have the internal action {}",
                                    signature_of(reasoner.terms, goal)));
  }
  if (query == nullptr) {
    throw Fault::error(
        fmt::format("doxa cannot run {} in a condition", signature_of(reasoner.terms, goal)), {},
        "make it a deed of its own");
  }
  Call call(reasoner, query->needs_values ? reasoner.random.sampled(goal) : goal);
  const bool is_blind = is_blind_to_spelling(call);
  if (!is_blind) {
    call.terms.watch().note_spelling(goal);
  }
  try {
    query->answer(call);
  } catch (const Misuse& misuse) {
    reasoner.was_misused = true;
    reasoner.misuse = misuse;
    return known::fail;
  }
  // An exception inside a formula that it was given has only made that fail.
  reasoner.was_misused = false;
  const Term solutions = connect(call.terms, known::disjunction, call.found);
  if (!is_blind) {
    call.terms.watch().note_spelling(solutions);
  }
  return call.lasting == known::succeed
             ? solutions
             : call.terms.make(known::conjunction, {call.lasting, solutions});
}

}  // namespace doxa::bdi::agentspeak
