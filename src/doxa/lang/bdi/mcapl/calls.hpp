#pragma once

#include <initializer_list>
#include <memory>
#include <mutex>

#include "doxa/java/calls/call_explorer.hpp"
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

/// Of a call that has not returned.
Hazard hazard_of(const java::Halt& halt);

/// Calls into a linked environment. Threads share it.
class Calls {
 public:
  using Arguments = std::initializer_list<Word>;

  Calls(std::unique_ptr<const java::Program> program, Terms& terms);

  const java::Program& program() const { return *program_; }
  java::Heaps& heaps() const { return heaps_; }

  std::vector<java::Ending> endings(java::HeapId heap, Entry entry, Arguments arguments,
                                    bool records) const;
  /// The value of a call whose effects do not count. At a choice it takes the first option, or
  /// gives no_term. Throws a Fault if the call does not return.
  Term probe(java::HeapId heap, Entry entry, Arguments arguments, bool takes_first = true) const;

 private:
  template <typename Work>
  auto with_explorer(const Work& work) const;

  std::unique_ptr<const java::Program> program_;
  Terms& terms_;
  std::vector<java::MethodId> methods_;  ///< By Entry.
  mutable java::Heaps heaps_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<java::CallExplorer>> idle_explorers_;
};

}  // namespace doxa::bdi::mcapl
