#pragma once

#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::bdi {

/// The entries `key: formula` of a .psl file, in order: all of them, unless it has some of the
/// `wanted` keys. If any are wanted, only those can give errors.
std::vector<Property> read_psl(const Source& source, const std::vector<std::string>& wanted,
                               Vocabulary& vocabulary, Diagnostics& diagnostics);
/// Only the entry whose key is the text at `key`; the others may be about other systems.
/// Throws InputError.
Property read_psl_entry(const Source& source, const Location& key, Vocabulary& vocabulary,
                        Diagnostics& diagnostics);

}  // namespace doxa::bdi
