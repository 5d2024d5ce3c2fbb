#pragma once

#include <string>

#include "doxa/evidence/data/report.hpp"

namespace doxa {

/// The report as one JSON object, which docs/json.md describes.
std::string to_json(const Report& report);

/// Reads back what replaying needs: the inputs, and each verdict and remark with the states, deeds,
/// loops and links of its evidence. It reads every schema up to the present one. Throws InputError.
Report read_saved_report(const Source& source);

}  // namespace doxa
