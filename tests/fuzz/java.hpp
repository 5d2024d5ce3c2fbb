#pragma once

#include "doxa/java/machine/state.hpp"

namespace doxa::fuzz {

/// Compiles all of the class Main, and runs its main() a little way: what the compiler wrongly lets
/// through tends to fail only when it runs.
inline bool read_java(const std::string& bytes) {
  const java::LinkRequest request{
      .libraries = {&java::standard_library()},
      .texts = {{"Main.java", bytes}},
      .entry_source = "class Entry { static void start() { Main.main(new String[0]); } }",
      .whole_classes = {"Main"}};
  Sources sources;
  std::optional<java::Program> program;
  try {
    program.emplace(request, sources);
  } catch (const InputError& error) {
    render(error.diagnostic());
    return false;
  }
  java::Machine machine(*program);
  std::vector<java::Event> events;
  machine.record(bytes.size() % 2 == 0 ? &events : nullptr);
  machine.call(program->entry("start"));
  std::vector<Word> words;
  for (std::uint32_t round = 0; round < 20; ++round) {
    machine.contents().instructions_left = 100'000;
    machine.contents().collect_at = machine.contents().top + 64;
    const java::Halt halt = machine.run();
    machine.snapshot(words);
    if (halt.kind != java::Halt::Kind::Choice) {
      const std::string text = java::Machine::to_text(*program, words);
      if (java::Machine::from_text(*program, text) != words) {
        throw InternalError("a saved heap does not load as itself");
      }
      break;
    }
    machine.restore(words);
    machine.choose(round % halt.options);
  }
  return true;
}

}  // namespace doxa::fuzz
