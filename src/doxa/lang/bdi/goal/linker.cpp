#include "doxa/lang/bdi/goal/linker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

constexpr std::string_view supplied_predicates[] = {"me/1", "agent/1"};
/// Prolog has these, and MCAPL does not.
constexpr std::string_view missing_predicates[] = {
    "aggregate_all/3", "append/3",  "assert/1",  "asserta/1",  "assertz/1",   "atom/1",
    "atomic/1",        "bagof/3",   "between/3", "call/1",     "delete/3",    "ground/1",
    "integer/1",       "is_list/1", "last/2",    "max_list/2", "memberchk/2", "min_list/2",
    "msort/2",         "nth1/3",    "number/1",  "once/1",     "random/1",    "retract/1",
    "reverse/2",       "select/3",  "setof/3",   "sort/2",     "subtract/3",  "succ/2",
    "sum_list/2",      "var/1",     "write/1"};

/// As in MCAPL, length and nth0 count down from a given number, and find only a 0 by themselves.
std::vector<Rule> library(const Names& names) {
  Terms& terms = names.terms;
  const Term item = terms.variable(0);
  const Term rest = terms.variable(1);
  const Term count = terms.variable(2);
  const Term fewer = terms.variable(3);
  const Term longer = terms.cons(terms.variable(4), rest);
  const Term zero = terms.number(0);
  const Term length = terms.atom("length");
  const Term nth = terms.atom("nth0");
  const Term one_less = terms.make(
      names.equals, {fewer, calculate(terms, terms.atom("-"), std::array{count, terms.number(1)})});
  return {
      {terms.make(terms.atom("member"), {item, rest}), terms.make(known::member, {item, rest})},
      {terms.make(terms.atom("nonvar"), {item}), terms.make(known::is_bound, {item})},
      {terms.make(length, {known::nil, zero})},
      {terms.make(length, {longer, count}),
       terms.make(known::conjunction, {one_less, terms.make(length, {rest, fewer})})},
      {terms.make(nth, {zero, terms.cons(item, rest), item})},
      {terms.make(nth, {count, longer, item}),
       terms.make(known::conjunction, {one_less, terms.make(nth, {fewer, rest, item})})},
  };
}

class Linker {
 public:
  Linker(UnlinkedProgram& unlinked, Terms& terms, Diagnostics& diagnostics)
      : unlinked_(unlinked), program_(unlinked.program), terms_(terms), diagnostics_(diagnostics) {}

  void link() {
    for (const Module& module : program_.modules) {
      for (const std::size_t index : module.rules) {
        std::vector<Action>& actions = program_.rules[index].actions;
        for (Action& action : actions) {
          if (action.kind == Action::Kind::Specified) {
            resolve(action, module, &action == &actions.back());
          }
        }
      }
      check_module(module);
    }
    copy_modules(program_, diagnostics_);
    find_captures(unlinked_);
    collect_correspondence(unlinked_);
    guard_nonvar(unlinked_);
    guard_open_facts(unlinked_);
    guard_ties(unlinked_);
    build_knowledge();
    find_copies_that_show();
    check_queries();
  }

 private:
  void resolve(Action& action, const Module& caller, bool is_last) {
    const std::string signature = signature_of(terms_, action.term);
    const auto module = unlinked_.user_modules.find(signature_of(terms_, terms_.name(action.term)));
    const bool is_module = module != unlinked_.user_modules.end();
    if (is_module && caller.role != Role::Nested) {
      if (terms_.is_compound(action.term)) {
        diagnostics_.error(Diag::Invalid, action.location, "a module takes no arguments");
      } else if (!is_last) {
        diagnostics_.warning(Diag::Suspicious, action.location,
                             "MCAPL runs the later actions in place of this module's rules",
                             "make the call the last action of its rule");
      }
      action.kind = Action::Kind::Call;
      action.module = module->second;
    } else if (const auto found = unlinked_.specified.find(signature);
               found != unlinked_.specified.end()) {
      action.specification = found->second;
    } else if (is_module) {
      diagnostics_.warning(Diag::Suspicious, action.location,
                           "MCAPL throws when a nested rule calls a module");
    } else {
      diagnostics_.warning(Diag::UnknownName, action.location,
                           fmt::format("{} is neither a module nor a specified action", signature),
                           "MCAPL throws when it gets here; specify the action in init");
    }
  }

  void check_module(const Module& module) const {
    if (module.role == Role::Event && !program_.init) {
      diagnostics_.warning(Diag::Ignored, module.location,
                           "MCAPL never runs the event module of a program that has no init module",
                           "add: init module { }");
    }
    if (module.bad_goal_action) {
      diagnostics_.add(make_diagnostic(
          Diag::Unsupported, module.is_built_in() ? Severity::Error : Severity::Warning,
          *module.bad_goal_action,
          "MCAPL throws on an adopt or drop of more than a positive literal",
          "write adopt(p) + adopt(q)"));
    }
  }

  void build_knowledge() {
    for (const Rule& rule : library(program_.names)) {
      unlinked_.defined.insert(signature_of(terms_, rule.head));
      program_.knowledge.add(terms_, rule);
    }
    if (program_.init) {
      for (const Rule& rule : program_.modules[*program_.init].clauses) {
        program_.knowledge.add(terms_, rule);
      }
    }
  }

  void find_copies_that_show() {
    Rules clauses;
    std::vector<Term> pending;
    for (const Module& module : program_.modules) {
      for (const Rule& clause : module.clauses) {
        clauses.add(terms_, clause);
      }
      for (const std::size_t index : module.rules) {
        if (module.tries_all() || program_.rules[index].kind == ActionRule::Kind::ListAll) {
          pending.push_back(program_.rules[index].condition);
        }
      }
    }
    std::set<Term> counted;
    while (!pending.empty()) {
      const Term goal = pending.back();
      const Term name = terms_.name(goal);
      pending.pop_back();
      if (name == program_.names.within || (name <= known::last_goal && name != known::negation)) {
        append_all(pending, terms_.arguments(goal));
      } else if (counted.insert(name).second) {
        append_all(pending, transformed(clauses.named(name), &Rule::body));
      }
    }
    for (Module& module : program_.modules) {
      module.copies_show = std::ranges::any_of(module.clauses, [&](const Rule& clause) {
        return counted.contains(terms_.name(clause.head));
      });
    }
  }

  void check_queries() const {
    for (const auto& [signature, where] : unlinked_.queried) {
      const std::string_view name = signature;
      if (unlinked_.defined.contains(signature) || contains(supplied_predicates, name)) {
        continue;
      }
      if (contains(missing_predicates, name)) {
        diagnostics_.warning(Diag::UnknownName, where,
                             fmt::format("MCAPL does not have Prolog's {}, so it fails", signature),
                             "define it in the knowledge section");
      } else if (!unlinked_.inserts_anything) {
        diagnostics_.warning(Diag::UnknownName, where,
                             fmt::format("nothing ever makes {} true", signature));
      }
    }
  }

  UnlinkedProgram& unlinked_;
  Program& program_;
  Terms& terms_;
  Diagnostics& diagnostics_;
};

}  // namespace

Program link(UnlinkedProgram unlinked, Terms& terms, Diagnostics& diagnostics) {
  Linker(unlinked, terms, diagnostics).link();
  return std::move(unlinked.program);
}

}  // namespace doxa::bdi::goal
