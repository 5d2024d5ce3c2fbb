// Adds and removes beliefs and rules.

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agentspeak/cycle.hpp"
#include "doxa/lang/bdi/agentspeak/live_search.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/agentspeak/tied_beliefs.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// A belief, or a rule whose annotations are moved to its head; with the source `self`, unless it
/// has one.
Term as_belief(const Forms& forms, Term written, bool needs_source = true) {
  const Term bare = forms.terms.bare(written);
  const bool is_rule = forms.is_rule(bare);
  const Term head =
      is_rule ? forms.annotate(forms.part(bare, 0), forms.annotations(written)) : written;
  const Term sourced = needs_source ? forms.own(head) : forms.annotate(head, {});
  return is_rule ? forms.terms.make(known::clause, {sourced, forms.activated(forms.part(bare, 1))})
                 : sourced;
}

Term with_head(Terms& terms, Term belief, Term head) {
  return terms.head(belief) == belief
             ? head
             : terms.make(known::clause, {head, terms.argument(belief, 1)});
}

}  // namespace

/// The plan for the event runs on top of the intention, except after ++ and --.
void Cycle::change_beliefs(std::string_view kind, Term literal) {
  Unifier& unifier = current().unifier;
  unifier.call = literal;
  if (is_plan(literal)) {
    run_effect([&] {
      return kind == "-" ? remove_plan(make(".remove_plan", {literal}))
                         : add_plan(make(".add_plan", {literal, make("self"),
                                                       make(kind == "+>" ? "end" : "begin")}));
    });
    return;
  }
  const Term belief = as_belief(*this, literal);
  const Term head = terms.head(belief);
  if (kind == "-+") {
    const Term core = positive(head);
    const Word used = terms.variables(unifier.pack(terms));
    Term any =
        terms.make(terms.name(core), transformed(indices_below<Word>(terms.arguments(core).size()),
                                                 [&](Word i) { return terms.variable(used + i); }));
    any = core == terms.core(head) ? any : terms.make(known::negated, {any});
    const Term pattern = with_annotations(in_namespace(terms.space(head), any), annotations(head));
    if (const Term old = remove_belief(with_head(terms, belief, pattern), nullptr);
        old != no_term) {
      post(event("-", old));
    }
  }
  const bool removes = kind == "-" || kind == "--";
  const bool is_own_event =
      kind != "++" && kind != "--" && !program_.options.settings.has_new_focus;
  Term changed = no_term;
  if (removes) {
    Unifier forgotten = unifier;
    changed = remove_belief(belief, is_own_event ? &unifier : &forgotten);
  } else {
    changed = add_belief(belief, kind == "+>");
    tell([&] {
      return fmt::format(
          is_rule(belief) ? fmt::runtime("adds the rule {}") : fmt::runtime("now believes {}"),
          shown(literal));
    });
  }
  if (changed != no_term && is_own_event) {
    const Term open = removes ? Term{known::tuple} : terms.tuple(variables_in(terms, literal));
    const Term request = normalise(terms, terms.tuple({event(removes ? "-" : "+", changed), open}));
    post({{part(request, 0), part(request, 1)}, c_.selected});
    return;
  }
  if (changed != no_term) {
    post(event(removes ? "-" : "+", changed));
  }
  proceed(*c_.selected);
}

/// The same belief or rule, whatever its annotations. A variable is the same as no other.
std::optional<std::size_t> Cycle::find_belief(Term literal) const {
  const auto bare = [&](Term belief) {
    return with_head(terms, belief, terms.bare(terms.head(belief)));
  };
  const Term wanted = bare(literal);
  for (const Term& held :
       terms.is_ground(wanted) ? state_.group_of(*this, wanted) : std::span<const Term>()) {
    if (is_rule(held) == is_rule(wanted) && bare(held) == wanted && !is_property(held)) {
      return &held - state_.beliefs.data();
    }
  }
  return std::nullopt;
}

/// Returns what the event is about, which has only the annotations that are new; or no_term if
/// there is to be none.
Term Cycle::add_belief(Term literal, bool at_end) {
  const Term head = terms.head(literal);
  if (!is_literal(head) || terms.is_variable(terms.space(head)) || is_internal(head)) {
    return no_term;
  }
  state_.has_selector = state_.has_selector || is(terms.bare(head), "select__option", 4);
  const std::optional<std::size_t> held = is_rule(literal) ? std::nullopt : find_belief(literal);
  if (!is_rule(literal) && !terms.is_ground(positive(literal))) {
    doubt_rereading(literal);
  }
  if (!held) {
    const std::span<const Term> group = state_.group_of(*this, head);
    const std::ptrdiff_t place =
        (at_end ? group.data() + group.size() : group.data()) - state_.beliefs.data();
    const bool is_as_written = program_.written_rules.contains(literal);
    state_.beliefs.insert(state_.beliefs.begin() + place,
                          is_as_written ? literal : normalise(terms, literal));
    return is_rule(literal) ? no_term : literal;
  }
  Term& belief = state_.beliefs[*held];
  doubt_annotations(head);
  const std::vector<Term> old = annotations(belief);
  const std::vector<Term> added =
      filtered(annotations(head), [&](Term annotation) { return !contains(old, annotation); });
  belief = normalise(terms, annotate(belief, added));
  return added.empty() ? no_term : with_annotations(literal, added);
}

/// Takes the literal's annotations from a belief or a rule. Tells whether that has gone, for lack
/// of a source.
bool Cycle::take_annotations(std::size_t index, Term literal, bool keeps_predicate) {
  const Term belief = state_.beliefs[index];
  const std::vector<Term> taken = annotations(literal);
  const Term head = with_annotations(
      terms.head(belief), filtered(annotations(terms.head(belief)),
                                   [&](Term annotation) { return !contains(taken, annotation); }));
  if (has_annotation(head, "source")) {
    state_.beliefs[index] = with_head(terms, belief, head);
    return false;
  }
  std::vector<IntendedMeans*> looping;
  for (const Intention* intention : c_.live_intentions()) {
    for (IntendedMeans* means : intention->stack) {
      if (!means->loops.empty() && !contains(looping, means)) {
        looping.push_back(means);
      }
    }
  }
  for (IntendedMeans* means : looping) {
    for (Term& loop : means->loops) {
      if (std::vector<Term> fields = parts(loop); fields.size() == 4 && fields[3] != known::none) {
        fields[3] = LiveSearch::without(*this, state_, fields[3], index,
                                        with_head(terms, belief, head), keeps_predicate);
        loop = terms.tuple(fields);
      }
    }
  }
  forget_tie(*this, state_, belief);
  state_.beliefs.erase(state_.beliefs.begin() + static_cast<std::ptrdiff_t>(index));
  return true;
}

/// Takes the annotations of the pattern from the first belief or rule whose head fits. Returns what
/// the event is about, and binds `unifier`; or returns no_term, as Jason does if a pattern with a
/// variable takes only some of the sources.
Term Cycle::remove_belief(Term pattern, Unifier* unifier) {
  const Term head = terms.head(pattern);
  const auto removed = [&](Term gone) {
    tell([&] { return fmt::format("no longer believes {}", shown(gone)); });
    return is_rule(pattern) ? no_term : gone;
  };
  const auto is_among = [&](Term belief) {
    const std::vector<Term> present = annotations(terms.head(belief));
    return std::ranges::all_of(annotations(head),
                               [&](Term each) { return contains(present, each); });
  };
  if (const std::optional<std::size_t> held = find_belief(pattern);
      held && is_among(state_.beliefs[*held])) {
    take_annotations(*held, head, false);
    return removed(head);
  }
  const auto fits = [&](Term belief) { return unifiable(terms, head, terms.head(belief)); };
  const bool is_open = (!terms.is_ground(head) || is_rule(pattern)) && is_literal(head);
  const std::vector<Term> fitting =
      is_open ? filtered(state_.group_of(*this, head), fits) : std::vector<Term>();
  if (fitting.empty()) {
    tell([&] { return fmt::format("has no belief {}", shown(head)); });
    return no_term;
  }
  const Term belief = first_belief(reasoner_, fitting);
  doubt_annotations(terms.head(belief));
  if (is_rule(belief) && !terms.is_ground(terms.head(belief)) && unifier != nullptr &&
      terms.is_cons(plan(current().plan).names)) {
    reasoner_.doubt("the program removes a rule, whose variables Jason confuses with the plan's");
  }
  const Term gone = *specialise(terms, head, head, terms.head(belief));
  const auto index =
      static_cast<std::size_t>(std::ranges::find(state_.beliefs, belief) - state_.beliefs.begin());
  if (!take_annotations(index, gone, true)) {
    removed(gone);
    return no_term;
  }
  if (unifier != nullptr && !is_rule(pattern)) {
    unifier->bind(terms, head, terms.head(belief));
  }
  return removed(gone);
}

void Cycle::believe(Term literal, bool at_end) {
  if (const Term added = add_belief(literal, at_end); added != no_term) {
    post(event("+", added));
  }
}

/// .assertz gives the belief no source.
bool Cycle::assert_belief(Term call) {
  const Term literal = part(call, 0);
  if (!is_literal(literal) && !is_rule(terms.bare(literal))) {
    check(terms.is_ground(literal), call, "first argument must be a ground literal (or rule).");
    if (terms.is_number(literal) || is_string(literal)) {
      throw JavaException();
    }
  }
  // An atom that is written as an argument is of a Java class that no belief base takes.
  if (terms.kind(literal) == TermKind::Atom) {
    if (terms.is_variable(part(operand(next_deed(current())), 0))) {
      reasoner_.doubt("the program asserts an atom, which Jason does by where it was written");
    }
    warn("adds no belief for .asserta or .assertz of a plain atom", "write +b or +>b");
    return true;
  }
  doubt_names(literal);
  doubt_twin(literal);
  const bool at_end = name(call) == ".assertz";
  believe(as_belief(*this, literal, !at_end), at_end);
  return true;
}

bool Cycle::abolish(Term call) {
  const Term pattern = part(call, 0);
  check(!terms.is_number(pattern) && !is_string(pattern), call,
        "first argument must be a literal or variable.");
  const auto fits = [&](Term belief) {
    return !is_rule(belief) && unifiable(terms, pattern, belief);
  };
  std::vector<Term> gone = filtered(state_.beliefs, fits);
  const auto is_heard = [&](Term belief) {
    return !c_.listeners.empty() || !is_sure_to_be_ignored(event("-", belief));
  };
  if (gone.size() > 1 && std::ranges::any_of(gone, is_heard)) {
    gone = filtered(beliefs_in_order(reasoner_, pattern), fits);
  }
  for (const Term belief : gone) {
    const auto index = static_cast<std::size_t>(std::ranges::find(state_.beliefs, belief) -
                                                state_.beliefs.begin());
    take_annotations(index, belief, false);
    post(event("-", terms.bare(belief)));
  }
  return true;
}

bool Cycle::signal(Term call) {
  const Term trigger = trigger_from(*this, part(call, 0));
  if (trigger == no_term) {
    throw JavaException();
  }
  doubt_names(trigger);
  const Term literal = own(operand(trigger));
  const bool is_marked = part(call, 1) == make("type_signal");
  post(is_marked ? event(sign(trigger).substr(0, 1), annotate(literal, {make("signal")}))
                 : event(sign(trigger), literal));
  return true;
}

}  // namespace doxa::bdi::agentspeak
