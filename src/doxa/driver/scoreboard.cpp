#include "doxa/driver/scoreboard.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa {

void Scoreboard::answer(std::size_t property, Answer answer, const std::string& engine,
                        double authority) {
  Entry& entry = entries.at(property);
  const bool decides = answer.verdict != Verdict::Unknown;
  if (is_decided(property)) {
    if (decides && answer.verdict != entry.answer.verdict) {
      throw InternalError(fmt::format("the engines {} and {} disagree on property {}", entry.engine,
                                      engine, property + 1));
    }
  } else if (decides || authority >= authorities_[property]) {
    entry = {std::move(answer), engine};
    authorities_[property] = authority;
  }
}

void Scoreboard::remark(Remark remark) {
  const auto known = std::ranges::find(remarks, remark.diagnostic, &Remark::diagnostic);
  if (known == remarks.end()) {
    remarks.push_back(std::move(remark));
  } else if (!known->path) {
    known->path = std::move(remark.path);
  }
}

void Scoreboard::count(Census counted, const std::string& engine) {
  const auto size = [](const Census& counts) {
    return std::pair(counts.states.size(), counts.states);
  };
  if (!is_counted() && (!census || counted.complete || size(counted) >= size(*census))) {
    census = std::move(counted);
    census_engine = engine;
  }
}

void Scoreboard::finding(Finding finding) {
  // Two engines may each explore the model. What the first found stands, unless it was unsure.
  const auto [entry, is_new] = finding_places_.emplace(
      std::tuple(finding.kind, finding.subject, finding.location.offset), findings.size());
  if (is_new) {
    findings.push_back(std::move(finding));
  } else if (std::ranges::any_of(findings[entry->second].answers,
                                 [](const auto& each) { return each.second == Truth::Unknown; })) {
    findings[entry->second] = std::move(finding);
  }
}

}  // namespace doxa
