#pragma once

#include <cstdint>

#include "doxa/driver/process/shared_cells.hpp"

namespace doxa {

/// Keeps racing processes within one memory limit. Watching them is too slow, since each can fill a
/// gigabyte a second. So a child enters what it is about to use, and waits while the entries add up
/// to more than the limit, until the parent has ended one of the children.
class MemoryLedger {
 public:
  /// A limit of 0 is none.
  MemoryLedger(std::size_t children, std::uint64_t limit)
      : entries_(children), parent_(1), limit_(limit) {}

  /// For a child, just after its fork. From then on its claims of memory go through the ledger.
  void join(std::size_t child) const;

  /// The memory that a child last claimed, beyond what it shares with the parent.
  std::uint64_t claim_of(std::size_t child) const { return entries_[child]; }
  /// For a child that has ended.
  void strike_out(std::size_t child) { entries_[child] = 0; }
  void enter_parent(std::uint64_t bytes) { parent_[0] = bytes; }

 private:
  bool must_wait(std::size_t child) const;

  SharedCells<std::uint64_t> entries_;
  SharedCells<std::uint64_t> parent_;
  std::uint64_t limit_;
};

}  // namespace doxa
