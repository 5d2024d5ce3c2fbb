#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::bdi {

/// Every entry `key: formula` of a .psl file, in order.
std::vector<Property> read_psl(const Source& source, Vocabulary& vocabulary,
                               Diagnostics& diagnostics);
/// Only the entry whose key is the text at `key`; the others may be about other systems.
/// Throws InputError.
Property read_psl_entry(const Source& source, const Location& key, Vocabulary& vocabulary,
                        Diagnostics& diagnostics);

}  // namespace doxa::bdi
