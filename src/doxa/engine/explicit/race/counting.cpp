// The count of the whole space is the best answer, so that search begins. Once it is large, reduced
// searches take turns with it, since they meet every stop and hazard too and may come to an end
// where it cannot. When one has, the whole search gets a bounded time to finish after all.
#include "doxa/engine/explicit/race/counting.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <list>

#include "doxa/engine/explicit/race/search.hpp"
#include "doxa/model/twin.hpp"

namespace doxa::explicit_engine {
namespace {

/// Of the time that the most promising search gets. Hiding can win where its frontier is large.
constexpr double least_share_of_a_count = 0.04;
constexpr double least_share_of_hiding = 0.25;

/// One search, and what it has said.
class Count final : private Observer {
 public:
  Count(const Task& task, const Tuning& tuning, const Partitioned* partitioned,
        const HidingSpace* hiding)
      : task_(task),
        search_(std::make_unique<Search>(Task{task.model, {}, {}, task.options, task.budget, *this},
                                         partitioned, tuning, Search::Way{.hiding = hiding})),
        least_share_(hiding != nullptr ? least_share_of_hiding : least_share_of_a_count) {}

  bool is_running() const { return search_ != nullptr; }
  const Search& search() const { return *search_; }
  double seconds() const { return seconds_; }
  double least_share() const { return least_share_; }
  /// Whether it has gone as far as the model lets it.
  bool has_ended() const { return census_ && !census_->reason.is_limit(); }

  void advance() {
    const double start = task_.budget.elapsed_seconds();
    if (search_->advance()) {
      stop();
    }
    seconds_ += task_.budget.elapsed_seconds() - start;
  }
  void stop() { search_.reset(); }

  void give_remarks() {
    for (Remark& remark : remarks_) {
      task_.observer.remark(std::move(remark));
    }
  }
  void give_census() { task_.observer.census(census_.value()); }

  std::string phase = "exploring";  ///< For the progress line. Empty to keep out of it.

 private:
  void answer(std::size_t /*property*/, Answer /*answer*/) override {}
  void remark(Remark remark) override { remarks_.push_back(std::move(remark)); }
  void census(Census census) override { census_ = std::move(census); }
  void progress(const Progress& progress) override {
    if (!phase.empty()) {
      task_.observer.progress({phase, progress.states, progress.is_listing});
    }
  }

  const Task& task_;
  std::unique_ptr<Search> search_;
  double least_share_;
  std::vector<Remark> remarks_;
  std::optional<Census> census_;
  double seconds_ = 0;
};

class Counting {
 public:
  Counting(const Task& task, const Tuning& tuning)
      : task_(task), tuning_(tuning), whole_(task, tuning, nullptr, nullptr) {}

  void run() {
    while (whole_.is_running() && whole_.search().size() < tuning_.reduce_from) {
      whole_.advance();
    }
    if (whole_.is_running()) {
      enter_reduced();
    }
    Count* const reduced = race();
    whole_.phase = "explored after reductions; counting the whole";
    while (whole_.is_running() && whole_.seconds() < tuning_.counting_seconds) {
      whole_.advance();
    }
    Count& best = whole_.has_ended() || reduced == nullptr ? whole_ : *reduced;
    best.give_remarks();
    if (!best.has_ended()) {
      std::ranges::for_each(reduced_, &Count::give_remarks);
    }
    best.give_census();
  }

 private:
  void enter_reduced() {
    // The symbolic engines count such models whole.
    const bool is_symbolic =
        task_.model.system() != nullptr || twin_source_of(task_.model) != nullptr;
    if (task_.options.reduce && !is_symbolic) {
      partitioned_ = partitioned_view(task_.model.space());
    }
    if (!partitioned_) {
      return;
    }
    if (hiding_ = partitioned_->hide_local_steps({}); hiding_) {
      reduced_.emplace_back(task_, tuning_, &hiding_->partitioned(), hiding_.get());
    }
    if (!reduced_.emplace_back(task_, tuning_, partitioned_.get(), nullptr).search().is_reduced()) {
      reduced_.pop_back();
    }
  }

  /// Null unless a reduced search is the first to end.
  Count* race() {
    while (Count* const next = whole_.has_ended() ? nullptr : next_count()) {
      next->advance();
      if (next != &whole_ && next->has_ended()) {
        std::ranges::for_each(reduced_, &Count::stop);
        return next;
      }
    }
    return nullptr;
  }

  /// The search with the smallest frontier is likely to end first, and is the one shown.
  Count* next_count() {
    std::vector<Count*> running = {&whole_};
    for (Count& each : reduced_) {
      running.push_back(&each);
    }
    std::erase_if(running, std::not_fn(&Count::is_running));
    const auto frontier = [](const Count* each) { return each->search().frontier(); };
    if (running.empty()) {
      return nullptr;
    }
    const Count* const first = std::ranges::min(running, {}, frontier);
    for (Count* each : running) {
      each->phase = each != first     ? ""
                    : each == &whole_ ? "exploring"
                                      : "exploring after reductions";
    }
    return std::ranges::min(running, {}, [&](const Count* each) {
      const double promise = std::pow(frontier(first) / frontier(each), 2);
      return each->seconds() / std::max(promise, each->least_share());
    });
  }

  const Task& task_;
  const Tuning& tuning_;
  std::unique_ptr<Partitioned> partitioned_;
  std::unique_ptr<HidingSpace> hiding_;
  Count whole_;
  std::list<Count> reduced_;
};

}  // namespace

void count_states(const Task& task, Tuning tuning) {
  tuning.always_explored = tuning.explored_for_findings = std::numeric_limits<std::size_t>::max();
  Counting(task, tuning).run();
}

}  // namespace doxa::explicit_engine
