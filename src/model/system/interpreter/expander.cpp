#include "doxa/model/system/interpreter/expander.hpp"

#include <algorithm>

namespace doxa::interpreter {
namespace {

/// A new patch is compared with this many others at most. Repeats cost time, but do no harm.
constexpr std::size_t patches_compared = 32;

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
  compiled_.hazard_dispatch.for_each(machine_, [&](std::uint32_t index) {
    if (search_.first(compiled_.hazards[index].condition)) {
      sink.report(*compiled_.hazards[index].hazard);
    }
  });
  compiled_.transition_dispatch.for_each(machine_, [&](std::uint32_t index) {
    const CompiledTransition& transition = compiled_.transitions[index];
    if (sink.wants_choices()) {
      list_choices(transition, sink);
    } else if (transition.plain) {
      fire_plain(transition, sink);
    } else {
      list_successors(transition, sink);
    }
  });
}

void Expander::fire_plain(const CompiledTransition& transition, StepSink& sink) {
  const CompiledCommand& command = *transition.plain;
  if (!machine_.test(transition.choices.precondition) || !machine_.test(command.guard)) {
    return;
  }
  Word* next = command.may_overflow ? scratch_.data() : sink.add();
  copy_state(machine_.frame(), next);
  if (machine_.run(command.update, next) && command.may_overflow) {
    copy_state(next, sink.add());
  }
}

void Expander::list_choices(const CompiledTransition& transition, StepSink& sink) {
  for (bool found = search_.first(transition.choices); found;
       found = search_.next(transition.choices)) {
    for (std::size_t agent = 0; agent < moves_.size(); ++agent) {
      moves_[agent] = compiled_.moves[agent].offset(machine_.frame());
    }
    sink.begin_choice(moves_);
    if (find_outcomes(transition)) {
      list_outcomes(transition, sink);
    }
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
    list_outcomes(transition, sink);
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

void Expander::list_outcomes(const CompiledTransition& transition, StepSink& sink) {
  const std::span<Patches> blocks(patches_.data(), transition.blocks.size());
  bool is_sure = true;
  for (Patches& patches : blocks) {
    patches.chosen = 0;
    is_sure = is_sure && patches.count == 1;
  }
  const auto turns_without_carry = [](Patches& patches) {
    patches.chosen = patches.chosen + 1 == patches.count ? 0 : patches.chosen + 1;
    return patches.chosen != 0;
  };
  do {
    write_chosen(transition, sink.add_outcome(is_sure ? 1 : 0));
  } while (!is_sure && std::any_of(blocks.rbegin(), blocks.rend(), turns_without_carry));
}

}  // namespace doxa::interpreter
