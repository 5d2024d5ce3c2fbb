#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "doxa/base/hash.hpp"
#include "doxa/base/source.hpp"

namespace doxa {

/// A state that is kept. The hot paths pass `const Word*`, of StateSpace::width() words.
using State = std::vector<Word>;

/// A mistake in an agent program that its runtime survives. The built-in checks look for each kind.
enum class Mishap : std::uint8_t {
  None,
  FailedGoal,     ///< No failure plan takes it.
  NoPlan,         ///< None applies to a goal, and no failure plan takes that.
  UnknownAction,  ///< Nothing implements it.
  Exception,      ///< The user's Java code throws one, and does not catch it.
  LostMessage,    ///< It goes to nobody, or no plan takes it.
};

/// Something that happens in a state besides its steps.
struct Hazard {
  enum class Kind {
    Warning,   ///< The language defines the outcome, but the user should hear of it.
    Overflow,  ///< A value left its range, and the language says that such a step does not happen.
    Fault,     ///< The model went wrong, so the state may have steps beyond those listed.
    Cutoff,    ///< The same, because the state outgrew a bound.
  };

  Kind kind = Kind::Fault;
  std::string message;  ///< Engines show each message once, with a path that reaches it.
  std::string hint;
  Location location;
  Mishap mishap = Mishap::None;  ///< Only of a Warning.

  bool hides_steps() const { return kind == Kind::Fault || kind == Kind::Cutoff; }
};

struct Ratio {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;
  bool operator==(const Ratio&) const = default;
};

/// Takes the choices of a state. A model writes each successor straight into the sink's buffer, and
/// must finish one before it asks for the next. Any call may throw Stopped, so a model's scratch
/// space must survive that.
class StepSink {
 public:
  StepSink(const StepSink&) = delete;
  StepSink& operator=(const StepSink&) = delete;
  virtual ~StepSink() = default;

  /// False if only the set of successors matters. A model may then merge and leave out choices.
  bool wants_choices() const { return wants_choices_; }

  /// A choice with one sure outcome. Returns the words to fill with that state.
  Word* add(const Ratio& cost = {}) {
    begin_choice({}, cost);
    return add_outcome(1);
  }

  /// Opens a choice with any number of outcomes. In a game, `moves` has each agent's move.
  void begin_choice(std::span<const std::uint32_t> moves = {}, const Ratio& cost = {}) {
    if (wants_choices_) {
      on_choice(moves, cost);
    }
  }

  /// An outcome's probability is its share of the choice's weights. If they are all 0, the outcome
  /// is up to the environment.
  Word* add_outcome(std::uint64_t weight = 0) {
    if (next_ == end_) {
      on_full();
    }
    if (wants_choices_) {
      on_outcome(weight);
    }
    Word* slot = next_;
    next_ += width_;
    return slot;
  }

  virtual void report(const Hazard& hazard) = 0;
  /// For a model to call now and then in a long search that yields no successor.
  virtual void keep_alive() {}

 protected:
  StepSink(std::size_t width, bool wants_choices) : width_(width), wants_choices_(wants_choices) {}

  /// Must call set_buffer() with room for at least one state.
  virtual void on_full() = 0;
  virtual void on_choice(std::span<const std::uint32_t> /*moves*/, const Ratio& /*cost*/) {}
  virtual void on_outcome(std::uint64_t /*weight*/) {}

  void set_buffer(Word* next, Word* end) {
    next_ = next;
    end_ = end;
  }
  Word* next_slot() const { return next_; }
  std::size_t width() const { return width_; }

 private:
  Word* next_ = nullptr;
  Word* end_ = nullptr;
  std::size_t width_;
  bool wants_choices_;
};

}  // namespace doxa
