// The rules of agent.cpp once more, on variables. Each move is a transition of its own, which reads
// and writes one intention and a few beliefs. A state is a multiset of intentions, so the copies of
// an event that is listed twice are kept sorted, and ended intentions are only counted.

#include "doxa/lang/can/symbolic/lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "doxa/lang/can/atoms.hpp"
#include "doxa/lang/can/coverage.hpp"
#include "doxa/lang/can/symbolic/moves.hpp"
#include "doxa/model/system/ranges.hpp"

namespace doxa::can {
namespace {

class Lowering {
 public:
  Lowering(Terms& terms, const Base& base, Word max_depth, Lowered& lowered)
      : terms_(terms), max_depth_(max_depth), lowered_(lowered), probe_guards_(probes_.size()) {
    add_beliefs(base);
    for (const Condition& condition : program_.conditions) {
      conditions_.push_back(expression_of(condition.test));
    }
    add_intentions();
    add_control();
    system_.initial = expressions_.all(std::move(initial_));
    system_.traits.stops_repeat = true;
  }

  void run() {
    if (lowered_.turn) {
      lower_environment();
    }
    for (Word origin = 0; origin < program_.origins.size(); ++origin) {
      lower_intention(origin);
    }
    for (const std::optional<VariableId>& count : {lowered_.succeeded, lowered_.failed}) {
      if (count) {
        emit(expressions_.negate(has(*count, 0)), {counted(*count, -1)});
      }
    }
    add_atoms();
  }

 private:
  using Assignments = std::vector<Assignment>;

  Expr constant(Value value) { return expressions_.constant(value); }
  Expr both(Expr left, Expr right) { return expressions_.all({left, right}); }
  Expr has(VariableId variable, Value value) {
    return expressions_.equal(system_.read(variable), constant(value));
  }
  Assignment counted(VariableId count, Value change) {
    return {count, expressions_.add(system_.read(count), constant(change))};
  }
  VariableId trunk_of(Word origin) const { return lowered_.intentions[origin].first_cell; }

  VariableId add_variable(std::string name, Range range, Value initial) {
    const VariableId id = system_.add_variable({.name = std::move(name), .range = range});
    initial_.push_back(has(id, initial));
    return id;
  }

  /// A belief that nothing can change is a constant, which decides many guards at once.
  void add_beliefs(const Base& base) {
    const std::vector<Word> world = program_.initial_world(base);
    std::vector<Range> ranges;
    for (Word belief = 0; belief < program_.beliefs.size(); ++belief) {
      const Value initial = is_believed(belief, world.data()) ? 1 : 0;
      ranges.push_back({initial, initial});
    }
    for (const Outcome* outcome : program_.outcomes()) {
      for (const auto& [belief, value] : effects_of(*outcome)) {
        ranges[belief] = hull(ranges[belief], {value, value});
      }
    }
    for (Word belief = 0; belief < ranges.size(); ++belief) {
      add_variable(program_.beliefs[belief].name, ranges[belief],
                   is_believed(belief, world.data()) ? 1 : 0);
    }
  }

  static std::map<Word, Value> effects_of(const Outcome& outcome) {
    std::map<Word, Value> effects;
    for (const Word belief : outcome.deleted) {
      effects[belief] = 0;
    }
    for (const Word belief : outcome.added) {
      effects[belief] = 1;
    }
    return effects;
  }

  Expr expression_of(const Test& test) {
    std::vector<Expr> parts;
    for (const Test::Mask& mask : test.masks) {
      for (Word bit = 0; bit < 32; ++bit) {
        if (((mask.present >> bit) & 1U) != 0) {
          parts.push_back(system_.read((32 * mask.word) + bit));
        }
        if (((mask.absent >> bit) & 1U) != 0) {
          parts.push_back(expressions_.negate(system_.read((32 * mask.word) + bit)));
        }
      }
    }
    for (const Test& part : test.parts) {
      parts.push_back(expression_of(part));
    }
    const Expr all = expressions_.all(std::move(parts));
    return test.negated ? expressions_.negate(all) : all;
  }

  void add_intentions() {
    for (Word origin = 0; origin < program_.origins.size(); ++origin) {
      const Event& event = program_.events[program_.origins[origin].event];
      std::vector<Word>& copies = copies_[terms_.options.tagged ? origin : event.origin];
      const Outline* outline =
          copies.empty() ? &lowered_.outlines.emplace_back(terms_, origin, max_depth_, limit_)
                         : lowered_.intentions[copies.front()].outline;
      copies.push_back(origin);
      lowered_.intentions.push_back({outline, static_cast<VariableId>(system_.variables.size())});
      limit_.spend(outline->limits().size());
      for (Outline::Cell cell = 0; cell < outline->limits().size(); ++cell) {
        const bool is_pending = cell == 0 && program_.origins[origin].is_initial;
        add_variable(fmt::format("@{}.{}.{}", event.name, origin, cell),
                     {0, outline->limits()[cell]}, is_pending ? Outline::pending : 0);
      }
    }
  }

  void add_control() {
    const auto origins = static_cast<Value>(program_.origins.size());
    if (!terms_.options.tagged) {
      lowered_.succeeded = add_variable("@succeeded", {0, origins}, 0);
      lowered_.failed = add_variable("@failed", {0, origins}, 0);
    }
    if (terms_.options.fair) {
      lowered_.mover = add_variable("@mover", {0, origins}, origins);
    }
    if (!program_.updates.empty()) {
      Value last = Control::agent;
      for (Word update = 0; update < program_.updates.size(); ++update) {
        last = program_.is_by_chance(program_.updates[update]) ? Control::chance + update : last;
      }
      lowered_.turn = add_variable("@turn", {0, last}, Control::environment);
    }
  }

  void emit(Expr guard, Assignments assignments) {
    if (guard == Expressions::no) {
      return;
    }
    limit_.spend(1 + assignments.size());
    doxa::Transition& transition = system_.transitions.emplace_back();
    transition.guard = guard;
    transition.blocks.push_back({{{Expressions::yes, std::move(assignments)}}});
  }

  void add_control_to(Assignments& assignments, Value turn, std::size_t mover) {
    if (lowered_.turn) {
      assignments.push_back({*lowered_.turn, constant(turn)});
    }
    if (lowered_.mover) {
      assignments.push_back({*lowered_.mover, constant(static_cast<Value>(mover))});
    }
  }

  void add_effects(const Outcome& outcome, Assignments& assignments) {
    for (const auto& [belief, value] : effects_of(outcome)) {
      assignments.push_back({belief, constant(value)});
    }
    for (const Word origin : std::set<Word>(outcome.raised.begin(), outcome.raised.end())) {
      const VariableId trunk = trunk_of(origin);
      assignments.push_back(
          {trunk, expressions_.if_then_else(has(trunk, 0), constant(Outline::pending),
                                            system_.read(trunk))});
    }
  }

  void lower_intention(Word origin) {
    const Outline& outline = *lowered_.intentions[origin].outline;
    const Word event = program_.origins[origin].event;
    const Moves moves = moves_of(outline, cells_of(origin), conditions_, expressions_, limit_);
    for (const Move& move : moves.onward) {
      lower_move(origin, move);
    }

    Move failure{moves.can_fail};
    for (Outline::Cell cell = 0; cell < outline.limits().size(); ++cell) {
      failure.writes[cell] = cell == 0 ? outline.ended(Node::Kind::Fail) : 0;
    }
    lower_move(origin, failure);
    probe_guards_[probes_.failure(event)].push_back(both(agent_may_move_, moves.can_fail));
    if (terms_.options.blocking_failure && lowered_.turn) {
      lower_move(origin,
                 {both(moves.can_fail, expressions_.negate(moves.can_go_on(expressions_)))});
    }
    if (terms_.options.tagged) {
      const Expr has_ended = expressions_.any(
          {has_ended_in(origin, Node::Kind::Nil), has_ended_in(origin, Node::Kind::Fail)});
      lower_move(origin, {has_ended, {{0, 0}}});
    }
  }

  Expr has_ended_in(Word origin, Node::Kind ending) {
    return has(trunk_of(origin), lowered_.intentions[origin].outline->ended(ending));
  }

  std::vector<Expr> cells_of(Word origin) {
    const auto [outline, first_cell] = lowered_.intentions[origin];
    std::vector<Expr> cells;
    cells.reserve(outline->limits().size());
    for (VariableId cell = 0; cell < outline->limits().size(); ++cell) {
      cells.push_back(system_.read(first_cell + cell));
    }
    return cells;
  }

  void lower_move(Word origin, Move move) {
    const Expr guard = both(agent_may_move_, move.guard);
    if (move.cut_off != none) {
      cut_off(guard, program_.events[move.cut_off]);
      return;
    }
    const Outline& outline = *lowered_.intentions[origin].outline;
    Assignments assignments;
    if (const auto trunk = move.writes.find(0); trunk != move.writes.end()) {
      const bool succeeds = trunk->second == outline.ended(Node::Kind::Nil);
      if (succeeds) {
        probe_guards_[probes_.success(program_.origins[origin].event)].push_back(guard);
      }
      if (!terms_.options.tagged &&
          (succeeds || trunk->second == outline.ended(Node::Kind::Fail))) {
        assignments.push_back(counted(*(succeeds ? lowered_.succeeded : lowered_.failed), 1));
        trunk->second = 0;
      }
    }
    add_writes(origin, move.writes, assignments);
    add_control_to(assignments, Control::environment, origin);
    if (move.plan != none) {
      probe_guards_[probes_.plan(move.plan)].push_back(guard);
    }
    if (move.action == none) {
      emit(guard, std::move(assignments));
      return;
    }
    probe_guards_[probes_.action(move.action)].push_back(guard);
    for (const Outcome& outcome : program_.actions[move.action].outcomes) {
      Assignments with_effects = assignments;
      add_effects(outcome, with_effects);
      emit(guard, std::move(with_effects));
    }
  }

  void cut_off(Expr guard, const Event& event) {
    doxa::Transition& transition = system_.transitions.emplace_back();
    transition.guard = Expressions::no;
    transition.hazards.push_back(
        {guard,
         {Hazard::Kind::Cutoff,
          fmt::format("the event '{}' is posted inside its own plans more than {} deep, which is "
                      "as far as they were written out",
                      event.name, max_depth_),
          "to search deeper, give --max-depth", program_.plans[event.plans.front()].location}});
  }

  void add_writes(Word origin, const Writes& writes, Assignments& assignments) {
    const Word first = program_.events[program_.origins[origin].event].origin;
    const std::vector<Word>& copies = copies_.at(terms_.options.tagged ? origin : first);
    if (copies.size() == 1) {
      for (const auto& [cell, value] : writes) {
        assignments.push_back({static_cast<VariableId>(trunk_of(origin) + cell), constant(value)});
      }
      return;
    }
    std::vector<Expr> moved = cells_of(origin);
    for (const auto& [cell, value] : writes) {
      moved[cell] = constant(value);
    }
    std::vector<std::vector<Expr>> others;
    for (const Word copy : copies) {
      if (copy != origin) {
        others.push_back(cells_of(copy));
      }
    }
    // The others are sorted. Those below the moved copy stay, and the rest make room for it.
    Expr was_below = Expressions::yes;
    for (std::size_t place = 0; place < copies.size(); ++place) {
      const Expr is_below =
          place < others.size() ? precedes(others[place], moved) : Expressions::no;
      for (VariableId cell = 0; cell < moved.size(); ++cell) {
        Expr value = moved[cell];
        value = place > 0 ? expressions_.if_then_else(was_below, value, others[place - 1][cell])
                          : value;
        value = place < others.size()
                    ? expressions_.if_then_else(is_below, others[place][cell], value)
                    : value;
        assignments.push_back({trunk_of(copies[place]) + cell, value});
      }
      was_below = is_below;
    }
  }

  Expr precedes(const std::vector<Expr>& left, const std::vector<Expr>& right) {
    Expr is_less = Expressions::no;
    for (std::size_t cell = left.size(); cell-- > 0;) {
      is_less = expressions_.any({expressions_.less(left[cell], right[cell]),
                                  both(expressions_.equal(left[cell], right[cell]), is_less)});
    }
    return is_less;
  }

  /// The update is enabled, and one of its outcomes changes something.
  Expr has_effect(const Action& update) {
    std::vector<Expr> changes;
    for (const Outcome& outcome : update.outcomes) {
      for (const auto& [belief, value] : effects_of(outcome)) {
        changes.push_back(expressions_.negate(has(belief, value)));
      }
      for (const Word origin : outcome.raised) {
        changes.push_back(has(trunk_of(origin), 0));
      }
    }
    return both(conditions_[update.precondition], expressions_.any(std::move(changes)));
  }

  void emit_environment(Expr guard, Value turn, const Outcome& outcome = {}) {
    Assignments assignments;
    add_effects(outcome, assignments);
    add_control_to(assignments, turn, program_.origins.size());
    emit(guard, std::move(assignments));
  }

  void lower_environment() {
    std::vector<Expr> effective;
    std::vector<Expr> by_chance;
    Expr some = Expressions::no;
    Expr several = Expressions::no;
    for (const Action& update : program_.updates) {
      effective.push_back(has_effect(update));
      by_chance.push_back(program_.is_by_chance(update) ? effective.back() : Expressions::no);
      several = expressions_.any({several, both(some, effective.back())});
      some = expressions_.any({some, effective.back()});
    }
    const Expr is_own_turn = has(*lowered_.turn, Control::environment);
    const Expr is_agents_turn = has(*lowered_.turn, Control::agent);
    const Expr may_move = expressions_.any({is_own_turn, both(is_agents_turn, all_in({0}))});
    agent_may_move_ =
        expressions_.any({is_agents_turn, both(is_own_turn, expressions_.negate(some))});

    for (Word update = 0; update < effective.size(); ++update) {
      Expr happens = both(may_move, effective[update]);
      if (program_.is_by_chance(program_.updates[update])) {
        emit_environment(both(happens, several), Control::chance + update);
        happens = expressions_.any({both(happens, expressions_.negate(several)),
                                    has(*lowered_.turn, Control::chance + update)});
      }
      for (const Outcome& outcome : program_.updates[update].outcomes) {
        emit_environment(happens, Control::agent, outcome);
      }
    }
    const Expr may_rest = expressions_.negate(expressions_.any(std::move(by_chance)));
    emit_environment(expressions_.all({may_move, some, may_rest}), Control::agent);
  }

  /// Every trunk has one of the values, or has ended in `ending`.
  Expr all_in(const std::vector<Value>& values, std::optional<Node::Kind> ending = {}) {
    std::vector<Expr> trunks;
    for (Word origin = 0; origin < program_.origins.size(); ++origin) {
      std::vector<Expr> cases{ending ? has_ended_in(origin, *ending) : Expressions::no};
      for (const Value value : values) {
        cases.push_back(has(trunk_of(origin), value));
      }
      trunks.push_back(expressions_.any(std::move(cases)));
    }
    return expressions_.all(std::move(trunks));
  }

  Expr some_ended_in(Node::Kind ending, const std::optional<VariableId>& count) {
    if (count) {
      return expressions_.negate(has(*count, 0));
    }
    std::vector<Expr> trunks;
    trunks.reserve(program_.origins.size());
    for (Word origin = 0; origin < program_.origins.size(); ++origin) {
      trunks.push_back(has_ended_in(origin, ending));
    }
    return expressions_.any(std::move(trunks));
  }

  void add_atoms() {
    const auto define = [&](Atom atom, Expr value) {
      system_.atoms.resize(std::max<std::size_t>(system_.atoms.size(), atom.id() + 1));
      system_.atoms[atom.id()].value = value;
    };
    for (Word belief = 0; belief < program_.beliefs.size(); ++belief) {
      define({Atom::Kind::Belief, belief}, system_.read(belief));
    }
    for (Word origin = 0; lowered_.mover && origin < program_.origins.size(); ++origin) {
      define({Atom::Kind::Served, origin},
             expressions_.any({has(*lowered_.mover, origin), has(trunk_of(origin), 0)}));
    }
    const Expr has_nil = some_ended_in(Node::Kind::Nil, lowered_.succeeded);
    const Expr has_fail = some_ended_in(Node::Kind::Fail, lowered_.failed);
    const Expr none_ended = terms_.options.tagged
                                ? Expressions::yes
                                : expressions_.negate(expressions_.any({has_nil, has_fail}));
    define({Atom::Kind::NoFailure}, has_nil);
    define({Atom::Kind::Failure}, has_fail);
    define({Atom::Kind::EmptyIntention}, both(none_ended, all_in({0, Outline::pending})));
    define({Atom::Kind::Finished}, both(none_ended, all_in({0})));
    define({Atom::Kind::AllDone},
           both(expressions_.negate(has_fail), all_in({0}, Node::Kind::Nil)));

    lowered_.first_probe = static_cast<AtomId>(system_.atoms.size());
    for (std::vector<Expr>& guards : probe_guards_) {
      system_.atoms.push_back({expressions_.any(std::move(guards))});
    }
  }

  Terms& terms_;
  const Program& program_ = terms_.program;
  Word max_depth_;
  Lowered& lowered_;
  System& system_ = lowered_.system;
  Expressions& expressions_ = system_.expressions;
  Probes probes_{program_};
  std::vector<std::vector<Expr>> probe_guards_;  ///< By probe: the guards of its moves.
  WorkLimit limit_;
  std::vector<Expr> initial_;
  std::vector<Expr> conditions_;
  std::map<Word, std::vector<Word>> copies_;  ///< The origins that look alike, by the first.
  Expr agent_may_move_ = Expressions::yes;
};

}  // namespace

Lowered lower(Terms& terms, const Base& base, Word max_depth) {
  Lowered lowered;
  Lowering(terms, base, max_depth, lowered).run();
  return lowered;
}

Layout::Words Lowered::state_of(std::span<const Value> values, Layout& layout) const {
  Terms& terms = layout.terms;
  std::vector<Word> world(terms.program.world_words);
  for (Word belief = 0; belief < terms.program.beliefs.size(); ++belief) {
    terms.program.set_lead(belief, values[belief], world);
  }
  Layout::Words state{terms.worlds.intern(world)};
  std::vector<Word> scratch;
  for (const auto& [outline, first_cell] : intentions) {
    layout.replace_in(state.data(), none, outline->term_of(values.subspan(first_cell)), scratch);
  }
  for (const auto& [count, ending] :
       {std::pair(succeeded, Node::Kind::Nil), std::pair(failed, Node::Kind::Fail)}) {
    for (Value i = 0; count && i < values[*count]; ++i) {
      layout.replace_in(state.data(), none, terms.make(ending, Terms::root), scratch);
    }
  }
  Control control;
  if (turn) {
    control.turn = static_cast<Word>(values[*turn]);
  }
  if (mover && std::cmp_less(values[*mover], intentions.size())) {
    control.mover = static_cast<Word>(values[*mover]);
  }
  layout.set_control(state.data(), control);
  return state;
}

}  // namespace doxa::can
