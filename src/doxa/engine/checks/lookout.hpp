#pragma once

#include <functional>

#include "doxa/model/inspector.hpp"

namespace doxa::checks_engine {

/// To work out what more agents than this depend on can take longer than a search may.
inline constexpr std::size_t most_agents_reduced = 2000;

/// Hears what the searches of one model find. A search asks before it works out a path.
class Lookout {
 public:
  virtual ~Lookout() = default;

  virtual bool seeks(Check check) const = 0;
  /// `steps` is the least that its path can have.
  virtual bool wants(const Defect& defect, std::size_t steps) const = 0;
  virtual void add(const Sighting& sighting) = 0;
  /// For a hazard that is no mishap.
  virtual bool wants(const Hazard& hazard) const = 0;
  virtual void add(const Hazard& hazard, std::optional<Path> path) = 0;
  /// Some run holds up time for ever, or for very long.
  virtual void note_stalled_time() {}
};

/// Tells the lookout what it wants of these steps and hazards. They follow the run that `path`
/// gives, which has at least `length` states.
void report_steps(std::span<const InspectedStep> steps, std::span<const Hazard> hazards,
                  std::size_t length, const std::function<Path()>& path, Lookout& lookout);

/// The race between two runs that end so, without its words.
Defect race_between(const FinalFacts& one, const FinalFacts& other);

/// Leaves in `waits` those that are also among `others`.
void keep_common(std::vector<Wait>& waits, const std::vector<Wait>& others);

}  // namespace doxa::checks_engine
