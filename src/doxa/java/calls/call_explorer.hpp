#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "doxa/java/calls/choice_graph.hpp"
#include "doxa/java/calls/heaps.hpp"
#include "doxa/java/machine.hpp"

namespace doxa::java {

/// One way in which a call can end.
struct Ending {
  Halt halt;                 ///< Never a choice.
  HeapId heap = fresh_heap;  ///< After a return.
  std::vector<Decision> decisions;
  std::vector<Event> events;      ///< Of one run that ends so, if they were asked for.
  std::vector<Warning> warnings;  ///< Runs with different ones are different endings.
};

/// Runs a call along every sequence of its choices. One thread uses it at a time.
class CallExplorer {
 public:
  CallExplorer(const Program& program, void* host, Heaps& heaps)
      : program_(program), fresh_(program, host), heaps_(heaps) {}

  /// The method takes and gives no references. Endings with the same first decisions are adjacent.
  /// If there are too many, it gives some that it finds at random, and one that is a limit.
  std::vector<Ending> explore(HeapId heap, MethodId method, std::span<const Value> arguments,
                              bool records);
  /// Runs it once and forgets the heap. It stops at a choice, unless it `takes_first` options.
  Halt probe(HeapId heap, MethodId method, std::span<const Value> arguments, bool takes_first);

 private:
  /// A choice that is explored later, from its snapshot.
  struct Deferred {
    std::uint32_t node = 0;
    std::vector<Word> snapshot;
    Halt halt;
    std::vector<Event> events;
  };

  /// Of one run.
  struct Cost {
    double bits = 0;  ///< The information in its draws.
    std::int64_t instructions = 0;
  };

  Machine& machine_at(std::size_t depth);
  Machine& start(HeapId heap, MethodId method, std::span<const Value> arguments);
  std::uint32_t run(std::size_t depth);
  void branch(std::uint32_t node, const Halt& choice, std::size_t depth);
  std::uint32_t defer(Halt choice, Machine& machine);
  std::uint32_t end(Halt halt, HeapId heap, std::vector<Warning> warnings);
  std::uint32_t add_node();
  /// Into `words_`. The words are counted, so that a large heap meets a limit sooner.
  void take_snapshot(Machine& machine);
  /// Sets `limit_` if the call has too many runs to be followed.
  void check_breadth(const Halt& choice);
  /// Follows random runs while `take` says so. It finds the last one's heap in `words_`.
  void sample(const std::function<bool(Ending&, const Cost&)>& take);
  bool ends_differently(std::size_t runs, double least_bits);
  std::vector<Ending> sampled_endings();

  const Program& program_;
  const Machine fresh_;
  Heaps& heaps_;
  std::deque<Machine> machines_;  ///< By depth.
  std::vector<Word> words_;
  /// The limits of calls that had too many runs, by heap, method and arguments. A story repeats
  /// them.
  std::map<std::vector<std::uint64_t>, Halt> too_broad_;

  // The call that is being explored.
  HeapId origin_ = fresh_heap;
  MethodId method_ = 0;
  std::span<const Value> arguments_;
  std::int64_t instructions_ = 0;
  std::size_t copied_words_ = 0;
  std::size_t forecasts_ = 0;
  ChoiceGraph graph_;
  std::map<std::uint32_t, Ending> endings_;
  std::map<std::tuple<HeapId, std::uint64_t, std::string, std::uint32_t>, std::uint32_t> ended_;
  std::map<HeapId, std::uint32_t> met_;
  std::unique_ptr<Heaps> choices_;
  std::deque<Deferred> deferred_;
  std::vector<Location> sites_;  ///< Of the choices on the way.
  std::vector<Event> events_;
  std::optional<Halt> limit_;  ///< Once one is met, nothing more is tried.
  bool is_too_broad_ = false;
  bool records_ = false;
  bool merges_ = false;
};

}  // namespace doxa::java
