#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doxa/cli/arguments/flags.hpp"

namespace doxa {

/// A flag as the help, the man page and the shells' completion show it for one command.
struct FlagHelp {
  std::string name;
  std::string alias;
  std::string value_name;  ///< Empty for a switch.
  std::string meaning;
  std::vector<std::string> choices;  ///< The values that it takes, if they can be listed.
  std::string extensions;            ///< For a language's own flag: that language's.

  std::string usage() const;
  std::string meaning_with_choices() const;
  bool operator==(const FlagHelp&) const = default;
};

/// doxa's own flags, then those of each language.
std::vector<FlagHelp> flags_of(const CommandSpec& command);

std::string program_help();
std::string command_help(Command command);
/// As text, as a man page, or as a shell's completion. Throws InputError for another format.
std::string help_in_format(const std::string& format, std::optional<Command> command);

/// doxa(1), in roff.
std::string man_page();

// Scripts that complete doxa's commands, flags, their values and the names of files.

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();

}  // namespace doxa
