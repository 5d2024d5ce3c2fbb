#pragma once

#include <cstddef>
#include <utility>

namespace doxa::explicit_engine {

/// Zeroed memory straight from the system, in huge pages where it has them. A page costs nothing
/// until it is touched, and growing moves pages instead of copying them.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(start_, other.start_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Pages();

  /// Keeps the contents, but not their address. Throws std::bad_alloc.
  void grow(std::size_t bytes);
  void* start() const { return start_; }
  std::size_t bytes() const { return bytes_; }

 private:
  void* start_ = nullptr;
  std::size_t bytes_ = 0;
};

/// A large array of plain numbers, all zero at first.
template <typename T>
class PageArray {
 public:
  PageArray() = default;
  explicit PageArray(std::size_t count) { pages_.grow(count * sizeof(T)); }

  void reserve(std::size_t count) {
    if (count * sizeof(T) > pages_.bytes()) {
      pages_.grow(2 * count * sizeof(T));
    }
  }
  void reserve_exactly(std::size_t count) { pages_.grow(count * sizeof(T)); }

  T* data() const { return static_cast<T*>(pages_.start()); }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  Pages pages_;
};

}  // namespace doxa::explicit_engine
