#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

#include "doxa/logic/normal_form.hpp"
#include "doxa/model/answer.hpp"
#include "support/listed_space.hpp"

namespace doxa::testing {

/// A checker for tiny spaces without faults that follows the definitions and shares no algorithm
/// with an engine: every operator is a fixpoint found by plain iteration, and LTL goes through the
/// tableau of all valuations of its temporal subformulas (Clarke, Grumberg and Hamaguchi, 1994).
class NaiveChecker {
 public:
  using Set = std::vector<char>;

  NaiveChecker(const StateSpace& space, const std::vector<Formula>& fairness)
      : NaiveChecker(ListedSpace::of(space).value(), fairness) {}

  NaiveChecker(ListedSpace space, const std::vector<Formula>& fairness) : space_(std::move(space)) {
    for (ListedSpace::Choices& choices : space_.choices) {
      std::set<std::size_t> targets = ListedSpace::targets_of(choices);
      if (targets.empty() && space_.traits.stops_repeat) {
        targets = {next_.size()};
        choices = {{{}, {next_.size()}}};
      }
      next_.emplace_back(targets.begin(), targets.end());
    }
    existing_.assign(size(), true);
    std::vector<Set> sets;
    sets.reserve(fairness.size());
    for (const Formula& condition : fairness) {
      sets.push_back(label(condition));
    }
    if (!sets.empty()) {
      existing_ = fair_globally(next_, existing_, sets);
      fairness_ = sets;
      labels_.clear();
    }
  }

  std::size_t size() const { return space_.size(); }
  std::size_t index_of(const State& state) const { return space_.numbers.at(state); }
  bool is_initial(std::size_t state) const { return state < space_.initial_count; }
  bool exists(std::size_t state) const { return existing_[state] != 0; }
  bool is_step(std::size_t from, std::size_t to) const {
    return std::ranges::count(next_[from], to) > 0;
  }
  const std::vector<Set>& fairness() const { return fairness_; }

  bool look_alike(std::size_t left, std::size_t right, const std::vector<AgentId>& agents) const {
    return view_of(left, agents) == view_of(right, agents);
  }

  Verdict verdict(const Formula& formula) {
    const Set holds = label(formula);
    for (std::size_t state = 0; state < space_.initial_count; ++state) {
      if (existing_[state] && !holds[state]) {
        return Verdict::Violated;
      }
    }
    return Verdict::Holds;
  }

  /// For a formula that holds: whether it rests on a lack of states or runs, by the definition.
  bool is_vacuous(const Formula& formula) {
    if (std::ranges::count(std::span(existing_).first(space_.initial_count), 0) ==
        static_cast<std::ptrdiff_t>(space_.initial_count)) {
      return true;
    }
    for (const bool idles : {false, true}) {
      ListedSpace space = space_;
      space.traits.stops_repeat = space.traits.stops_repeat || idles;
      NaiveChecker strict(std::move(space), {});
      for (const Set& condition : fairness_) {
        strict.fairness_.push_back(
            where([&](std::size_t s) { return condition[s] || !exists(s); }));
      }
      for (const Formula& part : conjuncts_of(formula)) {
        if (!(idles && asks_for_a_step(part)) && strict.verdict(part) == Verdict::Violated) {
          return true;
        }
      }
    }
    return false;
  }

  Set label(const Formula& f) {
    if (!labels_.contains(f)) {
      Set set = label_anew(f);
      labels_.emplace(f, std::move(set));
    }
    return labels_.at(f);
  }

 private:
  using Edges = std::vector<std::vector<std::size_t>>;

  static bool asks_for_a_step(const Formula& f) {
    return f == unary(Op::EX, Formula::constant(true)) ||
           f == unary(Op::AX, Formula::constant(false)) ||
           std::ranges::any_of(f.operands(), asks_for_a_step);
  }

  Set label_anew(const Formula& f) {
    if (f.op() == Op::All || f.op() == Op::Exists) {
      return f.op() == Op::All ? no(some_run(Formula::make(Op::Not, {f.operand()})))
                               : some_run(f.operand());
    }
    std::vector<Set> in;
    for (const Formula& operand : (f.op() == Op::CanForce ? f.operand() : f).operands()) {
      in.push_back(label(operand));
    }
    if (f.op() <= Op::Iff) {
      return where([&](std::size_t s) {
        return f.op() == Op::Atom ? space_.truth(s, f.atom_id()) == Truth::True
                                  : connect(f, [&](std::size_t i) { return in[i][s]; });
      });
    }
    if (f.op() == Op::CanForce) {
      return fairness_.empty() ? can_force(f, in) : can_force_fairly(f, in);
    }
    return f.op() <= Op::AU ? ctl(f.op(), in) : knowledge(f, in);
  }

  static Set build(std::size_t count, const std::function<bool(std::size_t)>& member) {
    Set set(count);
    for (std::size_t i = 0; i < count; ++i) {
      set[i] = member(i);
    }
    return set;
  }
  Set where(const std::function<bool(std::size_t)>& member) const { return build(size(), member); }
  static Set no(Set set) {
    for (char& member : set) {
      member = member == 0;
    }
    return set;
  }
  static Set both(Set left, const Set& right) {
    for (std::size_t i = 0; i < left.size(); ++i) {
      left[i] &= right[i];
    }
    return left;
  }
  static Set either(Set left, const Set& right) {
    for (std::size_t i = 0; i < left.size(); ++i) {
      left[i] |= right[i];
    }
    return left;
  }

  using Step = std::function<Set(const Set&)>;

  static Set fixpoint(Set set, const Step& step) {
    for (Set next = step(set); next != set; next = step(set)) {
      set = next;
    }
    return set;
  }
  static Set until(const Step& before, const Set& way, const Set& goal) {
    return fixpoint(goal, [&](const Set& z) { return either(goal, both(way, before(z))); });
  }
  static Set fairly(const Step& before, const Set& way, const std::vector<Set>& sets) {
    return fixpoint(way, [&](const Set& z) {
      Set next = sets.empty() ? both(way, before(z)) : way;
      for (const Set& set : sets) {
        next = both(next, before(until(before, way, both(z, set))));
      }
      return next;
    });
  }
  static Step some_step(const Edges& edges) {
    return [&edges](const Set& set) {
      Set before(edges.size());
      for (std::size_t from = 0; from < edges.size(); ++from) {
        for (const std::size_t to : edges[from]) {
          before[from] |= set[to];
        }
      }
      return before;
    };
  }
  static Set fair_globally(const Edges& edges, const Set& way, const std::vector<Set>& sets) {
    return fairly(some_step(edges), way, sets);
  }

  static bool connect(const Formula& f, const std::function<bool(std::size_t)>& operand) {
    std::size_t trues = 0;
    for (std::size_t i = 0; i < f.operands().size(); ++i) {
      trues += operand(i) ? 1 : 0;
    }
    switch (f.op()) {
      case Op::True:
      case Op::And:
        return trues == f.operands().size();
      case Op::Not:
        return trues == 0;
      case Op::Implies:
        return !operand(0) || operand(1);
      case Op::Iff:
        return trues != 1;
      default:
        return trues > 0;
    }
  }

  Set ctl(Op op, const std::vector<Set>& in) const {
    const Step before = some_step(next_);
    const auto eu = [&](const Set& way, const Set& goal) {
      return until(before, way, both(goal, existing_));
    };
    switch (op) {
      case Op::EX:
        return before(both(in[0], existing_));
      case Op::EF:
        return eu(existing_, in[0]);
      case Op::EU:
        return eu(in[0], in[1]);
      case Op::EG:
        return fair_globally(next_, in[0], fairness_);
      case Op::AU:
        return no(either(eu(no(in[1]), no(either(in[0], in[1]))), ctl(Op::EG, {no(in[1])})));
      default:
        return no(ctl(op == Op::AX ? Op::EX : (op == Op::AF ? Op::EG : Op::EF), {no(in[0])}));
    }
  }

  std::vector<std::vector<Word>> view_of(std::size_t state,
                                         const std::vector<AgentId>& agents) const {
    std::vector<std::vector<Word>> views;
    views.reserve(agents.size());
    for (const AgentId agent : agents) {
      views.push_back(space_.view(state, agent));
    }
    return views;
  }

  /// Where the agents, with their views pooled, know that the state is in `set`.
  Set known(const std::vector<AgentId>& agents, const Set& set) const {
    std::set<std::vector<std::vector<Word>>> doubtful;
    for (std::size_t s = 0; s < size(); ++s) {
      if (exists(s) && !set[s]) {
        doubtful.insert(view_of(s, agents));
      }
    }
    return where([&](std::size_t s) { return !doubtful.contains(view_of(s, agents)); });
  }

  Set knowledge(const Formula& f, const std::vector<Set>& in) const {
    const Step all_know = [&](const Set& set) {
      Set result(size(), true);
      for (const AgentId agent : f.agents()) {
        result = both(result, known({agent}, set));
      }
      return result;
    };
    switch (f.op()) {
      case Op::Obliged:
        return known({}, either(no(in[0]), in[1]));
      case Op::DistributedKnows:
        return known(f.agents(), in[0]);
      case Op::CommonKnows:
        return fixpoint(Set(size(), true), [&](const Set& z) { return all_know(both(in[0], z)); });
      default:
        return all_know(in[0]);
    }
  }

  /// The states with some move of `agents` after which every outcome is in the given set. Where
  /// choices name no moves, each is a move of its own.
  Step forced_step(const std::vector<AgentId>& agents) const {
    std::vector<std::map<std::vector<std::size_t>, std::vector<std::size_t>>> outcomes(size());
    for (std::size_t s = 0; s < size(); ++s) {
      for (const ListedSpace::Choice& choice : space_.choices[s]) {
        std::vector<std::size_t> move;
        move.reserve(agents.size());
        for (const AgentId agent : agents) {
          move.push_back(choice.moves.empty() ? outcomes[s].size() : choice.moves[agent]);
        }
        std::ranges::copy(choice.outcomes, std::back_inserter(outcomes[s][move]));
      }
    }
    return [this, outcomes](const Set& set) {
      return where([&](std::size_t s) {
        return std::ranges::any_of(outcomes[s], [&](const auto& of_move) {
          return std::ranges::all_of(of_move.second, [&](std::size_t t) { return set[t]; });
        });
      });
    };
  }

  Set can_force(const Formula& f, const std::vector<Set>& in) const {
    const Step force = forced_step(f.agents());
    switch (f.operand().op()) {
      case Op::Next:
        return force(in[0]);
      case Op::Globally:
        return fairly(force, in[0], {});
      default:
        return until(force, in.size() == 2 ? in[0] : existing_, in.back());
    }
  }

  Set can_force_fairly(const Formula& f, const std::vector<Set>& in) const {
    const Step force = forced_step(f.agents());
    // In a deadlock nothing can be forced, and so nothing avoided.
    const Step unavoidable = [&](const Set& set) { return no(force(no(both(set, existing_)))); };
    const Set fair = fairly(unavoidable, existing_, fairness_);
    const Set missed = both(existing_, no(in.back()));
    switch (f.operand().op()) {
      case Op::Next:
        return no(unavoidable(both(fair, missed)));
      case Op::Finally:
        return no(fairly(unavoidable, both(fair, missed), fairness_));
      case Op::Globally:
        return no(until(unavoidable, existing_, missed));
      default: {
        // A run that strays where it can be kept fair is as good to the opponents as a fair loop.
        const Set strayed = both(both(fair, no(in[0])), missed);
        std::vector<Set> sets = fairness_;
        std::ranges::transform(sets, sets.begin(),
                               [&](const Set& set) { return either(set, strayed); });
        return no(fairly([&](const Set& set) { return either(unavoidable(set), strayed); }, missed,
                         sets));
      }
    }
  }

  /// A node is a state with a guess, for each temporal subformula, of what holds one step later.
  Set some_run(const Formula& path) {
    std::vector<Formula> guessed;
    const std::function<void(const Formula&)> collect = [&](const Formula& f) {
      if (!f.is_state_formula()) {
        std::ranges::for_each(f.operands(), collect);
        if (f.op() >= Op::Next && std::ranges::count(guessed, f) == 0) {
          guessed.push_back(f);
        }
      }
    };
    collect(path);
    const std::size_t guesses = std::size_t{1} << guessed.size();
    const std::size_t nodes = size() * guesses;

    std::vector<Set> sets;
    const auto lift = [&](const Set& set) {
      return build(nodes, [&](std::size_t node) { return set[node / guesses]; });
    };
    std::ranges::transform(fairness_, std::back_inserter(sets), lift);
    std::vector<Set> promised(guessed.size());
    const std::function<Set(const Formula&)> holds = [&](const Formula& f) {
      if (f.is_state_formula()) {
        return lift(label(f));
      }
      std::vector<Set> in;
      std::ranges::transform(f.operands(), std::back_inserter(in), holds);
      if (f.op() < Op::Next) {
        return build(nodes, [&](std::size_t n) {
          return connect(f, [&](std::size_t i) { return in[i][n]; });
        });
      }
      const std::size_t bit = std::ranges::find(guessed, f) - guessed.begin();
      Set later = build(nodes, [&](std::size_t node) { return (node >> bit & 1) != 0; });
      if (f.op() == Op::Next) {
        promised[bit] = in[0];
        return later;
      }
      const bool strong = f.op() == Op::Finally || f.op() == Op::Until;
      const Set left = in.size() == 2 ? in[0] : Set(nodes, strong);
      Set now =
          strong ? either(in.back(), both(left, later)) : both(in.back(), either(left, later));
      sets.push_back(strong ? either(no(now), in.back()) : either(now, no(in.back())));
      promised[bit] = now;
      return now;
    };
    const Set start = holds(path);

    Edges edges(nodes);
    for (std::size_t from = 0; from < size(); ++from) {
      for (const std::size_t to : next_[from]) {
        for (std::size_t node = to * guesses; node < (to + 1) * guesses; ++node) {
          std::size_t guess = 0;
          for (std::size_t bit = 0; bit < guessed.size(); ++bit) {
            guess |= promised[bit][node] ? std::size_t{1} << bit : 0;
          }
          edges[from * guesses + guess].push_back(node);
        }
      }
    }
    const Set good = both(start, fair_globally(edges, Set(nodes, true), sets));
    Set result(size());
    for (std::size_t node = 0; node < nodes; ++node) {
      result[node / guesses] = result[node / guesses] || good[node];
    }
    return result;
  }

  ListedSpace space_;
  Edges next_;
  Set existing_;
  std::vector<Set> fairness_;
  std::unordered_map<Formula, Set, FormulaHash> labels_;
};

}  // namespace doxa::testing
