// Prints how many random reads a second one core can make in a table far larger than the caches,
// when they are prefetched as far ahead as the visited set's are.

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

#include "doxa/base/prefetch.hpp"
#include "doxa/base/random.hpp"
#include "doxa/engine/explicit/store/page_array.hpp"

int main() {
  constexpr std::size_t slots = std::size_t{1} << 28;
  constexpr std::size_t reads = std::size_t{1} << 27;
  const doxa::explicit_engine::PageArray<std::uint32_t> table(slots);
  std::fill_n(table.data(), slots, 1);

  doxa::Random random(1);
  std::array<const std::uint32_t*, 128> on_their_way{};
  on_their_way.fill(table.data());
  std::uint64_t done = 0;
  const auto start = std::chrono::steady_clock::now();
  while (done < reads) {
    for (const std::uint32_t*& place : on_their_way) {
      done += *place;
      place = &table[random.below(slots)];
      doxa::fetch_ahead(place);
    }
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  std::printf("%.0f\n", static_cast<double>(done) / elapsed.count());
}
