#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

namespace doxa {

/// An array indexed by dense ids that grows under threads and never moves an element. Segment k
/// holds twice as many elements as segment k - 1 and is made, value-initialised, on first use.
/// Access to one element from several threads is for the caller to order.
template <typename T>
class StableArray {
 public:
  StableArray() = default;
  StableArray(const StableArray&) = delete;
  StableArray& operator=(const StableArray&) = delete;
  ~StableArray() {
    for (auto& segment : segments_) {
      delete[] segment.load();
    }
  }

  /// Makes the element's segment if it is missing.
  T& ensure(std::uint32_t index) {
    const Place place = place_of(index);
    T* segment = segments_[place.segment].load(std::memory_order_acquire);
    if (segment == nullptr) {
      T* fresh = new T[first_size << place.segment]();
      if (segments_[place.segment].compare_exchange_strong(segment, fresh)) {
        segment = fresh;
      } else {
        delete[] fresh;
      }
    }
    return segment[place.offset];
  }

  /// The element must have been ensured.
  const T& operator[](std::uint32_t index) const {
    const Place place = place_of(index);
    return segments_[place.segment].load(std::memory_order_acquire)[place.offset];
  }

 private:
  static constexpr unsigned first_bits = 8;
  static constexpr std::uint64_t first_size = 1U << first_bits;

  struct Place {
    unsigned segment;
    std::uint64_t offset;
  };

  static Place place_of(std::uint32_t index) {
    const std::uint64_t shifted = index + first_size;
    const auto top = static_cast<unsigned>(std::bit_width(shifted) - 1);
    return {top - first_bits, shifted - (std::uint64_t{1} << top)};
  }

  std::array<std::atomic<T*>, 33 - first_bits> segments_{};
};

}  // namespace doxa
