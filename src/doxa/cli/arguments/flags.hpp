#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "doxa/cli/arguments/invocation.hpp"

namespace doxa {

struct ExampleUse {
  std::string_view purpose;
  std::string_view arguments;  ///< They name only models that `doxa examples` has.
};

struct CommandSpec {
  Command command;
  std::string_view name;
  std::string_view operands;
  std::string_view summary;
  std::vector<std::string_view> formats;  ///< The first is the default.
  std::vector<ExampleUse> examples;
};

/// One of doxa's own flags. Parsing and help both come from this one declaration.
struct FlagSpec {
  std::string_view name;
  std::string_view alias;
  std::string_view value_name;  ///< Empty for a switch.
  std::vector<Command> commands;
  std::string_view help;
  void (*apply)(const GivenFlag& flag, Invocation& invocation);

  bool applies_to(Command command) const;
};

std::span<const CommandSpec> command_specs();
const CommandSpec& spec_of(Command command);
std::span<const FlagSpec> flag_specs();
/// Null if the command has no such flag of doxa's own.
const FlagSpec* find_flag(std::string_view name, Command command);
std::span<const std::pair<int, std::string_view>> exit_statuses();

}  // namespace doxa
