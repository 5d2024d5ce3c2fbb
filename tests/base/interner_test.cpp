#include "doxa/base/interner.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace doxa {
namespace {

TEST(Interner, ThreadsAgreeOnDenseIds) {
  constexpr Word count = 20000;
  const auto sequence = [](Word n) { return std::vector<Word>(1 + n % 12, n); };
  Interner interner;
  std::vector<std::vector<Word>> ids(3);
  {
    std::vector<std::jthread> threads;
    threads.reserve(ids.size());
    for (std::vector<Word>& own : ids) {
      threads.emplace_back([&] {
        for (Word n = 0; n < count; ++n) {
          own.push_back(interner.intern(sequence(n)));
        }
      });
    }
  }
  EXPECT_EQ(interner.size(), count);
  EXPECT_EQ(ids[0], ids[1]);
  EXPECT_EQ(ids[0], ids[2]);
  for (Word n = 0; n < count; ++n) {
    const std::span<const Word> stored = interner[ids[0][n]];
    ASSERT_EQ(std::vector(stored.begin(), stored.end()), sequence(n));
  }
  EXPECT_TRUE(interner[interner.intern({})].empty());
}

}  // namespace
}  // namespace doxa
