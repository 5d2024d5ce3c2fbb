#pragma once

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

}  // namespace doxa
