// A depth-first search copies the machine at each choice. Once a run comes to the same place in the
// source again it may be in a loop, so from there on choices are matched by their snapshots.

#include "doxa/java/calls/call_explorer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/budget_scope.hpp"
#include "doxa/base/vectors.hpp"
#include "doxa/java/limits.hpp"

namespace doxa::java {

Machine& CallExplorer::machine_at(std::size_t depth) {
  while (machines_.size() <= depth) {
    machines_.push_back(fresh_);
  }
  return machines_[depth];
}

Machine& CallExplorer::start(HeapId heap, MethodId method, std::span<const Value> arguments) {
  Machine& machine = machine_at(0);
  if (heap == fresh_heap) {
    machine = fresh_;
  } else {
    heaps_.copy(heap, words_);
    machine.restore(words_);
  }
  machine.record(nullptr);
  machine.call(method, arguments);
  return machine;
}

Halt CallExplorer::probe(HeapId heap, MethodId method, std::span<const Value> arguments,
                         bool takes_first) {
  Machine& machine = start(heap, method, arguments);
  Halt halt = machine.run();
  while (takes_first && halt.kind == Halt::Kind::Choice) {
    machine.choose(0);
    halt = machine.run();
  }
  return halt;
}

std::vector<Ending> CallExplorer::explore(HeapId heap, MethodId method,
                                          std::span<const Value> arguments, bool records) {
  graph_.nodes.clear();
  endings_.clear();
  ended_.clear();
  met_.clear();
  choices_.reset();
  deferred_.clear();
  sites_.clear();
  events_.clear();
  limit_.reset();
  forecasts_ = 0;
  is_too_broad_ = false;
  origin_ = heap;
  method_ = method;
  arguments_ = arguments;
  copied_words_ = 0;
  instructions_ = 0;
  records_ = records;
  merges_ = false;

  const auto key = [&] {
    std::vector<std::uint64_t> all{heap, method};
    std::ranges::transform(arguments, std::back_inserter(all), &Value::bits);
    return all;
  };
  if (const auto known = too_broad_.empty() ? too_broad_.end() : too_broad_.find(key());
      known != too_broad_.end()) {
    limit_ = known->second;
    is_too_broad_ = true;
    return sampled_endings();
  }
  start(heap, method, arguments);
  run(0);
  if (graph_.nodes.size() == 1 && !is_too_broad_) {
    return {std::move(endings_.at(0))};
  }
  merges_ = true;
  std::map<std::uint32_t, Location> loops;
  for (; !deferred_.empty() && !is_too_broad_; deferred_.pop_front()) {
    Deferred& next = deferred_.front();
    loops[next.node] = next.halt.location;
    machine_at(0).restore(next.snapshot);
    events_ = std::move(next.events);
    branch(next.node, next.halt, 0);
  }
  if (is_too_broad_) {
    if (graph_.nodes.size() > call_samples) {
      too_broad_.emplace(key(), *limit_);
    }
    return sampled_endings();
  }
  for (const std::uint32_t trap : loops.empty() ? std::vector<Word>() : graph_.close_traps()) {
    endings_[trap].halt = {.kind = Halt::Kind::Limit,
                           .message = "a loop never ends, whatever it draws",
                           .location = loops.lower_bound(trap) == loops.end()
                                           ? Location()
                                           : loops.lower_bound(trap)->second};
  }
  return transformed(graph_.paths(), [&](const ChoiceGraph::Path& path) {
    Ending ending = endings_.at(path.ending);
    ending.decisions = path.decisions;
    return ending;
  });
}

void CallExplorer::take_snapshot(Machine& machine) {
  machine.snapshot(words_);
  copied_words_ += words_.size();
}

std::uint32_t CallExplorer::add_node() {
  graph_.nodes.emplace_back();
  return static_cast<std::uint32_t>(graph_.nodes.size() - 1);
}

std::uint32_t CallExplorer::run(std::size_t depth) {
  BudgetScope::check();
  Machine& machine = machine_at(depth);
  machine.record(records_ ? &events_ : nullptr);
  instructions_ += machine.instructions_left();
  Halt halt = machine.run();
  instructions_ -= machine.instructions_left();
  if (halt.kind == Halt::Kind::Returned) {
    take_snapshot(machine);
    return end(std::move(halt), heaps_.intern(words_, origin_), machine.warnings());
  }
  if (halt.kind != Halt::Kind::Choice) {
    limit_ = halt.kind == Halt::Kind::Limit ? std::optional(halt) : limit_;
    return end(std::move(halt), fresh_heap, machine.warnings());
  }
  const auto is_here = [&](const Location& site) {
    return site.source == halt.location.source && site.offset == halt.location.offset;
  };
  if (merges_ || std::ranges::any_of(sites_, is_here)) {
    return defer(std::move(halt), machine);
  }
  const std::uint32_t node = add_node();
  sites_.push_back(halt.location);
  branch(node, halt, depth);
  sites_.pop_back();
  return node;
}

void CallExplorer::branch(std::uint32_t node, const Halt& choice, std::size_t depth) {
  const std::size_t told = events_.size();
  for (std::uint32_t option = 0; option < choice.options; ++option) {
    if (!choice.weights.empty() && choice.weights[option] <= 0) {
      continue;
    }
    if (!limit_) {
      check_breadth(choice);
    }
    if (is_too_broad_) {
      return;
    }
    std::uint32_t next = 0;
    if (limit_) {
      next = end(*limit_, fresh_heap, {});
    } else {
      Machine& copy = machine_at(depth + 1) = machine_at(depth);
      copy.choose(option);
      next = run(depth + 1);
      events_.resize(told);
    }
    graph_.nodes[node].next.push_back(next);
    if (!choice.weights.empty()) {
      graph_.nodes[node].weights.push_back(choice.weights[option]);
    }
  }
}

std::uint32_t CallExplorer::defer(Halt choice, Machine& machine) {
  take_snapshot(machine);
  if (!choices_) {
    choices_ = std::make_unique<Heaps>();
  }
  const auto [place, is_new] = met_.try_emplace(choices_->intern(words_));
  if (is_new) {
    place->second = add_node();
    deferred_.push_back({place->second, words_, std::move(choice), events_});
  }
  return place->second;
}

std::uint32_t CallExplorer::end(Halt halt, HeapId heap, std::vector<Warning> warnings) {
  std::string told = halt.message;
  for (const Warning& warning : warnings) {
    told += fmt::format("\n{} {} {}", warning.kind, warning.location.offset, warning.text);
  }
  const auto [place, is_new] =
      ended_.try_emplace({heap, halt.result.bits, std::move(told), halt.location.offset});
  if (is_new) {
    place->second = add_node();
    endings_[place->second] = {
        .halt = std::move(halt), .heap = heap, .events = events_, .warnings = std::move(warnings)};
  }
  return place->second;
}

}  // namespace doxa::java
