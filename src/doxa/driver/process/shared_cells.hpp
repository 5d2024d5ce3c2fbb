#pragma once

#include <sys/mman.h>

#include <atomic>
#include <memory>
#include <new>

namespace doxa {

/// Values, zero at first, that a process shares with the children that it forks afterwards.
template <typename Value>
class SharedCells {
 public:
  using Cell = std::atomic<Value>;
  static_assert(Cell::is_always_lock_free);

  explicit SharedCells(std::size_t count) : count_(count) {
    void* memory =
        mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
      throw std::bad_alloc();
    }
    cells_ = static_cast<Cell*>(memory);
    std::uninitialized_value_construct_n(cells_, count);
  }
  SharedCells(const SharedCells&) = delete;
  SharedCells& operator=(const SharedCells&) = delete;
  ~SharedCells() { munmap(cells_, bytes()); }

  std::size_t size() const { return count_; }
  Cell& operator[](std::size_t index) const { return cells_[index]; }

 private:
  /// A mapping cannot be empty.
  std::size_t bytes() const { return (count_ + 1) * sizeof(Cell); }

  std::size_t count_;
  Cell* cells_;
};

using SharedFlags = SharedCells<bool>;

}  // namespace doxa
