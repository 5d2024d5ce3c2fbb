// usage: triple SYSTEM.ail PROPERTIES.psl

#include <iostream>

#include "doxa/api/check.hpp"
#include "doxa/report/text.hpp"
#include "interpreter.hpp"

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: triple SYSTEM.ail PROPERTIES.psl\n";
    return 2;
  }
  doxa::bdi::add_agent_language(triple::language());

  const doxa::LoadedFile file({.path = argv[1], .inputs = {.property_files = {argv[2]}}});
  for (const doxa::Diagnostic& diagnostic : file.diagnostics()) {
    std::cerr << doxa::render(diagnostic);
  }
  if (!file.ok()) {
    return 2;
  }
  doxa::Budget budget;
  const doxa::Report report = doxa::check(file, {}, budget);
  std::cout << doxa::verdicts_text(report, {});
  return doxa::overall_verdict(report) == doxa::Verdict::Holds ? 0 : 1;
}
