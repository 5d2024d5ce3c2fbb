#pragma once

#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi::env {

/// Reads an .env file into the setup, which must already have its agents: the environment itself,
/// its groups and its scheduler. Reports to the request's diagnostics, or throws InputError.
void load(const Source& source, const LoadRequest& request, Setup& setup);
/// The value that the file itself gives to the parameter, as it is written.
std::optional<std::string> default_of(std::string_view parameter, const Source& source);

}  // namespace doxa::bdi::env
