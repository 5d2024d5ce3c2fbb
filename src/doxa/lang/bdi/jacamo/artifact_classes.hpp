#pragma once

#include <string>

#include "doxa/java/project_sources.hpp"

namespace doxa::bdi::jacamo {

/// Whether that is one of CArtAgO's own artifact classes that doxa has.
bool is_tool(std::string_view name);

/// The source of doxa.cartago.Templates, whose make() gives a new artifact of a class by its name.
/// It has CArtAgO's tools, and those of the project's classes that `sources` may speak of.
std::string templates_source(const java::ProjectSources& project, const Sources& sources);

}  // namespace doxa::bdi::jacamo
