#pragma once

#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi {

/// MCAPL's configuration of a system: its agents' files and its environment.
void load_ail(const Source& source, const LoadRequest& request, Setup& setup);
/// MCAPL's configuration of one verification: an .ail file, a .psl file and a key.
void load_jpf(const Source& source, const LoadRequest& request, Setup& setup);
/// For the keys of an .ail file, once the environment's parameters are known. A key that is nearly
/// one of MCAPL's, or nearly a parameter, would otherwise be ignored.
void refuse_misspelt_keys(const Setup& setup, Diagnostics& diagnostics);

}  // namespace doxa::bdi
