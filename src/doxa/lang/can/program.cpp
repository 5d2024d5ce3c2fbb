#include "doxa/lang/can/program.hpp"

#include <algorithm>

namespace doxa::can {

bool Test::holds(const Word* world) const {
  for (const Mask& mask : masks) {
    const Word bits = world[mask.word];
    if ((bits & mask.present) != mask.present || (bits & mask.absent) != 0) {
      return negated;
    }
  }
  for (const Test& part : parts) {
    if (!part.holds(world)) {
      return negated;
    }
  }
  return !negated;
}

std::vector<const Outcome*> Program::outcomes() const {
  std::vector<const Outcome*> all;
  for (const auto* list : {&actions, &updates}) {
    for (const Action& action : *list) {
      for (const Outcome& outcome : action.outcomes) {
        all.push_back(&outcome);
      }
    }
  }
  return all;
}

std::optional<Word> Program::find_belief(std::string_view name) const {
  const auto found =
      std::ranges::lower_bound(beliefs, name, BeliefOrder(),
                               [](const Belief& belief) { return std::string_view(belief.name); });
  if (found == beliefs.end() || found->name != name) {
    return std::nullopt;
  }
  return static_cast<Word>(found - beliefs.begin());
}

std::vector<Word> Program::initial_world(const Base& base) const {
  std::vector<Word> world(world_words);
  for (const auto& [belief, amount] : base.leads) {
    set_lead(belief, amount, world);
  }
  return world;
}

void Program::apply(const Outcome& outcome, std::vector<Word>& world) const {
  for (const Word belief : outcome.deleted) {
    set_lead(belief, std::min<std::int64_t>(lead(belief, world.data()), 0), world);
  }
  for (const Word belief : outcome.added) {
    set_lead(belief, std::max<std::int64_t>(lead(belief, world.data()), 1), world);
  }
  for (const Word belief : outcome.revised) {
    set_lead(belief, lead(belief, world.data()) + outcome.amount, world);
  }
}

std::int64_t Program::lead(Word belief, const Word* world) const {
  const Word word = beliefs[belief].lead_word;
  if (word == none) {
    return is_believed(belief, world) ? 1 : 0;
  }
  return static_cast<std::int32_t>(world[word]);
}

void Program::set_lead(Word belief, std::int64_t lead, std::vector<Word>& world) const {
  const Word bit = 1U << (belief % 32);
  world[belief / 32] = lead > 0 ? world[belief / 32] | bit : world[belief / 32] & ~bit;
  if (const Belief& about = beliefs[belief]; about.lead_word != none) {
    // Where no revision can take a lead back, its size no longer matters, so a loop stays finite.
    const std::int64_t least = about.can_rise ? -greatest_lead : 0;
    const std::int64_t most = about.can_fall ? greatest_lead : 1;
    world[about.lead_word] = static_cast<Word>(std::clamp(lead, least, most));
  }
}

}  // namespace doxa::can
