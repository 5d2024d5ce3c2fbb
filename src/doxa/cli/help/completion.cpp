
#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/cli/help/help.hpp"

namespace doxa {
namespace {

/// Languages may share a flag's name, and a shell wants it once.
std::vector<FlagHelp> distinct_flags_of(const CommandSpec& command) {
  std::vector<FlagHelp> flags;
  for (const FlagHelp& flag : flags_of(command)) {
    if (!contains(flags, flag.name, &FlagHelp::name)) {
      flags.push_back(flag);
    }
  }
  return flags;
}

bool takes_path(const FlagHelp& flag) {
  return flag.value_name.starts_with("FILE") || flag.value_name == "FOLDER" ||
         flag.value_name == "VALUE";
}

/// In single quotes, which all three shells read alike. `special` characters get a backslash.
std::string shell_quoted(std::string_view text, std::string_view special = {}) {
  std::string quoted = "'";
  for (const char character : text) {
    quoted += special.find(character) == std::string_view::npos ? "" : "\\";
    quoted += character == '\'' ? std::string("'\\''") : std::string(1, character);
  }
  return quoted + '\'';
}

constexpr std::string_view example_names_command =
    "doxa examples 2>/dev/null | awk '/^  / { print $1 }'";

std::string bash_case(const CommandSpec& command) {
  std::vector<std::string> names;
  std::string values;
  for (const FlagHelp& flag : distinct_flags_of(command)) {
    names.push_back(flag.name);
    const std::string pattern = flag.alias.empty() ? flag.name : flag.alias + " | " + flag.name;
    if (takes_path(flag)) {
      values += fmt::format("        {}) return ;;\n", pattern);
    } else if (!flag.value_name.empty()) {
      values += fmt::format("        {}) words={} ;;\n", pattern,
                            shell_quoted(joined(flag.choices, " ")));
    }
  }
  const std::string operand = command.command == Command::Examples
                                  ? fmt::format("words=$({})", example_names_command)
                                  : "return";
  return fmt::format(R"(    {})
      case $previous in
{}        *) if [[ $current == -* ]]; then words={}; else {}; fi ;;
      esac
      ;;
)",
                     command.name, values, shell_quoted(joined(names, " ")), operand);
}

std::string zsh_case(const CommandSpec& command) {
  std::string text = fmt::format("  {})\n    _arguments", command.name);
  for (const FlagHelp& flag : distinct_flags_of(command)) {
    std::string action = takes_path(flag) ? "_files" : " ";
    action = flag.choices.empty() ? action : fmt::format("({})", joined(flag.choices, " "));
    const std::string value =
        flag.value_name.empty() ? "" : fmt::format(":{}:{}", flag.value_name, action);
    for (const std::string& name : {flag.alias, flag.name}) {
      if (!name.empty()) {
        text +=
            fmt::format(" \\\n      '*{}['{}']{}'", name, shell_quoted(flag.meaning, "[]:"), value);
      }
    }
  }
  const std::string operand =
      command.command == Command::Examples
          ? fmt::format("\"1:example:($({} | xargs))\"", example_names_command)
          : "'*:file:_files'";
  return fmt::format("{} \\\n      {}\n    ;;\n", text, operand);
}

std::string fish_line(const CommandSpec& command, const FlagHelp& flag) {
  std::string line = fmt::format("complete -c doxa -n '__fish_seen_subcommand_from {}' -l {}",
                                 command.name, flag.name.substr(2));
  line += flag.alias.empty() ? "" : " -s " + flag.alias.substr(1);
  if (!flag.value_name.empty()) {
    line += takes_path(flag) ? " -r" : " -x";
  }
  line += flag.choices.empty() ? "" : " -a " + shell_quoted(joined(flag.choices, " "));
  return fmt::format("{} -d {}\n", line, shell_quoted(flag.meaning));
}

}  // namespace

std::string bash_completion() {
  std::vector<std::string> names;
  std::string cases;
  for (const CommandSpec& command : command_specs()) {
    names.emplace_back(command.name);
    cases += bash_case(command);
  }
  return fmt::format(
      R"script(# Written by 'doxa help --format bash'. Where it offers nothing, bash completes file names.
_doxa() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words
  case $( ((COMP_CWORD > 1)) && echo "${{COMP_WORDS[1]}}") in
{}    '' | help) words='{} help' ;;
    *) return ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _doxa doxa
)script",
      cases, joined(names, " "));
}

std::string zsh_completion() {
  std::string commands;
  std::string cases;
  for (const CommandSpec& command : command_specs()) {
    commands +=
        fmt::format("    {}\n", shell_quoted(fmt::format("{}:{}", command.name, command.summary)));
    cases += zsh_case(command);
  }
  return fmt::format(R"(#compdef doxa
# Written by 'doxa help --format zsh'.
if ((CURRENT == 2)); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}  *) _files ;;
esac
)",
                     commands, cases);
}

std::string fish_completion() {
  std::string text = "# Written by 'doxa help --format fish'.\n";
  for (const CommandSpec& command : command_specs()) {
    text += fmt::format("complete -c doxa -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                        shell_quoted(command.summary));
    for (const FlagHelp& flag : distinct_flags_of(command)) {
      text += fish_line(command, flag);
    }
  }
  return text + fmt::format("complete -c doxa -n '__fish_seen_subcommand_from examples' -f -a {}\n",
                            shell_quoted(fmt::format("({})", example_names_command)));
}

}  // namespace doxa
