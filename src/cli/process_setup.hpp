#pragma once

namespace doxa {

/// Turns the faults that would kill the process into ones that it can report. Ctrl-C ends the work
/// with partial results; another, a second or more later, ends the process at once. A closed pipe
/// or a full quota is a failed write, and GMP's failure to allocate is std::bad_alloc.
void set_up_process();

}  // namespace doxa
