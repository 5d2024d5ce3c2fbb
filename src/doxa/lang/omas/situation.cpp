#include "doxa/lang/omas/situation.hpp"

namespace doxa::omas {

bool matches(Tuple tuple, const Atom& atom, const SlotValues& assignment) {
  for (unsigned column = 0; column < atom.terms.size(); ++column) {
    const Individual wanted = atom.terms[column].under(assignment);
    if (wanted != nobody && wanted != tuple[column]) {
      return false;
    }
  }
  return true;
}

Tuple tuple_for(const Behaviour& behaviour, const SlotValues& assignment) {
  Tuple tuple(behaviour.relation);
  for (unsigned slot = 0; slot <= behaviour.parameters.size(); ++slot) {
    tuple.set(slot, assignment[slot]);
  }
  return tuple;
}

void Situation::load(const Tuples& tuples) {
  tuples_ = tuples;
  list_individuals(tuples_, domain_);
  known_ = domain_;
  for (TypeId type = 1; type < specification_.types.size(); ++type) {
    for (unsigned index = 0; index < specification_.types[type].constants.size(); ++index) {
      known_.push_back(individual(type, index));
    }
  }
  make_set(known_);
  is_known_.reset();
  for (const Individual who : known_) {
    is_known_.set(who);
  }
  pinned_absent_.clear();
  for (const Tuple tuple : tuples_) {
    if (tuple.is_pin() && !is_known(tuple[0])) {
      pinned_absent_.push_back(tuple[0]);
    }
  }
  make_set(pinned_absent_);
  has_sights_ = false;
  deeds_.clear();
}

const Tuples& Situation::sights() {
  if (has_sights_) {
    return sights_;
  }
  sights_.clear();
  for (const Behaviour& sight : specification_.sights) {
    for (const Tuple agent : agents()) {
      if (SlotValues assignment{agent[0]}; has_type(sight.owners, type_of(agent[0]))) {
        add_sights(sight, 0, assignment);
      }
    }
  }
  make_set(sights_);
  has_sights_ = true;
  return sights_;
}

void Situation::add_sights(const Behaviour& sight, std::size_t parameter, SlotValues& assignment) {
  if (parameter == sight.parameters.size()) {
    if (holds(sight.condition, assignment)) {
      sights_.push_back(tuple_for(sight, assignment));
    }
    return;
  }
  const Variable& variable = sight.parameters[parameter];
  for (const Individual who : domain_) {
    if (has_type(variable.types, type_of(who))) {
      assignment[variable.slot] = who;
      add_sights(sight, parameter + 1, assignment);
    }
  }
}

void Situation::add_view(Individual agent, Tuples& view) {
  const auto is_own = [&](Tuple tuple) { return tuple[0] == agent && !tuple.is_pin(); };
  std::ranges::copy_if(tuples_, std::back_inserter(view), is_own);
  std::ranges::copy_if(sights(), std::back_inserter(view), is_own);
}

std::span<const Tuple> Situation::extension(RelationId relation) {
  switch (specification_.relations[relation].kind) {
    case Relation::Kind::Fact:
      return tuples_of(tuples_, relation);
    case Relation::Kind::Sight:
      return tuples_of(sights(), relation);
    default:
      return tuples_of(deeds_, relation);
  }
}

bool Situation::holds(const Atom& atom, const SlotValues& assignment) {
  switch (atom.kind) {
    case Atom::Kind::Equal:
      return atom.terms[0].under(assignment) == atom.terms[1].under(assignment);
    case Atom::Kind::OfType:
      return has_type(atom.subject, type_of(atom.terms[0].under(assignment)));
    default:
      return std::ranges::any_of(extension(atom.subject),
                                 [&](Tuple tuple) { return matches(tuple, atom, assignment); });
  }
}

bool Situation::holds(const Formula& condition, SlotValues& assignment, Budget* budget) {
  const auto part_holds = [&](const Formula& part) { return holds(part, assignment, budget); };
  switch (condition.op()) {
    case Op::Atom:
      return holds(specification_.atoms[condition.atom_id()], assignment);
    case Op::Not:
      return !part_holds(condition.operand());
    case Op::True:
    case Op::And:
      return std::ranges::all_of(condition.operands(), part_holds);
    case Op::False:
    case Op::Or:
      return std::ranges::any_of(condition.operands(), part_holds);
    case Op::Implies:
      return !part_holds(condition.operand(0)) || part_holds(condition.operand(1));
    case Op::Iff:
      return part_holds(condition.operand(0)) == part_holds(condition.operand(1));
    default:
      break;
  }
  if (budget != nullptr) {
    budget->check();
  }
  const Variable variable = Variable::bound_by(condition);
  const bool seeks = condition.op() == Op::ForSome;
  for (const Individual who : domain_) {
    if (has_type(variable.types, type_of(who))) {
      assignment[variable.slot] = who;
      if (part_holds(condition.operand()) == seeks) {
        return seeks;
      }
    }
  }
  return !seeks;
}

}  // namespace doxa::omas
