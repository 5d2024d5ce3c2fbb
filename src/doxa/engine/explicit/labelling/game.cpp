// Both least fixpoints are attractors, computed backwards with counters in time linear in the game
// (Alur, Henzinger and Kupferman, JACM 2002).

#include "doxa/engine/explicit/labelling/game.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace doxa::explicit_engine {
namespace {

std::vector<StateId> members_of(const StateSet& set) {
  std::vector<StateId> members;
  set.for_each([&](StateId state) { members.push_back(state); });
  return members;
}

}  // namespace

Game::Game(const Graph& graph, const std::vector<AgentId>& coalition, Stepper& stepper,
           Budget& budget)
    : graph_(graph), budget_(budget), first_move_{0} {
  StepList steps(graph.states.width(), true, &budget);
  for (StateId state = 0; state < graph.size(); ++state) {
    budget.check();
    if (!graph.open[state]) {
      steps.clear();
      stepper.expand(graph.states[state], steps);
      add_moves(state, coalition, steps);
    }
    first_move_.push_back(moves_.size());
  }
  index_moves_by_outcome();
}

void Game::add_moves(StateId state, const std::vector<AgentId>& coalition, const StepList& steps) {
  if (steps.size() == 0 && graph_.stops_repeat) {
    outcomes_.push_back(state);
    moves_.push_back({state, 0, outcomes_.size()});
    return;
  }
  std::map<std::vector<std::uint32_t>, std::vector<std::size_t>> choices_by_move;
  std::vector<std::uint32_t> played(coalition.size());
  for (std::size_t choice = 0; choice < steps.choices().size(); ++choice) {
    const std::span<const std::uint32_t> all = steps.moves(steps.choices()[choice]);
    std::ranges::transform(coalition, played.begin(), [&](AgentId agent) { return all[agent]; });
    choices_by_move[played].push_back(choice);
  }
  for (const auto& [move, choices] : choices_by_move) {
    const auto first = static_cast<std::ptrdiff_t>(outcomes_.size());
    for (const std::size_t index : choices) {
      const StepList::Choice& choice = steps.choices()[index];
      for (std::size_t i = 0; i < choice.outcome_count; ++i) {
        outcomes_.push_back(graph_.states.find(steps[choice.first_outcome + i]).value());
      }
    }
    std::sort(outcomes_.begin() + first, outcomes_.end());
    outcomes_.erase(std::unique(outcomes_.begin() + first, outcomes_.end()), outcomes_.end());
    moves_.push_back({state, choices.front(), outcomes_.size()});
  }
}

void Game::index_moves_by_outcome() {
  first_entering_.assign(graph_.size() + 1, 0);
  for (const StateId outcome : outcomes_) {
    ++first_entering_[outcome];
  }
  std::partial_sum(first_entering_.begin(), first_entering_.end(), first_entering_.begin());
  entering_.resize(outcomes_.size());
  for (Move move = 0; move < moves_.size(); ++move) {
    for (const StateId outcome : outcomes(move)) {
      entering_[--first_entering_[outcome]] = move;
    }
  }
}

std::span<const StateId> Game::outcomes(Move move) const {
  const std::size_t begin = move == 0 ? 0 : moves_[move - 1].outcomes_end;
  return std::span(outcomes_).subspan(begin, moves_[move].outcomes_end - begin);
}

std::span<const Game::Move> Game::moves_into(StateId state) const {
  const std::size_t begin = first_entering_[state];
  return std::span(entering_).subspan(begin, first_entering_[state + 1] - begin);
}

StateSet Game::seeds(const StateSet& way, const StateSet& goal, Bound bound) const {
  return bound == Bound::Possible ? goal | (way & graph_.open) : goal;
}

StateSet Game::cannot_avoid(const StateSet& set, Bound bound) const {
  budget_.check();
  StateSet avoids = bound == Bound::Sure ? graph_.open : StateSet(graph_.size());
  for (Move move = 0; move < moves_.size(); ++move) {
    if (std::ranges::none_of(outcomes(move), [&](StateId outcome) { return set[outcome]; })) {
      avoids.insert(moves_[move].state);
    }
  }
  return ~avoids;
}

StateSet Game::attractor(const StateSet& way, const StateSet& goal, Bound bound) const {
  StateSet driven = seeds(way, goal, bound);
  std::vector<std::size_t> safe_moves(graph_.size());
  for (StateId state = 0; state < graph_.size(); ++state) {
    safe_moves[state] = first_move_[state + 1] - first_move_[state];
    if (safe_moves[state] == 0 && way[state] && !graph_.open[state]) {
      driven.insert(state);
    }
  }
  StateSet spoilt(moves_.size());
  std::vector<StateId> queue = members_of(driven);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget_.check();
    for (const Move move : moves_into(queue[next])) {
      const StateId state = moves_[move].state;
      if (!spoilt[move] && --safe_moves[state] == 0 && way[state] && !driven[state]) {
        driven.insert(state);
        queue.push_back(state);
      }
      spoilt.insert(move);
    }
  }
  return driven;
}

// A state that is dropped for a condition has a move that avoids `driven`. Play then stays among
// the states dropped with it, which never meet the condition again, or falls to earlier ones.
StateSet Game::fair_trap(StateSet way, const StateSet& lost, std::span<const StateSet> fairness,
                         Bound bound, std::vector<Move>* winning) const {
  for (StateSet before; way != before;) {
    before = way;
    for (const StateSet& set : fairness) {
      const StateSet driven = attractor(way, way & (set | lost), bound);
      const StateSet kept = way & (lost | cannot_avoid(driven, bound));
      if (winning != nullptr) {
        const StateSet safe = ~driven;
        (way & ~kept).for_each([&](StateId state) { (*winning)[state] = move_into(state, safe); });
      }
      way = kept;
    }
  }
  return way;
}

StateSet Game::can_reach(const StateSet& way, const StateSet& goal, Bound bound,
                         std::vector<Move>* winning) const {
  StateSet won = seeds(way, goal, bound);
  std::vector<StateId> queue = members_of(won);
  const auto win_by = [&](Move move) {
    const StateId state = moves_[move].state;
    if (way[state] && !won[state]) {
      won.insert(state);
      queue.push_back(state);
      if (winning != nullptr) {
        (*winning)[state] = move;
      }
    }
  };
  std::vector<std::size_t> outcomes_left(moves_.size());
  for (Move move = 0; move < moves_.size(); ++move) {
    outcomes_left[move] = outcomes(move).size();
    if (outcomes_left[move] == 0) {
      win_by(move);
    }
  }
  for (std::size_t next = 0; next != queue.size();) {
    budget_.check();
    for (const Move move : moves_into(queue[next++])) {
      if (--outcomes_left[move] == 0) {
        win_by(move);
      }
    }
  }
  return won;
}

Game::Move Game::move_into(StateId state, const StateSet& set) const {
  for (Move move = first_move_[state]; move < first_move_[state + 1]; ++move) {
    if (std::ranges::all_of(outcomes(move), [&](StateId outcome) { return set[outcome]; })) {
      return move;
    }
  }
  throw InternalError("a winning state has no winning move");
}

}  // namespace doxa::explicit_engine
