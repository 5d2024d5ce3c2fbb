#include "doxa/lang/bdi/system/dispatched_turns.hpp"

#include <fmt/core.h>

#include "doxa/lang/bdi/system/default_actions.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t max_remembered_steps = std::size_t{1} << 16;

}  // namespace

template <typename GoOn>
void DispatchedTurns::follow(const Branch& before, const Replies& replies, const Location& where,
                             const GoOn& go_on) {
  const auto add_hazard = [&](Hazard hazard) {
    hazard.location = hazard.location.source == nullptr ? where : hazard.location;
    if (!contains(turn_.hazards, hazard.message, &Hazard::message)) {
      turn_.hazards.push_back(std::move(hazard));
    }
  };
  for (const Reply& reply : replies) {
    if (reply.hazard) {
      add_hazard(*reply.hazard);
      continue;
    }
    Branch branch = before;
    branch.world = reply.world;
    append_all(branch.draws, reply.draws);
    try {
      go_on(std::move(branch), reply);
    } catch (const Fault& fault) {
      add_hazard(fault.hazard());
    }
  }
}

template <typename Moves>
void DispatchedTurns::follow_moves(const Branch& before, Term local, Term stimulus,
                                   const Moves& find_moves) {
  std::vector<Step> told;
  std::vector<Step>& steps =
      context_->narrate ? told : steps_[process_][(std::uint64_t{local} << 32) | stimulus];
  if (steps.empty()) {
    ++remembered_;
    steps = transformed(find_moves(), [&](const Move& move) {
      return Step{move, layout::config_word(mas_.intern({process_, move.local}), true),
                  last_action_in(move, *context_)};
    });
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Move& move = steps[i].move;
    Branch branch = before;
    if (steps.size() > 1) {
      branch.draws.push_back({static_cast<Word>(i), 0, move.likelihood});
    }
    if (steps[i].last_action != no_term) {
      branch.last_action = steps[i].last_action;
    }
    turn_.add_caveats(move);
    if (context_->narrate) {
      extend_story(branch.story, {.deeds = move.story, .output = move.output},
                   mas_.name_of(process_));
    }
    send_from(0, to_each_receiver(move.letters), std::move(branch), steps[i]);
  }
}

Turn DispatchedTurns::agent_turn(Word config_id, Term world, bool narrate) {
  if (remembered_ > max_remembered_steps) {
    remembered_ = 0;
    steps_.clear();
    outsets_.clear();
  }
  const auto [place, is_new] = outsets_.try_emplace(config_id);
  Outset& outset = place->second;
  if (is_new) {
    outset.config = mas_.config(config_id);
  }
  process_ = outset.config.agent;
  context_.emplace(mas_.context(process_, narrate));
  const Agent& agent = mas_.agent(process_);
  const Term local = outset.config.local;
  if (is_new && agent.senses(local, *context_)) {
    outset.believed = agent.perceived(local, *context_);
  }
  turn_ = {.uses_world = true, .senses = outset.believed != no_term};

  const auto step = [&](Branch branch, const Reply& sensed) {
    add_story(branch, sensed);
    follow_moves(branch, local, sensed.value, [&] {
      return agent.step(local, turn_.senses ? dispatcher_.input_of(sensed.value) : Input(),
                        *context_);
    });
  };
  try {
    if (turn_.senses) {
      follow({}, dispatcher_.sense(world, outset.believed, *context_), {}, step);
    } else {
      step({.world = world}, {});
    }
  } catch (const Fault& fault) {
    turn_.hazards.push_back(fault.hazard());
  }
  return std::move(turn_);
}

Turn DispatchedTurns::environment_turn(Term world, bool narrate) {
  process_ = mas_.size();
  context_.emplace(mas_.context(process_, narrate));
  turn_ = {.uses_world = true};
  try {
    follow({},
           world == no_term ? dispatcher_.begin_run(*context_)
                            : dispatcher_.take_turn(world, *context_),
           {}, [&](Branch branch, const Reply& reply) { finish(std::move(branch), 0, reply); });
  } catch (const Fault& fault) {
    turn_.hazards.push_back(fault.hazard());
  }
  return std::move(turn_);
}

// Java knows no groups, so it gets a letter for each member.
std::vector<Letter> DispatchedTurns::to_each_receiver(const std::vector<Letter>& letters) const {
  std::vector<Letter> all;
  for (const Letter& letter : letters) {
    if (!mas_.is_group(letter.receiver)) {
      all.push_back(letter);
      continue;
    }
    for (const AgentId member : mas_.addressees(letter.receiver)) {
      if (member != process_) {
        all.emplace_back(letter).receiver = mas_.context(member).self;
      }
    }
  }
  return all;
}

void DispatchedTurns::send_from(std::size_t index, const std::vector<Letter>& letters,
                                Branch branch, const Step& step) {
  if (index == letters.size()) {
    act(branch, step);
    return;
  }
  const Letter& letter = letters[index];
  if (context_->narrate) {
    tell(branch, sending_text(mas_, letter), step.move.location);
  }
  follow(branch, dispatcher_.send(branch.world, letter, step.move, *context_), step.move.location,
         [&](Branch sent, const Reply& reply) {
           add_story(sent, reply);
           send_from(index + 1, letters, std::move(sent), step);
         });
}

void DispatchedTurns::act(const Branch& branch, const Step& step) {
  const Move& move = step.move;
  if (move.action == no_term) {
    end_step(branch, step);
    return;
  }
  const Agent& agent = mas_.agent(process_);
  const auto go_on = [&](Branch acted, const Reply& reply) {
    const bool is_pending = reply.value == known::tuple;
    Term result = reply.value == known::none ? no_term : reply.value;
    if (reply.value == no_term) {
      result =
          perform_default_action(move.action, agent, move.local, *context_, acted.story.output);
    }
    if (context_->narrate) {
      tell(acted,
           is_pending ? fmt::format("is doing {}", text_of(terms_, move.action))
                      : action_text(terms_, move.action, result),
           move.location);
    }
    add_story(acted, reply);
    if (is_pending) {
      end_step(acted, step);
      return;
    }
    // No input is a list, so a result inside one has a key of its own.
    const Term stimulus = terms_.cons(result == no_term ? Term{known::none} : result, known::nil);
    follow_moves(acted, move.local, stimulus,
                 [&] { return agent.resume(move.local, result, *context_); });
  };
  follow(branch, dispatcher_.perform(branch.world, move, *context_), move.location, go_on);
}

void DispatchedTurns::end_step(const Branch& branch, const Step& step) {
  follow(
      branch, dispatcher_.end_step(branch.world, turn_.senses, step.move.sleeps, *context_), {},
      [&](Branch ended, const Reply& reply) { finish(std::move(ended), step.config_word, reply); });
}

void DispatchedTurns::finish(Branch branch, Word config_word, const Reply& last) {
  add_story(branch, last);
  turn_.transitions.push_back(
      {.config_word = config_word,
       .world = branch.world,
       .last_action = branch.last_action,
       .yields = last.value == known::yes ||
                 (process_ < mas_.size() && mas_.agent(process_).traits().always_yields),
       .draws = std::move(branch.draws),
       .story =
           context_->narrate ? std::make_unique<StepStory>(std::move(branch.story)) : nullptr});
}

void DispatchedTurns::add_story(Branch& branch, const Reply& reply) const {
  if (reply.story) {
    extend_story(branch.story, *reply.story, mas_.name_of(mas_.size()));
  }
}

void DispatchedTurns::tell(Branch& branch, std::string text, const Location& where) const {
  branch.story.deeds.push_back({mas_.name_of(process_), std::move(text), where});
}

}  // namespace doxa::bdi
