#pragma once

#include <map>

#include "doxa/lang/omas/specification.hpp"

namespace doxa::omas {

/// The names of a model and the variables in scope. It reads the atoms of properties, and those of
/// the model's own conditions and effects. Its failures are InputErrors.
class Names : public Vocabulary {
 public:
  /// What is being read, which decides what an atom may speak of.
  enum class Place { Property, Sight, Protocol, Effect, Start, Joining };

  struct Meaning {
    enum class Kind { Types, Relation, Constant, Parameter };
    Kind kind = Kind::Types;
    std::uint32_t value = 0;
    Location location;
  };

  explicit Names(Specification& specification) : specification_(specification) {}

  Place place() const { return place_; }
  /// Empties the scope; then `self` is in it, if there are `owners`.
  void enter(Place place, TypeSet owners = 0);
  void set_place(Place place) { place_ = place; }

  void declare(const Token& name, Meaning::Kind kind, std::uint32_t value);
  /// Adds a name that the language itself defines.
  void predefine(const std::string& name, Meaning::Kind kind, std::uint32_t value);
  const Meaning* find(std::string_view name) const;
  /// `what` names the kind for the user, as in "type".
  std::uint32_t look_up(const Token& name, Meaning::Kind kind, std::string_view what) const;

  /// `Person`, or `Person | Worker`.
  TypeSet parse_types(TokenCursor& cursor) const;
  /// `x, y: Person, i: new Item`, brought into scope. Without a type, a variable has them all.
  std::vector<Variable> parse_variables(TokenCursor& cursor, bool may_be_absent);
  /// A variable or a constant, and the types that it may have.
  std::pair<Term, TypeSet> parse_term(TokenCursor& cursor) const;

  enum class Use {
    Test,     ///< Each term must be able to fit its column.
    Add,      ///< Each must surely fit.
    Pattern,  ///< As for a test, but an unknown name becomes a variable.
  };
  /// `R(x, c, _)`.
  Atom parse_tuple(TokenCursor& cursor, Use use);

  std::size_t scope_size() const { return scope_.size(); }
  void shrink_scope(std::size_t size) { scope_.resize(size); }

  void extend_scanner(ScannerRules& rules) const override;
  std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) override;
  std::optional<std::string> hint_if_impossible(AtomId atom) override;
  AgentId agent(const Token& name) override;
  bool has_quantifiers() const override { return true; }
  std::vector<Binding> bind(TokenCursor& cursor) override;
  void unbind() override { scope_.pop_back(); }

 private:
  struct Local {
    std::string name;
    TypeSet types = 0;
  };

  void check_unused(const Token& name) const;
  bool is_in_scope(std::string_view name) const;
  void push_variable(const Token& name, TypeSet types);
  std::pair<Term, TypeSet> term_called(const Token& name) const;
  Term parse_column(TokenCursor& cursor, const Relation& relation, std::size_t column, Use use);
  Atom parse_equality(TokenCursor& cursor, bool& negated) const;
  Atom parse_type_test(TokenCursor& cursor) const;
  void check_place(const Atom& atom, const Location& where, Diagnostics& diagnostics) const;
  std::string text_of(const Atom& atom, std::string_view head) const;

  Specification& specification_;
  std::map<std::string, Meaning, std::less<>> meanings_;
  std::map<Atom, AtomId> atom_ids_;
  std::vector<Local> scope_;  ///< By slot.
  Place place_ = Place::Property;
};

}  // namespace doxa::omas
