#include "doxa/cli/arguments/invocation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "doxa/api/sweep.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/cli/arguments/dialects.hpp"
#include "doxa/cli/arguments/flags.hpp"
#include "doxa/cli/process/output.hpp"

namespace doxa {
namespace {

constexpr double default_memory_share = 0.8;

std::vector<FlagShape> all_flag_shapes() {
  std::vector<FlagShape> shapes;
  for (const FlagSpec& spec : flag_specs()) {
    if (!contains(shapes, spec.name, &FlagShape::name)) {
      shapes.push_back({std::string(spec.name), std::string(spec.alias), !spec.value_name.empty()});
    }
  }
  for (const Language& language : registered_languages()) {
    for (const LanguageFlag& flag : language.flags) {
      if (!contains(shapes, flag.name, &FlagShape::name)) {
        shapes.push_back({flag.name, "", flag.takes_value});
      }
    }
  }
  return shapes;
}

std::vector<std::string> names_with_values(const std::vector<FlagShape>& shapes) {
  std::vector<std::string> names;
  for (const FlagShape& shape : shapes) {
    if (shape.takes_value) {
      names.push_back(shape.name);
    }
    if (shape.takes_value && !shape.alias.empty()) {
      names.push_back(shape.alias);
    }
  }
  return names;
}

ParsedWords parse_known_words(const std::vector<std::string>& words,
                              const std::vector<FlagShape>& shapes) {
  ParsedWords parsed = parse_words(words, shapes);
  if (parsed.unknown_flags.empty()) {
    return parsed;
  }
  const std::string& word = parsed.unknown_flags.front();
  const std::string name = word.substr(0, word.find('='));
  const std::string hint = did_you_mean(name, transformed(shapes, &FlagShape::name));
  throw usage_error(fmt::format("there is no flag {}", name),
                    hint.empty()
                        ? "'doxa COMMAND --help' lists the flags; a parameter of the model "
                          "is set without dashes, as in n=3"
                        : hint);
}

/// Takes the command off the front of the operands. A file's name there means that there is none.
std::optional<Command> take_command(std::vector<std::string>& operands, Invocation& invocation) {
  if (!operands.empty() && operands.front() == "help") {
    invocation.wants_help = true;
    operands.erase(operands.begin());
  }
  if (operands.empty() || operands.front().find_first_of("./=") != std::string::npos) {
    return std::nullopt;
  }
  const std::string word = operands.front();
  operands.erase(operands.begin());
  std::vector<std::string> names;
  for (const CommandSpec& spec : command_specs()) {
    if (spec.name == word) {
      return spec.command;
    }
    names.emplace_back(spec.name);
  }
  const std::string hint = did_you_mean(word, names);
  throw usage_error(fmt::format("there is no command '{}'", word),
                    hint.empty() ? fmt::format("the commands are {}", listed(names)) : hint);
}

bool is_language_flag(const std::string& name) {
  return std::ranges::any_of(registered_languages(), [&](const Language& language) {
    return contains(language.flags, name, &LanguageFlag::name);
  });
}

void apply_flag(const GivenFlag& flag, Command command, Invocation& invocation) {
  if (const FlagSpec* spec = find_flag(flag.name, command)) {
    spec->apply(flag, invocation);
    return;
  }
  if (command == Command::Examples) {
    throw usage_error(fmt::format("{} does not apply to 'doxa examples'", flag.name));
  }
  if (is_language_flag(flag.name)) {
    // Of --fair and --no-fair, the later one counts.
    std::map<std::string, std::string>& flags = invocation.model.inputs.flags;
    flags.erase(flag.name.starts_with("--no-") ? "--" + flag.name.substr(5)
                                               : "--no-" + flag.name.substr(2));
    flags[flag.name] = flag.value;
    return;
  }
  const auto spec = std::ranges::find(flag_specs(), flag.name, &FlagSpec::name);
  const std::vector<std::string> commands =
      transformed(spec->commands, [](Command other) { return std::string(spec_of(other).name); });
  throw usage_error(fmt::format("{} does not apply to 'doxa {}'", flag.name, spec_of(command).name),
                    fmt::format("it goes with {}", listed(commands)));
}

/// NAME=VALUE, where NAME is a plain word: "runs/n=3.can" is a file.
bool is_parameter(const std::string& operand) {
  const std::size_t equals = operand.find('=');
  const auto is_word_character = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return equals != std::string::npos && equals > 0 &&
         std::ranges::all_of(operand.substr(0, equals), is_word_character);
}

void add_parameter(const std::string& operand, Inputs& inputs) {
  const std::size_t equals = operand.find('=');
  const std::string name = operand.substr(0, equals);
  if (equals + 1 == operand.size()) {
    throw usage_error(fmt::format("the parameter '{}' needs a value", name));
  }
  if (!inputs.parameters.emplace(name, operand.substr(equals + 1)).second) {
    throw usage_error(fmt::format("the parameter '{}' is given twice", name));
  }
}

void take_operands(const std::vector<std::string>& operands, Invocation& invocation) {
  std::vector<std::string> files;
  for (const std::string& operand : operands) {
    if (is_parameter(operand)) {
      add_parameter(operand, invocation.model.inputs);
    } else {
      files.push_back(operand);
    }
  }
  const CommandSpec& spec = spec_of(*invocation.command);
  const std::string usage = fmt::format("usage: doxa {} {} [FLAGS]", spec.name, spec.operands);
  const std::size_t wanted = spec.command == Command::Replay ? 2 : 1;
  if (files.size() < wanted) {
    throw usage_error(files.empty() ? "no model is named" : "no saved result is named", usage);
  }
  invocation.model.path = files.front();
  if (files.size() > wanted) {
    throw InputError(Diag::ExtraFile, {}, fmt::format("'{}' is one file too many", files[wanted]),
                     usage + "; a file of properties follows -p");
  }
  invocation.saved_path = wanted == 2 ? files.back() : "";
}

void take_example_name(const std::vector<std::string>& operands, Invocation& invocation) {
  if (operands.size() > 1) {
    throw usage_error("'doxa examples' copies one example at a time");
  }
  if (operands.empty() && !invocation.output_path.empty()) {
    throw usage_error("no example is named", "usage: doxa examples NAME -o FOLDER");
  }
  invocation.model.path = operands.empty() ? "" : operands.front();
}

void check_sweep(const Invocation& invocation) {
  if (sweep_points(invocation.model.inputs.parameters).front().empty()) {
    return;
  }
  const std::pair<bool, std::string_view> obstacles[] = {
      {invocation.command == Command::Export, "'doxa export'"},
      {invocation.command == Command::Run && invocation.runs == 0, "'doxa run' without --runs"},
      {invocation.format == "mcmas", "--format mcmas"},
      {!invocation.strategy_path.empty(), "--save-strategy"},
      {!invocation.model.inputs.follow.empty(), "--follow"}};
  for (const auto& [applies, name] : obstacles) {
    if (applies) {
      throw usage_error(fmt::format("{} takes no range of values", name),
                        "give each parameter one value");
    }
  }
}

void check_format(const Invocation& invocation) {
  const CommandSpec& spec = spec_of(*invocation.command);
  const std::vector<std::string> formats(spec.formats.begin(), spec.formats.end());
  if (!invocation.format.empty() && !contains(formats, invocation.format)) {
    throw usage_error(fmt::format("'doxa {}' has no format '{}'", spec.name, invocation.format),
                      fmt::format("--format takes {}", listed(formats, "or")));
  }
}

void check_run_modes(const Invocation& invocation) {
  const bool estimates = invocation.runs > 0;
  if (int{estimates} + int{invocation.traces > 0} + int{invocation.interactive} > 1) {
    throw usage_error("only one of --runs, --simulate and --interactive can be given");
  }
  if (estimates && invocation.steps == 0) {
    throw usage_error("--runs needs runs that end", "give --steps a number above 0");
  }
  if (invocation.interactive && (invocation.format == "json" || !invocation.output_path.empty())) {
    throw usage_error("--interactive goes with neither --json nor --output");
  }
}

void check_report_path(const Invocation& invocation) {
  const std::filesystem::path page = invocation.report_path;
  if (page.empty()) {
    return;
  }
  if (invocation.interactive) {
    throw usage_error("--interactive does not go with --report");
  }
  for (const std::string& other : {invocation.output_path, invocation.strategy_path}) {
    if (page.lexically_normal() == std::filesystem::path(other).lexically_normal() ||
        is_same_file(page, other)) {
      throw usage_error(fmt::format("the report would overwrite the output '{}'", other));
    }
  }
}

}  // namespace

void parse_invocation(std::vector<std::string> words, Invocation& invocation) {
  // Even a command line that is refused is answered in the format that it asks for.
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    for (const std::string format : {"json", "junit"}) {
      if (words[i] == "--format=" + format || (format == "json" && words[i] == "--json") ||
          (i > 0 && words[i - 1] == "--format" && words[i] == format)) {
        invocation.format = format;
      }
    }
  }
  const std::vector<FlagShape> shapes = all_flag_shapes();
  const std::optional<Command> implied =
      translate_dialects(words, names_with_values(shapes), invocation.notes);
  ParsedWords parsed = parse_known_words(words, shapes);

  const std::optional<Command> named = take_command(parsed.operands, invocation);
  const bool simulates = implied == Command::Run && named == Command::Check;
  const Command command =
      simulates ? Command::Run : named.value_or(implied.value_or(Command::Check));
  if (named || implied || !parsed.operands.empty()) {
    invocation.command = command;
  }
  invocation.check.engine_options.threads = available_cores();
  for (const GivenFlag& flag : parsed.flags) {
    apply_flag(flag, command, invocation);
  }
  if (invocation.wants_help || invocation.wants_version) {
    return;
  }
  invocation.command = command;
  if (command == Command::Examples) {
    take_example_name(parsed.operands, invocation);
    return;
  }
  take_operands(parsed.operands, invocation);
  check_format(invocation);
  check_run_modes(invocation);
  check_report_path(invocation);
  check_sweep(invocation);
  invocation.model.inputs.run_length = invocation.steps.value_or(0);
  if (invocation.format == "mcmas") {
    // MCMAS's status says nothing of these, so no time is spent on seeking them.
    invocation.check.engine_options.allowed = {true, true, true};
  }
  // --simulate is SLiVER's spelling.
  invocation.style.native_form =
      invocation.format == "sliver" || (invocation.format.empty() && invocation.traces > 0);
  if (invocation.limits.bytes == 0) {
    invocation.limits.bytes =
        static_cast<std::uint64_t>(default_memory_share * static_cast<double>(available_bytes()));
  }
}

}  // namespace doxa
