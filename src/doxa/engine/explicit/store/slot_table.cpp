#include "doxa/engine/explicit/store/slot_table.hpp"

// ThreadSanitizer cannot know that a vector load reads each aligned entry whole.
#if defined(__x86_64__) && !defined(DOXA_THREAD_SANITIZER)
#define DOXA_PROBE_WITH_AVX2
#include <immintrin.h>
#endif

namespace doxa::explicit_engine {
namespace {

#ifdef DOXA_PROBE_WITH_AVX2
/// A bit for each of eight slots that is empty or has the tag.
[[gnu::target("avx2")]] unsigned candidates_among(const std::uint32_t* slots, __m256i tag,
                                                  __m256i id_mask) {
  const __m256i zero = _mm256_setzero_si256();
  // Volatile, or the compiler reads the slots once for each use. A slot that another thread fills
  // in between would then seem neither empty nor tagged, and its state would be stored twice.
  const __m256i entries = *reinterpret_cast<const volatile __m256i*>(slots);
  const __m256i difference = _mm256_andnot_si256(id_mask, _mm256_xor_si256(entries, tag));
  const __m256i hit = _mm256_cmpeq_epi32(_mm256_min_epu32(entries, difference), zero);
  return static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(hit)));
}

/// A line at a time, which spares the mispredicted branch that ends each probe.
[[gnu::target("avx2")]] void probe_with_avx2(SlotTable table, std::span<const std::uint64_t> hashes,
                                             std::uint32_t* slots, std::uint32_t* entries) {
  constexpr std::uint32_t line_size = SlotTable::line_size;
  const __m256i id_mask = _mm256_set1_epi32(static_cast<int>(table.id_mask));
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    const __m256i tag = _mm256_set1_epi32(static_cast<int>(hashes[i]));
    const std::uint32_t home = table.home(hashes[i]);
    const auto start = static_cast<std::uint32_t>(hashes[i] % line_size);
    const std::uint32_t* line = table.slots + (home - start);
    const auto hits = static_cast<std::uint16_t>(candidates_among(line, tag, id_mask) |
                                                 candidates_among(line + 8, tag, id_mask) << 8);
    if (hits == 0) [[unlikely]] {
      slots[i] = table.line_after(home);
      entries[i] = 0;
      fetch_ahead(table.slots + slots[i]);
      continue;
    }
    const int steps = std::countr_zero(std::rotr(hits, static_cast<int>(start)));
    const std::uint32_t slot = home - start + (start + steps) % line_size;
    slots[i] = slot;
    entries[i] = table[slot].load(std::memory_order_acquire);
  }
}
#endif

}  // namespace

void probe_first_lines(SlotTable table, std::span<const std::uint64_t> hashes, std::uint32_t* slots,
                       std::uint32_t* entries) {
#ifdef DOXA_PROBE_WITH_AVX2
  if (__builtin_cpu_supports("avx2")) {
    probe_with_avx2(table, hashes, slots, entries);
    return;
  }
#endif
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    slots[i] = table.candidate(hashes[i], table.home(hashes[i]));
    entries[i] = table[slots[i]].load(std::memory_order_acquire);
  }
}

}  // namespace doxa::explicit_engine
