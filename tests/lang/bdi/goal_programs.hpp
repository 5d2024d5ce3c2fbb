#pragma once

// Pieces of GOAL programs.

#include <string>

#include "lang/bdi/team.hpp"

namespace doxa::bdi::testing::goal_text {

inline std::string init(const std::string& sections) {
  return "init module { " + sections + " }\n";
}

inline std::string event(const std::string& rules) {
  return "event module { program { " + rules + " } }\n";
}

/// A main module that makes one pass.
inline std::string once(const std::string& rules, const std::string& order = "linear") {
  return "main module [exit=always] { program [order=" + order + "] { " + rules + " } }\n";
}

/// The same, where the pass tries each rule.
inline std::string each(const std::string& rules) {
  return once(rules, "linearall");
}

/// A main module that never exits.
inline std::string always(const std::string& rules) {
  return "main module { program { " + rules + " } }\n";
}

inline std::string user(const std::string& heading, const std::string& rules) {
  return "module " + heading + " { program { " + rules + " } }\n";
}

inline const std::string numbers = init("beliefs { n(1). n(2). }");

}  // namespace doxa::bdi::testing::goal_text
