#include "doxa/engine/explicit/slot_table.hpp"

// ThreadSanitizer cannot know that a vector load reads each aligned entry whole.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define DOXA_PROBE_WITH_AVX2
#include <immintrin.h>
#endif

namespace doxa::explicit_engine {
namespace {

std::uint32_t probe_one_by_one(SlotTable table, std::uint64_t hash, std::uint32_t slot) {
  for (;; slot = table.after(slot)) {
    const std::uint32_t entry = table[slot].load(std::memory_order_relaxed);
    if (entry == 0 || table.tag_matches(entry, hash)) {
      return slot;
    }
  }
}

#ifdef DOXA_PROBE_WITH_AVX2
/// Eight slots at a time, which spares the mispredicted branch that ends each probe.
[[gnu::target("avx2")]] void probe_with_avx2(SlotTable table, std::span<const std::uint64_t> hashes,
                                             std::uint32_t* slots) {
  constexpr std::uint32_t lanes = 8;
  const __m256i zero = _mm256_setzero_si256();
  const __m256i id_bits = _mm256_set1_epi32(static_cast<int>(table.mask));
  for (const std::uint64_t hash : hashes) {
    const __m256i tag = _mm256_set1_epi32(static_cast<int>(hash));
    std::uint32_t slot = table.home(hash);
    unsigned hits = 0;
    for (; slot < table.mask - lanes; slot += lanes) {
      const __m256i entries = _mm256_loadu_si256(reinterpret_cast<__m256i*>(table.slots + slot));
      const __m256i difference = _mm256_andnot_si256(id_bits, _mm256_xor_si256(entries, tag));
      const __m256i hit =
          _mm256_or_si256(_mm256_cmpeq_epi32(entries, zero), _mm256_cmpeq_epi32(difference, zero));
      hits = static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(hit)));
      if (hits != 0) {
        break;
      }
    }
    *slots++ = hits != 0 ? slot + std::countr_zero(hits) : probe_one_by_one(table, hash, slot);
  }
}
#endif

}  // namespace

void find_candidates(SlotTable table, std::span<const std::uint64_t> hashes, std::uint32_t* slots) {
#ifdef DOXA_PROBE_WITH_AVX2
  if (__builtin_cpu_supports("avx2")) {
    probe_with_avx2(table, hashes, slots);
    return;
  }
#endif
  for (const std::uint64_t hash : hashes) {
    *slots++ = probe_one_by_one(table, hash, table.home(hash));
  }
}

}  // namespace doxa::explicit_engine
