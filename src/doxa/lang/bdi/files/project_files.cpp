#include "doxa/lang/bdi/files/project_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "doxa/base/scanner.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/environment/loader.hpp"
#include "doxa/lang/bdi/files/properties_file.hpp"
#include "doxa/lang/bdi/mcapl/loader.hpp"

namespace doxa::bdi {
namespace {

/// Those that MCAPL's own classes read, with # for the number of an agent.
constexpr std::string_view mcapl_keys[] = {"env",
                                           "mas.file",
                                           "mas.builder",
                                           "mas.agent.#.file",
                                           "mas.agent.#.builder",
                                           "mas.agent.#.name",
                                           "ail.store_sent_messages",
                                           "ajpf.transition_every_reasoning_cycle",
                                           "ajpf.record",
                                           "ajpf.replay",
                                           "ajpf.replay.file",
                                           "goal.launchpolicy.entity.launch",
                                           "log.format",
                                           "log.severe",
                                           "log.warning",
                                           "log.info",
                                           "log.fine",
                                           "log.finer",
                                           "log.finest",
                                           "tracing.enabled",
                                           "tracing.directory",
                                           "tracing.descriptions",
                                           "pretty",
                                           "suppress_version"};

/// Each of those, with the first number in `key` in place of #.
std::vector<std::string> mcapl_keys_like(std::string_view key) {
  const std::string_view from = key.substr(std::min(key.find_first_of("0123456789"), key.size()));
  const std::string_view number = from.empty() ? "1" : from.substr(0, match_integer(from));
  std::vector<std::string> keys;
  for (const std::string_view known : mcapl_keys) {
    std::string& spelt = keys.emplace_back(known);
    if (const std::size_t mark = spelt.find('#'); mark != std::string::npos) {
      spelt.replace(mark, 1, number);
    }
  }
  return keys;
}

/// These two classes do nothing but what the system does without an environment.
bool is_default_class(const std::string& name) {
  return name == "ail.mas.DefaultEnvironment" || name == "goal.mas.GoalEnvironment";
}

bool names_java(const std::string& name) {
  return !is_default_class(name) && extension_of(name) != ".env";
}

class AilLoader {
 public:
  AilLoader(const Source& source, const LoadRequest& request, Setup& setup)
      : source_(source), request_(request), setup_(setup), settings_(read_settings(source)) {}

  void load() {
    for (const auto& [key, setting] : settings_) {
      setup_.settings[key] = setting.value;
    }
    if (take("mas.file") != nullptr) {
      load_agents("mas");
    }
    for (int number = 1; take(fmt::format("mas.agent.{}.file", number)) != nullptr; ++number) {
      load_agent(fmt::format("mas.agent.{}", number));
    }
    if (!has_agents_) {
      throw InputError(source_.at(0), "this file names no agents",
                       "set mas.file, or mas.agent.1.file, mas.agent.2.file and so on");
    }
    load_groups();
    if (const Setting* environment = take("env")) {
      if (names_java(environment->value) && !request_.flags.contains("--env")) {
        mcapl::load_java_environment(environment->value, environment->location, request_, setup_);
      } else {
        load_environment(environment->value, environment->location, request_, setup_);
      }
    }
    warn_of_ignored_keys();
  }

 private:
  const Setting* take(const std::string& key) {
    taken_.insert(key);
    const auto found = settings_.find(key);
    return found == settings_.end() ? nullptr : &found->second;
  }

  static const AgentLanguage& language_of(const Setting& file, const Setting* builder) {
    std::vector<std::string> known_builders;
    for (const AgentLanguage& language : agent_languages()) {
      if (builder != nullptr ? contains(language.builders, builder->value)
                             : contains(language.extensions, extension_of(file.value))) {
        return language;
      }
      append_all(known_builders, language.builders);
    }
    if (builder == nullptr) {
      throw InputError(file.location, "the language of this file is not known from its extension",
                       "name its builder, such as gwendolen.GwendolenAgentBuilder");
    }
    throw InputError(
        Diag::Unsupported, builder->location,
        fmt::format("doxa has no agent language with the builder '{}'", builder->value),
        did_you_mean(builder->value, known_builders));
  }

  void load_agents(const std::string& prefix) {
    const Setting& file = *take(prefix + ".file");
    const AgentLanguage& language = language_of(file, take(prefix + ".builder"));
    language.load(find_file(file.value, file.location, request_.sources), request_, setup_);
    has_agents_ = true;
  }

  void load_agent(const std::string& prefix) {
    const std::size_t first = setup_.members.size();
    setup_.reads_one_agent = true;
    load_agents(prefix);
    const Setting* name = take(prefix + ".name");
    if (setup_.members.size() == first) {
      return;  // Its errors have been reported.
    }
    const Location& file = take(prefix + ".file")->location;
    if (setup_.members.size() > first + 1) {
      request_.diagnostics.warning(Diag::Ignored, file, "only the first agent of this file is used",
                                   "name the file in mas.file to use them all");
      setup_.members.resize(first + 1);
    }
    setup_.members.back().location = name != nullptr ? name->location : file;
    if (name != nullptr) {
      setup_.members.back().name = name->value;
    }
  }

  void load_groups() {
    constexpr std::string_view prefix = "mas.group.";
    std::vector<Group> groups;
    for (const auto& [key, setting] : settings_) {
      if (key.starts_with(prefix)) {
        const auto name_at = [](const Location& member) { return std::string(member.text()); };
        groups.push_back(
            {key.substr(prefix.size()), transformed(setting.parts(), name_at), take(key)->key});
      }
    }
    std::ranges::sort(groups, {}, [](const Group& group) { return group.location.offset; });
    append_all(setup_.groups, groups);
  }

  void warn_of_ignored_keys() {
    Diagnostics& diagnostics = request_.diagnostics;
    for (const auto& [key, setting] : settings_) {
      if (taken_.contains(key)) {
        continue;
      }
      if (!contains(mcapl_keys_like(key), key)) {
        setup_.foreign_keys.push_back(setting.key);
      } else if (key.starts_with("mas.")) {
        diagnostics.warning(
            Diag::Ignored, setting.key, fmt::format("{} is ignored", key),
            "agents have a file, a builder and a name, and are numbered from 1 without gaps");
      } else if (key == "ajpf.transition_every_reasoning_cycle" && setting.value != "true") {
        diagnostics.warning(Diag::Ignored, setting.key,
                            "doxa observes every step, whatever this says",
                            "with it, AJPF can miss a belief that is held only briefly");
      } else if (key == "ajpf.replay" && setting.value == "true") {
        diagnostics.warning(Diag::Ignored, setting.key,
                            "doxa does not follow AJPF's recorded choices",
                            "doxa replay re-executes a saved result");
      }
    }
  }

  const Source& source_;
  const LoadRequest& request_;
  Setup& setup_;
  std::map<std::string, Setting> settings_;
  std::set<std::string> taken_;
  bool has_agents_ = false;
};

/// A leading ${name} stands for a folder at or above the .jpf file, where find_file() looks anyway.
const Source& find_jpf_argument(const Location& argument, Sources& sources) {
  std::string_view path = argument.text();
  if (path.starts_with("${") && path.find('}') != std::string_view::npos) {
    path.remove_prefix(path.find('}') + 1);
    path.remove_prefix(path.starts_with('/') ? 1 : 0);
  }
  return find_file(std::string(path), argument, sources);
}

}  // namespace

void load_environment(const std::string& name, const Location& named_at, const LoadRequest& request,
                      Setup& setup) {
  if (request.flags.contains("--env") || is_default_class(name)) {
    return;
  }
  if (extension_of(name) != ".env") {
    throw InputError(Diag::Unsupported, named_at,
                     fmt::format("doxa cannot run the Java environment {}", name),
                     "describe it in an .env file (see docs/environments.md), and name that file "
                     "here or with --env");
  }
  env::load(find_file(name, named_at, request.sources), request, setup);
}

void load_ail(const Source& source, const LoadRequest& request, Setup& setup) {
  AilLoader(source, request, setup).load();
}

void refuse_misspelt_keys(const Setup& setup, Diagnostics& diagnostics) {
  for (const Location& where : setup.foreign_keys) {
    const std::string key(where.text());
    // MCAPL's own examples disable a line with two slashes.
    if (setup.parameters.contains(key) || key.starts_with("//")) {
      continue;
    }
    std::vector<std::string> known = mcapl_keys_like(key);
    append_all(known, setup.parameters);
    const auto meant = std::ranges::find_if(
        known, [&](const std::string& name) { return is_slip_for(key, name); });
    const bool means_env = key == "environment" || is_slip_for(key, "environment");
    if (meant != known.end() || means_env || key.starts_with("mas.")) {
      diagnostics.error(Diag::UnknownName, where, fmt::format("there is no key '{}'", key),
                        means_env              ? "did you mean 'env'?"
                        : meant != known.end() ? fmt::format("did you mean '{}'?", *meant)
                                               : "an agent has a file, a builder and a name");
    }
  }
}

void load_jpf(const Source& source, const LoadRequest& request, Setup& setup) {
  const std::map<std::string, Setting> settings = read_settings(source);
  const auto target = settings.find("target");
  if (target != settings.end() && target->second.value != "ail.util.AJPF_w_AIL") {
    throw InputError(Diag::Unsupported, target->second.location,
                     fmt::format("doxa cannot run the Java program {}", target->second.value),
                     "the target of a .jpf file must be ail.util.AJPF_w_AIL");
  }
  const auto found = settings.find("target.args");
  const std::vector<Location> arguments =
      found == settings.end() ? std::vector<Location>() : found->second.parts();
  if (arguments.size() != 3) {
    throw InputError(Diag::Syntax, found == settings.end() ? source.at(0) : found->second.location,
                     "expected target.args = SYSTEM.ail,PROPERTIES.psl,KEY");
  }
  setup.keeps_ajpf_conventions = true;
  load_ail(find_jpf_argument(arguments[0], request.sources), request, setup);
  setup.property_file = &find_jpf_argument(arguments[1], request.sources);
  setup.property_key = arguments[2];

  const auto exports = settings.find("ajpf.model_only");
  if (exports != settings.end() && exports->second.value == "true") {
    request.diagnostics.warning(Diag::Ignored, exports->second.key,
                                "doxa checks the property, and writes no model",
                                "doxa export writes the state graph");
  }
}

}  // namespace doxa::bdi
