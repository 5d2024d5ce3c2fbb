#include <cstdio>

#include "doxa/base/launch.hpp"
#include "doxa/cli/commands/presentation.hpp"
#include "doxa/cli/process/setup.hpp"
#include "doxa/cli/program.hpp"

// The sanitizers bring their own. The library's operator delete calls free(), which fits.
#ifndef DOXA_SANITIZED
void* operator new(std::size_t bytes) {
  return doxa::allocate(bytes);
}
#endif

int main(int argc, char** argv) {
  // Under mpirun all ranks reach the same results. The first speaks, and its status is the job's.
  const bool follows = doxa::launch().rank > 0;
  const bool silenced = follows && std::freopen("/dev/null", "w", stdout) != nullptr &&
                        std::freopen("/dev/null", "w", stderr) != nullptr;
  const int status = doxa::run_program({argv + 1, argv + argc});
  return silenced && status != static_cast<int>(doxa::ExitStatus::Internal) ? 0 : status;
}
