#include "doxa/lang/omas/planner.hpp"

#include "doxa/base/vectors.hpp"

namespace doxa::omas {

void Planner::begin(const KeepAlive& keep_alive) {
  keep_alive_ = &keep_alive;
  drawn_ = {};
  next_index_ = {};
  joining_ = nobody;
  for (std::vector<Individual>& names : stand_ins_) {
    names.clear();
  }
}

Individual Planner::stand_in(std::size_t supply, std::size_t ordinal) {
  const TypeId type = supply % type_limit;
  std::vector<Individual>& names = stand_ins_[supply];
  while (names.size() <= ordinal) {
    if (next_index_[type] == names_per_type) {
      throw OutOfNames();
    }
    const Individual name = individual(type, next_index_[type]++);
    if (!situation_.is_known(name) &&
        !std::ranges::binary_search(situation_.pinned_absent(), name)) {
      names.push_back(name);
    }
  }
  return names[ordinal];
}

// Each `any` brings one stand-in to a pool and may take any that is in it, which gives every
// pattern of equalities between them.
std::vector<Individual> Planner::draw_range(const Variable& variable) {
  std::vector<Individual> range;
  if (variable.supply != Variable::Supply::New) {
    std::ranges::copy_if(situation_.known(), std::back_inserter(range),
                         [&](Individual who) { return has_type(variable.types, type_of(who)); });
  }
  for (TypeId type = 1; variable.supply != Variable::Supply::Present && type < type_limit; ++type) {
    if (has_type(variable.types, type)) {
      const bool pooled = variable.supply == Variable::Supply::Any;
      const std::size_t supply = pooled ? type_limit + type : type;
      const std::size_t own = drawn_[supply]++;
      for (std::size_t ordinal = pooled ? 0 : own; ordinal <= own; ++ordinal) {
        range.push_back(stand_in(supply, ordinal));
      }
    }
  }
  return range;
}

void Planner::for_each_binding(const std::vector<Variable>& variables, const Formula& condition,
                               SlotValues& assignment, const std::function<void()>& visit) {
  std::vector<std::vector<Individual>> ranges;
  for (const Variable& variable : variables) {
    if (ranges.emplace_back(draw_range(variable)).empty()) {
      return;
    }
  }
  std::array<std::size_t, slot_count> picks{};
  for (bool more = true; more;) {
    (*keep_alive_)();
    for (std::size_t i = 0; i < variables.size(); ++i) {
      assignment[variables[i].slot] = ranges[i][picks[i]];
    }
    if (situation_.holds(condition, assignment)) {
      visit();
    }
    more = false;
    for (std::size_t i = variables.size(); !more && i-- > 0;) {
      picks[i] = (picks[i] + 1) % ranges[i].size();
      more = picks[i] != 0;
    }
  }
}

void Planner::list_moves() {
  const std::span<const Tuple> agents = situation_.agents();
  moves_.resize(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    moves_[i].clear();
    Alternatives alternatives(drawn_);
    for (const Behaviour& action : specification_.actions) {
      if (SlotValues assignment{agents[i][0]}; has_type(action.owners, type_of(agents[i][0]))) {
        for_each_binding(action.parameters, action.condition, assignment,
                         [&] { moves_[i].push_back({&action, tuple_for(action, assignment)}); });
        alternatives.next();
      }
    }
    std::ranges::stable_partition(moves_[i], [&](const Move& move) {
      return !specification_.relations[move.action->relation].is_observed;
    });
  }
  drawn_by_moves_ = drawn_;
}

/// All the unobserved moves, which come first, and each observed one by itself.
std::vector<Planner::Options> Planner::classes_of(const std::vector<Move>& moves,
                                                  const Specification& model) {
  std::vector<Options> classes;
  for (const Move& move : moves) {
    if (classes.empty() || model.relations[move.action->relation].is_observed) {
      classes.emplace_back(&move, 1);
    } else {
      classes.back() = {classes.back().data(), classes.back().size() + 1};
    }
  }
  return classes;
}

void Planner::plan_turn(std::span<const Options> turn) {
  (*keep_alive_)();
  tree_.reset();
  drawn_ = drawn_by_moves_;
  Tuples deeds;
  for (const Options options : turn) {
    if (specification_.relations[options.front().action->relation].is_observed) {
      deeds.push_back(options.front().deed);
    }
  }
  make_set(deeds);
  situation_.set_deeds(deeds);

  for (const Options options : turn) {
    const ForkId fork = tree_.add_fork(0);
    Alternatives alternatives(drawn_);
    for (const Move& move : options) {
      SlotValues assignment{};
      for (unsigned column = 0; column < max_arity; ++column) {
        assignment[column] = move.deed[column];
      }
      const BranchId branch = tree_.add_branch(fork);
      tree_[branch].move = move;
      add_block(move.action->effects, assignment, branch);
      alternatives.next();
    }
  }
  for (const Tuple agent : situation_.agents()) {
    for (const Behaviour& rule : specification_.rules) {
      SlotValues assignment{agent[0]};
      if (has_type(rule.owners, type_of(agent[0])) &&
          situation_.holds(rule.condition, assignment)) {
        add_block(rule.effects, assignment, 0);
      }
    }
  }
}

void Planner::add_block(const Block& block, SlotValues& assignment, BranchId branch) {
  for (const Effect& effect : block) {
    add_effect(effect, assignment, branch);
  }
}

void Planner::add_effect(const Effect& effect, SlotValues& assignment, BranchId branch) {
  switch (effect.kind) {
    case Effect::Kind::If:
      return add_block(effect.blocks[situation_.holds(effect.condition, assignment) ? 0 : 1],
                       assignment, branch);
    case Effect::Kind::For:
      return for_each_binding(effect.variables, effect.condition, assignment,
                              [&] { add_block(effect.blocks[0], assignment, branch); });
    case Effect::Kind::On:
      return add_reactions(effect, assignment, branch);
    case Effect::Kind::Either:
    case Effect::Kind::Choose:
      break;
    default:
      return add_change(effect, assignment, branch);
  }
  std::optional<ForkId> fork;
  std::optional<Alternatives> alternatives;  // Made once the chosen variables have been drawn.
  const auto add_option = [&](const Block& block) {
    if (!fork) {
      fork = tree_.add_fork(branch);
      alternatives.emplace(drawn_);
    }
    add_block(block, assignment, tree_.add_branch(*fork));
    alternatives->next();
  };
  if (effect.kind == Effect::Kind::Either) {
    std::ranges::for_each(effect.blocks, add_option);
  } else {
    for_each_binding(effect.variables, effect.condition, assignment,
                     [&] { add_option(effect.blocks[0]); });
  }
}

void Planner::add_change(const Effect& effect, const SlotValues& assignment, BranchId branch) {
  std::vector<EffectTree::Change>& changes = tree_[branch].changes;
  if (effect.kind == Effect::Kind::Remove) {
    for (const Tuple tuple : situation_.extension(effect.atom.subject)) {
      if (matches(tuple, effect.atom, assignment)) {
        changes.push_back({effect.kind, tuple});
      }
    }
    return;
  }
  Tuple tuple(effect.atom.subject);
  for (unsigned column = 0; column < effect.atom.terms.size(); ++column) {
    tuple.set(column, effect.atom.terms[column].under(assignment));
  }
  if (effect.kind != Effect::Kind::Add || tuple[0] == joining_ || situation_.is_active(tuple[0])) {
    changes.push_back({effect.kind, tuple});
  }
}

void Planner::add_reactions(const Effect& effect, SlotValues& assignment, BranchId branch) {
  for (const Tuple deed : situation_.extension(effect.atom.subject)) {
    for (unsigned column = 0; column < effect.atom.terms.size(); ++column) {
      const Term& term = effect.atom.terms[column];
      if (term.kind == Term::Kind::Variable &&
          contains(effect.variables, term.value, &Variable::slot)) {
        assignment[term.value] = deed[column];
      }
    }
    if (matches(deed, effect.atom, assignment) && situation_.holds(effect.condition, assignment)) {
      add_block(effect.blocks[0], assignment, branch);
    }
  }
}

bool Planner::has_room(const Party& party, TypeId type, std::size_t more) const {
  return std::ranges::all_of(specification_.capacities, [&](const Capacity& capacity) {
    const auto counts = [&](Individual who) { return has_type(capacity.types, type_of(who)); };
    const std::size_t taken =
        std::ranges::count_if(situation_.agents(), counts, [](Tuple agent) { return agent[0]; }) +
        std::ranges::count_if(party, counts,
                              [&](std::size_t joiner) { return joiners_[joiner].who; });
    return !has_type(capacity.types, type) || taken + more <= capacity.most;
  });
}

bool Planner::list_joiner(Individual who, bool follows_previous) {
  const ForkId ways = tree_.add_fork();
  joining_ = who;
  Alternatives alternatives(drawn_);
  for (const Behaviour& join : specification_.joins) {
    if (SlotValues assignment{who};
        has_type(join.owners, type_of(who)) && situation_.holds(join.condition, assignment)) {
      const BranchId branch = tree_.add_branch(ways);
      tree_[branch].changes.push_back({Effect::Kind::Add, Tuple(active_relation, who)});
      add_block(join.effects, assignment, branch);
      alternatives.next();
    }
  }
  joining_ = nobody;
  if (tree_.options(ways).empty()) {
    return false;
  }
  joiners_.push_back({who, ways, follows_previous});
  return true;
}

void Planner::list_joiners(std::size_t most_fresh) {
  joiners_.clear();
  TypeSet types = 0;
  for (const Behaviour& join : specification_.joins) {
    types |= join.owners;
  }
  for (const Individual who : situation_.known()) {
    if (has_type(types, type_of(who)) && !situation_.is_active(who) && has_room({}, type_of(who))) {
      list_joiner(who, false);
    }
  }
  for (TypeId type = 1; type < specification_.types.size(); ++type) {
    for (std::size_t count = 1; has_type(types, type) && count <= most_fresh; ++count) {
      if (!has_room({}, type, count) || !list_joiner(stand_in(type, drawn_[type]++), count > 1)) {
        break;
      }
    }
  }
}

bool Planner::admits(const Party& party, std::size_t joiner) const {
  const bool in_turn =
      !joiners_[joiner].follows_previous || (!party.empty() && party.back() + 1 == joiner);
  return in_turn && has_room(party, type_of(joiners_[joiner].who));
}

void Planner::add_party(const Party& party, ForkId fork) {
  const BranchId branch = tree_.add_branch(fork);
  for (const std::size_t joiner : party) {
    tree_[branch].forks.push_back(joiners_[joiner].ways);
  }
}

// A party of bound + 1 already shows that the bound is exceeded, so larger ones are left out.
bool Planner::add_all_parties() {
  const std::size_t largest = specification_.bound + 1;
  list_joiners(largest + 1);
  bool complete = true;
  std::vector<Party> parties(1);
  for (std::size_t joiner = 0; joiner < joiners_.size(); ++joiner) {
    for (std::size_t i = parties.size(); i-- > 0;) {
      (*keep_alive_)();
      if (!admits(parties[i], joiner)) {
        continue;
      }
      if (parties[i].size() == largest) {
        complete = false;
        continue;
      }
      parties.push_back(parties[i]);
      parties.back().push_back(joiner);
    }
  }
  const ForkId fork = tree_.add_fork(0);
  for (const Party& party : parties) {
    add_party(party, fork);
  }
  return complete;
}

bool Planner::add_lone_joiners() {
  plan_turn({});
  list_joiners(1);
  const ForkId fork = tree_.add_fork(0);
  for (std::size_t joiner = 0; joiner < joiners_.size(); ++joiner) {
    add_party({joiner}, fork);
  }
  return !joiners_.empty();
}

bool Planner::plan_steps(const KeepAlive& keep_alive,
                         const std::function<bool(const EffectTree&)>& visit) {
  begin(keep_alive);
  list_moves();
  std::vector<std::vector<Options>> classes;
  classes.reserve(moves_.size());
  for (const std::vector<Move>& moves : moves_) {
    classes.push_back(classes_of(moves, specification_));
  }
  if (specification_.interleaved) {
    for (const std::vector<Options>& own : classes) {
      for (const Options& options : own) {
        plan_turn({&options, 1});
        if (!visit(tree_)) {
          return true;
        }
      }
    }
    if (add_lone_joiners()) {
      visit(tree_);
    }
    return true;
  }

  bool complete = true;
  std::vector<std::size_t> picks(classes.size());
  std::vector<Options> turn(classes.size());
  for (bool more = std::ranges::none_of(moves_, &std::vector<Move>::empty); more;) {
    for (std::size_t i = 0; i < classes.size(); ++i) {
      turn[i] = classes[i][picks[i]];
    }
    plan_turn(turn);
    complete = add_all_parties() && complete;
    if (!visit(tree_)) {
      break;
    }
    more = false;
    for (std::size_t i = classes.size(); !more && i-- > 0;) {
      picks[i] = (picks[i] + 1) % classes[i].size();
      more = picks[i] != 0;
    }
  }
  return complete;
}

const EffectTree* Planner::plan_random_step(Random& random, const KeepAlive& keep_alive) {
  begin(keep_alive);
  list_moves();
  std::vector<Options> turn;
  for (const std::vector<Move>& moves : moves_) {
    if (!moves.empty()) {
      turn.emplace_back(&moves[random.below(moves.size())], 1);
    }
  }
  if (specification_.interleaved) {
    const std::size_t pick = random.below(turn.size() + (add_lone_joiners() ? 1 : 0));
    if (pick < turn.size()) {
      plan_turn({&turn[pick], 1});
    }
    return turn.empty() && joiners_.empty() ? nullptr : &tree_;
  }
  if (turn.size() < moves_.size()) {
    return nullptr;
  }
  plan_turn(turn);
  list_joiners(specification_.bound + 1);
  Party party;
  for (std::size_t joiner = 0; joiner < joiners_.size(); ++joiner) {
    if (party.size() <= specification_.bound && admits(party, joiner) && random.one_in(2)) {
      party.push_back(joiner);
    }
  }
  add_party(party, tree_.add_fork(0));
  return &tree_;
}

const EffectTree& Planner::plan_effects(const Block& effects, const KeepAlive& keep_alive) {
  begin(keep_alive);
  tree_.reset();
  SlotValues assignment{};
  add_block(effects, assignment, 0);
  return tree_;
}

}  // namespace doxa::omas
