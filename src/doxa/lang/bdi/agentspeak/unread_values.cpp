// A variable that the rest of its plan only prints need have no value, and a list that it only
// measures need have no elements. A goal stays in its intended means for others to find, and if
// they look only for its name, the lists in it can go too. These are where a program keeps the
// order of other agents' names long after it has last mattered.
#include "doxa/lang/bdi/agentspeak/unread_values.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {

std::size_t occurrences(const Forms& forms, Term variable, Term code) {
  std::size_t count = 0;
  for (; forms.terms.is_cons(code); code = forms.part(code, 1)) {
    count += occurrences(forms, variable, forms.part(code, 0));
  }
  const std::span<const Term> inner = forms.terms.arguments(code);
  for (const Term each : forms.is_plan(code) ? inner.first(inner.size() - 1) : inner) {
    count += forms.terms.is_ground(each) ? 0 : occurrences(forms, variable, each);
  }
  return count + (code == variable ? 1 : 0);
}

bool only_prints(const Forms& forms, Term deed) {
  const std::string_view action = forms.name(forms.operand(deed));
  return forms.is_deed(deed) && forms.sign(deed) == "internal" &&
         (action == ".print" || action == ".println");
}

bool has_loop(const Forms& forms, Term code) {
  const auto is_loop = [&](Term each) {
    return forms.is_deed(each) && (forms.sign(each) == "for" || forms.sign(each) == "while");
  };
  return !subterms_if(forms.terms, code, is_loop).empty();
}

bool is_waiting(const Forms& forms, const IntendedMeans& means) {
  return forms.name(means.unifier.call) == ".wait" &&
         forms.sign(forms.part(means.deeds, 0)) == "internal";
}

bool holds_cell(const Forms& forms, const MentalState& state, Term term) {
  const auto is_cell = [&](Term each) {
    return forms.is(each, "$draw", 1) || forms.is(each, "$object", 1);
  };
  return !state.cells.empty() && !subterms_if(forms.terms, term, is_cell).empty();
}

UnreadValues::UnreadValues(const Forms& forms, const std::vector<Term>& clauses) : Forms(forms) {
  for (const Term clause : clauses) {
    for (const Term each :
         subterms_if(terms, clause, [&](Term one) { return terms.is_compound(one); })) {
      if (is_deed(each) && sign(each) == "!") {
        subgoals_.insert(terms.name(positive(operand(each))));
        reads_any_goal_ = reads_any_goal_ || terms.is_variable(positive(operand(each)));
      } else {
        read_goal_search(each, clause);
      }
    }
  }
}

void UnreadValues::read_goal_search(Term call, Term clause) {
  constexpr std::string_view others[] = {".intention", ".suspended",    ".suspend",
                                         ".resume",    ".succeed_goal", ".fail_goal"};
  const std::string_view action = name(call);
  const bool only_asks = action == ".desire" || action == ".intend";
  if (!only_asks && !action.starts_with(".drop_") && !contains(others, action)) {
    return;
  }
  const Term goal = positive(part(call, 0));
  const auto is_blank = [&](Term argument) {
    return terms.is_variable(argument) && occurrences(*this, argument, clause) == 1;
  };
  reads_any_goal_ = reads_any_goal_ || action == ".intention" || !is_literal(goal);
  if (!only_asks || !std::ranges::all_of(terms.arguments(goal), is_blank)) {
    read_goals_.insert(terms.name(goal));
  }
}

void UnreadValues::note_uses(Term code, std::vector<Use>& uses) const {
  if (terms.is_ground(code)) {
    return;
  }
  const auto note = [&](Term variable, Use use) {
    uses[terms.index(variable)] = std::max(uses[terms.index(variable)], use);
  };
  if (terms.is_variable(code)) {
    note(code, Use::Whole);
  } else if (is(code, ".length", 1) && terms.kind(code) == TermKind::Arithmetic &&
             terms.is_variable(part(code, 0))) {
    note(part(code, 0), Use::Length);
  } else if (only_prints(*this, code)) {
    for (const Term each : terms.arguments(operand(code))) {
      note_uses(terms.is_variable(each) ? Term{known::none} : each, uses);
    }
  } else {
    for (const Term each : terms.arguments(code)) {
      note_uses(each, uses);
    }
  }
}

const std::vector<UnreadValues::Use>& UnreadValues::uses_in(Term deeds) const {
  return uses_.get(deeds, [&] {
    std::vector<Use> uses(terms.variables(deeds));
    note_uses(deeds, uses);
    return uses;
  });
}

void UnreadValues::forget_values(const MentalState& state, IntendedMeans& means) const {
  const std::vector<Use>& uses =
      uses_in(is_waiting(*this, means) ? part(means.deeds, 1) : means.deeds);
  std::vector<Term> values = parts(means.unifier.values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Use use = holds_cell(*this, state, values[i]) ? Use::Whole
                    : i < uses.size()                   ? uses[i]
                                                        : Use::None;
    if (use == Use::None && values[i] != known::none && !terms.is_variable(values[i])) {
      values[i] = blank_;
    } else if (use == Use::Length && terms.is_cons(values[i]) && terms.is_settled(values[i])) {
      const std::vector<Term> elements = terms.elements(values[i]);
      if (terms.list(elements) == values[i]) {
        values[i] = terms.list(std::vector(elements.size(), blank_));
      }
    }
  }
  if (!std::ranges::equal(values, terms.arguments(means.unifier.values))) {
    means.unifier.values = terms.tuple(values);
    means.unifier = Unifier::unpack(terms, normalise(terms, means.unifier.pack(terms)));
  }
}

void UnreadValues::forget_lists_in_goal(IntendedMeans& means) const {
  const Term goal = operand(means.trigger);
  const Term core = terms.bare(goal);
  std::vector<Term> arguments = parts(core);
  const auto is_filled = [&](Term each) { return terms.is_cons(each); };
  if (core != positive(goal) || !terms.is_settled(goal) || means.unifier.goal != goal ||
      std::ranges::none_of(arguments, is_filled)) {
    return;
  }
  std::ranges::replace_if(arguments, is_filled, blank_);
  means.unifier.goal = with_annotations(terms.make(terms.name(core), arguments), annotations(goal));
  means.trigger = event("+!", means.unifier.goal);
}

bool UnreadValues::forget(MentalState& state, const std::vector<Term>& goals) const {
  bool has_changed = false;
  for (const Intention* intention : state.circumstance.live_intentions()) {
    for (IntendedMeans* means : intention->stack) {
      const Unifier before = means->unifier;
      if (!means->loops.empty() ||
          has_loop_.get(means->deeds, [&] { return has_loop(*this, means->deeds); }) != 0) {
        continue;
      }
      if (means->unifier.values != known::tuple) {
        forget_values(state, *means);
      }
      const Term goal = terms.name(positive(operand(means->trigger)));
      const auto is_asked = [&](Term pattern) {
        return terms.is_variable(positive(pattern)) || terms.name(positive(pattern)) == goal;
      };
      if (sign(means->trigger) == "+!" && !is_subgoal(goal) && !read_goals_.contains(goal) &&
          std::ranges::none_of(goals, is_asked) && !holds_cell(*this, state, means->trigger)) {
        forget_lists_in_goal(*means);
      }
      has_changed = has_changed || means->unifier != before;
    }
  }
  return has_changed;
}

}  // namespace doxa::bdi::agentspeak
