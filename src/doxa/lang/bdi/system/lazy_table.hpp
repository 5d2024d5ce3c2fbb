#pragma once

#include <atomic>
#include <memory>

#include "doxa/base/hash.hpp"
#include "doxa/base/stable_array.hpp"

namespace doxa::bdi {

/// The values of a pure function of dense ids, which threads share. Two may both work one out, and
/// the first to finish is kept.
template <typename T>
class LazyTable {
 public:
  const T* find(Word id) const { return slots_.ensure(id).value.load(std::memory_order_acquire); }

  const T& offer(Word id, T value) const {
    auto fresh = std::make_unique<const T>(std::move(value));
    const T* known = nullptr;
    return slots_.ensure(id).value.compare_exchange_strong(known, fresh.get()) ? *fresh.release()
                                                                               : *known;
  }

  template <typename Make>
  const T& get(Word id, const Make& make) const {
    const T* known = find(id);
    return known != nullptr ? *known : offer(id, make());
  }

 private:
  struct Slot {
    ~Slot() { delete value.load(); }
    std::atomic<const T*> value;
  };

  mutable StableArray<Slot> slots_;
};

/// The same for unsigned numbers below the largest.
template <typename Number>
class LazyNumbers {
 public:
  template <typename Make>
  Number get(Word id, const Make& make) const {
    std::atomic<Number>& slot = slots_.ensure(id);
    Number successor = slot.load(std::memory_order_acquire);
    if (successor == 0) {
      successor = make() + 1;
      slot.store(successor, std::memory_order_release);
    }
    return successor - 1;
  }

 private:
  mutable StableArray<std::atomic<Number>> slots_;
};

}  // namespace doxa::bdi
