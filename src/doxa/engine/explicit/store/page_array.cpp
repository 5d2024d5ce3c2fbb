#include "doxa/engine/explicit/store/page_array.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <new>

namespace doxa::explicit_engine {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t small_granule = std::size_t{64} << 10;

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

/// A huge page can only back memory that starts on a multiple of its size.
void* map_aligned(std::size_t bytes) {
  const std::size_t slack = bytes < huge_page ? 0 : huge_page;
  void* mapped = mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) {
    throw std::bad_alloc();
  }
  if (slack == 0) {
    return mapped;
  }
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t head = round_up(address, huge_page) - address;
  char* start = static_cast<char*>(mapped) + head;
  if (head > 0) {
    munmap(mapped, head);
  }
  munmap(start + bytes, slack - head);
  return start;
}

void move_pages(void* from, std::size_t old_bytes, void* to, [[maybe_unused]] std::size_t bytes) {
  // ThreadSanitizer does not follow mremap.
#if defined(MREMAP_FIXED) && !defined(DOXA_THREAD_SANITIZER)
  if (mremap(from, old_bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, to) == MAP_FAILED) {
    throw std::bad_alloc();
  }
#else
  std::memcpy(to, from, old_bytes);
  munmap(from, old_bytes);
#endif
}

}  // namespace

Pages::~Pages() {
  if (start_ != nullptr) {
    munmap(start_, bytes_);
  }
}

void Pages::grow(std::size_t bytes) {
  if (bytes <= bytes_) {
    return;
  }
  bytes = round_up(bytes, bytes < huge_page ? small_granule : huge_page);
  void* start = map_aligned(bytes);
  if (start_ != nullptr) {
    move_pages(start_, bytes_, start, bytes);
  }
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page) {
    madvise(start, bytes, MADV_HUGEPAGE);
  }
#endif
  start_ = start;
  bytes_ = bytes;
}

}  // namespace doxa::explicit_engine
