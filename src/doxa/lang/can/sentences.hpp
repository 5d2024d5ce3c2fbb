#pragma once

#include <vector>

#include "doxa/base/source.hpp"

namespace doxa::can {

/// CAN-Verify's sentences may share a line or span several. If the file holds only those, this is
/// each of them; otherwise it is empty, and the file has one property on each line.
std::vector<Location> split_sentences(const Source& source);

}  // namespace doxa::can
