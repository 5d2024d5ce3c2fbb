#pragma once

#include <map>
#include <memory>

#include "doxa/evidence/data/state_graph.hpp"
#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/plan_library.hpp"

namespace doxa {

/// A position on one of the paths of some evidence.
struct Site {
  std::size_t trace = 0;
  std::size_t position = 0;
};

/// That a part of a requirement has a value somewhere in the evidence.
struct Blame {
  bool value = false;
  Site site;
  bool is_lasting = false;  ///< It has the value there and ever after.
  bool owns_trace = false;  ///< The trace was found for this part, and for no other.
};

/// A requirement as a tree, cut short if it is large.
struct RequirementPart {
  std::optional<Formula> formula;  ///< Nothing where the tree is cut.
  std::vector<std::vector<Truth>>
      values;                  ///< By trace and position, if it or its parent is to blame.
  std::optional<Blame> blame;  ///< Set if it leads to the verdict.
  std::string individual;      ///< Of a quantifier: who or what decides it.
  std::vector<RequirementPart> operands;
  std::size_t omitted = 0;  ///< Further operands.
};

struct TraceDetails {
  std::vector<Word> nodes;  ///< The graph's number for each state. Empty unless it has them all.
  /// For each step, and then the loop's. Empty if the trace's own add up to its states.
  std::vector<std::vector<Change>> changes;
};

/// What only the model can tell of a run's results. It must outlive neither.
struct RunDetails {
  std::vector<std::string> agents;
  std::vector<PlanLibrary> libraries;
  bool is_coverage_complete = false;
  std::unique_ptr<StateGraph> graph;
  std::string why_no_graph;
  bool is_graph_renamed = false;              ///< Each state stands for all its renamings.
  std::vector<RequirementPart> requirements;  ///< By result.
  std::map<const Trace*, TraceDetails> traces;
};

}  // namespace doxa
