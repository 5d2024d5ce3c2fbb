#include "doxa/lang/bdi/jason/loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "doxa/base/vectors.hpp"
#include "doxa/base/words.hpp"
#include "doxa/java/class_path.hpp"
#include "doxa/lang/bdi/jason/java_world.hpp"
#include "doxa/lang/bdi/jason/term_natives.hpp"
#include "doxa/lang/bdi/jvm/calls.hpp"
#include "doxa/lang/bdi/jvm/host.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::jason {
namespace {

using agentspeak::AgentEntry;
using agentspeak::JavaRole;
using agentspeak::JavaUse;
using agentspeak::NamedClass;
using agentspeak::Project;
using agentspeak::Sights;

/// Jason's cycle calls these, and doxa's does not.
constexpr std::string_view uncalled_methods[] = {
    "brf", "relevantPlans", "applicablePlans", "killAcc", "loadInitialAS", "loadAS", "broadcast"};

java::ProjectSources sources_of(const Project& project) {
  return java::ProjectSources(std::filesystem::path(project.source->name()).parent_path(),
                              project.class_path);
}

java::LinkRequest link_request(const java::ProjectSources& sources, const Location& named_at) {
  return {.libraries = {&java::standard_library(), &jvm::host_library(), &api_library()},
          .roots = sources.roots(),
          .class_files = sources.class_files(),
          .modelled_packages = {"jason.*"},
          .named_at = named_at};
}

bool has_word(std::string_view text, std::string_view word) {
  const auto is_in_name = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !is_in_name(at - 1)) && !is_in_name(at + word.size())) {
      return true;
    }
  }
  return false;
}

/// Whether a string of the code holds the name, or could be the part of it that the code tests.
std::function<bool(std::string_view)> action_test(const java::Program& program) {
  if (program.reaches("java.lang.Enum.valueOf")) {
    return [](std::string_view) { return true; };
  }
  const std::vector<std::string> strings =
      transformed(program.user_strings(), [](const auto& each) { return lower_case(each); });
  return [strings](std::string_view action) {
    constexpr std::size_t shortest_part = 3;
    const std::string name = lower_case(action);
    return std::ranges::any_of(strings, [&](const std::string& each) {
      return has_word(each, name) ||
             (each.size() >= shortest_part && (name.starts_with(each) || name.ends_with(each)));
    });
  };
}

/// Whether a class that carries out actions compares anything, as it must to tell them apart.
bool compares_actions(const Sources& sources) {
  return std::ranges::any_of(sources.names(), [&](const std::string& name) {
    const auto has = [&](std::string_view word) {
      return sources.find(name)->text().find(word) != std::string_view::npos;
    };
    return name.ends_with(".java") && (has("executeAction") || has("ActionExec")) &&
           (has("getFunctor") || has(".equals("));
  });
}

class JavaLoader {
 public:
  JavaLoader(const Project& project, const LinkExtras& extras, const LoadRequest& request,
             Setup& setup)
      : project_(project),
        extras_(extras),
        request_(request),
        setup_(setup),
        terms_(*setup.terms),
        sources_(sources_of(project)),
        link_(link_request(
            sources_, project.environment ? project.environment.name : project.source->at(0))) {
    append_all(link_.libraries, extras.libraries);
  }

  void load(const agentspeak::Options& options, agentspeak::JavaRoles& roles) {
    Term environment = known::none;
    if (project_.environment) {
      link_.main_class = class_named(project_.environment);
      link_.main_supertype = "jason.environment.Environment";
      environment = terms_.tuple(
          {number_of("new " + link_.main_class + "()"), strings(project_.environment.arguments)});
    }
    std::vector<Outfit> outfits;
    outfits.reserve(setup_.members.size());
    for (const Member& member : setup_.members) {
      outfits.push_back(outfit_of(member, roles[terms_.atom(member.name)]));
    }
    link_.entry_source = entry_source(makers_);
    link_.is_untimed = !options.timed;
    link_.working_folder =
        std::filesystem::absolute(project_.source->name()).parent_path().string();
    if (extras_.amend) {
      extras_.amend(link_, sources_);
    }
    auto program = std::make_unique<const java::Program>(link_, request_.sources);

    std::vector<Term> agents;
    agents.reserve(outfits.size());
    for (const Outfit& outfit : outfits) {
      agents.push_back(complete(outfit, *program));
    }
    const bool is_time_stepped =
        program->reaches("jason.environment.TimeSteppedEnvironment.scheduleAction");
    const bool has_inputs = program->reaches("doxa.window.Inputs.add");
    const bool counts_steps = program->has_user_method("stepStarted") ||
                              program->has_user_method("stepFinished") ||
                              program->reaches("jason.environment.TimeSteppedEnvironment.getStep");
    const bool agents_change = std::ranges::any_of(setup_.members, [](const Member& member) {
      return member.agent->traits().starts_unborn || member.agent->traits().kills_agents;
    });
    unsigned bits = 0;  // As Platform.java reads them.
    for (const bool option : {agents_change, counts_steps, options.instant_actions, is_watched_,
                              options.fair, options.timed}) {
      bits = (bits << 1) | (option ? 1 : 0);
    }
    const bool has_minds =
        std::ranges::any_of(outfits, [](const Outfit& each) { return each.role.is_exposed; });
    Launch launch{
        .argument = terms_.tuple({terms_.number(bits), environment, terms_.tuple(agents)}),
        .named_at = link_.named_at,
        .traits = {.takes_turns = true,
                   .has_probabilities = program->reaches("doxa.lang.Model.uniform") ||
                                        program->reaches("doxa.lang.Model.uniformDouble"),
                   .has_fields = true,
                   .hides_percepts = has_pulling_ || extras_.routes_actions,
                   .has_inputs = has_inputs,
                   .inputs_come_any_time = has_inputs,
                   .holds_up_agents = has_minds || is_time_stepped || options.instant_actions ||
                                      program->has_user_method("scheduleAction"),
                   .keeps_time = options.timed,
                   .can_neglect = true},
        .stops_agents = program->reaches("doxa.jason.Services.stopMAS") ||
                        program->reaches("java.lang.System.exit"),
        .knows_action =
            extras_.routes_actions ? [](std::string_view) { return true; } : action_test(*program),
        .tells_actions_apart = compares_actions(request_.sources)};
    setup_.environment = make_java_world(std::move(program), std::move(launch), terms_);
  }

 private:
  /// The Java objects of one agent, by the numbers of their makers.
  struct Outfit {
    const Member& member;
    JavaRole& role;
    std::vector<Term> agent_class = {};
    std::vector<Term> architectures = {};
    std::vector<Term> tools = {};
    std::vector<std::string> options = {};
    NamedClass own_class = {};  ///< The first that is the user's.
  };

  Term strings(const std::vector<std::string>& all) const {
    return terms_.tuple(
        transformed(all, [&](const std::string& each) { return terms_.string(each); }));
  }

  Term number_of(const std::string& maker) {
    add_once(makers_, maker);
    return terms_.number(static_cast<double>(std::ranges::find(makers_, maker) - makers_.begin()));
  }

  bool is_built_in(std::string name) const {
    std::ranges::replace(name, '.', '/');
    return std::ranges::any_of(link_.libraries, [&](const java::Library* library) {
      return contains(library->files, name + ".java", &java::LibraryFile::path);
    });
  }

  std::string class_named(const NamedClass& named) const {
    std::string name(named.name.text());
    if (is_built_in(name)) {
      return name;
    }
    if (name.starts_with("jason.") && !sources_.has_source(name)) {
      throw InputError(Diag::Unsupported, named.name,
                       fmt::format("doxa has no model of Jason's class {}", name));
    }
    return sources_.require(name, named.name);
  }

  Term make_for(Outfit& outfit, const NamedClass& named) {
    const std::string name = class_named(named);
    if (!is_built_in(name)) {
      add_once(link_.whole_classes, name);
      outfit.own_class = outfit.own_class ? outfit.own_class : named;
    }
    return number_of(fmt::format("new {}()", name));
  }

  void add_tool(Outfit& outfit, const JavaUse& use) {
    const std::string name(terms_.characters(use.name));
    if (contains(outfit.role.tools, use.name) || missing_.contains(name)) {
      return;
    }
    if (!sources_.has_source(name) && !is_built_in(name)) {
      if (!use.is_argument) {
        missing_.insert(name);
        const std::string compiled = sources_.compiled_file(name);
        request_.diagnostics.warning(
            Diag::UnknownName, use.location,
            fmt::format(
                "there is no source of the class {}, so a run is cut off where it is needed", name),
            compiled.empty() ? "" : fmt::format("doxa cannot read {}", compiled));
      }
      return;
    }
    // Jason prefers a static create().
    const auto file = sources_.class_files().find(name);
    const bool may_create = use.kind == JavaUse::Kind::Action &&
                            file != sources_.class_files().end() &&
                            java::peek_at_file(file->second).find(" create()") != std::string::npos;
    outfit.role.tools.push_back(use.name);
    outfit.tools.push_back(number_of(may_create ? name + ".create()" : "new " + name + "()"));
    is_watched_ = is_watched_ || !is_built_in(name);
  }

  AgentEntry as_created(const Member& member) const {
    const auto created = project_.created.find(member.name);
    if (created == project_.created.end()) {
      return project_.newborn;
    }
    AgentEntry entry = created->second;
    for (const NamedClass& usual : project_.newborn.architectures) {
      if (!contains(entry.architectures, usual.name.text(),
                    [](const NamedClass& each) { return each.name.text(); })) {
        entry.architectures.push_back(usual);
      }
    }
    return entry;
  }

  Outfit outfit_of(const Member& member, JavaRole& role) {
    Outfit outfit{member, role};
    const auto entry = std::ranges::find(project_.agents, member.copy_of,
                                         [](const AgentEntry& each) { return each.name.text(); });
    const AgentEntry own = entry != project_.agents.end() ? *entry : as_created(member);
    if (own.belief_base && own.belief_base.name.text() != "jason.bb.DefaultBeliefBase") {
      throw InputError(
          Diag::Unsupported, own.belief_base.name,
          fmt::format("doxa cannot run the belief base {}", own.belief_base.name.text()),
          "it keeps beliefs as Jason does by default; take beliefBaseClass out to check that");
    }
    if (own.agent_class) {
      outfit.agent_class = {make_for(outfit, own.agent_class)};
    }
    for (const NamedClass& architecture : own.architectures) {
      outfit.architectures.push_back(make_for(outfit, architecture));
    }
    for (const JavaUse& use : agentspeak::program_of(*member.agent)->java_uses) {
      add_tool(outfit, use);
    }
    for (const auto& [key, value] : own.options) {
      append_all(outfit.options, {key, value});
    }
    return outfit;
  }

  /// Fills in the role, now that it is known what the classes override.
  Term complete(const Outfit& outfit, const java::Program& program) {
    const bool is_own = static_cast<bool>(outfit.own_class);
    const auto in_class = [&](std::string_view method) {
      return is_own && !outfit.agent_class.empty() && program.has_user_method(method);
    };
    const auto in_architecture = [&](std::string_view method) {
      return is_own && !outfit.architectures.empty() && program.has_user_method(method);
    };
    for (const std::string_view method : uncalled_methods) {
      if (method == "broadcast" ? in_architecture(method) : in_class(method)) {
        throw InputError(Diag::Unsupported, outfit.own_class.name,
                         fmt::format("doxa cannot run an agent whose classes override {}", method));
      }
    }
    const bool pulls = (project_.environment && program.has_user_method("getPercepts")) ||
                       in_architecture("perceive") || in_class("buf");
    is_watched_ = is_watched_ || is_own || pulls;
    has_pulling_ = has_pulling_ || pulls;
    JavaRole& role = outfit.role;
    role.has_world = true;
    role.acts = project_.environment || project_.has_architectures();
    role.is_exposed = pulls || !outfit.agent_class.empty() || !outfit.architectures.empty() ||
                      !outfit.tools.empty();
    role.senses = pulls || in_architecture("checkMail") ||
                  in_architecture("reasoningCycleStarting") ||
                  in_architecture("reasoningCycleFinished");
    role.acts_itself = in_architecture("act");
    role.sends = in_architecture("sendMsg");
    role.screens_mail = in_class("socAcc");
    role.selects_message = in_class("selectMessage");
    role.selects_event = in_class("selectEvent");
    role.selects_option = in_class("selectOption");
    role.selects_result = in_class("selectAction");
    role.selects_intention = in_class("selectIntention");
    role.sights = role.is_exposed ? sights_of(role, program) : 0;
    return terms_.tuple({terms_.atom(outfit.member.name), terms_.number(pulls ? 1 : 0),
                         terms_.tuple(outfit.agent_class), terms_.tuple(outfit.architectures),
                         terms_.tuple(outfit.tools), strings(outfit.options)});
  }

  static unsigned sights_of(const JavaRole& role, const java::Program& program) {
    const auto uses = [&](std::string_view method) {
      return program.reaches(fmt::format("jason.asSemantics.{}", method));
    };
    // With NewPlans, even the events that no plan wants are queued.
    const bool sees_events = role.selects_event || uses("Circumstance.getEvents");
    const bool sees_stacks =
        uses("Intention.size") || uses("Intention.peek") || uses("Intention.getBottom");
    return (sees_events ? Sights::NewPlans : 0U) | (sees_stacks ? Sights::Stacks : 0U) |
           (uses("Intention.getId") ? Sights::Numbers | Sights::Counter | Sights::Arithmetic : 0U);
  }

  const Project& project_;
  const LinkExtras& extras_;
  const LoadRequest& request_;
  Setup& setup_;
  Terms& terms_;
  const java::ProjectSources sources_;
  java::LinkRequest link_;
  std::vector<std::string> makers_;
  std::set<std::string> missing_;
  bool has_pulling_ = false;  ///< The user's code makes the percepts of some agent.
  bool is_watched_ = false;   ///< An agent runs code of the user's.
};

}  // namespace

bool has_source(const Project& project, std::string_view java_class) {
  return sources_of(project).has_source(java_class);
}

bool needs_java(const Project& project, const Setup& setup) {
  const auto has_class = [](const AgentEntry& entry) {
    return entry.agent_class || entry.belief_base || !entry.architectures.empty();
  };
  const auto uses_class = [&](const Member& member) {
    const agentspeak::Program* program = agentspeak::program_of(*member.agent);
    return program != nullptr && std::ranges::any_of(program->java_uses, [&](const JavaUse& use) {
             return !use.is_argument || has_source(project, setup.terms->characters(use.name));
           });
  };
  return project.environment || !project.created.empty() ||
         std::ranges::any_of(project.agents, has_class) ||
         std::ranges::any_of(setup.members, uses_class);
}

void load_java(const Project& project, const agentspeak::Options& options, const LinkExtras& extras,
               const LoadRequest& request, agentspeak::JavaRoles& roles, Setup& setup) {
  if (!request.diagnostics.has_errors()) {
    JavaLoader(project, extras, request, setup).load(options, roles);
  }
}

std::string function_name(const Project& project, const std::string& java_class,
                          const Location& named_at, const LoadRequest& request, Terms& terms) {
  const java::ProjectSources sources = sources_of(project);
  java::LinkRequest link = link_request(sources, named_at);
  link.main_class = sources.require(java_class, named_at);
  link.main_supertype = "jason.asSemantics.ArithFunction";
  link.entry_source = fmt::format(
      "class Entries$ {{ static int name() {{ return doxa.terms.Host.atom(new {}().getName()); }} "
      "}}",
      link.main_class);
  const jvm::Calls calls(std::make_unique<const java::Program>(link, request.sources), terms);
  try {
    return std::string(terms.characters(calls.probe(java::fresh_heap, "name", {})));
  } catch (const Fault& fault) {
    throw InputError(Diag::Unsupported, named_at, fault.what());
  }
}

}  // namespace doxa::bdi::jason
