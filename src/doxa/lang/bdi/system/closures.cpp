// A step of an agent is *local* if no other process and no formula can tell that it has been taken.
// Given what the agent has sent, done and received so far, it can be in any of a set of
// configurations, whatever the others are in. That set is closed under local steps, and stands for
// the agent as in the subset construction (Rabin and Scott, 1959): what arrives reaches each
// member, and a step that shows keeps the members that can take it.
//
// Most members only lead to others. One whose steps are all local, and that would not yet look at a
// further letter, is left out if only letters can reach it. So the order of mail is forgotten as
// soon as the agent itself can have forgotten it.
#include "doxa/lang/bdi/system/closures.hpp"

#include <algorithm>
#include <unordered_set>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi {
namespace {

/// An agent that counts by itself has a closure without end.
constexpr std::size_t largest_closure = std::size_t{1} << 15;
constexpr std::size_t most_offers_by_world = std::size_t{1} << 18;
/// In an arrival, in the place of a Stimulus::Kind.
constexpr Word stir_code = ~Word{0};
constexpr Word answer_code = stir_code - 1;  ///< A letter whose sender is to be numbered.
constexpr auto letter_code = static_cast<Word>(Stimulus::Kind::Letter);

}  // namespace

ClosureTables::ClosureTables(const MultiAgentSystem& system, const Dependencies& slots,
                             std::span<const AtomId> observed, Watched watched)
    : mas(system),
      dependencies(slots),
      answers(system, slots, std::move(watched)),
      mental_atoms(mas.size()) {
  for (const AtomId atom : observed) {
    const Proposition& own = mas.propositions()[atom];
    if (own.kind == Proposition::Kind::Mental) {
      mental_atoms[own.agent].push_back(atom);
    }
    sees_last_action = sees_last_action || own.kind == Proposition::Kind::LastAction;
  }
  for (AgentId agent = 0; agent < mas.size(); ++agent) {
    gets_only_letters.push_back(!mas.setup().environment &&
                                dependencies.writers_of(Dependencies::mind_of(agent)).size() == 1);
  }
}

Closures::Closures(const ClosureTables& tables, GroupStepper& groups)
    : tables_(tables),
      mas_(tables.mas),
      groups_(groups),
      stepper_(dynamic_cast<AgentStepper&>(groups.stepper())),
      scratch_(mas_.width()) {}

void Closures::trim() {
  stepper_.turns().trim();
  if (offers_by_world_.size() > most_offers_by_world) {
    offers_by_world_.clear();
  }
}

Word Closures::forgotten(AgentId agent, Word word) {
  scratch_[layout::configs + agent] = word;
  groups_.forget(scratch_.data());
  return scratch_[layout::configs + agent];
}

std::vector<Word> Closures::values_of(AgentId agent, Word word) {
  scratch_[layout::configs + agent] = word;
  return transformed(tables_.mental_atoms[agent], [&](AtomId atom) {
    return static_cast<Word>(stepper_.evaluate(scratch_.data(), atom));
  });
}

Word Closures::received(AgentId agent, Word word, Word arrival) {
  const std::span<const Word> parts = tables_.lists[arrival];
  TurnCache& turns = stepper_.turns();
  try {
    for (std::size_t i = 0; i < parts.size(); i += 2) {
      const Word config = layout::config_of(word);
      if (parts[i] == answer_code) {
        const Term letter = tables_.answers.numbered(parts[i + 1], mas_.config(config));
        word = turns.maker().receive(config, {agent, Stimulus::Kind::Letter, letter});
      } else if (parts[i] != stir_code) {
        word = turns.maker().receive(config,
                                     {agent, static_cast<Stimulus::Kind>(parts[i]), parts[i + 1]});
      } else if (!layout::is_awake(word) && !turns.is_idle(config)) {
        word = layout::config_word(config, true);
      }
    }
  } catch (const Fault&) {
    tables_.has_given_up = true;
  }
  return forgotten(agent, word);
}

Offer::Step Closures::step_of(Word process, const Transition& transition) {
  Offer::Step step{
      .world = transition.world == scratch_[layout::world] ? no_term : transition.world,
      .last_action = tables_.sees_last_action ? transition.last_action : no_term};
  std::vector<Word> parts;
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    parts.clear();
    for (const Stimulus& stimulus : transition.stimuli) {
      if (stimulus.agent == agent) {
        append_all(parts, {static_cast<Word>(stimulus.kind), stimulus.term});
      }
    }
    parts.resize(parts.size() + (transition.stirs ? 2 : 0), stir_code);
    if (!parts.empty() && agent != process) {
      step.arrivals.resize(mas_.size(), tables_.nothing);
      step.arrivals[agent] = tables_.lists.intern(parts);
    }
  }
  return step;
}

std::pair<Word, std::size_t> Closures::with_answers(Word arrival, AgentId sender,
                                                    AgentId receiver) const {
  std::vector<Word> parts(members(arrival).begin(), members(arrival).end());
  std::size_t count = 0;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (parts[i] == letter_code && tables_.answers.is_answer(sender, receiver, parts[i + 1])) {
      parts[i] = answer_code;
      ++count;
    }
  }
  return {count == 0 ? arrival : tables_.lists.intern(parts), count};
}

Word Closures::target_of(AgentId agent, const Transition& transition) {
  if (transition.stimuli.empty() && !transition.stirs) {
    return forgotten(agent, transition.config_word);
  }
  return received(agent, transition.config_word, step_of(mas_.size(), transition).arrivals[agent]);
}

bool Closures::is_local(AgentId agent, Word word, const Transition& transition) {
  return (transition.last_action == no_term || !tables_.sees_last_action) && !transition.stirs &&
         !transition.uses_world &&
         std::ranges::all_of(transition.stimuli,
                             [&](const Stimulus& each) { return each.agent == agent; }) &&
         (tables_.mental_atoms[agent].empty() ||
          values_of(agent, word) == values_of(agent, target_of(agent, transition)));
}

LocalSteps Closures::sort_steps(AgentId agent, Word word, const Turn& turn) {
  std::vector<Word> targets;
  StepKinds kinds{.can_show = turn.uses_world || !turn.hazards.empty(),
                  .has_hazards = !turn.caveats.empty(),
                  .uses_world = turn.uses_world,
                  .ignores_later_mail = turn.ignores_later_mail};
  bool writes_to_itself = false;
  for (const Transition& transition : turn.transitions) {
    if (is_local(agent, word, transition)) {
      targets.push_back(target_of(agent, transition));
      writes_to_itself = writes_to_itself || !transition.stimuli.empty();
    } else {
      kinds.can_show = true;
    }
  }
  targets.shrink_to_fit();
  const bool only_falls_asleep =
      targets == std::vector{layout::config_word(layout::config_of(word), false)};
  kinds.is_passing =
      !kinds.can_show && !writes_to_itself &&
      (only_falls_asleep || (turn.ignores_later_mail && tables_.gets_only_letters[agent]));
  return {std::move(targets), kinds};
}

const StepKinds& Closures::kinds_of(AgentId agent, Word word) {
  const StepKinds* known =
      layout::is_awake(word) ? tables_.known_kinds(layout::config_of(word)) : nullptr;
  return known != nullptr ? *known : local_steps_of(agent, word).kinds;
}

const LocalSteps& Closures::local_steps_of(AgentId agent, Word word) {
  static const LocalSteps of_sleeper;
  const Word config = layout::config_of(word);
  if (!layout::is_awake(word)) {
    return of_sleeper;
  }
  return tables_.local_steps.get(config, [&] {
    if (const Turn* known = mas_.turns().find(config)) {
      return sort_steps(agent, word, *known);
    }
    // Most turns are never needed again, so they are not kept.
    Turn turn = stepper_.turns().maker().agent_turn(config, scratch_[layout::world], false);
    LocalSteps steps = sort_steps(agent, word, turn);
    if (steps.kinds.can_show && !turn.uses_world) {
      mas_.turns().offer(config, std::move(turn));
    }
    return steps;
  });
}

std::vector<std::pair<Word, std::size_t>> Closures::reach(AgentId agent,
                                                          std::span<const Word> seeds) {
  std::vector<std::pair<Word, std::size_t>> found;
  std::unordered_set<Word> seen;
  for (const Word seed : seeds) {
    if (seen.insert(seed).second) {
      found.emplace_back(seed, found.size());
    }
  }
  for (std::size_t next = 0; next < found.size() && !tables_.has_given_up; ++next) {
    for (const Word target : local_steps_of(agent, found[next].first).targets) {
      if (seen.insert(target).second) {
        found.emplace_back(target, next);
      }
    }
    if (found.size() > largest_closure) {
      tables_.has_given_up = true;
    }
  }
  return found;
}

Word Closures::close(AgentId agent, Word seeds) {
  return tables_.closures.get(seeds, [&] {
    std::vector<Word> all =
        transformed(reach(agent, tables_.lists[seeds]), &std::pair<Word, std::size_t>::first);
    if (tables_.has_given_up) {
      return seeds;
    }
    std::ranges::sort(all);
    const std::vector<Word> kept = filtered(all, [&](Word word) {
      const StepKinds& steps = kinds_of(agent, word);
      return !steps.is_passing || steps.has_hazards;
    });
    return tables_.lists.intern(kept.empty() ? all : kept);
  });
}

Word Closures::list_of(const std::vector<Seed>& seeds) const {
  std::vector<Word> words = transformed(seeds, &Seed::word);
  sort_unique(words);
  return tables_.lists.intern(words);
}

std::vector<Closures::Seed> Closures::seeds_after(AgentId agent, Word closure, Word arrival) {
  // One that is passing was kept only for its warnings.
  const auto stays = [&](Word word) { return !kinds_of(agent, word).is_passing; };
  const bool does_any_stay = std::ranges::any_of(members(closure), stays);
  std::vector<Seed> seeds;
  for (const Word member : members(closure)) {
    if (!does_any_stay || stays(member)) {
      seeds.push_back({received(agent, member, arrival), member});
    }
  }
  return seeds;
}

Word Closures::after(AgentId agent, Word closure, Word arrival) {
  if (arrival == tables_.nothing) {
    return closure;
  }
  return tables_.successors.get(tables_.pairs.intern(std::array{closure, arrival}), [&] {
    const std::vector<Seed> seeds = seeds_after(agent, closure, arrival);
    // A notice can change what the formulas see, and need not do so in all members alike.
    const auto differs = [&](const Seed& seed) {
      return values_of(agent, seed.word) != values_of(agent, seeds.front().word);
    };
    if (!tables_.mental_atoms[agent].empty() && std::ranges::any_of(seeds, differs)) {
      tables_.has_given_up = true;
    }
    return close(agent, list_of(seeds));
  });
}

Closures::Outputs Closures::outputs_of(AgentId agent, Word closure) {
  Outputs outputs;
  for (const Word member : members(closure)) {
    if (!kinds_of(agent, member).can_show) {
      continue;
    }
    const Turn& turn = turn_of(member);
    for (const Transition& transition : turn.transitions) {
      if (is_local(agent, member, transition)) {
        continue;
      }
      const Word target = target_of(agent, transition);
      Offer::Step step = step_of(agent, transition);
      std::vector<Word> label = values_of(agent, target);
      append_all(label, {step.world, step.last_action});
      append_all(label, step.arrivals);
      auto& [shown, seeds] = outputs[label];
      shown = std::move(step);
      seeds.push_back({target, member});
    }
  }
  return outputs;
}

Offer Closures::make_offer(AgentId agent, Word closure) {
  Offer offer;
  Footprint& footprint = offer.footprint;
  bool ignores_later_mail = true;
  for (const Word member : members(closure)) {
    const StepKinds& steps = kinds_of(agent, member);
    ignores_later_mail = ignores_later_mail && steps.ignores_later_mail;
    offer.uses_world = offer.uses_world || steps.uses_world;
    if (!layout::is_awake(member) || (steps.uses_world && !turn_of(member).exists())) {
      offer.resting.push_back(member);
    }
    if (!steps.can_show && !steps.has_hazards) {
      continue;
    }
    const Turn& turn = turn_of(member);
    for (const std::vector<Hazard>* hazards : {&turn.hazards, &turn.caveats}) {
      append_all(offer.hazards, filtered(*hazards, [&](const Hazard& hazard) {
                   return std::ranges::none_of(offer.hazards, [&](const Hazard& other) {
                     return other.message == hazard.message &&
                            other.location.offset == hazard.location.offset;
                   });
                 }));
    }
    scratch_[layout::configs + agent] = member;
    const Footprint& own = groups_.footprint(scratch_.data(), agent);
    append_all(footprint.reads, own.reads);
    append_all(footprint.writes, own.writes);
    footprint.site = std::max(footprint.site, own.site);
  }
  append_all(footprint.writes, {Dependencies::mind_of(agent), Dependencies::percepts_of(agent)});
  (ignores_later_mail ? footprint.takes : footprint.writes).push_back(Dependencies::mail_of(agent));
  sort_unique(footprint.reads);
  sort_unique(footprint.writes);
  for (auto& [label, output] : outputs_of(agent, closure)) {
    auto& [step, seeds] = output;
    step.seeds = list_of(seeds);
    step.gives_permits =
        tables_.answers.is_counter(agent) && std::ranges::none_of(seeds, [&](const Seed& seed) {
          return tables_.answers.holds_any(mas_.config(layout::config_of(seed.word)));
        });
    offer.steps.push_back(std::move(step));
  }
  return offer;
}

const Offer& Closures::offer(AgentId agent, Word closure) {
  if (const Offer* known = tables_.offers.find(closure)) {
    return *known;
  }
  const std::uint64_t key = (std::uint64_t{closure} << 32) | scratch_[layout::world];
  if (const auto known = offers_by_world_.find(key); known != offers_by_world_.end()) {
    return known->second;
  }
  Offer made = make_offer(agent, closure);
  return made.uses_world ? offers_by_world_.emplace(key, std::move(made)).first->second
                         : tables_.offers.offer(closure, std::move(made));
}

std::vector<Word> Closures::trace(AgentId agent, const std::vector<Seed>& seeds, Word target) {
  const auto found = reach(agent, transformed(seeds, &Seed::word));
  std::vector<Word> words;
  auto at = std::ranges::find(found, target, &std::pair<Word, std::size_t>::first);
  if (at == found.end()) {
    return words;
  }
  for (; found[at->second].first != at->first; at = found.begin() + std::ptrdiff_t(at->second)) {
    words.push_back(at->first);
  }
  append_all(words, {at->first, std::ranges::find(seeds, at->first, &Seed::word)->origin});
  std::ranges::reverse(words);
  return words;
}

std::vector<Word> Closures::trace_start(AgentId agent, Word word, Word target) {
  return trace(agent, {{word, word}}, target);
}

std::vector<Word> Closures::trace_arrival(AgentId agent, Word closure, Word arrival, Word target) {
  return arrival == tables_.nothing ? std::vector{target, target}
                                    : trace(agent, seeds_after(agent, closure, arrival), target);
}

std::vector<Word> Closures::trace_step(AgentId agent, Word closure, const Offer::Step& step,
                                       Word target) {
  for (const auto& [label, output] : outputs_of(agent, closure)) {
    const auto& [own, seeds] = output;
    if (own.world == step.world && own.last_action == step.last_action &&
        own.arrivals == step.arrivals && list_of(seeds) == step.seeds) {
      return trace(agent, seeds, target);
    }
  }
  return {};
}

}  // namespace doxa::bdi
