#include "doxa/logic/vocabulary.hpp"

#include <fmt/core.h>

namespace doxa {

AgentId Vocabulary::agent(const Token& name) {
  throw InputError(Diag::UnknownName, name.location,
                   fmt::format("this model has no agent called '{}'", name.text));
}

}  // namespace doxa
