#include "doxa/lang/bdi/language.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/base/whole_number.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/language.hpp"
#include "doxa/lang/bdi/environment/loader.hpp"
#include "doxa/lang/bdi/files/project_files.hpp"
#include "doxa/lang/bdi/folding.hpp"
#include "doxa/lang/bdi/goal/language.hpp"
#include "doxa/lang/bdi/gwendolen/language.hpp"
#include "doxa/lang/bdi/mcapl/loader.hpp"
#include "doxa/lang/bdi/plugin.hpp"

namespace doxa::bdi {
namespace {

/// The table of agent languages. A new language adds its row here, and changes nothing else.
constexpr AgentLanguage (*language_rows[])() = {
    gwendolen::language,
    agentspeak::language,
    goal::language,
    gwendolen::eass_language,
};

std::vector<AgentLanguage>& language_table() {
  static std::vector<AgentLanguage> table =
      transformed(language_rows, [](const auto row) { return row(); });
  return table;
}

using Loader = void (*)(const Source&, const LoadRequest&, Setup&);

std::vector<LanguageFlag> all_flags() {
  std::vector<LanguageFlag> flags = {
      {"--scheduler", true,
       "which agent moves next: free (the default), on-change (AJPF's) or round-robin"},
      {.name = "--ajpf",
       .help = "keep AJPF's conventions under any scheduler, as a .jpf file does",
       .implied_up_to_schema = 1},
      {.name = whole_stacks_flag,
       .help = "keep every frame that a loop of tail calls leaves behind",
       .implied_up_to_schema = 1},
      {"--fair", false, "count only the runs in which no agent that is awake waits for ever"},
      {"--env", true, "an .env or .java file, in place of the environment that the model names"},
      {"--max-stack", true,
       "the most frames in an intention; also intentions, and unread messages"},
      {"--max-query-steps", true, "the most steps that one query of the beliefs may take"},
  };
  for (const AgentLanguage& language : agent_languages()) {
    append_all(flags, language.flags);
  }
  return flags;
}

void apply_flags(const LoadRequest& request, Setup& setup) {
  const auto is_eass = [](const Member& member) {
    const std::optional<McaplClass> own = member.agent->traits().mcapl_class;
    return own == McaplClass::Eass || own == McaplClass::AbstractionEngine;
  };
  if (const auto file = request.flags.find("--env"); file == request.flags.end()) {
    if (!setup.settings.contains("env") && !setup.members.empty() &&
        std::ranges::all_of(setup.members, is_eass)) {
      mcapl::load_java_environment("eass.mas.DefaultEASSEnvironment", request.source.at(0), request,
                                   setup);
    }
  } else if (extension_of(file->second) == ".java") {
    mcapl::load_java_environment(file->second, {}, request, setup);
  } else {
    env::load(request.sources.read(file->second), request, setup);
  }
  for (const auto& [key, value] : request.parameters) {
    if (!setup.parameters.contains(key) && !request.diagnostics.has_errors()) {
      const std::string meant =
          did_you_mean(key, std::vector(setup.parameters.begin(), setup.parameters.end()));
      throw InputError(
          Diag::UnknownName, {}, fmt::format("this model has no parameter '{}'", key),
          !meant.empty()
              ? meant
              : "parameters are declared in an .env file, or as in 'robot #n' in a .mas2j file");
    }
  }
  if (const auto name = request.flags.find("--scheduler"); name != request.flags.end()) {
    setup.scheduler = scheduler_named(name->second, {});
    setup.keeps_ajpf_conventions =
        setup.keeps_ajpf_conventions && setup.scheduler != Scheduler::Free;
  }
  setup.keeps_ajpf_conventions = setup.keeps_ajpf_conventions || request.flags.contains("--ajpf");
  setup.fair = request.flags.contains("--fair");
  setup.bounds.stack = count_flag(request, "--max-stack", setup.bounds.stack);
  setup.bounds.query_steps = count_flag(request, "--max-query-steps", setup.bounds.query_steps);
}

std::vector<std::unique_ptr<Model>> load_system(const LoadRequest& request, Loader loader) {
  // With --lang gwendolen, an .ail or .jpf file still means what it always does.
  const std::string extension = extension_of(request.source.name());
  if (extension == ".ail" || extension == ".jpf") {
    loader = extension == ".ail" ? load_ail : load_jpf;
  }
  std::vector<std::unique_ptr<Model>> models;
  try {
    const Diagnostics earlier = request.diagnostics;
    const auto trial = std::make_shared<Trial>();
    do {
      models.clear();
      request.diagnostics = earlier;
      Setup setup{.trial = trial};
      loader(request.source, request, setup);
      apply_flags(request, setup);
      refuse_misspelt_keys(setup, request.diagnostics);
      if (!request.diagnostics.has_errors()) {
        models.push_back(make_model(std::move(setup), request.diagnostics));
      }
    } while (!request.diagnostics.has_errors() && trial->uses_up(*models.front()));
  } catch (const Fault& fault) {
    const Hazard& hazard = fault.hazard();
    throw InputError(hazard.kind == Hazard::Kind::Cutoff ? Diag::Limit : Diag::Invalid,
                     hazard.location.source != nullptr ? hazard.location : request.source.at(0),
                     hazard.message, hazard.hint);
  }
  return models;
}

template <std::size_t... Rows>
std::vector<Language> languages_of_rows(std::index_sequence<Rows...> /*rows*/) {
  return {Language{agent_languages()[Rows].name, agent_languages()[Rows].extensions, all_flags(),
                   [](const LoadRequest& request) {
                     return load_system(request, agent_languages()[Rows].load);
                   }}...};
}

}  // namespace

std::uint64_t count_flag(const LoadRequest& request, const std::string& flag, std::uint64_t usual,
                         std::uint64_t largest) {
  const auto found = request.flags.find(flag);
  return found == request.flags.end()
             ? usual
             : static_cast<std::uint64_t>(
                   whole_number(flag, found->second, 1, static_cast<std::int64_t>(largest)));
}

std::string name_of(Scheduler scheduler) {
  constexpr const char* names[] = {"on-change", "round-robin", "free"};
  return names[static_cast<int>(scheduler)];
}

Scheduler scheduler_named(std::string name, const Location& where) {
  const std::string written = name;
  std::ranges::replace(name, '_', '-');
  for (const Scheduler scheduler : {Scheduler::OnChange, Scheduler::RoundRobin, Scheduler::Free}) {
    if (name == name_of(scheduler)) {
      return scheduler;
    }
  }
  throw InputError(Diag::UnknownName, where,
                   fmt::format("there is no scheduler called '{}'", written),
                   "the schedulers are on-change, free and round-robin");
}

std::span<const AgentLanguage> agent_languages() {
  return language_table();
}

void add_agent_language(AgentLanguage language) {
  language_table().push_back(std::move(language));
}

std::vector<Language> languages() {
  std::vector<Language> all =
      languages_of_rows(std::make_index_sequence<std::size(language_rows)>());
  all.push_back({"ail", {".ail"}, all_flags(), [](const LoadRequest& request) {
                   return load_system(request, load_ail);
                 }});
  all.push_back({"jpf", {".jpf"}, all_flags(), [](const LoadRequest& request) {
                   return load_system(request, load_jpf);
                 }});
  for (Language& language : all) {
    language.property_extension = ".psl";
  }
  return all;
}

}  // namespace doxa::bdi
