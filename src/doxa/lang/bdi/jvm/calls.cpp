#include "doxa/lang/bdi/jvm/calls.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"

namespace doxa::bdi::jvm {
namespace {

std::vector<java::Value> values_of(Calls::Arguments arguments) {
  return transformed(
      arguments, [](Word word) { return java::Value::of_int(static_cast<std::int32_t>(word)); });
}

}  // namespace

Hazard hazard_of(const java::Halt& halt, std::string_view runner) {
  switch (halt.kind) {
    case java::Halt::Kind::Uncaught:
      return {Hazard::Kind::Fault,
              fmt::format("{} throws {}", runner, halt.message),
              {},
              halt.location};
    case java::Halt::Kind::Unsupported:
      return {Hazard::Kind::Cutoff, "doxa does not support " + halt.message,
              "docs/java.md lists what it runs; an .env file can stand in for the rest",
              halt.location};
    default:
      return {Hazard::Kind::Cutoff, fmt::format("{} meets a limit: {}", runner, halt.message),
              "docs/limits.md states the limits of Java code", halt.location};
  }
}

std::vector<Draw> draws_of(const java::Ending& ending) {
  return transformed(ending.decisions, [](const java::Decision& decision) {
    return Draw{decision.option, decision.weight};
  });
}

std::string entry_source(std::vector<EntryPoint> entries, std::string_view subject,
                         std::string_view members) {
  for (const std::string_view name : {"valueAt", "fieldsAt", "constantsAt"}) {
    entries.push_back({name, "int a",
                       fmt::format("return doxa.terms.Inspector.{}(new {}(), a);", name, subject)});
  }
  // It imports nothing, since a user's class may have any simple name.
  std::string source = "class Entries$ {\n";
  for (const auto& [name, parameters, body] : entries) {
    source += fmt::format("  static int {}({}) throws java.lang.Throwable {{ {} }}\n", name,
                          parameters, body);
  }
  return fmt::format("{}{}}}\n", source, members);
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

std::vector<java::Ending> Calls::endings(java::HeapId heap, std::string_view entry,
                                         Arguments arguments, bool records) const {
  return with_explorer([&](java::CallExplorer& explorer) {
    return explorer.explore(heap, program_->entry(entry), values_of(arguments), records);
  });
}

Term Calls::probe(java::HeapId heap, std::string_view entry, Arguments arguments,
                  bool takes_first) const {
  const java::Halt halt = with_explorer([&](java::CallExplorer& explorer) {
    return explorer.probe(heap, program_->entry(entry), values_of(arguments), takes_first);
  });
  if (halt.kind == java::Halt::Kind::Choice) {
    return no_term;
  }
  if (halt.kind != java::Halt::Kind::Returned) {
    throw Fault(hazard_of(halt));
  }
  return static_cast<Term>(halt.result.as_int());
}

Term Calls::saved(java::HeapId heap) const {
  std::vector<Word> words;
  heaps_.copy(heap, words);
  return terms_.string(java::Machine::to_text(*program_, words));
}

std::optional<java::HeapId> Calls::loaded(Term saved) const {
  const auto words = terms_.kind(saved) == TermKind::String
                         ? java::Machine::from_text(*program_, terms_.characters(saved))
                         : std::nullopt;
  return words ? std::optional(heaps_.intern(*words)) : std::nullopt;
}

}  // namespace doxa::bdi::jvm
