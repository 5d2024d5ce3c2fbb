#include "doxa/lang/bdi/goal/linker.hpp"

#include <fmt/core.h>

#include <array>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/term_set.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

constexpr std::string_view supplied_predicates[] = {"percept/1", "received/2", "sent/2", "me/1",
                                                    "agent/1"};
/// Prolog has these. To let them fail like any unknown predicate would give wrong verdicts.
constexpr std::string_view missing_predicates[] = {
    "aggregate_all/3", "append/3",  "assert/1",  "asserta/1",  "assertz/1",   "atom/1",
    "atomic/1",        "bagof/3",   "between/3", "call/1",     "delete/3",    "ground/1",
    "integer/1",       "is_list/1", "last/2",    "max_list/2", "memberchk/2", "min_list/2",
    "msort/2",         "nth1/3",    "number/1",  "once/1",     "random/1",    "retract/1",
    "reverse/2",       "select/3",  "setof/3",   "sort/2",     "subtract/3",  "succ/2",
    "sum_list/2",      "var/1",     "write/1"};

std::vector<Rule> library(Terms& terms) {
  const Term item = terms.variable(0);
  const Term rest = terms.variable(1);
  const Term count = terms.variable(2);
  const Term fewer = terms.variable(3);
  const Term longer = terms.cons(terms.variable(4), rest);
  const Term zero = terms.number(0);
  const Term length = terms.atom("length");
  const Term nth = terms.atom("nth0");
  const Term one_more =
      terms.make(known::equate,
                 {count, calculate(terms, terms.atom("+"), std::array{fewer, terms.number(1)})});
  return {
      {terms.make(terms.atom("member"), {item, rest}), terms.make(known::member, {item, rest})},
      {terms.make(terms.atom("nonvar"), {item}), terms.make(known::is_bound, {item})},
      {terms.make(length, {known::nil, zero})},
      {terms.make(length, {longer, count}),
       terms.make(known::conjunction, {terms.make(length, {rest, fewer}), one_more})},
      {terms.make(nth, {zero, terms.cons(item, rest), item})},
      {terms.make(nth, {count, longer, item}),
       terms.make(known::conjunction, {terms.make(nth, {fewer, rest, item}), one_more})},
  };
}

class Linker {
 public:
  Linker(UnlinkedProgram& unlinked, Terms& terms, Diagnostics& diagnostics)
      : unlinked_(unlinked), program_(unlinked.program), terms_(terms), diagnostics_(diagnostics) {}

  void link() {
    for (std::size_t i = 0; i < program_.specifications.size(); ++i) {
      const Specification& specification = program_.specifications[i];
      specified_[{specification.module, signature_of(terms_, specification.head)}].push_back(i);
    }
    for (ActionRule& rule : program_.rules) {
      for (Action& action : rule.actions) {
        if (action.kind == Action::Kind::Specified) {
          resolve(action, rule);
        }
      }
    }
    if (!program_.main) {
      program_.main = program_.modules.size();
      program_.modules.push_back(
          {.role = Role::Main, .head = terms_.atom("main"), .exit = Exit::Never});
    }
    build_rule_bases();
    check_queries();
  }

 private:
  void resolve(Action& action, ActionRule& rule) {
    const std::string signature = signature_of(terms_, action.term);
    auto found = specified_.find({rule.module, signature});
    if (found == specified_.end() && program_.init) {
      found = specified_.find({*program_.init, signature});
    }
    const auto module = unlinked_.user_modules.find(signature);
    const bool is_module = module != unlinked_.user_modules.end();
    if (is_module && found != specified_.end()) {
      diagnostics_.error(Diag::Duplicate, action.location,
                         fmt::format("{} is both a module and an action", signature));
    } else if (is_module) {
      action.kind = Action::Kind::Call;
      action.module = module->second;
      keep_goal_tests(action, rule);
    } else if (found != specified_.end()) {
      action.specifications = found->second;
    } else {
      diagnostics_.error(Diag::UnknownName, action.location,
                         fmt::format("{} is neither a module nor a specified action", signature),
                         "specify it in the actionspec section of this module or of init");
    }
  }

  void keep_goal_tests(const Action& call, ActionRule& rule) {
    const Focus focus = program_.modules[call.module].focus;
    if (focus != Focus::Select && focus != Focus::Filter) {
      return;
    }
    if (rule.condition.goal_tests == known::nil) {
      diagnostics_.error(Diag::Invalid, call.location,
                         "this module focuses on a goal, but the rule tests none",
                         "call it from a rule whose own condition has goal or a-goal");
    }
    std::vector<Term> kept = terms_.copy_arguments(rule.kept);
    for (const Term variable : variables_in(terms_, rule.condition.goal_tests)) {
      kept[terms_.index(variable)] = variable;
    }
    rule.kept = terms_.tuple(kept);
  }

  void build_rule_bases() {
    std::vector<Rule> clauses =
        transformed(terms_.arguments(make_set(terms_, unlinked_.known_facts)),
                    [](Term fact) { return Rule{fact}; });
    append_all(clauses, unlinked_.known_rules);
    for (const Rule& rule : library(terms_)) {
      const std::string signature = signature_of(terms_, rule.head);
      unlinked_.queried.erase(signature);
      if (!unlinked_.defined.contains(signature)) {
        clauses.push_back(rule);
      }
    }
    for (const Rule& rule : clauses) {
      program_.knowledge.add(terms_, rule);
      program_.belief_rules.add(terms_, rule);
    }
    for (const Rule& rule : unlinked_.believed_rules) {
      program_.belief_rules.add(terms_, rule);
    }
  }

  void check_queries() const {
    for (const auto& [signature, where] : unlinked_.queried) {
      const std::string_view name = signature;
      if (unlinked_.defined.contains(signature) || contains(supplied_predicates, name)) {
        continue;
      }
      if (contains(missing_predicates, name)) {
        diagnostics_.error(Diag::Unsupported, where,
                           fmt::format("doxa does not have Prolog's {}", signature),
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
  std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> specified_;
};

}  // namespace

Program link(UnlinkedProgram unlinked, Terms& terms, Diagnostics& diagnostics) {
  Linker(unlinked, terms, diagnostics).link();
  return std::move(unlinked.program);
}

}  // namespace doxa::bdi::goal
