#include "doxa/lang/omas/state_text.hpp"

namespace doxa::omas {
namespace {

/// Takes the text up to `end` from the front of `rest`, and `end` with it.
std::string_view take_until(std::string_view& rest, std::string_view end) {
  const std::size_t length = std::min(rest.find(end), rest.size());
  const std::string_view taken = rest.substr(0, length);
  rest.remove_prefix(std::min(length + end.size(), rest.size()));
  return taken;
}

std::optional<Individual> individual_called(std::string_view name, TypeSet types,
                                            const Specification& specification) {
  for (TypeId type = 1; type < specification.types.size(); ++type) {
    for (unsigned index = 0; has_type(types, type) && index < names_per_type; ++index) {
      if (specification.name_of(individual(type, index)) == name) {
        return individual(type, index);
      }
    }
  }
  return std::nullopt;
}

std::optional<Tuple> load_tuple(std::string_view text, const Specification& specification) {
  const auto relation =
      std::ranges::find(specification.relations, take_until(text, "("), &Relation::name);
  if (relation == specification.relations.end() || relation->name.empty() ||
      relation->kind != Relation::Kind::Fact) {
    return std::nullopt;
  }
  Tuple tuple(relation - specification.relations.begin());
  for (unsigned column = 0; column < relation->columns.size(); ++column) {
    const auto who =
        individual_called(take_until(text, ", "), relation->columns[column], specification);
    if (!who) {
      return std::nullopt;
    }
    tuple.set(column, *who);
  }
  return text.empty() ? std::optional(tuple) : std::nullopt;
}

}  // namespace

std::vector<Fact> describe_state(Situation& situation) {
  const Specification& specification = situation.specification();
  std::vector<Fact> facts;
  for (const Tuple agent : situation.agents()) {
    Tuples view;
    situation.add_view(agent[0], view);
    for (const Tuple tuple : view) {
      const bool is_sight = specification.relations[tuple.relation()].kind == Relation::Kind::Sight;
      facts.push_back({specification.name_of(agent[0]), is_sight ? "sees" : "",
                       specification.text_of(tuple, 1)});
    }
  }
  return facts;
}

StepStory tell_step(const Situation& from, const Tuples& to, const std::vector<Move>& moves) {
  const Specification& specification = from.specification();
  StepStory story;
  for (const Move& move : moves) {
    story.deeds.push_back({specification.name_of(move.deed[0]),
                           "does " + specification.text_of(move.deed, 1), move.action->location});
  }
  for (const Tuple agent : from.agents()) {
    if (!std::ranges::binary_search(to, agent)) {
      story.deeds.push_back({specification.name_of(agent[0]), "leaves"});
    }
  }
  for (const Tuple agent : tuples_of(to, active_relation)) {
    if (!from.is_active(agent[0])) {
      story.deeds.push_back({specification.name_of(agent[0]), "joins"});
    }
  }
  if (story.deeds.empty()) {
    story.deeds.push_back({"", "no agent is active"});
  }
  return story;
}

std::string save_state(const Tuples& state, const Specification& specification) {
  std::string text;
  for (const Tuple tuple : state) {
    text += text.empty() ? "" : " ";
    text += specification.text_of(tuple);
  }
  return text;
}

std::optional<Tuples> load_state(std::string_view text, const Specification& specification) {
  Tuples state;
  while (!text.empty()) {
    const std::optional<Tuple> tuple = load_tuple(take_until(text, ")"), specification);
    if (!tuple) {
      return std::nullopt;
    }
    state.push_back(*tuple);
    text.remove_prefix(text.starts_with(' ') ? 1 : 0);
  }
  make_set(state);
  const auto has_active_holder = [&](Tuple tuple) {
    return std::ranges::binary_search(state, Tuple(active_relation, tuple[0]));
  };
  return std::ranges::all_of(state, has_active_holder) ? std::optional(state) : std::nullopt;
}

}  // namespace doxa::omas
