#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/can/agent.hpp"
#include "doxa/lang/can/model.hpp"
#include "doxa/lang/can/symbolic/lowering.hpp"
#include "doxa/model/system/state_layout.hpp"
#include "doxa/model/system/system_space.hpp"

namespace doxa::can {
namespace {

constexpr std::size_t longest_look_around = 2000;

class AgentTwin final : public Twin {
 public:
  AgentTwin(const Model& model, const Space& space, Word max_depth)
      : model_(model), original_(space), lowered_(lower(layout_.terms, space.base(), max_depth)) {}

  std::string label() const override { return model_.label(); }
  const StateSpace& space() const override { return space_; }
  const System* system() const override { return &lowered_.system; }
  Vocabulary& vocabulary() override { return atoms_; }
  std::vector<Property> properties() override { return {}; }

  const Model& original() const override { return model_; }

  State original_state(const State& own) const override {
    const Layout::Words words = lowered_.state_of(fields_.unpack(own.data()), layout_);
    return {words.begin(), words.begin() + layout_.width()};
  }

  std::vector<Formula> probes() const override {
    std::vector<Formula> atoms;
    for (AtomId atom = lowered_.first_probe; atom < lowered_.system.atoms.size(); ++atom) {
      atoms.push_back(lowered_.system.atoms[atom].value == Expressions::no
                          ? Formula::constant(false)
                          : Formula::atom(atom, fmt::format("@probe{}", atoms.size())));
    }
    return atoms;
  }

  std::vector<Truth> probes_seen(bool complete) const override {
    return original_.coverage().reached(complete);
  }

  /// Goes on while each run shows something new.
  void look_around() const override {
    Agent agent(layout_);
    Coverage coverage = original_.coverage();
    Random random(0);
    for (std::vector<Truth> before; before != coverage.reached(false);) {
      before = coverage.reached(false);
      Layout::Words state = original_.initial_state();
      for (std::size_t step = 0; step < longest_look_around; ++step) {
        const std::vector<Transition>& moves = agent.transitions(state.data());
        if (moves.empty()) {
          break;
        }
        for (const Transition& move : moves) {
          if (move.intention != none) {
            coverage.record(move.intention, move.step);
          }
        }
        state = moves[random.below(moves.size())].next;
      }
    }
    original_.add_coverage(coverage.reached(false));
  }

  std::vector<Finding> findings(std::span<const Truth> reached) const override {
    original_.add_coverage(reached);
    return findings_of(layout_.terms, reached);
  }

 private:
  const Model& model_;
  const Space& original_;
  Layout& layout_ = original_.layout();
  Lowered lowered_;
  StateLayout fields_{lowered_.system};
  SystemSpace space_{lowered_.system};
  Atoms atoms_{layout_.terms.program};
};

/// How deep to write recursive plans out. Too little only leaves a cutoff, which engines report.
Word depth_to_write_out(const Space& space, Budget& budget) {
  const Terms& terms = space.layout().terms;
  if (std::ranges::none_of(terms.program.events, &Event::is_recursive)) {
    return none;
  }
  if (terms.options.max_depth) {
    return *terms.options.max_depth;
  }
  StepList pacer(space.width(), false, &budget);
  const Growth growth = space.growth(pacer);
  if (growth.max_depth != none) {
    throw NoTwin(
        fmt::format("the event '{}' is posted inside its own plans, apparently without "
                    "end, and no --max-depth is given",
                    terms.program.events[growth.event].name));
  }
  return std::max<Word>(growth.depth_seen, 1);
}

}  // namespace

std::unique_ptr<Twin> AgentModel::twin(Budget& budget) const {
  for (const Belief& belief : shared_->program.beliefs) {
    if (belief.lead_word != none) {
      throw NoTwin(fmt::format("the belief '{}' has weights for and against", belief.name));
    }
  }
  return std::make_unique<AgentTwin>(*this, space_, depth_to_write_out(space_, budget));
}

}  // namespace doxa::can
