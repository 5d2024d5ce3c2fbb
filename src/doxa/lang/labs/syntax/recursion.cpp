#include <fmt/core.h>

#include "doxa/lang/labs/syntax/checks.hpp"
#include "doxa/logic/ltl/draft.hpp"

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

/// The calls that lie on a cycle of `calls`.
std::vector<CallSite> recursive_calls(std::size_t definitions, std::vector<CallSite> calls) {
  // Definition d is state d + 1, and state 0 leads to them all.
  ltl::Draft graph(definitions + 1);
  for (std::uint32_t state = 1; state <= definitions; ++state) {
    graph[0].push_back({.target = state});
  }
  for (const CallSite& call : calls) {
    graph[call.caller + 1].push_back({.target = static_cast<std::uint32_t>(call.callee + 1)});
  }
  const std::vector<std::uint32_t> component = ltl::Components(graph).of_state;
  std::erase_if(calls, [&](const CallSite& call) {
    return component[call.caller + 1] != component[call.callee + 1];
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
