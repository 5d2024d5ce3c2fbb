// A steered state is the model's own, and one more word for the node of the controller. So every
// command works on the steered model as on any other, and `check` gives the strategy's own values.

#include "doxa/evidence/strategy/following.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "doxa/base/words.hpp"
#include "doxa/evidence/strategy/migration.hpp"
#include "doxa/model/narrator.hpp"

namespace doxa {
namespace {

class SteeredStepper : public Stepper, public Narrator {
 public:
  SteeredStepper(const StateSpace& space, const std::vector<ControllerNode>& nodes)
      : Stepper(space.width() + 1),
        inner_(space.narrator()),
        nodes_(nodes),
        inner_width_(space.width()),
        steps_(space.width()) {}

  void initial_states(StepSink& sink) override {
    steps_.clear();
    inner_->stepper().initial_states(steps_);
    pass_on_hazards(sink);
    for (const StepList::Choice& choice : steps_.choices()) {
      sink.begin_choice();
      for (std::size_t i = choice.first_outcome; i < choice.first_outcome + choice.outcome_count;
           ++i) {
        write(steps_[i], node_after(nodes_, {}, steps_[i]), sink.add_outcome(steps_.weight(i)));
      }
    }
  }

  std::optional<State> sample_initial(Random& random) override {
    std::optional<State> state = inner_->stepper().sample_initial(random);
    if (state) {
      state->push_back(node_after(nodes_, {}, state->data()));
    }
    return state;
  }

  void expand(const Word* state, StepSink& sink) override {
    steps_.clear();
    inner_->stepper().expand(state, steps_);
    pass_on_hazards(sink);
    const Word node = state[inner_width_];
    for (std::size_t index = 0; index < steps_.choices().size(); ++index) {
      if (node != no_node && index != nodes_[node].choice) {
        continue;
      }
      const StepList::Choice& choice = steps_.choices()[index];
      sink.begin_choice(steps_.moves(choice), choice.cost);
      for (std::size_t i = choice.first_outcome; i < choice.first_outcome + choice.outcome_count;
           ++i) {
        write(steps_[i], node_after(nodes_, node, steps_[i]), sink.add_outcome(steps_.weight(i)));
      }
    }
  }

  Truth evaluate(const Word* state, AtomId atom) override {
    return inner_->stepper().evaluate(state, atom);
  }
  void view(const Word* state, AgentId agent, std::vector<Word>& seen) override {
    inner_->stepper().view(state, agent, seen);
  }
  Stepper& stepper() override { return *this; }
  std::vector<Fact> describe(const Word* state) override { return inner_->describe(state); }
  std::pair<std::vector<Fact>, std::vector<Fact>> describe_change(const Word* from,
                                                                  const Word* to) override {
    return inner_->describe_change(from, to);
  }
  StepStory describe_start(const Word* state) override { return inner_->describe_start(state); }
  std::vector<Deed> describe_stop(const Word* state) override {
    return inner_->describe_stop(state);
  }
  std::vector<Deed> describe_waits(const Word* state) override {
    return inner_->describe_waits(state);
  }
  StepStory describe_step(const Word* from, const Word* to) override {
    return inner_->describe_step(from, to);
  }
  StepStory describe_choice(const Word* state, std::size_t index) override {
    const Word node = state[inner_width_];
    return inner_->describe_choice(state, node == no_node ? index : nodes_[node].choice);
  }

  std::string move_name(AgentId agent, std::uint32_t move) override {
    return inner_->move_name(agent, move);
  }

  std::string save(const Word* state) override {
    return fmt::format("{} {}", state[inner_width_], inner_->save(state));
  }

  std::optional<State> load(std::string_view text) override {
    Word node = 0;
    const std::size_t space = text.find(' ');
    if (space == std::string_view::npos ||
        std::from_chars(&text[0], &text[space], node).ptr != &text[space]) {
      return std::nullopt;
    }
    std::optional<State> state = inner_->load(text.substr(space + 1));
    if (!state || (node != no_node && (node >= nodes_.size() || nodes_[node].state != *state))) {
      return std::nullopt;
    }
    state->push_back(node);
    return state;
  }

 private:
  void write(const Word* state, Word node, Word* to) const {
    *std::copy_n(state, inner_width_, to) = node;
  }

  void pass_on_hazards(StepSink& sink) const {
    for (const Hazard& hazard : steps_.hazards()) {
      sink.report(hazard);
    }
  }

  std::unique_ptr<Narrator> inner_;
  const std::vector<ControllerNode>& nodes_;
  std::size_t inner_width_;
  StepList steps_;
};

/// The controller in the model's own states. Throws InputError unless it fits the model.
std::vector<ControllerNode> load_controller(const StateSpace& space, const PropertyResult& result,
                                            Diagnostics& diagnostics) {
  const std::unique_ptr<Narrator> narrator = space.narrator();
  std::vector<ControllerNode> nodes;
  for (const SavedControllerNode& node : result.evidence->controller) {
    nodes.push_back(
        {narrator->load(node.state).value_or(State()), node.choice, node.next, node.is_initial});
  }
  if (std::ranges::all_of(nodes, &State::empty, &ControllerNode::state)) {
    nodes = migrate_controller(result.evidence->controller, *narrator);
    if (!nodes.empty()) {
      diagnostics.warning(
          Diag::SavedResults, {},
          fmt::format("the strategy for '{}' is from an earlier release, whose steps differ",
                      result.name),
          "it is followed by what its states show, and leaves free its last choices and any that "
          "are gone; --save-strategy saves an exact one");
    }
  }
  if (nodes.empty() || std::ranges::any_of(nodes, &State::empty, &ControllerNode::state) ||
      !is_controller_of(nodes, narrator->stepper())) {
    throw InputError(Diag::SavedResults, {},
                     fmt::format("the strategy for '{}' does not fit this model", result.name),
                     "it needs the same file and flags as when it was saved");
  }
  return nodes;
}

class SteeredModel : public Model, private StateSpace {
 public:
  SteeredModel(std::unique_ptr<Model> inner, const PropertyResult& result, Diagnostics& diagnostics)
      : inner_(std::move(inner)),
        nodes_(load_controller(inner_->space(), result, diagnostics)),
        followed_(result.name) {}

  std::string label() const override { return inner_->label(); }
  const StateSpace& space() const override { return *this; }
  Vocabulary& vocabulary() override { return inner_->vocabulary(); }
  std::vector<Property> properties() override { return inner_->properties(); }
  std::vector<Formula> fairness() override { return inner_->fairness(); }
  std::vector<Scope> scopes() const override {
    std::vector<Scope> all = inner_->scopes();
    all.push_back({Scope::Kind::Strategy, followed_});
    return all;
  }
  std::vector<Property> read_properties(const Source& source, Diagnostics& diagnostics) override {
    return inner_->read_properties(source, diagnostics);
  }

 private:
  std::size_t width() const override { return inner_->space().width() + 1; }
  std::vector<std::string> agents() const override { return inner_->space().agents(); }
  std::string explain_growth() const override { return inner_->space().explain_growth(); }
  std::vector<PlanLibrary> plan_libraries() const override {
    return inner_->space().plan_libraries();
  }
  std::unique_ptr<Stepper> stepper() const override {
    return std::make_unique<SteeredStepper>(inner_->space(), nodes_);
  }
  std::unique_ptr<Narrator> narrator() const override {
    return std::make_unique<SteeredStepper>(inner_->space(), nodes_);
  }

  Traits traits() const override {
    Traits own = inner_->space().traits();
    own.has_findings = false;
    own.scheduler = "the saved strategy chooses; where it is silent, each choice is equally likely";
    return own;
  }

  std::unique_ptr<Model> inner_;
  std::vector<ControllerNode> nodes_;
  std::string followed_;
};

const PropertyResult& pick_strategy(const Report& saved, const std::string& label,
                                    const std::string& name) {
  std::vector<const PropertyResult*> found;
  std::vector<std::string> names;
  for (const RunResult& run : saved.runs) {
    for (const PropertyResult& result : run.results) {
      if (run.label == label && result.evidence && !result.evidence->controller.empty()) {
        found.push_back(&result);
        names.push_back(fmt::format("'{}'", result.name));
      }
    }
  }
  const auto is_wanted = [&](const PropertyResult* result) {
    const bool is_worst_case =
        result->formula.starts_with("Pmin") || result->formula.starts_with("Rmax");
    return name.empty() ? !is_worst_case || found.size() == 1 : result->name == name;
  };
  if (const auto wanted = std::ranges::find_if(found, is_wanted); wanted != found.end()) {
    return **wanted;
  }
  throw InputError(Diag::SavedResults, {},
                   fmt::format("the file holds no strategy{}{}",
                               name.empty() ? " for a best case" : fmt::format(" for '{}'", name),
                               label.empty() ? "" : " in " + label),
                   names.empty() ? "'doxa check --save-strategy FILE' saves one"
                                 : fmt::format("--follow-for takes {}", listed(names, "or")));
}

}  // namespace

Word node_after(const std::vector<ControllerNode>& nodes, std::optional<Word> node,
                const Word* state) {
  const std::size_t count =
      !node ? nodes.size() : (*node == no_node ? 0 : nodes[*node].next.size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t next = node ? nodes[*node].next[i] : i;
    if ((node || nodes[next].is_initial) &&
        std::equal(nodes[next].state.begin(), nodes[next].state.end(), state)) {
      return static_cast<Word>(next);
    }
  }
  return no_node;
}

bool is_controller_of(const std::vector<ControllerNode>& nodes, Stepper& stepper) {
  StepList steps(stepper.width());
  return std::ranges::all_of(nodes, [&](const ControllerNode& node) {
    steps.clear();
    stepper.expand(node.state.data(), steps);
    const auto is_outcome = [&](std::size_t next) {
      const StepList::Choice& choice = steps.choices()[node.choice];
      for (std::size_t i = 0; i < choice.outcome_count && next < nodes.size(); ++i) {
        if (std::equal(nodes[next].state.begin(), nodes[next].state.end(),
                       steps[choice.first_outcome + i])) {
          return true;
        }
      }
      return false;
    };
    return node.choice < steps.choices().size() && std::ranges::all_of(node.next, is_outcome) &&
           (!node.is_initial || stepper.is_initial(node.state.data()));
  });
}

std::unique_ptr<Model> follow_strategy(std::unique_ptr<Model> model, const Report& saved,
                                       const std::string& name, Diagnostics& diagnostics) {
  const PropertyResult& result = pick_strategy(saved, model->label(), name);
  if (name.empty()) {
    diagnostics.note(Diag::Info, {}, fmt::format("following the strategy for '{}'", result.name),
                     "--follow-for NAME picks another");
  }
  return std::make_unique<SteeredModel>(std::move(model), result, diagnostics);
}

}  // namespace doxa
