#pragma once

#include <utility>
#include <vector>

namespace doxa::java {

/// Objects that stay where they are and go all at once. A std::deque would allocate for every two
/// or three of the compiler's larger ones.
template <typename T>
class Pool {
 public:
  T* add(T value) {
    if (blocks_.empty() || blocks_.back().size() == blocks_.back().capacity()) {
      const std::size_t size = blocks_.size() < 4 ? 16 << blocks_.size() : 256;
      blocks_.emplace_back().reserve(size);
    }
    return &blocks_.back().emplace_back(std::move(value));
  }

  void clear() { blocks_.clear(); }

 private:
  std::vector<std::vector<T>> blocks_;
};

}  // namespace doxa::java
