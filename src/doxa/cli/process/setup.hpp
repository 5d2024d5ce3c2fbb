#pragma once

#include <cstddef>
#include <cstdint>

namespace doxa {

/// Turns the faults that would kill the process into ones that it can report. Ctrl-C ends the work
/// with partial results; another, a second or more later, ends the process at once. A closed pipe
/// or a full quota is a failed write, and GMP's failure to allocate is std::bad_alloc.
void set_up_process();

/// A vector that doubles between two polls of the budget, or a huge result being written, would
/// carry the process far past the memory limit. From now on allocate() fails instead.
void limit_allocations(std::uint64_t memory_limit);
/// What the program's operator new does.
void* allocate(std::size_t bytes);

}  // namespace doxa
