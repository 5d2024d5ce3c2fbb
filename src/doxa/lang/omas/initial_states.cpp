#include "doxa/lang/omas/initial_states.hpp"

#include <unordered_set>
#include <utility>

namespace doxa::omas {

std::optional<Tuples> InitialStates::with_agent(Tuples state, Individual agent) const {
  state.emplace_back(active_relation, agent);
  make_set(state);
  for (const Capacity& capacity : specification_.capacities) {
    const auto counts = [&](Tuple active) { return has_type(capacity.types, type_of(active[0])); };
    if (std::cmp_greater(std::ranges::count_if(tuples_of(state, active_relation), counts),
                         capacity.most)) {
      return std::nullopt;
    }
  }
  return state;
}

std::optional<Tuples> InitialStates::with_fresh_agent(const Tuples& state, TypeId type) const {
  for (unsigned index = 0; index < names_per_type; ++index) {
    const Individual name = individual(type, index);
    if (!situation_.is_known(name) &&
        !std::ranges::binary_search(state, Tuple(active_relation, name))) {
      return with_agent(state, name);
    }
  }
  throw OutOfNames();
}

void InitialStates::add_crowds(const Stage& stage, Random* random, const Visit& visit) {
  if (stage.least > stage.most) {
    return;
  }
  const std::size_t wanted =
      random != nullptr ? stage.least + random->below(stage.most - stage.least + 1) : stage.most;
  // Crowds grow in the order of the types, so that each arises once.
  std::vector<std::pair<Tuples, TypeId>> crowds = {{situation_.tuples(), 1}};
  for (std::size_t size = 0; !crowds.empty(); ++size) {
    std::vector<std::pair<Tuples, TypeId>> larger;
    for (const auto& [crowd, last_type] : crowds) {
      if (size >= stage.least) {
        visit(crowd);
      }
      for (TypeId type = random != nullptr ? 1 : last_type; size < wanted && type < type_limit;
           ++type) {
        if (auto grown =
                has_type(stage.types, type) ? with_fresh_agent(crowd, type) : std::nullopt) {
          larger.emplace_back(std::move(*grown), type);
        }
      }
    }
    if (random != nullptr && !larger.empty()) {
      larger = {larger[random->below(larger.size())]};
    }
    crowds = std::move(larger);
  }
}

void InitialStates::pass(const Stage& stage, const Tuples& state, Random* random,
                         const KeepAlive& keep_alive, const Visit& visit) {
  situation_.load(state);
  switch (stage.kind) {
    case Stage::Kind::Crowd:
      return add_crowds(stage, random, visit);
    case Stage::Kind::Named:
      if (const std::optional<Tuples> grown = with_agent(state, stage.constant)) {
        visit(*grown);
      }
      return;
    case Stage::Kind::Require:
      if (SlotValues assignment{}; situation_.holds(stage.condition, assignment)) {
        visit(state);
      }
      return;
    case Stage::Kind::Change:
      break;
  }
  const EffectTree& tree = planner_.plan_effects(stage.effects, keep_alive);
  random != nullptr ? outcomes_.pick_one(tree, *random) : outcomes_.list_all(tree, keep_alive);
  Tuples changed;
  for (std::size_t outcome = 0; outcome < outcomes_.size(); ++outcome) {
    outcomes_.write(outcome, changed);
    visit(changed);
  }
}

std::vector<Word> InitialStates::list(const KeepAlive& keep_alive) {
  std::vector<Word> states = {table_.add({})};
  for (const Stage& stage : specification_.stages) {
    std::vector<Word> next;
    std::unordered_set<Word> seen;
    for (const Word state : states) {
      pass(stage, table_[state], nullptr, keep_alive, [&](const Tuples& result) {
        keep_alive();
        if (const Word id = table_.add(canonicaliser_.canonical(result)); seen.insert(id).second) {
          next.push_back(id);
        }
      });
    }
    states = std::move(next);
  }
  return states;
}

std::optional<Word> InitialStates::sample(Random& random) {
  std::optional<Word> state = table_.add({});
  for (const Stage& stage : specification_.stages) {
    const Word before = *std::exchange(state, std::nullopt);
    pass(
        stage, table_[before], &random, [] {},
        [&](const Tuples& result) { state = table_.add(canonicaliser_.canonical(result)); });
    if (!state) {
      break;
    }
  }
  return state;
}

}  // namespace doxa::omas
