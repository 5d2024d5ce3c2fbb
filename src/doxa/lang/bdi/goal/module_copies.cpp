// MCAPL builds the modules in the order of the file, each with a copy of all that it calls. What
// the names in a later module stand for is not known by then, and rules that use one are lost.

#include <algorithm>

#include "doxa/base/limits.hpp"
#include "doxa/lang/bdi/goal/linker.hpp"

namespace doxa::bdi::goal {
namespace {

/// Their number can be exponential in the length of the text.
constexpr std::size_t max_copies = 1'000'000;

std::vector<const Action*> calls_in(const Program& program, const Module& module) {
  std::vector<const Action*> calls;
  for (const std::size_t rule : module.rules) {
    for (const Action& action : program.rules[rule].actions) {
      if (action.kind == Action::Kind::Call) {
        calls.push_back(&action);
      }
    }
  }
  return calls;
}

void refuse_recursion(const Program& program) {
  enum class Visit { Never, Begun, Done };
  std::vector<Visit> visits(program.modules.size(), Visit::Never);
  std::vector<std::pair<std::size_t, std::vector<const Action*>>> path;
  const auto visit = [&](std::size_t module) {
    if (visits[module] == Visit::Never) {
      visits[module] = Visit::Begun;
      path.emplace_back(module, calls_in(program, program.modules[module]));
    }
  };
  for (std::size_t first = 0; first < visits.size(); ++first) {
    for (visit(first); !path.empty();) {
      auto& [module, calls] = path.back();
      if (calls.empty()) {
        visits[module] = Visit::Done;
        path.pop_back();
        continue;
      }
      const Action& call = *calls.back();
      calls.pop_back();
      if (visits[call.module] == Visit::Begun) {
        throw InputError(Diag::Unsupported, call.location,
                         "MCAPL cannot load a module that calls itself, even through others");
      }
      visit(call.module);
    }
  }
}

bool uses_a_name(const ActionRule& rule) {
  return std::ranges::any_of(rule.actions, [](const Action& action) {
    return action.kind == Action::Kind::Specified || action.kind == Action::Kind::Call;
  });
}

void copy_for(std::size_t root, Program& program, Diagnostics& diagnostics) {
  for (std::vector<std::size_t> pending = {root}; !pending.empty();) {
    const std::size_t copy = pending.back();
    pending.pop_back();
    const Module& module = program.module_of(copy);
    const bool comes_later = module.role == Role::User && program.copies[copy].module > root;
    for (const std::size_t index : module.rules) {
      const ActionRule& rule = program.rules[index];
      if (comes_later && uses_a_name(rule)) {
        diagnostics.warning(Diag::Ignored, rule.location,
                            "MCAPL loses a rule that has a specified action or a call, if its "
                            "module comes after the built-in module that leads to it",
                            "move this module up");
        continue;
      }
      program.copies[copy].rules.push_back(index);
      for (std::size_t i = 0; i < rule.actions.size(); ++i) {
        if (rule.actions[i].enters_module()) {
          check_count(program.copies.size(), max_copies, "chains of calls of modules",
                      rule.actions[i].location);
          program.copies[copy].callees[{index, i}] = program.copies.size();
          pending.push_back(program.copies.size());
          program.copies.push_back({rule.actions[i].module});
        }
      }
    }
  }
}

}  // namespace

void copy_modules(Program& program, Diagnostics& diagnostics) {
  refuse_recursion(program);
  for (std::size_t i = 0; i < program.modules.size(); ++i) {
    program.copies.push_back({i});
  }
  for (std::size_t i = 0; i < program.modules.size(); ++i) {
    if (program.modules[i].is_built_in()) {
      copy_for(i, program, diagnostics);
    }
  }
}

}  // namespace doxa::bdi::goal
