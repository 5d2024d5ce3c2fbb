#include <algorithm>

#include "doxa/java/compiler/emitter.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

bool assigns_local(const Term* term) {
  if (term == nullptr) {
    return false;
  }
  if (!term->assigns_local) {
    term->assigns_local = (term->form == Form::Assign && term->parts[0]->form == Form::Local) ||
                          std::ranges::any_of(term->parts, assigns_local);
  }
  return *term->assigns_local;
}

Op sized(Op narrow, Kind kind) {
  return advance(narrow, words_of(kind) - 1);
}

/// For the operand c of a read.
Operand finality(const Field& field) {
  return {field.has(flag::is_final | flag::is_synthetic), Kind::Void};
}

Op element_store(Kind kind) {
  return kind == Kind::Reference ? Op::PutReferenceElement : sized(Op::PutElement, kind);
}

}  // namespace

Operand Emitter::holding(Register index, const Term& term) const {
  const bool is_stand_in = term.kind() == Kind::Reference && term.verified == nullptr;
  return {index, term.kind(), is_stand_in ? linker_.types.erasure(term.type) : term.verified};
}

Operand Emitter::operand(const Term& term, std::initializer_list<const Term*> later) {
  const Term* inner = &term;
  while (inner->form == Form::Sequence && inner->parts.size() == 1) {
    inner = inner->parts[0];
  }
  if (inner->form == Form::Local && inner->variable->function == &method_ &&
      (inner->variable == method_.self || std::ranges::none_of(later, assigns_local))) {
    return holding(static_cast<Register>(inner->variable->index), term);
  }
  const Register to = temporary();
  evaluate(*inner, to);
  return holding(to, term);
}

std::vector<Operand> Emitter::consecutive(std::span<Term* const> terms) {
  std::vector<Operand> all;
  for (const Term* term : terms) {
    evaluate(*term, all.emplace_back(holding(temporary(), *term)).index);
  }
  return all;
}

void Emitter::lead_up(const Term& term) {
  std::span<Term* const> parts = term.parts;
  if (term.form == Form::Let) {
    const Register own = temporary();
    if (parts[0] != nullptr) {
      evaluate(*parts[0], own);
    }
    term.variable->index = own;
    parts = parts.subspan(1);
  }
  for (const Term* part : parts.first(parts.size() - 1)) {
    evaluate(*part, no_register);
  }
}

void Emitter::evaluate(const Term& term, Register to) {
  if (!is_reachable_) {
    return;
  }
  const Temporaries temporaries(*this);
  const Location outer = std::exchange(location_, term.location);
  switch (term.form) {
    case Form::Sequence:
    case Form::Let:
      if (!term.parts.empty()) {
        lead_up(term);
        evaluate(*term.parts.back(), to);
      }
      break;
    case Form::Unknown:
      lead_up(term);
      if (to != no_register) {
        evaluate(*term.parts.back(), to);
      }
      break;
    case Form::Assign:
      assign(term, to);
      break;
    case Form::Conditional:
      conditional(term, to);
      break;
    case Form::Loop:
      loop(term);
      break;
    case Form::Labelled:
      enclosing_.push_back({&term, label()});
      evaluate(*term.parts[0], no_register);
      place(enclosing_.back().end);
      enclosing_.pop_back();
      break;
    case Form::Break: {
      const auto target = std::ranges::find(enclosing_, term.target, &Enclosing::term);
      leave(target - enclosing_.begin(), [&, end = target->end] { jump(Op::Jump, end); });
      break;
    }
    case Form::Switch:
      switch_on(term);
      break;
    case Form::Return:
      return_from(term);
      break;
    case Form::Throw:
      emit(Op::Throw, no_register, operand(*term.parts[0]));
      break;
    case Form::Try:
      try_catch(term);
      break;
    case Form::Finally:
      try_finally(term);
      break;
    case Form::Initialise:
      run_initialisers(linker_.initialisers(term.named, false));
      break;
    case Form::MarkFailed: {
      const Register failed = temporary();
      emit_constant(failed, {static_cast<Word>(Initialisation::Failed)});
      emit(Op::PutStatic, no_register, {}, {failed, Kind::Int}, image_.methods[method_.id].state);
      break;
    }
    case Form::Trap:
      emit_trap(term.location, from_utf16(term.text));
      break;
    default:
      if (to != no_register || term.form > Form::Local) {
        evaluate_value(term, to != no_register ? to : temporary());
      }
  }
  location_ = outer;
}

void Emitter::evaluate_value(const Term& term, Register to) {
  const auto first = [&] { return operand(*term.parts[0]); };
  switch (term.form) {
    case Form::Constant:
      return emit_constant(to, term.value);
    case Form::Text:
      if (image_.methods[method_.id].is_users && term.verified != nullptr) {
        image_.user_strings.insert(from_utf16(term.text));
      }
      return emit_constant(to, {linker_.literal(term.text)});
    case Form::Mirror:
      return emit_constant(to, {linker_.mirror(term.named)});
    case Form::Local:
      return read_variable(*term.variable, to);
    case Form::Field:
      if (term.parts[0] == nullptr) {
        initialise(term.field->owner);
        return emit(sized(Op::GetStatic, term.kind()), to, {}, finality(*term.field),
                    linker_.offset(term.field));
      }
      return emit(sized(Op::GetField, term.kind()), to, first(), finality(*term.field),
                  linker_.offset(term.field));
    case Form::Element: {
      const Operand array = operand(*term.parts[0], {term.parts[1]});
      return emit(sized(Op::GetElement, term.kind()), to, array, operand(*term.parts[1]));
    }
    case Form::Length:
      return emit(Op::Length, to, first());
    case Form::Binary:
      return evaluate_binary(term, to);
    case Form::Convert: {
      const Operand from = first();
      const auto from_kind = static_cast<Register>(from.kind);
      return emit({Op::Convert, to, from.index, from_kind, static_cast<Word>(term.kind())}, to,
                  std::array{from});
    }
    case Form::Cast:
    case Form::NullCheck: {
      // A variable must not change if the check fails, but a temporary may.
      const bool is_temporary = to >= method_.variables.size() && to + 1U == next_register_;
      const Operand value = is_temporary ? holding(to, *term.parts[0]) : first();
      if (is_temporary) {
        evaluate(*term.parts[0], to);
      }
      const bool is_cast = term.form == Form::Cast;
      emit({is_cast ? Op::Cast : Op::NullCheck, 0, value.index, term.is_implicit,
            is_cast ? linker_.class_id(term.verified) : 0},
           no_register, std::array{value});
      return emit(Op::Move, to, value);
    }
    case Form::InstanceOf:
      return emit(Op::InstanceOf, to, first(), {}, linker_.class_id(term.named));
    case Form::Call:
      return call(term, to);
    case Form::Allocate:
      return allocate(term, to);
    case Form::ArrayOf:
      return array_of(term, to);
    case Form::NewArray:
    case Form::Join: {
      const std::vector<Operand> parts = consecutive(term.parts);
      const bool is_join = term.form == Form::Join;
      return emit(
          {is_join ? Op::Join : Op::NewArray, to, parts[0].index,
           static_cast<Register>(parts.size()), is_join ? 0 : linker_.class_id(term.verified)},
          to, parts);
    }
    default: {
      const Label is_false = label();
      const Label end = label();
      branch(term, false, is_false);
      emit_constant(to, {1});
      jump(Op::Jump, end);
      place(is_false);
      emit_constant(to, {0});
      place(end);
    }
  }
}

void Emitter::evaluate_binary(const Term& term, Register to) {
  const Term& right = *term.parts[1];
  const Operand left = operand(*term.parts[0], {&right});
  if (right.form == Form::Constant && (term.op == Op::AddInt || term.op == Op::SubInt)) {
    emit(Op::AddConstant, to, left, {},
         term.op == Op::AddInt ? right.value.as_ref() : 0 - right.value.as_ref());
  } else {
    emit(term.op, to, left, operand(right));
  }
}

void Emitter::read_variable(const Variable& variable, Register to) {
  if (variable.function == &method_) {
    emit(Op::Move, to,
         {static_cast<Register>(variable.index), variable.type->kind, variable.verified});
    return;
  }
  const std::vector<Field*>& captures = method_.owner->captures;
  const auto field = std::ranges::find(captures, &variable, &Field::captured);
  if (field == captures.end() || method_.self == nullptr) {
    throw CompileError(location_, "static code that needs a variable of the method around it");
  }
  emit(sized(Op::GetField, variable.type->kind), to, {0, Kind::Reference, method_.owner},
       finality(**field), linker_.offset(*field));
}

void Emitter::assign(const Term& term, Register to) {
  const Term& target = *term.parts[0];
  const Term& source = *term.parts[1];
  Operand value;
  if (target.form == Form::Local) {
    value = holding(static_cast<Register>(target.variable->index), target);
    evaluate(source, value.index);
  } else if (target.form == Form::Element) {
    const Operand array = operand(*target.parts[0], {target.parts[1], &source});
    const Operand index = operand(*target.parts[1], {&source});
    value = operand(source);
    emit({element_store(target.kind()), value.index, array.index, index.index}, no_register,
         std::array{value, array, index});
  } else {
    const bool is_static = target.parts[0] == nullptr;
    const Operand object = is_static ? Operand{} : operand(*target.parts[0], {&source});
    value = operand(source);
    if (is_static) {
      initialise(target.field->owner);
    }
    if (is_reachable_ && method_.owner->is_users() && !target.field->has(flag::is_synthetic)) {
      image_.writes[here()] = target.field->name;
    }
    emit(sized(is_static ? Op::PutStatic : Op::PutField, target.kind()), no_register, object, value,
         linker_.offset(target.field));
  }
  emit(Op::Move, to, value);
}

void Emitter::call(const Term& term, Register to) {
  Method* callee = term.method;
  const auto base = static_cast<Register>(next_register_);
  const std::vector<Operand> arguments = consecutive(term.parts);
  if (!is_reachable_) {
    return;
  }
  temporary();
  const bool is_static = callee->has(flag::is_static);
  // A native method reads no static field, and initialising its class would change the state.
  if (is_static && !callee->has(flag::is_native)) {
    initialise(callee->owner);
  }
  Instruction instruction;
  if (is_dispatched(term)) {
    instruction = {.op = Op::CallVirtual, .k = linker_.selector(callee)};
  } else if (callee->has(flag::is_native)) {
    if (!is_static) {
      emit(Op::NullCheck, no_register, arguments[0]);
    }
    instruction = linker_.native_call(callee);
  } else if (callee->owner != linker_.classes.object || callee->name != constructor_name) {
    instruction = {.op = is_static ? Op::Call : Op::CallOn, .k = linker_.method_id(callee)};
  } else {
    return;
  }
  emit({instruction.op, to, base, static_cast<Register>(arguments.size()), instruction.k}, to,
       arguments);
}

void Emitter::allocate(const Term& term, Register to) {
  Class* created = term.named;
  initialise(created);
  if (created->lambda != nullptr && created->captures.empty()) {
    emit_constant(to, {linker_.singleton(created)});
    return;
  }
  linker_.instantiate(created);
  const Operand object{created->is_in_function ? temporary() : to, Kind::Reference, created};
  emit(Op::New, object.index, {}, {}, created->id);
  for (const Class* ancestor : linker_.classes.ancestors(created)) {
    for (Field* capture : ancestor->captures) {
      const Temporaries temporaries(*this);
      const Operand value{temporary(), capture->type->kind, capture->verified};
      read_variable(*capture->captured, value.index);
      emit(sized(Op::PutField, value.kind), no_register, object, value, capture->offset);
    }
    if (ancestor->name == "java.lang.Throwable") {
      emit(Op::Stamp, no_register, object);
    }
  }
  emit(Op::Move, to, object);
}

void Emitter::array_of(const Term& term, Register to) {
  const Operand array = holding(temporary(), term);
  const Operand index{temporary(), Kind::Int};
  emit_constant(index.index, {term.parts.size()});
  emit({Op::NewArray, array.index, index.index, 1, linker_.class_id(term.verified)}, array.index,
       std::array{index});
  for (std::size_t position = 0; position < term.parts.size(); ++position) {
    const Temporaries temporaries(*this);
    const Operand value = operand(*term.parts[position]);
    emit_constant(index.index, {position});
    emit({element_store(value.kind), value.index, array.index, index.index}, no_register,
         std::array{value, array, index});
  }
  emit(Op::Move, to, array);
}

}  // namespace doxa::java
