#include "doxa/lang/bdi/system/agent_vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "doxa/base/lookahead.hpp"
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

/// Reads a quantifier's variable as the name of its agent.
class PatternReader final : public TermReader {
 public:
  PatternReader(TokenCursor& tokens, Terms& terms, const AgentRanges& ranges)
      : TermReader(tokens, terms,
                   {.annotations = true, .strong_negation = true, .namespaces = true}),
        ranges_(ranges) {}

  Term pattern() {
    return ranges_.at_variable(tokens()) ? primary() : literal("a belief, goal or action");
  }

 private:
  Term primary() override {
    return ranges_.at_variable(tokens()) ? terms().atom(ranges_.resolved(tokens().next()).text)
                                         : TermReader::primary();
  }

  const AgentRanges& ranges_;
};

}  // namespace

void AgentVocabulary::extend_scanner(ScannerRules& rules) const {
  const ScannerRules own = term_scanner_rules();
  append_all(rules.symbols, own.symbols);
  append_all(rules.symbols, std::array{"::", ":", "==", "."});
  rules.quotes = own.quotes;
  rules.name = match_property_name;
  rules.number = own.number;
}

std::optional<Formula> AgentVocabulary::parse_atom(TokenCursor& cursor,
                                                   Diagnostics& /*diagnostics*/) {
  const Token first = cursor.peek();
  if (first.is("Field") && cursor.peek(1).is("(")) {
    return parse_field(cursor);
  }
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
    const Token name = resolved(cursor.next());
    cursor.expect(",", "after the agent's name");
    agents = addressees(name);
  }
  const std::size_t begin = cursor.position();
  const Term pattern = parse_pattern(cursor);
  const std::string written = text_since(begin, cursor);
  cursor.expect(")", "at the end of the atom");
  if (form->kind == Proposition::Kind::Percept && mas_.environment_traits().hides_percepts) {
    throw InputError(Diag::Unsupported, first.location,
                     "P cannot tell what agents would perceive through this project's own code",
                     "ask what one of them has perceived, with B(agent, f)");
  }
  if (form->kind == Proposition::Kind::WorldFact) {
    mas_.environment().check_pattern(pattern, first.location.through(cursor.previous().location),
                                     mas_.context(no_agent));
  }

  std::vector<Formula> atoms;
  for (const AgentId id : agents) {
    const std::string who = form->has_agent() ? mas_.name_of(id) + ", " : "";
    atoms.push_back(Formula::atom(mas_.add_proposition({form->kind, form->modality, id, pattern}),
                                  fmt::format("{}({}{})", form->word, who, written)));
  }
  if (!scope.empty() && atoms.size() == 1) {
    Schema& schema = schemas_[{first.location.source, first.location.offset}];
    schema.text = first.location.through(cursor.previous().location).text();
    schema.instances.push_back(atoms[0].atom_id());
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

Formula AgentVocabulary::parse_field(TokenCursor& cursor) {
  const std::size_t begin = cursor.position();
  const Location start = cursor.peek().location;
  const Term pattern = read_field_test(cursor, mas_.terms()).pack(mas_.terms());
  const Location where = start.through(cursor.previous().location);
  mas_.environment().check_pattern(pattern, where, mas_.context(mas_.size()));
  return Formula::atom(
      mas_.add_proposition(
          {.kind = Proposition::Kind::WorldFact, .agent = mas_.size(), .pattern = pattern}),
      text_since(begin, cursor));
}

Term AgentVocabulary::parse_pattern(TokenCursor& cursor) const {
  const std::size_t begin = cursor.position();
  Term pattern = no_term;
  try {
    pattern = PatternReader(cursor, mas_.terms(), *this).pattern();
  } catch (const Fault& fault) {
    throw InputError(Diag::Limit, cursor.previous().location, fault.what());
  }
  const std::size_t end = cursor.position();
  for (cursor.rewind(begin); cursor.position() < end;) {
    const bool names_agent = at_variable(cursor);
    if (const Token& token = cursor.next();
        TermReader::is_variable_name(token) && !token.is("_") && !names_agent) {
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
    append_all(names, transformed(mas_.setup().members, &Member::copy_of));
    append_all(names,
               transformed(scope, [](const Variable& each) { return std::string(each.name); }));
    std::erase(names, "");
    throw InputError(Diag::UnknownName, name.location,
                     fmt::format("no agent or group is called '{}'", name.text),
                     copies_of(name.text).empty()
                         ? did_you_mean(name.text, names)
                         : fmt::format("name one of the copies, or speak of each with "
                                       "'forall x: {}.'",
                                       name.text));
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
  if (mas_.addressees(mas_.terms().atom(name.text)).empty()) {
    if (std::vector<AgentId> copies = copies_of(name.text); !copies.empty()) {
      return copies;
    }
  }
  const std::span<const AgentId> agents = addressees(name);
  return {agents.begin(), agents.end()};
}

std::vector<AgentId> AgentVocabulary::copies_of(std::string_view name) const {
  const std::vector<Member>& members = mas_.setup().members;
  const std::vector<AgentId> all = indices_below<AgentId>(mas_.size());
  std::vector<AgentId> copies =
      filtered(all, [&](AgentId id) { return members[id].copy_of == name; });
  if (!copies.empty() || !mas_.addressees(mas_.terms().atom(name)).empty()) {
    return copies;
  }
  return filtered(all, [&](AgentId id) {
    const std::string_view own = members[id].name;
    return own.starts_with(name) &&
           match_integer(own.substr(name.size())) == own.size() - name.size();
  });
}

std::vector<std::string_view> AgentVocabulary::all_agents() const {
  return transformed(mas_.setup().members,
                     [](const Member& member) { return std::string_view(member.name); });
}

// A group or an agent comes before the words for everyone, and a declaration before a lone copy.
std::vector<std::string_view> AgentVocabulary::agents_in(const Token& range) const {
  const Term name = mas_.terms().atom(range.text);
  std::vector<AgentId> agents =
      mas_.is_group(name) ? std::vector<AgentId>() : copies_of(range.text);
  if (agents.empty()) {
    if (mas_.addressees(name).empty() && is_one_of(range, {"agent", "agents", "Agent", "all"})) {
      return all_agents();
    }
    append_all(agents, addressees(range));
  }
  return transformed(agents,
                     [&](AgentId id) { return std::string_view(mas_.setup().members[id].name); });
}

std::optional<std::int64_t> AgentVocabulary::parameter(std::string_view name) const {
  const auto found = mas_.setup().numbers.find(std::string(name));
  return found == mas_.setup().numbers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<AgentRanges::Count> AgentVocabulary::count_of(AtomId atom) const {
  const Proposition& proposition = mas_.propositions()[atom];
  if (proposition.kind != Proposition::Kind::Count) {
    return std::nullopt;
  }
  return Count{mas_.counted(proposition), proposition.least};
}

std::vector<AgentRanges::Schema> AgentVocabulary::schemas_in(const Location& text) {
  const bool is_nowhere = text.source == nullptr;
  const auto end =
      is_nowhere ? schemas_.end() : schemas_.lower_bound({text.source, text.offset + text.length});
  std::vector<Schema> found;
  for (auto at = schemas_.lower_bound({text.source, text.offset}); at != end; ++at) {
    Schema& schema = found.emplace_back(at->second);
    sort_unique(schema.instances);
    schema.is_impossible = std::ranges::all_of(schema.instances, [&](AtomId atom) {
      return impossible_.contains(mas_.propositions()[atom]);
    });
  }
  return found;
}

}  // namespace doxa::bdi
