#pragma once

#include "doxa/evidence/data/report.hpp"
#include "doxa/model/inspector.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

/// A defect with its runs, before it is part of a result.
struct ToldDefect {
  DefectResult defect;
  std::vector<Trace> traces;
};

/// A result that says which check it is, and nothing else yet.
PropertyResult blank_result(Check check, const Model& model);
void add_defect(ToldDefect told, PropertyResult& result);
FindingResult unused_plan(const PlanLibrary::Plan& plan, bool is_sure);

struct TellingOptions {
  bool saves_states = true;
  /// Otherwise only the steps near the one that matters are told, and the others are left blank.
  bool tells_whole_runs = true;
};

/// Checks and tells what the built-in checks find in one model.
class DefectTeller {
 public:
  DefectTeller(const Subject& subject, const TellingOptions& options, Budget& budget);

  /// Evidence that does not fit is an InternalError. Throws Stopped.
  void verify(const Sighting& sighting);
  /// It may pass the time limit by a moment. If that is not enough, it has no runs.
  ToldDefect tell(const Sighting& sighting);
  /// Both, for the run to a hazard.
  RemarkResult tell(const Hazard& hazard, const std::optional<Path>& path);
  /// Checks a saved defect of the result against the model as it is now.
  ToldDefect replay(const DefectResult& saved, const PropertyResult& result);

 private:
  std::optional<Trace> trace_of(const Path& path, std::size_t first, std::size_t end);
  bool is_out_of_time();
  std::size_t start_of_wait(const Defect& defect, const Path& path);
  void describe_race(const std::vector<Path>& paths, ToldDefect& told);

  const Subject& subject_;
  TellingOptions options_;
  Budget& budget_;
  std::unique_ptr<Inspector> inspector_;
  std::unique_ptr<Narrator> narrator_;
};

}  // namespace doxa
