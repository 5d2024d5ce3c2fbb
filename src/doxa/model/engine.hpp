#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/base/budget.hpp"
#include "doxa/model/answer.hpp"
#include "doxa/model/model.hpp"

namespace doxa {

struct InductiveInvariant;

struct EngineOptions {
  unsigned threads = 1;
  bool reduce = true;                  ///< False for --no-reduce.
  std::optional<std::uint64_t> bound;  ///< --bound.
  double precision = 1e-6;             ///< The width allowed for a numeric answer's interval.
  bool exact = false;                  ///< Numeric answers as fractions.
  bool strategy = false;               ///< An optimum comes with a strategy, and none is cut short.
  Allowances allowed;
};

struct Progress {
  std::string phase;  ///< Such as "exploring" or "bound 12".
  std::uint64_t states = 0;
  bool is_listing = false;  ///< States are being listed, so their number may yet grow.

  static Progress listing(std::uint64_t states) { return {"exploring", states, true}; }
};

/// What is going on, for a progress line.
struct Activity {
  std::string engine;
  Progress progress;
  std::uint64_t bytes = 0;  ///< The memory in use, over all processes.
};

using ActivityListener = std::function<void(const Activity&)>;

/// Receives an engine's results as soon as each is known, so that they survive if the engine's
/// process is killed. Called from one thread at a time.
class Observer {
 public:
  virtual ~Observer() = default;

  /// At most once for each of the task's properties, in any order.
  virtual void answer(std::size_t property, Answer answer) = 0;
  virtual void remark(Remark remark) = 0;
  virtual void census(Census census) = 0;
  // NOLINTNEXTLINE(performance-unnecessary-value-param): overrides keep it.
  virtual void finding(Finding /*finding*/) {}
  /// May be called often; the observer limits what it shows.
  virtual void progress(const Progress& /*progress*/) {}
  /// True once another engine has decided the property, so that this one may skip it.
  virtual bool is_settled(std::size_t /*property*/) { return false; }
};

struct Task {
  const Model& model;
  std::vector<Property> properties;
  std::vector<Formula> fairness;  ///< The model's, and the user's.
  EngineOptions options;
  Budget& budget;
  Observer& observer;
  std::uint64_t fingerprint = 0;  ///< The subject's.
  /// The independent check of an engine's proof, which runs where the engine does.
  bool (*confirms)(const InductiveInvariant& invariant, const System& system,
                   Budget& budget) = nullptr;
};

/// An algorithm. The folder engine/NAME offers `doxa::NAME_engine::engines()` in its engine.hpp.
struct Engine {
  std::string name;  ///< For --engine, and in results.
  /// Reads only Model::system(), and runs in a child process that can be killed.
  bool symbolic = false;
  /// Answers every property: Unknown, with the reason, if it lies outside the engine's fragment.
  /// If it throws Stopped or std::bad_alloc, the caller makes the unanswered ones Unknown.
  std::function<void(const Task& task)> check;
  /// Gives the census. Null if the engine cannot count.
  std::function<void(const Task& task)> explore;
  /// For a specialist: true for a formula that this engine, and no other, can check.
  bool (*claims)(const Model& model, const Formula& formula) = nullptr;
  /// For an engine that works with other processes: tells them not to wait for this one any more.
  void (*leave)() = nullptr;
};

}  // namespace doxa
