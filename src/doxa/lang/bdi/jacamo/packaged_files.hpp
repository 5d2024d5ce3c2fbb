#pragma once

#include <string_view>

#include "doxa/base/source.hpp"

namespace doxa::bdi::jacamo {

/// What the plans that serve an organisation do. A run that comes to it is cut off.
inline constexpr std::string_view organisation_action = "use_moise_organisation";

/// What stands for a file in JaCaMo's or Moise's jar, such as $jacamo/templates/common-cartago.asl.
/// Null for a name that is in neither; throws InputError for a file of theirs that doxa lacks.
const Source* packaged_file(std::string_view name, const Location& named_at, Sources& sources);

/// Whether that is the name of such a source.
bool is_packaged(std::string_view source_name);

}  // namespace doxa::bdi::jacamo
