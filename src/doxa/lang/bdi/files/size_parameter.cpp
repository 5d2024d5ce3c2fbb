#include <fmt/core.h>

#include "doxa/base/limits.hpp"
#include "doxa/base/whole_number.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/environment/loader.hpp"

namespace doxa::bdi {
namespace {

/// The .env file that the system is going to get once it has its agents, or null.
const Source* coming_environment(const Location& named, const LoadRequest& request,
                                 const Setup& setup) {
  if (const auto flag = request.flags.find("--env"); flag != request.flags.end()) {
    return &request.sources.read(flag->second);
  }
  if (const auto key = setup.settings.find("env");
      key != setup.settings.end() && extension_of(key->second) == ".env") {
    return &find_file(key->second, request.source.at(0), request.sources);
  }
  const std::string path(named.source != nullptr ? named.text() : "");
  return extension_of(path) == ".env" ? &find_file(path, named, request.sources) : nullptr;
}

std::string size_text(const Location& name, const Location& environment, const LoadRequest& request,
                      const Setup& setup) {
  const std::string key(name.text());
  for (const auto* values : {&request.parameters, &setup.settings}) {
    if (const auto given = values->find(key); given != values->end()) {
      return given->second;
    }
  }
  const Source* file = coming_environment(environment, request, setup);
  if (const auto usual = file != nullptr ? env::default_of(key, *file) : std::nullopt) {
    return *usual;
  }
  throw InputError(Diag::UnknownName, name, fmt::format("the parameter '{}' has no value", key),
                   fmt::format("add {0}=3 to the command line, or {0}=2..8 to try each size", key));
}

}  // namespace

std::int64_t size_parameter(const Location& name, const Location& environment,
                            const LoadRequest& request, Setup& setup) {
  const std::string key(name.text());
  setup.parameters.insert(key);
  try {
    return setup.numbers[key] =
               whole_number(key, size_text(name, environment, request, setup), 0, max_agents, name);
  } catch (const InputError& error) {
    request.diagnostics.add(error.diagnostic());
    return 1;  // So that the programs are still read, and their errors found.
  }
}

std::int64_t declared_size(const Location& name, std::int64_t written, const Location& environment,
                           const LoadRequest& request, Setup& setup) {
  const std::string key(name.text());
  if (!request.parameters.contains(key)) {
    return written;
  }
  const Source* file = coming_environment(environment, request, setup);
  if (file != nullptr && env::default_of(key, *file)) {
    return written;
  }
  const std::int64_t size = size_parameter(name, environment, request, setup);
  if (size != written) {
    setup.scopes.push_back({Scope::Kind::Capacity, fmt::format("{} of {}", size, key)});
  }
  return size;
}

}  // namespace doxa::bdi
