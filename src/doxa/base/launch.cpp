#include "doxa/base/launch.hpp"

#include <unistd.h>

#include <cstdlib>

namespace doxa {
namespace {

unsigned number_in_environment(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<unsigned>(std::strtoul(text, nullptr, 10));
}

/// Open MPI's variables may be left over from a job that has ended, or be passed into a container
/// by mistake. A running job has a PMIx server, which gives the same rank and keeps a folder.
bool is_in_running_job(const Launch& claimed) {
  const char* folder = std::getenv("PMIX_SERVER_TMPDIR");
  return claimed.rank < claimed.ranks &&
         number_in_environment("PMIX_RANK", claimed.ranks) == claimed.rank && folder != nullptr &&
         access(folder, F_OK) == 0;
}

}  // namespace

Launch launch() {
  static const Launch place = [] {
    const Launch claimed{number_in_environment("OMPI_COMM_WORLD_RANK", 0),
                         number_in_environment("OMPI_COMM_WORLD_SIZE", 1)};
    return is_in_running_job(claimed) ? claimed : Launch();
  }();
  return place;
}

}  // namespace doxa
