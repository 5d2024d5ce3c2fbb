#pragma once

#include <string>
#include <vector>

namespace doxa::html {

struct Layouts {
  std::vector<std::string> plain;  ///< One for each graph, in Graphviz's format "plain"; or none.
  std::string problem;             ///< Why there are none, as a sentence.
};

/// Runs `dot` once for all the graphs, and for a few seconds at most.
Layouts lay_out(const std::vector<std::string>& graphs);

}  // namespace doxa::html
