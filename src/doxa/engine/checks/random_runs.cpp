// Runs differ in length and in how they pick the next mover. Every other one is directed: it goes
// on from where an earlier run first came to a rarely visited place in the program, and prefers the
// movers that stand at such places, as in Go-Explore (Ecoffet and others, 2021). A mishap does not
// end a run.
//
// Two runs that are the same up to their last draw, and stop in different outcomes, show a race. So
// each run that stops is made again from there.
#include "doxa/engine/checks/random_runs.hpp"

#include <algorithm>
#include <bit>

#include "doxa/base/vectors.hpp"

namespace doxa::checks_engine {
namespace {

constexpr std::size_t steps_at_once = 4;
/// Each doubling of the length is half as frequent.
constexpr std::size_t shortest_run = 400;
constexpr int most_doublings = 6;
constexpr std::size_t most_words_in_run = std::size_t{1} << 22;
constexpr std::size_t most_words_kept = std::size_t{1} << 24;
constexpr std::size_t mean_burst = 12;
/// The least visited of so many is taken.
constexpr std::size_t candidates = 3;
constexpr std::size_t most_states_looked_at = 400;
constexpr std::size_t steps_of_a_stall = 1500;
constexpr std::size_t tries_for_parting = 6;
constexpr double seconds_for_parting = 0.5;

}  // namespace

void RandomRuns::advance() {
  for (std::size_t i = 0; i < steps_at_once; ++i) {
    budget_.check();
    if (!run_) {
      begin_run();
    }
    if (run_ && !step()) {
      run_.reset();
    }
  }
}

void RandomRuns::resume(const Run& run, std::size_t position) {
  const auto end = run.states.begin() + static_cast<std::ptrdiff_t>(position) + 1;
  run_ = std::make_shared<Run>(Run{{run.states.begin(), end}, std::min(run.last_draw, position)});
}

void RandomRuns::begin_run() {
  ++runs_;
  is_kept_ = false;
  manner_ = random_.one_in(2) ? Manner::Even : Manner::InBursts;
  const Site* rarest = nullptr;
  for (std::size_t i = 0; i < 4 * candidates && !sites_.empty(); ++i) {
    const Site& site =
        std::next(sites_.begin(), static_cast<std::ptrdiff_t>(random_.below(sites_.size())))
            ->second;
    rarest = site.run && (rarest == nullptr || site.visits < rarest->visits) ? &site : rarest;
  }
  if (rival_) {
    resume(*rival_, rival_->last_draw);
  } else if (rarest != nullptr && random_.one_in(2)) {
    manner_ = Manner::Directed;
    resume(*rarest->run, rarest->position);
  } else if (std::optional<State> start = inspector_.stepper().sample_initial(random_)) {
    run_ = std::make_shared<Run>(Run{{std::move(*start)}});
  } else {
    return;
  }
  const std::size_t more = rival_
                               ? 2 * rival_->states.size()
                               : shortest_run << std::min(std::countr_zero(runs_), most_doublings);
  length_ = std::min(run_->states.size() + more, 2 + (most_words_in_run / run_->states[0].size()));
}

Word RandomRuns::pick_mover(const std::vector<Word>& movers) {
  if (manner_ == Manner::InBursts && contains(movers, mover_) && !random_.one_in(mean_burst)) {
    return mover_;
  }
  const auto visits = [&](Word mover) {
    const auto site = sites_.find(inspector_.site_of(run_->states.back().data(), mover));
    return site == sites_.end() ? 0 : site->second.visits;
  };
  Word best = movers[random_.below(movers.size())];
  for (std::size_t i = 1; manner_ == Manner::Directed && i < candidates; ++i) {
    best = std::ranges::min(best, movers[random_.below(movers.size())], {}, visits);
  }
  return best;
}

bool RandomRuns::step() {
  std::vector<State>& states = run_->states;
  const std::vector<Word> movers = inspector_.movers(states.back().data());
  if (movers.empty()) {
    end_in_stop();
    return false;
  }
  if (states.size() >= length_) {
    rival_.reset();
    look_around();
    return false;
  }
  mover_ = pick_mover(movers);
  Site& site = sites_[inspector_.site_of(states.back().data(), mover_)];
  if (site.visits++ == 0 && (is_kept_ || words_kept_ < most_words_kept)) {
    words_kept_ += std::exchange(is_kept_, true) ? 0 : length_ * states[0].size();
    site = {1, run_, states.size() - 1};
  }
  listed_.clear();
  hazards_.clear();
  inspector_.list_steps(states.back().data(), mover_, listed_, hazards_);
  report_steps(listed_, hazards_, states.size(), [this] { return path(); }, lookout_);
  if (listed_.empty()) {
    rival_.reset();
    return false;
  }
  InspectedStep& taken = listed_[random_.below(listed_.size())];
  run_->last_draw = taken.is_drawn ? states.size() : run_->last_draw;
  states.push_back(std::move(taken.next));
  ++steps_;
  longest_ = std::max<std::uint64_t>(longest_, states.size() - 1);
  return true;
}

void RandomRuns::end_in_stop() {
  const std::vector<State>& states = run_->states;
  for (const Wait& wait : inspector_.waits(states.back().data())) {
    if (lookout_.wants(wait.defect, states.size() - 1)) {
      lookout_.add({wait.defect, {path()}});
    }
  }
  const std::shared_ptr<const Run> rival = std::exchange(rival_, nullptr);
  if (!rival) {
    rival_ = lookout_.seeks(Check::Race) ? run_ : nullptr;
    return;
  }
  const FinalFacts one = inspector_.final_facts(rival->states.back().data());
  const FinalFacts other = inspector_.final_facts(states.back().data());
  if (run_->last_draw == rival->last_draw && !one.is_cut_short && !other.is_cut_short &&
      one != other) {
    if (const Defect race = race_between(one, other); lookout_.wants(race, states.size() - 1)) {
      lookout_.add(with_late_parting({race, {{rival->states}, {states}}}, rival->last_draw));
    }
  }
}

/// Makes the run go on to a stop. False if it draws anything, or gets too long.
bool RandomRuns::finish_without_draws(std::vector<State>& states, std::size_t longest) {
  while (states.size() <= longest && budget_.poll() == StopReason::None) {
    const std::vector<Word> movers = inspector_.movers(states.back().data());
    if (movers.empty()) {
      return true;
    }
    listed_.clear();
    hazards_.clear();
    inspector_.list_steps(states.back().data(), movers[random_.below(movers.size())], listed_,
                          hazards_);
    std::erase_if(listed_, [](const InspectedStep& step) { return step.is_drawn; });
    if (listed_.empty()) {
      return false;
    }
    states.push_back(std::move(listed_[random_.below(listed_.size())].next));
  }
  return false;
}

/// Two random runs part long before the step that decides. So this bisects the first, for the last
/// state from which another order still ends otherwise. Nothing is drawn from `open` on.
Sighting RandomRuns::with_late_parting(Sighting race, std::size_t open) {
  const std::vector<State> first = race.paths[0].states;
  const FinalFacts facts = inspector_.final_facts(first.back().data());
  const Defect original = race.defect;
  const double deadline = budget_.elapsed_seconds() + seconds_for_parting;
  for (std::size_t decided = first.size() - 1; open + 1 < decided;) {
    const std::size_t middle = (open + decided) / 2;
    for (std::size_t i = 0; i < tries_for_parting && open != middle; ++i) {
      if (budget_.elapsed_seconds() > deadline || budget_.poll() != StopReason::None) {
        return race;
      }
      std::vector<State> states(first.begin(),
                                first.begin() + static_cast<std::ptrdiff_t>(middle) + 1);
      if (!finish_without_draws(states, 2 * first.size())) {
        continue;
      }
      const FinalFacts other = inspector_.final_facts(states.back().data());
      if (Defect defect = race_between(facts, other);
          !other.is_cut_short && defect.is_like(original)) {
        race.defect = std::move(defect);
        race.paths[1].states = std::move(states);
        open = middle;
      }
    }
    decided = open == middle ? decided : middle;
  }
  return race;
}

/// A wait that has lasted for half of a run may be for ever. A small search from there can tell.
void RandomRuns::look_around() {
  const std::vector<State>& states = run_->states;
  const auto holds_up_time = [&](const State& state) {
    return inspector_.holds_up_time(state.data());
  };
  if (states.size() > steps_of_a_stall &&
      std::ranges::all_of(std::span(states).last(steps_of_a_stall), holds_up_time)) {
    lookout_.note_stalled_time();
  }
  std::vector<Wait> waits = inspector_.waits(states.back().data());
  std::erase_if(waits,
                [&](const Wait& wait) { return !lookout_.wants(wait.defect, states.size()); });
  for (const std::size_t quarter : {2, 3}) {
    keep_common(waits, inspector_.waits(states[states.size() * quarter / 4].data()));
  }
  if (waits.empty()) {
    return;
  }
  GraphSearch search(reducer_, inspector_, lookout_, budget_, path());
  while (!search.is_finished() && search.states() < most_states_looked_at) {
    search.advance();
  }
}

/// The run so far, without its loops.
Path RandomRuns::path() const {
  const std::vector<State>& states = run_->states;
  std::map<State, std::size_t> last;
  for (std::size_t i = 0; i < states.size(); ++i) {
    last[states[i]] = i;
  }
  Path path;
  for (std::size_t i = 0; i < states.size(); i = last[states[i]] + 1) {
    path.states.push_back(states[i]);
  }
  return path;
}

}  // namespace doxa::checks_engine
