#include "doxa/lang/bdi/goal/open_messages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/goal/queries.hpp"
#include "doxa/lang/bdi/goal/reach.hpp"

namespace doxa::bdi::goal {
namespace {

std::string stem_of(const Terms& terms, Term name) {
  const std::string_view text = terms.characters(name);
  return std::string(text.substr(0, text.find_last_not_of("0123456789") + 1));
}

/// The names of the variables in a part of the message that nothing binds.
std::vector<Term> open_names(const Terms& terms, const Sending& sending, Term part) {
  std::vector<Term> names = transformed(
      variables_in(terms, part), [&](Term each) { return sending.names[terms.index(each)]; });
  std::erase(names, no_term);
  return names;
}

bool has_name(std::span<const Term> names) {
  return std::ranges::any_of(names, [](Term name) { return name != known::none; });
}

class Collector {
 public:
  explicit Collector(UnlinkedProgram& unlinked)
      : unlinked_(unlinked), program_(unlinked.program), terms_(program_.names.terms) {}

  void collect() {
    copies_.resize(program_.rules.size());
    for (const ModuleCopy& copy : program_.copies) {
      for (const std::size_t rule : copy.rules) {
        ++copies_[rule];
      }
    }
    for (const Module& module : program_.modules) {
      if (module.role != Role::Nested) {
        visit(module, {});
      }
    }
    for (std::size_t i = 0; i < program_.specifications.size(); ++i) {
      const Specification& each = program_.specifications[i];
      if (!patterns_in(each.precondition).empty()) {
        add_reading(each.precondition, each.names, names_around(program_, i));
      }
    }
    std::vector<Sending*> open;
    for (Sending& each : program_.correspondence.sendings) {
      if (contains(open_names(terms_, each, each.message), known::none)) {
        open.push_back(&each);
      }
    }
    for (Sending* each : open) {
      each->has_twin = each->has_twin || std::ranges::any_of(open, [&](const Sending* other) {
                         return other != each && could_match(terms_, each->message, other->message);
                       });
    }
  }

 private:
  /// What a rule has from its own condition and from those around it.
  struct Scope {
    std::set<Term> bound;
    std::vector<Term> patterns;
  };

  std::vector<Term> patterns_in(Term query) const {
    std::vector<Term> found;
    for (const Term test : tests_of(terms_, query)) {
      const Term literal = literal_of(program_.names, test);
      if (literal != test && terms_.is(literal, program_.names.received, 2)) {
        found.push_back(terms_.argument(literal, 1));
      }
    }
    return found;
  }

  /// Returns the names that the module's rules use.
  std::set<Term> visit(const Module& module, const Scope& outer) {
    std::set<Term> all;
    for (const std::size_t index : module.rules) {
      ActionRule& rule = program_.rules[index];
      const std::vector<Term> patterns = patterns_in(rule.condition);
      const Term binders = terms_.tuple(binders_of(program_.names, rule.condition));
      Scope scope = outer;
      scope.bound.merge(names_in(terms_, binders, rule.names));
      append_all(scope.patterns, patterns);
      std::set<Term> used = names_in(terms_, rule.kept, rule.names);
      for (Action& action : rule.actions) {
        if (action.kind == Action::Kind::Nested) {
          used.merge(visit(program_.modules[action.module], scope));
        } else if (action.is_message()) {
          add_sending(action, index, scope);
        }
      }
      if (!patterns.empty()) {
        add_reading(rule.condition, rule.names, used).is_listed =
            rule.kind == ActionRule::Kind::ListAll;
      }
      all.merge(used);
    }
    return all;
  }

  void add_sending(Action& action, std::size_t rule, const Scope& scope) {
    const Term force = terms_.argument(action.term, 1);
    const Term message = program_.names.with_mood(force, terms_.argument(action.term, 2));
    action.sending = program_.correspondence.sendings.size();
    program_.correspondence.sendings.push_back(
        {.force = force,
         .message = message,
         .names =
             transformed(program_.rules[rule].names,
                         [&](Term name) { return scope.bound.contains(name) ? no_term : name; }),
         .meets_itself = std::ranges::any_of(
             scope.patterns, [&](Term each) { return could_match(terms_, each, message); }),
         .has_twin = copies_[rule] > 1});
  }

  Reading& add_reading(Term query, const std::vector<Term>& names, std::set<Term> used) {
    for (const NamedClause* clause : reach_of(unlinked_, query).clauses) {
      used.insert(clause->names.begin(), clause->names.end());
    }
    used.erase(known::none);
    Reading made{.patterns = patterns_in(query), .names = names};
    for (const Term name : used) {
      made.stems.insert(stem_of(terms_, name));
    }
    return program_.correspondence.readings.emplace_back(std::move(made));
  }

  const UnlinkedProgram& unlinked_;
  Program& program_;
  Terms& terms_;
  std::vector<std::size_t> copies_;  ///< How many there are of each rule.
};

/// Whether a name in this part of the message can show, once the pattern has matched it.
bool shows_name(const Terms& terms, const Sending& sending, Term part, const Reading& reading,
                Term pattern) {
  const std::vector<Term> names = open_names(terms, sending, part);
  if (names.empty()) {
    return false;
  }
  const Term met = terms.is_variable(pattern) ? reading.names[terms.index(pattern)] : known::none;
  if (terms.is_variable(part)) {
    return names[0] != known::none && names[0] != met &&
           reading.stems.contains(stem_of(terms, names[0]));
  }
  if (terms.is_variable(pattern)) {
    return met != known::none;  // Its value would carry the names to other places.
  }
  const std::span<const Term> parts = terms.arguments(part);
  for (std::size_t i = 0; i < std::min(parts.size(), terms.arguments(pattern).size()); ++i) {
    if (shows_name(terms, sending, parts[i], reading, terms.argument(pattern, i))) {
      return true;
    }
  }
  return false;
}

/// The message with the names of its open variables, and one variable for all values.
Term spelling_of(Terms& terms, const Sending& sending) {
  return rewrite(terms, sending.message, [&](Term part) {
    if (!terms.is_variable(part)) {
      return terms.is_ground(part) ? part : no_term;
    }
    const Term name = sending.names[terms.index(part)];
    return name == no_term ? terms.variable(0) : terms.tuple({name});
  });
}

/// Messages are equal, and in order, by their text. A name sorts before a list, and `_` after it.
bool is_rival(Terms& terms, const Sending& named, const Sending& other) {
  const auto predicate_of = [&](const Sending& each) {
    const bool has_mood = terms.characters(each.force) != "tell";
    return terms.name(has_mood ? terms.argument(each.message, 0) : each.message);
  };
  const auto is_open_or_list = [&](Term part) {
    return terms.is_variable(part) || part == known::nil || terms.is_cons(part);
  };
  return named.force == other.force && predicate_of(named) == predicate_of(other) &&
         !subterms_if(terms, other.message, is_open_or_list).empty() &&
         spelling_of(terms, named) != spelling_of(terms, other);
}

[[noreturn]] void refuse(std::string_view why, std::string hint) {
  throw Fault::error(
      fmt::format("MCAPL goes by the name of a message's unbound variable, and doxa cannot follow "
                  "that where {}",
                  why),
      {}, std::move(hint));
}

}  // namespace

void collect_correspondence(UnlinkedProgram& unlinked) {
  Collector(unlinked).collect();
}

void check_open_message(Terms& terms, const Correspondence& all, const Sending& sending,
                        Term values, bool is_repeat) {
  for (const Term variable : variables_in(terms, sending.message)) {
    const Term value = terms.argument(values, terms.index(variable));
    const bool is_its_own =
        terms.is_variable(value) && sending.names[terms.index(variable)] != no_term;
    if (!terms.is_ground(value) && !is_its_own) {
      refuse("the variable comes from a condition", "give it a value, or write _");
    }
  }
  const bool is_named = has_name(open_names(terms, sending, sending.message));
  const auto is_its_rival = [&](const Sending& other) { return is_rival(terms, sending, other); };
  if ((is_repeat && sending.has_twin) ||
      (is_named && std::ranges::any_of(all.sendings, is_its_rival))) {
    refuse("the like is sent from another place", "send it from one place");
  }
  if (sending.meets_itself) {
    refuse("the rule that sends the message also tests for it", "send a name in its place");
  }
  for (const Reading& reading : all.readings) {
    const std::vector<Term> matches = filtered(
        reading.patterns, [&](Term each) { return could_match(terms, each, sending.message); });
    if (matches.empty()) {
      continue;
    }
    if (reading.is_listed || (is_named ? reading.patterns : matches).size() > 1) {
      refuse("a condition lists the message, or tests for more than one",
             "send a name in its place");
    }
    if (shows_name(terms, sending, sending.message, reading, matches[0])) {
      refuse("a test for the message has a namesake, or takes the structure around it",
             "write _, and spell the message out in each test");
    }
  }
}

}  // namespace doxa::bdi::goal
