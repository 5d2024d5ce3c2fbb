// The sentence form of NASA's FRET. The scope picks intervals of a run, the condition picks points
// in each interval, and the timing says when, from such a point to the end of its interval, the
// response holds. Each part is built over `last`, which is true at the last point of an interval.

#include "doxa/logic/english/fretish.hpp"

#include <fmt/core.h>

#include "doxa/base/limits.hpp"

namespace doxa::english {
namespace {

Formula both(Formula left, Formula right) {
  return conjunction({std::move(left), std::move(right)});
}
Formula either(Formula left, Formula right) {
  return disjunction({std::move(left), std::move(right)});
}
Formula then(Formula formula) {
  return unary(Op::Next, std::move(formula));
}
Formula provided(const Formula& premise, Formula conclusion) {
  return premise.op() == Op::True ? conclusion
                                  : binary(Op::Implies, premise, std::move(conclusion));
}
/// `kept` holds up to and including the first point with `end`, or for ever.
Formula through(const Formula& end, Formula kept) {
  return end.op() == Op::False ? unary(Op::Globally, std::move(kept))
                               : binary(Op::Release, end, std::move(kept));
}
Formula turns_false(const Formula& mode) {
  return both(mode, then(negation(mode)));
}

struct Scope {
  enum class Kind { Everywhere, In, Before, After, From, UpToEnd };

  Kind kind = Kind::Everywhere;
  Formula mode;
  /// For "only …": `kind` is then the rest of the run, where the requirement must not be met.
  bool is_only = false;

  Formula last() const {
    if (kind == Kind::In || kind == Kind::UpToEnd) {
      return turns_false(mode);
    }
    return kind == Kind::Before ? then(mode) : Formula::constant(false);
  }

  /// `body` holds at the first point of each interval.
  Formula at_each_start(const Formula& body) const {
    switch (kind) {
      case Kind::In:
        return both(provided(mode, body),
                    unary(Op::Globally, provided(turns_false(negation(mode)), then(body))));
      case Kind::Before:
        return either(mode, body);
      case Kind::After:
        return weak_until(negation(turns_false(mode)), both(turns_false(mode), then(body)));
      case Kind::From:
        return weak_until(negation(mode), both(mode, body));
      default:
        return body;
    }
  }
};

struct Timing {
  enum class Kind {
    Immediately,
    Next,
    Finally,
    Always,
    Never,
    Eventually,
    Until,
    Before,
    Within,
    For,
    After
  };

  Kind kind = Kind::Eventually;
  Formula stop;
  std::uint64_t steps = 0;

  Formula of(const Formula& response, const Formula& last) const {
    switch (kind) {
      case Kind::Immediately:
        return response;
      case Kind::Next:
        return either(last, then(response));
      case Kind::Finally:
        return weak_until(negation(last), both(last, response));
      case Kind::Always:
        return through(last, response);
      case Kind::Never:
        return through(last, negation(response));
      case Kind::Eventually:
        return last.op() == Op::False ? unary(Op::Finally, response)
                                      : binary(Op::Until, negation(last), response);
      case Kind::Until:
        return weak_until(response, either(stop, both(last, response)));
      case Kind::Before:
        return through(either(response, last), negation(stop));
      default:
        return counted(response, last);
    }
  }

  Formula counted(const Formula& response, const Formula& last) const {
    Formula rest = response;
    for (std::uint64_t step = kind == Kind::After ? 0 : 1; step <= steps; ++step) {
      const Formula later = either(last, then(rest));
      rest = kind == Kind::Within ? either(response, later)
                                  : both(kind == Kind::For ? response : negation(response), later);
    }
    return rest;
  }

  /// What must hold where an "only" scope forbids this timing of the response.
  Formula opposite_of(const Formula& response, const Formula& last) const {
    switch (kind) {
      case Kind::Immediately:
      case Kind::Next:
      case Kind::Finally:
        return of(negation(response), last);
      case Kind::Always:
      case Kind::Never:
        return Timing{}.of(kind == Kind::Never ? response : negation(response), last);
      case Kind::Eventually:
        return through(last, negation(response));
      case Kind::Within:
      case Kind::For:
        return Timing{kind == Kind::For ? Kind::Within : Kind::For, {}, steps}.of(
            negation(response), last);
      case Kind::After:
        return either(Timing{Kind::Within, {}, steps}.of(response, last),
                      Timing{Kind::For, {}, steps + 1}.of(negation(response), last));
      case Kind::Until:
        return through(either(negation(response), last), negation(stop));
      case Kind::Before:
        break;
    }
    return through(either(stop, last), either(stop, negation(response)));
  }
};

Formula read_mode(Words& words) {
  // In "while mode = 4" the word is the model's own.
  if (words.peek(1).kind == TokenKind::Name && !is_word(words.previous(), "while")) {
    words.take("mode");
  }
  Formula mode = words.fretish_condition();
  words.take("mode? ,?");
  return mode;
}

Scope read_scope(Words& words) {
  using enum Scope::Kind;
  const bool is_only = words.take("only");
  if (!is_only && (words.take("when|if not in") || words.take("unless in") ||
                   words.take("except when|if? in|during|while"))) {
    return {In, negation(read_mode(words))};
  }
  if (words.take("when|if? in") || words.take("during|while")) {
    return {In, is_only ? negation(read_mode(words)) : read_mode(words), is_only};
  }
  if (words.take("before")) {
    return {is_only ? Scope::Kind::From : Before, read_mode(words), is_only};
  }
  if (words.take("after")) {
    return {is_only ? UpToEnd : After, read_mode(words), is_only};
  }
  if (is_only) {
    words.fail_expected("'in', 'while', 'before' or 'after'");
  }
  return {};
}

std::optional<Timing> read_timing(Words& words) {
  using enum Timing::Kind;
  // As in FRET, every unit is one step.
  constexpr std::string_view time_units =
      "ticks|tick|steps|step|hours|hour|minutes|minute|seconds|second|secs|sec|milliseconds|"
      "millisecond|millisecs|millisec|microseconds|microsecond|microsecs|microsec";
  constexpr std::pair<std::string_view, Timing::Kind> phrases[] = {
      {"immediately|initially", Immediately},
      {"at the first|same timepoint", Immediately},
      {"at the next timepoint", Next},
      {"finally", Finally},
      {"at the last timepoint", Finally},
      {"always", Always},
      {"never", Never},
      {"eventually", Eventually},
      {"until", Until},
      {"before", Before},
      {"within", Within},
      {"for", For},
      {"after", After}};
  for (const auto& [phrase, kind] : phrases) {
    if (!words.take(phrase)) {
      continue;
    }
    Timing timing{kind};
    if (kind == Until || kind == Before) {
      timing.stop = words.fretish_condition();
    } else if (kind == Within || kind == For || kind == After) {
      timing.steps = words.count();
      words.require(time_units);
    }
    words.take(",");
    return timing;
  }
  return std::nullopt;
}

struct Trigger {
  Formula condition;
  /// It counts wherever it is true, and not only where it becomes so.
  bool is_holding = true;
};

/// Conditions are joined from left to right, and are holding only if each starts with "whenever".
std::optional<Trigger> read_trigger(Words& words) {
  std::optional<Trigger> trigger;
  const std::string opening = fmt::format("and|or? {}", qualifiers);
  while (words.sees(opening)) {
    const bool is_alternative = trigger && words.take("or");
    words.take("and");
    words.require(qualifiers);
    const Token& qualifier = words.previous();
    const Formula stated = words.fretish_condition();
    const Formula part = is_word(qualifier, "unless") ? negation(stated) : stated;
    const Trigger before = trigger.value_or(Trigger{});
    trigger = {is_alternative ? either(before.condition, part) : both(before.condition, part),
               before.is_holding && is_word(qualifier, "whenever")};
    if (trigger->condition.depth() > max_nesting) {
      throw InputError(Diag::Limit, qualifier.location, "this sentence has too many conditions");
    }
    words.take(",");
  }
  return trigger;
}

/// "the pump shall", or "shall the pump".
void read_component(Words& words) {
  const bool is_inverted = words.take("shall");
  words.take("the");
  words.expect(TokenKind::Name, "the name of a component");
  if (!is_inverted) {
    words.require("shall");
  }
  words.take(",");
  if (words.sees("with probability")) {
    throw InputError(Diag::Unsupported, words.peek().location,
                     "a FRETish sentence cannot have a probability here",
                     "write it as 'with probability at least 0.9, eventually P'");
  }
}

}  // namespace

Formula read_fretish(Words& words) {
  const Scope scope = read_scope(words);
  const std::optional<Trigger> trigger = read_trigger(words);
  read_component(words);
  const Timing timing = read_timing(words).value_or(Timing{});
  words.take("satisfy");
  const Formula response = words.fretish_condition();

  const Formula last = scope.last();
  const Formula duty =
      scope.is_only ? timing.opposite_of(response, last) : timing.of(response, last);
  if (!trigger) {
    return scope.at_each_start(duty);
  }
  const Formula& condition = trigger->condition;
  if (condition.is_first_order()) {
    words.triggers.push_back(condition);
  }
  if (trigger->is_holding) {
    return scope.at_each_start(through(last, provided(condition, duty)));
  }
  const Formula rises = both(turns_false(negation(condition)), negation(last));
  return scope.at_each_start(
      both(provided(condition, duty), through(last, provided(rises, then(duty)))));
}

}  // namespace doxa::english
