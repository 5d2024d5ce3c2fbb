#pragma once

#include "doxa/lang/can/atoms.hpp"
#include "doxa/model/model.hpp"

namespace doxa::can {

/// Reads a file of CAN-Verify's sentences.
std::vector<Property> read_sentences(const Source& source, const Atoms& atoms,
                                     Diagnostics& diagnostics);

}  // namespace doxa::can
