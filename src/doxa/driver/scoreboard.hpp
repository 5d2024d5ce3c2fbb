#pragma once

#include <map>
#include <tuple>

#include "doxa/model/answer.hpp"

namespace doxa {

/// Gathers what engines say about one subject. The first verdict on a property stands.
class Scoreboard : public Answers {
 public:
  explicit Scoreboard(std::size_t properties) : authorities_(properties, -1) {
    entries.resize(properties);
  }

  /// Of several unknown answers, keeps the reason of the engine with the highest `authority`.
  /// Throws InternalError if two engines contradict each other.
  void answer(std::size_t property, Answer answer, const std::string& engine, double authority);
  void remark(Remark remark);
  void count(Census counted, const std::string& engine);
  void finding(Finding finding);

  bool is_decided(std::size_t property) const {
    return entries[property].answer.verdict != Verdict::Unknown;
  }
  bool is_counted() const { return census && census->complete; }

 private:
  std::vector<double> authorities_;
  std::map<std::tuple<std::string, std::string, std::uint32_t>, std::size_t> finding_places_;
};

}  // namespace doxa
