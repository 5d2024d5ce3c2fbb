#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <mutex>

#include "doxa/java/calls/call_explorer.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"
#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::mcapl {

/// The methods of library/doxa/mcapl that doxa calls. Each takes and gives terms or small numbers.
enum class Entry {
  Start,
  SchedulerName,
  EndStep,
  Turn,
  Sense,
  Act,
  Send,
  Percepts,
  Unread,
  ValueAt,
  FieldsAt,
  ConstantsAt,
};

/// The Java source of the entry points, for an environment of this class.
std::string entry_source(std::string_view class_name);

/// Calls into a linked environment, and remembers the outcomes by heap. Threads share it.
class Calls {
 public:
  /// The ending of a call, in the little room that a remembered one should take.
  struct Result {
    java::HeapId heap = java::fresh_heap;
    Term value = no_term;
    std::vector<java::Decision> decisions;
    std::shared_ptr<const Hazard> hazard;
    std::vector<java::Event> events;
  };
  using Arguments = std::initializer_list<Word>;

  Calls(std::unique_ptr<const java::Program> program, Terms& terms);

  const java::Program& program() const { return *program_; }
  java::Heaps& heaps() const { return heaps_; }

  const std::vector<Result>& results(java::HeapId heap, Entry entry, Arguments arguments) const;
  /// The same with their events, and not remembered.
  std::vector<Result> told(java::HeapId heap, Entry entry, Arguments arguments) const;
  /// The value of a call whose effects do not count. At a choice it takes the first option, or gives
  /// no_term. Throws a Fault if the call does not return.
  Term probe(java::HeapId heap, Entry entry, Arguments arguments, bool takes_first = true) const;

 private:
  template <typename Work>
  auto with_explorer(const Work& work) const;
  std::vector<Result> run(java::HeapId heap, Entry entry, Arguments arguments, bool records) const;

  std::unique_ptr<const java::Program> program_;
  Terms& terms_;
  std::vector<java::MethodId> methods_;  ///< By Entry.
  mutable java::Heaps heaps_;
  mutable Interner keys_;
  LazyTable<std::vector<Result>> results_;  ///< By key.
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<java::CallExplorer>> idle_explorers_;
};

}  // namespace doxa::bdi::mcapl
