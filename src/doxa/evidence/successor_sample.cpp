#include "doxa/evidence/successor_sample.hpp"

#include <algorithm>

namespace doxa {

bool SuccessorSample::fill(const std::function<void(StepSink&)>& list) {
  try {
    list(*this);
    keep_written();
  } catch (const Stopped&) {
    states.resize(std::min(states.size(), most_));
    return true;
  }
  return false;
}

void SuccessorSample::on_full() {
  keep_written();
  written_.resize(width());
  set_buffer(written_.data(), written_.data() + written_.size());
}

void SuccessorSample::keep_written() {
  keep_alive();
  if (!written_.empty() && std::ranges::find(states, written_) == states.end()) {
    states.push_back(written_);
  }
  if (states.size() > most_) {
    throw Stopped(StopReason::States);
  }
}

}  // namespace doxa
