#include "doxa/model/system/interpreter/walker.hpp"

#include <algorithm>
#include <set>

#include "doxa/model/system/interpreter/residue.hpp"

namespace doxa::interpreter {
namespace {

constexpr int step_guesses = 1024;
constexpr int input_draws = 16;
constexpr std::size_t hazards_sampled = 32;
/// About as much work as a call of the SAT solver.
constexpr std::size_t blocks_evaluated_before_solving = 16384;

/// The condition, over the inputs, that the block fires and agrees with `target` if there is one.
Expr block_condition(const CompiledSystem& compiled, const Block& block, const Word* state,
                     const Word* target, Residue& residue) {
  std::set<VariableId> changed;
  for (const Command& command : block.commands) {
    for (const Assignment& assignment : command.assignments) {
      const Slot& slot = compiled.layout[assignment.variable];
      if (target != nullptr && slot.offset(state) != slot.offset(target)) {
        changed.insert(assignment.variable);
      }
    }
  }
  Expressions& graph = residue.graph();
  std::vector<Expr> ways;
  for (const Command& command : block.commands) {
    std::vector<Expr> needs{residue.copy(command.guard)};
    std::size_t changes = 0;
    for (const Assignment& assignment : command.assignments) {
      const Range wanted = compiled.system.variables[assignment.variable].range;
      const Expr value = residue.copy(assignment.value);
      if (target != nullptr) {
        needs.push_back(
            graph.equal(value, graph.constant(compiled.layout[assignment.variable].read(target))));
      } else {
        needs.push_back(graph.at_most(graph.constant(wanted.low), value));
        needs.push_back(graph.at_most(value, graph.constant(wanted.high)));
      }
      changes += changed.count(assignment.variable);
    }
    if (changes == changed.size()) {
      ways.push_back(graph.all(std::move(needs)));
    }
  }
  return graph.any(std::move(ways));
}

}  // namespace

Walker::Walker(const CompiledSystem& compiled, Machine& machine, Search& search, Expander& expander)
    : compiled_(compiled),
      machine_(machine),
      search_(search),
      expander_(expander),
      width_(compiled.layout.state().width()) {
  for (const CompiledTransition& transition : compiled.transitions) {
    double size = 1;
    for (const Group& group : transition.choices.groups) {
      size = std::min(size * group.size, 1e100);
    }
    sizes_.push_back(size);
    must_weigh_ = must_weigh_ || (size > 1 && compiled.transitions.size() > 1);
  }
}

void Walker::start(const Word* state) {
  search_.report_to(nullptr);
  machine_.load(state);
}

std::optional<State> Walker::sample_initial(Random& random) {
  start(State(width_).data());
  if (!search_.draw(compiled_.initial, random)) {
    return std::nullopt;
  }
  return State(machine_.frame(), machine_.frame() + width_);
}

// While the run goes on, a sample of the hazards is enough, as an execution too meets only what it
// tries. Where the run ends, it matters whether any fault is to blame.
bool Walker::sample_step(const Word* state, Random& random, Word* next,
                         std::vector<Hazard>& hazards) {
  start(state);
  const bool has_moved = draw_step(random, next);
  candidates_.clear();
  compiled_.hazard_dispatch.for_each(machine_,
                                     [&](std::uint32_t index) { candidates_.push_back(index); });
  if (has_moved && candidates_.size() > hazards_sampled) {
    for (std::size_t i = 0; i < hazards_sampled; ++i) {
      std::swap(candidates_[i], candidates_[i + random.below(candidates_.size() - i)]);
    }
    candidates_.resize(hazards_sampled);
  }
  for (const std::uint32_t index : candidates_) {
    const auto& [condition, hazard] = compiled_.hazards[index];
    if (has_moved ? search_.glance(condition, random) : search_.draw(condition, random)) {
      hazards.push_back(*hazard);
    }
  }
  return has_moved;
}

bool Walker::draw_step(Random& random, Word* next) {
  candidates_.clear();
  compiled_.transition_dispatch.for_each(
      machine_, [&](std::uint32_t index) { candidates_.push_back(index); });
  if (must_weigh_ && guess_step(random, next)) {
    return true;
  }
  for (; !candidates_.empty(); candidates_.pop_back()) {
    std::swap(candidates_[random.below(candidates_.size())], candidates_.back());
    const CompiledTransition& transition = compiled_.transitions[candidates_.back()];
    if (draw_inputs(candidates_.back(), random)) {
      expander_.write_random_outcome(transition, random, next);
      return true;
    }
  }
  return false;
}

// Guessing among all inputs of all transitions makes every enabled choice equally likely.
bool Walker::guess_step(Random& random, Word* next) {
  std::erase_if(candidates_, [&](std::uint32_t index) {
    return !machine_.test(compiled_.transitions[index].choices.precondition);
  });
  running_sizes_.clear();
  double total = 0;
  for (const std::uint32_t index : candidates_) {
    running_sizes_.push_back(total += sizes_[index]);
  }
  for (int guess = 0; guess < step_guesses && guess < 16 * total; ++guess) {
    const double ticket = total * static_cast<double>(random.next() >> 11) * 0x1p-53;
    const auto drawn = std::upper_bound(running_sizes_.begin(), running_sizes_.end() - 1, ticket);
    const CompiledTransition& transition =
        compiled_.transitions[candidates_[drawn - running_sizes_.begin()]];
    if (search_.guess(transition.choices, random) && expander_.find_outcomes(transition)) {
      expander_.write_random_outcome(transition, random, next);
      return true;
    }
  }
  return false;
}

/// Finds a choice that has an outcome, and its outcomes.
bool Walker::draw_inputs(std::size_t transition, Random& random) {
  const CompiledTransition& compiled = compiled_.transitions[transition];
  for (int draw = 0; draw < input_draws; ++draw) {
    if (!search_.draw(compiled.choices, random)) {
      return false;
    }
    const bool has_outcome = expander_.find_outcomes(compiled);
    if (has_outcome || sizes_[transition] == 1) {
      return has_outcome;
    }
  }
  return find_inputs(transition, nullptr, random) && expander_.find_outcomes(compiled);
}

bool Walker::leads_to(const CompiledTransition& transition, const Word* target) {
  return std::ranges::all_of(transition.blocks, [&](const CompiledBlock& block) {
    return expander_.find_command(block, target).has_value();
  });
}

bool Walker::find_inputs(std::size_t transition, const Word* target, Random& random) {
  const CompiledTransition& compiled = compiled_.transitions[transition];
  if (!std::ranges::all_of(compiled.choices.groups, &Group::is_small)) {
    return machine_.test(compiled.choices.precondition) && solve_inputs(transition, target, random);
  }
  std::size_t work = 0;
  for (bool found = search_.first(compiled.choices); found;
       found = search_.next(compiled.choices)) {
    if (work > blocks_evaluated_before_solving) {
      return solve_inputs(transition, target, random);
    }
    if (leads_to(compiled, target)) {
      return true;
    }
    work += compiled.blocks.size();
  }
  return false;
}

bool Walker::solve_inputs(std::size_t transition, const Word* target, Random& random) {
  Residue residue(compiled_.system, compiled_.layout, machine_);
  residue.open(compiled_.transitions[transition].choices.groups);
  for (const Block& block : compiled_.system.transitions[transition].blocks) {
    residue.require(block_condition(compiled_, block, machine_.frame(), target, residue));
  }
  return residue.solve(random) && leads_to(compiled_.transitions[transition], target);
}

// Only a transition that writes every bit that changes can be the one.
std::optional<std::size_t> Walker::find_step(const Word* from, const Word* to) {
  start(from);
  const std::vector<std::uint32_t>* writers = nullptr;
  std::ptrdiff_t changed_words = 0;
  for (std::size_t word = 0; word < width_; ++word) {
    if (from[word] != to[word]) {
      ++changed_words;
      if (writers == nullptr || compiled_.writers[word].size() < writers->size()) {
        writers = &compiled_.writers[word];
      }
    }
  }
  if (writers == nullptr) {
    candidates_.clear();
    compiled_.transition_dispatch.for_each(
        machine_, [&](std::uint32_t index) { candidates_.push_back(index); });
    writers = &candidates_;
  }
  const auto covers_a_change = [&](const WordMask& written) {
    const Word change = from[written.word] ^ to[written.word];
    return change != 0 && (change & ~written.mask) == 0;
  };
  Random random(0);
  for (const std::uint32_t index : *writers) {
    if (std::ranges::count_if(compiled_.transitions[index].writes, covers_a_change) ==
            changed_words &&
        find_inputs(index, to, random)) {
      return index;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> Walker::find_choice(const Word* state, std::size_t index) {
  start(state);
  std::optional<std::size_t> chosen;
  compiled_.transition_dispatch.for_each(machine_, [&](std::uint32_t transition) {
    const Plan& choices = compiled_.transitions[transition].choices;
    for (bool found = !chosen && search_.first(choices); found; found = search_.next(choices)) {
      if (index-- == 0) {
        chosen = transition;
        return;
      }
    }
  });
  return chosen;
}

std::optional<Firing> Walker::firing(std::size_t transition, const Word* target) {
  const CompiledTransition& compiled = compiled_.transitions[transition];
  State first_outcome(width_);
  if (target == nullptr) {
    if (!expander_.find_outcomes(compiled)) {
      return std::nullopt;
    }
    expander_.write_first_outcome(compiled, first_outcome.data());
    target = first_outcome.data();
  }
  const StateLayout& layout = compiled_.layout.state();
  Firing result{transition, layout.unpack(machine_.frame()), layout.unpack(target), {}};
  for (const VariableId input : compiled_.system.transitions[transition].inputs) {
    result.before[input] = compiled_.layout[input].read(machine_.frame());
  }
  for (const CompiledBlock& block : compiled.blocks) {
    result.commands.push_back(expander_.find_command(block, target).value());
  }
  result.commands.resize(compiled_.system.transitions[transition].blocks.size());
  return result;
}

}  // namespace doxa::interpreter
