#pragma once

#include <fmt/ranges.h>

#include <set>

#include "doxa/java/calls/call_explorer.hpp"
#include "linked.hpp"

namespace doxa::java::testing {

struct Schedule {
  bool is_timed = false;
  bool is_watched = false;
  bool is_recorded = false;
};

/// Every interleaving of the threads that Main.main() starts. It is a thread itself.
class Interleavings {
 public:
  /// The statements are as for main_class(). What counts of a run is the string `out`.
  explicit Interleavings(const std::string& statements, const std::string& members = {},
                         Schedule schedule = {})
      : linked(
            "import java.util.concurrent.*; import java.util.concurrent.atomic.*;"
            "import java.util.concurrent.locks.*;" +
                main_class(statements, "static String out = \"\";" + members +
                                           (members.find("String result()") == std::string::npos
                                                ? "static String result() { return out; }"
                                                : "")),
            fmt::format(entries, schedule.is_timed, schedule.is_watched)) {
    CallExplorer explorer(linked.program, nullptr, heaps);
    std::vector<HeapId> open;
    const auto call = [&](HeapId heap, std::string_view entry) {
      return explorer.explore(heap, linked.program.entry(entry), {}, schedule.is_recorded);
    };
    const auto take = [&](const std::vector<Ending>& endings) {
      for (const Ending& ending : endings) {
        for (const Warning& warning : ending.warnings) {
          (warning.kind == 2 ? views : ends).insert(warning.text);
        }
        if (ending.halt.kind != Halt::Kind::Returned) {
          ends.insert(ending.halt.message);
        } else if (ending.halt.result.as_bool() && states.insert(ending.heap).second) {
          open.push_back(ending.heap);
          if (states.size() <= most_saved) {
            expect_round_trip(ending.heap);
          }
        }
      }
    };
    take(call(fresh_heap, "start"));
    while (!open.empty() && states.size() < most_states) {
      const HeapId heap = open.back();
      open.pop_back();
      take(call(heap, "turn"));
    }
    if (!open.empty()) {
      ends.insert("too many states");
    }
  }

  /// The values of Main.result() when no thread can run, after "stuck " if main() has not ended.
  std::string outcomes() const { return fmt::format("{}", fmt::join(ends, " | ")); }

  Linked linked;
  Heaps heaps;
  std::set<HeapId> states;
  std::set<std::string> ends;
  std::set<std::string> views;  ///< Main.result() after each step, if it is watched.

 private:
  void expect_round_trip(HeapId heap) const {
    std::vector<Word> words;
    heaps.copy(heap, words);
    EXPECT_EQ(Machine::from_text(linked.program, Machine::to_text(linked.program, words)), words);
  }

  static constexpr std::size_t most_saved = 30;
  static constexpr std::size_t most_states = 50'000;
  static constexpr std::string_view entries = R"(
      static Thread main;
      static boolean start() {{
        Threads.configure({0}, false, {1});
        Threads.onExit(() -> Main.out += "exit");
        main = Threads.spawn("", () -> Main.main());
        return true;
      }}
      static boolean turn() {{
        Thread[] ready = Threads.runnable();
        if (ready.length > 0) {{
          Threads.stepAny();
        }} else if (Threads.alarm() >= 0) {{
          Threads.pass(Threads.alarm());
        }} else {{
          Model.warn(0, (Threads.isAlive(main) ? "stuck " : "") + Main.result(), null);
          return false;
        }}
        if ({1}) {{
          Model.warn(2, Main.result(), null);
        }}
        Throwable thrown = Threads.takeUncaught();
        if (thrown != null) {{
          Model.warn(1, thrown.toString(), thrown);
        }}
        return true;
      }})";
};

}  // namespace doxa::java::testing
