#pragma once

#include <functional>
#include <optional>

#include "doxa/evidence/data/trace.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

/// What Narrator::outline() gives, sorted.
using Outline = std::vector<Fact>;
std::optional<Outline> outline_of(Narrator& narrator, std::string_view saved);
/// Whether only some of what changes between the other two has changed in `middle`.
bool lies_between(const Outline& middle, const Outline& from, const Outline& to);

/// A run of the model that goes through the same outlines as a saved one.
struct Retracing {
  Path path;                           ///< As far as it got.
  std::vector<std::size_t> positions;  ///< Where each saved step that was found is in the path.
  std::optional<std::size_t> lost;     ///< The saved step that no run takes.
};

/// Prefers a run that passes the test. Nothing if some saved state has no outline.
std::optional<Retracing> retrace(const Trace& saved, Narrator& narrator,
                                 const std::function<bool(const Path&)>& is_good);

}  // namespace doxa
