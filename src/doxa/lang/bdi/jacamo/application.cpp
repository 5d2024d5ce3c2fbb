#include "doxa/lang/bdi/jacamo/application.hpp"

#include <fmt/core.h>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/agent_language.hpp"
#include "doxa/lang/bdi/agentspeak/syntax/parser.hpp"
#include "doxa/lang/bdi/jacamo/jcm_cursor.hpp"

namespace doxa::bdi::jacamo {
namespace {

using agentspeak::AgentEntry;
using agentspeak::NamedClass;

constexpr std::size_t max_used_files = 200;

class ApplicationReader : JcmCursor {
 public:
  ApplicationReader(const Source& source, const LoadRequest& request, Terms& terms,
                    std::size_t& files)
      : JcmCursor(source, request), terms_(terms), files_(files) {
    whole_.project.source = &source;
    whole_.project.source_folders = {"./", "src/agt/", "src/agt/inc/"};
  }

  Application read() {
    tokens_.expect("mas");
    tokens_.expect(TokenKind::Name, "the name of the application");
    for (bool more = tokens_.accept("uses"); more; more = tokens_.accept(",")) {
      use(path());
    }
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      declaration();
    }
    tokens_.expect(TokenKind::End, "the end of the file");
    return std::move(whole_);
  }

 private:
  void use(const Location& named_at) {
    check_count(++files_, max_used_files, "files that a .jcm file uses", named_at);
    std::string name(named_at.text());
    name += name.ends_with(".jcm") ? "" : ".jcm";
    const Source& source = find_file(name, named_at, request_.sources);
    const Application used = ApplicationReader(source, request_, terms_, files_).read();
    for (const std::string& folder : used.project.source_folders) {
      if (!contains(whole_.project.source_folders, folder)) {
        whole_.project.source_folders.push_back(folder);
      }
    }
    append_all(whole_.project.agents, used.project.agents);
    append_all(whole_.placements, used.placements);
    append_all(whole_.java_folders, used.java_folders);
    std::ranges::for_each(used.workspaces, [&](const auto& each) { add_workspace(each); });
  }

  void declaration() {
    const auto folders = [&] {
      std::vector<std::string> all;
      list([&] { all.push_back(std::string(path().text()) + "/"); });
      return all;
    };
    if (tokens_.accept("agent")) {
      agent();
    } else if (tokens_.accept("workspace")) {
      workspace();
    } else if (tokens_.at("organisation") || tokens_.at("institution")) {
      refuse_organisation(tokens_.peek());
    } else if (accept_key("asl-path")) {
      whole_.project.source_folders = folders();
    } else if (accept_key("java-path")) {
      whole_.java_folders = folders();
    } else if (accept_key("class-path") || accept_key("org-path")) {
      folders();
    } else if (accept_key("platform")) {
      list([&] { check_platform(named_class()); });
    } else if (tokens_.at("uses") || tokens_.at("node")) {
      throw InputError(Diag::Unsupported, tokens_.peek().location,
                       tokens_.at("uses") ? "doxa cannot read the jar files of JaCaMo packages"
                                          : "doxa does not run an application on several nodes");
    } else {
      tokens_.fail_expected("'agent', 'workspace', a key such as 'asl-path:', or '}'");
    }
  }

  [[noreturn]] static void refuse_organisation(const Token& token) {
    throw InputError(Diag::Unsupported, token.location,
                     token.is("institution") ? "doxa does not run SAI institutions"
                                             : "doxa does not run Moise organisations");
  }

  void check_platform(const NamedClass& platform) const {
    const std::string_view name = platform.name.text();
    const bool is_local = name == "local" || name == "centralised";
    const auto refuse = [&](std::string_view what) {
      throw InputError(Diag::Unsupported, platform.name, fmt::format("doxa does not run {}", what));
    };
    const auto connects = [](const std::string& each) {
      return each.find("--connect") != std::string::npos;
    };
    if (name == "jade") {
      refuse("JADE");
    } else if (is_local && !platform.arguments.empty()) {
      refuse("this scheduling of agents");
    } else if (name == "cartago" && contains(platform.arguments, "remote")) {
      refuse("remote workspaces");
    } else if (name == "jacamo.rest.JCMRest" &&
               std::ranges::none_of(platform.arguments, connects)) {
      request_.diagnostics.warning(
          Diag::Ignored, platform.name,
          "doxa assumes that nobody changes the system through this server");
    } else if (name.find('.') != std::string_view::npos && !name.ends_with("WebInspector")) {
      refuse(fmt::format("the platform {}", name));
    }
  }

  void agent() {
    AgentEntry entry{.name = word("the name of an agent")};
    Placement placement;
    std::vector<Location> names;
    if (tokens_.accept(":")) {
      entry.file = path();
    }
    for (bool more = tokens_.accept("{"); more && !tokens_.accept("}");) {
      if (!accept_key("instances")) {
        agent_parameter(entry, placement);
      } else if (tokens_.at(TokenKind::Number)) {
        entry.copies = tokens_.expect_integer("the number of agents");
        tokens_.accept(",");
      } else {
        list([&] { names.push_back(word("the number of agents, or their names")); });
      }
    }
    if (entry.file.source == nullptr && !names.empty()) {
      entry.file = entry.name;
    }
    for (const Location& name : names.empty() ? std::vector{entry.name} : names) {
      if (entry.copies > 0) {
        whole_.project.agents.emplace_back(entry).name = name;
        whole_.placements.push_back(placement);
      }
    }
  }

  void agent_parameter(AgentEntry& entry, Placement& placement) {
    const auto literals = [&](std::vector<Term>& into) {
      list([&] {
        append_all(into, agentspeak::parse_literals(term("a literal"), request_, terms_));
      });
    };
    if (accept_key("beliefs")) {
      literals(entry.given.beliefs);
    } else if (accept_key("goals")) {
      literals(entry.given.goals);
    } else if (accept_key("ag-arch")) {
      list([&] { entry.architectures.insert(entry.architectures.begin(), named_class()); });
    } else if (accept_key("ag-class")) {
      entry.agent_class = named_class();
    } else if (accept_key("ag-bb-class")) {
      entry.belief_base = named_class();
    } else if (accept_key("join")) {
      list([&] { placement.workspaces.emplace_back(word("the name of a workspace").text()); });
    } else if (accept_key("focus")) {
      list([&] { placement.focuses.push_back(focus()); });
    } else if (tokens_.at("roles")) {
      refuse_organisation(tokens_.peek());
    } else {
      setting(entry);
    }
  }

  Focus focus() {
    Focus read{.space = space(), .location = word("an artifact, as in workspace.name")};
    const std::string_view name = read.location.text();
    const std::size_t dot = name.find('.');
    read.workspace = dot == std::string_view::npos ? "" : name.substr(0, dot);
    read.artifact = name.substr(dot + 1);
    return read;
  }

  std::string space() {
    if (!tokens_.peek(1).is("::")) {
      return Focus().space;
    }
    const Location name = word("a namespace");
    tokens_.next();
    return std::string(name.text());
  }

  void setting(AgentEntry& entry) {
    const Location key = word("a key, such as 'beliefs:', or '}'");
    tokens_.expect(":", fmt::format("after '{}'", key.text()));
    const Location value = term("a value");
    tokens_.accept(",");
    entry.options[std::string(key.text())] = value.text();
  }

  void workspace() {
    WorkspaceEntry entry{std::string(word("the name of a workspace").text())};
    tokens_.expect("{");
    while (!tokens_.accept("}")) {
      if (tokens_.accept("artifact")) {
        artifact(entry);
      } else if (accept_key("agents")) {
        list([&] { each_agent([&](Placement& each) { each.workspaces.push_back(entry.name); }); });
      } else if (accept_key("host")) {
        word("the name of a host");  // JaCaMo makes the workspace here all the same.
      } else if (!tokens_.accept("debug")) {
        tokens_.fail_expected("'artifact', 'agents:' or '}'");
      }
    }
    add_workspace(entry);
  }

  void add_workspace(const WorkspaceEntry& entry) {
    std::erase_if(whole_.workspaces, [&](const auto& old) { return old.name == entry.name; });
    whole_.workspaces.push_back(entry);
  }

  void artifact(WorkspaceEntry& workspace) {
    const Location where = word("the name of an artifact");
    const std::string name(where.text());
    tokens_.expect(":", "before the artifact's class");
    std::erase_if(workspace.artifacts, [&](const auto& old) { return old.name == name; });
    workspace.artifacts.push_back({name, named_class()});
    if (!tokens_.accept("{")) {
      return;
    }
    if (accept_key("focused-by") && !tokens_.at("}")) {
      list([&] {
        const Focus wanted{workspace.name, name, space(), where};
        each_agent([&](Placement& each) { each.focuses.push_back(wanted); });
      });
    }
    tokens_.expect("}", "after the artifact");
  }

  /// Reads the name of an agent, or a star for all that have been declared.
  template <typename Change>
  void each_agent(const Change& change) {
    if (tokens_.accept("*")) {
      std::ranges::for_each(whole_.placements, change);
      return;
    }
    const Location name = word("the name of an agent, or '*'");
    const std::vector<std::string> names =
        transformed(whole_.project.agents,
                    [](const AgentEntry& each) { return std::string(each.name.text()); });
    if (const auto found = std::ranges::find(names, name.text()); found != names.end()) {
      change(whole_.placements[static_cast<std::size_t>(found - names.begin())]);
    } else {
      request_.diagnostics.warning(
          Diag::UnknownName, name,
          fmt::format("no agent '{}' has been declared, so JaCaMo ignores this", name.text()),
          did_you_mean(name.text(), names));
    }
  }

  Terms& terms_;
  std::size_t& files_;
  Application whole_;
};

/// Finds the workspace of each artifact that is named without one, and joins those of all.
void complete(Placement& placement, const Location& agent, const Application& whole,
              Diagnostics& diagnostics) {
  for (Focus& focus : placement.focuses) {
    const auto holders = filtered(whole.workspaces, [&](const WorkspaceEntry& each) {
      return contains(each.artifacts, focus.artifact, &ArtifactEntry::name);
    });
    if (focus.workspace.empty() && holders.size() != 1) {
      throw InputError(Diag::UnknownName, focus.location,
                       fmt::format("{} workspace has an artifact '{}'",
                                   holders.empty() ? "no" : "more than one", focus.artifact),
                       "name its workspace, as in room." + focus.artifact);
    }
    focus.workspace = focus.workspace.empty() ? holders.front().name : focus.workspace;
    placement.workspaces.push_back(focus.workspace);
  }
  sort_unique(placement.workspaces);
  std::erase_if(placement.workspaces, [&](const std::string& name) {
    const bool is_unknown = !contains(whole.workspaces, name, &WorkspaceEntry::name);
    if (is_unknown) {
      diagnostics.warning(Diag::UnknownName, agent,
                          fmt::format("no workspace '{}' is declared for it to join", name));
    }
    return is_unknown;
  });
}

}  // namespace

Application read_application(const Source& source, const LoadRequest& request, Terms& terms) {
  std::size_t files = 0;
  Application whole = ApplicationReader(source, request, terms, files).read();
  for (std::size_t i = 0; i < whole.placements.size(); ++i) {
    complete(whole.placements[i], whole.project.agents[i].name, whole, request.diagnostics);
  }
  return whole;
}

}  // namespace doxa::bdi::jacamo
