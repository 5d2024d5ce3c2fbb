#include "doxa/driver/process/memory_ledger.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "doxa/base/budget.hpp"

namespace doxa {

void MemoryLedger::join(std::size_t child) const {
  if (limit_ == 0) {
    return;
  }
  set_memory_gate([this, child, inherited = resident_bytes()](std::uint64_t wanted) {
    entries_[child] = wanted - std::min(wanted, inherited);
    while (must_wait(child) && !interrupt_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
}

bool MemoryLedger::must_wait(std::size_t child) const {
  std::uint64_t others = 0;
  for (std::size_t other = 0; other < entries_.size(); ++other) {
    others += other == child ? 0 : claim_of(other);
  }
  return others > 0 && parent_[0] + others + claim_of(child) > limit_;
}

}  // namespace doxa
