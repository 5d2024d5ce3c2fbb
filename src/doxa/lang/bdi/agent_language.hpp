#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "doxa/lang/bdi/setup.hpp"

namespace doxa::bdi {

/// One row of the table of agent languages, which is in language.cpp. A row makes its files
/// loadable both by themselves and from an .ail file.
struct AgentLanguage {
  std::string name;  ///< For --lang.
  std::vector<std::string> extensions;
  /// MCAPL's builder classes, by which an .ail file names the language.
  std::vector<std::string> builders;
  /// Its own flags. Those of the layer go with every language.
  std::vector<LanguageFlag> flags;
  /// Adds the agents in `source` to the setup. A project file may also add groups, or call
  /// load_environment(). Reports to the request's diagnostics, or throws InputError.
  void (*load)(const Source& source, const LoadRequest& request, Setup& setup) = nullptr;
};

std::span<const AgentLanguage> agent_languages();

/// Gives the setup the environment that a project file names: an .env file, found as find_file()
/// does, or MCAPL's default class. Any other Java class is an error. The flag --env overrides it.
/// Call it after the agents have been added.
void load_environment(const std::string& name, const Location& named_at, const LoadRequest& request,
                      Setup& setup);

/// The value of the parameter that a project file names as a number of agents. It comes from the
/// command line, an .ail file, or the default in the .env file. `environment` is where the project
/// names that, if it does. Reports to the request's diagnostics.
std::int64_t size_parameter(const Location& name, const Location& environment,
                            const LoadRequest& request, Setup& setup);

/// The number of copies of `robot #written`. The command line can change it, as in robot=2, unless
/// the environment has a parameter of that name; verdicts then have that scope.
std::int64_t declared_size(const Location& name, std::int64_t written, const Location& environment,
                           const LoadRequest& request, Setup& setup);

/// The value of a flag that takes a whole number from 1 to `largest`. Throws InputError.
std::uint64_t count_flag(const LoadRequest& request, const std::string& flag, std::uint64_t usual,
                         std::uint64_t largest = 4'000'000'000);

/// The folder of the file that names another, each folder above it, the working folder, $AJPF_HOME
/// and $HOME.
std::vector<std::filesystem::path> search_folders(const Location& named_at);
/// Reads a file that another names, from the first of those folders that has it. Throws InputError.
const Source& find_file(const std::string& path, const Location& named_at, Sources& sources);

/// In lower case, with its dot; empty if there is none.
std::string extension_of(const std::string& path);

}  // namespace doxa::bdi
