#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/model/model.hpp"

namespace doxa::bdi {

/// An agent or a file that a running program has asked for, and that its text does not spell out.
struct Need {
  enum class Kind { Agent, Clone, File };

  Kind kind = Kind::Agent;
  std::string program;  ///< The file of the agent that asked.
  std::string name;     ///< As it was asked for.
  std::string child;    ///< The name that the new agent would have got.
  std::optional<std::string> file;
  /// Its own classes, each after the option that names it.
  std::vector<std::pair<std::string, std::string>> classes;
  Location location;
};

/// A system's agents and files are fixed when it is loaded. Where a program computes their names,
/// a few random runs find them, and the system is loaded again with them, until no run needs more.
/// The runs are the same each time. They decide no verdict: a step that needs what they have missed
/// is cut off.
class Trial {
 public:
  /// For a loader to call if a program may have such needs.
  void ask() { is_asked_ = true; }
  const std::vector<Need>& needs() const { return needs_; }

  /// While this is true, a program notes what it lacks and goes on as well as it can.
  bool is_running() const { return is_running_; }
  void note(Need need);
  bool is_full() const;

  /// Runs the model if there is cause to. It has then been used, and must be loaded again.
  bool uses_up(const Model& model);

 private:
  void run_at_random(const StateSpace& space);

  std::vector<Need> needs_;
  std::size_t rounds_ = 0;
  bool is_asked_ = false;
  bool is_running_ = false;
  bool is_over_ = false;
};

}  // namespace doxa::bdi
