#pragma once

#include <string>
#include <vector>

#include "doxa/lang/omas/tuple.hpp"
#include "doxa/model/model.hpp"

namespace doxa::omas {

struct Type {
  std::string name;
  bool is_agent = false;
  std::vector<std::string> constants;
};

struct Relation {
  enum class Kind { Fact, Sight, Action };

  std::string name;
  Kind kind = Kind::Fact;
  std::vector<TypeSet> columns;  ///< The first is the types of agent that declare it.
  bool is_observed = false;      ///< For an action: some effect asks whether it is being done.
};

/// A variable, a constant, or `_`, which stands for anything.
struct Term {
  enum class Kind { Variable, Constant, Anything };

  Kind kind = Kind::Anything;
  Individual value = 0;  ///< The slot or the constant.

  /// Nobody for `_`.
  Individual under(const SlotValues& assignment) const {
    return kind == Kind::Variable ? assignment[value] : value;
  }
  auto operator<=>(const Term&) const = default;
};

struct Atom {
  enum class Kind { Related, Equal, OfType };

  Kind kind = Kind::Related;
  std::uint32_t subject = 0;  ///< The RelationId, or the TypeSet.
  std::vector<Term> terms;

  auto operator<=>(const Atom&) const = default;
};

struct Variable {
  enum class Supply {
    Present,  ///< The individuals in the state, and the constants.
    New,      ///< One that is not among those, and that nothing else in the step picks.
    Any,      ///< One that is present or not. Two such variables may pick the same.
  };

  unsigned slot = 0;
  TypeSet types = 0;
  Supply supply = Supply::Present;

  /// A quantifier keeps its variable as one number.
  std::uint32_t id() const { return types * slot_count + slot; }
  static Variable bound_by(const Formula& quantifier) {
    const std::uint32_t id = quantifier.agents().front();
    return {static_cast<unsigned>(id % slot_count), static_cast<TypeSet>(id / slot_count)};
  }
};

/// Under K, an AgentId is a constant, or the slot of a variable: no individual is that small.
inline Term term_of_agent(AgentId agent) {
  return {agent < slot_count ? Term::Kind::Variable : Term::Kind::Constant,
          static_cast<Individual>(agent)};
}

struct Effect;
using Block = std::vector<Effect>;

struct Effect {
  enum class Kind {
    Add,     ///< `atom`.
    Remove,  ///< Whatever matches `atom`.
    Leave,   ///< The agent `atom.terms[0]` loses its facts and is no longer active.
    Forget,  ///< Every fact that mentions `atom.terms[0]` goes.
    If,      ///< `blocks[0]` if `condition` holds, and otherwise `blocks[1]`.
    Either,  ///< One of `blocks`.
    For,     ///< `blocks[0]` for all values of `variables` that meet `condition`.
    Choose,  ///< The same for one, if there is one.
    On,      ///< The same for each deed that matches `atom`, which binds `variables`.
  };

  Kind kind = Kind::Add;
  Atom atom;
  std::vector<Variable> variables;
  Formula condition;
  std::vector<Block> blocks;
};

/// What an agent type declares: an action, a sight, a rule or a way to join. Slot 0 is `self`.
struct Behaviour {
  TypeSet owners = 0;
  RelationId relation = 0;  ///< Of an action or a sight.
  std::vector<Variable> parameters;
  Formula condition;
  Block effects;
  Location location;
};

struct Capacity {
  TypeSet types = 0;
  std::size_t most = 0;
};

/// One stage in making the initial states. The first starts from the empty state.
struct Stage {
  enum class Kind {
    Crowd,    ///< From `least` to `most` further agents of `types` are active.
    Named,    ///< The agent `constant` is active.
    Change,   ///< `effects` happen.
    Require,  ///< Only the states that meet `condition` remain.
  };

  Kind kind = Kind::Crowd;
  TypeSet types = 0;
  std::size_t least = 0;
  std::size_t most = 0;
  Individual constant = nobody;
  Block effects;
  Formula condition;
};

/// An .omas file, checked and with its names resolved.
struct Specification {
  std::vector<Type> types{1};  ///< By TypeId.
  std::vector<Relation> relations{first_user_relation};
  std::vector<Atom> atoms;

  std::vector<Behaviour> actions;
  std::vector<Behaviour> sights;
  std::vector<Behaviour> rules;
  std::vector<Behaviour> joins;
  std::vector<Stage> stages;
  std::vector<Capacity> capacities;
  bool interleaved = false;

  std::size_t bound = 0;
  Location bound_location;
  std::size_t most_variables = 0;  ///< In scope at once, in any formula read so far.

  std::vector<Formula> fairness;
  std::vector<Property> properties;

  bool is_constant(Individual who) const {
    return index_of(who) < types[type_of(who)].constants.size();
  }
  TypeSet all_types() const { return (TypeSet{1} << types.size()) - 2; }
  TypeSet agent_types() const;
  /// The types of which some agent joins, or is there at the start.
  TypeSet arriving_types() const;
  /// By RelationId: whether an effect that can happen adds such a fact.
  std::vector<bool> added_relations() const;
  /// The unnamed individuals of each type that the finite abstraction needs.
  std::size_t stock_size() const;

  std::string name_of(Individual who) const;
  /// "Person or Worker".
  std::string name_of_types(TypeSet set, std::string_view separator = " or ") const;
  /// "N(Person#1, Person#2)", from `first_column` on.
  std::string text_of(Tuple tuple, unsigned first_column = 0) const;
};

}  // namespace doxa::omas
