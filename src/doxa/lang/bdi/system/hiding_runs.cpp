// From a run of closures to a run of the system. Each member of a closure has come from a member of
// the one before, so the members are chosen from the end backwards. They lack what has been
// forgotten, so the system then takes the same steps forwards.
#include <algorithm>
#include <ranges>

#include "doxa/lang/bdi/system/hiding_steps.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa::bdi {

State HidingStepper::end_of(const State& last,
                            const std::function<bool(const Hazard&)>& is_wanted) {
  enter(last.data());
  const Word* sample = sample_of(last.data());
  State end(sample, sample + mas_.width());
  for (AgentId agent = 0; is_wanted && agent < mas_.size(); ++agent) {
    for (const Word member : closures_.members(last[layout::configs + agent])) {
      const Turn& turn = layout::is_awake(member) ? closures_.turn_of(member) : no_turn_;
      if (std::ranges::any_of(turn.hazards, is_wanted) ||
          std::ranges::any_of(turn.caveats, is_wanted)) {
        end[layout::configs + agent] = member;
        return end;
      }
    }
  }
  return end;
}

/// `words` are as Closures::trace() gives them.
bool HidingStepper::add_local_hops(AgentId agent, const std::vector<Word>& words, State& at,
                                   std::vector<Hop>& hops) {
  for (std::size_t i = words.size(); i-- > 2;) {
    hops.push_back({agent, at});
    at[layout::configs + agent] = words[i - 1];
  }
  return !words.empty();
}

bool HidingStepper::retrace(const State& from, const State& to, State& at, std::vector<Hop>& hops) {
  for (Word process = 0; process < tables_.processes(); ++process) {
    for (const Offer::Step& step : steps_of(from.data(), process)) {
      if (apply(from.data(), process, step, next_.data()); next_ != to) {
        continue;
      }
      State before(from.data(), from.data() + mas_.width());
      std::vector<AgentId> answered;
      for (AgentId agent = 0; agent < mas_.size(); ++agent) {
        const std::size_t own = layout::configs + agent;
        const Word arrival = arrival_of(process, step, agent);
        if (!step.arrivals.empty() && arrival != step.arrivals[agent]) {
          answered.push_back(agent);
        }
        const std::vector<Word> words =
            agent == process ? closures_.trace_step(agent, from[own], step, at[own])
                             : closures_.trace_arrival(agent, from[own], arrival, at[own]);
        if (!add_local_hops(agent, words, at, hops)) {
          return false;
        }
        before[own] = words.front();
      }
      hops.push_back({process, std::exchange(at, before), answered});
      return true;
    }
  }
  return from == to || can_settle(from.data());  // The system takes no step for these.
}

bool HidingStepper::retrace_start(const State& first, State& at, std::vector<Hop>& hops,
                                  State& initial) {
  StepList starts(mas_.width(), false);
  system_.initial_states(starts);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (start_from(starts[i], next_.data()); next_ != first) {
      continue;
    }
    initial.assign(starts[i], starts[i] + mas_.width());
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      const std::size_t own = layout::configs + agent;
      const Word word = closures_.forgotten(agent, initial[own]);
      if (!add_local_hops(agent, closures_.trace_start(agent, word, at[own]), at, hops)) {
        return false;
      }
    }
    return true;
  }
  return false;
}

bool HidingStepper::take_hop(Hop hop, std::map<AgentId, std::map<Term, Term>>& names,
                             std::vector<State>& run) {
  for (const AgentId agent : hop.answered) {
    const auto letters = mas_.terms().arguments(mas_.config_in(hop.state.data(), agent).mailbox);
    if (!letters.empty()) {
      names[agent][Letter::unpack(mas_.terms(), letters.back()).sender] =
          mas_.context(hop.process).self;
    }
  }
  for (const auto& [agent, senders] : names) {
    Word& word = hop.state[layout::configs + agent];
    const Configuration config =
        tables_.answers.named(mas_.config(layout::config_of(word)), senders);
    word = layout::config_word(mas_.intern(config), layout::is_awake(word));
  }
  StepList steps(mas_.width(), false);
  system_.expand_process(run.back().data(), hop.process, steps);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    State forgotten(steps[i], steps[i] + mas_.width());
    groups_->forget(forgotten.data());
    forgotten[layout::control] = hop.state[layout::control];
    if (forgotten == hop.state) {
      run.emplace_back(steps[i], steps[i] + mas_.width());
      return true;
    }
  }
  return false;
}

std::vector<State> HidingStepper::unfold(std::span<const State> run,
                                         const std::function<bool(const Hazard&)>& is_wanted) {
  State at = end_of(run.back(), is_wanted);
  std::vector<Hop> hops;
  for (std::size_t i = run.size(); i-- > 1;) {
    if (!retrace(run[i - 1], run[i], at, hops)) {
      return {};
    }
  }
  std::vector<State> real(1);
  if (!retrace_start(run.front(), at, hops, real.front())) {
    return {};
  }
  std::map<AgentId, std::map<Term, Term>> names;  // Of those whose answers each agent has numbered.
  for (const Hop& hop : std::views::reverse(hops)) {
    if (!take_hop(hop, names, real)) {
      return {};
    }
  }
  return real;
}

}  // namespace doxa::bdi
