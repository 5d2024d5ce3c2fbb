#pragma once

#include "doxa/engine/checks/lookout.hpp"
#include "doxa/evidence/defect_teller.hpp"

namespace doxa {

/// Is given a result with one new finding.
using DefectListener = std::function<void(const PropertyResult&)>;

/// Gathers the findings of the built-in checks. Of like ones it keeps that with a realistic timing,
/// and then that with a much shorter run.
class DefectBoard {
 public:
  /// Where the searches of one model report.
  class Desk final : public checks_engine::Lookout {
   public:
    /// With a `flag`, the subject is the board's own under that flag.
    Desk(DefectBoard& board, const Subject& subject, std::string flag,
         const TellingOptions& telling, Budget& budget);

    bool seeks(Check check) const override;
    bool wants(const Defect& defect, std::size_t steps) const override;
    void add(const Sighting& sighting) override;
    bool wants(const Hazard& hazard) const override;
    void add(const Hazard& hazard, std::optional<Path> path) override;
    void note_stalled_time() override { board_.has_stalled_ = true; }

   private:
    DefectBoard& board_;
    std::string flag_;
    DefectTeller teller_;
  };

  /// `timing_flag` is that of the second desk, if there is to be one.
  DefectBoard(const Model& model, std::vector<Check> checks, std::string timing_flag,
              DefectListener listener);

  std::size_t count() const { return entries_.size(); }
  bool has(Check check) const;
  /// Whether any has been seen only without the timing flag.
  bool has_unusual() const;
  /// Whether the timing flag can stop the clock. What it then leaves out need not be unusual.
  bool has_stalled() const { return has_stalled_; }

  /// One for each check, violated or as yet unknown. `knows_timings` says that all runs under the
  /// flag have been seen.
  std::vector<PropertyResult> results(bool knows_timings) const;
  const std::vector<RemarkResult>& remarks() const { return remarks_; }

 private:
  struct Entry {
    Defect defect;
    std::size_t steps = 0;
    bool is_realistic = false;
    std::optional<ToldDefect> told;  ///< Only the first few of each check are.
  };

  std::size_t place_of_like(const Defect& defect) const;
  ToldDefect with_timing(const Entry& entry, bool knows_timings) const;

  const Model& model_;
  std::vector<Check> checks_;
  std::string timing_flag_;
  DefectListener listener_;
  std::vector<Entry> entries_;
  std::vector<RemarkResult> remarks_;
  bool has_stalled_ = false;
};

}  // namespace doxa
