#pragma once

#include <optional>

#include "doxa/api/simulation.hpp"
#include "doxa/cli/commands.hpp"
#include "doxa/report/narrator.hpp"
#include "doxa/report/story_text.hpp"

namespace doxa {

/// Prints random runs while they happen, unless the command is quiet.
class Storyteller : public Audience {
 public:
  explicit Storyteller(const Context& context) : context_(context) {}

  void begin_run(const Subject& subject, Stepper& stepper, std::uint64_t number) override;
  Move step(Stepper& stepper, const State& state, Random& random, State& next,
            std::vector<Hazard>& hazards) override;
  void arrived(const State& state, std::uint64_t position) override;
  void broke(const Property& property) override;
  bool end_run(const simulate::RunRecord& record) override;

 protected:
  const Context& context() const { return context_; }
  Narrator& narrator() { return *narrator_; }

 private:
  void tell(std::string_view text);

  const Context& context_;
  std::optional<Narrator> narrator_;
  StoryStyle style_;
  std::string heading_;
  std::uint64_t number_ = 0;
  double flushed_at_ = 0;
};

}  // namespace doxa
