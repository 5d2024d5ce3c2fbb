#include "doxa/engine/distributed/transport.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <string>

#include "doxa/base/diagnostics.hpp"

namespace doxa::distributed_engine {
namespace {

Transport* load_mpi_module() {
  const std::filesystem::path folder = std::filesystem::canonical("/proc/self/exe").parent_path();
  std::string complaint = "it was built without Open MPI";
  for (const char* place : {"libdoxa_mpi.so", "../lib/doxa/libdoxa_mpi.so"}) {
    if (!std::filesystem::exists(folder / place)) {
      continue;
    }
    // Open MPI's own plug-ins need to see its symbols.
    void* module = dlopen((folder / place).c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (void* start = module == nullptr ? nullptr : dlsym(module, "doxa_start_mpi")) {
      return reinterpret_cast<Transport* (*)()>(start)();
    }
    complaint = dlerror();
  }
  throw InputError(Diag::Unsupported, {}, "this doxa cannot run under mpirun: " + complaint,
                   "install libopenmpi-dev and openmpi-bin, and build doxa again");
}

}  // namespace

Transport& mpi_transport() {
  static Transport* const transport = load_mpi_module();
  return *transport;
}

}  // namespace doxa::distributed_engine
