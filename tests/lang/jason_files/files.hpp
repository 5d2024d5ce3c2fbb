#pragma once

#include <filesystem>
#include <fstream>

#include "lang/bdi/team.hpp"
#include "lang/jason/project.hpp"

namespace doxa::bdi::testing {

using doxa::testing::has;

/// A project whose files, by their paths, may be in folders.
class Files {
 public:
  Files(const std::string& sections, const std::map<std::string, std::string>& files) : team_({}) {
    team_.as_project(sections);
    for (const auto& [name, bytes] : files) {
      const std::filesystem::path path = team_.folder.folder() + "/" + name;
      std::filesystem::create_directories(path.parent_path());
      std::ofstream(path, std::ios::binary) << bytes;
    }
  }
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files() {
    std::error_code ignored;
    std::filesystem::remove_all(team_.folder.folder(), ignored);
  }

  /// In one run, in which computing takes no time.
  std::string printed() { return team_.printed({{"--timed", ""}}); }
  Checked check(const std::vector<std::string>& formulas, const Flags& flags = {}) const {
    return team_.check(formulas, flags);
  }
  std::string messages() const { return check({"AG true"}).messages(); }

 private:
  Team team_;
};

/// What agent a prints, with these options.
inline std::string printed(const std::string& program, const std::string& options = {}) {
  return Files("agents: a " + options + ";", {{"a.asl", program}}).printed();
}

inline std::string messages(const std::string& program,
                            const std::string& sections = "agents: a;") {
  return Files(sections, {{"a.asl", program}}).messages();
}

}  // namespace doxa::bdi::testing
