
#include <fmt/core.h>

#include <algorithm>

#include "doxa/cli/help/help.hpp"

namespace doxa {
namespace {

/// Text that roff prints as it is, so that commands can be copied from the page.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char character : text) {
    if (character == '-') {
      escaped += "\\-";
    } else if (character == '\'') {
      escaped += "\\(aq";
    } else if (character == '\\') {
      escaped += "\\e";
    } else {
      escaped += character;
    }
  }
  return escaped;
}

std::string roff_entry(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
}

/// Each flag once, with the commands that take it unless all do that read a model.
std::string roff_flags() {
  std::vector<std::pair<FlagHelp, std::vector<std::string>>> flags;
  for (const CommandSpec& command : command_specs()) {
    for (const FlagHelp& flag : flags_of(command)) {
      auto known = std::ranges::find(flags, flag, &decltype(flags)::value_type::first);
      if (known == flags.end()) {
        known = flags.insert(known, {flag, {}});
      }
      known->second.emplace_back(command.name);
    }
  }
  std::map<std::string, std::string> text_by_extensions;
  for (const auto& [flag, commands] : flags) {
    const bool is_general = commands.size() + 1 >= command_specs().size();
    text_by_extensions[flag.extensions] +=
        roff_entry(flag.usage(), flag.meaning_with_choices() +
                                     (is_general ? "" : fmt::format(" ({})", listed(commands))));
  }
  std::string text = ".SH OPTIONS\n";
  for (const auto& [extensions, entries] : text_by_extensions) {
    text += (extensions.empty() ? "" : fmt::format(".SS For {}\n", roff(extensions))) + entries;
  }
  return text;
}

}  // namespace

std::string man_page() {
  std::string synopsis;
  std::string commands;
  std::string examples;
  for (const CommandSpec& command : command_specs()) {
    synopsis += fmt::format("\\fBdoxa {}\\fR {} [FLAGS]\n", command.name, roff(command.operands));
    commands += roff_entry(command.name, command.summary);
    for (const ExampleUse& example : command.examples) {
      examples +=
          roff_entry(fmt::format("doxa {} {}", command.name, example.arguments), example.purpose);
    }
  }
  std::string languages;
  for (const Language& language : registered_languages()) {
    languages += roff_entry(language.name, joined(language.extensions, " "));
  }
  std::string statuses;
  for (const auto& [status, meaning] : exit_statuses()) {
    statuses += roff_entry(std::to_string(status), meaning);
  }
  return fmt::format(R"(.TH DOXA 1 "" "doxa {}" "User Commands"
.SH NAME
doxa \- verify multi-agent systems
.SH SYNOPSIS
.nf
{}.fi
.SH DESCRIPTION
doxa proves or refutes requirements about time, knowledge, strategies and probability,
and tells each counterexample as a story in the names of the model.
NAME=VALUE sets a parameter of the model, and NAME=2..8 tries each value in turn.
.SH COMMANDS
{}.SH LANGUAGES
The extension of a file gives its language.
{}{}.SH EXIT STATUS
{}.SH ENVIRONMENT
{}.SH EXAMPLES
{}.SH SEE ALSO
The manual is installed in \fIshare/doc/doxa\fR; begin with \fIdocs/tutorial.md\fR there.
)",
                     version(), synopsis, commands, languages, roff_flags(), statuses,
                     roff_entry("NO_COLOR", "turns colour off"), examples);
}

}  // namespace doxa
