#pragma once

#include "doxa/model/inspector.hpp"

namespace doxa::checks_engine {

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
};

/// The race between two runs that end so, without its words.
Defect race_between(const FinalFacts& one, const FinalFacts& other);

/// Leaves in `waits` those that are also among `others`.
void keep_common(std::vector<Wait>& waits, const std::vector<Wait>& others);

}  // namespace doxa::checks_engine
