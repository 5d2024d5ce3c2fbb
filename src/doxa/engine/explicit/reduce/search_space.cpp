#include "doxa/engine/explicit/reduce/search_space.hpp"

#include <utility>

#include "doxa/engine/explicit/reduce/reductions.hpp"

namespace doxa::explicit_engine {

class SearchSpace::Translator : public Observer {
 public:
  Translator(const SearchSpace& space, Observer& target) : space_(space), target_(target) {}

  void answer(std::size_t property, Answer answer) override {
    if (answer.evidence) {
      lift(*answer.evidence);
    }
    target_.answer(property, std::move(answer));
  }

  void remark(Remark remark) override {
    if (remark.path) {
      lift(*remark.path);
    }
    target_.remark(std::move(remark));
  }

  void census(Census census) override {
    census.reductions = space_.reductions_;
    census.complete = census.complete && !space_.is_reduced();
    target_.census(std::move(census));
  }

  void progress(const Progress& progress) override { target_.progress(progress); }
  bool is_settled(std::size_t property) override { return target_.is_settled(property); }

 private:
  void lift(Evidence& evidence) const {
    // Support starts inside other paths, whose states are renamed as they are lifted.
    if (space_.is_symmetric_) {
      std::erase_if(evidence.paths, [](const Path& path) { return path.is_support; });
      evidence.omits = {true, true};
    }
    for (Path& path : evidence.paths) {
      lift(path);
    }
    for (std::size_t i = 0; evidence.strategy && i < evidence.strategy->rules.size(); ++i) {
      Path lone{{evidence.strategy->rules[i].state}};
      lift(lone);
      evidence.strategy->rules[i].state = lone.states.front();
    }
  }

  void lift(Path& path) const {
    // Partial-order reduction favours some agents, so a renamed path needs the model's own steps.
    const auto& layers = space_.layers_;
    for (std::size_t i = layers.size(); i-- > 0;) {
      layers[i]->lift(path, i == 0 ? space_.model_space_ : *layers[i - 1]);
    }
  }

  const SearchSpace& space_;
  Observer& target_;
};

SearchSpace::SearchSpace(const Task& task, Reduce reduce)
    : model_space_(task.model.space()), space_(&model_space_) {
  const System* system = task.model.system();
  if (reduce == Reduce::Yes && system != nullptr) {
    const Observed observed = observed_by(task);
    reduced_system_ = reduce_partial_order(*system, observed);
    if (reduced_system_) {
      space_ = &reduced_space_.emplace(*reduced_system_);
      reductions_.emplace_back("partial order");
    }
    wrap(reduce_symmetry(*space_, *system, observed));
    is_symmetric_ = !layers_.empty();
    if (is_symmetric_) {
      reductions_.emplace_back("symmetry");
    }
  }
  wrap(compress(*space_));
}

void SearchSpace::wrap(std::optional<RecodedSpace> layer) {
  if (layer) {
    space_ = layers_.emplace_back(std::make_unique<RecodedSpace>(std::move(*layer))).get();
  }
}

void SearchSpace::run(const Task& task,
                      const std::function<void(const Task&, const StateSpace&)>& search) const {
  Translator translator(*this, task.observer);
  search({task.model, task.properties, task.fairness, task.options, task.budget, translator},
         *space_);
}

}  // namespace doxa::explicit_engine
