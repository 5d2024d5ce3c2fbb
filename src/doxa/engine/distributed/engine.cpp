#include "doxa/engine/distributed/engine.hpp"

#include "doxa/base/launch.hpp"

namespace doxa::distributed_engine {
namespace {

void leave() {
  try {
    mpi_transport().leave();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): without MPI, nobody is waiting.
  }
}

}  // namespace

std::vector<Engine> engines() {
  if (launch().ranks <= 1) {
    return {};
  }
  const auto run = [](const Task& task) { search(task, mpi_transport()); };
  return {{.name = "distributed",
           .check = run,
           .explore = run,
           .claims = [](const Model&, const Formula&) { return true; },
           .leave = leave}};
}

}  // namespace doxa::distributed_engine
