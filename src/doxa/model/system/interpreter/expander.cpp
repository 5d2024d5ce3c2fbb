#include "doxa/model/system/interpreter/expander.hpp"

#include <algorithm>
#include <utility>

namespace doxa::interpreter {
namespace {

/// A new patch is compared with this many others at most. Repeats cost time, but do no harm.
constexpr std::size_t patches_compared = 32;
constexpr double most_outcomes_kept = 64;

}  // namespace

Expander::Expander(const CompiledSystem& compiled, Machine& machine, Search& search)
    : compiled_(compiled),
      machine_(machine),
      search_(search),
      width_(compiled.layout.state().width()),
      scratch_(width_),
      patches_(compiled.most_blocks),
      moves_(compiled.moves.size()),
      is_varied_(compiled.most_groups) {}

void Expander::initial_states(StepSink& sink) {
  search_.report_to(&sink);
  std::ranges::fill(scratch_, 0);
  machine_.load(scratch_.data());
  for (bool found = search_.first(compiled_.initial); found;
       found = search_.next(compiled_.initial)) {
    copy_state(machine_.frame(), sink.add());
  }
}

void Expander::expand(const Word* state, StepSink& sink) {
  search_.report_to(&sink);
  machine_.load(state);
  compiled_.hazard_dispatch.for_each(
      machine_, [&](std::uint32_t index) { report_if_met(compiled_.hazards[index], sink); });
  compiled_.transition_dispatch.for_each(
      machine_, [&](std::uint32_t index) { list_steps(compiled_.transitions[index], sink); });
}

void Expander::expand(const Word* state, const Selection& selection, StepSink& sink) {
  search_.report_to(&sink);
  machine_.load(state);
  for (const std::uint32_t index : selection.hazards) {
    report_if_met(compiled_.hazards[index], sink);
  }
  for (const std::uint32_t index : selection.transitions) {
    list_steps(compiled_.transitions[index], sink);
  }
}

bool Expander::is_enabled(const Selection& selection) {
  search_.report_to(nullptr);
  const auto fires = [&](std::uint32_t index) { return has_step(compiled_.transitions[index]); };
  const auto is_met = [&](std::uint32_t index) {
    return search_.first(compiled_.hazards[index].condition);
  };
  return std::ranges::any_of(selection.transitions, fires) ||
         std::ranges::any_of(selection.hazards, is_met);
}

void Expander::report_if_met(const CompiledHazard& hazard, StepSink& sink) {
  if (search_.first(hazard.condition)) {
    sink.report(*hazard.hazard);
  }
}

void Expander::list_steps(const CompiledTransition& transition, StepSink& sink) {
  if (sink.wants_choices()) {
    list_choices(transition, sink);
  } else if (transition.is_plain) {
    fire_each_command(transition, sink);
  } else {
    list_successors(transition, sink);
  }
}

bool Expander::has_step(const CompiledTransition& transition) {
  if (transition.is_plain) {
    const CompiledBlock& block = transition.blocks[0];
    return machine_.test(transition.choices.precondition) &&
           std::ranges::any_of(block.commands, [&](const CompiledCommand& command) {
             return command.may_overflow ? fire(block, command) : machine_.test(command.guard);
           });
  }
  if (!search_.first(transition.choices)) {
    return false;
  }
  if (find_outcomes(transition)) {
    return true;
  }
  StepList steps(width_, false);
  list_successors(transition, steps);
  return steps.size() > 0;
}

// The usual step of an interleaved system needs no patches: it writes straight into the sink.
void Expander::fire_each_command(const CompiledTransition& transition, StepSink& sink) {
  if (!machine_.test(transition.choices.precondition)) {
    return;
  }
  for (const CompiledCommand& command : transition.blocks[0].commands) {
    if (machine_.test(command.guard)) {
      Word* next = command.may_overflow ? scratch_.data() : sink.add_outcome();
      copy_state(machine_.frame(), next);
      if (machine_.run(command.update, next) && command.may_overflow) {
        copy_state(next, sink.add_outcome());
      }
    }
  }
}

template <typename NextSlot>
void Expander::write_outcomes(const CompiledTransition& transition, NextSlot next_slot) {
  const std::span<Patches> blocks(patches_.data(), transition.blocks.size());
  for (Patches& patches : blocks) {
    patches.chosen = 0;
  }
  for (std::size_t turning = 1; turning > 0;) {
    write_chosen(transition, next_slot());
    turning = blocks.size();
    while (turning > 0 && ++blocks[turning - 1].chosen == blocks[turning - 1].count) {
      blocks[--turning].chosen = 0;
    }
  }
}

double Expander::count_outcomes(const CompiledTransition& transition) const {
  double count = 1;
  for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
    count *= static_cast<double>(patches_[block].count);
  }
  return count;
}

void Expander::list_outcomes_of_choice(const CompiledTransition& transition, StepSink& sink) {
  std::optional<std::span<const Word>> known = tree_.find(machine_.frame());
  if (!known) {
    machine_.forget_inputs();
    const double count = find_outcomes(transition) ? count_outcomes(transition) : 0;
    const bool reads_all = machine_.touched().size() == transition.input_count;
    if (count > 0 && (reads_all || count > most_outcomes_kept)) {
      write_outcomes(transition, [&] { return sink.add_outcome(count == 1 ? 1 : 0); });
      return;
    }
    const std::span<Word> room =
        tree_.add(machine_.frame(), machine_.touched(), static_cast<std::size_t>(count) * width_);
    if (Word* end = room.data(); count > 0) {
      write_outcomes(transition, [&] { return std::exchange(end, end + width_); });
    }
    known = room;
  }
  for (std::size_t start = 0; start < known->size(); start += width_) {
    copy_state(&(*known)[start], sink.add_outcome(known->size() == width_ ? 1 : 0));
  }
}

void Expander::list_choices(const CompiledTransition& transition, StepSink& sink) {
  tree_.clear();
  for (bool found = search_.first(transition.choices); found;
       found = search_.next(transition.choices)) {
    for (std::size_t agent = 0; agent < moves_.size(); ++agent) {
      moves_[agent] = compiled_.moves[agent].offset(machine_.frame());
    }
    sink.begin_choice(moves_);
    list_outcomes_of_choice(transition, sink);
  }
}

// Inputs that an evaluation did not read cannot have changed its result. So the search backtracks
// only over the groups that were read, the latest first, as Korat does (Boyapati, Khurshid and
// Marinov). Every group is at its first solution before and after.
template <typename Evaluate>
void Expander::vary_inputs_read(const CompiledTransition& transition, Evaluate evaluate) {
  for (const std::uint32_t group : varied_) {
    is_varied_[group] = 0;  // Left over if a limit stopped the last search.
  }
  varied_.clear();
  do {
    machine_.forget_inputs();
    evaluate();
    for (const std::uint32_t word : machine_.touched()) {
      const std::uint32_t group = transition.input_groups[word - transition.first_input_word];
      if (is_varied_[group] == 0) {
        is_varied_[group] = 1;
        varied_.push_back(group);
      }
    }
    while (!varied_.empty() && !search_.next(transition.choices.groups[varied_.back()])) {
      is_varied_[varied_.back()] = 0;
      varied_.pop_back();
    }
  } while (!varied_.empty());
}

// A lone block's results do not depend on what the others choose, so they are gathered once.
void Expander::list_successors(const CompiledTransition& transition, StepSink& sink) {
  if (!search_.first(transition.choices)) {
    return;
  }
  for (const std::size_t block : transition.lone_blocks) {
    patches_[block].clear();
    vary_inputs_read(transition, [&] { add_patches(transition.blocks[block], patches_[block]); });
    if (patches_[block].count == 0) {
      return;
    }
  }
  vary_inputs_read(transition, [&] {
    for (const std::size_t block : transition.tied_blocks) {
      patches_[block].clear();
      add_patches(transition.blocks[block], patches_[block]);
      if (patches_[block].count == 0) {
        return;
      }
    }
    write_outcomes(transition, [&] { return sink.add_outcome(); });
  });
}

bool Expander::find_outcomes(const CompiledTransition& transition) {
  for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
    patches_[block].clear();
    add_patches(transition.blocks[block], patches_[block]);
    if (patches_[block].count == 0) {
      return false;
    }
  }
  return true;
}

bool Expander::fire(const CompiledBlock& block, const CompiledCommand& command) {
  if (!machine_.test(command.guard)) {
    return false;
  }
  for (const WordMask& written : block.writes) {
    scratch_[written.word] = machine_.frame()[written.word] & written.mask;
  }
  return machine_.run(command.update, scratch_.data());
}

void Expander::add_patches(const CompiledBlock& block, Patches& patches) {
  block.dispatch.for_each(machine_, [&](std::uint32_t command) {
    if (!fire(block, block.commands[command])) {
      return;
    }
    const auto is_written = [&](const WordMask& written, Word bits) {
      return scratch_[written.word] == bits;
    };
    for (std::size_t old = 0; old < std::min(patches.count, patches_compared); ++old) {
      const Word* patch = patches.words.data() + old * block.writes.size();
      if (std::equal(block.writes.begin(), block.writes.end(), patch, is_written)) {
        return;
      }
    }
    for (const WordMask& written : block.writes) {
      patches.words.push_back(scratch_[written.word]);
    }
    ++patches.count;
  });
}

std::optional<std::size_t> Expander::find_command(const CompiledBlock& block, const Word* target) {
  const auto agrees = [&](const WordMask& written) {
    return target == nullptr || scratch_[written.word] == (target[written.word] & written.mask);
  };
  std::optional<std::size_t> found;
  block.dispatch.for_each(machine_, [&](std::uint32_t command) {
    if ((!found || command < *found) && fire(block, block.commands[command]) &&
        std::ranges::all_of(block.writes, agrees)) {
      found = command;
    }
  });
  return found;
}

void Expander::write_chosen(const CompiledTransition& transition, Word* next) const {
  copy_state(machine_.frame(), next);
  for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
    const std::vector<WordMask>& writes = transition.blocks[block].writes;
    const Word* patch = patches_[block].words.data() + patches_[block].chosen * writes.size();
    for (const WordMask& written : writes) {
      next[written.word] = (next[written.word] & ~written.mask) | *patch++;
    }
  }
}

void Expander::write_first_outcome(const CompiledTransition& transition, Word* next) {
  for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
    patches_[block].chosen = 0;
  }
  write_chosen(transition, next);
}

void Expander::write_random_outcome(const CompiledTransition& transition, Random& random,
                                    Word* next) {
  for (std::size_t block = 0; block < transition.blocks.size(); ++block) {
    patches_[block].chosen = random.below(patches_[block].count);
  }
  write_chosen(transition, next);
}

}  // namespace doxa::interpreter
