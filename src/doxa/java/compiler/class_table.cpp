#include "doxa/java/compiler/class_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "doxa/base/limits.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/java/class_path.hpp"
#include "doxa/java/compiler/window_classes.hpp"
#include "doxa/java/limits.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

std::string qualify(std::string_view package, std::string_view name) {
  return package.empty() ? std::string(name) : fmt::format("{}.{}", package, name);
}

std::string as_path(std::string_view name) {
  std::string path(name);
  std::ranges::replace(path, '.', '/');
  return path;
}

bool is_within(std::string_view package, std::string_view parent) {
  return package.starts_with(parent) &&
         (package.size() == parent.size() || package[parent.size()] == '.');
}

/// Whichever encoding of single bytes a file is in, this keeps its strings apart, and their
/// lengths.
std::string from_latin1(std::string_view bytes) {
  std::u16string characters;
  for (const char byte : bytes) {
    characters += static_cast<unsigned char>(byte);
  }
  return from_utf16(characters);
}

/// Counts, as javac does to number them, the local classes of this name up to `wanted`.
bool count_local_classes(const Node& node, const Node& wanted, bool is_member, int& count) {
  if (node.kind == Syntax::Unparsed) {
    return false;
  }
  if (node.kind == Syntax::Class) {
    count += !is_member && node.name == wanted.name ? 1 : 0;
    return &node == &wanted;
  }
  return std::ranges::any_of(node.parts, [&](const Node* part) {
    return part != nullptr &&
           count_local_classes(*part, wanted, is_member && node.kind == Syntax::List, count);
  });
}

std::string binary_name(const Node* node, const Unit& unit, const Class* enclosing, bool is_local) {
  if (enclosing == nullptr) {
    return qualify(unit.package, node->name);
  }
  if (node == nullptr) {
    return enclosing->name + "$$Lambda";
  }
  if (!is_local) {
    return fmt::format("{}${}", enclosing->name, node->name);
  }
  int count = 0;
  if (!count_local_classes((*enclosing->node)[4], *node, true, count)) {
    count = static_cast<int>(node->location.line());  // In a library, where no number is a JVM's.
  }
  return fmt::format("{}${}{}", enclosing->name, count, node->name);
}

}  // namespace

Descent::Descent(std::size_t& depth, const Location& where, std::size_t limit) : depth_(depth) {
  check_count(depth + 1, limit, "levels of types or declarations that rest on each other", where);
  ++depth_;
}

ClassTable::ClassTable(const LinkRequest& request, Sources& users, Sources& libraries)
    : request_(request), users_(users), libraries_(libraries) {
  for (std::size_t kind = 0; kind < primitives_.size(); ++kind) {
    primitives_[kind] = {.shape = Type::Shape::Primitive, .kind = static_cast<Kind>(kind)};
  }
  for (const Library* library : request.libraries) {
    for (const LibraryFile& file : library->files) {
      library_files_.emplace(file.path, file.text);
    }
  }
  object = require("java.lang.Object");
  string = require("java.lang.String");
}

Unit& ClassTable::read_entry() {
  Unit& unit = units_.emplace_back();
  read_unit(libraries_.add("<entry>", request_.entry_source), unit, false);
  return unit;
}

const Node* ClassTable::with_added_members(const Node& declaration, Unit& unit) {
  Node* members = unit.nodes.add(declaration[4]);
  for (const Node*& member : members->parts) {
    member = member->kind == Syntax::Class ? with_added_members(*member, unit) : member;
  }
  if (const std::string added = request_.added_members(declaration); !added.empty()) {
    const std::string name = fmt::format("<added to {}>", declaration.name);
    parse_unit(libraries_.add(name, fmt::format("class Added {{\n{}}}", added)), false, unit);
    append_all(members->parts, (*unit.classes.back())[4].parts);
    unit.classes.pop_back();
  }
  Node* whole = unit.nodes.add(declaration);
  whole->parts[4] = members;
  return whole;
}

void ClassTable::read_unit(const Source& source, Unit& unit, bool defers_methods) {
  parse_unit(source, defers_methods, unit);
  for (std::size_t i = 0; request_.added_members && i < unit.classes.size(); ++i) {
    const Node* whole = with_added_members(*unit.classes[i], unit);
    unit.classes[i] = whole;
  }
  const Scope* scope = scopes_.add(Scope{.unit = &unit});
  for (const Node* node : unit.classes) {
    Class* declared = declare(node, scope, nullptr, false);
    if (!unit.named.emplace(node->name, declared).second) {
      throw InputError(Diag::Duplicate, node->location,
                       fmt::format("the class {} is declared twice", node->name));
    }
    const bool is_shadowed =
        unit.is_users &&
        (!may_read(unit.package) || library_files_.contains(as_path(declared->name) + ".java"));
    if (!is_shadowed && top_level_[declared->name] == nullptr) {
      top_level_[declared->name] = declared;
    }
  }
}

bool ClassTable::may_read(std::string_view package) const {
  const auto covers = [&](std::string_view modelled) {
    return modelled.ends_with(".*") ? is_within(package, modelled.substr(0, modelled.size() - 2))
                                    : package == modelled;
  };
  return !is_within(package, "java") && !is_within(package, "doxa") &&
         std::ranges::none_of(request_.modelled_packages, covers);
}

void ClassTable::read_users_file(const std::string& path) {
  if (!read_paths_.insert(path).second) {
    return;
  }
  const auto given = request_.texts.find(path);
  const Source* source = given != request_.texts.end() ? &users_.add(path, given->second)
                                                       : &users_.read(path, request_.named_at);
  if (!source->is_utf8() && given == request_.texts.end()) {
    source = &libraries_.add(source->name(), from_latin1(peek_at_file(path)));
  }
  if (const std::optional<std::string> plain = without_structural_escapes(source->text())) {
    source = &libraries_.add(source->name(), *plain);
  }
  Unit& unit = units_.emplace_back();
  unit.is_users = true;
  read_unit(*source, unit, false);
}

Class* ClassTable::find(std::string_view package, std::string_view name, bool is_for_user) {
  if (is_for_user && is_within(package, "doxa")) {
    return nullptr;
  }
  const std::string full_name = qualify(package, name);
  const auto [entry, is_new] = top_level_.emplace(full_name, nullptr);
  Class*& found = entry->second;
  if (!is_new) {
    return found;
  }
  const std::string path = as_path(full_name) + ".java";
  if (const auto file = library_files_.find(path); file != library_files_.end()) {
    read_unit(libraries_.add(path, file->second), units_.emplace_back(), true);
    return found;
  }
  if (request_.texts.contains(path) && may_read(package)) {
    read_users_file(path);
  }
  if (const auto file = request_.class_files.find(full_name);
      found == nullptr && file != request_.class_files.end() && may_read(package)) {
    read_users_file(file->second);
  }
  for (const std::string& root : request_.roots) {
    const std::filesystem::path candidate = (std::filesystem::path(root) / path).lexically_normal();
    std::error_code error;
    if (found == nullptr && may_read(package) &&
        std::filesystem::is_regular_file(candidate, error)) {
      read_users_file(candidate.string());
    }
  }
  if (found == nullptr && window_class(package, name) != WindowClass::None) {
    found = missing(full_name);
  }
  return found;
}

Class* ClassTable::find_secondary(std::string_view package, std::string_view name) {
  if (!may_read(package)) {
    return nullptr;
  }
  const auto [folder, is_new] = folders_.try_emplace(std::string(package));
  for (const std::string& root : is_new ? request_.roots : std::vector<std::string>()) {
    std::error_code error;
    const std::filesystem::path path =
        std::filesystem::path(root.empty() ? "." : root) / as_path(package);
    for (const auto& file : std::filesystem::directory_iterator(path, error)) {
      if (file.path().extension() == ".java") {
        for (const std::string& declared : top_level_classes(peek_at_file(file.path()))) {
          folder->second.emplace(declared.substr(declared.rfind('.') + 1),
                                 file.path().lexically_normal().string());
        }
      }
    }
  }
  Class* const& found = top_level_[qualify(package, name)];
  for (auto next = folder->second.lower_bound({std::string(name), ""});
       found == nullptr && next != folder->second.end() && next->first == name; ++next) {
    read_users_file(next->second);
  }
  return found;
}

Class* ClassTable::require(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  Class* found = find(name.substr(0, dot), name.substr(dot + 1), false);
  if (found == nullptr) {
    throw InternalError(fmt::format("the Java libraries lack {}", name));
  }
  return found;
}

Class* ClassTable::make_class(std::string name) {
  check_count(classes_.size() + 1, max_classes, "classes in a Java program", request_.named_at);
  Class* made = &classes_.emplace_back();
  made->name = std::move(name);
  made->type = made->raw = make(Type{.named = made});
  return made;
}

Class* ClassTable::missing(const std::string& name) {
  Class*& found = missing_[name];
  if (found == nullptr) {
    found = make_class(name);
    found->simple_name = std::string_view(found->name).substr(name.rfind('.') + 1);
    found->flags = flag::is_public;
    found->is_unlisted = only_draws(name);
    found->is_missing = !found->is_unlisted;
    if (found->is_unlisted && window_class(std::string_view(name).substr(0, name.rfind('.')),
                                           found->simple_name) == WindowClass::Component) {
      found->superclass = require("javax.swing.JComponent")->raw;
    }
  }
  return found;
}

Class* ClassTable::require_unknown() {
  return unknown = unknown != nullptr ? unknown : require("doxa.window.Unknown");
}

bool ClassTable::is_inert(Class* named) {
  for (; named != object; named = named->superclass->named) {
    if (named->is_unlisted || (named->has(flag::is_inert) && !named->is_users())) {
      return true;
    }
    ancestors(named);
  }
  return false;
}

bool ClassTable::guards_itself(const Class* named) const {
  return named != nullptr && (named == object || named == unknown ||
                              (named->is_unlisted && (named->superclass == nullptr ||
                                                      named->superclass->named == object)));
}

Class* ClassTable::declare(const Node* node, const Scope* scope, Class* enclosing, bool is_local) {
  Class* declared = make_class(binary_name(node, *scope->unit, enclosing, is_local));
  declared->unit = scope->unit;
  declared->node = node;
  declared->enclosing = enclosing;
  declared->is_local = is_local;
  declared->is_in_function = is_local || (enclosing != nullptr && enclosing->is_in_function);
  if (node == nullptr) {
    return declared;
  }
  declared->simple_name = node->name;
  declared->flags = node->flags;
  if (enclosing != nullptr && !is_local && enclosing->has(flag::is_interface)) {
    declared->flags |= flag::is_static | flag::is_public;
  }
  if (declared->has(flag::is_interface | flag::is_enum | flag::is_record)) {
    declared->flags |= flag::is_static | (declared->has(flag::is_record) ? flag::is_final : 0);
  }
  declared->is_inner = enclosing != nullptr && !is_local && !declared->has(flag::is_static);
  if (declared->is_inner) {
    declared->parameters = enclosing->parameters;
    declared->outer_parameters = declared->parameters.size();
  }
  Type* own_type = make(Type{.named = declared});
  if (is_local && !node->name.empty()) {
    scope = extend(scope, {.name = node->name, .type = declared->raw});
  }
  scope = declare_type_parameters((*node)[0], scope, declared->parameters);
  declared->scope = extend(scope, {.members = declared});
  own_type->arguments = declared->parameters;
  declared->type = own_type;
  for (const Node* member : (*node)[4].parts) {
    if (member->kind == Syntax::Class) {
      declared->member_classes[member->name] = declare(member, declared->scope, declared, false);
    }
  }
  return declared;
}

Class* ClassTable::array_of(const Type* erased) {
  Class* of = erased->named;
  Class*& found = of != nullptr ? of->array : primitive_arrays_[static_cast<int>(erased->kind)];
  if (found == nullptr) {
    found =
        make_class(of == nullptr ? fmt::format("[{}", "ZBSCIJFD"[static_cast<int>(erased->kind)])
                   : of->element != nullptr ? "[" + of->name
                                            : fmt::format("[L{};", of->name));
    found->flags = flag::is_public | flag::is_final;
    found->element = erased;
    found->type = found->raw =
        make(Type{.shape = Type::Shape::Array, .named = found, .element = erased});
  }
  return found;
}

const Type* ClassTable::array_type(const Type* element) {
  return make(Type{.shape = Type::Shape::Array, .element = element});
}

const Scope* ClassTable::extend(const Scope* parent, Scope link) {
  link.parent = parent;
  link.unit = parent->unit;
  return scopes_.add(link);
}

}  // namespace doxa::java
