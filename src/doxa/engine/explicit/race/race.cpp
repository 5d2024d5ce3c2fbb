// The less that formulas see, the more a reduction hides; but one search can serve many formulas.
// Which wins cannot be told in advance, so these plans take turns, each on all threads:
//   Together  one search for all properties. It alone is sure to come to an end.
//   Alone     a search for one property.
//   InParts   a search for each conjunct of one property, but for those that symmetry repeats.
//   ByStops   a search in which nothing is visible. If it has no cycle, its stops prove `F p`.
//   ByWalks   random walks in the unreduced model.
//   ByHiding  a search for the invariants, in which the agents' local steps are hidden.
// A plan's share of the time grows if it has a smaller frontier or more symmetry than the first.
#include "doxa/engine/explicit/race/race.hpp"

#include <algorithm>
#include <cmath>
#include <list>

#include "doxa/base/vectors.hpp"
#include "doxa/engine/explicit/race/random_walks.hpp"
#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/engine/explicit/reduce/observed.hpp"
#include "doxa/engine/explicit/reduce/symmetry.hpp"
#include "doxa/engine/explicit/search/summary.hpp"
#include "doxa/logic/invariant.hpp"
#include "doxa/logic/normal_form.hpp"
#include "doxa/model/explainer.hpp"

namespace doxa::explicit_engine {
namespace {

/// Of the time that the first plan gets.
constexpr double share_of_a_plan = 0.125;
/// Walks get more until they have had this long.
constexpr double eager_walking_seconds = 1;
/// Where walks go first, they stop after this many steps.
constexpr std::uint64_t steps_of_first_walks = 2000;

/// What the plans have found.
class Tally {
 public:
  explicit Tally(const Task& task)
      : task_(task), decided_(task.properties.size()), excuses_(task.properties.size()) {}

  bool is_settled(std::size_t property) const {
    return decided_[property] || task_.observer.is_settled(property);
  }

  void answer(std::size_t property, Answer answer) {
    if (answer.verdict == Verdict::Unknown) {
      excuses_[property] = excuses_[property] ? excuses_[property] : answer.reason;
    } else if (!decided_[property]) {
      task_.observer.answer(property, std::move(answer));
      decided_[property] = true;
    }
  }

  void census(Census census, Plan plan) {
    if (!census_ || (census.is_finished() && (plan == Plan::Together || !census_->is_finished()))) {
      census_ = std::move(census);
    }
  }

  bool is_counted() const { return census_ && census_->is_finished(); }

  bool lacked_room() const {
    return std::ranges::any_of(excuses_, [](const Reason& reason) {
      return reason.is_limit() && reason.root().kind != Reason::Kind::TimeLimit &&
             reason.root().kind != Reason::Kind::Interrupted;
    });
  }

  void close(const Reason& otherwise) {
    for (std::size_t property = 0; property < decided_.size(); ++property) {
      if (!is_settled(property)) {
        task_.observer.answer(property,
                              {.reason = excuses_[property] ? excuses_[property] : otherwise});
      }
    }
    if (census_) {
      task_.observer.census(*census_);
    }
  }

 private:
  const Task& task_;
  std::vector<bool> decided_;
  std::vector<Reason> excuses_;
  std::optional<Census> census_;
};

/// One plan at work on some of the properties.
class Entrant final : private Observer {
 public:
  /// There is a claim for each of the `properties`; or, in parts, all are for the only one.
  Entrant(Plan plan, std::vector<std::size_t> properties, std::vector<Property> claims,
          const Task& task, const Partitioned& partitioned, Tally& tally,
          std::unique_ptr<HidingSpace> hiding)
      : plan_(plan),
        properties_(std::move(properties)),
        claims_(std::move(claims)),
        task_(task),
        partitioned_(partitioned),
        tally_(tally),
        hiding_(std::move(hiding)) {}

  Plan plan() const { return plan_; }
  double seconds() const { return seconds_; }
  double frontier() const { return frontier_; }
  double symmetry() const { return symmetry_; }
  Coverage coverage() const { return coverage_; }
  std::size_t open_count() const {
    return filtered(properties_, [&](std::size_t each) { return !tally_.is_settled(each); }).size();
  }

  /// False once it is over.
  bool advance(const Tuning& tuning) {
    const double start = task_.budget.elapsed_seconds();
    const bool goes_on = plan_ == Plan::ByWalks ? walk(tuning) : search(tuning);
    seconds_ += task_.budget.elapsed_seconds() - start;
    return goes_on;
  }

 private:
  Task task_for(std::vector<Property> claims) {
    return {task_.model, std::move(claims), task_.fairness, task_.options, task_.budget, *this};
  }

  /// The first that is neither proved nor a renamed copy of an earlier one. A class can turn out
  /// not to be one, so that is worked out anew before the last word.
  std::optional<std::size_t> next_part() {
    const auto is_proved = [&](std::size_t part) { return proved_.contains(part); };
    if (std::erase_if(unproved_, is_proved); unproved_.empty()) {
      unproved_ = first_of_each_orbit(partitioned_, task_.model.space().agents().size(),
                                      transformed(claims_, &Property::formula));
      std::erase_if(unproved_, is_proved);
    }
    return unproved_.empty() ? std::nullopt : std::optional(unproved_.front());
  }

  bool walk(const Tuning& tuning) {
    if (!walks_) {
      walks_ = std::make_unique<RandomWalks>(task_for(claims_), partitioned_);
    }
    const std::uint64_t limit =
        tuning.first_plan == Plan::ByWalks ? steps_of_first_walks : task_.budget.limits().states;
    return until_stopped([&] { walks_->advance(); }) == StopReason::None &&
           (limit == 0 || walks_->steps_taken() < limit);
  }

  bool search(const Tuning& tuning) {
    if (!search_) {
      part_ = plan_ == Plan::InParts ? next_part() : std::nullopt;
      if (plan_ == Plan::InParts && !part_) {
        tally_.answer(properties_.front(), {.verdict = Verdict::Holds, .vacuity = vacuity_});
        return false;
      }
      Tuning own = tuning;
      own.always_explored = plan_ == Plan::Together ? tuning.always_explored : 0;
      Task task = task_for(part_ ? std::vector{claims_[*part_]} : claims_);
      task.fairness.resize(hiding_ ? 0 : task.fairness.size());
      search_ = std::make_unique<Search>(std::move(task),
                                         hiding_ ? &hiding_->partitioned() : &partitioned_, own,
                                         Search::Way{plan_ == Plan::ByStops, hiding_.get()});
    }
    symmetry_ = search_->symmetry();
    if (!search_->is_reduced() && plan_ != Plan::Together) {
      return false;
    }
    const std::optional<Coverage> coverage = search_->advance();
    if (!coverage) {
      frontier_ = search_->frontier();
      return true;
    }
    coverage_ = *coverage;
    search_.reset();
    return part_ && proved_.contains(*part_);
  }

  void answer(std::size_t property, Answer answer) override {
    const Verdict verdict = answer.verdict;
    if (part_ && verdict == Verdict::Holds) {
      proved_.insert(*part_);
      vacuity_ = vacuity_ ? vacuity_ : answer.vacuity;
    } else if (plan_ == Plan::ByStops ? verdict == Verdict::Holds
                                      : !part_ || verdict == Verdict::Violated) {
      tally_.answer(properties_[property], std::move(answer));
    }
  }

  void remark(Remark remark) override { task_.observer.remark(std::move(remark)); }
  void census(Census census) override { tally_.census(std::move(census), plan_); }
  void progress(const Progress& progress) override {
    if (plan_ == Plan::Together) {
      task_.observer.progress(progress);
    }
  }
  bool is_settled(std::size_t property) override {
    return tally_.is_settled(properties_[property]);
  }

  Plan plan_;
  std::vector<std::size_t> properties_;
  std::vector<Property> claims_;
  const Task& task_;
  const Partitioned& partitioned_;
  Tally& tally_;
  std::unique_ptr<HidingSpace> hiding_;
  std::optional<std::size_t> part_;
  std::vector<std::size_t> unproved_;
  std::set<std::size_t> proved_;
  std::optional<Vacuity> vacuity_;
  std::unique_ptr<Search> search_;
  std::unique_ptr<RandomWalks> walks_;
  Coverage coverage_ = Coverage::Partial;
  double seconds_ = 0;
  double frontier_ = 1;
  double symmetry_ = 0;
};

class Race {
 public:
  Race(const Task& task, const Partitioned& partitioned, const Tuning& tuning)
      : task_(task), partitioned_(partitioned), tuning_(tuning), tally_(task) {
    const auto all = indices_below<std::size_t>(task.properties.size());
    enter(Plan::Together, all, task.properties);
    const bool can_hide =
        partitioned.has_independence({}) || !partitioned.interchangeable({}).empty();
    const auto asks = [&](std::size_t each) { return !task.properties[each].is_survey; };
    for (const std::size_t property : can_hide ? filtered(all, asks) : std::vector<std::size_t>()) {
      if (all.size() > 1) {
        enter(Plan::Alone, {property}, {task.properties[property]});
      }
      enter_parts(property);
    }
    enter_stops();
    enter_hiding();
    // A System has the bounded engines for that.
    if (task.model.system() == nullptr && std::ranges::all_of(all, asks)) {
      enter(Plan::ByWalks, all, task.properties);
    }
  }

  Coverage run() {
    Coverage coverage = Coverage::Partial;
    while (!entrants_.empty()) {
      const auto next = next_entrant();
      if (!next->advance(tuning_)) {
        coverage = next->plan() == Plan::Together ? next->coverage() : coverage;
        entrants_.erase(next);
      }
      drop_needless();
    }
    tally_.close(Reason::limit(task_.budget.poll(), task_.budget));
    return coverage;
  }

 private:
  void enter(Plan plan, std::vector<std::size_t> properties, std::vector<Property> claims,
             std::unique_ptr<HidingSpace> hiding = nullptr) {
    entrants_.emplace_back(plan, std::move(properties), std::move(claims), task_, partitioned_,
                           tally_, std::move(hiding));
  }

  void enter_parts(std::size_t index) {
    const Property& property = task_.properties[index];
    const Formula& formula = property.formula;
    const std::vector<Formula> parts =
        conjuncts_of(formula.contains(Op::Iff) ? formula : negation_normal_form(formula));
    if (parts.size() < 2 || needs_evidence({formula, true}, true)) {
      return;
    }
    enter(Plan::InParts, {index}, transformed(parts, [&](const Formula& part) {
            return Property{.name = property.name, .formula = part};
          }));
  }

  void enter_stops() {
    std::vector<std::size_t> served;
    std::vector<Property> claims;
    const bool applies = partitioned_.has_independence({}) &&
                         task_.model.space().traits().stops_repeat &&
                         Fairness(task_, partitioned_).others.empty();
    for (std::size_t index = 0; applies && index < task_.properties.size(); ++index) {
      const Property& property = task_.properties[index];
      const std::optional<Formula> condition = sufficient_at_stops(property.formula);
      if (condition && !needs_evidence({property.formula, true})) {
        served.push_back(index);
        claims.push_back(
            {.name = property.name,
             .formula = unary(Op::All, unary(Op::Finally, unary(Op::Globally, *condition)))});
      }
    }
    if (!served.empty()) {
      enter(Plan::ByStops, served, claims);
    }
  }

  void enter_hiding() {
    const auto is_invariant = [&](std::size_t index) {
      const Formula& formula = task_.properties[index].formula;
      return invariant_of(formula, task_.model.space().traits().stops_repeat).has_value();
    };
    const auto served = filtered(indices_below<std::size_t>(task_.properties.size()), is_invariant);
    if (served.empty() || !Fairness(task_, partitioned_).others.empty()) {
      return;
    }
    const auto claims = transformed(served, [&](std::size_t i) { return task_.properties[i]; });
    if (auto hiding = partitioned_.hide_local_steps(
            observed_by(transformed(claims, &Property::formula), {}))) {
      enter(Plan::ByHiding, served, claims, std::move(hiding));
    }
  }

  double weight_of(const Entrant& entrant) const {
    const Plan plan = entrant.plan();
    if (plan == Plan::Together) {
      return 1;
    }
    if (plan == Plan::ByWalks) {
      return entrant.seconds() < eager_walking_seconds ? 4 * share_of_a_plan : share_of_a_plan / 2;
    }
    const auto rivals = static_cast<double>(std::ranges::count(entrants_, plan, &Entrant::plan));
    const Entrant& first = entrants_.front();
    const double promise = std::pow(first.frontier() / entrant.frontier(), 2) *
                           std::exp(std::clamp(entrant.symmetry() - first.symmetry(), -1.0, 6.0));
    // It can stand in for the first plan where only invariants are left.
    if (plan == Plan::ByHiding && entrant.open_count() == first.open_count()) {
      return std::clamp(promise / 2, share_of_a_plan, 1 / share_of_a_plan);
    }
    return share_of_a_plan * std::clamp(promise, 0.25, 64.0) / rivals;
  }

  std::list<Entrant>::iterator next_entrant() {
    const auto first = std::ranges::find(entrants_, tuning_.first_plan, &Entrant::plan);
    if (first != entrants_.end()) {
      return first;
    }
    // When time is up, the first plan is the one to say how far the search got.
    if (task_.budget.poll() != StopReason::None) {
      return entrants_.begin();
    }
    return std::ranges::min_element(
        entrants_, {}, [&](const Entrant& each) { return each.seconds() / weight_of(each); });
  }

  void drop_needless() {
    const auto is_first = [](const Entrant& each) { return each.plan() == Plan::Together; };
    const auto is_search = [](const Entrant& each) { return each.plan() != Plan::ByWalks; };
    const bool has_first = !entrants_.empty() && is_first(entrants_.front());
    // Unless the first plan ran out of room, the others would only meet what it has met.
    const bool is_over = !has_first && !tally_.lacked_room();
    std::erase_if(entrants_, [&](const Entrant& each) {
      return is_first(each) ? each.open_count() == 0 && tally_.is_counted()
                            : each.open_count() == 0 || is_over;
    });
    if (std::ranges::none_of(entrants_, is_search)) {
      entrants_.clear();
    }
  }

  const Task& task_;
  const Partitioned& partitioned_;
  const Tuning& tuning_;
  Tally tally_;
  std::list<Entrant> entrants_;
};

}  // namespace

Coverage race_plans(const Task& task, const Partitioned& partitioned, const Tuning& tuning) {
  return Race(task, partitioned, tuning).run();
}

}  // namespace doxa::explicit_engine
