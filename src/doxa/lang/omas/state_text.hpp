#pragma once

#include <optional>

#include "doxa/lang/omas/effect_tree.hpp"
#include "doxa/lang/omas/situation.hpp"

namespace doxa::omas {

std::vector<Fact> describe_state(Situation& situation);
/// Who did what, who left and who joined.
StepStory tell_step(const Situation& from, const Tuples& to, const std::vector<Move>& moves);

/// "active(Person#1) Inf(Person#1) N(Person#1, alice)".
std::string save_state(const Tuples& state, const Specification& specification);
std::optional<Tuples> load_state(std::string_view text, const Specification& specification);

}  // namespace doxa::omas
