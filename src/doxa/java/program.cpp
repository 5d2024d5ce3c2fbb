#include "doxa/java/program.hpp"

#include <fmt/core.h>

#include "doxa/java/compiler/linker.hpp"

namespace doxa::java {

Program::Program(const LinkRequest& request, Sources& sources)
    : contents_(std::make_unique<Contents>()) {
  Linker(request, sources, *contents_).link();
}

Program::~Program() = default;

MethodId Program::entry(std::string_view name) const {
  const auto found = contents_->entries.find(name);
  if (found == contents_->entries.end()) {
    throw InternalError(fmt::format("the Java program has no entry point {}", name));
  }
  return found->second;
}

bool Program::has_user_method(std::string_view name) const {
  return contents_->user_methods.contains(name);
}

bool Program::reaches(std::string_view method) const {
  return contents_->reached.contains(method);
}

const std::set<std::string>& Program::user_strings() const {
  return contents_->user_strings;
}

std::vector<Trap> Program::traps() const {
  std::vector<Trap> all;
  for (std::size_t pc = 1; pc < contents_->code.size(); ++pc) {
    if (const Instruction& instruction = contents_->code[pc]; instruction.op == Op::Trap) {
      all.push_back({contents_->traps[instruction.k], contents_->locations[pc]});
    }
  }
  return all;
}

}  // namespace doxa::java
