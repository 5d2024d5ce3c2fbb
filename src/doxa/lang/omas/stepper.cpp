#include "doxa/lang/omas/stepper.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/omas/state_text.hpp"

namespace doxa::omas {
namespace {

Hazard over_the_bound(const Specification& model) {
  return {
      Hazard::Kind::Cutoff,
      fmt::format(
          "the system is not {0}-bounded: a reachable state holds more than {0} agents and values",
          model.bound),
      "raise the bound; if every bound is exceeded, let the agents forget, or give the model a "
      "capacity",
      model.bound_location};
}

Hazard crowd_joins(const Specification& model) {
  return {Hazard::Kind::Cutoff,
          fmt::format("the system is not {}-bounded: more agents than that can join in one step",
                      model.bound),
          "'capacity N;' keeps agents from joining a full system", model.bound_location};
}

Hazard names_run_out(const Specification& model) {
  return {Hazard::Kind::Cutoff, "a step needs more fresh names of one type than are in stock",
          "use fewer 'new' and 'any' values in one step", model.bound_location};
}

}  // namespace

OpenStepper::OpenStepper(const OpenSpace& space, bool reduce, Flags* expanded)
    : space_(space),
      specification_(space.specification()),
      reduce_(reduce),
      expanded_(expanded),
      table_(space.interner()),
      situation_(specification_),
      canonicaliser_(specification_) {
  const std::size_t size = specification_.stock_size();
  for (TypeId type = 1; type < specification_.types.size(); ++type) {
    const std::size_t first = specification_.types[type].constants.size();
    for (std::size_t index = first; index < std::min<std::size_t>(first + size, names_per_type);
         ++index) {
      stock_.push_back(individual(type, index));
    }
  }
}

Situation& OpenStepper::enter(Word state) {
  if (state != entered_) {
    entered_ = no_word;
    situation_.load(table_[state]);
    entered_ = state;
  }
  return situation_;
}

void OpenStepper::initial_states(StepSink& sink) {
  const OpenSpace::InitialClasses& initial = space_.initial_classes([&] { sink.keep_alive(); });
  bool complete = initial.complete;
  enter(table_.add({}));
  for (const Word state : initial.states) {
    if (reduce_) {
      *sink.add() = state;
    } else {
      outcome_ = table_[state];
      complete = list_namings(sink) && complete;
    }
  }
  if (!complete) {
    sink.report(names_run_out(specification_));
  }
}

void OpenStepper::list_classes(const EffectTree& tree, const KeepAlive& keep_alive,
                               StepSink& sink) {
  constexpr std::size_t lead = 12;
  Tuples agents_and_pins(situation_.agents().begin(), situation_.agents().end());
  std::ranges::copy_if(situation_.tuples(), std::back_inserter(agents_and_pins), &Tuple::is_pin);
  Tuples& usual = usual_tables_[agents_and_pins];
  outcomes_.list_all(tree, keep_alive, usual, may_skip_ ? &filter_ : nullptr);
  usual = outcomes_.table();

  const bool cached = outcomes_.mask_words() == 1;
  const bool may_return = !situation_.pinned_absent().empty();
  const Word table = cached ? table_.add(outcomes_.table()) : no_word;
  const std::size_t count = outcomes_.size();
  for (std::size_t i = 0; i < count; ++i) {
    const auto compute = [&] {
      outcomes_.write(i, outcome_);
      return class_of(outcome_);
    };
    if (may_return && outcomes_.has_fresh_individual(i)) {
      // What is fresh to the state may be what a variable still stands for.
      outcomes_.write(i, outcome_);
      namer_.load(outcome_);
      namer_.for_each_naming(situation_.pinned_absent(), true,
                             [&](const Tuples& named) { *sink.add() = class_of(named); });
    } else if (cached) {
      cache_.prefetch(table, *outcomes_.mask(std::min(i + lead, count - 1)));
      *sink.add() = cache_.get(table, *outcomes_.mask(i), compute);
    } else {
      *sink.add() = compute();
    }
  }
}

bool OpenStepper::list_namings(StepSink& sink) {
  const std::vector<Individual>& stand_ins = namer_.load(outcome_);
  free_names_.clear();
  std::ranges::set_difference(stock_, situation_.known(), std::back_inserter(free_names_));
  namer_.for_each_naming(free_names_, false,
                         [&](const Tuples& named) { *sink.add() = table_.add(named); });
  // The stand-ins must be able to avoid the individuals of all variables. Within the bound they
  // can.
  return std::ranges::all_of(stand_ins, [&](Individual who) {
    const auto count_alike = [&](const std::vector<Individual>& all) {
      return std::ranges::count(all, type_of(who), type_of);
    };
    return count_alike(stand_ins) + count_alike(situation_.pinned_absent()) <=
           count_alike(free_names_);
  });
}

void OpenStepper::expand(const Word* state, StepSink& sink) {
  if (enter(*state).exceeds_bound()) {
    return sink.report(over_the_bound(specification_));
  }
  const KeepAlive keep_alive = [&] { sink.keep_alive(); };
  // A search that expands a state again has lost what it was given the first time.
  may_skip_ = expanded_ != nullptr && !expanded_->ensure(*state).exchange(true);
  bool has_names = true;
  const auto list = [&](const EffectTree& tree) {
    if (reduce_) {
      list_classes(tree, keep_alive, sink);
      return true;
    }
    outcomes_.list_all(tree, keep_alive);
    for (std::size_t i = 0; i < outcomes_.size(); ++i) {
      outcomes_.write(i, outcome_);
      if (outcomes_.has_fresh_individual(i)) {
        has_names = list_namings(sink) && has_names;
      } else {
        *sink.add() = table_.add(outcome_);
      }
    }
    return true;
  };
  try {
    if (!planner_.plan_steps(keep_alive, list)) {
      sink.report(crowd_joins(specification_));
    }
  } catch (const OutOfNames&) {
    has_names = false;
  }
  if (!has_names) {
    sink.report(names_run_out(specification_));
  }
}

// An atom with a variable has no value in a state alone.
Truth OpenStepper::evaluate(const Word* state, AtomId id) {
  const Atom& atom = specification_.atoms[id];
  if (contains(atom.terms, Term::Kind::Variable, &Term::kind)) {
    return Truth::Unknown;
  }
  return truth_of(enter(*state).holds(atom, {}));
}

void OpenStepper::view(const Word* state, AgentId agent, std::vector<Word>& seen) {
  view_.clear();
  enter(*state).add_view(agent, view_);
  seen.push_back(table_.add(view_));
}

std::optional<State> OpenStepper::sample_initial(Random& random) {
  const std::optional<Word> state = space_.sample_initial_class(random);
  return state ? std::optional(State{*state}) : std::nullopt;
}

bool OpenStepper::sample_step(const Word* state, Random& random, Word* next,
                              std::vector<Hazard>& hazards) {
  if (enter(*state).exceeds_bound()) {
    hazards.push_back(over_the_bound(specification_));
    return false;
  }
  try {
    const EffectTree* tree = planner_.plan_random_step(random, [] {});
    if (tree == nullptr) {
      return false;
    }
    outcomes_.pick_one(*tree, random);
  } catch (const OutOfNames&) {
    hazards.push_back(names_run_out(specification_));
    return false;
  }
  outcomes_.write(0, outcome_);
  *next = reduce_ ? class_of(outcome_) : table_.add(with_first_free_names(outcome_, situation_));
  return true;
}

bool OpenStepper::is_initial(const Word* state) {
  return space_.is_initial_class(class_of(table_[*state]));
}

std::optional<std::vector<Move>> OpenStepper::find_moves(Word from, Word to) {
  const Tuples target = table_[to];
  if (enter(from).exceeds_bound()) {
    return std::nullopt;
  }
  std::optional<std::vector<Move>> moves;
  const auto look = [&](const EffectTree& tree) {
    outcomes_.list_towards(tree, target);
    for (std::size_t i = 0; !moves && i < outcomes_.size(); ++i) {
      outcomes_.write(i, outcome_);
      namer_.load(outcome_);
      if (namer_.match(target)) {
        moves = outcomes_.moves_to(i);
        name_deeds(*moves, target);
      }
    }
    return !moves;
  };
  try {
    planner_.plan_steps([] {}, look);
  } catch (const OutOfNames&) {
    return std::nullopt;
  }
  return moves;
}

/// An argument that left no trace in the target still needs a name that nothing else has.
void OpenStepper::name_deeds(std::vector<Move>& moves, const Tuples& target) {
  std::vector<Individual> taken;
  list_individuals(target, taken);
  Renaming renaming = namer_.renaming();
  const auto name_of = [&](Individual who) {
    for (unsigned index = 0;
         !situation_.is_known(who) && renaming[who] == nobody && index < names_per_type; ++index) {
      const Individual name = individual(type_of(who), index);
      if (!situation_.is_known(name) && !contains(taken, name)) {
        renaming[who] = taken.emplace_back(name);
      }
    }
    return renaming(who);
  };
  for (Move& move : moves) {
    move.deed = move.deed.renamed(name_of);
  }
}

bool OpenStepper::is_step(const Word* from, const Word* to) {
  return reduce_ ? Stepper::is_step(from, to) : find_moves(*from, *to).has_value();
}

bool OpenStepper::is_stop(const Word* state) {
  Random random(0);
  Word next = 0;
  std::vector<Hazard> hazards;
  return !sample_step(state, random, &next, hazards) && hazards.empty();
}

std::vector<Fact> OpenStepper::describe(const Word* state) {
  return describe_state(enter(*state));
}

StepStory OpenStepper::describe_step(const Word* from, const Word* to) {
  const Word target = follow({*from}, 0, *to);
  const std::vector<Move> moves = find_moves(*from, target).value();
  return tell_step(situation_, table_[target], moves);
}

std::string OpenStepper::save(const Word* state) {
  return save_state(table_[*state], specification_);
}

std::optional<State> OpenStepper::load(std::string_view text) {
  const std::optional<Tuples> state = load_state(text, specification_);
  return state ? std::optional(State{reduce_ ? class_of(*state) : table_.add(*state)})
               : std::nullopt;
}

}  // namespace doxa::omas
