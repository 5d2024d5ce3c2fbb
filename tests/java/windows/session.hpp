#pragma once

#include <fmt/ranges.h>

#include <set>

#include "doxa/java/calls/call_explorer.hpp"
#include "java/linked.hpp"

namespace doxa::java::testing {

/// All that can happen to a program with windows, whatever a person does and whenever.
class Session {
 public:
  /// The statements are as for main_class(). They can use the frame `f`, which is shown, and set
  /// the string `out`.
  explicit Session(const std::string& statements, const std::string& members = {},
                   bool is_untimed = true)
      : linked_(
            {.texts = {{"Main.java",
                        "import java.awt.*; import java.awt.event.*; import java.awt.image.*;"
                        "import javax.swing.*; import javax.swing.event.*; import java.util.List;"
                        "import javax.swing.Timer;" +
                            main_class("f = new JFrame(); f.setVisible(true); " + statements,
                                       "static String out = \"\"; static JFrame f;" + members)}},
             .is_untimed = is_untimed},
            entries) {
    CallExplorer explorer(linked_.program, nullptr, heaps_);
    std::vector<HeapId> open;
    const auto call = [&](HeapId heap, std::string_view entry) {
      for (const Ending& ending : explorer.explore(heap, linked_.program.entry(entry), {}, true)) {
        take(ending, open);
      }
    };
    for (call(fresh_heap, "start"); !open.empty() && states_.size() < most_states;) {
      const HeapId heap = open.back();
      open.pop_back();
      call(heap, "turn");
    }
    if (!open.empty()) {
      seen_.insert("too many states");
    }
  }

  /// The values that `out` has whenever no thread can run, and what ends a run or a thread.
  std::string seen() const { return fmt::format("{}", fmt::join(seen_, " | ")); }
  std::string story() const { return fmt::format("{}", fmt::join(notes_, " | ")); }
  std::size_t states() const { return states_.size(); }

 private:
  void take(const Ending& ending, std::vector<HeapId>& open) {
    for (const Warning& warning : ending.warnings) {
      seen_.insert(warning.text);
    }
    for (const Event& event : ending.events) {
      if (event.kind == Event::Kind::Noted || event.kind == Event::Kind::Printed) {
        notes_.insert(event.text);
      }
    }
    if (ending.halt.kind != Halt::Kind::Returned) {
      seen_.insert(fmt::format("{} at {}", ending.halt.message, ending.halt.location.line()));
    } else if (states_.insert(ending.heap).second) {
      open.push_back(ending.heap);
    }
  }

  static constexpr std::size_t most_states = 2000;
  static constexpr const char* entries = R"(
      static void start() {
        Threads.configure(false, false, true);
        Threads.finish(Threads.spawn("main", () -> Main.main()));
        report();
      }
      static void turn() {
        Thread[] ready = Threads.runnable();
        int inputs = doxa.window.Inputs.count();
        int chosen = Model.choose(1 + ready.length + inputs) - 1;
        if (chosen >= ready.length) {
          doxa.window.Inputs.fire(chosen - ready.length);
        } else if (chosen >= 0) {
          Threads.step(ready[chosen]);
        }
        report();
      }
      static void report() {
        Throwable thrown = Threads.takeUncaught();
        if (thrown != null) {
          Model.warn(0, thrown.getClass().getSimpleName(), null);
        } else if (Threads.isIdle() && !Main.out.isEmpty()) {
          Model.warn(0, Main.out, null);
        }
      })";

  Linked linked_;
  Heaps heaps_;
  std::set<HeapId> states_;
  std::set<std::string> seen_;
  std::set<std::string> notes_;
};

inline std::string seen(const std::string& statements, const std::string& members = {}) {
  return Session(statements, members).seen();
}

}  // namespace doxa::java::testing
