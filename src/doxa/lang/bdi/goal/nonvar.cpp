// MCAPL's rule for nonvar(T) fails only if the variable that is called T is tied to another without
// a value. That is its argument, unless the search has met the name before and the rule is renamed.
// What the search has met depends on its failed attempts, so there doxa has a fault.

#include <algorithm>

#include "doxa/lang/bdi/goal/reach.hpp"

namespace doxa::bdi::goal {
namespace {

/// The arguments for which MCAPL's answer may not be Prolog's.
enum class Doubt { None, Unbound, Any };

class NonvarGuards {
 public:
  explicit NonvarGuards(UnlinkedProgram& unlinked)
      : unlinked_(unlinked), program_(unlinked.program), terms_(program_.names.terms) {}

  void place() {
    for (ActionRule& rule : program_.rules) {
      const Doubt doubt = assess(rule.condition, names_in(terms_, rule.condition, rule.names));
      rule.condition = guarded(rule.condition, rule.names, doubt);
    }
    for (std::size_t i = 0; i < program_.specifications.size(); ++i) {
      Specification& each = program_.specifications[i];
      const Doubt doubt = assess(each.precondition, names_around(program_, i));
      each.precondition = guarded(each.precondition, each.names, doubt);
    }
    for (const Module& module : program_.modules) {
      for (const Term literals : module.goals) {
        assess(terms_.make(known::conjunction, terms_.arguments(literals)), {});
      }
    }
    // A property or an adopted goal can ask for any predicate.
    for (const auto& [predicate, clauses] : unlinked_.clauses) {
      assess(predicate, {});
    }
    auto names = unlinked_.clause_names.begin();
    for (Module& module : program_.modules) {
      for (Rule& clause : module.clauses) {
        clause.body = guarded(clause.body, *names++, doubts_[terms_.name(clause.head)]);
      }
    }
  }

 private:
  /// Also raises the doubt of each predicate that the query leads to.
  Doubt assess(Term query, const std::set<Term>& names) {
    const Reach reach = reach_of(unlinked_, query);
    if (!reach.predicates.contains(nonvar_)) {
      return Doubt::None;
    }
    const auto has_name = [&](const NamedClause* clause) {
      return clause->head != known::none && contains(clause->names, name_);
    };
    const auto goes_on = [&](const NamedClause* clause) { return goes_on_after(clause->body); };
    Doubt doubt = Doubt::None;
    if (names.contains(name_) || std::ranges::any_of(reach.clauses, has_name)) {
      doubt = Doubt::Any;
    } else if (reach.predicates.contains(member_) || goes_on_after(query) ||
               std::ranges::any_of(reach.clauses, goes_on)) {
      doubt = Doubt::Unbound;  // These leave a T behind, but one that has a value.
    }
    for (const Term predicate : reach.predicates) {
      doubts_[predicate] = std::max(doubts_[predicate], doubt);
    }
    return doubt;
  }

  /// Whether a rule can be tried after a nonvar has succeeded.
  bool goes_on_after(Term query) const {
    const Term connective = terms_.name(query);
    if (connective != known::conjunction && connective != known::disjunction &&
        connective != known::negation) {
      return false;
    }
    bool has_asked = false;
    bool may_be_put_off = false;
    for (const Term part : terms_.arguments(query)) {
      const Reach reach = reach_of(unlinked_, part);
      const bool tries_rule = !reach.clauses.empty();
      if (goes_on_after(part) || (has_asked && tries_rule)) {
        return true;
      }
      if (terms_.name(part) == known::negation) {
        may_be_put_off = may_be_put_off || tries_rule;
      } else if (connective == known::conjunction && reach.predicates.contains(nonvar_)) {
        has_asked = true;
      }
    }
    return has_asked && may_be_put_off;
  }

  Term guarded(Term query, std::span<const Term> names, Doubt doubt) const {
    return rewrite(terms_, query, [&](Term test) {
      const Term literal = literal_of(program_.names, test);
      if (!terms_.is(literal, nonvar_, 1)) {
        return terms_.name(test) <= known::last_goal && terms_.is_compound(test) ? no_term : test;
      }
      const Term argument = terms_.argument(literal, 0);
      if (doubt != Doubt::Any && terms_.is_variable(argument) &&
          names[terms_.index(argument)] == known::none) {
        return terms_.make(nonvar_, {terms_.number(0)});  // MCAPL ties nothing to a `_`.
      }
      if (doubt == Doubt::None) {
        return test;
      }
      const Term guard =
          terms_.make(program_.names.doubted, {argument, Terms::boolean(doubt == Doubt::Any)});
      return terms_.make(known::conjunction, {guard, test});
    });
  }

  const UnlinkedProgram& unlinked_;
  Program& program_;
  Terms& terms_;
  Term nonvar_ = terms_.atom("nonvar");
  Term member_ = terms_.atom("member");
  Term name_ = terms_.atom("T");
  std::map<Term, Doubt> doubts_;
};

}  // namespace

void guard_nonvar(UnlinkedProgram& unlinked) {
  if (unlinked.queried.contains("nonvar/1")) {
    NonvarGuards(unlinked).place();
  }
}

}  // namespace doxa::bdi::goal
