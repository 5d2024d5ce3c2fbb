#pragma once

#include <vector>

#include "doxa/base/random.hpp"
#include "doxa/model/step_sink.hpp"
#include "doxa/model/system/interpreter/refuter.hpp"

namespace doxa::interpreter {

/// Carries out plans by backtracking. A solution is left in the machine's frame, and that is all
/// the state that a search has, so searches over different variables may be interleaved.
class Search {
 public:
  Search(const System& system, const FrameLayout& layout, Machine& machine)
      : system_(system), layout_(layout), machine_(machine) {}

  /// The sink to keep alive during long searches, or null.
  void report_to(StepSink* sink) { sink_ = sink; }
  void tick() {
    if (++ticks_ % 1024 == 0 && sink_ != nullptr) {
      sink_->keep_alive();
    }
  }

  bool first(const Plan& plan);
  /// After the last solution, returns false and goes back to the first.
  bool next(const Plan& plan);
  bool next(const Group& group);

  /// One uniform guess, which may fail although there is a solution.
  bool guess(const Plan& plan, Random& random);
  /// A quick look, which is sure to find a solution only if all groups are tiny.
  bool glance(const Plan& plan, Random& random);
  /// A random solution, if there is one at all. It never lists a large group.
  bool draw(const Plan& plan, Random& random);

 private:
  bool first(const Group& group) { return resume(group, 0, group.levels[0].range.low); }
  bool following(const Group& group);
  bool resume(const Group& group, std::size_t depth, Value from);
  bool advance(const Group& group, std::size_t depth, Value from);
  Value skip_refuted(const Group& group, std::size_t depth, Value from);
  bool guess(const Group& group, Random& random, int tries_per_level);
  void guess_value(const Level& level, Random& random);
  bool climb(const Group& group, Random& random);
  bool draw(const Group& group, Random& random);

  const System& system_;
  const FrameLayout& layout_;
  Machine& machine_;
  StepSink* sink_ = nullptr;
  std::uint64_t ticks_ = 0;
  Refuter refuter_{system_, layout_, machine_};
};

}  // namespace doxa::interpreter
