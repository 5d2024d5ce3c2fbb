#pragma once

#include <map>
#include <unordered_map>

#include "doxa/engine/checks/graph_search.hpp"

namespace doxa::checks_engine {

/// Looks for defects on random and directed runs, a piece at a time. Its seed is fixed.
class RandomRuns {
 public:
  RandomRuns(Reducer& reducer, Inspector& inspector, Lookout& lookout, Budget& budget)
      : reducer_(reducer), inspector_(inspector), lookout_(lookout), budget_(budget) {}

  void advance();

  std::uint64_t runs() const { return runs_; }
  std::uint64_t steps() const { return steps_; }
  std::uint64_t longest() const { return longest_; }

 private:
  /// How the next mover is picked.
  enum class Manner { Even, InBursts, Directed };

  struct Run {
    std::vector<State> states;
    std::size_t last_draw = 0;  ///< Nothing is drawn after the state at this position.
  };

  /// A place in the program, and the first run that got there.
  struct Site {
    std::uint64_t visits = 0;
    std::shared_ptr<const Run> run;
    std::size_t position = 0;
  };

  void begin_run();
  void resume(const Run& run, std::size_t position);
  Word pick_mover(const std::vector<Word>& movers);
  /// False if the run is over.
  bool step();
  void end_in_stop();
  bool finish_without_draws(std::vector<State>& states, std::size_t longest);
  Sighting with_late_parting(Sighting race, std::size_t open);
  void look_around();
  Path path() const;

  Reducer& reducer_;
  Inspector& inspector_;
  Lookout& lookout_;
  Budget& budget_;
  Random random_{1};
  std::map<std::uint64_t, Site> sites_;
  std::size_t words_kept_ = 0;

  std::shared_ptr<Run> run_;
  bool is_kept_ = false;
  std::size_t length_ = 0;  ///< The run ends once it has this many states.
  Manner manner_ = Manner::Even;
  Word mover_ = 0;
  /// A run that has ended, and which the present one repeats up to its last draw.
  std::shared_ptr<const Run> rival_;
  std::vector<InspectedStep> listed_;
  std::vector<Hazard> hazards_;

  std::uint64_t runs_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t longest_ = 0;
};

}  // namespace doxa::checks_engine
