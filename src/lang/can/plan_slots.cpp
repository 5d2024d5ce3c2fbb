#include "doxa/lang/can/plan_slots.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace doxa::can {
namespace {

constexpr Word unreached = none - 1;

Word merge_owners(Word left, Word right) {
  if (left == unreached || right == unreached) {
    return left == unreached ? right : left;
  }
  return left == right ? left : none;
}

std::vector<Word> find_code_owners(const Program& program, const std::vector<Word>& first_origins) {
  std::vector<Word> owners(program.codes.size(), unreached);
  std::vector<Word> changed;
  const auto reach = [&](Word code, Word owner) {
    if (const Word merged = merge_owners(owners[code], owner); merged != owners[code]) {
      owners[code] = merged;
      changed.push_back(code);
    }
  };
  for (const Word origin : first_origins) {
    reach(program.events[program.origins[origin].event].code, origin);
  }
  while (!changed.empty()) {
    const Code& code = program.codes[changed.back()];
    const Word owner = owners[changed.back()];
    changed.pop_back();
    if (code.kind == Code::Kind::Event) {
      for (const Word plan : program.events[code.first].plans) {
        reach(program.plans[plan].body, owner);
      }
    } else if (code.kind == Code::Kind::Goal) {
      reach(program.events[code.first].code, owner);
    } else if (code.kind == Code::Kind::Sequence || code.kind == Code::Kind::Parallel) {
      reach(code.first, owner);
      reach(code.second, owner);
    }
  }
  return owners;
}

}  // namespace

PlanSlots::PlanSlots(const Program& program, bool distinct) {
  std::map<Word, Word> by_event;
  for (Word origin = 0; origin < program.origins.size(); ++origin) {
    first_origins.push_back(by_event.emplace(program.origins[origin].event, origin).first->second);
  }
  code_owners = find_code_owners(program, first_origins);

  using Text = std::tuple<Word, Word, Word>;
  std::map<Text, std::vector<Word>> copies;
  for (const Event& event : program.events) {
    std::map<Text, std::size_t> seen;
    std::vector<Word>& own = of_event.emplace_back();
    for (const Word plan : event.plans) {
      const Text text{program.plans[plan].context, program.plans[plan].body, distinct ? plan : 0};
      std::vector<Word>& alike = copies[text];
      const std::size_t copy = seen[text]++;
      if (copy == alike.size()) {
        if (copy > 0) {
          slots[alike.back()].next_copy = static_cast<Word>(slots.size());
        }
        alike.push_back(static_cast<Word>(slots.size()));
        slots.push_back({{}, none, unreached});
      }
      Slot& slot = slots[own.emplace_back(alike[copy])];
      slot.plans.push_back(plan);
      slot.owner = merge_owners(slot.owner, code_owners[event.code]);
    }
    std::ranges::sort(own);
  }

  std::ranges::replace(code_owners, unreached, none);
  for (Slot& slot : slots) {
    slot.owner = slot.owner == unreached ? none : slot.owner;
  }
}

}  // namespace doxa::can
