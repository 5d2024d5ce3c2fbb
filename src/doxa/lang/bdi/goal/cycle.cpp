// A round takes in percepts and messages, runs the event module, and makes one pass through the
// innermost module that main has reached. The mind holds the place in all this as a stack of tasks.
// A step works on that stack until something has an effect or the round ends, along every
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
    return kind == Action::Kind::Adopt ? "adopts the goal " + listed(terms, term) : "drops a goal";
  }
  const std::string deleted = listed(terms, terms.argument(term, 0));
  const std::string inserted = listed(terms, terms.argument(term, 1));
  if (deleted.empty()) {
    return "inserts " + inserted;
  }
  return "deletes " + deleted + (inserted.empty() ? "" : " and inserts " + inserted);
}

}  // namespace

Term Cycle::initial() const {
  std::vector<Term> company = {terms_.make(program_.names.me, {context_.self})};
  for (const Term name : context_.agents) {
    company.push_back(terms_.make(program_.names.agent, {name}));
  }
  MentalState mind{.beliefs = make_set(terms_, company)};
  for (const std::optional<std::size_t>& index : {program_.main, program_.event, program_.init}) {
    if (index) {
      mind.tasks.push_back({.index = *index});
    }
  }
  const std::size_t first = mind.tasks.back().index;
  mind.tasks.pop_back();
  enter(mind, first, known::tuple);
  return mind.pack(terms_);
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
    MentalState mind = std::move(open_.front());
    open_.pop_front();
    do {
      if (++work > context_.bounds.query_steps / query_steps_per_task) {
        throw Fault::cutoff(
            fmt::format("{} tries too many rules in one step", text_of(terms_, context_.self)), {},
            "if it does end, allow it more with --max-query-steps");
      }
    } while (advance(mind));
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
    return std::ranges::equal(before.agendas,
                              std::span(now.agendas).first(before.agendas.size())) &&
           now.agendas.back() == before.agendas.back();
  };
  if (now.beliefs == before.beliefs && same_goals()) {
    return true;
  }
  finish(now, told(std::move(text), where));
  return false;
}

bool Cycle::advance(MentalState& mind) {
  if (mind.tasks.empty()) {
    mind.starts_round = true;  // Whatever arrives from now on is read and forgotten.
    Move move =
        told("leaves its main module, and stops", program_.modules[*program_.main].location);
    move.sleeps = true;
    finish(mind, std::move(move));
    return false;
  }
  const Task task = mind.tasks.back();
  if (task.kind == Task::Kind::Entry) {
    mind.tasks.pop_back();
    return call(mind, task.index, program_.modules[task.index].head, known::nil);
  }
  if (task.kind == Task::Kind::Pass) {
    if (task.pending == known::nil) {
      return end_pass(mind);
    }
    choose_rule(mind);
    return false;
  }
  const ActionRule& rule = program_.rules[task.index];
  const Action& action = rule.actions[position_of(terms_, terms_.argument(task.pending, 0))];
  mind.tasks.back().pending = terms_.argument(task.pending, 1);
  try {
    return perform(mind, rule, action, task.values);
  } catch (Fault& fault) {
    fault.blame(fmt::format("in the rule on line {}", rule.location.line()), action.location);
    throw;
  }
}

void Cycle::enter(MentalState& mind, std::size_t index, Term values) const {
  const Module& module = program_.modules[index];
  mind.tasks.push_back({Task::Kind::Pass, index, positions(terms_, module.rules.size()), values});
  check_growth(
      static_cast<std::size_t>(std::ranges::count(mind.tasks, Task::Kind::Pass, &Task::kind)),
      "modules open at once", context_);
  std::vector<Term> beliefs;
  beliefs.reserve(module.beliefs.size());
  for (const Term belief : module.beliefs) {
    beliefs.push_back(instantiate(terms_, belief, values));
  }
  reasoner_.add_beliefs(mind, beliefs);
  for (const Term wanted : module.goals) {
    reasoner_.adopt(mind, instantiate(terms_, wanted, values));
  }
}

bool Cycle::call(MentalState& mind, std::size_t index, Term head, Term goal_tests) {
  const Module& module = program_.modules[index];
  const MentalState before{mind.beliefs, mind.agendas};
  reasoner_.focus(mind, module.focus, goal_tests);
  enter(mind, index, terms_.tuple(terms_.arguments(head)));
  return goes_on(before, mind, context_.narrate ? "enters the module " + text_of(terms_, head) : "",
                 module.location);
}

void Cycle::pop_task(MentalState& mind) const {
  const Task& task = mind.tasks.back();
  if (task.kind == Task::Kind::Pass && program_.modules[task.index].focus != Focus::None) {
    mind.agendas.pop_back();
  }
  mind.tasks.pop_back();
}

void Cycle::exit_module(MentalState& mind) const {
  for (bool left = false; !left && !mind.tasks.empty(); pop_task(mind)) {
    const Task& task = mind.tasks.back();
    left = task.kind == Task::Kind::Pass && program_.modules[task.index].role != Role::Nested;
  }
}

/// The event module's actions do not count for the modules that it has interrupted.
void Cycle::note_action(MentalState& mind) const {
  for (std::size_t i = mind.tasks.size(); i-- > 0;) {
    Task& task = mind.tasks[i];
    if (task.kind == Task::Kind::Pass) {
      const Module& module = program_.modules[task.index];
      task.acted = module.exit == Exit::NoAction;
      if (module.role == Role::Event) {
        return;
      }
    }
  }
}

bool Cycle::end_pass(MentalState& mind) {
  Task& pass = mind.tasks.back();
  const Module& module = program_.modules[pass.index];
  if (module.exit == Exit::Always || (module.exit == Exit::NoAction && !pass.acted) ||
      (module.exit == Exit::NoGoals && mind.agendas.back() == empty_set)) {
    pop_task(mind);
    return true;
  }
  pass.pending = positions(terms_, module.rules.size());
  pass.acted = false;
  mind.starts_round = std::ranges::none_of(mind.tasks, [&](const Task& task) {
    return task.kind == Task::Kind::Pass &&
           (task.index == program_.init || task.index == program_.event);
  });
  if (mind.starts_round && program_.event) {
    mind.tasks.push_back({.index = *program_.event});
  }
  finish(mind, told(mind.starts_round ? "ends its round" : "repeats a module", module.location));
  return false;
}

void Cycle::choose_rule(const MentalState& mind) {
  const Task& pass = mind.tasks.back();
  const Order order = program_.modules[pass.index].order;
  const auto skip_to = [&](Term rest) {
    MentalState next = mind;
    next.tasks.back().pending = rest;
    offer(std::move(next));
  };
  const std::vector<Term> pending = terms_.elements(pass.pending);
  if (order == Order::RandomAll) {
    // Any rule may come next, even one that does not apply yet and so loses its turn.
    for (const Term position : pending) {
      std::vector<Term> others = pending;
      std::erase(others, position);
      if (const Term rest = terms_.list(others); !apply(mind, position, rest)) {
        skip_to(rest);
      }
    }
    return;
  }
  bool applied = false;
  Term rest = pass.pending;
  for (const Term position : pending) {
    rest = terms_.argument(rest, 1);
    applied = apply(mind, position, order == Order::LinearAll ? rest : Term{known::nil}) || applied;
    if (applied && order != Order::Random) {
      return;
    }
  }
  if (!applied) {
    skip_to(known::nil);
  }
}

bool Cycle::apply(const MentalState& mind, Term position, Term rest) {
  const Task& pass = mind.tasks.back();
  const Module& module = program_.modules[pass.index];
  const std::size_t index = module.rules[position_of(terms_, position)];
  const ActionRule& rule = program_.rules[index];
  const auto offer_instances = [&](std::span<const Term> instances) {
    MentalState next = mind;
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
        reasoner_.answers(mind, terms_.argument(asked, 0), terms_.argument(asked, 1));
    bool applies = false;
    for (const Term& values : solutions) {
      if (!is_enabled(mind, rule, values)) {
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

bool Cycle::is_enabled(const MentalState& mind, const ActionRule& rule, Term values) const {
  const Action& first = rule.actions.front();
  return first.kind != Action::Kind::Specified ||
         !reasoner_.ways_to(mind, first, instantiate(terms_, first.term, values)).instances.empty();
}

bool Cycle::perform(MentalState& mind, const ActionRule& rule, const Action& action, Term values) {
  const Term term = instantiate(terms_, action.term, values);
  if (action.kind == Action::Kind::Specified) {
    return perform_specified(mind, action, term);
  }
  if (mind.tasks.back().pending == known::nil) {
    mind.tasks.pop_back();
  }
  if (action.kind == Action::Kind::Nested) {
    enter(mind, action.module, values);
    return true;
  }
  if (action.kind == Action::Kind::Exit) {
    exit_module(mind);
    return true;
  }
  if (action.kind == Action::Kind::Call) {
    return call(mind, action.module, term, instantiate(terms_, rule.condition.goal_tests, values));
  }
  note_action(mind);
  if (action.kind == Action::Kind::Print) {
    finish(mind, {.action = term, .location = action.location});
    return false;
  }
  if (action.kind == Action::Kind::Send || action.kind == Action::Kind::SendOnce) {
    send(mind, action, term);
    return false;
  }
  return change_mind(mind, action, term);
}

bool Cycle::change_mind(MentalState& mind, const Action& action, Term term) {
  const MentalState before{mind.beliefs, mind.agendas};
  if (action.kind == Action::Kind::Update) {
    reasoner_.update(mind, term);
  } else if (action.kind == Action::Kind::Adopt) {
    reasoner_.adopt(mind, term);
  } else {
    reasoner_.drop(mind, term);
  }
  return goes_on(before, mind, context_.narrate ? change_text(terms_, action.kind, term) : "",
                 action.location);
}

bool Cycle::perform_specified(MentalState& mind, const Action& action, Term asked) {
  const Reasoner::Ways ways = reasoner_.ways_to(mind, action, asked);
  // A precondition that fails also cancels the rule's later actions.
  if (ways.instances.empty() || mind.tasks.back().pending == known::nil) {
    mind.tasks.pop_back();
  }
  for (const Term instance : ways.instances) {
    const Term done = normalise(terms_, terms_.argument(instance, 0));
    MentalState next = mind;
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

void Cycle::send(const MentalState& mind, const Action& action, Term message) {
  const Term force = terms_.argument(message, 1);
  const Term content = normalise(terms_, terms_.argument(message, 2));
  const auto send_to = [&](std::span<const Term> names) {
    Move move{.location = action.location};
    std::vector<Term> records;
    for (const Term name : names) {
      const Term record = normalise(
          terms_, terms_.make(program_.names.sent, {name, reasoner_.with_mood(force, content)}));
      if (action.kind == Action::Kind::Send || !set_contains(terms_, mind.beliefs, record)) {
        move.letters.push_back({context_.self, name, force, content});
        records.push_back(record);
      }
    }
    MentalState next = mind;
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

void Cycle::offer(MentalState mind) {
  if (offered_.insert(mind.pack(terms_)).second) {
    open_.push_back(std::move(mind));
  }
}

void Cycle::finish(const MentalState& mind, Move move) {
  move.local = mind.pack(terms_);
  std::vector<Term> key = {move.local};
  for (const Term action : {move.action, move.recorded}) {
    key.push_back(action == no_term ? Term{known::none} : action);
  }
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
