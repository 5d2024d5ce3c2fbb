#include "doxa/lang/omas/syntax/names.hpp"

#include <fmt/core.h>

#include <utility>

#include "doxa/base/vectors.hpp"

namespace doxa::omas {
namespace {

bool is_reserved(std::string_view name) {
  static constexpr std::string_view words[] = {
      "self", "new", "any",    "when",   "of", "true", "false", "not", "and", "or", "_",
      "K",    "GK",  "forall", "exists", "DK", "GCK",  "O",     "U",   "R",   "W"};
  return name.find_first_not_of("AEXFG") == std::string_view::npos || contains(words, name);
}

}  // namespace

void Names::enter(Place place, TypeSet owners) {
  place_ = place;
  scope_.clear();
  if (owners != 0) {
    scope_.push_back({"self", owners});
  }
}

bool Names::is_in_scope(std::string_view name) const {
  return contains(scope_, name, &Local::name);
}

void Names::check_unused(const Token& name) const {
  const Meaning* earlier = find(name.text);
  if (is_reserved(name.text) || (earlier != nullptr && earlier->location.source == nullptr)) {
    throw InputError(Diag::Syntax, name.location,
                     fmt::format("'{}' is a word of the language", name.text), "pick another name");
  }
  if (earlier != nullptr) {
    throw InputError(
        Diag::Duplicate, name.location,
        fmt::format("'{}' is already declared on line {}", name.text, earlier->location.line()));
  }
}

void Names::declare(const Token& name, Meaning::Kind kind, std::uint32_t value) {
  check_unused(name);
  meanings_.emplace(name.text, Meaning{kind, value, name.location});
}

void Names::predefine(const std::string& name, Meaning::Kind kind, std::uint32_t value) {
  meanings_[name] = {kind, value};
}

const Names::Meaning* Names::find(std::string_view name) const {
  const auto found = meanings_.find(name);
  return found == meanings_.end() ? nullptr : &found->second;
}

std::uint32_t Names::look_up(const Token& name, Meaning::Kind kind, std::string_view what) const {
  if (const Meaning* meaning = find(name.text); meaning != nullptr && meaning->kind == kind) {
    return meaning->value;
  }
  std::vector<std::string> others;
  for (const auto& [other, meaning] : meanings_) {
    if (meaning.kind == kind) {
      others.push_back(other);
    }
  }
  for (std::size_t slot = 0; kind == Meaning::Kind::Constant && slot < scope_.size(); ++slot) {
    others.push_back(scope_[slot].name);
  }
  throw InputError(Diag::UnknownName, name.location,
                   fmt::format("there is no {} called '{}'", what, name.text),
                   did_you_mean(name.text, others));
}

TypeSet Names::parse_types(TokenCursor& cursor) const {
  TypeSet types = 0;
  do {
    types |= look_up(cursor.expect(TokenKind::Name, "a type"), Meaning::Kind::Types, "type");
  } while (cursor.accept("|"));
  return types;
}

void Names::push_variable(const Token& name, TypeSet types) {
  // A parameter never stands where a variable can, so they may share a name.
  if (const Meaning* other = find(name.text);
      other == nullptr || other->kind != Meaning::Kind::Parameter) {
    check_unused(name);
  }
  if (is_in_scope(name.text)) {
    throw InputError(Diag::Duplicate, name.location,
                     fmt::format("there is already a variable '{}' here", name.text));
  }
  if (scope_.size() == slot_count) {
    throw InputError(Diag::Limit, name.location,
                     fmt::format("at most {} variables can be in use at once", slot_count));
  }
  scope_.push_back({std::string(name.text), types});
}

std::vector<Variable> Names::parse_variables(TokenCursor& cursor, bool may_be_absent) {
  std::vector<Variable> variables;
  std::size_t typed = 0;
  do {
    push_variable(cursor.expect(TokenKind::Name, "a variable"), specification_.all_types());
    variables.push_back({static_cast<unsigned>(scope_.size() - 1), specification_.all_types()});
    if (!cursor.accept(":")) {
      continue;
    }
    Variable::Supply supply = Variable::Supply::Present;
    if (cursor.accept("new") || cursor.accept("any")) {
      const Token& word = cursor.previous();
      if (!may_be_absent) {
        throw InputError(
            word.location,
            fmt::format("'{}' is only for an action's parameters and for 'choose'", word.text));
      }
      supply = word.is("new") ? Variable::Supply::New : Variable::Supply::Any;
    }
    for (const TypeSet types = parse_types(cursor); typed < variables.size(); ++typed) {
      variables[typed].supply = supply;
      variables[typed].types = scope_[variables[typed].slot].types = types;
    }
  } while (cursor.accept(","));
  return variables;
}

std::pair<Term, TypeSet> Names::term_called(const Token& name) const {
  const auto local = std::ranges::find(scope_, name.text, &Local::name);
  if (local != scope_.end()) {
    return {{Term::Kind::Variable, static_cast<Individual>(local - scope_.begin())}, local->types};
  }
  const auto constant =
      static_cast<Individual>(look_up(name, Meaning::Kind::Constant, "variable or constant"));
  return {{Term::Kind::Constant, constant}, TypeSet{1} << type_of(constant)};
}

std::pair<Term, TypeSet> Names::parse_term(TokenCursor& cursor) const {
  return term_called(cursor.expect(TokenKind::Name, "a variable or a constant"));
}

Term Names::parse_column(TokenCursor& cursor, const Relation& relation, std::size_t column,
                         Use use) {
  const Token& name = cursor.peek();
  const TypeSet allowed = relation.columns[column];
  if (cursor.accept("_")) {
    if (use == Use::Add) {
      throw InputError(name.location, "a fact that is added needs a value in place of '_'");
    }
    return {};
  }
  if (use == Use::Pattern && cursor.at(TokenKind::Name) && !is_in_scope(name.text) &&
      find(name.text) == nullptr) {
    push_variable(name, allowed);
  }
  const auto [term, types] = parse_term(cursor);
  if ((types & allowed) == 0 || (use == Use::Add && (types & ~allowed) != 0)) {
    throw InputError(Diag::Type, name.location,
                     fmt::format("'{}' {} of type {}, but {} needs type {} here", name.text,
                                 (types & allowed) == 0 ? "is" : "may be",
                                 specification_.name_of_types(types & ~allowed), relation.name,
                                 specification_.name_of_types(allowed)),
                     (types & allowed) == 0 ? "" : "give the variable a type where it is bound");
  }
  return term;
}

Atom Names::parse_tuple(TokenCursor& cursor, Use use) {
  const Token& name = cursor.expect(TokenKind::Name, "a fact or an action");
  Atom atom{.subject = look_up(name, Meaning::Kind::Relation, "fact or action")};
  Relation& relation = specification_.relations[atom.subject];
  const std::size_t arity = relation.columns.size();
  const auto expect = [&](std::string_view symbol) {
    if (!cursor.accept(symbol)) {
      cursor.fail_expected(
          fmt::format("'{}'", symbol),
          fmt::format("{} takes {} argument{}, of which the first is the agent that {} it",
                      name.text, arity, arity == 1 ? "" : "s",
                      relation.kind == Relation::Kind::Action ? "does" : "holds"));
    }
  };
  for (std::size_t column = 0; column < arity; ++column) {
    expect(column == 0 ? "(" : ",");
    atom.terms.push_back(parse_column(cursor, relation, column, use));
  }
  expect(")");
  relation.is_observed |= relation.kind == Relation::Kind::Action;
  return atom;
}

Atom Names::parse_equality(TokenCursor& cursor, bool& negated) const {
  const Location start = cursor.peek().location;
  const auto [left, left_types] = parse_term(cursor);
  negated = cursor.next().is("!=");
  const auto [right, right_types] = parse_term(cursor);
  if ((left_types & right_types) == 0) {
    throw InputError(
        Diag::Type, start.through(cursor.previous().location),
        fmt::format("this compares type {} with type {}", specification_.name_of_types(left_types),
                    specification_.name_of_types(right_types)));
  }
  return {Atom::Kind::Equal, 0, {left, right}};
}

Atom Names::parse_type_test(TokenCursor& cursor) const {
  const TypeSet types = look_up(cursor.next(), Meaning::Kind::Types, "type");
  cursor.expect("(", "after the type");
  const Term term = parse_term(cursor).first;
  cursor.expect(")");
  return {Atom::Kind::OfType, types, {term}};
}

void Names::check_place(const Atom& atom, const Location& where, Diagnostics& diagnostics) const {
  const Relation& relation = specification_.relations[atom.subject];
  if (relation.kind == Relation::Kind::Action && place_ != Place::Effect) {
    throw InputError(where,
                     fmt::format("only the effects of a step can ask who does '{}'", relation.name),
                     "record it in a fact, and ask for that");
  }
  if (relation.kind == Relation::Kind::Sight && place_ == Place::Sight) {
    throw InputError(where,
                     fmt::format("what an agent sees must be defined by facts, and '{}' is none",
                                 relation.name));
  }
  const bool is_own = atom.terms.front() == Term{Term::Kind::Variable, 0};
  if (place_ == Place::Protocol && !is_own && atom.subject != active_relation) {
    diagnostics.warning(Diag::Suspicious, where,
                        "this action depends on something that the agent cannot see",
                        "let the agent see it with 'sees', or test it in the effect with 'if'");
  }
}

std::string Names::text_of(const Atom& atom, std::string_view head) const {
  const auto name_of = [&](const Term& term) -> std::string {
    if (term.kind == Term::Kind::Anything) {
      return "_";
    }
    return term.kind == Term::Kind::Variable ? scope_[term.value].name
                                             : specification_.name_of(term.value);
  };
  if (atom.kind == Atom::Kind::Equal) {
    return fmt::format("{} = {}", name_of(atom.terms[0]), name_of(atom.terms[1]));
  }
  std::string text(head);
  for (const Term& term : atom.terms) {
    text += &term == &atom.terms.front() ? "(" : ", ";
    text += name_of(term);
  }
  return text + ')';
}

void Names::extend_scanner(ScannerRules& rules) const {
  rules.symbols.emplace_back(":");
  rules.line_comments = {"//"};
  rules.block_comments = true;
}

std::optional<Formula> Names::parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) {
  const Token& head = cursor.peek();
  if (head.kind != TokenKind::Name) {
    return std::nullopt;
  }
  const Meaning* meaning = find(head.text);
  bool negated = false;
  Atom atom;
  if (cursor.peek(1).is("=") || cursor.peek(1).is("!=")) {
    atom = parse_equality(cursor, negated);
  } else if (meaning != nullptr && meaning->kind == Meaning::Kind::Types) {
    atom = parse_type_test(cursor);
  } else {
    atom = parse_tuple(cursor, Use::Test);
    check_place(atom, head.location.through(cursor.previous().location), diagnostics);
  }
  const auto [entry, is_new] = atom_ids_.emplace(atom, specification_.atoms.size());
  if (is_new) {
    specification_.atoms.push_back(atom);
  }
  const Formula formula = Formula::atom(entry->second, text_of(atom, head.text));
  return negated ? negation(formula) : formula;
}

std::optional<std::string> Names::hint_if_impossible(AtomId atom) {
  const Atom& asked = specification_.atoms[atom];
  if (asked.kind != Atom::Kind::Related || asked.subject < first_user_relation ||
      specification_.relations[asked.subject].kind != Relation::Kind::Fact) {
    return std::nullopt;
  }
  const std::vector<bool> is_added = specification_.added_relations();
  if (is_added[asked.subject]) {
    return std::nullopt;
  }
  std::vector<std::string> names;
  for (std::size_t relation = 0; relation < is_added.size(); ++relation) {
    if (is_added[relation]) {
      names.push_back(specification_.relations[relation].name);
    }
  }
  return did_you_mean(specification_.relations[asked.subject].name, names);
}

AgentId Names::agent(const Token& name) {
  const auto [term, types] = term_called(name);
  if ((types & specification_.agent_types()) == 0) {
    throw InputError(Diag::Type, name.location,
                     fmt::format("'{}' is of type {}, and only agents know things", name.text,
                                 specification_.name_of_types(types)));
  }
  return term.value;
}

std::vector<Vocabulary::Binding> Names::bind(TokenCursor& cursor) {
  const std::size_t outer = scope_.size();
  std::vector<Variable> variables;
  try {
    variables = parse_variables(cursor, false);
  } catch (const InputError&) {
    shrink_scope(outer);
    throw;
  }
  if (place_ == Place::Property) {
    specification_.most_variables = std::max(specification_.most_variables, scope_.size());
  }
  std::vector<Binding> bindings;
  for (const Variable& variable : variables) {
    std::string label = scope_[variable.slot].name;
    if (variable.types != specification_.all_types() && variable.types != 0) {
      label += ": " + specification_.name_of_types(variable.types, " | ");
    }
    bindings.push_back({std::move(label), variable.id()});
  }
  return bindings;
}

}  // namespace doxa::omas
