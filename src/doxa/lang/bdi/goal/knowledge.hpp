#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "doxa/lang/bdi/terms/solver.hpp"

namespace doxa::bdi::goal {

struct Module;

/// The Prolog rules that an agent has, which depend on the modules that it has entered.
class Knowledge {
 public:
  /// For a rule that it has from the start.
  void add(const Terms& terms, const Rule& rule) { first_.add(terms, rule); }
  const Rules& first() const { return first_; }
  /// `entered` is a tuple of indices of `modules`, whose clauses follow in that order.
  const Rules& after(const Terms& terms, std::span<const Module> modules, Term entered) const;

 private:
  struct Cache {
    std::mutex mutex;
    std::unordered_map<Term, Rules> by_entered;
  };

  Rules first_;
  std::unique_ptr<Cache> cache_ = std::make_unique<Cache>();
};

}  // namespace doxa::bdi::goal
