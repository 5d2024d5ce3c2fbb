#include "doxa/model/system/system_space.hpp"

#include <algorithm>
#include <mutex>

#include "doxa/base/vectors.hpp"
#include "doxa/model/narrator.hpp"
#include "doxa/model/system/interpreter/narration.hpp"
#include "doxa/model/system/interpreter/walker.hpp"
#include "doxa/model/system/lanes/lane_stepper.hpp"
#include "doxa/model/system/partition/system_partition.hpp"

namespace doxa {
namespace interpreter {

/// The code that steppers share. That for lanes is made only once a search is wide enough for it.
class SharedCode {
 public:
  SharedCode(const System& system, const FrameLayout& layout) : compiled_(system, layout) {}

  const CompiledSystem& compiled() const { return compiled_; }
  const LaneProgram& lanes() {
    const std::scoped_lock lock(mutex_);
    return lanes_ ? *lanes_ : lanes_.emplace(compiled_);
  }

 private:
  CompiledSystem compiled_;
  std::mutex mutex_;
  std::optional<LaneProgram> lanes_;
};

}  // namespace interpreter

namespace {

/// Fewer states than this leave too many lanes idle.
constexpr std::size_t states_worth_lanes = 48;

class SystemStepper final : public Stepper, public BulkStepper, public Narrator {
 public:
  SystemStepper(interpreter::SharedCode& code, const SystemNarrator& narrator)
      : Stepper(code.compiled().layout.state().width()),
        code_(code),
        compiled_(code.compiled()),
        system_(compiled_.system),
        layout_(compiled_.layout.state()),
        narrator_(narrator),
        machine_(compiled_.program, compiled_.layout),
        search_(system_, compiled_.layout, machine_),
        expander_(compiled_, machine_, search_),
        walker_(compiled_, machine_, search_, expander_) {}

  bool expand_all(const Word* states, std::size_t count, BulkSteps& steps) override {
    return count >= states_worth_lanes && lanes().expand_all(states, count, steps);
  }

  bool evaluate_all(const Word* states, std::size_t count, AtomId atom, std::uint64_t* sure,
                    std::uint64_t* possible) override {
    return count >= states_worth_lanes && lanes().evaluate_all(states, count, atom, sure, possible);
  }

  void initial_states(StepSink& sink) override { expander_.initial_states(sink); }
  void expand(const Word* state, StepSink& sink) override { expander_.expand(state, sink); }

  // A sink may ask for atoms while it is given successors, so they have a machine of their own.
  Truth evaluate(const Word* state, AtomId atom) override {
    const interpreter::CompiledAtom& compiled = compiled_.atoms.at(atom);
    atom_machine_.borrow(state);
    if (compiled.fault && atom_machine_.test(*compiled.fault)) {
      return Truth::Unknown;
    }
    return truth_of(atom_machine_.test(compiled.value));
  }

  void view(const Word* state, AgentId agent, std::vector<Word>& seen) override {
    for (const interpreter::WordMask& visible : compiled_.views[agent]) {
      seen.push_back(state[visible.word] & visible.mask);
    }
  }

  std::optional<State> sample_initial(Random& random) override {
    return walker_.sample_initial(random);
  }

  bool sample_step(const Word* state, Random& random, Word* next,
                   std::vector<Hazard>& hazards) override {
    return walker_.sample_step(state, random, next, hazards);
  }

  bool is_initial(const Word* state) override {
    atom_machine_.borrow(state);
    return atom_machine_.test(compiled_.is_initial);
  }

  bool is_step(const Word* from, const Word* to) override {
    return walker_.find_step(from, to).has_value();
  }

  bool is_stop(const Word* state) override {
    Random random(0);
    State next(layout_.width());
    std::vector<Hazard> hazards;
    return !sample_step(state, random, next.data(), hazards) &&
           std::ranges::none_of(hazards, &Hazard::hides_steps);
  }

  Stepper& stepper() override { return *this; }

  std::vector<Fact> describe(const Word* state) override {
    return interpreter::describe_state(system_, layout_.unpack(state));
  }

  std::pair<std::vector<Fact>, std::vector<Fact>> describe_change(const Word* from,
                                                                  const Word* to) override {
    return {interpreter::describe_difference(system_, compiled_.layout, from, to),
            interpreter::describe_difference(system_, compiled_.layout, to, from)};
  }

  StepStory describe_start(const Word* state) override {
    return narrator_.start ? narrator_.start(layout_.unpack(state)) : StepStory{};
  }

  std::vector<Deed> describe_stop(const Word* state) override {
    return narrator_.stop ? narrator_.stop(layout_.unpack(state)) : std::vector<Deed>{};
  }

  StepStory describe_step(const Word* from, const Word* to) override {
    const std::optional<std::size_t> transition = walker_.find_step(from, to);
    if (!transition) {
      throw InternalError("asked to describe a step that the model cannot take");
    }
    return tell(*transition, to);
  }

  StepStory describe_choice(const Word* state, std::size_t index) override {
    const std::optional<std::size_t> transition = walker_.find_choice(state, index);
    return transition ? tell(*transition, nullptr) : StepStory{};
  }

  std::string move_name(AgentId agent, std::uint32_t move) override {
    const auto input = std::ranges::find_if(system_.variables, [&](const Variable& variable) {
      return variable.is_input && variable.owner == agent;
    });
    return input == system_.variables.end() ? "" : input->name_of(input->range.low + move);
  }

  std::string save(const Word* state) override {
    return interpreter::save_state(system_, layout_.unpack(state));
  }

  std::optional<State> load(std::string_view text) override {
    const std::optional<Valuation> values = interpreter::load_state(system_, text);
    return values ? std::optional(layout_.pack(*values)) : std::nullopt;
  }

 private:
  interpreter::LaneStepper& lanes() { return lanes_ ? *lanes_ : lanes_.emplace(code_.lanes()); }

  StepStory tell(std::size_t transition, const Word* target) {
    const std::optional<Firing> firing = walker_.firing(transition, target);
    if (!firing) {
      return {};
    }
    return narrator_.step ? narrator_.step(*firing)
                          : interpreter::tell_plainly(system_, transition, firing->before);
  }

  interpreter::SharedCode& code_;
  const interpreter::CompiledSystem& compiled_;
  const System& system_;
  const StateLayout& layout_;
  const SystemNarrator& narrator_;
  interpreter::Machine machine_;
  interpreter::Machine atom_machine_{compiled_.program, compiled_.layout};
  interpreter::Search search_;
  interpreter::Expander expander_;
  interpreter::Walker walker_;
  std::optional<interpreter::LaneStepper> lanes_;
};

}  // namespace

// The code is made with the first stepper: by then all atoms are known, and a symbolic engine that
// has no evidence to show never pays for it.
struct SystemSpace::Compiled {
  Compiled(const System& source, SystemNarrator teller)
      : system(source), narrator(std::move(teller)), layout(source) {}

  interpreter::SharedCode& code() {
    const std::scoped_lock lock(mutex);
    if (versions.empty() || versions.back()->compiled().atoms.size() != system.atoms.size()) {
      versions.push_back(std::make_unique<interpreter::SharedCode>(system, layout));
    }
    return *versions.back();
  }

  std::unique_ptr<SystemStepper> stepper() {
    return std::make_unique<SystemStepper>(code(), narrator);
  }

  const System& system;
  SystemNarrator narrator;
  interpreter::FrameLayout layout;
  std::mutex mutex;
  /// An atom that comes later makes a new version, and the steppers of the old ones go on.
  std::vector<std::unique_ptr<interpreter::SharedCode>> versions;
};

SystemSpace::SystemSpace(const System& system, SystemNarrator narrator)
    : compiled_(std::make_unique<Compiled>(system, std::move(narrator))) {}

SystemSpace::~SystemSpace() = default;

std::size_t SystemSpace::width() const {
  return compiled_->layout.state().width();
}

StateSpace::Traits SystemSpace::traits() const {
  return compiled_->system.traits;
}

std::vector<std::string> SystemSpace::agents() const {
  return transformed(compiled_->system.agents, &SystemAgent::name);
}

std::unique_ptr<Stepper> SystemSpace::stepper() const {
  return compiled_->stepper();
}

std::unique_ptr<Narrator> SystemSpace::narrator() const {
  return compiled_->stepper();
}

std::unique_ptr<Partitioned> SystemSpace::partitioned() const {
  return partition::partition_of(*this, compiled_->code().compiled());
}

}  // namespace doxa
