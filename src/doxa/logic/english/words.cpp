#include "doxa/logic/english/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "doxa/base/limits.hpp"

namespace doxa::english {
namespace {

/// Takes the text before the first `separator` off `rest`.
std::string_view cut_at(char separator, std::string_view& rest) {
  const std::string_view part = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), part.size() + 1));
  return part;
}

}  // namespace

bool is_word(const Token& token, std::string_view lower_case_word) {
  const auto lower = [](unsigned char c) { return static_cast<char>(std::tolower(c)); };
  return std::ranges::equal(token.text, lower_case_word, {}, lower);
}

bool Words::take(std::string_view phrase) {
  const std::size_t start = position();
  while (!phrase.empty()) {
    std::string_view choices = cut_at(' ', phrase);
    const bool is_optional = choices.size() > 1 && choices.ends_with('?');
    choices.remove_suffix(is_optional ? 1 : 0);
    bool found = false;
    while (!found && !choices.empty()) {
      found = is_word(peek(), cut_at('|', choices));
    }
    if (found) {
      next();
    } else if (!is_optional) {
      rewind(start);
      return false;
    }
  }
  return true;
}

bool Words::sees(std::string_view phrase) {
  const std::size_t start = position();
  const bool found = take(phrase);
  rewind(start);
  return found;
}

void Words::require(std::string_view phrase) {
  while (!phrase.empty()) {
    if (const std::string_view word = cut_at(' ', phrase); !take(word)) {
      fail_expected(fmt::format("'{}'", word.substr(0, word.find('|'))));
    }
  }
}

bool Words::mentions(std::string_view word) {
  for (std::size_t ahead = 0; peek(ahead).kind != TokenKind::End; ++ahead) {
    if (is_word(peek(ahead), word)) {
      return true;
    }
  }
  return false;
}

std::uint64_t Words::count(std::uint64_t most) {
  const auto number = static_cast<std::uint64_t>(expect_integer("a number of steps"));
  if (number > most) {
    throw InputError(Diag::Limit, previous().location,
                     fmt::format("a sentence of this form can count at most {} steps", most));
  }
  return number;
}

Formula Words::condition() {
  Formula whole = implication();
  while (take("<->|<=>")) {
    whole = binary(Op::Iff, whole, implication());
    check_nesting(whole.depth(), previous().location);
  }
  return whole;
}

Formula Words::implication() {
  const Nested nested(*this);
  const Formula premise = alternatives();
  return take("implies|->|=>") ? binary(Op::Implies, premise, implication()) : premise;
}

/// Connectives that are words are no FRETish. With those the phrase is English, and keeps its
/// English meaning.
Formula Words::fretish_condition() {
  const std::size_t start = position();
  Formula in_english = condition();
  const std::size_t end = position();
  rewind(start);
  while (position() + 2 < end && !sees("and|or|implies|is|are|knows|know|holds|hold")) {
    next();
  }
  if (position() + 2 != end || !sees("is false")) {
    rewind(end);
    return in_english;
  }
  final_denial_ = position();
  rewind(start);
  const Formula denied = condition();
  require("is false");
  return negation(denied);
}

/// In "when a or when b", the word joins two FRETish conditions.
bool Words::take_connective(std::string_view word) {
  return !sees(fmt::format("{} {}", word, qualifiers)) && take(word);
}

Formula Words::alternatives() {
  std::vector<Formula> parts;
  do {
    parts.push_back(joint_claims());
    while (take("xor")) {
      parts = {negation(binary(Op::Iff, disjunction(parts), joint_claims()))};
      if (parts.front().depth() > max_nesting) {
        throw InputError(Diag::Limit, previous().location, "this condition has too many 'xor'");
      }
    }
  } while (take_connective("or") || accept("|") || accept("||"));
  return disjunction(std::move(parts));
}

Formula Words::joint_claims() {
  std::vector<Formula> parts;
  do {
    parts.push_back(literal());
  } while (take_connective("and") || take("&|&&"));
  return conjunction(std::move(parts));
}

Formula Words::literal() {
  const Nested nested(*this);
  if (take("not|!|~") || take("it is not the case that")) {
    return negation(literal());
  }
  if (sees("if") && mentions("then")) {
    next();
    const Formula premise = condition();
    require("then");
    return binary(Op::Implies, premise, condition());
  }
  if (std::optional<Formula> general = quantification([&] { return condition(); })) {
    return *general;
  }
  if (std::optional<Formula> known = knowledge()) {
    return *known;
  }
  Formula claim = fact();
  if (position() == final_denial_) {
    return claim;
  }
  if (take("does|do not hold") || take("is|are false")) {
    return negation(claim);
  }
  if (!take("holds|hold")) {
    take("is|are true");
  }
  return claim;
}

std::optional<Formula> Words::quantification(const std::function<Formula()>& body) {
  if ((!vocabulary_.has_quantifiers() && !agents_.are_offered()) ||
      !take("for every|each|all|some")) {
    return std::nullopt;
  }
  const Nested nested(*this);
  if (agents_.are_offered()) {
    return agents_.quantified(!is_word(previous(), "some"), body);
  }
  const Op op = is_word(previous(), "some") ? Op::ForSome : Op::ForEvery;
  // A language lists variables with commas, so it is shown only what comes before the first.
  std::vector<Token> declaration;
  while (!at(",") && !at_end()) {
    declaration.push_back(next());
  }
  declaration.push_back({TokenKind::End, {}, expect(",", "after the variable").location});
  TokenCursor cursor(std::move(declaration));
  const Vocabulary::Binding variable = vocabulary_.bind(cursor).at(0);
  Formula claim;
  try {
    if (!cursor.at_end()) {
      cursor.fail_expected("',' after the variable");
    }
    claim = body();
  } catch (...) {
    vocabulary_.unbind();
    throw;
  }
  vocabulary_.unbind();
  return Formula::make(op, {claim}, variable.label, {variable.id});
}

/// What is known reaches as far to the right as it can.
std::optional<Formula> Words::knowledge() {
  const auto about = [&](Op op, const Token& written) {
    const Token name = agents_.resolved(written);
    std::vector<AgentId> agents =
        op == Op::Knows ? std::vector{vocabulary_.agent(name)} : vocabulary_.group(name);
    take("that");
    return Formula::make(op, {condition()}, std::string(name.text), std::move(agents));
  };
  if (take("it is common knowledge in|among")) {
    return about(Op::CommonKnows, next());
  }
  if (take("it is distributed knowledge in|among")) {
    return about(Op::DistributedKnows, next());
  }
  if (take("everyone in")) {
    const Token& group = next();
    require("knows");
    return about(Op::EveryoneKnows, group);
  }
  const std::size_t start = position();
  if (!is_word(peek(1), "knows") && !is_word(peek(1), "does")) {
    take("the? agent");
  }
  const Token& name = next();
  if (take("knows")) {
    return about(Op::Knows, name);
  }
  if (take("does not know")) {
    return negation(about(Op::Knows, name));
  }
  rewind(start);
  return std::nullopt;
}

/// A model may call an atom "never", so a word of the grammar is out of place only if it does not.
std::optional<Formula> Words::named_atom() {
  const Token word = peek();
  const bool is_temporal = sees("always|never|eventually|whenever|until|within");
  try {
    return vocabulary_.parse_atom(*this, diagnostics_);
  } catch (const InputError&) {
    if (!is_temporal) {
      throw;
    }
    throw InputError(Diag::Syntax, word.location, fmt::format("'{}' cannot stand here", word.text),
                     "this place needs a condition on a single state");
  }
}

Formula Words::fact() {
  if (take("true|false")) {
    return Formula::constant(is_word(previous(), "true"));
  }
  if (std::optional<Formula> general = agents_.read([&] { return condition(); })) {
    return *general;
  }
  if (std::optional<Formula> atom = named_atom()) {
    return *atom;
  }
  if (!accept("(")) {
    fail_expected("a condition", vocabulary_.atom_hint());
  }
  Formula inner = condition();
  expect(")", "to close the bracket");
  return inner;
}

}  // namespace doxa::english
