#pragma once

#include <gtest/gtest.h>

#include "doxa/api/check.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/report/text.hpp"
#include "support/doxa_process.hpp"

namespace doxa::testing {

/// A Jason project in a folder of its own.
class Team {
 public:
  /// Each agent is a name, perhaps with a number of copies, and a program.
  Team(std::initializer_list<std::pair<std::string, std::string>> agents,
       const std::string& environment = {}) {
    std::string project = "MAS team { ";
    if (!environment.empty()) {
      folder_.write("world.env", environment);
      project += "environment: world.env ";
    }
    project += "agents: ";
    for (const auto& [name, program] : agents) {
      folder_.write(name.substr(0, name.find(' ')) + ".asl", program);
      project += name + "; ";
    }
    path_ = folder_.write("team.mas2j", project + "}");
  }

  ModelRequest request(std::map<std::string, std::string> flags = {}) const {
    return {.path = path_, .inputs = {.flags = std::move(flags)}, .wants_built_in_checks = true};
  }

  Report check(const Limits& limits = {}, bool reduces = true) const {
    const LoadedFile file(request());
    EXPECT_TRUE(file.ok()) << render(file.diagnostics().front());
    Budget budget(limits);
    return doxa::check(file, {.engine_options = {.reduce = reduces}}, budget);
  }

 private:
  ScratchFolder folder_;
  std::string path_;
};

inline const PropertyResult& result_of(const Report& report, Check check) {
  const std::vector<PropertyResult>& results = report.runs.at(0).results;
  return results.at(std::ranges::find(results, check, &PropertyResult::check) - results.begin());
}

}  // namespace doxa::testing
