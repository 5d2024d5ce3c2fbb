#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "doxa/model/answer.hpp"

namespace doxa::testing {

/// A checker for tiny spaces without faults that follows the definitions and shares no algorithm
/// with an engine: every operator is a fixpoint found by plain iteration, and LTL goes through the
/// tableau of all valuations of its temporal subformulas (Clarke, Grumberg and Hamaguchi, 1994).
class NaiveChecker {
 public:
  using Set = std::vector<bool>;

  NaiveChecker(const StateSpace& space, const std::vector<Formula>& fairness)
      : stepper_(space.stepper()), width_(space.width()) {
    StepList steps(width_);
    stepper_->initial_states(steps);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      number(steps[i]);
    }
    initial_count_ = states_.size();
    while (next_.size() < states_.size()) {
      expand(next_.size(), space.traits().stops_repeat);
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
    }
  }

  std::size_t size() const { return states_.size(); }
  std::size_t index_of(const State& state) const { return numbers_.at(state); }
  bool is_initial(std::size_t state) const { return state < initial_count_; }
  bool exists(std::size_t state) const { return existing_[state]; }
  bool is_step(std::size_t from, std::size_t to) const {
    return std::ranges::count(next_[from], to) > 0;
  }
  const std::vector<Set>& fairness() const { return fairness_; }

  bool look_alike(std::size_t left, std::size_t right, const std::vector<AgentId>& agents) {
    return std::ranges::all_of(agents, [&](AgentId agent) {
      std::vector<Word> views[2];
      stepper_->view(states_[left].data(), agent, views[0]);
      stepper_->view(states_[right].data(), agent, views[1]);
      return views[0] == views[1];
    });
  }

  Verdict verdict(const Formula& formula) {
    const Set holds = label(formula);
    for (std::size_t state = 0; state < initial_count_; ++state) {
      if (existing_[state] && !holds[state]) {
        return Verdict::Violated;
      }
    }
    return Verdict::Holds;
  }

  Set label(const Formula& f) {
    if (f.op() == Op::All || f.op() == Op::Exists) {
      return f.op() == Op::All ? no(some_run(negation(f.operand()))) : some_run(f.operand());
    }
    std::vector<Set> in;
    for (const Formula& operand : (f.op() == Op::CanForce ? f.operand() : f).operands()) {
      in.push_back(label(operand));
    }
    if (f.op() <= Op::Iff) {
      return where([&](std::size_t s) {
        return f.op() == Op::Atom
                   ? stepper_->evaluate(states_[s].data(), f.atom_id()) == Truth::True
                   : connect(f, [&](std::size_t i) { return in[i][s]; });
      });
    }
    if (f.op() == Op::CanForce) {
      return fairness_.empty() ? can_force(f, in) : can_force_fairly(f, in);
    }
    return f.op() <= Op::AU ? ctl(f.op(), in) : knowledge(f, in);
  }

 private:
  using Edges = std::vector<std::vector<std::size_t>>;

  struct Choice {
    std::vector<std::uint32_t> moves;
    std::vector<std::size_t> outcomes;
  };

  std::size_t number(const Word* words) {
    const auto [entry, fresh] = numbers_.try_emplace(State(words, words + width_), size());
    if (fresh) {
      states_.push_back(entry->first);
    }
    return entry->second;
  }

  void expand(std::size_t state, bool stops_repeat) {
    StepList steps(width_);
    stepper_->expand(states_[state].data(), steps);
    next_.emplace_back();
    choices_.emplace_back();
    for (const StepList::Choice& listed : steps.choices()) {
      Choice choice{{steps.moves(listed).begin(), steps.moves(listed).end()}};
      for (std::size_t i = 0; i < listed.outcome_count; ++i) {
        choice.outcomes.push_back(number(steps[listed.first_outcome + i]));
        next_[state].push_back(choice.outcomes.back());
      }
      choices_[state].push_back(choice);
    }
    if (steps.size() == 0 && stops_repeat) {
      next_[state] = {state};
      choices_[state] = {{{}, {state}}};
    }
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
    set.flip();
    return set;
  }
  static Set both(const Set& left, const Set& right) {
    return build(left.size(), [&](std::size_t i) { return left[i] && right[i]; });
  }
  static Set either(const Set& left, const Set& right) { return no(both(no(left), no(right))); }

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
      return build(edges.size(), [&](std::size_t from) {
        return std::ranges::any_of(edges[from], [&](std::size_t to) { return set[to]; });
      });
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

  Set knowledge(const Formula& f, const std::vector<Set>& in) {
    const auto linked = [&](std::size_t s, std::size_t t) {
      if (f.op() == Op::Obliged) {
        return static_cast<bool>(in[0][t]);
      }
      const auto confuses = [&](AgentId agent) { return look_alike(s, t, {agent}); };
      return f.op() == Op::DistributedKnows ? look_alike(s, t, f.agents())
                                            : std::ranges::any_of(f.agents(), confuses);
    };
    const Step knows = [&](const Set& set) {
      return where([&](std::size_t s) {
        bool known = true;
        for (std::size_t t = 0; t < size() && known; ++t) {
          known = set[t] || !existing_[t] || !linked(s, t);
        }
        return known;
      });
    };
    if (f.op() != Op::CommonKnows) {
      return knows(in.back());
    }
    return fixpoint(Set(size(), true), [&](const Set& z) { return knows(both(in[0], z)); });
  }

  Set force_next(const std::vector<AgentId>& agents, const Set& set) const {
    return where([&](std::size_t s) {
      return std::ranges::any_of(choices_[s], [&](const Choice& own) {
        return std::ranges::all_of(choices_[s], [&](const Choice& any) {
          const auto differs = [&](AgentId a) {
            return &own != &any && own.moves[a] != any.moves[a];
          };
          return std::ranges::any_of(agents, differs) ||
                 std::ranges::all_of(any.outcomes, [&](std::size_t t) { return set[t]; });
        });
      });
    });
  }

  Set can_force(const Formula& f, const std::vector<Set>& in) const {
    const Step force = [&](const Set& set) { return force_next(f.agents(), set); };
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
    const Step unavoidable = [&](const Set& set) {
      const Set inside = both(set, existing_);
      return both(some_step(next_)(inside), no(force_next(f.agents(), no(inside))));
    };
    const Set fair = fairly(unavoidable, existing_, fairness_);
    const Set missed = both(existing_, no(in.back()));
    switch (f.operand().op()) {
      case Op::Next:
        return no(unavoidable(both(fair, missed)));
      case Op::Finally:
        return no(fairly(unavoidable, both(fair, missed), fairness_));
      case Op::Globally:
        return no(until(unavoidable, existing_, missed));
      default:
        return no(either(until(unavoidable, missed, both(both(fair, no(in[0])), missed)),
                         fairly(unavoidable, missed, fairness_)));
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

  std::unique_ptr<Stepper> stepper_;
  std::size_t width_;
  std::vector<State> states_;
  std::map<State, std::size_t> numbers_;
  std::size_t initial_count_ = 0;
  Edges next_;
  std::vector<std::vector<Choice>> choices_;
  Set existing_;
  std::vector<Set> fairness_;
};

}  // namespace doxa::testing
