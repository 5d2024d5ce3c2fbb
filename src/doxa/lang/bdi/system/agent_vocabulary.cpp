#include "doxa/lang/bdi/system/agent_vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/terms/term_reader.hpp"

namespace doxa::bdi {
namespace {

struct AtomForm {
  std::string_view word;
  Proposition::Kind kind;
  Modality modality = Modality::Believes;

  bool has_agent() const {
    return kind == Proposition::Kind::Mental || kind == Proposition::Kind::LastAction;
  }
};

constexpr AtomForm atom_forms[] = {
    {"B", Proposition::Kind::Mental, Modality::Believes},
    {"G", Proposition::Kind::Mental, Modality::HasGoal},
    {"I", Proposition::Kind::Mental, Modality::Intends},
    {"ItD", Proposition::Kind::Mental, Modality::IntendsToDo},
    {"D", Proposition::Kind::LastAction},
    {"A", Proposition::Kind::LastAction},
    {"P", Proposition::Kind::Percept},
    {"Fact", Proposition::Kind::WorldFact},
};

/// An agent's name may start with a digit.
std::size_t match_property_name(std::string_view rest) {
  const std::size_t digits = match_integer(rest);
  const std::size_t word = match_dotted_name(rest.substr(digits));
  return word == 0 || rest[digits] == '.' ? 0 : digits + word;
}

}  // namespace

void AgentVocabulary::extend_scanner(ScannerRules& rules) const {
  const ScannerRules own = term_scanner_rules();
  append_all(rules.symbols, own.symbols);
  rules.symbols.emplace_back("::");
  rules.quotes = own.quotes;
  rules.name = match_property_name;
  rules.number = own.number;
}

std::optional<Formula> AgentVocabulary::parse_atom(TokenCursor& cursor,
                                                   Diagnostics& /*diagnostics*/) {
  const Token first = cursor.peek();
  const auto* form = std::ranges::find_if(
      atom_forms, [&](const AtomForm& candidate) { return first.is(candidate.word); });
  if (form == std::end(atom_forms) || !cursor.peek(1).is("(")) {
    return std::nullopt;
  }
  const bool is_also_operator = first.is("A") || first.is("G");
  if (is_also_operator && !cursor.peek(3).is(",")) {
    return std::nullopt;
  }
  cursor.next();
  cursor.next();

  const AgentId no_agent = mas_.size();
  std::span<const AgentId> agents(&no_agent, 1);
  if (form->has_agent()) {
    if (!cursor.at(TokenKind::Name) && !cursor.at(TokenKind::Number)) {
      cursor.fail_expected("the name of an agent");
    }
    const Token name = cursor.next();
    cursor.expect(",", "after the agent's name");
    agents = addressees(name);
  }
  const Location start = cursor.peek().location;
  const Term pattern = parse_pattern(cursor);
  const Location written = start.through(cursor.previous().location);
  cursor.expect(")", "at the end of the atom");

  std::vector<Formula> atoms;
  for (const AgentId id : agents) {
    const std::string who = form->has_agent() ? mas_.name_of(id) + ", " : "";
    atoms.push_back(Formula::atom(mas_.add_proposition({form->kind, form->modality, id, pattern}),
                                  fmt::format("{}({}{})", form->word, who, written.text())));
  }
  // A group is in a mental state if all its members are; it has acted if one of them has.
  if (form->kind == Proposition::Kind::Mental) {
    return conjunction(std::move(atoms));
  }
  const auto is_impossible = [&](const Formula& atom) {
    return impossible_.contains(mas_.propositions()[atom.atom_id()]);
  };
  if (atoms.size() > 1 && !std::ranges::all_of(atoms, is_impossible)) {
    std::erase_if(atoms, is_impossible);  // It is no slip that some members never act so.
  }
  return disjunction(std::move(atoms));
}

Term AgentVocabulary::parse_pattern(TokenCursor& cursor) const {
  const std::size_t begin = cursor.position();
  Term pattern = no_term;
  try {
    pattern = TermReader(cursor, mas_.terms(),
                         {.annotations = true, .strong_negation = true, .namespaces = true})
                  .literal("a belief, goal or action");
  } catch (const Fault& fault) {
    throw InputError(Diag::Limit, cursor.previous().location, fault.what());
  }
  const std::size_t end = cursor.position();
  for (cursor.rewind(begin); cursor.position() < end;) {
    if (const Token& token = cursor.next(); TermReader::is_variable_name(token) && !token.is("_")) {
      throw InputError(token.location,
                       fmt::format("a property cannot have the variable {}", token.text),
                       "write _ to match anything");
    }
  }
  return pattern;
}

std::optional<std::string> AgentVocabulary::hint_if_impossible(AtomId atom) {
  const auto [known, is_new] = hints_.try_emplace(atom);
  const Proposition& proposition = mas_.propositions()[atom];
  if (is_new && impossible_.contains(proposition)) {
    known->second = impossible_.hint_for(proposition);
  }
  return known->second;
}

std::span<const AgentId> AgentVocabulary::addressees(const Token& name) const {
  const std::span<const AgentId> agents = mas_.addressees(mas_.terms().atom(name.text));
  if (agents.empty()) {
    std::vector<std::string> names = transformed(mas_.setup().members, &Member::name);
    append_all(names, transformed(mas_.setup().groups, &Group::name));
    throw InputError(Diag::UnknownName, name.location,
                     fmt::format("no agent or group is called '{}'", name.text),
                     did_you_mean(name.text, names));
  }
  return agents;
}

AgentId AgentVocabulary::agent(const Token& name) {
  if (mas_.is_group(mas_.terms().atom(name.text))) {
    throw InputError(Diag::Type, name.location,
                     fmt::format("'{}' is a group, not one agent", name.text));
  }
  return addressees(name)[0];
}

std::vector<AgentId> AgentVocabulary::group(const Token& name) {
  const std::span<const AgentId> agents = addressees(name);
  return {agents.begin(), agents.end()};
}

}  // namespace doxa::bdi
