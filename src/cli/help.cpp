#include "doxa/cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/cli/flags.hpp"

namespace doxa {
namespace {

constexpr std::size_t help_indent = 26;
constexpr std::size_t help_width = 100;

/// A term, and beside it its meaning, wrapped.
std::string help_entry(const std::string& term, std::string_view meaning) {
  std::string text = padded(fmt::format("  {}  ", term), help_indent);
  while (meaning.size() > help_width - help_indent) {
    const std::size_t space = meaning.rfind(' ', help_width - help_indent);
    if (space == std::string_view::npos) {
      break;
    }
    text += fmt::format("{}\n{}", meaning.substr(0, space), padded("", help_indent));
    meaning.remove_prefix(space + 1);
  }
  return fmt::format("{}{}\n", text, meaning);
}

/// The values that a flag takes, where they depend on the command or the build.
std::string choices_of(const FlagSpec& flag, const CommandSpec& command) {
  std::vector<std::string> names;
  if (flag.name == "--format") {
    names.assign(command.formats.begin(), command.formats.end());
  } else if (flag.name == "--lang") {
    for (const Language& language : registered_languages()) {
      names.push_back(language.name);
    }
  } else if (flag.name == "--engine") {
    for (const Engine& engine : registered_engines()) {
      if (command.command == Command::Check || engine.explore != nullptr) {
        names.push_back(engine.name);
      }
    }
  }
  return names.empty() ? "" : fmt::format(": {}", listed(names, "or"));
}

std::string own_flags_help(const CommandSpec& command) {
  std::string text;
  for (const FlagSpec& flag : flag_specs()) {
    const bool lacks_json = flag.name == "--json" && command.command == Command::Export;
    if (flag.applies_to(command.command) && !lacks_json) {
      const std::string alias = flag.alias.empty() ? "" : fmt::format("{}, ", flag.alias);
      text += help_entry(fmt::format("{}{} {}", alias, flag.name, flag.value_name),
                         std::string(flag.help) + choices_of(flag, command));
    }
  }
  return text;
}

std::string language_flags_help(Command command) {
  std::string text;
  for (const Language& language : registered_languages()) {
    std::string entries;
    for (const LanguageFlag& flag : language.flags) {
      const auto own = std::ranges::find(flag_specs(), flag.name, &FlagSpec::name);
      if (own == flag_specs().end() || !own->applies_to(command)) {
        entries += help_entry(flag.name + (flag.takes_value ? " VALUE" : ""), flag.help);
      }
    }
    if (!entries.empty()) {
      text += fmt::format("\nFlags for {}:\n{}", joined(language.extensions, " "), entries);
    }
  }
  return text;
}

}  // namespace

std::string program_help() {
  std::string text =
      "doxa verifies multi-agent systems.\n\n"
      "usage: doxa COMMAND MODEL [NAME=VALUE...] [FLAGS]\n\nCommands:\n";
  for (const CommandSpec& command : command_specs()) {
    text += help_entry(std::string(command.name), command.summary);
  }
  text += "\nLanguages:\n";
  for (const Language& language : registered_languages()) {
    text += help_entry(language.name, joined(language.extensions, " "));
  }
  return text +
         "\nExit status: 0 every requirement holds, 1 one is violated, 2 bad input or usage,\n"
         "3 none is violated but one is unknown, 70 internal error.\n\n"
         "'doxa COMMAND --help' shows a command's flags, with examples.\n";
}

std::string command_help(Command command) {
  const CommandSpec& spec = spec_of(command);
  std::string text = fmt::format("doxa {}: {}.\n\nusage: doxa {} {} [FLAGS]\n\nFlags:\n", spec.name,
                                 spec.summary, spec.name, spec.operands);
  text += own_flags_help(spec) + language_flags_help(command) + "\nExamples:\n";
  for (const std::string_view example : spec.examples) {
    text += fmt::format("  doxa {} {}\n", spec.name, example);
  }
  return text;
}

}  // namespace doxa
