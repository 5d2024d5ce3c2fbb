#pragma once

#include "doxa/engine/prob/context.hpp"

namespace doxa::prob_engine {

/// True if the formula is `Pmax>0 [p U q]` over plain facts, and a few random runs find the one
/// that this needs. False proves nothing. It reads the compact form.
bool is_witnessed(const Formula& formula, const Context& context);

}  // namespace doxa::prob_engine
