#pragma once

#include <exception>
#include <string>
#include <utility>

#include "doxa/model/step_sink.hpp"

namespace doxa::bdi {

/// Thrown by a step that cannot be completed. The system reports it as a hazard of the state.
class Fault : public std::exception {
 public:
  explicit Fault(Hazard hazard) : hazard_(std::move(hazard)) {}

  /// The program went wrong.
  static Fault error(std::string message, const Location& where = {}, std::string hint = {}) {
    return Fault({Hazard::Kind::Fault, std::move(message), std::move(hint), where});
  }
  /// Something outgrew a bound.
  static Fault cutoff(std::string message, const Location& where = {}, std::string hint = {}) {
    return Fault({Hazard::Kind::Cutoff, std::move(message), std::move(hint), where});
  }

  /// Names the rule or plan at work, as in "in the plan for +!go", unless one is named already.
  void blame(const std::string& culprit, const Location& where) {
    if (hazard_.location.source == nullptr && where.source != nullptr) {
      hazard_.message += ", " + culprit;
      hazard_.location = where;
    }
  }

  const Hazard& hazard() const { return hazard_; }
  const char* what() const noexcept override { return hazard_.message.c_str(); }

 private:
  Hazard hazard_;
};

}  // namespace doxa::bdi
