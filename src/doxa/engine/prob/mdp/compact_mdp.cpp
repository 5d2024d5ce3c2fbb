#include "doxa/engine/prob/mdp/compact_mdp.hpp"

#include "doxa/base/vectors.hpp"

namespace doxa::prob_engine {

void CompactMdp::append(const CompactMdp& piece) {
  if (targets.size() + piece.targets.size() >= no_choice) {
    throw Stopped(StopReason::Memory);
  }
  const Start offset = starts.back();
  for (const Start& start : std::span(piece.starts).subspan(1)) {
    starts.push_back({offset.target + start.target, offset.bundle + start.bundle});
  }
  for (const Bundle& bundle : piece.bundles) {
    bundles.push_back(
        {offset.target + bundle.first, offset.target + bundle.end, bundle.distribution});
  }
  append_all(targets, piece.targets);
}

Mdp CompactMdp::written_out(const std::vector<Distribution>& distributions, Budget& budget) const {
  Mdp mdp(distributions);
  mdp.targets = targets;
  mdp.first_choice.reserve(starts.size());
  mdp.choice_list.reserve(targets.size() + 1);
  mdp.choice_list.clear();
  auto bundle = bundles.begin();
  std::uint32_t outcome = 0;
  for (StateId state = 0; state < size(); ++state) {
    check_budget(state, budget);
    while (outcome < starts[state + 1].target) {
      const bool is_bundled = bundle != bundles.end() && bundle->first == outcome;
      mdp.choice_list.push_back({outcome, is_bundled ? bundle->distribution : sure_distribution});
      outcome = is_bundled ? (bundle++)->end : outcome + 1;
    }
    mdp.first_choice.push_back(static_cast<ChoiceId>(mdp.choice_list.size()));
  }
  mdp.choice_list.push_back({outcome});
  return mdp;
}

}  // namespace doxa::prob_engine
