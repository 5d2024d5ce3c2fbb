#pragma once

#include <optional>

#include "doxa/model/engine.hpp"

namespace doxa::distributed_engine {

/// A property that is settled by whether a certain kind of state is reachable.
struct Query {
  std::size_t property = 0;
  /// The states sought are those where this is false; or, if there is none, the deadlocks.
  std::optional<Formula> invariant;
  /// The property claims that such a state is reachable, from each initial state.
  bool existential = false;
};

/// The task's properties that are such queries. The others are answered Unknown, by name.
std::vector<Query> queries_of(const Task& task);

}  // namespace doxa::distributed_engine
