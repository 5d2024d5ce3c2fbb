#include "doxa/lang/labs/language.hpp"

#include <fmt/core.h>

#include "doxa/base/whole_number.hpp"
#include "doxa/lang/labs/model.hpp"

namespace doxa::labs {
namespace {

constexpr Value max_steps = 1'000'000'000;

std::vector<std::unique_ptr<Model>> load_request(const LoadRequest& request) {
  Options options{.round_robin = request.flags.contains("--fair"),
                  .sync = request.flags.contains("--sync")};
  if (const auto steps = request.flags.find("--steps"); steps != request.flags.end()) {
    const Value bound = whole_number("--steps", steps->second, 0, max_steps);
    options.steps = bound > 0 ? std::optional(bound) : std::nullopt;
  } else if (request.run_length > 0) {
    options.steps = static_cast<Value>(std::min<std::uint64_t>(request.run_length, max_steps));
    options.bounds_only_finally = true;
  }
  Externs externs;
  for (const auto& [name, value] : request.parameters) {
    externs.emplace(name.starts_with('_') ? name.substr(1) : name, value);
  }
  std::vector<std::unique_ptr<Model>> models;
  if (auto model = load_model(request.source, std::move(externs), options, request.diagnostics)) {
    models.push_back(std::move(model));
  }
  return models;
}

/// For an error at "p.forks", or at its dot.
std::string dotted_name_hint(const Diagnostic& error) {
  const std::string_view line = error.line_text;
  for (std::size_t start = 0; start < std::min<std::size_t>(error.column, line.size()); ++start) {
    const std::string_view owner = line.substr(
        start, std::max(match_identifier(line.substr(start)), match_integer(line.substr(start))));
    start += owner.size();
    const std::string_view rest = line.substr(std::min(start + 1, line.size()));
    if (!owner.empty() && start + 1 >= error.column && match_identifier(rest) > 0 &&
        line[start] == '.') {
      return fmt::format("write '{} of {}'", rest.substr(0, match_identifier(rest)), owner);
    }
  }
  return {};
}

}  // namespace

std::vector<Language> languages() {
  return {{.name = "labs",
           .extensions = {".labs"},
           .flags = {{"--fair", false, "agents act in strict turns, starting with agent 0"},
                     {"--no-fair", false, "any agent may act next (the default)"},
                     {"--sync", false, "an action sends its stigmergy messages in the same step"},
                     {"--no-sync", false, "each message is a step of its own (the default)"},
                     {"--steps", true, "check runs of this many steps; 0 means no bound"}},
           .load = load_request,
           .hint_for = dotted_name_hint}};
}

}  // namespace doxa::labs
