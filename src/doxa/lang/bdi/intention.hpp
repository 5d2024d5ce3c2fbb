#pragma once

#include <functional>
#include <vector>

#include "doxa/lang/bdi/agent.hpp"

namespace doxa::bdi {

/// An event, and what remains of the plan that handles it.
struct Frame {
  Term event = known::none;
  Term plan = known::none;  ///< Which plan, in the language's own terms.
  Term deeds = known::nil;  ///< A list, the next deed first.
  Term mark = known::none;  ///< Whatever else the language keeps for each frame.
};

/// A stack of frames that share their variables, so that what a subgoal binds returns to its
/// caller. Bindings are applied, not stored. Pushing and popping take constant time.
struct Intention {
  Term frames = known::nil;  ///< A list, the top first.
  std::size_t height = 0;
  bool locked = false;
  Term waiting = known::none;  ///< What it is suspended on, if it is.

  bool operator==(const Intention&) const = default;

  static Intention of(Terms& terms, const Frame& only);
  static Intention unpack(const Terms& terms, Term packed);
  /// Whether unpack() can read the term.
  static bool is_packed(const Terms& terms, Term term);
  /// Keeps the numbering of the variables. Normalise the result before it goes into a state.
  Term pack(Terms& terms) const;

  bool empty() const { return height == 0; }
  bool suspended() const { return waiting != known::none; }
  Frame top(const Terms& terms) const;
  /// The top first.
  std::vector<Frame> all_frames(const Terms& terms) const;

  /// The height of the lowest frame that passes the test, or 0.
  std::size_t lowest(const Terms& terms, const std::function<bool(const Frame&)>& test) const;
  void push(Terms& terms, const Frame& frame);
  void pop(const Terms& terms);
  void pop_to(const Terms& terms, std::size_t new_height);
  void replace_top(Terms& terms, const Frame& frame);
  /// Unifies `part`, which shares the intention's variables, with `instance`, which does not.
  /// This renumbers the variables. Returns false, and changes nothing, if they do not unify.
  bool bind(Terms& terms, Term part, Term instance);
};

/// Throws a Fault if `count` is past the bound: "AGENT has more than 1024 WHAT".
void check_growth(std::size_t count, std::string_view what, const Context& context);

}  // namespace doxa::bdi
