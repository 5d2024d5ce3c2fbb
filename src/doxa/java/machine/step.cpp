// The instructions, and the cases of them, that the inner loop leaves: faults, natives, choices,
// allocation that may collect, exceptions, and all that is recorded.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "doxa/java/machine/arithmetic.hpp"
#include "doxa/java/machine/state.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

Ref non_null(Value value) {
  if (value.as_ref() == null_ref) {
    throw FaultRaised(Fault::NullPointer);
  }
  return value.as_ref();
}

std::uint32_t above_frame(const MachineState& state) {
  const Frame& frame = state.frames.back();
  return frame.base + state.image->methods[frame.method].registers;
}

bool compute(MachineState& state, const Instruction& i) {
  const Value left = state.registers()[i.b];
  const Value right = i.op == Op::Convert ? Value{} : state.registers()[i.c];
  if (divides_by_zero(i.op, right)) {
    throw FaultRaised(Fault::Arithmetic, "/ by zero");
  }
  const bool takes_doubles =
      (i.op >= Op::AddDouble && i.op <= Op::RemDouble) || i.op >= Op::EqualDouble;
  const std::optional<Value> result = takes_doubles && (is_random(left) || is_random(right))
                                          ? state.apply_to_random(i, left, right)
                                          : apply(i.op, left, right);
  if (result) {
    state.registers()[i.a] = *result;
    ++state.frames.back().pc;
  }
  return result.has_value();
}

void write_field(MachineState& state, const Instruction& i) {
  const Value* r = state.registers();
  const bool is_static = i.op == Op::PutStatic || i.op == Op::PutWideStatic;
  const bool is_wide = i.op == Op::PutWideField || i.op == Op::PutWideStatic;
  state.store((is_static ? state.statics() : non_null(r[i.b])) + i.k,
              is_wide ? Kind::Long : Kind::Int, r[i.c]);
  if (state.events != nullptr) {
    const auto found = state.image->writes.find(state.frames.back().pc);
    if (found != state.image->writes.end()) {
      state.report(Event::Kind::Wrote, found->second);
    }
  }
}

Ref make_arrays(MachineState& state, ClassId id, std::span<const Value> lengths) {
  const Ref array = state.make_array(id, lengths[0].as_int());
  for (std::int32_t index = 0; lengths.size() > 1 && index < lengths[0].as_int(); ++index) {
    const Ref row = make_arrays(state, state.image->classes[id].element, lengths.subspan(1));
    state.heap[array + array_header + index] = row;
  }
  return array;
}

Ref new_array(MachineState& state, const Instruction& i) {
  const std::span<const Value> lengths(state.registers() + i.b, i.c);
  for (const Value length : lengths) {
    if (length.as_int() < 0) {
      throw FaultRaised(Fault::NegativeArraySize, std::to_string(length.as_int()));
    }
  }
  return make_arrays(state, i.k, lengths);
}

void check_cast(const MachineState& state, Ref object, const Instruction& i) {
  if (state.is_instance(object, i.k)) {
    return;
  }
  const std::string& from = state.class_of(object).name;
  const std::string& to = state.image->classes[i.k].name;
  // Where javac puts such casts is not specified, so whether a JVM would throw is not known.
  if (i.c != 0) {
    throw Unsupported(fmt::format("a {} where generic types promise a {}", from, to));
  }
  throw FaultRaised(Fault::ClassCast, fmt::format("class {} cannot be cast to class {}", from, to));
}

Ref join_strings(MachineState& state, const Instruction& i) {
  state.joined.clear();
  Word flags = 0;
  for (const Value part : std::span(state.registers() + i.b, i.c)) {
    const Word text = state.heap[part.as_ref() + 1];
    state.joined += part.as_ref() == null_ref ? u"null" : state.image->texts[text];
    flags |= text & opaque_bit;
    if (state.joined.size() > max_string_length) {
      break;
    }
  }
  const Ref string = state.make_string(state.joined);
  state.heap[string + 1] |= flags;
  return string;
}

Value call_native(MachineState& state, const Instruction& i) {
  const NativeCode& code = state.image->natives[i.k];
  const std::span<const Value> arguments(state.registers() + i.b, i.c);
  for (std::uint64_t rest = code.double_parameters; rest != 0; rest &= rest - 1) {
    if (is_random(arguments[std::countr_zero(rest)])) {
      throw Unsupported(fmt::format("a random double as an argument of {}", code.native.name));
    }
  }
  const Value result = code.native.function(*state.machine, arguments);
  if (code.result == Kind::Double && is_random(result)) {
    return Value::of_double(std::numeric_limits<double>::quiet_NaN());
  }
  return words_of(code.result) == 2 ? result : Value{result.as_ref()};
}

void initialise_class(MachineState& state, const Instruction& i) {
  const MethodCode& initialiser = state.image->methods[i.k];
  Word& word = state.heap[state.statics() + initialiser.state];
  if (word == static_cast<Word>(Initialisation::Failed)) {
    throw FaultRaised(Fault::NoClassDefinition, "Could not initialize class " + initialiser.name);
  }
  word = static_cast<Word>(Initialisation::Begun);
  state.enter(i.k, above_frame(state));
}

void finish_call(MachineState& state, Value result) {
  const MethodId method = state.frames.back().method;
  if (state.image->methods[method].returns_double && is_random(result)) {
    throw Unsupported("this use of a random double");
  }
  state.frames.clear();
  state.halt = {.result = result};
  if (method == state.image->describe) {
    state.halt = {.kind = Halt::Kind::Uncaught,
                  .message = state.shown(result.as_ref()),
                  .location = state.place(state.uncaught_pc)};
  }
}

void unwind(MachineState& state, Ref exception) {
  const Image& image = *state.image;
  const std::uint32_t thrown_at = state.users_pc();
  for (; !state.frames.empty(); state.frames.pop_back()) {
    Frame& frame = state.frames.back();
    for (const Handler& handler : image.methods[frame.method].handlers) {
      if (handler.begin <= frame.pc && frame.pc < handler.end &&
          state.class_of(exception).is_a[handler.caught] != 0) {
        frame.pc = handler.target;
        state.registers()[handler.exception] = Value::of_ref(exception);
        return;
      }
    }
  }
  const std::uint32_t made_at = state.heap[exception + image.stamp_offset];
  state.uncaught_pc = made_at == none ? thrown_at : made_at;
  state.enter(image.describe, 0);
  state.stack[0] = Value::of_ref(exception);
}

}  // namespace

bool Machine::Contents::step() {
  spend(1);
  if (top >= collect_at) {
    collect();
  }
  const Instruction& i = image->code[frames.back().pc];
  Value* r = registers();
  switch (i.op) {
    case Op::PutField:
    case Op::PutWideField:
    case Op::PutStatic:
    case Op::PutWideStatic:
      write_field(*this, i);
      break;
    case Op::GetField:
    case Op::GetWideField:
    case Op::Length:
    case Op::NullCheck:
      throw FaultRaised(Fault::NullPointer);
    case Op::GetElement:
    case Op::GetWideElement:
    case Op::PutElement:
    case Op::PutWideElement:
    case Op::PutReferenceElement:
      element_address(r[i.b].as_ref(), r[i.c].as_int());
      check_store(r[i.b].as_ref(), r[i.a].as_ref());
      throw InternalError("the Java interpreter left an element that it could reach");
    case Op::New:
      r[i.a] = Value::of_ref(allocate(i.k, image->classes[i.k].size));
      break;
    case Op::NewArray:
      r[i.a] = Value::of_ref(new_array(*this, i));
      break;
    case Op::Stamp:
      heap[r[i.b].as_ref() + image->stamp_offset] = users_pc();
      break;
    case Op::InstanceOf:
      r[i.a] = Value::of_bool(is_instance(r[i.b].as_ref(), i.k));
      break;
    case Op::Cast:
      check_cast(*this, r[i.b].as_ref(), i);
      break;
    case Op::Join:
      r[i.a] = Value::of_ref(join_strings(*this, i));
      break;
    case Op::CallVirtual:
      enter(class_of(non_null(r[i.b])).methods[i.k], frames.back().base + i.b);
      return true;
    case Op::CallOn:
      non_null(r[i.b]);
      [[fallthrough]];
    case Op::Call:
      enter(i.k, frames.back().base + i.b);
      return true;
    case Op::CallNative:
      r[i.a] = call_native(*this, i);
      break;
    case Op::CallIntrinsic:
      return call_intrinsic(i);
    case Op::Initialise:
      initialise_class(*this, i);
      return true;
    case Op::Return:
      finish_call(*this, r[i.b]);
      return false;
    case Op::Throw:
      unwind(*this, non_null(r[i.b]));
      return true;
    case Op::Trap:
      throw Unsupported(image->traps[i.k]);
    default:
      return compute(*this, i);
  }
  ++frames.back().pc;
  return true;
}

void Machine::Contents::enter(MethodId method, std::uint32_t base) {
  if (frames.size() >= max_call_depth) {
    throw LimitReached(fmt::format("calls nested more than {} deep", max_call_depth));
  }
  const MethodCode& callee = image->methods[method];
  if (const std::size_t end = base + callee.registers; end >= stack.size()) {
    stack.resize(2 * end + 256);
  }
  frames.push_back({method, callee.start, base});
}

void Machine::Contents::raise(const FaultRaised& fault) {
  spend(fault_cost);
  const std::string_view message = fault.what();
  const Ref text = message.empty() ? null_ref : make_string(to_utf16(message));
  enter(image->faults[static_cast<int>(fault.fault)], above_frame(*this));
  registers()[0] = Value::of_ref(text);
}

bool Machine::Contents::is_instance(Ref object, ClassId id) const {
  const ClassLayout* actual = &class_of(object);
  if (actual->is_a[id] != 0) {
    return true;
  }
  if (actual->is_unknown) {
    throw Unsupported("a decision by an object that comes from a window");
  }
  const ClassLayout* wanted = &image->classes[id];
  if (wanted->is_missing
          ? actual->has_missing_ancestor || actual->has_library_ancestor
          : actual->has_missing_ancestor && wanted->is_interface && !wanted->is_users) {
    throw Unsupported(fmt::format("a test of whether a {} is a {}", actual->name, wanted->name));
  }
  return false;
}

void Machine::Contents::check_store(Ref array, Ref element) const {
  if (element != null_ref && !is_instance(element, class_of(array).element)) {
    throw FaultRaised(Fault::ArrayStore, class_of(element).name);
  }
}

std::uint32_t Machine::Contents::decide(std::uint32_t options, std::vector<double> weights) {
  if (chosen != none) {
    if (chosen >= options) {
      throw InternalError("an option was chosen that a Java machine did not offer");
    }
    ++choices;
    return std::exchange(chosen, none);
  }
  if (options == 1) {
    return 0;
  }
  if (choices >= max_choices) {
    throw LimitReached(fmt::format("more than {} choices in one call", max_choices));
  }
  halt = {.kind = Halt::Kind::Choice,
          .options = options,
          .weights = std::move(weights),
          .location = place(users_pc())};
  return none;
}

std::uint32_t Machine::Contents::users_pc() const {
  const auto is_users = [&](const Frame& frame) { return image->methods[frame.method].is_users; };
  const auto found = std::find_if(frames.rbegin(), frames.rend(), is_users);
  return found == frames.rend() ? none : found->pc;
}

Location Machine::Contents::place(std::uint32_t pc) const {
  return pc < image->locations.size() ? image->locations[pc] : Location{};
}

void Machine::Contents::report(Event::Kind kind, std::string text) {
  events->push_back({kind, std::move(text), place(users_pc())});
}

}  // namespace doxa::java
