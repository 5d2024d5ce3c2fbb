#include "doxa/lang/bdi/system/agent_stepper.hpp"

#include <algorithm>

#include "doxa/lang/bdi/system/draws.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::bdi {
namespace {

template <typename Leaf>
DrawTree draw_tree_of(const std::vector<Leaf>& leaves) {
  return transformed(leaves, [](const Leaf& leaf) { return std::span<const Draw>(leaf.draws); });
}

template <typename Successors>
auto find_successor(Successors& successors, const Word* state) {
  return std::ranges::find_if(successors, [&](const auto& successor) {
    return std::equal(successor.state.begin(), successor.state.end(), state);
  });
}

template <typename Successors>
StepStory story_of(Successors successors, const Word* state) {
  const auto found = find_successor(successors, state);
  return found == successors.end() ? StepStory() : std::move(found->story);
}

}  // namespace

AgentStepper::AgentStepper(const MultiAgentSystem& mas)
    : Stepper(mas.width()),
      mas_(mas),
      turns_(mas),
      atoms_(mas, turns_.maker()),
      places_(mas.processes()),
      scratch_(mas.width()) {
  for (Word place = 0; place < mas.processes(); ++place) {
    places_[mas.rotation()[place]] = place;
  }
}

bool AgentStepper::all_asleep(const Word* state) const {
  return std::none_of(state + layout::configs, state + mas_.width(), layout::is_awake);
}

const Turn& AgentStepper::turn_of(const Word* state, Word process) {
  if (process == mas_.size()) {
    return turns_.environment_turn(state[layout::world], all_asleep(state));
  }
  if (process > mas_.clock()) {
    return turns_.input_turn(process - mas_.inputs_of(0), state[layout::world], all_asleep(state));
  }
  if (process > mas_.size()) {
    tick_ = turns_.maker().clock_turn(config_words(state), state[layout::world], false);
    return tick_;
  }
  return turns_.agent_turn(layout::config_of(state[layout::configs + process]),
                           state[layout::world]);
}

Turn AgentStepper::narrated_turn_of(const Word* state, Word process) {
  TurnMaker& maker = turns_.maker();
  const Term world = state[layout::world];
  if (process < mas_.size()) {
    return maker.agent_turn(layout::config_of(state[layout::configs + process]), world, true);
  }
  if (process == mas_.size()) {
    return maker.environment_turn(world, all_asleep(state), true);
  }
  return process == mas_.clock()
             ? maker.clock_turn(config_words(state), world, true)
             : maker.input_turn(process - mas_.inputs_of(0), world, all_asleep(state), true);
}

bool AgentStepper::can_move(const Word* state, Word process) {
  if (mas_.dispatcher() != nullptr) {
    return mas_.dispatcher()->lets_move(state[layout::world], process);
  }
  if (process >= mas_.size()) {
    return turn_of(state, process).exists();
  }
  return layout::is_awake(state[layout::configs + process]) &&
         (!mas_.environment_traits().holds_up_agents || turn_of(state, process).exists());
}

void AgentStepper::find_movers(const Word* state) {
  find_scheduled(state);
  if (mas_.has_clock() && all_asleep(state) && can_move(state, mas_.clock())) {
    movers_.push_back(mas_.clock());
  }
  if (mas_.inputs_change_by_themselves()) {
    find_changing_inputs(state);
  }
}

// Inputs are drawn after each action, and here when no action is coming. They need not change, so
// where nothing else can happen a run may also stand still.
void AgentStepper::find_changing_inputs(const Word* state) {
  const bool is_quiet = movers_.empty();
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    if (can_move(state, mas_.inputs_of(agent)) &&
        (mas_.environment_traits().inputs_come_any_time || is_between_actions(state, agent))) {
      movers_.push_back(mas_.inputs_of(agent));
    }
  }
  if (is_quiet && !movers_.empty()) {
    movers_.push_back(mas_.inputs_of(mas_.size()));
  }
}

// An agent that is awake must first take in the last change, or changes could starve it.
bool AgentStepper::is_between_actions(const Word* state, AgentId agent) {
  const Word word = state[layout::configs + agent];
  const Configuration config = mas_.config(layout::config_of(word));
  if (config.stopped || config.has_input()) {
    return false;
  }
  return !layout::is_awake(word) ||
         mas_.agent(agent).only_waits(config.local, mas_.context(agent)) ||
         turns_.can_monopolise(layout::config_of(word), state[layout::world]);
}

// Under fairness, an agent that could keep the others waiting for ever can be interrupted. Without
// that its runs would all be unfair, and would drop out of every verdict.
void AgentStepper::find_scheduled(const Word* state) {
  turns_.trim();
  movers_.clear();
  const Word processes = mas_.processes();
  const Word next = Control::unpack(state[layout::control]).next;
  if (mas_.scheduler() == Scheduler::RoundRobin) {
    const Word first = next == Control::nobody ? 0 : next;
    for (Word i = 0; i < processes && movers_.empty(); ++i) {
      if (const Word process = mas_.rotation()[(first + i) % processes]; can_move(state, process)) {
        movers_.push_back(process);
      }
    }
    return;
  }
  if (next < processes && can_move(state, next) &&
      !(mas_.needs_fairness() &&
        (next == mas_.size() ||
         turns_.can_monopolise(layout::config_of(state[layout::configs + next]),
                               state[layout::world])))) {
    movers_.push_back(next);
    return;
  }
  for (Word process = 0; process < processes; ++process) {
    if (can_move(state, process)) {
      movers_.push_back(process);
    }
  }
}

Control AgentStepper::control_after(Word process, const Transition& transition) const {
  Control control;
  if (process >= mas_.processes() || mas_.processes() == 1) {
    return control;
  }
  if (mas_.scheduler() == Scheduler::RoundRobin) {
    control.next = (places_[process] + 1) % mas_.processes();
  } else if (mas_.scheduler() == Scheduler::OnChange && !transition.yields) {
    control.next = process;
  }
  if (mas_.needs_fairness()) {
    control.mover = process;
  }
  return control;
}

void AgentStepper::apply(const Word* state, Word process, const Transition& transition,
                         Word* next) {
  std::copy_n(state, mas_.width(), next);
  Word* configs = next + layout::configs;
  next[layout::control] = process > mas_.clock()
                              ? Control{.next = Control::unpack(state[layout::control]).next}.pack()
                              : control_after(process, transition).pack();
  if (process < mas_.size()) {
    configs[process] = transition.config_word;
  }
  if (transition.world != no_term) {
    next[layout::world] = transition.world;
  }
  if (transition.last_action != no_term) {
    next[layout::last_action] = transition.last_action;
  }
  for (const Stimulus& stimulus : transition.stimuli) {
    configs[stimulus.agent] = turns_.receive(layout::config_of(configs[stimulus.agent]), stimulus);
  }
  // Waking an agent that would only fall asleep again adds states, but no behaviour.
  for (AgentId agent = 0; transition.stirs && agent < mas_.size(); ++agent) {
    if (!layout::is_awake(configs[agent]) && !turns_.is_idle(layout::config_of(configs[agent]))) {
      configs[agent] = layout::config_word(layout::config_of(configs[agent]), true);
    }
  }
}

void AgentStepper::expand(const Word* state, StepSink& sink) {
  atoms_.report_faults(state, sink);
  if (mas_.dispatcher() != nullptr) {
    sink.keep_alive();  // One step of Java code can take as long as a million others.
  }
  if (sink.wants_choices() && mas_.environment_traits().has_probabilities) {
    Listing listing;
    list_steps_from({State(state, state + mas_.width())}, false, listing);
    emit(listing, sink);
    return;
  }
  find_movers(state);
  for (const Word process : movers_) {
    expand_process(state, process, sink);
  }
}

void AgentStepper::expand_process(const Word* state, Word process, StepSink& sink) {
  const Turn& turn = turn_of(state, process);
  for (const Hazard& hazard : turn.hazards) {
    sink.report(hazard);
  }
  for (const Hazard& caveat : turn.caveats) {
    sink.report(caveat);
  }
  for (const Transition& transition : turn.transitions) {
    if (transition.stimuli.empty()) {
      apply(state, process, transition, sink.add());
      continue;
    }
    try {
      apply(state, process, transition, scratch_.data());
      std::ranges::copy(scratch_, sink.add());
    } catch (const Fault& fault) {
      sink.report(fault.hazard());
    }
  }
}

void AgentStepper::list_turn(const Successor& from, Word process, const Turn& turn,
                             Listing& listing) {
  append_all(listing.hazards, turn.hazards);
  append_all(listing.hazards, turn.caveats);
  for (const Transition& transition : turn.transitions) {
    Successor successor = from;
    successor.draws.push_back({process, 0});
    append_all(successor.draws, transition.draws);
    if (transition.story) {
      extend_story(successor.story, *transition.story);
    }
    try {
      apply(from.state.data(), process, transition, successor.state.data());
      listing.successors.push_back(std::move(successor));
    } catch (const Fault& fault) {
      listing.hazards.push_back(fault.hazard());
    }
  }
}

void AgentStepper::list_steps_from(const Successor& from, bool narrate, Listing& listing) {
  const Word* state = from.state.data();
  find_movers(state);
  for (const Word process : movers_) {
    if (narrate) {
      list_turn(from, process, narrated_turn_of(state, process), listing);
    } else {
      list_turn(from, process, turn_of(state, process), listing);
    }
  }
}

std::optional<Word> AgentStepper::mover_between(const Word* from, const Word* to) {
  find_movers(from);
  StepList steps(mas_.width(), false);
  for (const Word process : movers_) {
    steps.clear();
    expand_process(from, process, steps);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (std::equal(to, to + mas_.width(), steps[i])) {
        return process;
      }
    }
  }
  return std::nullopt;
}

AgentStepper::Listing AgentStepper::list_starts(bool narrate) {
  Listing listing;
  Successor origin{{known::none, known::none, Control().pack()}};
  try {
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      const Configuration config{agent, mas_.agent(agent).initial(mas_.context(agent))};
      origin.state.push_back(layout::config_word(mas_.intern(config), true));
    }
  } catch (const Fault& fault) {
    return {{}, {fault.hazard()}};
  }
  list_turn(origin, Control::nobody, turns_.maker().start_turn(narrate), listing);
  // AJPF's first transition, which it does not observe, ends with the first step or at a choice.
  bool has_branched = false;
  for (std::size_t step = 0; step < mas_.unobserved_steps(); ++step) {
    has_branched = has_branched || listing.successors.size() != 1;
    if (step > 0 && has_branched && mas_.dispatcher() != nullptr) {
      break;
    }
    for (Successor& earlier : std::exchange(listing.successors, {})) {
      if (is_stop(earlier.state.data())) {
        listing.successors.push_back(std::move(earlier));
      } else {
        list_steps_from(earlier, narrate, listing);
      }
    }
  }
  return listing;
}

const AgentStepper::Listing& AgentStepper::starts() {
  if (!starts_) {
    starts_ = list_starts(false);
  }
  return *starts_;
}

void AgentStepper::emit(const Listing& listing, StepSink& sink) const {
  for (const Hazard& hazard : listing.hazards) {
    sink.report(hazard);
  }
  if (!sink.wants_choices() || !mas_.environment_traits().has_probabilities) {
    for (const Successor& successor : listing.successors) {
      std::ranges::copy(successor.state, sink.add());
    }
    return;
  }
  try {
    for (const Distribution& distribution : distributions_of(draw_tree_of(listing.successors))) {
      sink.begin_choice();
      for (const Share& share : distribution) {
        std::ranges::copy(listing.successors[share.outcome].state, sink.add_outcome(share.weight));
      }
    }
  } catch (const Fault& fault) {
    sink.report(fault.hazard());
  }
}

void AgentStepper::initial_states(StepSink& sink) {
  emit(starts(), sink);
}

Truth AgentStepper::evaluate(const Word* state, AtomId atom) {
  const Proposition& proposition = mas_.propositions()[atom];
  if (proposition.kind == Proposition::Kind::Punctual) {
    if (proposition.agent == mas_.size()) {
      return truth_of(!mas_.environment().neglects(state[layout::world]));
    }
    const Configuration config = mas_.config_in(state, proposition.agent);
    return truth_of(
        !mas_.agent(config.agent).neglects_timer(config.local, mas_.context(config.agent)));
  }
  if (proposition.kind != Proposition::Kind::Served) {
    return atoms_.evaluate(state, atom);
  }
  return truth_of(Control::unpack(state[layout::control]).mover == proposition.agent ||
                  !can_move(state, proposition.agent));
}

void AgentStepper::view(const Word* state, AgentId agent, std::vector<Word>& seen) {
  seen.push_back(mas_.config_in(state, agent).local);
}

std::optional<State> AgentStepper::sample_initial(Random& random) {
  const std::vector<Successor>& all = starts().successors;
  if (all.empty()) {
    return std::nullopt;
  }
  return all[sample_outcome(draw_tree_of(all), random)].state;
}

bool AgentStepper::sample_step(const Word* state, Random& random, Word* next,
                               std::vector<Hazard>& hazards) {
  find_movers(state);
  if (movers_.empty()) {
    return false;
  }
  const Word process = movers_[random.below(movers_.size())];
  const Turn& turn = turn_of(state, process);
  append_all(hazards, turn.hazards);
  std::ranges::copy_if(turn.caveats, std::back_inserter(hazards),
                       [](const Hazard& caveat) { return caveat.kind == Hazard::Kind::Warning; });
  if (turn.transitions.empty()) {
    return false;
  }
  const std::size_t chosen =
      turn.transitions.size() == 1 ? 0 : sample_outcome(draw_tree_of(turn.transitions), random);
  try {
    apply(state, process, turn.transitions[chosen], next);
    return true;
  } catch (const Fault& fault) {
    hazards.push_back(fault.hazard());
    return false;
  }
}

bool AgentStepper::is_initial(const Word* state) {
  return find_successor(starts().successors, state) != starts().successors.end();
}

bool AgentStepper::is_step(const Word* from, const Word* to) {
  return mover_between(from, to).has_value();
}

bool AgentStepper::is_stop(const Word* state) {
  find_movers(state);
  return movers_.empty();
}

std::vector<Deed> AgentStepper::describe_waits(const Word* state) {
  std::vector<Deed> waits;
  for (AgentId agent = 0; agent < mas_.size(); ++agent) {
    const Term local = mas_.config_in(state, agent).local;
    for (const Deed& deed : mas_.agent(agent).explain_waiting(local, mas_.context(agent))) {
      waits.emplace_back(deed).actor = mas_.name_of(agent);
    }
  }
  return waits;
}

StepStory AgentStepper::describe_start(const Word* state) {
  return story_of(list_starts(true).successors, state);
}

StepStory AgentStepper::describe_step(const Word* from, const Word* to) {
  Listing listing;
  if (const std::optional<Word> mover = mover_between(from, to)) {
    list_turn({State(from, from + mas_.width())}, *mover, narrated_turn_of(from, *mover), listing);
  }
  return story_of(listing.successors, to);
}

}  // namespace doxa::bdi
