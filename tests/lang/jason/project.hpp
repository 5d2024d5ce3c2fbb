#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <ranges>

#include "support/checking.hpp"
#include "support/doxa_process.hpp"

namespace doxa::testing {

/// A Jason project in a folder of its own.
class JasonProject {
 public:
  explicit JasonProject(const std::string& sections)
      : path_(folder_.write("team.mas2j", "MAS team { " + sections + " }")) {}

  JasonProject& agent(const std::string& name, const std::string& program) {
    folder_.write(name + ".asl", program);
    return *this;
  }

  /// The class starts on line 2. A name with a dot is in a package.
  JasonProject& java(const std::string& name, const std::string& rest) {
    const std::size_t dot = name.rfind('.');
    const std::string simple = name.substr(dot + 1);
    folder_.write(simple + ".java",
                  (dot == std::string::npos ? "" : "package " + name.substr(0, dot) + "; ") +
                      "import jason.*; import jason.architecture.*; import jason.asSemantics.*; "
                      "import jason.asSyntax.*; import jason.environment.*; import java.util.*;\n"
                      "public class " +
                      simple + " " + rest + "\n");
    return *this;
  }

  const std::string& path() const { return path_; }

  /// Formulas between semicolons.
  Checked check(std::string_view claims, std::map<std::string, std::string> flags = {}) const {
    Settings settings{.flags = std::move(flags)};
    for (const auto claim : std::views::split(claims, ';')) {
      settings.formulas.emplace_back(claim.begin(), claim.end());
    }
    return check_file(path_, settings);
  }

  void expect(std::string_view claims, const std::string& truths,
              std::map<std::string, std::string> flags = {}) const {
    const Checked checked = check(claims, std::move(flags));
    EXPECT_EQ(checked.truths(), truths) << claims << "\n" << checked.messages() << checked.text();
  }

  /// All that a check shows.
  std::string shown(std::string_view claims) const {
    const Checked checked = check(claims);
    return checked.messages() + checked.text();
  }

 private:
  ScratchFolder folder_;
  std::string path_;
};

inline ::testing::AssertionResult has(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos ? ::testing::AssertionSuccess()
                                               : ::testing::AssertionFailure()
                                                     << "no '" << words << "' in:\n"
                                                     << text;
}

}  // namespace doxa::testing
