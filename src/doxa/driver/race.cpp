// Engines take turns on the cores by stride scheduling (Waldspurger and Weihl): at each turn, those
// with the least processor time for their weight run, and the others are paused. So an engine with
// a share w of the weights needs at most 1/w of the time that it would need alone. A process is
// forked only at its first turn, which a quick win by the favourite never reaches.
#include "doxa/driver/race.hpp"

#include <poll.h>

#include <algorithm>
#include <memory>

#include "doxa/driver/process/memory_ledger.hpp"
#include "doxa/driver/process/remote_attempt.hpp"

namespace doxa {
namespace {

constexpr int milliseconds_between_looks = 10;
constexpr double shortest_turn = 0.02;
constexpr double longest_turn = 0.25;
/// How long engines get to hand in partial results after a limit.
constexpr double seconds_to_wind_down = 0.2;
/// The winner may go on this much longer, to hand in its count and its warnings.
constexpr double least_encore = 0.05;
constexpr double encore_share = 0.25;
constexpr std::size_t digits_of_few_states = 6;
constexpr std::size_t digits_of_too_many_states = 10;

struct Lane {
  enum class Stage { Waiting, Started, Evicted, Finished };

  Contender contender;
  Stage stage = Stage::Waiting;
  std::unique_ptr<RemoteAttempt> remote;
  bool is_running = false;
  bool has_last_word = false;  ///< It is complete, and ended without meeting a limit.

  bool wants_turn() const { return stage == Stage::Waiting || stage == Stage::Started; }
  double cpu_seconds() const { return remote ? remote->process().cpu_seconds() : 0; }
};

class Race {
 public:
  Race(const Job& job, std::span<const Contender> contenders)
      : job_(job),
        settled_(job.catalogue.size()),
        ledger_(contenders.size(), job.budget.limits().bytes) {
    for (const Contender& contender : contenders) {
      lanes_.push_back({contender});
    }
  }

  void run() {
    while (!is_hopeless() && has_entrants()) {
      const StopReason reason = job_.budget.poll();
      if (reason == StopReason::Time || reason == StopReason::Interrupt) {
        wind_down(reason);
        return;
      }
      if (now() >= turn_ends_) {
        deal_cores();
      }
      Lane* winner = listen();
      if (winner != nullptr && lanes_.size() > 1) {
        give_encore(*winner);
        return;
      }
      watch_memory();
    }
  }

 private:
  double now() const { return job_.budget.elapsed_seconds(); }

  std::size_t number_of(const Lane& lane) const { return &lane - lanes_.data(); }

  /// An engine that was evicted to make room for others starts again once they have all gone.
  bool has_entrants() {
    if (std::ranges::any_of(lanes_, &Lane::wants_turn)) {
      return true;
    }
    const auto evicted = std::ranges::find(lanes_, Lane::Stage::Evicted, &Lane::stage);
    if (evicted != lanes_.end()) {
      evicted->stage = Lane::Stage::Waiting;
    }
    return evicted != lanes_.end();
  }

  /// True when what is open would stay open, however long the bounded engines went on.
  bool is_hopeless() const {
    const auto has_spoken = [](const Lane& lane) {
      return lane.has_last_word || !lane.contender.is_complete;
    };
    return fault_decides_ || (std::ranges::any_of(lanes_, &Lane::has_last_word) &&
                              std::ranges::all_of(lanes_, has_spoken));
  }

  /// Once some engine has counted the states, it is known whether listing them has a chance.
  double weight_of(const Lane& lane) const {
    const double weight = lane.contender.weight;
    if (lane.contender.engine->symbolic || !job_.board.is_counted()) {
      return weight;
    }
    const std::size_t digits = job_.board.census->states.size();
    if (digits <= digits_of_few_states) {
      return weight * 3;
    }
    return digits >= digits_of_too_many_states ? weight / 8 : weight;
  }

  void deal_cores() {
    std::vector<std::pair<double, Lane*>> queue;
    for (Lane& lane : lanes_) {
      if (lane.wants_turn()) {
        queue.emplace_back((lane.cpu_seconds() - lane.contender.head_start) / weight_of(lane),
                           &lane);
      }
    }
    std::ranges::sort(queue);
    const unsigned cores = job_.options.threads;
    unsigned free_cores = cores;
    for (const auto& [charge, lane] : queue) {
      // An engine that is not symbolic has a thread on every core.
      const unsigned needed = lane->contender.engine->symbolic ? 1 : cores;
      const bool runs = needed <= free_cores || queue.size() <= cores;
      free_cores -= runs ? std::min(needed, free_cores) : 0;
      set_running(*lane, runs);
    }
    turn_ends_ = now() + std::clamp((now() - started_) / 20, shortest_turn, longest_turn);
  }

  void set_running(Lane& lane, bool runs) {
    lane.is_running = runs;
    if (lane.remote && runs) {
      lane.remote->process().resume();
    } else if (lane.remote) {
      lane.remote->process().pause();
    } else if (runs) {
      start(lane);
    }
  }

  static double authority_of(const Lane& lane) {
    return lane.contender.is_complete ? 1 + lane.contender.weight : 1;
  }

  void start(Lane& lane) {
    ledger_.enter_parent(resident_bytes());
    try {
      lane.remote =
          std::make_unique<RemoteAttempt>(job_, *lane.contender.engine, authority_of(lane),
                                          settled_, [&] { ledger_.join(number_of(lane)); });
      lane.stage = Lane::Stage::Started;
    } catch (const std::bad_alloc&) {
      Attempt(job_, *lane.contender.engine, 0).finish({Reason::Kind::OutOfMemory});
      retire(lane, Lane::Stage::Finished);
    }
  }

  void retire(Lane& lane, Lane::Stage stage) {
    lane.remote.reset();
    ledger_.strike_out(number_of(lane));
    lane.stage = stage;
    lane.is_running = false;
    turn_ends_ = 0;
  }

  /// Waits briefly for news. Returns the lane whose news finished the job, if one did.
  Lane* listen() {
    std::vector<pollfd> descriptors;
    descriptors.reserve(lanes_.size());
    for (const Lane& lane : lanes_) {
      descriptors.push_back({lane.remote ? lane.remote->process().descriptor() : -1, POLLIN, 0});
    }
    poll(descriptors.data(), descriptors.size(), milliseconds_between_looks);
    Lane* winner = nullptr;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      if (descriptors[i].revents != 0) {
        hear(lanes_[i]);
        winner = winner == nullptr && job_.is_done() ? &lanes_[i] : winner;
      }
    }
    return winner;
  }

  void hear(Lane& lane) {
    lane.remote->listen();
    for (const std::size_t property : job_.properties) {
      if (job_.board.is_decided(property)) {
        settled_[property] = true;
      }
    }
    if (lane.remote->is_over()) {
      const Attempt& attempt = lane.remote->attempt();
      lane.has_last_word = lane.contender.is_complete && !attempt.was_cut_short();
      fault_decides_ = fault_decides_ || (lane.has_last_word && attempt.met_fault());
      retire(lane, Lane::Stage::Finished);
    }
  }

  /// Over the limit, the largest process goes.
  void watch_memory() {
    if (now() - memory_seen_at_ < milliseconds_between_looks * 1e-3) {
      return;
    }
    memory_seen_at_ = now();
    std::uint64_t total = resident_bytes();
    ledger_.enter_parent(total);
    const bool is_alone = std::ranges::count(lanes_, Lane::Stage::Started, &Lane::stage) == 1;
    std::pair<std::uint64_t, Lane*> largest{0, nullptr};
    for (Lane& lane : lanes_) {
      if (lane.remote) {
        const std::uint64_t claimed = is_alone ? 0 : ledger_.claim_of(number_of(lane));
        const std::uint64_t bytes = std::max(lane.remote->process().own_bytes(), claimed);
        total += bytes;
        largest = bytes >= largest.first ? std::pair(bytes, &lane) : largest;
      }
    }
    show_activity(total);
    const std::uint64_t limit = job_.budget.limits().bytes;
    if (limit > 0 && total > limit && largest.second != nullptr) {
      RemoteAttempt& remote = *largest.second->remote;
      const bool had_room = is_alone || remote.process().own_bytes() > limit - limit / 4;
      remote.abandon(Reason::limit(StopReason::Memory, job_.budget));
      retire(*largest.second, had_room ? Lane::Stage::Finished : Lane::Stage::Evicted);
    }
  }

  void show_activity(std::uint64_t bytes) {
    if (!job_.on_activity || now() - activity_shown_at_ < seconds_between_progress) {
      return;
    }
    activity_shown_at_ = now();
    Activity activity{{}, {}, bytes};
    for (const Lane& lane : lanes_) {
      if (lane.remote) {
        const Progress& progress = lane.remote->progress();
        activity.engine += (activity.engine.empty() ? "" : "+") + lane.contender.engine->name;
        if (activity.progress.phase.empty() || progress.states > activity.progress.states) {
          activity.progress = progress;
        }
      }
    }
    job_.on_activity(activity);
  }

  void wind_down(StopReason reason) {
    for (Lane& lane : lanes_) {
      if (lane.remote && reason == StopReason::Interrupt) {
        lane.remote->process().interrupt();
      }
      if (lane.remote) {
        set_running(lane, true);
      }
    }
    const Reason limit = Reason::limit(reason, job_.budget);
    const auto is_alive = [](const Lane& lane) { return lane.remote != nullptr; };
    const double deadline = now() + seconds_to_wind_down;
    while (now() < deadline && std::ranges::any_of(lanes_, is_alive)) {
      listen();
    }
    for (Lane& lane : lanes_) {
      if (lane.remote) {
        lane.remote->abandon(limit);
      } else if (lane.stage != Lane::Stage::Finished) {
        Attempt(job_, *lane.contender.engine, authority_of(lane)).finish(limit);
      }
    }
  }

  void give_encore(Lane& winner) {
    for (Lane& lane : lanes_) {
      if (&lane != &winner) {
        retire(lane, Lane::Stage::Finished);
      }
    }
    if (!winner.remote || !winner.contender.is_complete) {
      return;
    }
    set_running(winner, true);
    const double enough = winner.cpu_seconds() * (1 + encore_share) + least_encore;
    const double deadline = now() + 4 * (enough - winner.cpu_seconds());
    while (winner.remote && winner.cpu_seconds() < enough && now() < deadline &&
           job_.budget.poll() == StopReason::None) {
      listen();
      watch_memory();
    }
  }

  const Job& job_;
  SharedFlags settled_;
  MemoryLedger ledger_;
  std::vector<Lane> lanes_;
  double started_ = now();
  double turn_ends_ = 0;
  double memory_seen_at_ = started_;
  double activity_shown_at_ = started_;
  /// A complete engine has met a fault of the model, which no other engine can see past either.
  bool fault_decides_ = false;
};

}  // namespace

void race(const Job& job, std::span<const Contender> contenders) {
  Race(job, contenders).run();
}

}  // namespace doxa
