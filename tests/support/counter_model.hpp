#pragma once

#include <string>

namespace doxa::testing {

/// ISPL for a counter that climbs from 0 to `top` and stays, while Watcher sees nothing of it. Its
/// first formula holds, and its second is violated after `top` steps.
inline std::string counter_model(const std::string& top) {
  return "Agent Environment\n"
         "  Vars: x : 0.." +
         top +
         "; end Vars\n"
         "  Actions = {tick};\n"
         "  Protocol: Other : {tick}; end Protocol\n"
         "  Evolution: x = x + 1 if x < " +
         top +
         "; end Evolution\n"
         "end Agent\n"
         "Agent Watcher\n"
         "  Vars: awake : boolean; end Vars\n"
         "  Actions = {wait};\n"
         "  Protocol: Other : {wait}; end Protocol\n"
         "  Evolution: awake = true if awake = false; end Evolution\n"
         "end Agent\n"
         "Evaluation top if Environment.x = " +
         top +
         "; end Evaluation\n"
         "InitStates Environment.x = 0 and Watcher.awake = false; end InitStates\n"
         "Formulae AF top; AG !top; end Formulae\n";
}

}  // namespace doxa::testing
