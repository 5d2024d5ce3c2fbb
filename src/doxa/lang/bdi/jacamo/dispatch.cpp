// CArtAgO finds operations by reflection, which the interpreter lacks. So each artifact class gets
// methods that choose among its own by name and arity, and leave the rest to its superclass. They
// are members of the class, so they see its private methods and its imports.

#include "doxa/lang/bdi/jacamo/dispatch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "doxa/base/vectors.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::bdi::jacamo {
namespace {

using java::Node;
using java::Syntax;

constexpr std::string_view operation_marks[] = {"OPERATION", "LINK", "INTERNAL_OPERATION"};

/// The tree keeps no annotations, so they are read from the tokens before a declaration's name.
class Annotations {
 public:
  explicit Annotations(const Source& source)
      : tokens_(java::scan_java(source.at(0, source.text().size()))) {}

  /// What stands in its brackets, or nothing if the declaration lacks it.
  std::optional<std::span<const Token>> find(const Node& declaration, std::string_view name) const {
    const auto end =
        std::ranges::lower_bound(tokens_, declaration.location.offset, {},
                                 [](const Token& each) { return each.location.offset; });
    auto closer = end;
    int depth = 0;
    for (auto at = end; at != tokens_.begin();) {
      --at;
      closer = depth == 0 && at->is(")") ? at : closer;
      depth += static_cast<int>(at->is(")")) - static_cast<int>(at->is("("));
      if (depth == 0 && (at->is(";") || at->is("{") || at->is("}"))) {
        break;
      }
      if (depth == 0 && at->is(name) && at != tokens_.begin() &&
          (at[-1].is("@") || at[-1].is("."))) {
        return at[1].is("(") && closer > at + 1 ? std::span(at + 2, closer)
                                                : std::span<const Token>();
      }
    }
    return std::nullopt;
  }

 private:
  std::vector<Token> tokens_;
};

/// The expressions that are given for an element, wherever it stands in the brackets.
std::vector<std::string> values_of(std::span<const Token> tokens, std::string_view element) {
  std::vector<std::string> values;
  for (auto at = tokens.begin(); tokens.end() - at > 2; ++at) {
    if (at->is(element) && at[1].is("=")) {
      const auto end = std::find_if(at + 3, tokens.end(),
                                    [](const Token& each) { return each.is(")") || each.is(","); });
      values.emplace_back(at[2].location.through(end[-1].location).text());
    }
  }
  return values;
}

class Dispatch {
 public:
  explicit Dispatch(const Node& declaration)
      : class_(declaration), annotations_(*declaration.location.source) {
    for (const Node* member : declaration[4].parts) {
      if (member->kind == Syntax::Method && member->name != java::constructor_name) {
        add(*member);
      }
    }
  }

  std::string members() const {
    std::string text;
    if (!operations_.empty()) {
      text += operation_members();
    }
    if (!guards_.empty()) {
      text += choice("boolean guard$", guards_, "return super.guard$(key$, a$);",
                     [&](const Node& each) { return fmt::format("return {};", call(each)); });
    }
    if (!inits_.empty()) {
      text += fmt::format(
          "public boolean init$(java.lang.Object[] a$) throws java.lang.Exception {{\n"
          "switch (java.lang.String.valueOf(a$.length)) {{\n{}}}\nreturn super.init$(a$); }}\n",
          cases(inits_, [&](const Node& each) { return call(each) + "; return true;"; }));
    }
    // Outports are not inherited.
    if (const auto info = annotations_.find(class_, "ARTIFACT_INFO")) {
      text += "public boolean hasPort$(java.lang.String name$) { return ";
      text += fmt::format("getClass() == {}.class && (false", class_.name);
      for (const std::string& port : values_of(*info, "name")) {
        text += fmt::format(" || name$.equals({})", port);
      }
      text += "); }\n";
    }
    return text;
  }

 private:
  /// Methods by their keys. Reflection lists those that share one in no fixed order.
  using Table = std::map<std::string, std::vector<const Node*>>;

  static std::size_t arity(const Node& method) { return method[2].parts.size(); }

  void add(const Node& method) {
    const std::string key = fmt::format("{}/{}", method.name, arity(method));
    const auto* mark = std::ranges::find_if(operation_marks, [&](std::string_view each) {
      return annotations_.find(method, each).has_value();
    });
    if (mark != std::end(operation_marks)) {
      const bool takes_any = mark == operation_marks && method.has(java::flag::is_variadic);
      operations_[takes_any ? fmt::format("{}/_", method.name) : key].push_back(&method);
      for (const std::string& guard : values_of(*annotations_.find(method, *mark), "guard")) {
        guard_names_[&method] = guard;
      }
    } else if (annotations_.find(method, "GUARD")) {
      guards_[key].push_back(&method);
    }
    if (method.name == "init") {
      inits_[std::to_string(arity(method))].push_back(&method);
    }
  }

  /// As source spells it, without type arguments.
  std::string erasure(const Node& type, const Node& method) const {
    if (type.kind == Syntax::ArrayType) {
      return erasure(type[0], method) + "[]";
    }
    if (type.kind == Syntax::NamedType && type.parts[0] != nullptr) {
      return fmt::format("{}.{}", erasure(type[0], method), type.name);
    }
    for (const Node* generic : {&method, &class_}) {
      const std::vector<const Node*>& parameters = (*generic)[0].parts;
      if (const auto found = std::ranges::find(parameters, type.name, &Node::name);
          found != parameters.end()) {
        return (*found)->parts.empty() ? "java.lang.Object" : std::string((**found)[0].name);
      }
    }
    return std::string(type.name);
  }

  /// A call with the parameters of `method`, of that or of its guard.
  std::string call(const Node& method, std::string_view name = {}) const {
    std::vector<std::string> arguments;
    for (const Node* parameter : method[2].parts) {
      const Node& type = (*parameter)[0];
      arguments.push_back(type.kind == Syntax::PrimitiveType
                              ? fmt::format("{}$(a$[{}])", type.name, arguments.size())
                              : fmt::format("({0}) fit$(a$[{1}], a$[{1}] instanceof {0})",
                                            erasure(type, method), arguments.size()));
    }
    return fmt::format("{}({})", name.empty() ? method.name : name, fmt::join(arguments, ", "));
  }

  template <typename Body>
  static std::string cases(const Table& table, const Body& body) {
    std::string text;
    for (const auto& [key, methods] : table) {
      text += fmt::format(
          "case \"{}\": {}\n", key,
          methods.size() == 1
              ? body(*methods.front())
              : fmt::format("throw unsupported$(\"a choice by reflection among the methods {}\");",
                            methods.front()->name));
    }
    return text;
  }

  template <typename Body>
  static std::string choice(std::string_view head, const Table& table, std::string_view otherwise,
                            const Body& body) {
    return fmt::format(
        "public {}(java.lang.String key$, java.lang.Object[] a$) throws java.lang.Exception {{\n"
        "switch (key$) {{\n{}}}\n{} }}\n",
        head, cases(table, body), otherwise);
  }

  std::string guard_statement(const Node& operation) const {
    const auto found = guard_names_.find(&operation);
    const std::string_view name =
        found == guard_names_.end() ? "\"\"" : std::string_view(found->second);
    if (name.size() < 2 || !name.starts_with('"') ||
        match_identifier(name.substr(1)) != name.size() - 2) {
      return "throw unsupported$(\"a guard whose name is not written out\");";
    }
    return name.size() == 2
               ? "return true;"
               : fmt::format("return {};", call(operation, name.substr(1, name.size() - 2)));
  }

  /// Where a superclass has an operation of the same key, that one counts, with its guard.
  std::string operation_members() const {
    std::map<std::string, std::size_t> counts;
    for (const auto& [key, methods] : operations_) {
      counts[key] = arity(*methods.front());
      counts[std::string(methods.front()->name)] = 0;
    }
    std::string text =
        "public int parameters$(java.lang.String key$) {\n"
        "int inherited$ = super.parameters$(key$);\nif (inherited$ >= 0) return inherited$;\n"
        "switch (key$) {\n";
    for (const auto& [key, count] : counts) {
      text += fmt::format("case \"{}\": return {};\n", key, count);
    }
    const auto unless_inherited = [](const std::string& statement) {
      return "if (super.parameters$(key$) >= 0) break; " + statement;
    };
    return text + "}\nreturn -1; }\n" +
           choice("void operate$", operations_, "super.operate$(key$, a$);",
                  [&](const Node& each) { return unless_inherited(call(each) + "; return;"); }) +
           choice("boolean permits$", operations_, "return super.permits$(key$, a$);",
                  [&](const Node& each) { return unless_inherited(guard_statement(each)); });
  }

  const Node& class_;
  Annotations annotations_;
  Table operations_;
  Table guards_;
  Table inits_;
  std::map<const Node*, std::string> guard_names_;  ///< As expressions.
};

}  // namespace

std::string dispatch_members(const Node& declaration) {
  const std::string_view text = declaration.location.source->text();
  const auto is_init = [](const Node* member) {
    return member->kind == Syntax::Method && member->name == "init";
  };
  const bool may_be_artifact =
      declaration.parts[1] != nullptr && (text.find("cartago") != std::string_view::npos ||
                                          std::ranges::any_of(declaration[4].parts, is_init));
  return may_be_artifact ? Dispatch(declaration).members() : std::string();
}

}  // namespace doxa::bdi::jacamo
