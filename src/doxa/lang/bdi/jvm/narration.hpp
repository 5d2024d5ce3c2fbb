#pragma once

#include <vector>

#include "doxa/java/machine.hpp"
#include "doxa/model/story.hpp"

namespace doxa::bdi::jvm {

/// What Java code did. It `omits_writes` where they go without saying, as at the start.
StepStory story_of(const std::vector<java::Event>& events, bool omits_writes);

}  // namespace doxa::bdi::jvm
