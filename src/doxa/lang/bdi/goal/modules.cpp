// Where MCAPL goes when a module is called, or ends a pass. It keeps no return address, only a
// stack of the named modules, so a caller is not always where it was.

#include <fmt/core.h>

#include "doxa/lang/bdi/goal/cycle.hpp"
#include "doxa/lang/bdi/intention.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {

void Cycle::hand_down(MentalState& state, std::size_t copy, std::span<const Term> bindings) const {
  Term& inherited = state.progress[copy].inherited;
  const auto name_of = [&](Term binding) { return terms_.argument(binding, 0); };
  for (const Term binding : bindings) {
    if (!contains(terms_.arguments(inherited), name_of(binding), name_of)) {
      inherited = set_with(terms_, inherited, binding);
    }
  }
}

void Cycle::open(MentalState& state, std::size_t copy) {
  const Module& module = program_.module_of(copy);
  if (module.bad_goal_action) {
    throw Fault::error("MCAPL throws on entering the rules that have this action",
                       *module.bad_goal_action, "adopt and drop take one positive literal each");
  }
  // Only an exit clears these, so rules that are not reached keep them for a later call.
  if (const Term inherited = state.progress[copy].inherited; inherited != empty_set) {
    for (const auto& [place, callee] : program_.copies[copy].callees) {
      hand_down(state, callee, terms_.arguments(inherited));
    }
  }
  if (module.role != Role::Nested && (state.open.empty() || state.open.back() != copy)) {
    state.open.push_back(copy);
    check_growth(state.open.size(), "modules open at once", context_);
  }
  if (module.is_built_in()) {
    state.is_in_main = module.role == Role::Main;
    state.main_is_entered = state.main_is_entered || module.role == Role::Main;
    state.event_is_entered = state.event_is_entered || module.role == Role::Event;
  }
  const std::size_t index = program_.copies[copy].module;
  if (module.copies_show &&
      contains(terms_.arguments(state.mind.entered), position_term(terms_, index))) {
    warn(fmt::format("gets the knowledge of {} again, so queries have their solutions repeated",
                     text_of(terms_, module.head)),
         module.location, "move it to the init module");
  }
  reviser_.enter(state.mind, index);
  state.running = copy;
  state.pass_is_over = false;
  state.acted = state.acted && state.intention;
}

bool Cycle::enter(MentalState& state, std::size_t copy) {
  const Module& module = program_.module_of(copy);
  const Mind before = state.mind;
  open(state, copy);
  return goes_on(before, state,
                 context_.narrate ? "enters the module " + text_of(terms_, module.head) : "",
                 module.location);
}

bool Cycle::resume(MentalState& state, std::size_t copy) {
  const Module& module = program_.module_of(copy);
  if (!module.is_built_in() || (module.role == Role::Main && !state.main_is_entered) ||
      (module.role == Role::Event && !state.event_is_entered)) {
    return enter(state, copy);
  }
  if (state.progress[copy].interrupted) {
    throw Fault::error(
        fmt::format("MCAPL throws on coming back to {} from a call that further actions followed",
                    text_of(terms_, module.head)),
        module.location, "make the call the last action of its rule");
  }
  state.running = copy;
  return true;
}

bool Cycle::may_exit(const MentalState& state, const Module& module) const {
  return module.exit == Exit::Always ||
         (module.exit == Exit::NoGoals && state.mind.goals == empty_set);
}

bool Cycle::end_pass(MentalState& state) {
  const Module& module = program_.module_of(state.running);
  state.pass_is_over = false;
  if (!may_exit(state, module)) {
    return go_past(state, module);
  }
  state.progress.erase(state.running);
  if (module.role != Role::Nested) {
    if (state.open.empty()) {
      throw Fault::error("MCAPL throws on leaving this module, which it has left before",
                         module.location, "give the event module no exit condition");
    }
    state.open.pop_back();
    state.is_in_main = module.role == Role::Init || module.role == Role::Event;
    state.main_is_entered = state.main_is_entered && module.role != Role::Main;
    state.event_is_entered = state.event_is_entered && module.role != Role::Event;
  }
  if (!state.open.empty()) {
    return return_to(state, state.open.back());
  }
  if (module.role != Role::Main) {
    return go_past(state, module);
  }
  Move move = told("leaves its main module, and stops", module.location);
  move.sleeps = true;
  finish({.mind = state.mind, .phase = Phase::Stopped}, std::move(move));
  return false;
}

bool Cycle::return_to(MentalState& state, std::size_t copy) {
  const Module& left = program_.module_of(state.running);
  const Module& module = program_.module_of(copy);
  const bool starts_main = left.role == Role::Init || left.role == Role::Event;
  if (const Progress& progress = state.progress[copy];
      progress.is_in_pass() || progress.interrupted || (module.role == Role::Main && starts_main)) {
    return resume(state, copy);
  }
  if (module.role == Role::Main) {
    if (may_exit(state, module)) {
      warn("stays in main, since MCAPL tests no exit condition after nested rules or a call",
           module.location);
    }
    return end_round(state);
  }
  if (!starts_main) {
    warn(fmt::format("starts {} afresh after nested rules or a call", text_of(terms_, module.head)),
         module.location, "in MCAPL only the orders linearall and randomall go on where they were");
  }
  // This can go on for ever without an effect, so it ends the step.
  if (resume(state, copy)) {
    finish(state, told("repeats a module", module.location));
  }
  return false;
}

/// After a pass that has no module to return to.
bool Cycle::go_past(MentalState& state, const Module& module) {
  if (module.role == Role::Init || module.role == Role::Event) {
    return resume(state, module.role == Role::Init ? program_.event.value_or(*program_.main)
                                                   : *program_.main);
  }
  if (state.is_in_main) {
    return end_round(state);
  }
  warn("stops for good, as MCAPL does when a round ends outside main or after a called module",
       module.location, "an event module puts it back in main at the start of each round");
  Move move = told("stops", module.location);
  move.sleeps = true;
  finish({.mind = state.mind, .phase = Phase::Stopped}, std::move(move));
  return false;
}

}  // namespace doxa::bdi::goal
