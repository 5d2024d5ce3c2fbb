#pragma once

#include <optional>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/logic/formula.hpp"

namespace doxa {

/// What a model's language lends to doxa's formula syntax: its atoms and its names.
class Vocabulary {
 public:
  virtual ~Vocabulary() = default;

  /// Adds the symbols, and sets the name and number shapes, that this language's atoms need.
  virtual void extend_scanner(ScannerRules& /*rules*/) const {}

  /// Tried wherever an operand may start, "(" included, unless an operator of the logic stands
  /// there. Reads one atom, or any formula that the language spells in its own way. Returns
  /// nothing, with the cursor unmoved, if none starts here; throws InputError for a bad one.
  virtual std::optional<Formula> parse_atom(TokenCursor& cursor, Diagnostics& diagnostics) = 0;

  /// What atoms look like, for the error when none is found.
  virtual std::string atom_hint() const { return {}; }

  /// Set for an atom that nothing in the program or its environment can make true. It is then a
  /// hint at what was meant, which may be empty.
  virtual std::optional<std::string> hint_if_impossible(AtomId /*atom*/) { return std::nullopt; }

  /// The agent called `name`, or the members of the group. Both throw InputError if there is none.
  virtual AgentId agent(const Token& name);
  virtual std::vector<AgentId> group(const Token& name) { return {agent(name)}; }
  /// The formula "the agent is green", for O. By default every agent always is.
  virtual Formula green(AgentId /*agent*/) { return Formula::constant(true); }

  /// A quantified variable. They become the label() and the one entry of agents() of its
  /// quantifier.
  struct Binding {
    std::string label;
    std::uint32_t id = 0;
  };

  /// Whether `forall` and `exists` are the logic's first-order quantifiers.
  virtual bool has_quantifiers() const { return false; }
  /// Reads the variables that follow a quantifier, and brings them into scope.
  virtual std::vector<Binding> bind(TokenCursor& /*cursor*/) { return {}; }
  /// Ends the scope of the variable that was bound last.
  virtual void unbind() {}
};

}  // namespace doxa
