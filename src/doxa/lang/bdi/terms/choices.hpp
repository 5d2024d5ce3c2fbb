#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "doxa/model/step_sink.hpp"

namespace doxa::bdi {

/// Makes a deterministic computation branch. It is run again for each sequence of choices, which
/// are counted through like an odometer.
class Choices {
 public:
  /// A number below `count`.
  std::size_t choose(std::size_t count) {
    if (count <= 1) {
      return 0;
    }
    if (next_ == made_.size()) {
      made_.push_back({0, count});
    }
    return made_[next_++].taken;
  }

  /// The same, where the options differ only in when something happens that another thread does.
  std::size_t choose_order(std::size_t count) {
    const std::size_t taken = choose(count);
    if (count > 1) {
      made_[next_ - 1].is_order = true;
    }
    return taken;
  }

  /// Whether this run has made any other choice.
  bool has_drawn() const { return !std::ranges::all_of(made_, &Choice::is_order); }

  /// 0 or 1. A random run takes 0 with the probability `share`.
  std::size_t choose_by_share(double share) {
    const std::size_t taken = choose(2);
    made_[next_ - 1].share = taken == 0 ? share : 1 - share;
    return taken;
  }

  /// The probability of this run's choices; 0 unless one of them had a share.
  double likelihood() const {
    double product = 1;
    bool has_share = false;
    for (const Choice& choice : made_) {
      product *= choice.share.value_or(1 / static_cast<double>(choice.count));
      has_share = has_share || choice.share;
    }
    return has_share ? product : 0;
  }

  /// Prepares the next run. False once every sequence has had one.
  bool advance() {
    next_ = 0;
    gap.reset();
    while (!made_.empty() && ++made_.back().taken == made_.back().count) {
      made_.pop_back();
    }
    return !made_.empty();
  }

  /// Set by a run that could have gone in ways that no sequence of choices covers.
  std::optional<Hazard> gap;

 private:
  struct Choice {
    std::size_t taken = 0;
    std::size_t count = 0;
    std::optional<double> share = {};
    bool is_order = false;
  };
  std::vector<Choice> made_;
  std::size_t next_ = 0;
};

}  // namespace doxa::bdi
