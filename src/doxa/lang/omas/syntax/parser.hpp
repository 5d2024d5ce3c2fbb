#pragma once

#include "doxa/lang/omas/syntax/names.hpp"

namespace doxa::omas {

/// Fills `specification` and `names` from the request's source. Reports what is wrong with it.
void parse(const LoadRequest& request, Specification& specification, Names& names);

}  // namespace doxa::omas
