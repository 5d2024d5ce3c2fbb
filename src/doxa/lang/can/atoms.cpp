#include "doxa/lang/can/atoms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/can/syntax/sections.hpp"
#include "doxa/logic/english/words.hpp"

namespace doxa::can {
namespace {

constexpr std::pair<std::string_view, Atom::Kind> labels[] = {
    {"no_failure", Atom::Kind::NoFailure},
    {"failure", Atom::Kind::Failure},
    {"empty_intention", Atom::Kind::EmptyIntention},
    {"finished", Atom::Kind::Finished},
    {"all_done", Atom::Kind::AllDone}};

std::optional<Formula> find_label(std::string_view name) {
  for (const auto& [spelling, kind] : labels) {
    if (spelling == name) {
      return Atoms::label(kind);
    }
  }
  return std::nullopt;
}

/// A label is a name that starts with "@". In `a->b` the dash belongs to the arrow.
std::size_t match_name_in_formula(std::string_view rest) {
  const std::size_t length =
      rest.starts_with('@') ? 1 + match_name(rest.substr(1)) : match_name(rest);
  return length > 0 && rest.substr(length - 1).starts_with("->") ? length - 1 : length;
}

bool is_name(const Token& token) {
  return token.kind == TokenKind::Name || token.kind == TokenKind::Number;
}

/// Whether a formula might read the name as something else.
bool looks_like_operator(std::string_view name) {
  constexpr std::string_view words[] = {"not",  "and",  "or",     "Pmin",  "Pmax",
                                        "Rmin", "Rmax", "forall", "exists"};
  return std::ranges::all_of(name, [](char c) { return c >= 'A' && c <= 'Z'; }) ||
         contains(words, name);
}

/// By belief: whether some base has it, or some outcome adds it or raises its lead.
std::vector<bool> beliefs_that_can_hold(const Program& program) {
  std::vector<bool> can_hold(program.beliefs.size());
  for (const Base& base : program.bases) {
    for (const auto& [belief, lead] : base.leads) {
      can_hold[belief] = can_hold[belief] || lead > 0;
    }
  }
  for (const Outcome* outcome : program.outcomes()) {
    for (const Word belief : outcome->added) {
      can_hold[belief] = true;
    }
    for (const Word belief : outcome->revised) {
      can_hold[belief] = can_hold[belief] || outcome->amount > 0;
    }
  }
  return can_hold;
}

}  // namespace

bool Atom::holds(const Layout& layout, const Word* state, FlagCache& cache) const {
  switch (kind) {
    case Kind::Belief:
      return is_believed(subject, layout.terms.worlds[state[0]].data());
    case Kind::NoFailure:
      return (cache.flags(layout, state) & Layout::HasNil) != 0;
    case Kind::Failure:
      return (cache.flags(layout, state) & Layout::HasFail) != 0;
    case Kind::EmptyIntention:
      return (cache.flags(layout, state) & Layout::HasIntention) == 0;
    case Kind::Finished:
      return cache.flags(layout, state) == 0;
    case Kind::AllDone:
      return (cache.flags(layout, state) &
              (Layout::HasPending | Layout::HasFail | Layout::HasRunning)) == 0;
    case Kind::Served:
      break;
  }
  return layout.control(state).mover == subject || !layout.is_active(state, subject);
}

void Atoms::extend_scanner(ScannerRules& rules) const {
  rules.line_comments.emplace_back("//");
  rules.name = match_name_in_formula;
}

std::optional<Formula> Atoms::parse_atom(TokenCursor& cursor, Diagnostics& /*diagnostics*/) {
  if (cursor.peek().text.starts_with('@')) {
    const Token& name = cursor.next();
    if (std::optional<Formula> found = find_label(name.text.substr(1))) {
      return found;
    }
    throw InputError(
        Diag::UnknownName, name.location, fmt::format("there is no label '{}'", name.text),
        "the labels are @no_failure, @failure, @empty_intention, @finished and @all_done");
  }
  if (english::is_word(cursor.peek(), "the") &&
      (english::is_word(cursor.peek(1), "belief") || english::is_word(cursor.peek(1), "beliefs"))) {
    return belief_phrase(cursor);
  }
  if (cursor.at("belief") && cursor.peek(1).is("(") && is_name(cursor.peek(2))) {
    cursor.rewind(cursor.position() + 2);
    Formula named = known_belief(cursor.next());
    cursor.expect(")", "after the belief");
    return named;
  }
  if (!is_name(cursor.peek()) || cursor.at("true") || cursor.at("false")) {
    return std::nullopt;
  }
  const Token& name = cursor.next();
  const std::optional<Formula> found = find_label(name.text);
  return found && !program_.find_belief(name.text) ? *found : known_belief(name);
}

/// "the belief b" or "the beliefs (a, b)", in an English sentence.
Formula Atoms::belief_phrase(TokenCursor& cursor) const {
  cursor.next();
  const bool is_list = english::is_word(cursor.next(), "beliefs");
  if (is_list) {
    cursor.expect("(", "before the list of beliefs");
  }
  std::vector<Formula> beliefs;
  do {
    const bool is_verb =
        english::is_word(cursor.peek(), "holds") && !program_.find_belief(cursor.peek().text);
    if (!is_name(cursor.peek()) || is_verb) {
      cursor.fail_expected("the name of a belief");
    }
    beliefs.push_back(known_belief(cursor.next()));
  } while (is_list && cursor.accept(","));
  if (is_list) {
    cursor.expect(")", "after the list of beliefs");
  }
  return conjunction(std::move(beliefs));
}

// Not Diag::UnknownName, which would keep a faulty sentence from being shown the nearest forms.
AgentId Atoms::agent(const Token& name) {
  if (!english::is_word(name, "agent")) {
    throw InputError(Diag::UnknownName, name.location,
                     fmt::format("this model has no agent called '{}'", name.text),
                     "a CAN program is one agent, called 'agent'");
  }
  return 0;
}

Formula Atoms::label(Atom::Kind kind) {
  const auto* entry = std::ranges::find_if(labels, [&](auto each) { return each.second == kind; });
  return Formula::atom(Atom{kind}.id(), fmt::format("@{}", entry->first));
}

Formula Atoms::known_belief(const Token& name) const {
  const std::optional<Word> index = program_.find_belief(name.text);
  if (!index) {
    const auto names = std::views::transform(program_.beliefs, &Belief::name);
    throw InputError(Diag::UnknownName, name.location,
                     fmt::format("the program has no belief '{}'", name.text),
                     did_you_mean(name.text, std::vector(names.begin(), names.end())));
  }
  const std::string text(name.text);
  return Formula::atom(Atom{Atom::Kind::Belief, *index}.id(),
                       looks_like_operator(text) ? fmt::format("belief({})", text) : text);
}

std::optional<std::string> Atoms::hint_if_impossible(AtomId atom) {
  const auto [kind, subject] = Atom::of(atom);
  if (kind != Atom::Kind::Belief) {
    return std::nullopt;
  }
  if (can_be_believed_.empty()) {
    can_be_believed_ = beliefs_that_can_hold(program_);
  }
  if (can_be_believed_[subject]) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  for (Word index = 0; index < can_be_believed_.size(); ++index) {
    if (can_be_believed_[index]) {
      names.push_back(program_.beliefs[index].name);
    }
  }
  return did_you_mean(program_.beliefs[subject].name, names);
}

}  // namespace doxa::can
