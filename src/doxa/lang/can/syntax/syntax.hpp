#pragma once

#include <optional>
#include <vector>

#include "doxa/base/scanner.hpp"
#include "doxa/model/step_sink.hpp"

/// A .can file as it is written, before any name has been looked up.
namespace doxa::can::syntax {

struct Condition {
  enum class Kind { True, False, Belief, Not, And, Or };

  Kind kind = Kind::True;
  Token name;
  std::vector<Condition> operands;
};

struct Body {
  enum class Kind { Empty, Name, Goal, Sequence, Parallel };

  Kind kind = Kind::Empty;
  Token name;                         ///< The action or event.
  std::vector<Condition> conditions;  ///< A goal's success and failure conditions.
  std::vector<Body> operands;
};

struct InitialBelief {
  Token name;
  std::optional<std::int64_t> lead;  ///< The weight for it less the weight against it.
};

struct Base {
  std::int64_t number = 1;
  Location location;
  std::vector<InitialBelief> beliefs;
};

struct Plan {
  Token event;
  Condition context;
  std::optional<Ratio> preference;
  Body body;
};

struct Outcome {
  Location location;
  std::optional<Ratio> weight;
  std::vector<Token> deleted;
  std::vector<Token> added;
  std::vector<Token> raised;
  std::vector<Token> revised;  ///< Each of these beliefs gains `amount`.
  std::int64_t amount = 0;
};

/// An action, or an update of the environment.
struct Action {
  Token name;
  Condition precondition;
  std::optional<Ratio> cost;
  std::vector<Outcome> outcomes;
};

struct File {
  std::vector<Base> bases;
  std::vector<Token> external_events;
  std::vector<Plan> plans;
  std::vector<Action> actions;
  std::vector<Action> updates;
  /// Text was skipped after a syntax error, so that what is missing here may well be there.
  bool has_gaps = false;
};

}  // namespace doxa::can::syntax
