// Each rule that tests the beliefs becomes a guard. Failures are not followed one by one: those
// that reach a frame are gathered, and travel outwards together. So the number of moves grows with
// the number of skeletons plus that of backup plans, and not with their product.

#include "doxa/lang/can/symbolic/moves.hpp"

#include <algorithm>
#include <functional>

namespace doxa::can {
namespace {

/// What the threads of one intention share.
struct MoveContext {
  const Outline& outline;
  std::span<const Expr> cells;
  std::span<const Expr> conditions;
  Expressions& expressions;
  WorkLimit& limit;
};

class ThreadMoves {
 public:
  ThreadMoves(const MoveContext& context, Outline::ThreadId id) : context_(context), id_(id) {}

  /// From whichever skeleton the thread's cell holds.
  Moves from_cells() && {
    for (const Word skeleton : thread_.skeletons) {
      step(is_at(thread_, skeleton), skeleton);
    }
    return finish();
  }

  /// From a term that is just being entered, so that the cells do not hold it yet.
  Moves from_start(Word term) && {
    step(Expressions::yes, term);
    return finish();
  }

 private:
  struct Failure {
    std::vector<Expr> guards;
    Writes cleared;  ///< Every cell that one of the failed terms may have used.
  };

  Expr both(Expr left, Expr right) { return expressions_.all({left, right}); }
  Expr unless(Expr guard, Expr excluded) { return both(guard, expressions_.negate(excluded)); }
  Expr holds(Word condition) const { return context_.conditions[condition]; }
  Word nil_in(Word frame) { return terms_.make(Node::Kind::Nil, frame); }

  Expr is_at(const Outline::Thread& thread, Word skeleton) {
    return expressions_.equal(context_.cells[thread.cell],
                              expressions_.constant(thread.values.at(skeleton)));
  }

  void step(Expr guard, Word term) {
    guard = end_goals(guard, terms_.node(term));
    Node head = terms_.node(term);
    if (const Node frame = terms_.node(head.frame);
        head.kind == Node::Kind::Nil && frame.kind == Node::Kind::Then) {
      head = terms_.node(terms_.enter(frame.first, frame.frame));
    }
    if (head.kind == Node::Kind::Pending) {
      add({guard}, terms_.make(Node::Kind::Call, head.frame, head.first));
    } else if (head.kind == Node::Kind::Call) {
      step_call(guard, head);
    } else if (head.kind == Node::Kind::Doomed) {
      fail(guard, head.frame, {});
    } else if (head.kind == Node::Kind::Choose) {
      const Word backup = outline_.backup_frame(terms_.event_of(head.first), head.frame);
      fail(unless(guard, select(guard, backup, {}, true)), head.frame, {});
    } else if (head.kind == Node::Kind::Parallel) {
      step_parallel(guard, head);
    } else {
      step_finished(guard, head);
    }
  }

  /// Ends the goals around `term`, outermost first. Returns the guard under which none ends.
  Expr end_goals(Expr guard, const Node& term) {
    std::vector<Word> pursuits;
    for (Word id = term.watch; id != Terms::root; id = terms_.node(id).watch) {
      pursuits.push_back(id);
    }
    for (std::size_t i = pursuits.size(); i-- > 0;) {
      Writes cleared;
      clear_branches(term, cleared);
      for (Word frame = term.frame; frame != pursuits[i]; frame = terms_.node(frame).frame) {
        clear_tried(thread_, frame, cleared);
      }
      guard = end_goal(guard, terms_.node(pursuits[i]), cleared);
    }
    return guard;
  }

  Expr end_goal(Expr guard, const Node& goal, const Writes& cleared) {
    const Code& code = program_.codes[goal.first];
    add({both(guard, holds(code.second)), cleared}, nil_in(goal.frame));
    guard = unless(guard, holds(code.second));
    add({both(guard, holds(code.third)), cleared}, terms_.make(Node::Kind::Doomed, goal.frame));
    return unless(guard, holds(code.third));
  }

  void step_call(Expr guard, const Node& term) {
    const Code& code = program_.codes[term.first];
    if (code.kind == Code::Kind::Action) {
      const Expr is_possible = holds(program_.actions[code.first].precondition);
      add({.guard = both(guard, is_possible), .action = code.first}, nil_in(term.frame));
      fail(unless(guard, is_possible), term.frame, {});
    } else if (code.kind == Code::Kind::Goal) {
      const Word pursuit = terms_.make(Node::Kind::Pursuit, term.frame, term.first);
      add({end_goal(guard, term, {})}, terms_.enter(program_.events[code.first].code, pursuit));
    } else if (outline_.is_cut_off(id_, code.first, term.frame)) {
      keep({.guard = guard, .cut_off = code.first});
    } else {
      add({guard}, terms_.make(Node::Kind::Choose, term.frame, terms_.plans_of(code.first)));
    }
  }

  void step_finished(Expr guard, const Node& term) {
    const Node frame = terms_.node(term.frame);
    if (frame.kind == Node::Kind::Backup) {
      Writes cleared;
      clear_tried(thread_, term.frame, cleared);
      add({guard, cleared}, nil_in(frame.frame));
    } else if (frame.kind == Node::Kind::Pursuit) {
      const Event& event = program_.events[program_.codes[frame.first].first];
      add({guard}, terms_.enter(event.code, term.frame));
    }
  }

  void step_parallel(Expr guard, const Node& term) {
    const auto [left, right] = thread_.branches.at(term.frame);
    const bool is_running = Outline::has_threads(term);
    const auto moves_of_side = [&](Outline::ThreadId side, Word start) {
      return is_running ? ThreadMoves(context_, side).from_cells()
                        : ThreadMoves(context_, side).from_start(start);
    };
    std::array<Moves, 2> sides{moves_of_side(left, term.first), moves_of_side(right, term.second)};

    Expr fails = expressions_.any({sides[0].can_fail, sides[1].can_fail});
    for (const Moves& side : sides) {
      fails =
          terms_.options.blocking_parallel ? unless(fails, side.can_go_on(expressions_)) : fails;
    }
    Writes cleared;
    clear_branches(term, cleared);
    fail(both(guard, fails), term.frame, cleared);

    // Where the branches are only being entered, the one that stands still is entered too.
    std::array<Writes, 2> entering;
    if (is_running) {
      const Word nil = nil_in(Terms::root);
      const Expr are_done =
          both(is_at(outline_.thread(left), nil), is_at(outline_.thread(right), nil));
      add({both(guard, are_done), cleared}, nil_in(term.frame));
    } else {
      const Value running = thread_.values.at(terms_.make(Node::Kind::Parallel, term.frame));
      entering.fill({{thread_.cell, running}});
      place(outline_.thread(right), term.second, entering[0]);
      place(outline_.thread(left), term.first, entering[1]);
    }
    for (std::size_t side = 0; side < sides.size(); ++side) {
      for (Move& move : sides[side].onward) {
        move.guard = both(guard, move.guard);
        move.writes.insert(entering[side].begin(), entering[side].end());
        keep(std::move(move));
      }
    }
  }

  /// Adds a move for each plan that may be picked. Returns the condition that there is one.
  Expr select(Expr guard, Word backup, const Writes& cleared, bool is_first) {
    const std::vector<Word>& plans =
        program_.events[terms_.event_of(terms_.node(backup).first)].plans;
    const auto tried = thread_.tried.find(backup);
    const auto is_left = [&](Word position) {
      if (is_first || tried == thread_.tried.end()) {
        return is_first ? Expressions::yes : Expressions::no;
      }
      return expressions_.negate(context_.cells[tried->second + position]);
    };
    const Options::PlanChoice choice = terms_.options.plan_choice;
    std::vector<Expr> applicable;
    std::map<std::uint64_t, std::vector<Expr>, std::greater<>> by_preference;
    for (Word position = 0; position < plans.size(); ++position) {
      const Plan& plan = program_.plans[plans[position]];
      const bool may_yield = choice == Options::PlanChoice::Any && plan.next_copy != none;
      applicable.push_back(unless(both(holds(plan.context), is_left(position)),
                                  may_yield ? is_left(plan.next_copy) : Expressions::no));
      by_preference[program_.odds[plan.odds].weight].push_back(applicable.back());
    }
    std::map<std::uint64_t, Expr> outranked;
    Expr some = Expressions::no;
    for (const auto& [preference, equals] : by_preference) {
      outranked[preference] = choice == Options::PlanChoice::Best ? some : Expressions::no;
      some = expressions_.any({some, expressions_.any(equals)});
    }

    for (Word position = 0; position < plans.size(); ++position) {
      const Plan& plan = program_.plans[plans[position]];
      Move move{.guard = unless(both(guard, applicable[position]),
                                outranked[program_.odds[plan.odds].weight]),
                .writes = cleared,
                .plan = plans[position]};
      if (tried != thread_.tried.end()) {
        move.writes[tried->second + position] = 1;
      }
      add(std::move(move), terms_.enter(plan.body, backup));
    }
    return some;
  }

  void fail(Expr guard, Word frame, const Writes& cleared) {
    if (guard != Expressions::no) {
      Failure& failure = failures_[frame];
      failure.guards.push_back(guard);
      failure.cleared.insert(cleared.begin(), cleared.end());
      context_.limit.spend(1 + cleared.size());
    }
  }

  /// A frame is interned after the one around it, so the greatest id is an innermost frame.
  Moves finish() {
    while (!failures_.empty()) {
      auto entry = failures_.extract(failures_.begin());
      const Node frame = terms_.node(entry.key());
      Writes& cleared = entry.mapped().cleared;
      Expr guard = expressions_.any(std::move(entry.mapped().guards));
      if (frame.kind == Node::Kind::Root || frame.kind == Node::Kind::Tag) {
        moves_.can_fail = guard;
        continue;
      }
      if (frame.kind == Node::Kind::Backup) {
        guard = unless(guard, select(guard, entry.key(), cleared, false));
        clear_tried(thread_, entry.key(), cleared);
      } else if (frame.kind == Node::Kind::Pursuit) {
        const Expr absorbs = absorbs_failure(program_.codes[frame.first]);
        add({both(guard, absorbs), cleared}, terms_.make(Node::Kind::Fail, entry.key()));
        guard = unless(guard, absorbs);
      }
      fail(guard, frame.frame, cleared);
    }
    return std::move(moves_);
  }

  Expr absorbs_failure(const Code& goal) {
    if (!terms_.options.blocking_failure) {
      return Expressions::yes;
    }
    std::vector<Expr> contexts;
    for (const Word plan : program_.events[goal.first].plans) {
      contexts.push_back(holds(program_.plans[plan].context));
    }
    return expressions_.any(std::move(contexts));
  }

  void clear_tried(const Outline::Thread& thread, Word frame, Writes& writes) const {
    if (const auto tried = thread.tried.find(frame); tried != thread.tried.end()) {
      const Event& event = program_.events[terms_.event_of(terms_.node(frame).first)];
      for (std::size_t position = 0; position < event.plans.size(); ++position) {
        writes[tried->second + position] = 0;
      }
    }
  }

  void clear_thread(const Outline::Thread& thread, Writes& writes) const {
    writes[thread.cell] = 0;
    for (const auto& [frame, first_cell] : thread.tried) {
      if (!writes.contains(first_cell)) {
        clear_tried(thread, frame, writes);
      }
    }
    for (const auto& [frame, sides] : thread.branches) {
      clear_thread(outline_.thread(sides[0]), writes);
      clear_thread(outline_.thread(sides[1]), writes);
    }
  }

  void clear_branches(const Node& term, Writes& writes) const {
    if (Outline::has_threads(term)) {
      for (const Outline::ThreadId side : thread_.branches.at(term.frame)) {
        clear_thread(outline_.thread(side), writes);
      }
    }
  }

  void place(const Outline::Thread& thread, Word term, Writes& writes) {
    if (const Node head = terms_.node(term); head.kind == Node::Kind::Parallel) {
      const auto [left, right] = thread.branches.at(head.frame);
      place(outline_.thread(left), head.first, writes);
      place(outline_.thread(right), head.second, writes);
      term = terms_.make(Node::Kind::Parallel, head.frame);
    }
    writes[thread.cell] = thread.values.at(term);
  }

  void add(Move move, Word target) {
    if (move.guard != Expressions::no) {
      place(thread_, target, move.writes);
      keep(std::move(move));
    }
  }

  void keep(Move move) {
    if (move.guard != Expressions::no) {
      context_.limit.spend(1 + move.writes.size());
      moves_.onward.push_back(std::move(move));
    }
  }

  const MoveContext& context_;
  const Outline& outline_ = context_.outline;
  Terms& terms_ = outline_.terms();
  const Program& program_ = terms_.program;
  Expressions& expressions_ = context_.expressions;
  Outline::ThreadId id_;
  const Outline::Thread& thread_ = outline_.thread(id_);
  std::map<Word, Failure, std::greater<>> failures_;
  Moves moves_;
};

}  // namespace

Expr Moves::can_go_on(Expressions& expressions) const {
  std::vector<Expr> guards;
  std::ranges::transform(onward, std::back_inserter(guards), &Move::guard);
  return expressions.any(std::move(guards));
}

Moves moves_of(const Outline& outline, std::span<const Expr> cells,
               std::span<const Expr> conditions, Expressions& expressions, WorkLimit& limit) {
  const MoveContext context{outline, cells, conditions, expressions, limit};
  return ThreadMoves(context, Outline::trunk).from_cells();
}

}  // namespace doxa::can
