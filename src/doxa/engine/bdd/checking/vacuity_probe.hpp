#pragma once

#include "doxa/engine/bdd/checking/labeller.hpp"

namespace doxa::bdd_engine {

class RegionProbe final : public VacuityProbe {
 public:
  explicit RegionProbe(Labeller& labeller)
      : labeller_(labeller), region_(labeller.region()), initial_(region_.machine().initial()) {}

  bool has_initial_state() override { return !initial_.empty(); }
  bool is_fair() override { return labeller_.is_fair(); }
  Truth has_endless_run() override {
    if (initial_.meets(labeller_.endless(Bound::Sure))) {
      return Truth::True;
    }
    return initial_.meets(labeller_.endless(Bound::Possible)) ? Truth::Unknown : Truth::False;
  }
  bool may_drop_states() override {
    return !region_.known().within(labeller_.existing(Bound::Sure));
  }
  bool has_stops() override { return !region_.stops_repeat() && !region_.stops().empty(); }
  Truth strict_value(const Formula& formula, bool idles) override {
    if (idles && !idling_) {
      idling_.emplace(region_.idling());
    }
    std::optional<Labeller>& strict = strict_[idles ? 1 : 0];
    if (!strict) {
      strict.emplace(idles ? *idling_ : region_, labeller_);
    }
    return truth_of(strict->verdict(formula));
  }

 private:
  Labeller& labeller_;
  const Region& region_;
  Bdd initial_;
  std::optional<Region> idling_;
  std::optional<Labeller> strict_[2];
};

}  // namespace doxa::bdd_engine
