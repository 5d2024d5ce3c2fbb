#include "doxa/lang/bdi/mcapl/calls.hpp"

#include <fmt/core.h>

namespace doxa::bdi::mcapl {
namespace {

/// By Entry: the parameters, and the body with {0} for our package and {1} for the environment's
/// class.
constexpr std::pair<std::string_view, std::string_view> entry_points[] = {
    {"int a, int b, int c", "{0}.Platform.prepare(a, b); return {0}.Platform.start(new {1}(), c);"},
    {"", "return {0}.Platform.schedulerName();"},
    {"int a, int b, int c", "return {0}.Platform.endStep(a, b != 0, c != 0);"},
    {"", "return {0}.Platform.turn();"},
    {"int a, int b", "return {0}.Agents.sense(a, b);"},
    {"int a, int b, int c", "return {0}.Agents.act(a, b, c);"},
    {"int a, int b, int c", "{0}.Agents.send(a, b, c); return b;"},
    {"int a", "return {0}.Agents.percepts(a);"},
    {"int a", "return {0}.Agents.unread(a);"},
    {"int a", "return {0}.Inspector.valueAt(a);"},
    {"int a", "return {0}.Inspector.fieldsAt(a);"},
    {"int a", "return {0}.Inspector.constantsAt(a);"},
};

std::vector<java::Value> values_of(Calls::Arguments arguments) {
  return transformed(
      arguments, [](Word word) { return java::Value::of_int(static_cast<std::int32_t>(word)); });
}

}  // namespace

Hazard hazard_of(const java::Halt& halt) {
  switch (halt.kind) {
    case java::Halt::Kind::Uncaught:
      return {Hazard::Kind::Fault, "the environment throws " + halt.message, {}, halt.location};
    case java::Halt::Kind::Unsupported:
      return {Hazard::Kind::Cutoff, "doxa does not support " + halt.message,
              "docs/java.md lists what it runs; an .env file can stand in for the rest",
              halt.location};
    default:
      return {Hazard::Kind::Cutoff, "the environment meets a limit: " + halt.message,
              "docs/limits.md states the limits of Java code", halt.location};
  }
}

std::string entry_source(std::string_view class_name) {
  // It imports nothing, since a user's class may have any simple name.
  std::string source = "class Entries$ {\n";
  for (std::size_t i = 0; i < std::size(entry_points); ++i) {
    const auto& [parameters, body] = entry_points[i];
    source += fmt::format("  static int entry{}({}) {{ {} }}\n", i, parameters,
                          fmt::format(fmt::runtime(body), "doxa.mcapl", class_name));
  }
  return source + "}\n";
}

Calls::Calls(std::unique_ptr<const java::Program> program, Terms& terms)
    : program_(std::move(program)), terms_(terms) {
  for (std::size_t i = 0; i < std::size(entry_points); ++i) {
    methods_.push_back(program_->entry(fmt::format("entry{}", i)));
  }
}

/// An explorer that an exception passes through is dropped.
template <typename Work>
auto Calls::with_explorer(const Work& work) const {
  std::unique_ptr<java::CallExplorer> explorer;
  if (const std::lock_guard lock(mutex_); !idle_explorers_.empty()) {
    explorer = std::move(idle_explorers_.back());
    idle_explorers_.pop_back();
  }
  if (!explorer) {
    explorer = std::make_unique<java::CallExplorer>(*program_, &terms_, heaps_);
  }
  auto result = work(*explorer);
  const std::lock_guard lock(mutex_);
  idle_explorers_.push_back(std::move(explorer));
  return result;
}

std::vector<java::Ending> Calls::endings(java::HeapId heap, Entry entry, Arguments arguments,
                                         bool records) const {
  return with_explorer([&](java::CallExplorer& explorer) {
    return explorer.explore(heap, methods_[static_cast<int>(entry)], values_of(arguments), records);
  });
}

Term Calls::probe(java::HeapId heap, Entry entry, Arguments arguments, bool takes_first) const {
  const java::Halt halt = with_explorer([&](java::CallExplorer& explorer) {
    return explorer.probe(heap, methods_[static_cast<int>(entry)], values_of(arguments),
                          takes_first);
  });
  if (halt.kind == java::Halt::Kind::Choice) {
    return no_term;
  }
  if (halt.kind != java::Halt::Kind::Returned) {
    throw Fault(hazard_of(halt));
  }
  return static_cast<Term>(halt.result.as_int());
}

}  // namespace doxa::bdi::mcapl
