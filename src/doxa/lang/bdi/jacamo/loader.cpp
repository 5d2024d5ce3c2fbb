#include "doxa/lang/bdi/jacamo/loader.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/java/class_path.hpp"
#include "doxa/lang/bdi/jacamo/application.hpp"
#include "doxa/lang/bdi/jacamo/artifact_classes.hpp"
#include "doxa/lang/bdi/jacamo/bare_platform.hpp"
#include "doxa/lang/bdi/jacamo/dispatch.hpp"
#include "doxa/lang/bdi/jason/loader.hpp"

namespace doxa::bdi::jacamo {

std::span<const java::LibraryFile> api_files();

namespace {

using agentspeak::AgentEntry;
using agentspeak::NamedClass;
using agentspeak::Project;

/// How often JaCaMo tries to join a workspace or to focus on an artifact.
constexpr int arrival_tries = 5;

java::ProjectSources java_sources_of(const Project& project) {
  return java::ProjectSources(std::filesystem::path(project.source->name()).parent_path(),
                              project.class_path);
}

/// The goal that JaCaMo gives an agent before all others; empty if it has nowhere to go.
std::string arrival_goal(const Placement& placement) {
  std::vector<std::string> places;
  for (const std::string& workspace : placement.workspaces) {
    add_once(places, fmt::format("art_env({},\"\",default)", workspace));
  }
  for (const Focus& focus : placement.focuses) {
    add_once(places,
             fmt::format("art_env({},{},{})", focus.workspace, focus.artifact, focus.space));
  }
  return places.empty()
             ? ""
             : fmt::format("jcm::focus_env_art([{}],{})", joined(places, ","), arrival_tries);
}

/// As Application.init() reads them.
std::vector<std::string> records_of(const Application& application, const Setup& setup) {
  std::vector<std::string> records;
  const auto add = [&](const std::vector<std::string>& fields) {
    records.push_back(std::to_string(fields.size()));
    append_all(records, fields);
  };
  for (const WorkspaceEntry& workspace : application.workspaces) {
    add({workspace.name});
    for (const ArtifactEntry& artifact : workspace.artifacts) {
      std::vector fields = {workspace.name, artifact.name, std::string(artifact.type.name.text())};
      append_all(fields, artifact.type.arguments);
      add(fields);
    }
  }
  for (std::size_t i = 0; i < application.placements.size(); ++i) {
    const std::string goal = arrival_goal(application.placements[i]);
    for (const Member& member : setup.members) {
      if (!goal.empty() && member.copy_of == application.project.agents[i].name.text()) {
        add({"", member.name, goal});
      }
    }
  }
  return records;
}

void check_artifact_classes(const Application& application) {
  const java::ProjectSources sources = java_sources_of(application.project);
  for (const WorkspaceEntry& workspace : application.workspaces) {
    for (const ArtifactEntry& artifact : workspace.artifacts) {
      const std::string name(artifact.type.name.text());
      if (name.starts_with("ora4mas.")) {
        throw InputError(Diag::Unsupported, artifact.type.name,
                         "doxa does not run Moise organisations");
      }
      if (!is_tool(name)) {
        sources.require(name, artifact.type.name);
      }
    }
  }
}

/// Before 1.0 JaCaMo came with CArtAgO 2, which finds artifacts by other rules.
void warn_of_old_version(const Source& source, Diagnostics& diagnostics) {
  std::string build =
      java::peek_at_file(std::filesystem::path(source.name()).replace_filename("build.gradle"));
  std::erase_if(build, [](char c) { return c == ' ' || c == '\'' || c == '"'; });
  if (build.find(":jacamo:0.") != std::string::npos ||
      build.find("name:jacamo,version:0.") != std::string::npos) {
    diagnostics.warning(Diag::Suspicious, source.at(0),
                        "build.gradle asks for a JaCaMo before 1.0, and doxa runs it as 1.3 does",
                        "focusWhenAvailable, artifact_name and workspaces have changed since");
  }
}

}  // namespace

void load_application(const Source& source, const LoadRequest& request,
                      const agentspeak::Options& options, Setup& setup) {
  Application application = read_application(source, request, *setup.terms);
  Project& project = application.project;
  append_all(project.class_path, application.java_folders);
  const auto roles = agentspeak::load_agents(project, request, options, setup);
  const bool has_java = jason::needs_java(project, setup);
  if (request.flags.contains("--env") || project.source != &request.source) {
    if (has_java || (!request.flags.contains("--env") && !application.workspaces.empty())) {
      throw InputError(
          Diag::Unsupported, source.at(0),
          "doxa runs JaCaMo's Java only in an application that is checked by itself",
          "all the Java of a project shares one world, which cannot be joined to another");
    }
    return;
  }
  if (!has_java && application.workspaces.empty() && !can_notice_workspaces(setup)) {
    setup.environment = bare_platform();
    return;
  }
  check_artifact_classes(application);
  warn_of_old_version(source, request.diagnostics);
  const Source& name = request.sources.add("(JaCaMo)", "doxa.cartago.Application");
  project.environment = {name.at(0, name.text().size()), records_of(application, setup)};
  load_cartago(project, options, request, *roles, setup);
}

bool uses_cartago(const Project& project) {
  std::vector<NamedClass> named = {project.environment};
  for (const AgentEntry& entry : project.agents) {
    append_all(named, entry.architectures);
  }
  std::erase_if(named, [](const NamedClass& each) { return !each; });
  for (const NamedClass& each : named) {
    if (each.name.text().starts_with("c4jason.")) {
      throw InputError(Diag::Unsupported, each.name, "doxa does not run CArtAgO 2",
                       "it runs CArtAgO 3, whose classes for Jason are in the package jaca");
    }
  }
  if (named.empty()) {
    return false;
  }
  const java::ProjectSources sources = java_sources_of(project);
  return std::ranges::any_of(named, [&](const NamedClass& each) {
    const auto file = sources.class_files().find(std::string(each.name.text()));
    return file == sources.class_files().end()
               ? each.name.text().starts_with("jaca.")
               : java::peek_at_file(file->second).find(" jaca.") != std::string::npos;
  });
}

void load_cartago(const Project& project, const agentspeak::Options& options,
                  const LoadRequest& request, agentspeak::JavaRoles& roles, Setup& setup) {
  const std::string templates = templates_source(java_sources_of(project), request.sources);
  const java::LibraryFile file{"doxa/cartago/Templates.java", templates};
  const java::Library generated{.files = std::span(&file, 1)};
  const java::Library api{.files = api_files()};
  const auto amend = [&](java::LinkRequest& link, const java::ProjectSources& /*sources*/) {
    append_all(link.modelled_packages, {"cartago", "cartago.tools", "jaca", "jacamo.infra"});
    link.added_members = dispatch_members;
    link.named_at =
        link.named_at.source->name().starts_with('(') ? project.source->at(0) : link.named_at;
  };
  jason::load_java(project, options, {{&api, &generated}, amend, true}, request, roles, setup);
  for (auto& [agent, role] : roles) {
    role.has_session = true;
  }
}

}  // namespace doxa::bdi::jacamo
