#include <algorithm>

#include "doxa/java/compiler/emitter.hpp"

namespace doxa::java {

void Emitter::branch(const Term& term, bool when, Label target) {
  if (!is_reachable_) {
    return;
  }
  const Temporaries temporaries(*this);
  const Location outer = std::exchange(location_, term.location);
  if (term.form == Form::Constant) {
    if (term.value.as_bool() == when) {
      jump(Op::Jump, target);
    }
  } else if (term.form == Form::Not) {
    branch(*term.parts[0], !when, target);
  } else if (term.form == Form::And || term.form == Form::Or) {
    const bool decisive = term.form == Form::Or;
    const Label end = label();
    branch(*term.parts[0], decisive, decisive == when ? target : end);
    branch(*term.parts[1], when, target);
    place(end);
  } else if (term.form == Form::Sequence || term.form == Form::Let) {
    lead_up(term);
    branch(*term.parts.back(), when, target);
  } else if (term.form == Form::Conditional) {
    const Label otherwise = label();
    const Label end = label();
    branch(*term.parts[0], false, otherwise);
    branch(*term.parts[1], when, target);
    jump(Op::Jump, end);
    place(otherwise);
    branch(*term.parts[2], when, target);
    place(end);
  } else if (term.form != Form::Compare) {
    jump(when ? Op::JumpNonZero : Op::JumpZero, target, operand(term));
  } else if (term.op == Op::EqualInt && term.parts[1]->form == Form::Constant &&
             term.parts[1]->value.bits == 0) {
    jump(when ? Op::JumpZero : Op::JumpNonZero, target, operand(*term.parts[0]));
  } else {
    Operand left = operand(*term.parts[0], {term.parts[1]});
    Operand right = operand(*term.parts[1]);
    // For ints, "not a < b" is "b <= a".
    if (term.is_swapped != (term.op < Op::EqualLong && !when)) {
      std::swap(left, right);
    }
    if (term.op >= Op::EqualLong) {
      const Register result = temporary();
      emit(term.op, result, left, right);
      jump(when ? Op::JumpNonZero : Op::JumpZero, target, {result, Kind::Boolean});
    } else if (term.relation == Relation::Equal) {
      jump(when ? Op::JumpEqual : Op::JumpUnequal, target, left, right);
    } else {
      jump((term.relation == Relation::Less) == when ? Op::JumpLess : Op::JumpAtMost, target, left,
           right);
    }
  }
  location_ = outer;
}

void Emitter::conditional(const Term& term, Register to) {
  const Label otherwise = label();
  const Label end = label();
  branch(*term.parts[0], false, otherwise);
  evaluate(*term.parts[1], to);
  if (term.parts[2] != nullptr) {
    jump(Op::Jump, end);
  }
  place(otherwise);
  if (term.parts[2] != nullptr) {
    evaluate(*term.parts[2], to);
  }
  place(end);
}

void Emitter::loop(const Term& term) {
  const Label top = label();
  const Label end = label();
  place(top);
  if (term.parts[0] != nullptr) {
    branch(*term.parts[0], false, end);
  }
  evaluate(*term.parts[1], no_register);
  if (term.parts[2] != nullptr) {
    evaluate(*term.parts[2], no_register);
  }
  jump(Op::Jump, top);
  place(end);
}

void Emitter::switch_on(const Term& term) {
  const Operand selector = operand(*term.parts[0]);
  if (!is_reachable_) {
    return;
  }
  // A label for each part; the selector's stands for the end.
  const Label first = labels_.size();
  for (std::size_t left = term.parts.size(); left > 0; --left) {
    label();
  }
  SwitchTable table{.otherwise = first + term.value.as_ref()};
  is_targeted_[table.otherwise] = true;
  for (const auto& [value, index] : term.labels) {
    is_targeted_[table.targets.emplace_back(value, first + index).second] = true;
  }
  image_.switches.push_back(std::move(table));
  emit(Op::Switch, no_register, selector, {}, image_.switches.size() - 1);
  for (std::size_t index = 1; index < term.parts.size(); ++index) {
    place(first + index);
    evaluate(*term.parts[index], no_register);
  }
  place(first);
}

void Emitter::leave(std::size_t depth, const std::function<void()>& exit) {
  std::vector<Enclosing> left;
  while (enclosing_.size() > depth) {
    Enclosing& inner = left.emplace_back(std::move(enclosing_.back()));
    enclosing_.pop_back();
    if (!inner.ranges.empty()) {
      inner.ranges.back().second = here();
    }
    if (inner.term->form == Form::Finally) {
      evaluate(*inner.term->parts[1], no_register);
    }
  }
  exit();
  for (; !left.empty(); left.pop_back()) {
    if (!left.back().ranges.empty()) {
      left.back().ranges.emplace_back(here(), here());
    }
    enclosing_.push_back(std::move(left.back()));
  }
}

void Emitter::return_from(const Term& term) {
  const auto is_finally = [](const Enclosing& outer) { return outer.term->form == Form::Finally; };
  Operand result;
  if (term.parts[0] != nullptr && method_.result->kind == Kind::Void) {
    evaluate(*term.parts[0], no_register);
  } else if (term.parts[0] != nullptr) {
    result = std::ranges::any_of(enclosing_, is_finally) ? consecutive(term.parts)[0]
                                                         : operand(*term.parts[0]);
  }
  leave(0, [&] { emit(Op::Return, no_register, result); });
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> Emitter::protect(const Term& term) {
  enclosing_.push_back({&term, 0, {{here(), here()}}});
  evaluate(*term.parts[0], no_register);
  auto ranges = std::move(enclosing_.back().ranges);
  enclosing_.pop_back();
  ranges.back().second = here();
  std::erase_if(ranges, [](const auto& range) { return range.first == range.second; });
  return ranges;
}

void Emitter::try_catch(const Term& term) {
  const auto ranges = protect(term);
  const Label end = label();
  for (const Term* clause : std::span(term.parts).subspan(1)) {
    if (ranges.empty() || clause->parts.size() == 1) {
      continue;
    }
    jump(Op::Jump, end);
    for (const Term* caught : std::span(clause->parts).subspan(1)) {
      for (const auto& [begin, past] : ranges) {
        handlers_.push_back({begin, past, here(), linker_.class_id(caught->named),
                             static_cast<Register>(clause->variable->index)});
      }
    }
    is_reachable_ = true;
    evaluate(*clause->parts[0], no_register);
  }
  place(end);
}

void Emitter::try_finally(const Term& term) {
  const auto ranges = protect(term);
  evaluate(*term.parts[1], no_register);
  if (ranges.empty()) {
    return;
  }
  const Label end = label();
  jump(Op::Jump, end);
  const Register exception = temporary();
  for (const auto& [begin, past] : ranges) {
    handlers_.push_back({begin, past, here(), linker_.class_id(term.named), exception});
  }
  is_reachable_ = true;
  evaluate(*term.parts[1], no_register);
  emit(Op::Throw, no_register, {exception, Kind::Reference, term.named});
  place(end);
}

}  // namespace doxa::java
