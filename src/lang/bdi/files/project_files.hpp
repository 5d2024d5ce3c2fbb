#pragma once

#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi {

/// MCAPL's configuration of a system: its agents' files and its environment.
void load_ail(const Source& source, const LoadRequest& request, Setup& setup);
/// MCAPL's configuration of one verification: an .ail file, a .psl file and a key.
void load_jpf(const Source& source, const LoadRequest& request, Setup& setup);

}  // namespace doxa::bdi
