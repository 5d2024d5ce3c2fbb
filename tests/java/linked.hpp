#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <numeric>

#include "doxa/java/machine.hpp"

namespace doxa::java::testing {

/// A user's Main.java, and entry points that can see doxa.lang.
class Linked {
 public:
  explicit Linked(const std::string& text,
                  const std::string& entries = "static void start() { Main.main(); }")
      : Linked(LinkRequest{.texts = {{"Main.java", text}}}, entries) {}
  Linked(LinkRequest request, const std::string& entries)
      : program(completed(std::move(request), entries), sources) {}

  Halt call(Machine& machine, std::string_view entry, std::vector<Value> arguments = {}) const {
    machine.call(program.entry(entry), arguments);
    return machine.run();
  }

  /// A line for each path of start(): its probability unless that is 1, its output and its end.
  std::string paths() const {
    Machine machine(program);
    machine.call(program.entry("start"));
    return follow(machine, 1, "");
  }

  Sources sources;
  Program program;

 private:
  static LinkRequest completed(LinkRequest request, const std::string& entries) {
    request.libraries.push_back(&standard_library());
    request.entry_source = "import doxa.lang.*; class Entry {" + entries + "}";
    return request;
  }

  /// Options take turns to go on from a copy and from a snapshot, as both must do.
  std::string follow(Machine& machine, double probability, std::string output) const {
    std::vector<Event> events;
    machine.record(&events);
    const Halt halt = machine.run();
    for (const Event& event : events) {
      output += event.kind == Event::Kind::Printed ? event.text : "";
    }
    if (halt.kind != Halt::Kind::Choice) {
      constexpr std::string_view kinds[] = {"", "", "uncaught", "unsupported", "limit"};
      return (probability == 1 ? "" : fmt::format("{:.4g}: ", probability)) + output +
             (halt.kind == Halt::Kind::Returned
                  ? ""
                  : fmt::format("{} at {}: {}", kinds[static_cast<int>(halt.kind)],
                                halt.location.line(), halt.message));
    }
    std::vector<Word> words;
    machine.snapshot(words);
    const double total = std::accumulate(halt.weights.begin(), halt.weights.end(), 0.0);
    std::string all;
    for (std::uint32_t option = 0; option < halt.options; ++option) {
      Machine branch(program);
      if (option % 2 == 0) {
        branch.restore(words);
      } else {
        branch = machine;
      }
      branch.choose(option);
      all += option == 0 ? "" : "\n";
      all += follow(branch,
                    halt.weights.empty() ? probability : probability * halt.weights[option] / total,
                    output);
    }
    return all;
  }
};

/// The statements start on line 2 of a class that has `members`, and show() to print.
inline std::string main_class(const std::string& statements, const std::string& members = {}) {
  return "import java.util.*; import java.util.function.*; public class Main { public static void "
         "main() {\n" +
         statements + "\n} static void show(Object x) { System.out.print(x); }" + members + "}";
}

inline std::string outcome(const std::string& statements, const std::string& members = {}) {
  try {
    return Linked(main_class(statements, members)).paths();
  } catch (const InputError& error) {
    return fmt::format("{} at {}: {}", to_string(error.diagnostic().kind), error.diagnostic().line,
                       error.what());
  }
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (; count > 0; --count) {
    all += text;
  }
  return all;
}

}  // namespace doxa::java::testing
