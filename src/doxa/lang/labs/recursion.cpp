#include "doxa/lang/labs/recursion.hpp"

#include <fmt/core.h>

#include <ranges>

namespace doxa::labs {
namespace {

/// A call between two definitions, which are numbered in the order that they are found.
struct CallSite {
  std::size_t caller = 0;
  std::size_t callee = 0;
  bool is_first = true;  ///< No step of the caller comes before it.
  bool is_last = true;   ///< Nothing of the caller comes after it, or runs beside it.
  Location location;
};

class CallFinder {
 public:
  CallFinder(const Program& program, const Species& species)
      : program_(program), species_(species) {
    number_of("Behavior");
    for (std::size_t caller = 0; caller < bodies_.size(); ++caller) {
      visit(bodies_[caller], {.caller = caller});
    }
  }

  std::size_t definition_count() const { return bodies_.size(); }
  const std::vector<CallSite>& calls() const { return calls_; }

 private:
  std::size_t number_of(std::string_view name) {
    const auto [entry, is_new] = numbers_.emplace(name, bodies_.size());
    if (is_new) {
      bodies_.push_back(species_.definitions.at(name));
    }
    return entry->second;
  }

  void visit(ProcessId id, CallSite site) {
    const Process& process = program_.processes[id];
    if (process.kind == Process::Kind::Call) {
      site.callee = number_of(process.location.text());
      site.location = process.location;
      calls_.push_back(site);
    }
    for (std::size_t i = 0; i < process.parts.size(); ++i) {
      CallSite inner = site;
      if (process.kind == Process::Kind::Sequence) {
        inner.is_first = site.is_first && i == 0;
        inner.is_last = site.is_last && i + 1 == process.parts.size();
      } else if (process.kind == Process::Kind::Parallel) {
        inner.is_last = false;
      }
      visit(process.parts[i], inner);
    }
  }

  const Program& program_;
  const Species& species_;
  std::unordered_map<std::string_view, std::size_t> numbers_;
  std::vector<ProcessId> bodies_;
  std::vector<CallSite> calls_;
};

using CallGraph = std::vector<std::vector<std::size_t>>;

/// Appends the unseen nodes that `root` reaches, each after all that it leads to. Uses up the arcs.
void append_postorder(CallGraph& graph, std::size_t root, std::vector<bool>& seen,
                      std::vector<std::size_t>& order) {
  if (seen[root]) {
    return;
  }
  seen[root] = true;
  std::vector<std::size_t> path{root};
  while (!path.empty()) {
    std::vector<std::size_t>& arcs = graph[path.back()];
    if (arcs.empty()) {
      order.push_back(path.back());
      path.pop_back();
      continue;
    }
    const std::size_t next = arcs.back();
    arcs.pop_back();
    if (!seen[next]) {
      seen[next] = true;
      path.push_back(next);
    }
  }
}

/// The calls that lie on a cycle of `calls`, by Kosaraju's strongly connected components.
std::vector<CallSite> recursive_calls(std::size_t definitions, std::vector<CallSite> calls) {
  CallGraph forward(definitions);
  CallGraph backward(definitions);
  for (const CallSite& call : calls) {
    forward[call.caller].push_back(call.callee);
    backward[call.callee].push_back(call.caller);
  }
  std::vector<bool> seen(definitions);
  std::vector<std::size_t> order;
  for (std::size_t node = 0; node < definitions; ++node) {
    append_postorder(forward, node, seen, order);
  }
  seen.assign(definitions, false);
  std::vector<std::size_t> component(definitions);
  for (const std::size_t root : std::views::reverse(order)) {
    std::vector<std::size_t> members;
    append_postorder(backward, root, seen, members);
    for (const std::size_t member : members) {
      component[member] = root;
    }
  }
  std::erase_if(calls, [&](const CallSite& call) {
    return component[call.caller] != component[call.callee];
  });
  return calls;
}

}  // namespace

void check_recursion(const Program& program, const Species& species, Diagnostics& diagnostics) {
  const CallFinder finder(program, species);
  std::vector<CallSite> calls = recursive_calls(finder.definition_count(), finder.calls());
  for (const CallSite& call : calls) {
    if (!call.is_last) {
      diagnostics.error(
          Diag::Invalid, call.location,
          fmt::format("this recursive call of '{}' is not in tail position", call.location.text()),
          "nothing may follow a recursive call, or run in parallel with it");
    }
  }
  std::erase_if(calls, [](const CallSite& call) { return !call.is_first; });
  for (const CallSite& call : recursive_calls(finder.definition_count(), std::move(calls))) {
    diagnostics.error(
        Diag::Invalid, call.location,
        fmt::format("'{}' comes back to itself without taking a step", call.location.text()),
        "a guard is no step; put an assignment or 'Skip' before the call");
  }
}

}  // namespace doxa::labs
