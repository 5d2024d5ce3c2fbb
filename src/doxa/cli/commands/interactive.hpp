#pragma once

#include <functional>

#include "doxa/cli/commands/run_printer.hpp"

namespace doxa {

/// Offers the possible steps as a menu, and reads the choice from standard input.
class InteractiveScheduler : public RunPrinter {
 public:
  using RunPrinter::RunPrinter;

  std::optional<State> start(Stepper& stepper, Random& random) override;
  Move step(Stepper& stepper, const State& state, Random& random, State& next,
            std::vector<Hazard>& hazards) override;

 private:
  struct Pick {
    enum class Kind { Listed, Random, Quit } kind = Kind::Quit;
    std::size_t index = 0;
  };

  /// `show_state` answers the request to see the whole present state.
  Pick ask(const std::vector<std::string>& options, bool has_more,
           const std::function<std::string()>& show_state);

  bool has_quit_ = false;
};

}  // namespace doxa
