#pragma once

#include <vector>

#include "doxa/java/machine.hpp"
#include "doxa/model/story.hpp"

namespace doxa::bdi::jvm {

/// What Java code did. At the start every field is set, which goes without saying.
StepStory story_of(const std::vector<java::Event>& events, bool is_start);

}  // namespace doxa::bdi::jvm
