#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "doxa/java/machine/tracer.hpp"

namespace doxa::java {
namespace {

const ClassLayout& layout_of(const MachineState& state, Value object) {
  if (object.as_ref() == null_ref) {
    throw FaultRaised(Fault::NullPointer);
  }
  return state.class_of(object.as_ref());
}

const ClassLayout& mirrored(const MachineState& state, Value mirror) {
  return state.image->classes[state.heap[mirror.as_ref() + 1]];
}

Value box_value(MachineState& state, Kind kind, Value value) {
  if (kind == Kind::Reference) {
    return value;
  }
  const auto index = static_cast<std::size_t>(kind);
  const std::uint32_t size = 1 + words_of(kind);
  const auto [least, count] = cached_range(kind);
  const std::int64_t whole = kind == Kind::Long ? value.as_long() : value.as_int();
  if (kind <= Kind::Long && whole >= least && whole < least + count) {
    return Value::of_ref(state.image->cached_boxes[index] + (whole - least) * size);
  }
  const Ref box = state.allocate(state.image->box_classes[index], size);
  state.store(box + 1, kind, value);
  return Value::of_ref(box);
}

std::uint32_t count_options(Value count) {
  if (count.as_int() <= 0) {
    throw Unsupported("a choice with no options");
  }
  if (count.as_int() > max_array_length) {
    throw LimitReached(fmt::format("a choice of more than {} options", max_array_length));
  }
  return count.as_int();
}

/// The host is offered only the indices that weigh something.
std::uint32_t choose_weighted(MachineState& state, Ref array) {
  std::vector<double> weights;
  std::vector<std::uint32_t> indices;
  for (std::int32_t index = 0; index < state.machine->length(array); ++index) {
    const double weight = state.machine->element(array, index).as_double();
    if (!std::isfinite(weight) || weight < 0) {
      throw Unsupported("a choice with a weight that is negative or not finite");
    }
    if (weight > 0) {
      weights.push_back(weight);
      indices.push_back(index);
    }
  }
  const std::uint32_t options = count_options(Value::of_int(static_cast<int>(indices.size())));
  const std::uint32_t option = state.decide(options, std::move(weights));
  return option == none ? none : indices[option];
}

std::uint32_t make_choice(MachineState& state, Intrinsic intrinsic, Value argument) {
  if (intrinsic == Intrinsic::Weighted) {
    return choose_weighted(state, argument.as_ref());
  }
  const std::uint32_t options = count_options(argument);
  const bool has_weights = intrinsic == Intrinsic::Uniform && state.chosen == none;
  return state.decide(options, std::vector<double>(has_weights ? options : 0, 1.0));
}

Value field_names(MachineState& state, Value object) {
  const std::vector<FieldLayout>& fields = layout_of(state, object).users_fields;
  const Ref names = state.machine->make_array("java.lang.String", static_cast<int>(fields.size()));
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const Ref name = state.machine->make_string(fields[index].name);
    state.heap[names + array_header + index] = name;
  }
  return Value::of_ref(names);
}

Value field_value(MachineState& state, Value object, std::uint32_t index) {
  const std::vector<FieldLayout>& fields = layout_of(state, object).users_fields;
  if (index >= fields.size()) {
    throw FaultRaised(Fault::ArrayIndex, std::to_string(index));
  }
  const FieldLayout& field = fields[index];
  const std::uint32_t start = field.is_static ? state.statics() : object.as_ref();
  if (state.tracer != nullptr && field.offset != none) {
    state.tracer->note(state, field.is_static ? null_ref : start, start + field.offset,
                       Access::Read);
  }
  return box_value(
      state, field.kind,
      field.offset == none ? field.value : state.load(start + field.offset, field.kind));
}

Value clone_object(MachineState& state, Ref object) {
  if (!state.class_of(object).is_cloneable) {
    throw FaultRaised(Fault::CloneNotSupported, state.class_of(object).name);
  }
  const std::uint32_t size = state.size_of(&state.heap[object]);
  state.spend(size);
  for (std::uint32_t offset = 1; state.tracer != nullptr && offset < size; ++offset) {
    state.tracer->note(state, object, object + offset, Access::Read);
  }
  const Ref copy = state.allocate(0, size);
  std::copy_n(&state.heap[object], size, &state.heap[copy]);
  return Value::of_ref(copy);
}

/// A literal with these characters, or else the string that was first interned with them.
Value intern_string(MachineState& state, Ref string) {
  state.characters(string);
  const Word text = state.heap[string + 1] & ~interned_bit;
  if (const auto found = state.image->literals.find(text); found != state.image->literals.end()) {
    return Value::of_ref(found->second);
  }
  const Ref first = state.statics() + state.image->statics.size;
  for (Ref object = first; object < state.top; object += state.size_of(&state.heap[object])) {
    state.spend(1);
    if (state.heap[object] == state.image->string_class &&
        state.heap[object + 1] == (text | interned_bit)) {
      return Value::of_ref(object);
    }
  }
  state.heap[string + 1] |= interned_bit;
  return Value::of_ref(string);
}

void add_warning(MachineState& state, Word kind, Ref text, Ref thrown) {
  const Word made_at = thrown == null_ref ? none : state.heap[thrown + state.image->stamp_offset];
  const std::array warning{kind, state.heap[text + 1] & ~text_flags,
                           made_at == none ? state.users_pc() : made_at};
  if (std::ranges::find(state.warnings, warning) == state.warnings.end()) {
    state.spend(static_cast<std::int64_t>(state.warnings.size()));
    state.warnings.push_back(warning);
  }
}

Value opaque_string(MachineState& state, std::u16string_view text) {
  const Ref string = state.make_string(text);
  state.heap[string + 1] |= opaque_bit;
  return Value::of_ref(string);
}

Value character_at(const MachineState& state, Ref string, std::int32_t index) {
  const std::u16string_view text = state.characters(string);
  if (static_cast<std::uint32_t>(index) >= text.size()) {
    throw FaultRaised(Fault::StringIndex, fmt::format("String index out of range: {}", index));
  }
  return Value::of_int(text[index]);
}

void copy_array(MachineState& state, const Value* arguments) {
  const ClassLayout& from = layout_of(state, arguments[0]);
  const ClassLayout& to = layout_of(state, arguments[2]);
  if (from.size != 0 || from.element_kind != to.element_kind) {
    throw FaultRaised(Fault::ArrayStore, "arraycopy: type mismatch");
  }
  const std::int32_t count = arguments[4].as_int();
  if (count <= 0) {
    return;
  }
  const auto start = [&](Value array, Value index) {
    const std::uint32_t address = state.element_address(array.as_ref(), index.as_int());
    state.element_address(array.as_ref(), static_cast<int>(index.as_ref() + count - 1));
    return &state.heap[address];
  };
  const Word* source = start(arguments[0], arguments[1]);
  Word* target = start(arguments[2], arguments[3]);
  state.spend(count);
  state.note_elements(arguments[0].as_ref(), arguments[1].as_ref(), count, Access::Read);
  state.note_elements(arguments[2].as_ref(), arguments[3].as_ref(), count, Access::Write);
  if (from.element_kind != Kind::Reference || from.is_a[state.heap[arguments[2].as_ref()]] != 0) {
    std::memmove(target, source, count * words_of(from.element_kind) * sizeof(Word));
    return;
  }
  for (std::int32_t index = 0; index < count; ++index) {
    state.check_store(arguments[2].as_ref(), source[index]);
    target[index] = source[index];
  }
}

Value resize_array(MachineState& state, Value array, std::int32_t length) {
  if (layout_of(state, array).size != 0) {
    throw FaultRaised(Fault::ArrayStore, "not an array");
  }
  const Ref copy = state.make_array(state.heap[array.as_ref()], length);
  const Word* source = &state.heap[array.as_ref()];
  Word* target = &state.heap[copy];
  state.note_elements(array.as_ref(), 0, std::min(source[1], target[1]), Access::Read);
  std::copy(source + array_header, source + std::min(state.size_of(source), state.size_of(target)),
            target + array_header);
  return Value::of_ref(copy);
}

Value evaluate_intrinsic(MachineState& state, Intrinsic intrinsic, const Value* arguments) {
  const Ref first = arguments[0].as_ref();
  switch (intrinsic) {
    case Intrinsic::UniformDouble:
      return state.make_random();
    case Intrinsic::RandomText:
      return is_random(arguments[0]) ? opaque_string(state, u"<random>") : Value{};
    case Intrinsic::Opaque:
      return opaque_string(state, state.image->texts[state.heap[first + 1]]);
    case Intrinsic::Warn:
      add_warning(state, first, arguments[1].as_ref(), arguments[2].as_ref());
      return {};
    case Intrinsic::Unsupported:
      throw Unsupported(state.shown(first));
    case Intrinsic::IsRecorded:
      return Value::of_bool(state.events != nullptr);
    case Intrinsic::Print:
    case Intrinsic::Note:
      if (state.events != nullptr) {
        state.report(intrinsic == Intrinsic::Print ? Event::Kind::Printed : Event::Kind::Noted,
                     state.shown(first));
      }
      return {};
    case Intrinsic::IsUsers:
      return Value::of_bool(first != null_ref &&
                            (state.class_of(first).is_users || state.class_of(first).size == 0));
    case Intrinsic::FieldNames:
      return field_names(state, arguments[0]);
    case Intrinsic::Field:
      return field_value(state, arguments[0], arguments[1].as_ref());
    case Intrinsic::ArrayLength:
      return first != null_ref && state.class_of(first).size == 0 ? Value{state.heap[first + 1]}
                                                                  : Value::of_int(-1);
    case Intrinsic::ArrayElement: {
      const std::uint32_t address = state.element_address(first, arguments[1].as_int());
      const Kind kind = state.class_of(first).element_kind;
      state.note_elements(first, arguments[1].as_ref(), 1, Access::Read);
      return box_value(state, kind, state.load(address, kind));
    }
    case Intrinsic::HashesByIdentity:
      return Value::of_bool(first != null_ref && state.class_of(first).hashes_by_identity);
    case Intrinsic::GetClass:
      return Value::of_ref(state.class_of(first).mirror);
    case Intrinsic::Clone:
      return clone_object(state, first);
    case Intrinsic::ClassName:
      return Value::of_ref(mirrored(state, arguments[0]).name_string);
    case Intrinsic::SimpleClassName:
      return Value::of_ref(mirrored(state, arguments[0]).simple_name_string);
    case Intrinsic::IsInstance:
      return Value::of_bool(arguments[1].as_ref() != null_ref &&
                            state.is_instance(arguments[1].as_ref(), state.heap[first + 1]));
    case Intrinsic::StringLength:
      return {state.characters(first).size()};
    case Intrinsic::CharAt:
      return character_at(state, first, arguments[1].as_int());
    case Intrinsic::StringEquals: {
      const Ref other = arguments[1].as_ref();
      return Value::of_bool(other != null_ref && state.heap[other] == state.heap[first] &&
                            state.characters(other) == state.characters(first));
    }
    case Intrinsic::Intern:
      return intern_string(state, first);
    case Intrinsic::CopyArray:
      copy_array(state, arguments);
      return {};
    case Intrinsic::Resized:
      return resize_array(state, arguments[0], arguments[1].as_int());
    case Intrinsic::CachedLong:
      return box_value(state, Kind::Long, Value::of_long(arguments[0].as_int()));
    case Intrinsic::EnumConstants:
      return {};
    default: {
      const int kind = static_cast<int>(intrinsic) - static_cast<int>(Intrinsic::CachedBoolean);
      return box_value(state, static_cast<Kind>(kind), arguments[0]);
    }
  }
}

}  // namespace

bool Machine::Contents::call_intrinsic(const Instruction& instruction) {
  const auto intrinsic = static_cast<Intrinsic>(instruction.k);
  Value* r = registers();
  if (intrinsic <= Intrinsic::Weighted) {
    const std::uint32_t option = make_choice(*this, intrinsic, r[instruction.b]);
    if (option == none) {
      return false;
    }
    r[instruction.a] = {option};
  } else if (intrinsic == Intrinsic::EnumConstants &&
             mirrored(*this, r[instruction.b]).enum_values != none) {
    enter(mirrored(*this, r[instruction.b]).enum_values, frames.back().base + instruction.b);
    return true;
  } else if (intrinsic >= Intrinsic::Resume && intrinsic <= Intrinsic::Plan) {
    return call_thread_intrinsic(instruction);
  } else {
    r[instruction.a] = evaluate_intrinsic(*this, intrinsic, r + instruction.b);
  }
  ++frames.back().pc;
  return true;
}

}  // namespace doxa::java
