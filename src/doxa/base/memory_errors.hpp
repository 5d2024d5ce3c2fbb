#pragma once

#include <exception>
#include <new>
#include <system_error>

namespace doxa {

/// A failed allocation, or a thread for whose stack there was no room.
inline bool is_lack_of_memory(const std::exception& error) {
  const auto* system_error = dynamic_cast<const std::system_error*>(&error);
  if (system_error == nullptr) {
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  }
  return system_error->code() == std::errc::resource_unavailable_try_again ||
         system_error->code() == std::errc::not_enough_memory;
}

}  // namespace doxa
