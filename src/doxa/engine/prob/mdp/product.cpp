#include "doxa/engine/prob/mdp/product.hpp"

#include <algorithm>

namespace doxa::prob_engine {
namespace {

class ProductBuilder {
 public:
  ProductBuilder(const ExploredMdp& explored, Monitor& monitor, const Product::Shape& shape,
                 Product& product)
      : explored_(explored),
        base_(explored.mdp()),
        monitor_(monitor),
        shape_(shape),
        product_(product) {}

  void build(Budget& budget) {
    Mdp& mdp = product_.mdp;
    mdp.reserve_like(base_);
    product_.pairs.reserve(mdp.first_choice.capacity());
    for (StateId sink = 0; sink < sink_count; ++sink) {
      product_.pairs.emplace_back();
      mdp.end_state();
    }
    for (StateId state = 0; state < explored_.initial_count; ++state) {
      product_.starts.push_back(enter(Monitor::start, state));
    }
    if (!explored_.has_all_initial_states) {
      product_.starts.push_back(open());
    }
    while (mdp.size() < product_.pairs.size()) {
      check_budget(mdp.size(), budget);
      if (shape_.steps && mdp.size() == newest_layer_) {
        product_.layers.push_back(newest_layer_);
        newest_layer_ = static_cast<StateId>(product_.pairs.size());
      }
      add_choices(product_.pairs[mdp.size()]);
      mdp.end_state();
    }
  }

 private:
  StateId open() {
    product_.has_open = true;
    return open_sink;
  }

  /// The state of the product in which a run is after it has read `state`.
  StateId enter(Monitor::Stage before, StateId state) {
    const Monitor::Stage stage = monitor_.after(before, state);
    if (stage < sink_count && !(stage == reject_sink && shape_.is_game)) {
      return stage == open_sink ? open() : stage;
    }
    if (stage >= numbers_.size() || numbers_[stage].empty()) [[unlikely]] {
      numbers_.resize(std::max<std::size_t>(numbers_.size(), stage + 1));
      numbers_[stage].resize(base_.size());
    }
    StateId& number = numbers_[stage][state];
    if (number < newest_layer_) {
      if (product_.pairs.size() >= no_state) {
        throw Stopped(StopReason::Memory);
      }
      number = static_cast<StateId>(product_.pairs.size());
      product_.pairs.push_back({state, stage});
    }
    return number;
  }

  void add_choices(Product::Pair pair) {
    Mdp& mdp = product_.mdp;
    if (shape_.steps && product_.layers.size() > *shape_.steps) {
      mdp.add_sure_choice(reject_sink);
    } else if (base_.choices(pair.state).empty()) {
      mdp.add_sure_choice(open());
    } else if (explored_.stops[pair.state] && !shape_.is_game) {
      // Leaving out the loop keeps the product of an acyclic model acyclic.
      mdp.add_sure_choice(monitor_.settle(pair.stage, pair.state));
    } else {
      for (const ChoiceId choice : base_.choices(pair.state)) {
        add_choice(choice, pair.stage);
      }
    }
  }

  void add_choice(ChoiceId choice, Monitor::Stage stage) {
    Mdp& mdp = product_.mdp;
    const std::uint32_t distribution = base_.choice_list[choice].distribution;
    const bool is_split = !shape_.is_game && base_.distribution(choice).weights.empty();
    for (const StateId target : base_.outcomes(choice)) {
      mdp.targets.push_back(enter(stage, target));
      if (is_split) {
        mdp.end_choice(distribution);
      }
    }
    if (!is_split) {
      mdp.end_choice(distribution);
    }
  }

  const ExploredMdp& explored_;
  const Mdp& base_;
  Monitor& monitor_;
  const Product::Shape& shape_;
  Product& product_;
  std::vector<std::vector<StateId>> numbers_;  ///< By stage and state.
  StateId newest_layer_ = sink_count;          ///< A number below this is stale.
};

}  // namespace

Product::Product(const ExploredMdp& explored, Monitor& monitor, const Shape& shape, Budget& budget)
    : mdp(explored.distributions), steps(shape.steps) {
  ProductBuilder(explored, monitor, shape, *this).build(budget);
}

}  // namespace doxa::prob_engine
