#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/logic/vocabulary.hpp"

namespace doxa {

/// What a Vocabulary adds, as a second base class, so that formulas can quantify over its agents.
/// A quantifier's body is read once for each agent, with the variable standing for that one's name.
class AgentRanges {
 public:
  struct Variable {
    std::string_view name;
    std::string_view agent;
  };

  /// An atom that is true if at least `least` of some propositional formulas are.
  struct Count {
    std::span<const Formula> operands;
    std::size_t least = 0;
  };

  /// An atom that was written with variables.
  struct Schema {
    std::string text;
    std::vector<AtomId> instances;
    bool is_impossible = false;  ///< Nothing can make any of them true.
  };

  virtual ~AgentRanges() = default;

  /// Null if the vocabulary has none.
  static AgentRanges* of(Vocabulary& vocabulary) { return dynamic_cast<AgentRanges*>(&vocabulary); }

  virtual std::vector<std::string_view> all_agents() const = 0;
  /// At least one. Throws InputError.
  virtual std::vector<std::string_view> agents_in(const Token& range) const = 0;
  /// The value of a parameter of the model, if it has that one and it is a whole number.
  virtual std::optional<std::int64_t> parameter(std::string_view name) const = 0;
  virtual AtomId add_count(std::vector<Formula> operands, std::size_t least) = 0;
  virtual std::optional<Count> count_of(AtomId atom) const = 0;
  /// Those that were read inside `text`; all of them if that is nowhere.
  virtual std::vector<Schema> schemas_in(const Location& text) = 0;

  bool is_bound(const Token& token) const;
  /// With the agent's name for its text, if it is a variable.
  Token resolved(Token token) const;
  /// Whether the next token is a variable. A predicate or a namespace may have the same name.
  bool at_variable(const TokenCursor& cursor) const;
  /// What the cursor has passed since `begin`, with names in place of the variables.
  std::string text_since(std::size_t begin, TokenCursor& cursor) const;

  std::vector<Variable> scope;  ///< The innermost last.
};

}  // namespace doxa
