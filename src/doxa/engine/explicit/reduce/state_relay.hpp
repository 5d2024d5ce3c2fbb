#pragma once

#include "doxa/model/step_sink.hpp"

namespace doxa::explicit_engine {

/// Passes each state on as `rewrite` has it, as soon as the model has finished writing it.
template <typename Rewrite>
class StateRelay : public StepSink {
 public:
  /// `buffer` has room for one state of the model.
  StateRelay(State& buffer, StepSink& target, Rewrite rewrite)
      : StepSink(buffer.size(), target.wants_choices()),
        buffer_(buffer),
        target_(target),
        rewrite_(rewrite) {
    set_buffer(buffer_.data(), buffer_.data() + buffer_.size());
  }

  void flush() {
    if (next_slot() != buffer_.data()) {
      rewrite_(buffer_.data(), target_.add_outcome(weight_));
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
  StepSink& target_;
  Rewrite rewrite_;
  std::uint64_t weight_ = 0;
};

}  // namespace doxa::explicit_engine
