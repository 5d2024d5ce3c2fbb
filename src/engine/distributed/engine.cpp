#include "doxa/engine/distributed/engine.hpp"

#include "doxa/base/launch.hpp"
#include "doxa/engine/distributed/search.hpp"

namespace doxa::distributed_engine {

std::vector<Engine> engines() {
  if (launch().ranks <= 1) {
    return {};
  }
  const auto run = [](const Task& task) { search(task, mpi_transport()); };
  return {{.name = "distributed",
           .check = run,
           .explore = run,
           .claims = [](const Model&, const Formula&) { return true; }}};
}

}  // namespace doxa::distributed_engine
