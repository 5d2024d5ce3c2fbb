#include "soak/hiding/comparison.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/engine/explicit/reduce/audit.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "support/doxa_process.hpp"
#include "support/recording.hpp"

namespace doxa::soak {
namespace {

constexpr std::size_t audited_states = 300;

/// What every reduction must keep of a space.
struct Listing {
  std::map<State, State> parents;  ///< An initial state is its own.
  std::set<std::vector<Truth>> values;
  std::set<std::pair<Hazard::Kind, int>> hazards;  ///< With their lines.
  std::vector<State> stops;
  State last;
  bool has_gap = false;

  std::vector<State> run_to(const State& end) const {
    std::vector<State> run = {end};
    while (parents.at(run.front()) != run.front()) {
      run.insert(run.begin(), parents.at(run.front()));
    }
    return run;
  }
};

std::vector<Truth> values_in(Stepper& stepper, const State& state, const Observed& observed) {
  return transformed(observed.atoms,
                     [&](AtomId atom) { return stepper.evaluate(state.data(), atom); });
}

std::optional<Listing> list(const StateSpace& space, const Observed& observed, std::size_t most) {
  Listing listing;
  const std::unique_ptr<Stepper> stepper = space.stepper();
  StepList steps(space.width(), false);
  std::vector<State> queue;
  const auto take_steps = [&](const std::optional<State>& from) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const State next(steps[i], steps[i] + space.width());
      if (listing.parents.emplace(next, from.value_or(next)).second) {
        queue.push_back(next);
      }
    }
    for (const Hazard& hazard : steps.hazards()) {
      listing.hazards.emplace(hazard.kind, hazard_remark(hazard, std::nullopt).diagnostic.line);
    }
    listing.has_gap = listing.has_gap || !steps.is_complete();
  };
  stepper->initial_states(steps);
  take_steps(std::nullopt);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue.size() > most) {
      return std::nullopt;
    }
    listing.last = queue[next];
    listing.values.insert(values_in(*stepper, listing.last, observed));
    steps.clear();
    stepper->expand(listing.last.data(), steps);
    if (steps.size() == 0 && steps.is_complete()) {
      listing.stops.push_back(listing.last);
    }
    take_steps(listing.last);
  }
  return listing;
}

class Comparison {
 public:
  struct Difference {
    std::string text;
  };

  Comparison(const Subject& subject, Counts& counts)
      : subject_(subject),
        space_(subject.model->space()),
        stepper_(space_.stepper()),
        partitioned_(partitioned_view(space_)),
        observed_(
            explicit_engine::observed_by(transformed(subject.properties, &Property::formula), {})),
        counts_(counts) {}

  void run(std::size_t most_states) {
    const std::optional<Listing> listed = list(space_, observed_, most_states);
    if (!listed || listed->parents.empty()) {
      return;
    }
    whole_ = *listed;
    ++counts_["systems"];
    std::set<State> stops;
    const std::unique_ptr<GroupStepper> groups = partitioned_->group_stepper(observed_);
    for (State stop : whole_.stops) {
      groups->forget(stop.data());
      stop[2] = 0;  // Who moved last.
      stops.insert(stop);
    }
    stop_count_ = stops.size();
    const std::optional<std::string> misfit =
        explicit_engine::audit(space_, observed_, audited_states);
    require(!misfit, misfit.value_or(""));
    expected_ = search(nullptr, nullptr);
    compare(search(partitioned_.get(), nullptr), false);
    if (const std::unique_ptr<HidingSpace> hiding = partitioned_->hide_local_steps(observed_)) {
      const testing::Recording said = search(&hiding->partitioned(), hiding.get());
      if (!hiding->has_given_up()) {
        has_permits_ = hiding->width() > space_.width() && hiding->revision() == 0;
        compare(said, true);
        compare(*hiding, 10 * most_states);
      }
    }
  }

 private:
  static void require(bool condition, const std::string& otherwise) {
    if (!condition) {
      throw Difference{otherwise};
    }
  }

  void require_run(const std::vector<State>& run) {
    require(!run.empty() && stepper_->is_initial(run.front().data()), "a run has no start");
    for (std::size_t i = 1; i < run.size(); ++i) {
      require(stepper_->is_step(run[i - 1].data(), run[i].data()), "a run has a false step");
    }
  }

  testing::Recording search(const Partitioned* partitioned, const HidingSpace* hiding) {
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    testing::Recording said;
    Budget budget;
    explicit_engine::Search(
        {*subject_.model, subject_.properties, {}, {}, budget, said}, partitioned,
        {.always_explored = all, .explored_for_findings = all, .falls_back = false},
        {.hiding = hiding})
        .finish();
    return said;
  }

  void compare(const testing::Recording& said, bool hides) {
    for (const auto& [index, answer] : said.answers) {
      require(answer.verdict == expected_.answers.at(index).verdict, "a verdict differs");
      if (answer.evidence) {
        const std::vector<State>& run = answer.evidence->paths.at(0).states;
        require_run(run);
        const Formula& claim = subject_.properties[index].formula.operand(0);
        require(evaluate(claim, run.back().data(), *stepper_) == Truth::False,
                "a run ends without a violation");
        ++counts_["runs replayed"];
      }
    }
    std::set<std::pair<Hazard::Kind, int>> hazards;
    for (const Remark& remark : said.remarks) {
      hazards.emplace(remark.kind, remark.diagnostic.line);
      if (remark.path) {
        require_run(remark.path->states);
        StepList steps(space_.width(), false);
        stepper_->expand(remark.path->states.back().data(), steps);
        require(contains(steps.hazards(), remark.kind, &Hazard::kind), "a run ends in no hazard");
      }
    }
    // A search shows each message once, and ten of a kind. Symmetry leaves out some names in them.
    const auto is_shown = [&](const Remark& remark) {
      return hazards.contains({remark.kind, remark.diagnostic.line}) ||
             std::ranges::any_of(said.remarks, [&](const Remark& other) {
               return other.diagnostic.message == remark.diagnostic.message;
             });
    };
    require(std::ranges::includes(whole_.hazards, hazards), "a hazard is made up");
    require(std::ranges::all_of(expected_.remarks, is_shown) || said.remarks.size() >= 10,
            "a hazard is missed");
    require(said.counted.is_finished() == !whole_.has_gap, "a gap is missed or made up");
    const std::size_t stops = std::stoul(said.counted.deadlocks);
    // Symmetry and numbered answers merge stops, and only hiding always forgets.
    const bool is_exact = hides && !has_permits_ && !contains(said.counted.reductions, "symmetry");
    require(is_exact ? stops == stop_count_ : (stops == 0) == (stop_count_ == 0),
            fmt::format("{} stops in place of {}", stops, stop_count_));
    for (const std::string& name : hides ? said.counted.reductions : std::vector<std::string>()) {
      ++counts_["searches under " + name];
    }
  }

  void compare(const HidingSpace& hiding, std::size_t most_states) {
    const unsigned revision = hiding.revision();
    const std::optional<Listing> own = list(hiding, observed_, most_states);
    if (!own || hiding.has_given_up() || hiding.revision() != revision) {
      return;
    }
    require(own->values == whole_.values, "hiding changes the values of the atoms");
    require(own->hazards == whole_.hazards, "hiding changes the hazards");
    require(has_permits_ ? own->stops.size() <= stop_count_ : own->stops.size() == stop_count_,
            "hiding changes the stops");
    const std::vector<State> run = hiding.unfold(own->run_to(own->last), nullptr);
    require_run(run);
    require(values_in(*stepper_, run.back(), observed_) ==
                values_in(*hiding.stepper(), own->last, observed_),
            "an unfolded run ends elsewhere");
    if (!own->stops.empty()) {
      const std::vector<State> ended = hiding.unfold(own->run_to(own->stops.back()), nullptr);
      require_run(ended);
      require(stepper_->is_stop(ended.back().data()), "a stop is made up");
    }
    counts_["states"] += whole_.parents.size();
    counts_["states after hiding"] += own->parents.size();
    counts_["systems with permits"] += has_permits_ ? 1 : 0;
    counts_["systems that lose their permits"] += revision;
  }

  const Subject& subject_;
  const StateSpace& space_;
  std::unique_ptr<Stepper> stepper_;
  std::unique_ptr<Partitioned> partitioned_;
  Observed observed_;
  Counts& counts_;
  Listing whole_;
  testing::Recording expected_;
  std::size_t stop_count_ = 0;  ///< After forgetting.
  bool has_permits_ = false;
};

}  // namespace

std::optional<std::string> compare_with_listing(const Sample& sample,
                                                const std::vector<std::string>& conditions,
                                                std::size_t most_states, Counts& counts) {
  testing::ScratchFolder folder;
  for (const SourceFile& file : sample.files) {
    folder.write(file.name, file.text);
  }
  const auto claims =
      transformed(conditions, [](const std::string& each) { return "AG !(" + each + ")"; });
  const LoadedFile file({.path = folder.folder() + '/' + sample.files.front().name,
                         .inputs = {.flags = sample.flags, .formulas = claims}});
  std::optional<std::string> difference;
  try {
    if (file.ok()) {
      Comparison(file.subjects().front(), counts).run(most_states);
    } else {
      difference = "it does not load: " + render(file.diagnostics().back());
    }
  } catch (const Comparison::Difference& found) {
    difference = found.text;
  } catch (const InternalError& error) {
    difference = error.what();
  }
  if (!difference) {
    return std::nullopt;
  }
  for (const SourceFile& each : sample.files) {
    *difference += fmt::format("\n----- {}\n{}", each.name, each.text);
  }
  for (const auto& [flag, value] : sample.flags) {
    *difference += fmt::format("\n{} {}", flag, value);
  }
  for (const std::string& claim : claims) {
    *difference += fmt::format("\n-f '{}'", claim);
  }
  return difference;
}

}  // namespace doxa::soak
