#include "engine/first_order/naive_open_system.hpp"

#include <functional>
#include <utility>

namespace doxa::testing {
namespace {

using namespace omas;
using World = NaiveOpenSystem::World;
using Individuals = std::set<Individual>;

Individuals individuals_in(const World& world) {
  Individuals all;
  for (const Tuple tuple : world) {
    for (unsigned column = 0; tuple[column] != nobody; ++column) {
      all.insert(tuple[column]);
    }
  }
  return all;
}

bool fits(Tuple tuple, const Atom& atom, const SlotValues& assignment) {
  bool result = tuple.relation() == atom.subject;
  for (unsigned column = 0; result && column < atom.terms.size(); ++column) {
    const Term& term = atom.terms[column];
    result = term.kind == Term::Kind::Anything || term.under(assignment) == tuple[column];
  }
  return result;
}

bool is_true(const Formula& formula, SlotValues assignment, const World& world,
             const Individuals& domain, const Specification& model) {
  std::vector<bool> parts;
  if (formula.op() == Op::ForEvery || formula.op() == Op::ForSome) {
    const Variable variable = Variable::bound_by(formula);
    for (const Individual who : domain) {
      assignment[variable.slot] = who;
      if (has_type(variable.types, type_of(who))) {
        parts.push_back(is_true(formula.operand(), assignment, world, domain, model));
      }
    }
  } else {
    for (const Formula& operand : formula.operands()) {
      parts.push_back(is_true(operand, assignment, world, domain, model));
    }
  }
  switch (formula.op()) {
    case Op::Atom:
      break;
    case Op::Not:
      return !parts[0];
    case Op::Implies:
      return !parts[0] || parts[1];
    case Op::Iff:
      return parts[0] == parts[1];
    case Op::True:
    case Op::And:
    case Op::ForEvery:
      return std::ranges::count(parts, false) == 0;
    default:
      return std::ranges::count(parts, true) > 0;
  }
  const Atom& atom = model.atoms[formula.atom_id()];
  if (atom.kind == Atom::Kind::Related) {
    return std::ranges::any_of(world, [&](Tuple tuple) { return fits(tuple, atom, assignment); });
  }
  const Individual first = atom.terms[0].under(assignment);
  return atom.kind == Atom::Kind::Equal ? first == atom.terms[1].under(assignment)
                                        : has_type(atom.subject, type_of(first));
}

/// All ways to give each variable one of `pool`.
std::vector<SlotValues> assignments(const std::vector<Variable>& variables, const SlotValues& outer,
                                    const std::function<Individuals(const Variable&)>& pool) {
  std::vector<SlotValues> all = {outer};
  for (const Variable& variable : variables) {
    const Individuals range = pool(variable);
    for (SlotValues partial : std::exchange(all, {})) {
      for (const Individual who : range) {
        partial[variable.slot] = who;
        if (has_type(variable.types, type_of(who))) {
          all.push_back(partial);
        }
      }
    }
  }
  return all;
}

Tuple deed_of(const Behaviour& behaviour, const SlotValues& assignment) {
  Tuple tuple(behaviour.relation, assignment[0]);
  for (const Variable& parameter : behaviour.parameters) {
    tuple.set(parameter.slot, assignment[parameter.slot]);
  }
  return tuple;
}

std::vector<Individual> agents_in(const World& world, TypeSet types) {
  std::vector<Individual> agents;
  for (const Tuple tuple : world) {
    if (tuple.relation() == active_relation && has_type(types, type_of(tuple[0]))) {
      agents.push_back(tuple[0]);
    }
  }
  return agents;
}

World add_sights(const World& state, const Specification& model) {
  Individuals domain = individuals_in(state);
  World world = state;
  for (const Behaviour& sight : model.sights) {
    for (const Individual agent : agents_in(state, sight.owners)) {
      for (const SlotValues& each :
           assignments(sight.parameters, {agent}, [&](const Variable&) { return domain; })) {
        if (is_true(sight.condition, each, state, domain, model)) {
          world.insert(deed_of(sight, each));
        }
      }
    }
  }
  return world;
}

/// Goes through all ways to make a step, by running it again for each sequence of choices.
class StepMaker {
 public:
  StepMaker(const Specification& model, const Individuals& stock, const World& state)
      : model_(model),
        stock_(stock),
        state_(state),
        seen_(add_sights(state, model)),
        domain_(individuals_in(state)),
        known_(domain_) {
    for (const Individual who : stock) {
      if (model.is_constant(who)) {
        known_.insert(who);
      }
    }
  }

  /// The results of `stage`, or of a step if it is null.
  std::set<World> results(const Stage* stage, std::size_t& work_left) {
    std::set<World> all;
    for (bool more = true; more && work_left > 0; --work_left) {
      try_ = {.world = seen_};
      stage != nullptr ? run_stage(*stage) : run_step();
      if (try_.possible) {
        all.insert(result());
      }
      while (!choices_.empty() && ++choices_.back().first >= choices_.back().second) {
        choices_.pop_back();
      }
      more = !choices_.empty();
    }
    return all;
  }

 private:
  struct Try {
    World world;  ///< With sights and deeds.
    World added;
    World removed;
    Individuals left;
    Individuals forgotten;
    Individuals taken_as_new;
    Individuals taken_as_any;
    std::vector<Individual> joiners;
    std::size_t next_choice = 0;
    bool possible = true;
  };

  struct Option {
    const Behaviour* behaviour;
    SlotValues assignment;
  };

  std::size_t choose(std::size_t count) {
    if (try_.next_choice == choices_.size()) {
      choices_.emplace_back(0, count);
    }
    return choices_[try_.next_choice++].first;
  }

  bool holds(const Formula& condition, const SlotValues& assignment) const {
    return is_true(condition, assignment, try_.world, domain_, model_);
  }

  /// Records the picks. Returns false if a `new` one is not new.
  bool take(const std::vector<Variable>& variables, const SlotValues& assignment,
            Individuals& as_new, Individuals& as_any) const {
    return std::ranges::all_of(variables, [&](const Variable& variable) {
      const Individual who = assignment[variable.slot];
      if (variable.supply == Variable::Supply::New) {
        return !known_.contains(who) && !as_any.contains(who) && as_new.insert(who).second;
      }
      as_any.insert(who);
      return !as_new.contains(who);
    });
  }

  std::vector<SlotValues> bindings(const std::vector<Variable>& variables, const Formula& condition,
                                   const SlotValues& outer) const {
    std::vector<SlotValues> all = assignments(variables, outer, [&](const Variable& variable) {
      return variable.supply == Variable::Supply::Present ? known_ : stock_;
    });
    std::erase_if(all, [&](const SlotValues& each) {
      Individuals as_new = try_.taken_as_new;
      Individuals as_any = try_.taken_as_any;
      return !holds(condition, each) || !take(variables, each, as_new, as_any);
    });
    return all;
  }

  std::optional<Option> pick(const std::vector<Behaviour>& behaviours, Individual agent) {
    std::vector<Option> options;
    for (const Behaviour& behaviour : behaviours) {
      if (has_type(behaviour.owners, type_of(agent))) {
        for (const SlotValues& each :
             bindings(behaviour.parameters, behaviour.condition, {agent})) {
          options.push_back({&behaviour, each});
        }
      }
    }
    if (options.empty()) {
      try_.possible = false;
      return std::nullopt;
    }
    const Option option = options[choose(options.size())];
    take(option.behaviour->parameters, option.assignment, try_.taken_as_new, try_.taken_as_any);
    return option;
  }

  bool has_room_for(Individual agent) const {
    return std::ranges::all_of(model_.capacities, [&](const Capacity& capacity) {
      const auto counts = [&](Individual who) { return has_type(capacity.types, type_of(who)); };
      return !counts(agent) || agents_in(state_, capacity.types).size() +
                                       std::ranges::count_if(try_.joiners, counts) <
                                   capacity.most;
    });
  }

  /// Picks a further agent of these types, later in order than the last.
  std::optional<Individual> admit(TypeSet types, bool only_fresh) {
    std::vector<Individual> candidates;
    for (const Individual who : stock_) {
      const bool is_free =
          known_.contains(who)
              ? !only_fresh && !state_.contains(Tuple(active_relation, who))
              : !try_.taken_as_new.contains(who) && !try_.taken_as_any.contains(who);
      if (has_type(types, type_of(who)) && is_free && has_room_for(who) &&
          (try_.joiners.empty() || who > try_.joiners.back())) {
        candidates.push_back(who);
      }
    }
    if (candidates.empty()) {
      try_.possible = false;
      return std::nullopt;
    }
    const Individual who = try_.joiners.emplace_back(candidates[choose(candidates.size())]);
    if (!known_.contains(who)) {
      try_.taken_as_new.insert(who);
    }
    try_.added.emplace(active_relation, who);
    return who;
  }

  void run_stage(const Stage& stage) {
    if (stage.kind == Stage::Kind::Named) {
      try_.possible = has_room_for(stage.constant);
      try_.added.emplace(active_relation, stage.constant);
    } else if (stage.kind == Stage::Kind::Crowd) {
      for (std::size_t count = stage.least + choose(stage.most - stage.least + 1); count > 0;
           --count) {
        admit(stage.types, true);
      }
    }
    try_.possible = try_.possible && holds(stage.condition, {});
    run(stage.effects, {});
  }

  void run_step() {
    std::vector<Individual> actors = agents_in(state_, model_.all_types());
    std::size_t joining = 0;
    if (model_.interleaved) {
      const std::size_t turn = choose(actors.size() + 1);
      joining = turn == actors.size() ? 1 : 0;
      actors = joining > 0 ? std::vector<Individual>() : std::vector{actors[turn]};
    }
    std::vector<Option> moves;
    for (const Individual agent : actors) {
      if (const std::optional<Option> move = pick(model_.actions, agent)) {
        moves.push_back(*move);
      }
    }
    for (const Option& move : moves) {
      try_.world.insert(deed_of(*move.behaviour, move.assignment));
    }
    for (const Option& move : moves) {
      run(move.behaviour->effects, move.assignment);
    }
    for (const Behaviour& rule : model_.rules) {
      for (const Individual agent : agents_in(state_, rule.owners)) {
        if (holds(rule.condition, {agent})) {
          run(rule.effects, {agent});
        }
      }
    }
    while (try_.possible &&
           (model_.interleaved ? try_.joiners.size() < joining
                               : try_.joiners.size() <= model_.bound && choose(2) == 1)) {
      const std::optional<Individual> who = admit(model_.agent_types(), false);
      if (const std::optional<Option> way = who ? pick(model_.joins, *who) : std::nullopt) {
        run(way->behaviour->effects, way->assignment);
      }
    }
  }

  void run(const Block& block, const SlotValues& assignment) {
    for (const Effect& effect : block) {
      run(effect, assignment);
    }
  }

  void run(const Effect& effect, const SlotValues& assignment) {
    const Atom& atom = effect.atom;
    switch (effect.kind) {
      case Effect::Kind::Add:
        return add(atom, assignment);
      case Effect::Kind::Remove:
        std::ranges::copy_if(state_, std::inserter(try_.removed, try_.removed.end()),
                             [&](Tuple tuple) { return fits(tuple, atom, assignment); });
        return;
      case Effect::Kind::Leave:
      case Effect::Kind::Forget:
        (effect.kind == Effect::Kind::Leave ? try_.left : try_.forgotten)
            .insert(atom.terms[0].under(assignment));
        return;
      case Effect::Kind::If:
        return run(effect.blocks[holds(effect.condition, assignment) ? 0 : 1], assignment);
      case Effect::Kind::Either:
        return run(effect.blocks[choose(effect.blocks.size())], assignment);
      case Effect::Kind::On:
        return react(effect, assignment);
      default:
        break;
    }
    std::vector<SlotValues> all = bindings(effect.variables, effect.condition, assignment);
    if (effect.kind == Effect::Kind::Choose && !all.empty()) {
      all = {all[choose(all.size())]};
      take(effect.variables, all[0], try_.taken_as_new, try_.taken_as_any);
    }
    for (const SlotValues& each : all) {
      run(effect.blocks[0], each);
    }
  }

  void add(const Atom& atom, const SlotValues& assignment) {
    Tuple tuple(atom.subject);
    for (unsigned column = 0; column < atom.terms.size(); ++column) {
      tuple.set(column, atom.terms[column].under(assignment));
    }
    if (state_.contains(Tuple(active_relation, tuple[0])) ||
        (!try_.joiners.empty() && tuple[0] == try_.joiners.back())) {
      try_.added.insert(tuple);
    }
  }

  void react(const Effect& effect, const SlotValues& assignment) {
    std::vector<Variable> variables = effect.variables;
    for (Variable& variable : variables) {
      variable.types = model_.all_types();
    }
    for (const Tuple deed : try_.world) {
      for (const SlotValues& each : assignments(
               variables, assignment, [&](const Variable&) { return individuals_in({deed}); })) {
        if (fits(deed, effect.atom, each) && holds(effect.condition, each)) {
          run(effect.blocks[0], each);
        }
      }
    }
  }

  World result() const {
    World next = try_.added;
    std::ranges::set_difference(state_, try_.removed, std::inserter(next, next.end()));
    std::erase_if(next, [&](Tuple tuple) {
      return try_.left.contains(tuple[0]) ||
             tuple.any_of([&](Individual who) { return try_.forgotten.contains(who); });
    });
    return next;
  }

  const Specification& model_;
  const Individuals& stock_;
  World state_;
  World seen_;
  Individuals domain_;
  Individuals known_;
  std::vector<std::pair<std::size_t, std::size_t>> choices_;  ///< Each is a pick and a count.
  Try try_;
};

using Set = std::vector<char>;

Set operator!(Set set) {
  std::ranges::transform(set, set.begin(), std::logical_not());
  return set;
}

Set operator&(Set left, const Set& right) {
  std::ranges::transform(left, right, left.begin(), std::logical_and());
  return left;
}

Set operator|(const Set& left, const Set& right) {
  return !((!left) & (!right));
}

}  // namespace

NaiveOpenSystem::NaiveOpenSystem(const Specification& model, std::size_t stock_size,
                                 std::size_t most_work)
    : model_(model) {
  Individuals stock;
  for (TypeId type = 1; type < model.types.size(); ++type) {
    for (unsigned index = 0; index < model.types[type].constants.size() + stock_size; ++index) {
      stock.insert(individual(type, index));
    }
  }
  std::set<World> initial = {World()};
  for (const Stage& stage : model.stages) {
    for (const World& state : std::exchange(initial, {})) {
      initial.merge(StepMaker(model, stock, state).results(&stage, most_work));
    }
  }
  std::map<World, std::size_t> numbers;
  const auto number_of = [&](const World& state) {
    const auto [entry, is_new] = numbers.emplace(state, states_.size());
    if (is_new) {
      states_.push_back(state);
      with_sights_.push_back(add_sights(state, model));
      if (domains_.emplace_back(individuals_in(state)).size() > model.bound) {
        status_ = Status::Unbounded;
      }
    }
    return entry->second;
  };
  std::ranges::for_each(initial, number_of);
  initial_count_ = states_.size();
  while (successors_.size() < states_.size() && status_ == Status::Bounded && most_work > 0) {
    std::set<std::size_t> targets;
    for (const World& next :
         StepMaker(model, stock, states_[successors_.size()]).results(nullptr, most_work)) {
      targets.insert(number_of(next));
    }
    successors_.push_back(std::move(targets));
  }
  if (status_ == Status::Bounded && most_work == 0) {
    status_ = Status::TooLarge;
  }
  if (status_ != Status::Bounded) {
    return;
  }
  existing_.assign(states_.size(), 1);
  std::vector<Set> conditions;
  conditions.reserve(model.fairness.size());
  for (const Formula& condition : model.fairness) {
    conditions.push_back(label(condition, {}));
  }
  fairness_ = conditions;
  existing_ = fairness_.empty() ? existing_ : for_ever(existing_);
}

Set NaiveOpenSystem::where(const Formula& formula) {
  labels_.clear();
  return label(formula, {});
}

bool NaiveOpenSystem::satisfies(const Formula& formula) {
  const Set good = where(formula) | !existing_;
  return std::count(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(initial_count_), 0) ==
         0;
}

Set NaiveOpenSystem::before(const Set& goal) const {
  Set set(goal.size());
  for (std::size_t state = 0; state < set.size(); ++state) {
    set[state] =
        std::ranges::any_of(successors_[state], [&](std::size_t next) { return goal[next] != 0; })
            ? 1
            : 0;
  }
  return set;
}

Set NaiveOpenSystem::until(const Set& way, const Set& goal) const {
  Set set = goal & existing_;
  for (Set old; old != set;) {
    old = set;
    set = set | (way & before(set));
  }
  return set;
}

Set NaiveOpenSystem::for_ever(Set way) const {
  for (Set old; old != way;) {
    old = way;
    way = way & before(way);
    for (const Set& condition : fairness_) {
      way = way & before(until(way, way & condition));
    }
  }
  return way;
}

Set NaiveOpenSystem::known(const std::vector<Individual>& agents, const Set& fact) const {
  std::vector<World> views;
  std::set<World> doubtful;
  for (std::size_t state = 0; state < states_.size(); ++state) {
    World& view = views.emplace_back(with_sights_[state]);
    std::erase_if(view, [&](Tuple tuple) { return std::ranges::count(agents, tuple[0]) == 0; });
    const auto is_active = [&](Individual agent) {
      return view.contains(Tuple(active_relation, agent));
    };
    if (existing_[state] != 0 && fact[state] == 0 && std::ranges::all_of(agents, is_active)) {
      doubtful.insert(view);
    }
  }
  Set set;
  for (const World& view : views) {
    set.push_back(doubtful.contains(view) ? 0 : 1);
  }
  return set;
}

Set NaiveOpenSystem::label(const Formula& formula, const SlotValues& assignment) {
  const auto key = std::pair(&formula, assignment);
  const auto found = labels_.find(key);
  return found != labels_.end() ? found->second : labels_[key] = label_anew(formula, assignment);
}

Set NaiveOpenSystem::label_anew(const Formula& formula, SlotValues assignment) {
  const auto part = [&](std::size_t index) { return label(formula.operand(index), assignment); };
  const Set all(states_.size(), 1);
  const Op op = formula.op();
  std::vector<Individual> agents;
  for (const AgentId agent :
       op >= Op::Knows && op <= Op::DistributedKnows ? formula.agents() : std::vector<AgentId>()) {
    agents.push_back(term_of_agent(agent).under(assignment));
  }
  Set set = all;
  switch (op) {
    case Op::Not:
      return !part(0);
    case Op::And:
      return part(0) & part(1);
    case Op::Or:
      return part(0) | part(1);
    case Op::Implies:
      return (!part(0)) | part(1);
    case Op::Iff:
      return (part(0) & part(1)) | !(part(0) | part(1));
    case Op::EX:
      return before(part(0) & existing_);
    case Op::AX:
      return !before((!part(0)) & existing_);
    case Op::EF:
      return until(all, part(0));
    case Op::AG:
      return !until(all, !part(0));
    case Op::EG:
      return for_ever(part(0));
    case Op::AF:
      return !for_ever(!part(0));
    case Op::EU:
      return until(part(0), part(1));
    case Op::AU:
      return !(until(!part(1), !(part(0) | part(1))) | for_ever(!part(1)));
    case Op::Knows:
    case Op::DistributedKnows:
      return known(agents, part(0));
    case Op::EveryoneKnows:
      for (const Individual agent : agents) {
        set = set & known({agent}, part(0));
      }
      return set;
    case Op::ForEvery:
    case Op::ForSome:
      break;
    default:
      for (std::size_t state = 0; state < set.size(); ++state) {
        set[state] =
            is_true(formula, assignment, with_sights_[state], domains_[state], model_) ? 1 : 0;
      }
      return set;
  }
  const Variable variable = Variable::bound_by(formula);
  std::map<Individual, Set> failures;
  for (std::size_t state = 0; state < set.size(); ++state) {
    for (const Individual who : domains_[state]) {
      assignment[variable.slot] = who;
      if (has_type(variable.types, type_of(who)) && !failures.contains(who)) {
        failures[who] = op == Op::ForEvery ? !part(0) : part(0);
      }
      set[state] = failures.contains(who) && failures[who][state] != 0 ? 0 : set[state];
    }
  }
  return op == Op::ForEvery ? set : !set;
}

}  // namespace doxa::testing
