#pragma once

#include <set>

#include "doxa/lang/labs/program.hpp"

namespace doxa::labs {

/// A condition that a step must pass.
struct Test {
  enum class Kind {
    Guard,  ///< Of `->`.
    Holds,  ///< Of `=>`, on the way into its body.
    Fails,  ///< Of `=>`, on the way past its body.
  };

  Kind kind = Kind::Guard;
  const Term* condition = nullptr;
};

/// One step of a process.
struct Edge {
  std::size_t source = 0;
  std::size_t target = 0;
  std::vector<Test> tests;  ///< From the outside in.
  /// An assignment, a block or Skip; or the guard or conditional whose own step this is.
  const Process* process = nullptr;
  std::set<TupleId> queried;
  std::set<TupleId> written;

  /// The one step that an agent can take while it has messages to send.
  bool skips_conditional() const { return process->kind == Process::Kind::Conditional; }
};

/// The finite automaton of a `Behavior`. It starts at point 0; edges are by rising source.
struct Control {
  std::size_t points = 0;
  std::vector<Edge> edges;
};

/// The program must have passed its checks. Throws InputError if the automaton is too large.
Control make_control(const Program& program, const Species& species);

}  // namespace doxa::labs
