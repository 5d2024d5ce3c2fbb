#pragma once

#include "doxa/base/interner.hpp"
#include "doxa/evidence/data/state_graph.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {

/// The graph of a space, found by a plain search on one thread. The space must outlive it.
class ListedGraph final : public StateGraph {
 public:
  /// Throws Stopped if a limit comes first.
  ListedGraph(const StateSpace& space, Budget& budget);

  const Word* state(Word id) const { return states_[id].data(); }
  Stepper& stepper() const { return narrator_->stepper(); }

  std::vector<Fact> facts(Word id) const override { return narrator_->describe(state(id)); }
  std::vector<Deed> deeds(Word id, const Choice& choice) const override {
    return narrator_->describe_choice(state(id), choice.listed_at).deeds;
  }
  bool holds(Word id, AtomId atom) const override {
    return stepper().evaluate(state(id), atom) == Truth::True;
  }

 private:
  Word number_of(const Word* state, Budget& budget);
  void add_choice(const StepList& steps, std::size_t index, Budget& budget);
  void note_hazards(const StepList& steps);

  std::unique_ptr<Narrator> narrator_;
  std::size_t width_;
  Interner states_;
};

}  // namespace doxa
