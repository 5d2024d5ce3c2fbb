#include "doxa/lang/bdi/agentspeak/settings.hpp"

#include <fmt/core.h>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// How often a part of the cycle runs, for each time that the others do.
constexpr std::string_view cycle_counts[] = {"nrcbp", "cycles_sense", "cycles_deliberate",
                                             "cycles_act"};

}  // namespace

Settings settings_of(const std::map<std::string, std::string>& options, bool is_controlled,
                     const Location& where) {
  Settings settings{.is_controlled = is_controlled};
  for (const auto& [key, value] : options) {
    const auto require = [&](bool condition, Diag kind, std::string_view hint) {
      if (!condition) {
        throw InputError(kind, where,
                         fmt::format("{} the option {}={}",
                                     kind == Diag::Invalid ? "Jason cannot run an agent with"
                                                           : "doxa does not support",
                                     key, value),
                         std::string(hint));
      }
    };
    if (key == "events") {
      settings.requeues = value == "requeue";
      settings.retrieves = value == "retrieve";
      require(value == "discard" || settings.requeues || settings.retrieves, Diag::Invalid,
              "the values are discard, requeue and retrieve");
    } else if (key == "intBels") {
      settings.has_new_focus = value == "newFocus";
      require(value == "sameFocus" || settings.has_new_focus, Diag::Invalid,
              "the values are sameFocus and newFocus");
    } else if (key == "tro") {
      settings.reuses_frames = value == "true";
    } else if (key == "verbose") {
      settings.tests_all_plans = value == "2";
    } else if (key == "synchronised") {
      require(value != "true" || is_controlled, Diag::Invalid,
              "without an executionControl, nothing ever starts its cycle");
    } else if (key == "rc") {
      require(value == "threaded", Diag::Unsupported, "name one infrastructure for all agents");
    } else if (contains(cycle_counts, key)) {
      require(value == "1", Diag::Unsupported, "it runs each part of the cycle once in a cycle");
    }
  }
  return settings;
}

}  // namespace doxa::bdi::agentspeak
