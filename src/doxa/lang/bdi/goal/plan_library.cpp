#include <fmt/core.h>

#include "doxa/lang/bdi/goal/program.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

std::string module_name(const Module& module, const Terms& terms) {
  if (module.role == Role::User) {
    return "module " + shape_of(terms, module.head);
  }
  if (module.role != Role::Nested) {
    return text_of(terms, module.head) + " module";
  }
  return fmt::format("rules at {}:{}", module.location.line(), module.location.column());
}

}  // namespace

PlanLibrary plan_library_of(const Program& program, const Terms& terms) {
  PlanLibraryBuilder builder;
  for (const Module& module : program.modules) {
    const std::string name = module_name(module, terms);
    if (module.is_built_in() && !module.rules.empty()) {
      builder.add_initial_goal(name);
    }
    for (const std::size_t index : module.rules) {
      const ActionRule& rule = program.rules[index];
      std::vector<std::string> entered;
      for (const Action& action : rule.actions) {
        if (action.enters_module()) {
          entered.push_back(module_name(program.modules[action.module], terms));
        }
      }
      builder.add_plan(name, rule.location.through(rule.actions.back().location), entered);
    }
  }
  return std::move(builder).finish();
}

}  // namespace doxa::bdi::goal
