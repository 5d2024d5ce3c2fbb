#pragma once

#include "doxa/engine/explicit/labelling/labeller.hpp"

namespace doxa::explicit_engine {

class GraphProbe final : public VacuityProbe {
 public:
  explicit GraphProbe(Labeller& labeller) : labeller_(labeller), graph_(labeller.graph()) {}

  bool has_initial_state() override { return graph_.initial_count > 0; }
  bool is_fair() override { return labeller_.is_fair(); }
  Truth has_endless_run() override {
    const Bounds& endless = labeller_.endless();
    if (endless.sure.first() < graph_.initial_count) {
      return Truth::True;
    }
    return endless.possible.first() < graph_.initial_count ? Truth::Unknown : Truth::False;
  }
  bool may_drop_states() override { return !(~labeller_.existing().sure).none(); }
  bool has_stops() override {
    return !graph_.stops_repeat && labeller_.context().explorer.stop_count() > 0;
  }
  Truth strict_value(const Formula& formula, bool idles) override {
    if (idles && !idling_) {
      idling_.emplace(graph_).stops_repeat = true;
    }
    std::optional<Labeller>& strict = strict_[idles ? 1 : 0];
    if (!strict) {
      strict.emplace(idles ? *idling_ : graph_, labeller_);
    }
    return truth_of(strict->verdict(formula));
  }

 private:
  Labeller& labeller_;
  const Graph& graph_;
  std::optional<Graph> idling_;
  std::optional<Labeller> strict_[2];
};

}  // namespace doxa::explicit_engine
