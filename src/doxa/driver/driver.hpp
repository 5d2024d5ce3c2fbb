#pragma once

#include "doxa/driver/portfolio.hpp"

namespace doxa {

/// The user's options, resolved once. Each job copies what its engines need, and nothing reads
/// back.
struct DriverSettings {
  Portfolio portfolio;
  EngineOptions options;
  ActivityListener on_activity;
  bool counts_states = false;
  bool cross_checks = false;
};

/// Answers the subject's properties, with the further searches that a true formula needs before a
/// check may pass: for vacuity, and for the faults that an early verdict left unseen.
Answers decide(const Subject& subject, const DriverSettings& settings, Budget& budget);
Answers count_states(const Subject& subject, const DriverSettings& settings, Budget& budget);

}  // namespace doxa
