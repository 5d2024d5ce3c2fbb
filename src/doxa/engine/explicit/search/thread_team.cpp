#include "doxa/engine/explicit/search/thread_team.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <system_error>

#include "doxa/base/budget.hpp"

namespace doxa::explicit_engine {

// Most waits are shorter than it takes to fall asleep and be woken, so a member watches first. On a
// busy machine that only wastes time, so after watching in vain it goes to sleep at once for a
// few waits.
template <typename Condition>
void ThreadTeam::wait_until(const Condition& is_met, unsigned& waits_to_sleep) {
  using Clock = std::chrono::steady_clock;
  if (waits_to_sleep > 0) {
    --waits_to_sleep;
  } else if (has_a_core_each_) {
    const Clock::time_point bedtime = Clock::now() + std::chrono::microseconds(500);
    while (!is_met() && Clock::now() < bedtime) {
#ifdef __x86_64__
      __builtin_ia32_pause();
#endif
    }
    waits_to_sleep = is_met() ? 0 : 6;
  }
  if (!is_met()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, is_met);
  }
}

ThreadTeam::~ThreadTeam() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

void ThreadTeam::share(std::size_t begin, std::size_t end, std::size_t piece, const Work& work) {
  if (size_ == 1 || end - begin < 2 * piece) {
    for (; begin < end; begin += piece) {
      work(0, begin, std::min(begin + piece, end));
    }
    return;
  }

  std::atomic<std::size_t> next = begin;
  std::exception_ptr failure;
  const auto take_pieces = [&](unsigned member) {
    try {
      for (std::size_t from = next.fetch_add(piece); from < end; from = next.fetch_add(piece)) {
        work(member, from, std::min(from + piece, end));
      }
    } catch (...) {
      next = end;
      const std::lock_guard lock(mutex_);
      failure = failure ? failure : std::current_exception();
    }
  };

  start_threads();
  std::unique_lock lock(mutex_);
  job_ = take_pieces;
  busy_ = threads_.size();
  ++jobs_given_;
  lock.unlock();
  changed_.notify_all();
  take_pieces(0);
  wait_until([&] { return busy_ == 0; }, waits_to_sleep_);
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void ThreadTeam::start_threads() {
  if (jobs_given_ > 0) {
    return;
  }
  has_a_core_each_ = size_ <= available_cores();
  for (unsigned member = 1; member < size_; ++member) {
    try {
      threads_.emplace_back(&ThreadTeam::serve, this, member);
    } catch (const std::system_error&) {
      return;  // The work gets done by however many threads the system allows.
    }
  }
}

void ThreadTeam::serve(unsigned member) {
  unsigned waits_to_sleep = 0;
  for (std::size_t jobs_done = 0;; ++jobs_done) {
    wait_until([&] { return closing_ || jobs_given_ > jobs_done; }, waits_to_sleep);
    if (closing_) {
      return;
    }
    job_(member);
    const std::lock_guard lock(mutex_);
    if (--busy_ == 0) {
      changed_.notify_all();
    }
  }
}

}  // namespace doxa::explicit_engine
