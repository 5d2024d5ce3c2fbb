#pragma once

#include <map>
#include <vector>

#include "doxa/evidence/check/invariant.hpp"
#include "doxa/evidence/data/wording.hpp"
#include "doxa/model/engine.hpp"

namespace doxa::testing {

/// Everything that an engine said.
struct Recording : Observer {
  void answer(std::size_t property, Answer given) override {
    if (!answers.emplace(property, std::move(given)).second) {
      throw InternalError("a property was answered twice");
    }
  }
  void remark(Remark given) override { remarks.push_back(std::move(given)); }
  void census(Census given) override { counted = std::move(given); }

  std::map<std::size_t, Answer> answers;
  std::vector<Remark> remarks;
  Census counted;
};

struct Setting {
  std::vector<Formula> fairness;
  EngineOptions options;
  Limits limits;
};

/// Runs `engine`, which is an Engine's check or explore, in this process.
template <typename Run>
Recording record(const Run& engine, const Model& model, const std::vector<Formula>& formulas,
                 const Setting& setting = {}) {
  Recording recording;
  Budget budget(setting.limits);
  Task task{model, {}, setting.fairness, setting.options, budget, recording, 0, is_proof};
  for (const Formula& formula : formulas) {
    task.properties.push_back({.name = "property", .formula = formula});
  }
  engine(task);
  return recording;
}

}  // namespace doxa::testing
