#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "lang/bdi/programs.hpp"

namespace doxa::bdi::testing {

/// Agents a, b, c and so on in one .ail file. A program is in Gwendolen if it starts with that
/// word, in GOAL if it has a module, and otherwise in AgentSpeak.
class Team {
 public:
  explicit Team(const std::vector<std::string>& programs, const std::string& environment = {}) {
    std::string text;
    if (!environment.empty()) {
      text = "env = " + folder.write("world.env", environment) + "\n";
    }
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const std::string name(1, static_cast<char>('a' + i));
      const std::string key = "mas.agent." + std::to_string(i + 1);
      const char* const other = programs[i].find("module") == std::string::npos ? ".asl" : ".gl";
      text += key + ".file = ";
      text += folder.write(name + (programs[i].starts_with("GWENDOLEN") ? ".gwen" : other),
                           programs[i]);
      text.append("\n").append(key).append(".name = ").append(name).append("\n");
    }
    path = folder.write("team.ail", text);
  }

  /// Puts a Jason project, with this between its braces, in the place of the .ail file.
  Team& as_project(const std::string& sections) {
    path = folder.write("team.mas2j", "MAS team { " + sections + " }");
    return *this;
  }

  Checked check(const std::vector<std::string>& formulas, const Flags& flags = {}) const {
    return doxa::testing::check_file(path, {.flags = flags, .formulas = formulas});
  }

  Checked check_psl(const std::vector<std::string>& claims, const Flags& flags = {}) {
    return doxa::testing::check_file(
        path, {.flags = flags, .property_files = {folder.write("claims.psl", psl_of(claims))}});
  }

  /// Throws if it has errors.
  std::unique_ptr<Model> load(const Flags& flags = {}) {
    const std::vector<Language> all = languages();
    auto models = std::ranges::find(all, "agentspeak", &Language::name)
                      ->load({sources_.read(path), sources_, diagnostics_, {}, flags});
    if (models.empty()) {
      throw std::runtime_error(render(diagnostics_.all().back()));
    }
    return std::move(models.front());
  }

  /// What one run prints, without the names that AgentSpeak puts in front.
  std::string printed(const Flags& flags = {}) {
    std::string lines = "|" + printed_by(*load(flags));
    for (std::size_t at = 0; (at = lines.find("|[", at)) != std::string::npos; ++at) {
      lines.erase(at + 1, lines.find("] ", at) + 1 - at);
    }
    return lines.substr(1);
  }

  doxa::testing::ScratchFolder folder;
  std::string path;

 private:
  Sources sources_;
  Diagnostics diagnostics_;
};

/// Agent a, which has the initial goal g, and agent b.
struct Printing {
  std::string program;
  std::string expected;
  std::string other_program = {};
};

inline void expect_printed(const std::vector<Printing>& cases, const Flags& flags = {}) {
  for (const Printing& each : cases) {
    EXPECT_EQ(Team({"!g. " + each.program, each.other_program}).printed(flags), each.expected)
        << each.program;
  }
}

}  // namespace doxa::bdi::testing
