#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "doxa/api/load.hpp"
#include "doxa/api/options.hpp"

namespace doxa {

/// What the engines have said so far about one subject. The first verdict on a property stands.
class Scoreboard {
 public:
  struct Entry {
    Answer answer;
    std::string engine;
  };

  explicit Scoreboard(std::size_t properties) : entries_(properties) {}

  /// Of several unknown answers, keeps the reason of the engine with the highest `authority`.
  /// Throws InternalError if two engines contradict each other.
  void answer(std::size_t property, Answer answer, const std::string& engine, double authority);
  void remark(Remark remark);
  void census(Census census, const std::string& engine);
  void finding(Finding finding);
  /// For a property that holds.
  void mark_vacuous(std::size_t property, Vacuity cause);
  /// For a property whose verdict turns out to need something that could not be decided.
  void withdraw(std::size_t property, std::string reason);

  bool is_decided(std::size_t property) const;
  bool is_counted() const { return census_ && census_->complete; }

  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<Remark>& remarks() const { return remarks_; }
  const std::vector<Finding>& findings() const { return findings_; }
  const std::optional<Census>& census() const { return census_; }
  const std::string& census_engine() const { return census_engine_; }

 private:
  std::vector<Entry> entries_;
  std::vector<double> authorities_ = std::vector<double>(entries_.size(), -1);
  std::vector<Remark> remarks_;
  std::vector<Finding> findings_;
  std::map<std::tuple<std::string, std::string, std::uint32_t>, std::size_t> finding_places_;
  std::optional<Census> census_;
  std::string census_engine_;
};

}  // namespace doxa
