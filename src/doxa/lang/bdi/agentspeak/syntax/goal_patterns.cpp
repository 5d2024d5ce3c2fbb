// The patterns of Hübner, Bordini and Wooldridge, "Programming declarative goals using plan
// patterns" (2006), as Jason 3.3.2 expands them. All but sga rest on a declarative goal: the
// user's plans for it end by testing that it is believed, and plans of the pattern stand before and
// after them. A program can see the beliefs and goals that a pattern keeps, so they have Jason's
// names.

#include "doxa/lang/bdi/agentspeak/syntax/goal_patterns.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/bindings.hpp"

namespace doxa::bdi::agentspeak {
namespace {

struct Signature {
  std::string_view name;
  std::size_t fewest;
  std::string_view usage;
};

constexpr Signature signatures[] = {{"dg", 1, "dg(GOAL)"},
                                    {"bdg", 1, "bdg(GOAL)"},
                                    {"ebdg", 1, "ebdg(GOAL)"},
                                    {"bc", 1, "bc(GOAL) or bc(GOAL, PATTERN)"},
                                    {"mg", 1, "mg(GOAL) or mg(GOAL, PATTERN)"},
                                    {"smc", 2, "smc(GOAL, FAILURE)"},
                                    {"rc", 2, "rc(GOAL, MOTIVE)"},
                                    {"omc", 3, "omc(GOAL, FAILURE, MOTIVE)"},
                                    {"sga", 3, R"(sga("TRIGGER", "CONTEXT", GOAL))"}};

constexpr std::string_view retry = "-!{0} <- !{0}. ";
constexpr std::string_view end_with_motive = "-{1} <- .succeed_goal({0}). ";
/// Above any that a user would write after an underscore.
constexpr Word first_unnamed = 900'000;

}  // namespace

bool GoalPattern::is_called(std::string_view name) {
  return contains(signatures, name, &Signature::name);
}

GoalPattern::GoalPattern(const Forms& forms, Term directive,
                         const std::map<std::string_view, Term>& names, const Location& where)
    : Forms(forms), where_(where) {
  for (const auto& [spelt, variable] : names) {
    names_[variable] = make(spelt);
  }
  expand(terms.core(directive));
}

void GoalPattern::expand(Term directive) {
  const std::string_view kind = name(directive);
  const Signature* signature = std::ranges::find(signatures, kind, &Signature::name);
  if (signature == std::end(signatures)) {
    throw InputError(Diag::UnknownName, where_,
                     fmt::format("{} is no goal pattern", spelling(directive)));
  }
  const std::size_t arity = terms.arguments(directive).size();
  const Term first = part(directive, 0);
  const Term second = part(directive, 1);
  if (arity < signature->fewest ||
      (kind == "sga" ? !is_string(first) || !is_string(second) : !is_literal(first))) {
    throw InputError(Diag::Syntax, where_, fmt::format("expected {}", signature->usage));
  }
  if (kind == "dg" || kind == "bdg") {
    declare(first, false);
    add(kind == "bdg" ? retry : "", {first});
  } else if (kind == "ebdg") {
    declare(first, true);
  } else if (kind == "bc") {
    expand(arity > 1 ? second : make("bdg", {first}));
    add("+!{0} <- !{0}. ", {first});
  } else if (kind == "mg") {
    expand(arity > 1 ? second : make("bc", {first}));
    add("{0}. -{0} <- !{0}. ", {first});
  } else if (kind == "smc") {
    expand(make("bc", {first}));
    add("+{1} <- .fail_goal({0}). ", {first, second});
  } else if (kind == "rc") {
    expand(make("bc", {first}));
    add(end_with_motive, {first, second});
  } else if (kind == "omc") {
    expand(make("bc", {first}));
    add("+{1} : .intend({0}, intention(_, [_, im(_, {{+!G}}, _, _)|_])) <- .fail_goal(G). "
        "+{1} <- .drop_intention({0}). ",
        {first, second});
    add(end_with_motive, {first, part(directive, 2)});
  } else {
    add("{0} : not f__l(_) & ({1}) <- !f__g({2}). {0} : f__l(_) & ({1}) <- +f__l({2}). "
        "+!f__g({2}) <- +f__l({2}); !{2}; -f__l({2}). -!f__g({2}) <- -f__l({2}). "
        "-f__l({2}) : f__l({2}) <- !f__g({2}). ",
        {first, second, part(directive, 2)});
  }
}

void GoalPattern::declare(Term goal, bool is_exclusive) {
  goal_ = goal;
  is_exclusive_ = is_exclusive;
  leading_ = is_exclusive ? 1 : 2;
  add("+!{0} : {0}. ", {goal});
  if (is_exclusive) {
    add(retry, {goal});
    add("+{0} <- .abolish(p__f(_, {0})); .succeed_goal({0}). -{0} <- .abolish(p__f(_, {0})). ",
        {goal});
  } else {
    add("+!{0} : .intend({0}). +{0} <- .succeed_goal({0}). ", {goal});
  }
}

void GoalPattern::add(std::string_view clauses, std::initializer_list<Term> arguments) {
  fmt::dynamic_format_arg_store<fmt::format_context> spelt;
  for (const Term argument : arguments) {
    spelt.push_back(spelling(argument));
  }
  text_ += fmt::vformat(clauses, spelt);
}

/// An underscore stands for one variable throughout a clause.
std::string GoalPattern::spelling(Term term) const {
  return plain_text(rewrite(terms, term, [&](Term each) {
    if (!terms.is_variable(each)) {
      return no_term;
    }
    const auto named = names_.find(each);
    return named != names_.end() ? named->second
                                 : make(fmt::format("_{}", first_unnamed + terms.index(each)));
  }));
}

/// Its variables are those of the plan that have the same names, or else become so.
Term GoalPattern::goal_in(Plan& host) const {
  std::vector<Term> entries = terms.elements(host.names);
  Word unused = terms.variables(pack(host));
  std::map<Term, Term> renamed;
  for (const Term variable : variables_in(terms, goal_)) {
    const auto named = names_.find(variable);
    const Term spelt = named == names_.end() ? no_term : named->second;
    const auto entry = std::ranges::find(entries, spelt, [&](Term each) { return part(each, 0); });
    const bool is_new = entry == entries.end();
    renamed[variable] = is_new ? terms.variable(unused++) : part(*entry, 1);
    if (is_new && spelt != no_term) {
      entries.push_back(terms.tuple({spelt, renamed[variable]}));
    }
  }
  host.names = terms.list(entries);
  return rewrite(terms, goal_,
                 [&](Term each) { return terms.is_variable(each) ? renamed[each] : no_term; });
}

std::vector<Term> GoalPattern::woven(std::vector<Term> own, const std::vector<Term>& given,
                                     Term site) const {
  std::vector<Term> changed;
  std::size_t number = 0;
  for (const Term packed : takes_plans() ? given : std::vector<Term>()) {
    Plan each = plan(packed);
    const Term subject = operand(each.trigger);
    Plan host = each;
    const Term goal = goal_in(host);
    const Term both = terms.tuple({terms.core(subject), terms.core(goal)});
    if (sign(each.trigger).ends_with('!') && unifiable(terms, subject, goal_) &&
        specialise(terms, both, both, terms.tuple({terms.variable(0), terms.variable(0)}))) {
      std::vector<Term> deeds = terms.elements(each.body);
      if (is_exclusive_) {
        const Term tried = make("p__f", {count(++number), goal});
        const Term untried = terms.make(known::negation, {tried});
        each.names = host.names;
        each.context = each.context == make("true")
                           ? untried
                           : terms.make(known::conjunction, {untried, each.context});
        deeds.insert(deeds.begin(), deed("+", tried, site));
      }
      deeds.push_back(deed("?", subject, site));
      each.body = terms.list(deeds);
    }
    changed.push_back(pack(each));
  }
  own.insert(own.begin() + static_cast<std::ptrdiff_t>(leading_), changed.begin(), changed.end());
  return own;
}

}  // namespace doxa::bdi::agentspeak
