#pragma once

#include "doxa/driver/race.hpp"

namespace doxa {

/// The engines that may be used, and the one that the user has named, if any. This is the only
/// place that picks engines: races and attempts are handed theirs.
class Portfolio {
 public:
  /// `name` may be "auto". Throws InputError if there is no such engine.
  Portfolio(std::span<const Engine> engines, std::string_view name);

  /// Null for "auto".
  const Engine* chosen() const { return chosen_; }
  /// Null if none of the engines works with other processes.
  const Engine* sharing_engine() const;

  /// The same engines, with another one named.
  Portfolio naming(std::string_view name) const;
  /// The general engines that share little code with this one, and so can vouch for it.
  Portfolio independent_of(std::string_view name) const;
  bool is_symbolic(std::string_view name) const { return required(name).symbolic; }

  /// Throws InputError if the named engine cannot do the job.
  void run(const Job& job) const;

 private:
  const Engine* find(std::string_view name) const;
  const Engine& required(std::string_view name) const;
  std::vector<Contender> contenders_for(const Job& job, bool is_listable) const;
  std::vector<Contender> provers() const;
  void run_alone(const Job& job, const Engine& engine) const;
  void run_general(const Job& job) const;

  std::vector<const Engine*> engines_;
  const Engine* chosen_ = nullptr;
};

}  // namespace doxa
