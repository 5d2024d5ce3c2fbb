#include "doxa/engine/explicit/reduce/recoded_space.hpp"

#include <map>
#include <utility>

#include "doxa/model/step_list.hpp"

namespace doxa::explicit_engine {
namespace {

/// Passes each state on in code, as soon as the model has finished writing it.
class EncodingSink : public StepSink {
 public:
  EncodingSink(State& buffer, Coder& coder, StepSink& target)
      : StepSink(buffer.size(), target.wants_choices()),
        buffer_(buffer),
        coder_(coder),
        target_(target) {
    set_buffer(buffer_.data(), buffer_.data() + buffer_.size());
  }

  void flush() {
    if (next_slot() != buffer_.data()) {
      coder_.encode(buffer_.data(), target_.add_outcome(weight_));
      set_buffer(buffer_.data(), buffer_.data() + buffer_.size());
    }
  }

  void report(const Hazard& hazard) override { target_.report(hazard); }
  void keep_alive() override { target_.keep_alive(); }

 private:
  void on_full() override { flush(); }
  void on_choice(std::span<const std::uint32_t> moves, const Ratio& cost) override {
    flush();
    target_.begin_choice(moves, cost);
  }
  void on_outcome(std::uint64_t weight) override { weight_ = weight; }

  State& buffer_;
  Coder& coder_;
  StepSink& target_;
  std::uint64_t weight_ = 0;
};

class RecodedStepper : public Stepper {
 public:
  RecodedStepper(const StateSpace& inner, std::size_t width, std::unique_ptr<Coder> coder)
      : Stepper(width),
        inner_(inner.stepper()),
        coder_(std::move(coder)),
        buffer_(inner.width()),
        steps_(inner.width(), false),
        code_(width) {}

  void initial_states(StepSink& sink) override {
    EncodingSink encoding(buffer_, *coder_, sink);
    inner_->initial_states(encoding);
    encoding.flush();
  }
  void expand(const Word* code, StepSink& sink) override {
    EncodingSink encoding(buffer_, *coder_, sink);
    inner_->expand(coder_->decode(code), encoding);
    encoding.flush();
  }
  Truth evaluate(const Word* code, AtomId atom) override {
    return inner_->evaluate(coder_->decode(code), atom);
  }
  void view(const Word* code, AgentId agent, std::vector<Word>& seen) override {
    inner_->view(coder_->decode(code), agent, seen);
  }

  State decoded(const Word* code) {
    const Word* state = coder_->decode(code);
    return {state, state + buffer_.size()};
  }

  /// A successor of `state` that has the code; or `state` itself, if it is a stop.
  State follow(const State& state, std::span<const Word> code) {
    steps_.clear();
    inner_->expand(state.data(), steps_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (std::ranges::equal(encoded(steps_[i]), code)) {
        return {steps_[i], steps_[i] + state.size()};
      }
    }
    if (steps_.size() > 0 || !std::ranges::equal(encoded(state.data()), code)) {
      throw InternalError("a step of a reduced space is no step of the model");
    }
    return state;
  }

 private:
  const State& encoded(const Word* state) {
    coder_->encode(state, code_.data());
    return code_;
  }

  std::unique_ptr<Stepper> inner_;
  std::unique_ptr<Coder> coder_;
  State buffer_;
  StepList steps_;
  State code_;
};

}  // namespace

std::unique_ptr<Stepper> RecodedSpace::stepper() const {
  return std::make_unique<RecodedStepper>(inner_, width_, make_coder_());
}

void RecodedSpace::lift(Path& path, const StateSpace& real) const {
  RecodedStepper stepper(real, width_, make_coder_());
  const std::vector<State> codes = std::exchange(path.states, {});
  State state = stepper.decoded(codes.front().data());
  // Each round of the loop starts in a state with the same code, of which there are finitely many.
  std::map<State, std::size_t> rounds;
  for (std::size_t position = 0;;) {
    if (position == path.loop) {
      if (const auto [round, fresh] = rounds.emplace(state, path.states.size()); !fresh) {
        path.loop = round->second;
        return;
      }
    }
    path.states.push_back(state);
    if (++position == codes.size()) {
      if (!path.loop) {
        return;
      }
      position = *path.loop;
    }
    state = stepper.follow(state, codes[position]);
  }
}

}  // namespace doxa::explicit_engine
