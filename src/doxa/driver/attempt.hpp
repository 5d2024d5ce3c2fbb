#pragma once

#include "doxa/driver/scoreboard.hpp"
#include "doxa/model/engine.hpp"

namespace doxa {

/// Work on one subject, for whichever engines take it.
struct Job {
  enum class Goal { Check, Count };

  Goal goal;
  const Subject& subject;
  std::span<const Property> catalogue;  ///< What the scoreboard's entries are about.
  std::vector<std::size_t> properties;  ///< Which of those are wanted.
  EngineOptions options;
  const ActivityListener& on_activity;
  Budget& budget;
  Scoreboard& board;

  /// The same work on all of some other properties.
  Job about(const Subject& other, std::span<const Property> others, Budget& own_budget,
            Scoreboard& own_board) const;

  std::vector<std::size_t> open_properties() const;
  bool is_done() const;
  /// See Property::is_survey. It is the one property of its job.
  bool is_survey() const { return !catalogue.empty() && catalogue.front().is_survey; }
};

/// One engine's go at what is still open of a job. It puts what it hears on the scoreboard.
class Attempt : public Observer {
 public:
  Attempt(const Job& job, const Engine& engine, double authority = 1);

  const Engine& engine() const { return engine_; }
  /// The catalogue's number for each of the properties that the engine is given.
  const std::vector<std::size_t>& properties() const { return properties_; }

  /// Calls the engine. Returns the limit that ended it, if it was ended by an exception.
  Reason call_engine(Observer& observer) const;
  /// Makes unknown whatever the engine has not answered.
  void finish(const Reason& limit);
  /// Both of these, in this process.
  void run_here();

  /// Whether a limit, and not the nature of the model or formula, left something open.
  bool was_cut_short() const { return cut_short_; }
  bool met_fault() const { return met_fault_; }

  void answer(std::size_t property, Answer answer) override;
  void remark(Remark remark) override;
  void census(Census census) override;
  void finding(Finding finding) override;
  void progress(const Progress& progress) override;

 private:
  const Job& job_;
  const Engine& engine_;
  double authority_;
  std::vector<std::size_t> properties_;
  std::vector<bool> answered_;
  bool counted_ = false;
  bool cut_short_ = false;
  bool met_fault_ = false;
  double progress_shown_at_ = 0;
};

inline constexpr double seconds_between_progress = 0.1;

}  // namespace doxa
