#include "doxa/engine/checks/lookout.hpp"

#include <iterator>

#include "doxa/base/vectors.hpp"

namespace doxa::checks_engine {

void report_steps(std::span<const InspectedStep> steps, std::span<const Hazard> hazards,
                  std::size_t length, const std::function<Path()>& path, Lookout& lookout) {
  for (const Hazard& hazard : hazards) {
    if (lookout.wants(hazard)) {
      lookout.add(hazard, path());
    }
  }
  for (const InspectedStep& step : steps) {
    for (const Defect& defect : step.defects) {
      if (lookout.wants(defect, length)) {
        Sighting sighting{defect, {path()}};
        sighting.paths[0].states.push_back(step.next);
        lookout.add(sighting);
      }
    }
  }
}

Defect race_between(const FinalFacts& one, const FinalFacts& other) {
  std::vector<FinalFacts::Item> differences;
  std::ranges::set_symmetric_difference(one.items, other.items, std::back_inserter(differences));
  Defect race{.check = Check::Race,
              .subjects = transformed(differences, &FinalFacts::Item::subject)};
  sort_unique(race.subjects);
  return race;
}

void keep_common(std::vector<Wait>& waits, const std::vector<Wait>& others) {
  std::erase_if(
      waits, [&](const Wait& wait) { return !contains(others, wait.identity, &Wait::identity); });
}

}  // namespace doxa::checks_engine
