#include "doxa/lang/bdi/mcapl/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "doxa/java/class_path.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/jvm/host.hpp"
#include "doxa/lang/bdi/mcapl/api.hpp"
#include "doxa/lang/bdi/mcapl/java_environment.hpp"

namespace doxa::bdi::mcapl {
namespace {

/// MCAPL's own packages. Its source for them, which a checkout has, runs the agents as well.
constexpr std::string_view modelled_packages[] = {
    "ail.parser.*",       "ail.semantics.*",    "ail.syntax.*",
    "ail.tracing.*",      "ail.util.*",         "ajpf.*",
    "eass.parser.*",      "eass.semantics.*",   "eass.syntax.*",
    "goal.parser.*",      "goal.semantics.*",   "goal.syntax.*",
    "gov.nasa.*",         "gwendolen.parser.*", "gwendolen.semantics.*",
    "gwendolen.syntax.*", "monitor.*"};

bool is_in_api(std::string class_name) {
  std::ranges::replace(class_name, '.', '/');
  return contains(api_library().files, class_name + ".java", &java::LibraryFile::path);
}

std::vector<std::pair<std::string, McaplClass>> agents_of(const Setup& setup,
                                                          const Location& named_at) {
  return transformed(setup.members, [&](const Member& member) {
    const std::optional<McaplClass> own = member.agent->traits().mcapl_class;
    if (!own) {
      throw InputError(
          Diag::Unsupported, named_at,
          fmt::format("{} cannot run in one of MCAPL's Java environments", member.name),
          "those take agents in Gwendolen, EASS and GOAL; an .env file takes any");
    }
    return std::pair(member.name, *own);
  });
}

/// The users' Java files that have been read.
class JavaText {
 public:
  explicit JavaText(const Sources& sources) {
    for (const std::string& name : sources.names()) {
      if (extension_of(name) == ".java") {
        texts_.push_back(sources.find(name)->text());
      }
    }
  }

  /// A name can be spelt with Unicode escapes, so any of those counts.
  bool may_mention(std::string_view word) const { return has(word) || has("\\u"); }
  bool has(std::string_view word) const {
    return std::ranges::any_of(
        texts_, [&](std::string_view text) { return text.find(word) != std::string_view::npos; });
  }

 private:
  std::vector<std::string_view> texts_;
};

/// A key that the code spells is a parameter, which the command line can set.
std::vector<std::pair<std::string, std::string>> settings_of(const JavaText& text,
                                                             const LoadRequest& request,
                                                             Setup& setup) {
  std::map<std::string, std::string> settings = setup.settings;
  for (const auto& [key, value] : request.parameters) {
    settings[key] = value;
  }
  for (const auto& [key, value] : settings) {
    if (text.has(fmt::format("\"{}\"", key)) || key == "connectedtosocket") {
      setup.parameters.insert(key);
    }
  }
  return {settings.begin(), settings.end()};
}

}  // namespace

void load_java_environment(const std::string& name, const Location& named_at,
                           const LoadRequest& request, Setup& setup) {
  if (request.diagnostics.has_errors()) {
    return;
  }
  Launch launch{.agents = agents_of(setup, named_at), .named_at = named_at};
  java::ClassPath path{.main_class = name};
  if (extension_of(name) == ".java") {
    path = java::class_path_of(find_file(name, named_at, request.sources));
  } else if (!is_in_api(name)) {
    path = java::find_class(name, named_at, search_folders(named_at));
  }
  auto program = std::make_unique<const java::Program>(
      java::LinkRequest{
          .libraries = {&java::standard_library(), &jvm::host_library(), &api_library()},
          .roots = path.roots,
          .modelled_packages = {std::begin(modelled_packages), std::end(modelled_packages)},
          .entry_source = entry_source(path.main_class),
          .named_at = named_at,
          .main_class = path.main_class,
          .main_supertype = "ail.mas.AILEnv"},
      request.sources);

  const JavaText text(request.sources);
  launch.settings = settings_of(text, request, setup);
  launch.has_own_done = program->has_user_method("done");
  launch.mentions_last_action = text.may_mention("lastAction") || text.has("lastAgent");
  launch.mentions_resuming = text.may_mention("resumeScheduling");
  launch.has_own_percepts = program->has_user_method("getPercepts");
  launch.mentions_changing_terms = text.may_mention("setTerm") || text.has("setFunctor");
  launch.mentions_chance = text.may_mention("andom") || text.has("Choice") || text.has("shuffle");

  std::optional<Scheduler> named;
  if (const auto flag = request.flags.find("--scheduler"); flag != request.flags.end()) {
    named = scheduler_named(flag->second, {});
  }
  launch.obeys_scheduler = !named || named == Scheduler::OnChange;
  launch.keeps_mover = named ? named == Scheduler::OnChange
                             : setup.keeps_ajpf_conventions || request.flags.contains("--ajpf");
  setup.environment = make_java_environment(std::move(program), std::move(launch), *setup.terms);
}

}  // namespace doxa::bdi::mcapl
