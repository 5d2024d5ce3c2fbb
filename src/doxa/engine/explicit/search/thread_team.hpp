#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace doxa::explicit_engine {

/// Threads that share out a range of work. The caller is member 0; the others start with the first
/// range that is worth sharing, so a small model never pays for them.
class ThreadTeam {
 public:
  using Work = std::function<void(unsigned member, std::size_t begin, std::size_t end)>;

  explicit ThreadTeam(unsigned size) : size_(size == 0 ? 1 : size) {}
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  unsigned size() const { return size_; }

  /// Calls `work` on consecutive pieces of [begin, end), handed out in rising order. After an
  /// exception no further piece is started, and it is thrown again here once all members rest.
  void share(std::size_t begin, std::size_t end, std::size_t piece, const Work& work);

 private:
  void start_threads();
  void serve(unsigned member);
  template <typename Condition>
  void wait_until(const Condition& is_met, unsigned& waits_to_sleep);

  unsigned size_;
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void(unsigned)> job_;
  // These three change only under the mutex, and are watched without it.
  std::atomic<std::size_t> jobs_given_ = 0;
  std::atomic<std::size_t> busy_ = 0;
  std::atomic<bool> closing_ = false;
  bool has_a_core_each_ = false;
  unsigned waits_to_sleep_ = 0;  ///< The caller's.
};

}  // namespace doxa::explicit_engine
