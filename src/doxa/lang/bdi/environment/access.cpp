#include "doxa/lang/bdi/environment/access.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi::env {
namespace {

template <typename Visit>
void for_each_effect(const Effects& effects, const Visit& visit) {
  for (const Effect& effect : effects) {
    visit(effect);
    for (const Effects& branch : effect.branches) {
      for_each_effect(branch, visit);
    }
  }
}

template <typename Visit>
void for_each_clause(const Script& script, const Visit& visit) {
  for (const auto* clauses :
       {&script.starts, &script.percepts, &script.actions, &script.messages, &script.turns}) {
    std::ranges::for_each(*clauses, visit);
  }
}

/// Those that a query asks of the facts and rules. A cut counts as one.
std::vector<Term> literals_of(const Terms& terms, Term query) {
  const Term name = terms.name(query);
  if (name > known::last_goal || name == known::cut) {
    return {query};
  }
  const std::span<const Term> parts = terms.arguments(query);
  std::vector<Term> literals;
  if (name == known::find_all) {
    literals = literals_of(terms, parts[1]);
  } else if (name >= known::conjunction && name <= known::if_then_else) {
    for (const Term part : parts) {
      append_all(literals, literals_of(terms, part));
    }
  }
  return literals;
}

/// All its terms, as one.
Term whole_of(const Clause& clause, Terms& terms) {
  std::vector<Term> parts = {clause.head, clause.guard, clause.shown};
  for_each_effect(clause.effects,
                  [&](const Effect& effect) { append_all(parts, {effect.term, effect.query}); });
  std::erase(parts, no_term);
  return terms.tuple(parts);
}

std::size_t occurrences_in(const Terms& terms, Term whole, Term variable) {
  std::size_t count = 0;
  for (; terms.is_cons(whole); whole = terms.argument(whole, 1)) {
    count += occurrences_in(terms, terms.argument(whole, 0), variable);
  }
  for (const Term part : terms.arguments(whole)) {
    count += occurrences_in(terms, part, variable);
  }
  return count + (whole == variable ? 1 : 0);
}

bool lists_agents(const Terms& terms, Term literal) {
  const Term name = terms.name(literal);
  return terms.kind(name) == TermKind::Atom &&
         (terms.characters(name) == "agent" || terms.characters(name) == membership_name);
}

class AccessReader {
 public:
  AccessReader(const Script& script, Terms& terms) : script_(script), terms_(terms) {}

  /// A rule is read as the call leaves it; one that recurs, as it is written.
  void add_query(Term query) {
    for (const Term literal : literals_of(terms_, query)) {
      const Term call = normalise(terms_, literal);
      if (contains(access.reads, call)) {
        continue;
      }
      access.reads.push_back(call);
      const bool recurs = contains(callers_, terms_.name(call));
      callers_.push_back(terms_.name(call));
      for (const Rule& rule : terms_.is_variable(call) ? std::span<const Rule>()
                                                       : script_.rules.named(terms_.name(call))) {
        if (rule.body != known::succeed && (recurs || could_match(terms_, rule.head, call))) {
          add_query(recurs ? rule.body : instance(rule.body, rule.head, call));
        }
      }
      callers_.pop_back();
    }
  }

  /// For the occasions whose head fits `subject`.
  void add_clause(const Clause& clause, Term subject) {
    if (!could_match(terms_, clause.head, subject)) {
      return;
    }
    access.can_happen = true;
    const auto bound = [&](Term part) { return instance(part, clause.head, subject); };
    add_query(bound(clause.guard));
    for_each_effect(clause.effects, [&](const Effect& effect) {
      add_query(bound(effect.query));
      if (effect.kind == Effect::Kind::Add || effect.kind == Effect::Kind::Remove) {
        access.writes.push_back(bound(effect.term));
      } else if (effect.kind == Effect::Kind::Send) {
        access.receivers.push_back(bound(Letter::unpack(terms_, effect.term).receiver));
      }
      access.refreshes = access.refreshes || effect.kind == Effect::Kind::Refresh;
    });
  }

  FactAccess access;

 private:
  /// `part` with those variables of `head` that `subject` gives a plain constant.
  Term instance(Term part, Term head, Term subject) {
    if (terms_.is_variable(head) && terms_.is_settled(subject) && !terms_.is_compound(subject)) {
      return rewrite(terms_, part, [&](Term each) { return each == head ? subject : no_term; });
    }
    const std::span<const Term> parts = terms_.arguments(head);
    if (terms_.kind(head) == TermKind::Structure && terms_.kind(subject) == TermKind::Structure &&
        terms_.is(subject, terms_.name(head), parts.size())) {
      for (std::size_t i = 0; i < parts.size(); ++i) {
        part = instance(part, parts[i], terms_.argument(subject, i));
      }
    }
    return part;
  }

  const Script& script_;
  Terms& terms_;
  std::vector<Term> callers_;
};

}  // namespace

Wording wording_of(const Script& script, Terms& terms) {
  Wording all{.terms = script.facts};
  all.terms.push_back(script.done);
  for (const Rule& rule : script.rules.all()) {
    if (rule.location.source != nullptr || !lists_agents(terms, rule.head)) {
      append_all(all.terms, {rule.head, rule.body});
    }
  }
  const auto add_letter = [&](Term packed) {
    const Letter letter = Letter::unpack(terms, packed);
    all.messages.push_back({letter.force, letter.content});
  };
  for_each_clause(script, [&](const Clause& clause) {
    all.terms.push_back(whole_of(clause, terms));
    for_each_effect(clause.effects, [&](const Effect& effect) {
      if (effect.kind == Effect::Kind::Send) {
        add_letter(effect.term);
      }
    });
  });
  for (const InputClause& input : script.inputs) {
    append_all(all.terms, input.items);
    append_all(all.terms, input.recipients);
    all.terms.push_back(input.guard);
    if (input.are_letters) {
      std::ranges::for_each(input.items, add_letter);
    }
  }
  all.makes_strings = !subterms_if(terms, terms.tuple(all.terms), [&](Term each) {
                         return terms.kind(each) == TermKind::String;
                       }).empty();
  return all;
}

FactAccess access_of(const Script& script, FactAccess::Occasion occasion, Term subject,
                     const Context& context) {
  using enum FactAccess::Occasion;
  Terms& terms = context.terms;
  const Term anything = terms.variable(0);
  AccessReader reader(script, terms);
  const auto add_clauses = [&](const std::vector<Clause>& clauses, Term head) {
    for (const Clause& clause : clauses) {
      if (clause.only_when_idle == (occasion == IdleTurn)) {
        reader.add_clause(clause, head);
      }
    }
  };
  if (occasion == Perceive) {
    add_clauses(script.percepts, context.self);
  } else if (occasion == Act) {
    add_clauses(script.actions, terms.tuple({context.self, subject}));
  } else if (occasion == Carry) {
    add_clauses(script.messages, terms.tuple({context.self, anything, anything, anything}));
  } else if (occasion == Query) {
    reader.add_query(subject);
  } else {
    add_clauses(script.turns, anything);
  }
  if (occasion == IdleTurn && script.done != known::fail) {
    reader.access.can_happen = true;
    reader.add_query(script.done);
  }
  return std::move(reader.access);
}

Exposure::Exposure(const Script& script, Terms& terms) : terms_(terms) {
  for (const Rule& rule : script.rules.all()) {
    add_query(rule.body, terms.tuple({rule.head, rule.body}), no_term, true);
  }
  for_each_clause(script, [&](const Clause& clause) {
    const Term whole = whole_of(clause, terms);
    const Term own = terms.is_compound(clause.head) ? terms.argument(clause.head, 0) : clause.head;
    add_query(clause.guard, whole, own, clause.shown == no_term);
    add_effects(clause.effects, whole, own);
  });
  for (const InputClause& input : script.inputs) {
    add_query(input.guard, terms.tuple({terms.tuple(input.items), input.guard}), no_term, false);
    depends_on_order_ = depends_on_order_ || input.are_letters;
  }
}

void Exposure::add_effects(const Effects& effects, Term whole, Term own) {
  for_each_effect(effects, [&](const Effect& effect) {
    add_query(effect.query, whole, own, effect.kind == Effect::Kind::If);
  });
}

void Exposure::add_query(Term query, Term whole, Term own, bool takes_first) {
  const auto hands_on = [&](Term argument) {
    return std::ranges::any_of(variables_in(terms_, argument), [&](Term variable) {
      return variable != own && occurrences_in(terms_, whole, variable) > 1;
    });
  };
  for (const Term literal : literals_of(terms_, query)) {
    reveals_all_facts_ = reveals_all_facts_ || terms_.is_variable(literal);
    depends_on_order_ = depends_on_order_ || literal == known::cut || terms_.is_variable(literal);
    const std::span<const Term> arguments = terms_.arguments(literal);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (!hands_on(arguments[i])) {
        continue;
      }
      places_.emplace(terms_.name(literal), i);
      // These are rules, which are tried in the order of the agents' declarations.
      if (lists_agents(terms_, literal)) {
        reveals_all_agents_ = true;
        depends_on_order_ = depends_on_order_ || takes_first;
      }
    }
  }
}

std::vector<Term> Exposure::revealed(Term world, const Context& context) const {
  if (reveals_all_agents_ || reveals_all_facts_) {
    return {context.agents.begin(), context.agents.end()};
  }
  std::vector<Term> parts;
  for (const Term fact : terms_.arguments(world)) {
    const std::span<const Term> arguments = terms_.arguments(fact);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (places_.contains({terms_.name(fact), i})) {
        parts.push_back(arguments[i]);
      }
    }
  }
  return parts;
}

}  // namespace doxa::bdi::env
