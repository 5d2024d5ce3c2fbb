#pragma once

#include <functional>
#include <optional>

#include "doxa/api/run.hpp"
#include "doxa/cli/commands/commands.hpp"
#include "doxa/report/text/story.hpp"

namespace doxa {

/// Prints random runs while they happen, unless the command is quiet.
class RunPrinter : public RunObserver {
 public:
  explicit RunPrinter(const Context& context) : context_(context) {}

  void begin_run(const Subject& subject, Narrator& narrator, std::uint64_t number) override;
  Move step(Stepper& stepper, const State& state, Random& random, State& next,
            std::vector<Hazard>& hazards) override;
  void arrived(const State& state, std::uint64_t position) override;
  void broke(const Property& property) override;
  bool end_run(const simulate::RunRecord& record) override;

 protected:
  const Context& context() const { return context_; }
  TraceBuilder& builder() { return *builder_; }

 private:
  void tell(std::string_view text);

  const Context& context_;
  std::optional<TraceBuilder> builder_;
  StoryStyle style_;
  std::string heading_;
  std::uint64_t number_ = 0;
  double flushed_at_ = 0;
};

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
