// A round takes in percepts and messages, runs the event module, and makes one pass through the
// innermost module that main has reached. The state holds the place in all this as a stack of
// tasks. A step works on that stack until something has an effect or the round ends, along every
// alternative that a random order or a precondition allows. So a round without any effect is a
// single step that leads back to where it began, and that is when the agent sleeps.

#include "doxa/lang/bdi/goal/cycle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/lang/bdi/intention.hpp"
#include "doxa/lang/bdi/terms/text.hpp"

namespace doxa::bdi::goal {
namespace {

/// A step may try as many tasks as a query has steps, divided by this.
constexpr std::uint64_t query_steps_per_task = 50;

std::string change_text(const Terms& terms, Action::Kind kind, Term term) {
  if (kind != Action::Kind::Update) {
    return kind == Action::Kind::Adopt ? "adopts the goal " + elements_text(terms, term)
                                       : "drops a goal";
  }
  const std::string deleted = elements_text(terms, terms.argument(term, 0));
  const std::string inserted = elements_text(terms, terms.argument(term, 1));
  if (deleted.empty()) {
    return "inserts " + inserted;
  }
  return "deletes " + deleted + (inserted.empty() ? "" : " and inserts " + inserted);
}

}  // namespace

Term Cycle::initial() const {
  std::vector<Term> agent_facts = {terms_.make(program_.names.me, {context_.self})};
  for (const Term name : context_.agents) {
    agent_facts.push_back(terms_.make(program_.names.agent, {name}));
  }
  MentalState state{.beliefs = make_set(terms_, agent_facts)};
  for (const std::optional<std::size_t>& index : {program_.main, program_.event, program_.init}) {
    if (index) {
      state.tasks.push_back({.index = *index});
    }
  }
  const std::size_t first = state.tasks.back().index;
  state.tasks.pop_back();
  enter(state, first, known::tuple);
  return state.pack(terms_);
}

std::vector<Move> Cycle::step(Term local, const Input& input) {
  MentalState start = MentalState::unpack(terms_, local);
  if (start.tasks.empty()) {
    return {Move{.local = local, .sleeps = true}};
  }
  const Term resting = start.starts_round ? local : no_term;
  start.starts_round = false;
  const MentalState before = start;
  reasoner_.take_in(start, input);
  if (!goes_on(before, start, "takes in its percepts and messages", {})) {
    return std::move(moves_);
  }
  open_.push_back(std::move(start));

  std::uint64_t work = 0;
  while (!open_.empty()) {
    MentalState state = std::move(open_.front());
    open_.pop_front();
    do {
      if (++work > context_.bounds.query_steps / query_steps_per_task) {
        throw Fault::cutoff(
            fmt::format("{} tries too many rules in one step", text_of(terms_, context_.self)), {},
            "if it does end, allow it more with --max-query-steps");
      }
    } while (advance(state));
  }

  Move& only = moves_.front();
  if (moves_.size() == 1 && only.local == resting && only.letters.empty() &&
      only.action == no_term && only.recorded == no_term) {
    only = told("has nothing to do, and waits", {});
    only.local = resting;
    only.sleeps = true;
  }
  return std::move(moves_);
}

bool Cycle::goes_on(const MentalState& before, const MentalState& now, std::string text,
                    const Location& where) {
  const auto same_goals = [&] {
    return std::ranges::equal(before.goal_bases,
                              std::span(now.goal_bases).first(before.goal_bases.size())) &&
           now.goal_bases.back() == before.goal_bases.back();
  };
  if (now.beliefs == before.beliefs && same_goals()) {
    return true;
  }
  finish(now, told(std::move(text), where));
  return false;
}

bool Cycle::advance(MentalState& state) {
  if (state.tasks.empty()) {
    state.starts_round = true;  // Whatever arrives from now on is read and forgotten.
    Move move =
        told("leaves its main module, and stops", program_.modules[*program_.main].location);
    move.sleeps = true;
    finish(state, std::move(move));
    return false;
  }
  const Task task = state.tasks.back();
  if (task.kind == Task::Kind::Entry) {
    state.tasks.pop_back();
    return call(state, task.index, program_.modules[task.index].head, known::nil);
  }
  if (task.kind == Task::Kind::Pass) {
    if (task.pending == known::nil) {
      return end_pass(state);
    }
    choose_rule(state);
    return false;
  }
  const ActionRule& rule = program_.rules[task.index];
  const Action& action = rule.actions[position_of(terms_, terms_.argument(task.pending, 0))];
  state.tasks.back().pending = terms_.argument(task.pending, 1);
  try {
    return perform(state, rule, action, task.values);
  } catch (Fault& fault) {
    fault.blame(fmt::format("in the rule on line {}", rule.location.line()), action.location);
    throw;
  }
}

void Cycle::enter(MentalState& state, std::size_t index, Term values) const {
  const Module& module = program_.modules[index];
  state.tasks.push_back({Task::Kind::Pass, index, positions(terms_, module.rules.size()), values});
  check_growth(
      static_cast<std::size_t>(std::ranges::count(state.tasks, Task::Kind::Pass, &Task::kind)),
      "modules open at once", context_);
  reasoner_.add_beliefs(state, transformed(module.beliefs, [&](Term belief) {
                          return instantiate(terms_, belief, values);
                        }));
  for (const Term wanted : module.goals) {
    reasoner_.adopt(state, instantiate(terms_, wanted, values));
  }
}

bool Cycle::call(MentalState& state, std::size_t index, Term head, Term goal_tests) {
  const Module& module = program_.modules[index];
  const MentalState before{state.beliefs, state.goal_bases};
  reasoner_.focus(state, module.focus, goal_tests);
  enter(state, index, terms_.tuple(terms_.arguments(head)));
  return goes_on(before, state,
                 context_.narrate ? "enters the module " + text_of(terms_, head) : "",
                 module.location);
}

void Cycle::pop_task(MentalState& state) const {
  const Task& task = state.tasks.back();
  if (task.kind == Task::Kind::Pass && program_.modules[task.index].focus != Focus::None) {
    state.goal_bases.pop_back();
  }
  state.tasks.pop_back();
}

void Cycle::exit_module(MentalState& state) const {
  for (bool left = false; !left && !state.tasks.empty(); pop_task(state)) {
    const Task& task = state.tasks.back();
    left = task.kind == Task::Kind::Pass && program_.modules[task.index].role != Role::Nested;
  }
}

/// The event module's actions do not count for the modules that it has interrupted.
void Cycle::note_action(MentalState& state) const {
  for (std::size_t i = state.tasks.size(); i-- > 0;) {
    Task& task = state.tasks[i];
    if (task.kind == Task::Kind::Pass) {
      const Module& module = program_.modules[task.index];
      task.acted = module.exit == Exit::NoAction;
      if (module.role == Role::Event) {
        return;
      }
    }
  }
}

bool Cycle::end_pass(MentalState& state) {
  Task& pass = state.tasks.back();
  const Module& module = program_.modules[pass.index];
  if (module.exit == Exit::Always || (module.exit == Exit::NoAction && !pass.acted) ||
      (module.exit == Exit::NoGoals && state.goal_bases.back() == empty_set)) {
    pop_task(state);
    return true;
  }
  pass.pending = positions(terms_, module.rules.size());
  pass.acted = false;
  state.starts_round = std::ranges::none_of(state.tasks, [&](const Task& task) {
    return task.kind == Task::Kind::Pass &&
           (task.index == program_.init || task.index == program_.event);
  });
  if (state.starts_round && program_.event) {
    state.tasks.push_back({.index = *program_.event});
  }
  finish(state, told(state.starts_round ? "ends its round" : "repeats a module", module.location));
  return false;
}

void Cycle::choose_rule(const MentalState& state) {
  const Task& pass = state.tasks.back();
  const Order order = program_.modules[pass.index].order;
  const auto skip_to = [&](Term rest) {
    MentalState next = state;
    next.tasks.back().pending = rest;
    offer(std::move(next));
  };
  const std::vector<Term> pending = terms_.elements(pass.pending);
  if (order == Order::RandomAll) {
    // Any rule may come next, even one that does not apply yet and so loses its turn.
    for (const Term position : pending) {
      std::vector<Term> others = pending;
      std::erase(others, position);
      if (const Term rest = terms_.list(others); !apply(state, position, rest)) {
        skip_to(rest);
      }
    }
    return;
  }
  bool applied = false;
  Term rest = pass.pending;
  for (const Term position : pending) {
    rest = terms_.argument(rest, 1);
    applied =
        apply(state, position, order == Order::LinearAll ? rest : Term{known::nil}) || applied;
    if (applied && order != Order::Random) {
      return;
    }
  }
  if (!applied) {
    skip_to(known::nil);
  }
}

bool Cycle::apply(const MentalState& state, Term position, Term rest) {
  const Task& pass = state.tasks.back();
  const Module& module = program_.modules[pass.index];
  const std::size_t index = module.rules[position_of(terms_, position)];
  const ActionRule& rule = program_.rules[index];
  const auto offer_instances = [&](std::span<const Term> instances) {
    MentalState next = state;
    next.tasks.back().pending = rest;
    const Term actions = positions(terms_, rule.actions.size());
    for (std::size_t i = instances.size(); i-- > 0;) {
      next.tasks.push_back({Task::Kind::Actions, index, actions, instances[i]});
    }
    offer(std::move(next));
  };
  try {
    const Term asked =
        instantiate(terms_, terms_.tuple({rule.kept, rule.condition.query}), pass.values);
    const std::vector<Term> solutions =
        reasoner_.answers(state, terms_.argument(asked, 0), terms_.argument(asked, 1));
    bool applies = false;
    for (const Term& values : solutions) {
      if (!is_enabled(state, rule, values)) {
        continue;
      }
      applies = true;
      context_.note_choice(rule.location);
      offer_instances(rule.for_all ? std::span(solutions) : std::span(&values, 1));
      if (rule.for_all || module.order == Order::Linear || module.order == Order::LinearAll) {
        break;
      }
    }
    return applies;
  } catch (Fault& fault) {
    fault.blame(fmt::format("in the rule on line {}", rule.location.line()), rule.location);
    throw;
  }
}

bool Cycle::is_enabled(const MentalState& state, const ActionRule& rule, Term values) const {
  const Action& first = rule.actions.front();
  return first.kind != Action::Kind::Specified ||
         !reasoner_.ways_to(state, first, instantiate(terms_, first.term, values))
              .instances.empty();
}

bool Cycle::perform(MentalState& state, const ActionRule& rule, const Action& action, Term values) {
  const Term term = instantiate(terms_, action.term, values);
  if (action.kind == Action::Kind::Specified) {
    return perform_specified(state, action, term);
  }
  if (state.tasks.back().pending == known::nil) {
    state.tasks.pop_back();
  }
  if (action.kind == Action::Kind::Nested) {
    enter(state, action.module, values);
    return true;
  }
  if (action.kind == Action::Kind::Exit) {
    exit_module(state);
    return true;
  }
  if (action.kind == Action::Kind::Call) {
    return call(state, action.module, term, instantiate(terms_, rule.condition.goal_tests, values));
  }
  note_action(state);
  if (action.kind == Action::Kind::Print) {
    finish(state, {.action = term, .location = action.location});
    return false;
  }
  if (action.kind == Action::Kind::Send || action.kind == Action::Kind::SendOnce) {
    send(state, action, term);
    return false;
  }
  return revise(state, action, term);
}

bool Cycle::revise(MentalState& state, const Action& action, Term term) {
  const MentalState before{state.beliefs, state.goal_bases};
  if (action.kind == Action::Kind::Update) {
    reasoner_.update(state, term);
  } else if (action.kind == Action::Kind::Adopt) {
    reasoner_.adopt(state, term);
  } else {
    reasoner_.drop(state, term);
  }
  return goes_on(before, state, context_.narrate ? change_text(terms_, action.kind, term) : "",
                 action.location);
}

bool Cycle::perform_specified(MentalState& state, const Action& action, Term asked) {
  const Reasoner::Ways ways = reasoner_.ways_to(state, action, asked);
  // A precondition that fails also cancels the rule's later actions.
  if (ways.instances.empty() || state.tasks.back().pending == known::nil) {
    state.tasks.pop_back();
  }
  for (const Term instance : ways.instances) {
    const Term done = normalise(terms_, terms_.argument(instance, 0));
    MentalState next = state;
    note_action(next);
    reasoner_.update(next, terms_.argument(instance, 1));
    Move move{.action = done, .location = action.location};
    if (ways.internal) {
      move = told("does " + text_of(terms_, done), action.location);
      move.recorded = done;
    }
    finish(next, std::move(move));
  }
  return ways.instances.empty();
}

std::vector<Term> Cycle::receivers(const Action& action, Term written) const {
  if (action.recipients == Recipients::Self) {
    return {context_.self};
  }
  if (action.recipients != Recipients::Named) {
    std::vector<Term> names(context_.agents.begin(), context_.agents.end());
    if (action.recipients == Recipients::AllOther || action.recipients == Recipients::SomeOther) {
      std::erase(names, context_.self);
    }
    return names;
  }
  std::vector<Term> names = one_or_many(terms_, written);
  for (Term& name : names) {
    if (terms_.kind(name) != TermKind::Atom && terms_.kind(name) != TermKind::String) {
      throw Fault::error(fmt::format("{} cannot send to {}, which is not a name",
                                     text_of(terms_, context_.self), excerpt_of(terms_, name)));
    }
    name = terms_.atom(terms_.characters(name));
  }
  return names;
}

void Cycle::send(const MentalState& state, const Action& action, Term message) {
  const Term force = terms_.argument(message, 1);
  const Term content = normalise(terms_, terms_.argument(message, 2));
  const auto send_to = [&](std::span<const Term> names) {
    Move move{.location = action.location};
    std::vector<Term> records;
    for (const Term name : names) {
      const Term record = normalise(
          terms_, terms_.make(program_.names.sent, {name, reasoner_.with_mood(force, content)}));
      if (action.kind == Action::Kind::Send || !set_contains(terms_, state.beliefs, record)) {
        move.letters.push_back({context_.self, name, force, content});
        records.push_back(record);
      }
    }
    MentalState next = state;
    reasoner_.add_beliefs(next, records);
    if (records.empty()) {
      offer(std::move(next));
    } else {
      finish(next, std::move(move));
    }
  };
  const std::vector<Term> names = receivers(action, terms_.argument(message, 0));
  if (names.empty() ||
      (action.recipients != Recipients::Some && action.recipients != Recipients::SomeOther)) {
    send_to(names);
    return;
  }
  for (const Term& name : names) {
    send_to(std::span(&name, 1));
  }
}

void Cycle::offer(MentalState state) {
  if (offered_.insert(state.pack(terms_)).second) {
    open_.push_back(std::move(state));
  }
}

void Cycle::finish(const MentalState& state, Move move) {
  move.local = state.pack(terms_);
  const auto or_none = [](Term action) { return action == no_term ? Term{known::none} : action; };
  std::vector<Term> key = {move.local, or_none(move.action), or_none(move.recorded)};
  for (const Letter& letter : move.letters) {
    key.push_back(letter.pack(terms_));
  }
  if (finished_.insert(terms_.tuple(key)).second) {
    moves_.push_back(std::move(move));
  }
}

Move Cycle::told(std::string text, const Location& where) const {
  Move move;
  if (context_.narrate) {
    move.story.push_back({{}, std::move(text), where});
  }
  return move;
}

}  // namespace doxa::bdi::goal
