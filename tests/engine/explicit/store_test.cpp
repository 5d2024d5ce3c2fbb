// The visited set against a map, and its parents against a vector.

#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "doxa/base/random.hpp"
#include "doxa/engine/explicit/store/state_store.hpp"
#include "support/random_scale.hpp"

namespace doxa::explicit_engine {
namespace {

TEST(PackedIds, KeepNumbersOfEverySpread) {
  Random random(1);
  std::vector<StateId> plain;
  PackedIds packed;
  for (unsigned bits = 0; bits <= 32; ++bits) {
    const std::uint64_t spread = std::uint64_t{1} << bits;
    const std::uint64_t least = random.below((std::uint64_t{1} << 32) - spread + 1);
    const std::size_t before = plain.size();
    for (std::uint64_t count = 130 + random.below(64); count > 0; --count) {
      plain.push_back(static_cast<StateId>(least + random.below(spread)));
    }
    packed.reserve(plain.size());
    packed.append(std::span(plain).subspan(before));
  }
  for (std::size_t i = 0; i < plain.size(); ++i) {
    ASSERT_EQ(packed[i], plain[i]) << i;
  }
}

TEST(StateStore, NumbersStatesInTheOrderOfTheirFirstSight) {
  for (const std::size_t width : {1, 2, 3, 4, 7}) {
    Random random(width);
    Budget budget;
    StateStore store(width);
    std::map<State, StateId> known;
    for (StateId round = 0; known.size() < 4000; ++round) {
      // Some states repeat within a batch, and the state of all zeros is among them.
      std::vector<Word> batch(width * random.below(400));
      for (std::size_t i = 0; i < batch.size(); i += width) {
        batch[i + random.below(width)] = random.below(random.one_in(2) ? 100 : 10000);
      }
      const std::vector<StateId> parents(batch.size() / width, round);
      std::vector<StateId> ids(parents.size());
      store.add(batch.data(), parents, ids.data(), budget);
      for (std::size_t i = 0; i < ids.size(); ++i) {
        const Word* words = batch.data() + i * width;
        const auto [entry, is_new] = known.emplace(State(words, words + width), known.size());
        ASSERT_EQ(ids[i], entry->second);
        ASSERT_TRUE(!is_new || store.parent(ids[i]) == round);
      }

      std::vector<StateId> found(std::min(ids.size(), StateStore::batch_size));
      ASSERT_TRUE(store.find_all(batch.data(), found.size(), found.data()));
      ASSERT_TRUE(std::equal(found.begin(), found.end(), ids.begin()));
      StateId absent = 0;
      ASSERT_FALSE(store.find_all(State(width, 10000).data(), 1, &absent));
    }
    EXPECT_EQ(store.size(), known.size());
  }
}

TEST(StateStore, ThreadsThatRaceForTheSameStatesStoreEachOnce) {
  constexpr std::size_t count = 2048;
  ThreadTeam team(2);
  std::vector<Word> states(count);
  const std::vector<StateId> parents(count);
  for (Word round = 0; round < 40 * random_scale(); ++round) {
    std::iota(states.begin(), states.end(), round * count);
    StateStore store(1);
    std::array<StateStore::Allotment, 2> allotments;
    team.share(0, 2, 1, [&](unsigned member, std::size_t, std::size_t) {
      std::vector<StateId> ids(count);
      store.insert(allotments.at(member), states.data(), count, parents.data(), ids.data());
    });
    store.seal(std::array{&allotments[0], &allotments[1]});
    ASSERT_EQ(store.size(), count);
  }
}

}  // namespace
}  // namespace doxa::explicit_engine
