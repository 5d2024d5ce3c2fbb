#pragma once

#include "doxa/logic/english/words.hpp"

namespace doxa::english {

/// Reads "[scope] [condition] COMPONENT shall [timing] satisfy RESPONSE" as a path formula.
Formula read_fretish(Words& words);

}  // namespace doxa::english
