#include "doxa/engine/checks/mishap_survey.hpp"

#include <limits>

#include "doxa/base/vectors.hpp"

namespace doxa::checks_engine {

void MishapSurvey::begin() {
  if (!partitioned_ && options_.reduce && model_.space().agents().size() <= most_agents_reduced) {
    partitioned_ = partitioned_view(model_.space());
    hiding_ = partitioned_ ? partitioned_->hide_local_steps({}) : nullptr;
  }
  if (!partitioned_) {
    return;
  }
  constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
  search_ = std::make_unique<explicit_engine::Search>(
      Task{model_, {}, {}, options_, budget_, *this},
      hiding_ ? &hiding_->partitioned() : partitioned_.get(),
      explicit_engine::Tuning{.always_explored = all, .explored_for_findings = all},
      explicit_engine::Search::Way{.hiding = hiding_.get()});
}

void MishapSurvey::advance() {
  if (!search_) {
    begin();
  }
  if (search_ && search_->is_reduced() && !search_->advance()) {
    return;
  }
  search_.reset();
  if (hiding_ && (!has_census_ || hiding_->has_given_up())) {
    // It cannot hide the steps of this model after all, so it starts again without that.
    hiding_.reset();
    remarks_.clear();
    has_census_ = has_seen_all_ = false;
    return;
  }
  for (const Remark& remark : remarks_) {
    pass_on(remark);
  }
  is_over_ = true;
}

/// A remark does not say which mishap it is, but the steps at the end of its path do.
void MishapSurvey::pass_on(const Remark& remark) {
  if (!remark.path) {
    return;  // Every search meets what comes before the first state.
  }
  const Word* last = remark.path->states.back().data();
  std::vector<InspectedStep> steps;
  std::vector<Hazard> hazards;
  for (const Word mover : inspector_.movers(last)) {
    inspector_.list_steps(last, mover, steps, hazards);
  }
  bool is_there = contains(hazards, remark.diagnostic.subject, &Hazard::message);
  for (const InspectedStep& step : steps) {
    is_there = is_there || contains(step.defects, remark.diagnostic.subject, &Defect::text);
  }
  has_lost_one_ = has_lost_one_ || !is_there;
  report_steps(steps, hazards, remark.path->states.size(), [&] { return *remark.path; }, lookout_);
}

}  // namespace doxa::checks_engine
