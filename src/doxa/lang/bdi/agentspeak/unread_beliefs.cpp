// Liveness, as compilers compute it for variables (Kildall, POPL 1973), with the numbers that are
// known now carried through the calls to come. From `!round(4)` a plan that reads `move(N, _)` and
// calls `!round(N + 1)` while `N < 6` reads only the moves 4 and 5. Any literal in code counts as a
// read, and so does a change of belief, which takes a cycle only if it changes something. A read is
// left out if the same plan abolishes the predicate before it.
//
// A belief that is told again makes an event only if it had been dropped. No plan takes that event,
// and the conditions that are tested upon it were tested when the live beliefs last changed.
#include "doxa/lang/bdi/agentspeak/unread_beliefs.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/unread_values.hpp"
#include "doxa/lang/bdi/terms/arithmetic.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// Past this many different calls of one name, their numbers are no longer followed.
constexpr std::size_t most_calls = 32;
/// These depend on nothing but their arguments and the beliefs.
constexpr std::string_view steady_actions[] = {".count", ".length", ".member",  ".findall",
                                               ".empty", ".nth",    ".my_name", ".ground"};

}  // namespace

std::unordered_set<Term> counted_beliefs(const Forms& forms, const std::vector<Term>& clauses) {
  const Terms& terms = forms.terms;
  std::unordered_set<Term> counted;
  std::unordered_set<Term> others;
  for (const Term clause : clauses) {
    if (forms.is_plan(clause) && !forms.is_goal(forms.plan(clause).trigger)) {
      others.insert(terms.name(forms.positive(forms.operand(forms.plan(clause).trigger))));
    }
    for (const Term literal : subterms_if(
             terms, clause, [&](Term each) { return terms.is(each, known::annotated, 2); })) {
      const Term notes = terms.annotations(literal);
      const Term sender = forms.part(forms.part(notes, 0), 0);
      const bool only_counts =
          notes == forms.terms.list(std::array{forms.make("source", {sender})}) &&
          terms.is_variable(sender) && occurrences(forms, sender, clause) == 1;
      (only_counts ? counted : others).insert(terms.name(forms.positive(literal)));
    }
  }
  std::erase_if(counted, [&](Term name) { return others.contains(name); });
  return counted;
}

/// Collects what some code may read. Values are a tuple with a number, or else anything, for each
/// variable.
class UnreadBeliefs::Walk : private Forms {
 public:
  explicit Walk(const UnreadBeliefs& program) : Forms(program.terms), program_(program) {}

  void read_plan(Term packed, Term values) {
    const Plan own = plan(packed);
    read(own.context, values);
    if (may_hold(own.context, values)) {
      read(own.body, values);
    }
  }

  void read(Term code, Term values) {
    if (terms.is_cons(code)) {
      const std::size_t before = cleared_.size();
      for (; terms.is_cons(code); code = part(code, 1)) {
        read(part(code, 0), values);
      }
      cleared_.resize(before);
    }
    if (is_deed(code)) {
      read_deed(code, values);
    } else if (terms.kind(code) >= TermKind::Atom) {
      if (is_literal(code) && code == positive(code)) {
        read_literal(code, values);
      }
      for (const Term each : terms.arguments(code)) {
        read(each, values);
      }
    }
  }

  std::vector<Term> finish() {
    while (!calls_.empty()) {
      const auto [literal, is_goal, is_wide] = calls_.back();
      calls_.pop_back();
      is_wide_ = is_wide;
      for (const Term clause : clauses_for(literal, is_goal)) {
        const Term head = is_goal ? operand(plan(clause).trigger) : part(clause, 0);
        if (const Term values = values_for(clause, positive(head), literal); values != no_term) {
          is_goal ? read_plan(clause, values) : read(part(clause, 1), values);
        }
      }
    }
    sort_unique(reads_);
    return std::move(reads_);
  }

 private:
  struct Call {
    Term literal = no_term;
    bool is_goal = false;
    bool is_wide = false;

    bool operator==(const Call&) const = default;
  };

  std::span<const Term> clauses_for(Term literal, bool is_goal) const {
    const auto& all = is_goal ? program_.plans_ : program_.rules_;
    const auto found = all.find(terms.name(literal));
    return found == all.end() ? std::span<const Term>() : found->second;
  }

  /// A number, or no_term.
  Term value_of(Term term, Term values) const {
    const Term value = terms.is_variable(term) ? part(values, terms.index(term)) : term;
    if (terms.kind(value) == TermKind::Arithmetic && value == term &&
        (name(term) == "+" || name(term) == "-" || name(term) == "*")) {
      const auto operands =
          transformed(terms.arguments(term), [&](Term each) { return value_of(each, values); });
      return contains(operands, no_term)
                 ? no_term
                 : value_of(calculate(terms, terms.name(term), operands), values);
    }
    return terms.is_number(value) && std::isfinite(terms.value(value)) ? value : no_term;
  }

  /// The literal with its arguments left open, but for those that are known to be numbers.
  Term pattern_of(Term literal, Term values, bool is_wide) const {
    return terms.make(terms.name(literal), transformed(terms.arguments(literal), [&](Term each) {
                        const Term value = is_wide ? no_term : value_of(each, values);
                        return value == no_term ? terms.variable(0) : value;
                      }));
  }

  /// no_term if the head does not fit.
  Term values_for(Term clause, Term head, Term literal) const {
    if (!could_match(terms, head, literal)) {
      return no_term;
    }
    std::vector<Term> values(terms.variables(clause), known::none);
    for (std::size_t i = 0; i < terms.arguments(head).size(); ++i) {
      if (terms.is_variable(part(head, i)) && terms.is_number(part(literal, i))) {
        values[terms.index(part(head, i))] = part(literal, i);
      }
    }
    return terms.tuple(values);
  }

  bool may_hold(Term condition, Term values) const {
    if (terms.name(condition) == known::conjunction) {
      return std::ranges::all_of(terms.arguments(condition),
                                 [&](Term each) { return may_hold(each, values); });
    }
    const Term relation = terms.name(condition);
    const bool compares = relation >= known::identical && relation <= known::at_least;
    const Term left = compares ? value_of(part(condition, 0), values) : no_term;
    const Term right = compares ? value_of(part(condition, 1), values) : no_term;
    return left == no_term || right == no_term ||
           satisfies_relation(relation, compare(left, right));
  }

  void call(Term literal, Term values, bool is_goal) {
    if (clauses_for(literal, is_goal).empty()) {
      return;
    }
    std::vector<Call>& made = made_[terms.name(literal)];
    const Call next{pattern_of(literal, values, is_wide_ || made.size() >= most_calls), is_goal,
                    is_wide_};
    if (!contains(made, next)) {
      made.push_back(next);
      calls_.push_back(next);
    }
  }

  void read_literal(Term literal, Term values) {
    call(literal, values, false);
    if (!contains(cleared_, pattern_of(literal, values, true))) {
      reads_.push_back(pattern_of(literal, values, is_wide_));
    }
  }

  void read_deed(Term step, Term values) {
    const std::string_view kind = sign(step);
    const Term subject = operand(step);
    if (program_.unheeded_deeds_.contains(step)) {
      return;
    }
    if (program_.clearing_deeds_.contains(step)) {
      cleared_.push_back(pattern_of(part(subject, 0), values, true));
      return;
    }
    if (kind == "!" || kind == "!!") {
      call(positive(subject), values, true);
      read(terms.tuple({terms.tuple(parts(positive(subject))), terms.annotations(subject)}),
           values);
      return;
    }
    if (kind == "-+" || kind == "for") {
      // One replaces any belief of the predicate, and the other keeps its place among them.
      const bool was_wide = std::exchange(is_wide_, true);
      read(kind == "for" ? part(subject, 0) : subject, values);
      is_wide_ = was_wide;
    }
    read(subject, values);
  }

  const UnreadBeliefs& program_;
  std::vector<Term> reads_;
  std::vector<Term> cleared_;  ///< The predicates that the deeds so far have abolished.
  std::vector<Call> calls_;    ///< Yet to be followed.
  std::unordered_map<Term, std::vector<Call>> made_;
  bool is_wide_ = false;
};

UnreadBeliefs::UnreadBeliefs(const Forms& forms, const std::vector<Term>& clauses,
                             const std::function<bool(Term)>& is_called)
    : Forms(forms) {
  for (const Term clause : filtered(clauses, [&](Term each) { return is_rule(each); })) {
    rules_[terms.name(positive(part(clause, 0)))].push_back(clause);
  }
  std::vector<Term> lasting;
  for (const Term clause : filtered(clauses, [&](Term each) { return is_plan(each); })) {
    const Term trigger = plan(clause).trigger;
    const Term subject = terms.name(positive(operand(trigger)));
    (sign(trigger) == "+!" && is_called(subject) ? plans_[subject] : lasting).push_back(clause);
    if (!is_goal(trigger)) {
      triggers_.insert(subject);
    }
    read_body(clause);
  }
  Walk walk(*this);
  for (const Term clause : lasting) {
    walk.read_plan(clause, known::tuple);
  }
  for (const Term pattern : walk.finish()) {
    lasting_reads_[terms.name(pattern)].push_back(pattern);
  }
}

void UnreadBeliefs::read_body(Term clause) {
  const std::vector<Term> body = terms.elements(plan(clause).body);
  const auto is_plain = [&](Term term) {
    return !terms.has_arithmetic(term) && is_literal(term) && terms.bare(term) == positive(term);
  };
  const auto is_free = [&](Term each) {
    return terms.is_variable(each) && occurrences(*this, each, clause) == 1;
  };
  for (auto step = body.begin(); step != body.end(); ++step) {
    const Term call = sign(*step) == "internal" ? operand(*step) : Term{known::none};
    const Term first = part(call, 0);
    if (is(call, ".abolish", 1) && is_plain(first) && first == positive(first) &&
        std::ranges::all_of(terms.arguments(first), is_free)) {
      clearing_deeds_.insert(*step);
    }
    const Term query = part(call, 1);
    const Term list = part(call, 2);
    if (is(call, ".findall", 3) && is_plain(query) && !name(positive(query)).starts_with('.') &&
        !rules_.contains(terms.name(positive(query))) && !terms.has_arithmetic(first) &&
        terms.is_variable(list)) {
      std::size_t uses = 1;
      for (auto later = step + 1; later != body.end(); ++later) {
        uses += only_prints(*this, *later) ? std::ranges::count(parts(operand(*later)), list) : 0;
      }
      if (uses == occurrences(*this, list, clause) && !has_loop(*this, clause)) {
        unheeded_deeds_.insert(*step);
      }
    }
  }
}

bool UnreadBeliefs::can_serve(const Forms& forms, const std::vector<Term>& clauses) {
  const Terms& terms = forms.terms;
  const auto is_unsteady = [&](Term each) {
    const std::string_view name =
        terms.kind(each) < TermKind::Atom ? "" : terms.characters(terms.name(each));
    return !terms.is_cons(each) && !contains(steady_actions, name) &&
           (name.find('.') != std::string_view::npos || name == "$java");
  };
  bool has_condition = false;
  for (const Term call : subterms_if(terms, forms.terms.tuple(clauses),
                                     [&](Term each) { return forms.name(each) == ".wait"; })) {
    const Term awaited = forms.part(call, 0);
    if (terms.is_number(awaited) || terms.kind(awaited) == TermKind::Arithmetic) {
      continue;
    }
    if (terms.is_variable(forms.positive(awaited)) || forms.is_string(awaited) ||
        forms.is_event(awaited) || !subterms_if(terms, awaited, is_unsteady).empty()) {
      return false;
    }
    has_condition = true;
  }
  return !has_condition || std::ranges::none_of(clauses, [&](Term clause) {
    return forms.is_rule(clause) && !subterms_if(terms, clause, is_unsteady).empty();
  });
}

std::vector<Term> UnreadBeliefs::numbers_in(Term term) const {
  return transformed(terms.arguments(term),
                     [&](Term each) { return terms.is_number(each) ? each : Term{known::none}; });
}

const std::vector<Term>& UnreadBeliefs::reads_of(Term code, Term values) const {
  const Term numbers = terms.tuple(numbers_in(values));
  return reads_.get(terms.tuple({code, numbers}), [&] {
    Walk walk(*this);
    walk.read(code, numbers);
    return walk.finish();
  });
}

std::vector<const std::vector<Term>*> UnreadBeliefs::reads_ahead(const MentalState& state) const {
  const Circumstance& c = state.circumstance;
  std::vector<const std::vector<Term>*> all;
  const auto add = [&](Term code, Term values) { all.push_back(&reads_of(code, values)); };
  for (const std::vector<Event*>& queue : {c.all_events(), c.suspended_events}) {
    for (const Event* event : queue) {
      if (const Term goal = positive(operand(event->trigger)); sign(event->trigger) == "+!") {
        add(deed("!", terms.make(terms.name(goal), numbers_in(goal))), known::tuple);
      }
    }
  }
  for (const Errand& listener : c.listeners) {
    add(listener.subject, known::tuple);
  }
  for (const Intention* intention : c.live_intentions()) {
    for (const IntendedMeans* means : intention->stack) {
      const bool has_begun = is_waiting(*this, *means) || (means->unifier.call != known::none &&
                                                           sign(part(means->deeds, 0)) == "!");
      add(has_begun ? part(means->deeds, 1) : means->deeds,
          means->loops.empty() ? means->unifier.values : Term{known::tuple});
      for (const Term loop : means->loops) {
        add(deed("for", terms.tuple({part(loop, 0), part(loop, 1)})), known::tuple);
      }
    }
  }
  return all;
}

bool UnreadBeliefs::forget(MentalState& state, const std::vector<Term>& watched) const {
  if (std::ranges::any_of(watched, [&](Term each) { return terms.is_variable(positive(each)); })) {
    return false;
  }
  std::optional<std::vector<const std::vector<Term>*>> ahead;
  const auto is_unread = [&](Term belief) {
    const Term core = positive(belief);
    if (is_rule(belief) || !terms.is_settled(belief) || terms.bare(belief) != core ||
        holds_cell(*this, state, belief)) {
      return false;
    }
    const auto has_reader = [&](const std::vector<Term>* patterns) {
      return std::ranges::any_of(*patterns, [&](Term each) {
        return terms.name(each) == terms.name(core) && could_match(terms, each, core);
      });
    };
    const auto lasting = lasting_reads_.find(terms.name(core));
    if (triggers_.contains(terms.name(core)) ||
        (lasting != lasting_reads_.end() && has_reader(&lasting->second)) ||
        contains(annotations(belief), source("percept"))) {
      return false;
    }
    if (!ahead) {
      ahead = reads_ahead(state);
      ahead->push_back(&reads_of(terms.tuple(watched), known::tuple));
    }
    return std::ranges::none_of(*ahead, has_reader);
  };
  const std::vector<Term> kept = filtered(state.beliefs, std::not_fn(is_unread));
  return std::exchange(state.beliefs, kept).size() != kept.size();
}

}  // namespace doxa::bdi::agentspeak
