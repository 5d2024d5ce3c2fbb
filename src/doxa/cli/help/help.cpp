#include "doxa/cli/help/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "doxa/base/vectors.hpp"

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
std::vector<std::string> choices_of(const FlagSpec& flag, const CommandSpec& command) {
  std::vector<std::string> names;
  if (flag.name == "--format") {
    names.assign(command.formats.begin(), command.formats.end());
  } else if (flag.name == "--lang") {
    names = transformed(registered_languages(), &Language::name);
  } else if (flag.name == "--engine") {
    names.emplace_back("auto");
    for (const Engine& engine : registered_engines()) {
      if (command.command == Command::Check || engine.explore != nullptr) {
        names.push_back(engine.name);
      }
    }
  }
  return names;
}

/// Languages that take the very same flags are listed together.
void add_language_flags(std::vector<FlagHelp>& flags, Command command) {
  std::vector<std::pair<std::vector<FlagHelp>, std::vector<std::string>>> groups;
  for (const Language& language : registered_languages()) {
    std::vector<FlagHelp> own;
    for (const LanguageFlag& flag : language.flags) {
      if (find_flag(flag.name, command) == nullptr) {
        own.push_back({flag.name, "", flag.takes_value ? "VALUE" : "", flag.help});
      }
    }
    auto group = std::ranges::find(groups, own, &decltype(groups)::value_type::first);
    if (group == groups.end()) {
      group = groups.insert(group, {own, {}});
    }
    group->second.push_back(joined(language.extensions, " "));
  }
  for (auto& [own, extensions] : groups) {
    for (FlagHelp& flag : own) {
      flag.extensions = joined(extensions, " ");
      flags.push_back(std::move(flag));
    }
  }
}

}  // namespace

std::string FlagHelp::usage() const {
  return fmt::format("{}{}{}", alias.empty() ? "" : alias + ", ", name,
                     value_name.empty() ? "" : ' ' + value_name);
}

std::string FlagHelp::meaning_with_choices() const {
  return choices.empty() ? meaning : fmt::format("{}: {}", meaning, listed(choices, "or"));
}

std::vector<FlagHelp> flags_of(const CommandSpec& command) {
  std::vector<FlagHelp> flags;
  for (const FlagSpec& flag : flag_specs()) {
    const bool lacks_json = flag.name == "--json" && command.command == Command::Export;
    if (flag.applies_to(command.command) && !lacks_json) {
      flags.push_back({std::string(flag.name), std::string(flag.alias),
                       std::string(flag.value_name), std::string(flag.help),
                       choices_of(flag, command)});
    }
  }
  if (command.command != Command::Examples) {
    add_language_flags(flags, command.command);
  }
  return flags;
}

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
  text += "\nExit status:\n";
  for (const auto& [status, meaning] : exit_statuses()) {
    text += help_entry(std::to_string(status), meaning);
  }
  return text +
         "\nTo begin:\n  doxa examples uav.can\n  doxa check uav.can\n\n"
         "'doxa COMMAND --help' shows a command's flags, with examples.\n";
}

std::string command_help(Command command) {
  const CommandSpec& spec = spec_of(command);
  std::string text =
      fmt::format("doxa {}: {}.\n\nusage: doxa {} {} [FLAGS]\n\nExamples{}:\n", spec.name,
                  spec.summary, spec.name, spec.operands,
                  command == Command::Examples ? "" : " ('doxa examples NAME' gets their models)");
  for (const ExampleUse& example : spec.examples) {
    text += fmt::format("  # {}\n  doxa {}{}{}\n", example.purpose, spec.name,
                        example.arguments.empty() ? "" : " ", example.arguments);
  }
  text += "\nFlags:\n";
  std::string extensions;
  for (const FlagHelp& flag : flags_of(spec)) {
    if (flag.extensions != extensions) {
      extensions = flag.extensions;
      text += fmt::format("\nFlags for {}:\n", extensions);
    }
    text += help_entry(flag.usage(), flag.meaning_with_choices());
  }
  return text;
}

std::string help_in_format(const std::string& format, std::optional<Command> command) {
  static const std::map<std::string, std::string (*)()> writers = {{"man", man_page},
                                                                   {"bash", bash_completion},
                                                                   {"zsh", zsh_completion},
                                                                   {"fish", fish_completion}};
  if (const auto writer = writers.find(format); writer != writers.end()) {
    return writer->second();
  }
  // With a command, --help may have been added to any command line.
  if (command) {
    return command_help(*command);
  }
  if (!format.empty() && format != "text") {
    throw usage_error(fmt::format("'doxa help' has no format '{}'", format),
                      "--format takes text, man, bash, zsh or fish");
  }
  return program_help();
}

}  // namespace doxa
