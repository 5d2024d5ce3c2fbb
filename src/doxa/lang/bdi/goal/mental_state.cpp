#include "doxa/lang/bdi/goal/mental_state.hpp"

#include <algorithm>

namespace doxa::bdi::goal {
namespace {

bool is_tuple(const Terms& terms, Term term) {
  return terms.name(term) == known::tuple;
}

bool is_position(const Terms& terms, Term term, std::size_t count) {
  return terms.is_number(term) && terms.value(term) >= 0 &&
         terms.value(term) < static_cast<double>(count);
}

bool is_list_of_positions(const Terms& terms, Term list, std::size_t count) {
  for (; terms.is_cons(list); list = terms.argument(list, 1)) {
    if (!is_position(terms, terms.argument(list, 0), count)) {
      return false;
    }
  }
  return list == known::nil;
}

bool is_task(const Terms& terms, const Program& program, Term packed) {
  const std::span<const Term> parts = terms.arguments(packed);
  if (!terms.is(packed, known::tuple, 5) || !is_position(terms, parts[0], 3) ||
      !is_tuple(terms, parts[3])) {
    return false;
  }
  const auto kind = static_cast<Task::Kind>(position_of(terms, parts[0]));
  if (kind == Task::Kind::Actions) {
    return is_position(terms, parts[1], program.rules.size()) && parts[2] != known::nil &&
           is_list_of_positions(terms, parts[2],
                                program.rules[position_of(terms, parts[1])].actions.size());
  }
  if (!is_position(terms, parts[1], program.modules.size())) {
    return false;
  }
  const Module& module = program.modules[position_of(terms, parts[1])];
  return is_list_of_positions(terms, parts[2], module.rules.size()) &&
         (kind == Task::Kind::Pass || module.focus == Focus::None);
}

}  // namespace

Term MentalState::pack(Terms& terms) const {
  const std::vector<Term> packed = transformed(tasks, [&](const Task& task) {
    return terms.tuple({terms.number(static_cast<int>(task.kind)),
                        terms.number(static_cast<double>(task.index)), task.pending, task.values,
                        Terms::boolean(task.acted)});
  });
  return terms.tuple(
      {beliefs, terms.tuple(goal_bases), terms.tuple(packed), Terms::boolean(starts_round)});
}

MentalState MentalState::unpack(const Terms& terms, Term packed) {
  MentalState state{.beliefs = beliefs_in(terms, packed),
                    .goal_bases = terms.copy_arguments(goal_bases_in(terms, packed)),
                    .starts_round = starts_round_in(terms, packed)};
  for (const Term task : terms.arguments(terms.argument(packed, 2))) {
    const std::span<const Term> parts = terms.arguments(task);
    state.tasks.push_back({static_cast<Task::Kind>(position_of(terms, parts[0])),
                           position_of(terms, parts[1]), parts[2], parts[3],
                           parts[4] == known::yes});
  }
  return state;
}

bool MentalState::is_packed(const Terms& terms, const Program& program, Term packed) {
  const auto is_set = [&](Term term) { return is_tuple(terms, term); };
  if (!terms.is(packed, known::tuple, 4) ||
      !std::ranges::all_of(terms.arguments(packed).first(3), is_set) ||
      !std::ranges::all_of(terms.arguments(terms.argument(packed, 2)),
                           [&](Term task) { return is_task(terms, program, task); })) {
    return false;
  }
  const MentalState state = unpack(terms, packed);
  const auto focused = std::ranges::count_if(state.tasks, [&](const Task& task) {
    return task.kind == Task::Kind::Pass && program.modules[task.index].focus != Focus::None;
  });
  return std::ssize(state.goal_bases) == focused + 1 &&
         std::ranges::all_of(state.goal_bases, is_set);
}

Term positions(Terms& terms, std::size_t count) {
  Term list = known::nil;
  while (count > 0) {
    list = terms.cons(terms.number(static_cast<double>(--count)), list);
  }
  return list;
}

std::size_t position_of(const Terms& terms, Term number) {
  return static_cast<std::size_t>(terms.value(number));
}

Term instantiate(Terms& terms, Term term, Term values) {
  if (terms.is_settled(term)) {
    return term;
  }
  Bindings bindings(terms);
  const Ref own = bindings.fresh(term);
  const Ref given = bindings.fresh(values);
  for (Word i = 0; i < terms.variables(term) && i < terms.arguments(values).size(); ++i) {
    bindings.unify({terms.variable(i), own.base}, bindings.argument(given, i));
  }
  return bindings.resolve(own);
}

}  // namespace doxa::bdi::goal
