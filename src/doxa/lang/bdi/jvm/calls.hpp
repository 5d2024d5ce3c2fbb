#pragma once

#include <initializer_list>
#include <memory>
#include <mutex>

#include "doxa/java/calls/call_explorer.hpp"
#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi::jvm {

/// A method that doxa calls. It takes and gives terms or small numbers.
struct EntryPoint {
  std::string_view name;
  std::string_view parameters;
  std::string body;
};

/// The Java source of the entry points, and of those that Fields needs. `subject` is a class that
/// implements doxa.terms.Inspector.Subject, and `members` are added as they are.
std::string entry_source(std::vector<EntryPoint> entries, std::string_view subject,
                         std::string_view members = {});

/// Of a call that has not returned. `runner` is as "the environment".
Hazard hazard_of(const java::Halt& halt, std::string_view runner = "the environment");
std::vector<Draw> draws_of(const java::Ending& ending);

/// Calls into a linked program. Threads share it.
class Calls {
 public:
  using Arguments = std::initializer_list<Word>;

  Calls(std::unique_ptr<const java::Program> program, Terms& terms)
      : program_(std::move(program)), terms_(terms) {}

  std::vector<java::Ending> endings(java::HeapId heap, std::string_view entry, Arguments arguments,
                                    bool records) const;
  /// The value of a call whose effects do not count. At a choice it takes the first option, or
  /// gives no_term. Throws a Fault if the call does not return.
  Term probe(java::HeapId heap, std::string_view entry, Arguments arguments,
             bool takes_first = true) const;

  /// A string that means the same in another process.
  Term saved(java::HeapId heap) const;
  std::optional<java::HeapId> loaded(Term saved) const;

 private:
  template <typename Work>
  auto with_explorer(const Work& work) const;

  std::unique_ptr<const java::Program> program_;
  Terms& terms_;
  mutable java::Heaps heaps_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<java::CallExplorer>> idle_explorers_;
};

}  // namespace doxa::bdi::jvm
