#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "doxa/model/step_sink.hpp"

namespace doxa::can {

/// No index.
inline constexpr Word none = std::numeric_limits<Word>::max();

/// A test of the belief bits: a conjunction, or the negation of one.
struct Test {
  struct Mask {
    Word word = 0;
    Word present = 0;
    Word absent = 0;
  };

  bool negated = false;
  std::vector<Mask> masks;
  std::vector<Test> parts;

  bool holds(const Word* world) const;
};

/// Conditions that are written alike share an index.
struct Condition {
  Test test;
  std::string text;
};

/// A plan body or a part of one. Equal parts share an index, and parts come before the whole.
struct Code {
  enum class Kind { Empty, Action, Event, Goal, Sequence, Parallel };

  Kind kind = Kind::Empty;
  Word first = 0;   ///< The action, the event (of a goal too), or the code on the left.
  Word second = 0;  ///< The code on the right, or a goal's success condition.
  Word third = 0;   ///< A goal's failure condition.

  auto operator<=>(const Code&) const = default;
};

struct Belief {
  std::string name;
  /// For an uncertain belief, the word of the world that holds its lead: the weight for it less the
  /// weight against it. Nothing else about the weights can affect a run.
  Word lead_word = none;
  bool can_rise = false;
  bool can_fall = false;
};

/// Alphabetical, except that a final number counts by its size. So at_1, at_2, … at_10 are
/// neighbours, and the beliefs of a state fall into few ranges.
struct BeliefOrder {
  bool operator()(std::string_view left, std::string_view right) const {
    const auto key = [](std::string_view name) {
      return std::tuple(name.substr(0, name.find_last_not_of("0123456789") + 1), name.size(), name);
    };
    return key(left) < key(right);
  }
};

/// How likely one outcome of a choice is, and what the choice costs.
struct Odds {
  std::uint64_t weight = 1;  ///< 0 if the environment picks the outcome.
  Ratio cost;
};

struct Outcome {
  Word odds = 0;
  std::vector<Word> deleted;
  std::vector<Word> added;
  std::vector<Word> raised;   ///< Origins.
  std::vector<Word> revised;  ///< Each of these beliefs gains `amount`.
  std::int64_t amount = 0;
};

/// An action, or an update of the environment.
struct Action {
  std::string name;
  Location location;
  Word precondition = 0;
  std::vector<Outcome> outcomes;
};

struct Plan {
  Word event = 0;
  Word context = 0;
  Word body = 0;
  Word odds = 0;  ///< Its preference.
  /// Where the event's next plan with the same context and body stands among its plans.
  Word next_copy = none;
  Location location;
};

struct Event {
  std::string name;
  Word code = 0;
  std::vector<Word> plans;
  Word origin = none;  ///< Its first one, if it has any.
  bool has_preferences = false;
  bool is_recursive = false;  ///< A plan of it can lead to its being posted again.
};

/// A source of an intention: one mention of an external event, or an event that is only raised.
struct Origin {
  Word event = 0;
  bool is_initial = true;
  Location location;
};

struct Base {
  std::int64_t number = 1;
  Location location;
  std::vector<std::pair<Word, std::int64_t>> leads;  ///< Beliefs; a plain one has the lead 1.
};

/// A checked program, with indices for names. A *world* is the agent's beliefs as words: a bit for
/// each belief, then the leads of the uncertain ones.
struct Program {
  std::vector<Belief> beliefs;  ///< Sorted by name.
  std::vector<Condition> conditions;
  std::vector<Code> codes;
  std::vector<Event> events;
  std::vector<Plan> plans;
  std::vector<Action> actions;
  std::vector<Action> updates;
  std::vector<Origin> origins;
  std::vector<Base> bases;
  std::vector<Odds> odds{Odds{}};  ///< The first is sure and free.
  std::size_t bit_words = 0;
  std::size_t world_words = 0;
  bool has_weights = false;  ///< Some outcome has a weight, or some belief is uncertain.
  bool has_preferences = false;

  bool holds(Word condition, const Word* world) const {
    return conditions[condition].test.holds(world);
  }
  /// Whether chance, and not the environment, picks the outcome.
  bool is_by_chance(const Action& action) const {
    return action.outcomes.size() > 1 && odds[action.outcomes.front().odds].weight > 0;
  }
  /// Those of every action and update.
  std::vector<const Outcome*> outcomes() const;
  std::optional<Word> find_belief(std::string_view name) const;
  std::vector<Word> initial_world(const Base& base) const;
  /// Changes `world` as the outcome says.
  void apply(const Outcome& outcome, std::vector<Word>& world) const;
  /// 1 or 0 for a plain belief.
  std::int64_t lead(Word belief, const Word* world) const;
  void set_lead(Word belief, std::int64_t lead, std::vector<Word>& world) const;
};

/// Leads are kept within this, and a search is cut off before it gets there.
inline constexpr std::int64_t greatest_lead = 2'000'000'000;

inline bool is_believed(Word belief, const Word* world) {
  return ((world[belief / 32] >> (belief % 32)) & 1U) != 0;
}

}  // namespace doxa::can
