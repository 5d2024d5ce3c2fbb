#include "doxa/base/launch.hpp"

#include <cstdlib>

namespace doxa {
namespace {

unsigned number_in_environment(const char* name, unsigned otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<unsigned>(std::strtoul(text, nullptr, 10));
}

}  // namespace

Launch launch() {
  return {number_in_environment("OMPI_COMM_WORLD_RANK", 0),
          number_in_environment("OMPI_COMM_WORLD_SIZE", 1),
          number_in_environment("OMPI_COMM_WORLD_LOCAL_SIZE", 1)};
}

}  // namespace doxa
