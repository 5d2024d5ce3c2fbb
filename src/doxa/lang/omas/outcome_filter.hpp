#pragma once

#include "doxa/base/interner.hpp"
#include "doxa/lang/omas/class_cache.hpp"

namespace doxa::omas {

/// Spares a search for reachable states most of its steps. Once the agents have acted, many states
/// have come to the same partial outcome with the same rules and joins still to apply, and only the
/// first of them needs to go on.
class OutcomeFilter {
 public:
  /// `partials` has a mask and its locks for each outcome. `rest` determines what the remaining
  /// forks do, and only the locks in `touched` matter to them. The first outcome always stays.
  void drop_known(std::span<const std::uint64_t> rest, std::uint64_t touched,
                  std::vector<std::uint64_t>& partials) {
    words_.clear();
    for (const std::uint64_t part : rest) {
      words_.insert(words_.end(), {static_cast<Word>(part), static_cast<Word>(part >> 32)});
    }
    const Word plain = contexts_.intern(words_);
    words_.clear();
    for (std::size_t at = 0; at < partials.size(); at += 2) {
      // Three words, unlike any description.
      const std::uint64_t locks = partials[at + 1] & touched;
      const Word locked[] = {plain, static_cast<Word>(locks), static_cast<Word>(locks >> 32)};
      seen_.prefetch(words_.emplace_back(locks == 0 ? plain : contexts_.intern(locked)),
                     partials[at]);
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < partials.size(); at += 2) {
      bool stays = at == 0;
      seen_.get(words_[at / 2], partials[at], [&] {
        stays = true;
        return Word{0};
      });
      if (stays) {
        partials[kept++] = partials[at];
        partials[kept++] = partials[at + 1];
      }
    }
    partials.resize(kept);
  }

 private:
  Interner contexts_;
  ClassCache seen_;
  std::vector<Word> words_;
};

}  // namespace doxa::omas
