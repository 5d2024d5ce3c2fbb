#include "doxa/lang/bdi/jacamo/artifact_classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/limits.hpp"
#include "doxa/base/scanner.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/java/class_path.hpp"
#include "doxa/java/syntax/tree.hpp"
#include "doxa/lang/bdi/jacamo/packaged_files.hpp"

namespace doxa::bdi::jacamo {
namespace {

using java::Node;

constexpr std::string_view tools[] = {"Barrier", "Clock", "Console", "Latch", "TupleSpace"};
/// The beliefs about an agent's own places.
constexpr std::string_view place_words[] = {"focusing", "focused", "joinedWsp", "joined"};

std::string_view simple_name(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

void add_words(std::string_view text, std::set<std::string, std::less<>>& words) {
  for (std::size_t length = 0; !text.empty();
       text.remove_prefix(std::max<std::size_t>(length, 1))) {
    length = match_identifier(text);
    words.emplace(text.substr(0, length));
  }
}

struct Declared {
  std::string superclass;  ///< Its simple name.
  bool can_be_made = false;
};

/// Nothing for a file that is not Java: the compiler says so if that is ever needed.
Declared declared_in(const std::string& text, std::string_view name) {
  try {
    const Source source("", text);
    java::CompilationUnit unit;
    java::parse_unit(source, false, unit);
    const auto found = std::ranges::find(unit.classes, name, &Node::name);
    if (found == unit.classes.end() || (*found)->parts[1] == nullptr) {
      return {};
    }
    const Node& own = **found;
    const std::vector<const Node*> constructors = filtered(
        own[4].parts, [](const Node* member) { return member->name == java::constructor_name; });
    const auto is_open = [](const Node* each) {
      return each->has(java::flag::is_public) && (*each)[2].parts.empty();
    };
    return {std::string(own[1].name),
            own.has(java::flag::is_public) && !own.has(java::flag::is_abstract) &&
                (constructors.empty() || std::ranges::any_of(constructors, is_open))};
  } catch (const InputError&) {
    return {text.find("cartago") == std::string::npos ? "" : "Artifact", true};
  }
}

/// The classes whose simple names are among the words, or in the files of such classes.
std::map<std::string, Declared> named_classes(const java::ProjectSources& project,
                                              std::set<std::string, std::less<>> words) {
  std::map<std::string, Declared> named;
  for (std::size_t before = 1; std::exchange(before, named.size()) != named.size();) {
    for (const auto& [name, file] : project.class_files()) {
      if (words.contains(simple_name(name)) && !named.contains(name)) {
        const std::string text = java::peek_at_file(file);
        named[name] = declared_in(text, simple_name(name));
        add_words(text, words);
      }
    }
  }
  return named;
}

bool is_artifact(const Declared& each, const std::map<std::string, Declared>& named,
                 std::set<const Declared*>& seen) {
  if (each.superclass == "Artifact" || each.superclass == "GUIArtifact" ||
      contains(tools, each.superclass)) {
    return true;
  }
  return seen.insert(&each).second && std::ranges::any_of(named, [&](const auto& other) {
           return simple_name(other.first) == each.superclass &&
                  is_artifact(other.second, named, seen);
         });
}

}  // namespace

bool is_tool(std::string_view name) {
  return contains(tools, simple_name(name)) &&
         name == fmt::format("cartago.tools.{}", simple_name(name));
}

std::string templates_source(const java::ProjectSources& project, const Sources& sources) {
  std::set<std::string, std::less<>> words;
  for (const std::string& name : sources.names()) {
    if (!is_packaged(name)) {
      add_words(sources.find(name)->text(), words);
    }
  }
  std::string imports;
  std::string tests;
  const auto add = [&](const std::string& name, bool can_be_made) {
    tests += fmt::format("    if (type$.equals(\"{}\")) {{ return {}; }}\n", name,
                         can_be_made ? fmt::format("new {}()", name) : "null");
  };
  for (const std::string_view tool : tools) {
    add(fmt::format("cartago.tools.{}", tool), true);
  }
  const std::map<std::string, Declared> named = named_classes(project, words);
  for (const auto& [name, declared] : named) {
    if (std::set<const Declared*> seen; is_artifact(declared, named, seen)) {
      add(name, declared.can_be_made);
      imports += name == simple_name(name) ? fmt::format("import {};\n", name) : "";
    }
  }
  return fmt::format(
      "package doxa.cartago;\n{}"
      "final class Templates {{\n"
      "  static boolean arePlacesWatched() {{ return {}; }}\n"
      "  static Object make(String type$) throws Exception {{\n{}"
      "    throw doxa.lang.Model.unsupported(\"the artifact class \" + type$ + \", whose source is "
      "not found\");\n"
      "  }}\n"
      "}}\n",
      imports,
      std::ranges::any_of(place_words, [&](std::string_view each) { return words.contains(each); }),
      tests);
}

}  // namespace doxa::bdi::jacamo
