// A state of closures stands for every choice of one member from each. Some things happen only
// while no agent can move: time passes, the environment takes an idle turn, or the run stops. So
// where each closure has a member that rests, a step of its own *settles* the agents on such
// members, in every way.
#include "doxa/lang/bdi/system/hiding_steps.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::bdi {
namespace {

constexpr std::size_t most_ways_to_settle = std::size_t{1} << 20;

}  // namespace

HidingStepper::HidingStepper(const ClosureTables& tables, std::unique_ptr<GroupStepper> groups)
    : Stepper(tables.width()),
      tables_(tables),
      mas_(tables.mas),
      groups_(std::move(groups)),
      system_(dynamic_cast<AgentStepper&>(groups_->stepper())),
      closures_(tables, *groups_),
      sample_(mas_.width()),
      next_(width()) {}

const Word* HidingStepper::sample_of(const Word* state) {
  std::copy_n(state, layout::configs, sample_.begin());
  for (std::size_t at = layout::configs; at < mas_.width(); ++at) {
    sample_[at] = closures_.members(state[at]).front();
  }
  return sample_.data();
}

void HidingStepper::enter(const Word* state) {
  if (!std::exchange(has_entered_, true)) {
    closures_.enter(sample_of(state));
  }
  closures_.enter_world(state[layout::world]);
}

const Offer& HidingStepper::offer_of(const Word* state, AgentId agent) {
  enter(state);
  return closures_.offer(agent, state[layout::configs + agent]);
}

void HidingStepper::start_from(const Word* initial, Word* state) {
  std::fill(std::copy_n(initial, mas_.width(), state), state + width(), 0);
  groups_->forget(state);
  closures_.enter(state);
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    Word& word = state[layout::configs + agent];
    word = closures_.close(agent, closures_.singleton(word));
  }
}

void HidingStepper::initial_states(StepSink& sink) {
  StepList starts(mas_.width(), false);
  system_.initial_states(starts);
  for (const Hazard& hazard : starts.hazards()) {
    sink.report(hazard);
  }
  for (std::size_t i = 0; i < starts.size(); ++i) {
    start_from(starts[i], next_.data());
    std::ranges::copy(next_, sink.add());
    sink.keep_alive();
  }
}

bool HidingStepper::is_at_rest(const Word* state) {
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    if (closures_.members(state[layout::configs + agent]).size() > 1 ||
        offer_of(state, agent).resting.empty()) {
      return false;
    }
  }
  return true;
}

bool HidingStepper::is_asleep(const Word* state) {
  return is_at_rest(state) && system_.all_asleep(sample_of(state));
}

const Turn& HidingStepper::turn_of(const Word* state, Word process) {
  if (process == mas_.clock() && mas_.has_clock() && is_asleep(state)) {
    return system_.turn_of(sample_of(state), process);
  }
  if (process > mas_.clock()) {
    return system_.turns().input_turn(process - mas_.inputs_of(0), state[layout::world],
                                      is_asleep(state));
  }
  return process == mas_.size() && mas_.environment_traits().takes_turns
             ? system_.turns().environment_turn(state[layout::world], is_asleep(state))
             : no_turn_;
}

bool HidingStepper::does_world_move(const Word* state) {
  for (Word process = mas_.size(); process < tables_.processes(); ++process) {
    if (process != mas_.clock() && turn_of(state, process).exists()) {
      return true;
    }
  }
  return false;
}

bool HidingStepper::can_settle(const Word* state) {
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    if (offer_of(state, agent).resting.empty()) {
      return false;
    }
  }
  const bool may_wait_for_rest = mas_.has_clock() || tables_.dependencies.has_idle_turns();
  return !is_at_rest(state) && (may_wait_for_rest || !does_world_move(state));
}

/// Whether some agent goes on for ever with local steps, and nothing else can happen.
bool HidingStepper::only_spins(const Word* state) {
  bool can_all_rest = true;
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    const Offer& offer = offer_of(state, agent);
    if (!offer.steps.empty()) {
      return false;
    }
    can_all_rest = can_all_rest && !offer.resting.empty();
  }
  return !can_all_rest && !does_world_move(state);
}

void HidingStepper::settle(const Word* state, StepSink& sink) {
  std::vector<std::vector<Word>> options;
  std::size_t ways = 1;
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    options.push_back(transformed(offer_of(state, agent).resting,
                                  [&](Word word) { return closures_.singleton(word); }));
    ways *= options.back().size();
    if (ways > most_ways_to_settle) {
      tables_.has_given_up = true;
      return;
    }
  }
  for (std::size_t way = 0; way < ways; ++way) {
    Word* next = sink.add();
    std::copy_n(state, width(), next);
    next += layout::configs;
    std::size_t rest = way;
    for (const std::vector<Word>& own : options) {
      *next++ = own[rest % own.size()];
      rest /= own.size();
    }
  }
}

bool HidingStepper::is_enabled(const Word* state, Word process) {
  if (tables_.has_given_up) {
    return false;
  }
  if (process < mas_.size()) {
    const Offer& offer = offer_of(state, process);
    return !offer.steps.empty() || !offer.hazards.empty();
  }
  return turn_of(state, process).exists() ||
         (process == mas_.clock() && (can_settle(state) || only_spins(state)));
}

void HidingStepper::find_enabled(const Word* state, std::vector<GroupId>& processes) {
  closures_.trim();
  processes.clear();
  for (Word process = 0; process < tables_.processes(); ++process) {
    if (is_enabled(state, process)) {
      processes.push_back(process);
    }
  }
}

std::vector<Offer::Step> HidingStepper::steps_of(const Word* state, Word process) {
  if (process < mas_.size()) {
    return offer_of(state, process).steps;
  }
  enter(state);
  return transformed(turn_of(state, process).transitions,
                     [&](const Transition& each) { return closures_.step_of(process, each); });
}

Word HidingStepper::arrival_of(Word process, const Offer::Step& step, AgentId agent) const {
  const Word arrival = step.arrivals.empty() ? tables_.nothing : step.arrivals[agent];
  const bool may_answer = arrival != tables_.nothing && process < mas_.size() &&
                          tables_.answers.is_counter(agent) && tables_.answers.are_trusted;
  return may_answer ? closures_.with_answers(arrival, process, agent).first : arrival;
}

/// A permit is the number of the agent that has given it, plus one.
void HidingStepper::pass_permits(Word process, const Offer::Step& step, Word* permits) const {
  for (AgentId agent = 0; agent < step.arrivals.size(); ++agent) {
    if (step.arrivals[agent] == tables_.nothing) {
      continue;
    }
    if (step.gives_permits && mas_.names().is_copy(agent)) {
      permits[agent] = process + 1;
    }
    const std::size_t count = closures_.with_answers(step.arrivals[agent], process, agent).second;
    if (count > 0 && (std::exchange(permits[process], 0) != agent + 1 || count > 1)) {
      tables_.answers.are_trusted = false;
    }
  }
}

void HidingStepper::apply(const Word* state, Word process, const Offer::Step& step, Word* next) {
  std::copy_n(state, width(), next);
  next[layout::world] = step.world == no_term ? state[layout::world] : step.world;
  if (tables_.answers.has_counters() && tables_.answers.are_trusted && process < mas_.size()) {
    pass_permits(process, step, next + mas_.width());
  }
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    Word& closure = next[layout::configs + agent];
    if (agent == process) {
      closure = closures_.close(agent, step.seeds);
    } else if (!step.arrivals.empty()) {
      closure = closures_.after(agent, closure, arrival_of(process, step, agent));
    }
  }
  if (step.last_action != no_term) {
    sample_of(next);
    sample_[layout::last_action] = step.last_action;
    groups_->forget(sample_.data());
    next[layout::last_action] = sample_[layout::last_action];
  }
}

void HidingStepper::expand_process(const Word* state, Word process, StepSink& sink) {
  if (!is_enabled(state, process)) {
    return;
  }
  if (!mas_.propositions().empty()) {
    system_.atoms().report_faults(sample_of(state), sink);
  }
  const auto take = [&](const std::vector<Offer::Step>& steps) {
    for (const Offer::Step& step : steps) {
      apply(state, process, step, next_.data());
      std::ranges::copy(next_, sink.add());
    }
  };
  const auto report = [&](const std::vector<Hazard>& hazards) {
    for (const Hazard& hazard : hazards) {
      sink.report(hazard);
    }
  };
  if (process < mas_.size()) {
    const Offer& offer = offer_of(state, process);
    report(offer.hazards);
    take(offer.steps);
  } else if (const Turn& turn = turn_of(state, process); turn.exists()) {
    report(turn.hazards);
    report(turn.caveats);
    take(steps_of(state, process));
  } else if (can_settle(state)) {
    settle(state, sink);
  } else {
    std::copy_n(state, width(), sink.add());
  }
}

void HidingStepper::expand(const Word* state, StepSink& sink) {
  system_.atoms().report_faults(sample_of(state), sink);
  find_enabled(state, enabled_);
  for (const Word process : enabled_) {
    expand_process(state, process, sink);
  }
}

}  // namespace doxa::bdi
