#pragma once

#include <optional>
#include <stdexcept>

#include "doxa/model/narrator.hpp"
#include "soak/sample.hpp"
#include "support/naive_checker.hpp"

namespace doxa::soak {

class DoesNotLoad : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What the naive checkers say of one property.
struct Expectation {
  Formula formula;  ///< Over the atoms of the listed space.
  /// Nothing if they cannot tell. Unknown if it depends on what a fault hides.
  std::optional<Verdict> verdict;
  std::optional<double> value;
  std::optional<bool> is_vacuous;  ///< For a formula that holds, where they can tell.
};

/// The right answers for a sample.
///
/// A fault hides steps, and leaves atoms undefined. A verdict must hold however those gaps are
/// filled, so the space is checked with several random fillings.
class Reference {
 public:
  /// Null if there are more than `most_states`. Throws DoesNotLoad.
  static std::unique_ptr<Reference> of(const Sample& sample, std::size_t most_states);

  const Subject& subject() const { return file_->subjects().front(); }
  const testing::ListedSpace& space() const { return space_; }
  /// The checker of the first filling, which adds no step.
  testing::NaiveChecker& naive() { return fillings_.front(); }
  /// As formulas name them, by AgentId.
  std::vector<std::string> agent_names() const;

  /// Its states are then those of a naive semantics, not the model's own.
  bool is_open_system() const;
  std::size_t transition_count() const;
  std::size_t stop_count() const;
  bool has_gaps() const;
  bool is_fair() const { return !fairness_.empty(); }
  bool has_plain_fairness() const;

  std::size_t property_count() const { return formulas_.size(); }
  const Expectation& expectation(std::size_t property);

  // These take a further formula, made of atoms that the sample's formulas have.
  Expectation expectation_of(const Formula& written) { return expect(meaning_of(written)); }
  testing::NaiveChecker::Set where(const Formula& written) {
    return naive().label(meaning_of(written));
  }
  /// Whether it is true in some states and false in others.
  bool varies(const Formula& written);

  /// The fewest steps to a state where `condition` is false.
  std::optional<std::size_t> distance_to_breach(const Formula& condition);
  /// The path that a trace tells, in this load's states. Nothing if one of them is not reachable.
  std::optional<Path> path_of(const Trace& trace);

 private:
  explicit Reference(const Sample& sample);

  Formula meaning_of(const Formula& written);
  Formula atom_written(const std::string& text);
  bool list_open_system(std::size_t most_states);
  void fill_gaps();
  Expectation expect(const Formula& formula);

  std::unique_ptr<LoadedFile> file_;
  Sources atom_sources_;
  std::map<std::string, Formula> atoms_;
  std::vector<Formula> closed_formulas_;  ///< Of an open system, by AtomId.
  std::vector<Formula> formulas_;
  std::vector<Formula> fairness_;
  testing::ListedSpace space_;
  std::unique_ptr<Narrator> loader_;
  std::vector<testing::NaiveChecker> fillings_;
  std::map<std::size_t, Expectation> expectations_;
};

}  // namespace doxa::soak
