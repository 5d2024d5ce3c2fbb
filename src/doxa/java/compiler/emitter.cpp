#include "doxa/java/compiler/emitter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/limits.hpp"

namespace doxa::java {

void emit_method(Linker& linker, Method& method) {
  const std::size_t start = linker.image.code.size();
  try {
    Emitter emitter(linker, method);
    emitter.emit_body();
    emitter.finish();
  } catch (const CompileError& error) {
    if (error.kind != Diag::Unsupported && method.owner->is_users()) {
      throw InputError(error.kind, error.location, error.what());
    }
    linker.image.code.resize(start);
    linker.image.locations.resize(start);
    std::erase_if(linker.image.writes, [&](const auto& write) { return write.first >= start; });
    method.variables.clear();
    method.is_trap = true;
    Emitter emitter(linker, method);
    emitter.emit_trap(error.location, error.what());
    emitter.finish();
  }
}

Emitter::Emitter(Linker& linker, Method& method)
    : linker_(linker),
      image_(linker.image),
      method_(method),
      start_(here()),
      next_register_(std::max(method.variables.size(), method.parameters.size() + 1)),
      registers_(next_register_),
      location_(method.node != nullptr   ? method.node->location
                : method.body != nullptr ? method.body->location
                                         : Location{}) {}

void Emitter::emit_body() {
  const Location declared_at = location_;
  temporary();  // For the limit on their number.
  if (method_.has(flag::is_native)) {
    emit_native();
  } else if (method_.has(flag::is_abstract)) {
    emit_trap(location_,
              fmt::format("the abstract method {}.{}", method_.owner->name, method_.name));
  } else {
    // No caller sees to that for the host, or for Class.getEnumConstants().
    if (method_.is_entry || method_.origin == Origin::EnumValues) {
      run_initialisers(linker_.initialisers(method_.owner));
    }
    evaluate(*method_.body, no_register);
  }
  if (is_reachable_ && method_.result->kind != Kind::Void) {
    throw CompileError(declared_at, "this can end without returning a value", Diag::Invalid);
  }
  emit(Op::Return, no_register);
}

void Emitter::emit_native() {
  std::vector<Operand> arguments;
  const auto pass = [&](Kind kind) {
    const Operand parameter{static_cast<Register>(arguments.size()), kind};
    emit(Op::Move, arguments.emplace_back(Operand{temporary(), kind}).index, parameter);
  };
  const auto base = static_cast<Register>(next_register_);
  if (!method_.has(flag::is_static)) {
    pass(Kind::Reference);
  }
  for (const Type* type : method_.parameters) {
    pass(type->kind);
  }
  temporary();
  const Instruction native = linker_.native_call(&method_);
  emit({native.op, base, base, static_cast<Register>(arguments.size()), native.k}, base, arguments);
  emit(Op::Return, no_register, {base, method_.result->kind});
}

void Emitter::emit_trap(const Location& where, std::string message) {
  location_ = where;
  emit({.op = Op::Trap, .k = linker_.trap(std::move(message))}, no_register, {});
}

void Emitter::finish() {
  for (Instruction& instruction : std::span(image_.code).subspan(start_)) {
    if (instruction.op >= Op::Jump && instruction.op <= Op::JumpNonZero) {
      instruction.k = labels_[instruction.k];
    } else if (instruction.op == Op::Switch) {
      SwitchTable& table = image_.switches[instruction.k];
      table.otherwise = labels_[table.otherwise];
      for (auto& [value, target] : table.targets) {
        target = labels_[target];
      }
    }
  }
  MethodCode& code = image_.methods[method_.id];
  code.start = start_;
  code.registers = registers_;
  code.handlers = std::move(handlers_);
  find_live_registers(image_, flow_, code);
  code.reads.clear();
  for (std::uint32_t index = 0; index < flow_.written.size(); ++index) {
    for (std::uint32_t at = flow_.first_read[index]; at < flow_.first_read[index + 1]; ++at) {
      if (const Operand read = flow_.reads[at]; read.kind == Kind::Reference) {
        code.reads.push_back({start_ + index, read.index,
                              read.verified == nullptr ? none : linker_.class_id(read.verified)});
      }
    }
  }
  const std::size_t given = method_.parameters.size() + (method_.has(flag::is_static) ? 0 : 1);
  for (std::size_t index = given; index < registers_; ++index) {
    if (code.before(start_, index) == Liveness::Dead) {
      continue;
    }
    if (index >= method_.variables.size()) {
      throw CompileError(location_, "the flow of control in this method");
    }
    const auto reads = std::ranges::find(flow_.reads, index, &Operand::index) - flow_.reads.begin();
    const auto reader =
        std::ranges::upper_bound(flow_.first_read, reads) - flow_.first_read.begin() - 1;
    throw CompileError(image_.locations[start_ + reader],
                       fmt::format("the variable {} may be read before it has a value",
                                   method_.variables[index]->name),
                       Diag::Invalid);
  }
}

Emitter::Register Emitter::temporary() {
  if (next_register_ >= max_method_registers) {
    throw CompileError(location_, fmt::format("a method with more than {} variables and operands",
                                              max_method_registers));
  }
  registers_ = std::max(registers_, next_register_ + 1);
  return next_register_++;
}

void Emitter::emit(Instruction instruction, Register written, std::span<const Operand> reads) {
  if (!is_reachable_) {
    return;
  }
  if (here() - start_ >= max_method_instructions) {
    throw CompileError(
        location_, fmt::format("a method of more than {} instructions", max_method_instructions));
  }
  image_.code.push_back(instruction);
  image_.locations.push_back(location_);
  flow_.written.push_back(written);
  std::ranges::copy_if(reads, std::back_inserter(flow_.reads),
                       [](Operand read) { return read.kind != Kind::Void; });
  flow_.first_read.push_back(flow_.reads.size());
  is_reachable_ =
      instruction.op != Op::Jump && instruction.op != Op::Switch && instruction.op < Op::Return;
}

void Emitter::emit(Op op, Register to, Operand b, Operand c, std::uint32_t k) {
  if (op != Op::Move || (to != b.index && to != no_register)) {
    const auto or_zero = [](Register index) -> Register {
      return index == no_register ? 0 : index;
    };
    emit({op, or_zero(to), or_zero(b.index), or_zero(c.index), k}, to, std::array{b, c});
  }
}

void Emitter::emit_constant(Register to, Value value) {
  emit({Op::Constant, to, static_cast<Register>(value.bits >> 32),
        static_cast<Register>(value.bits >> 48), value.as_ref()},
       to, {});
}

Emitter::Label Emitter::label() {
  labels_.push_back(none);
  is_targeted_.push_back(false);
  return labels_.size() - 1;
}

void Emitter::place(Label label) {
  labels_[label] = here();
  is_reachable_ = is_reachable_ || is_targeted_[label];
}

void Emitter::jump(Op op, Label target, Operand b, Operand c) {
  is_targeted_[target] = is_targeted_[target] || is_reachable_;
  emit(op, no_register, b, c, target);
}

void Emitter::initialise(Class* owner) {
  // Code of a class, or of a subclass, runs only once that class's initialisation has begun.
  Class* running = method_.owner;
  while (running->lambda != nullptr) {
    running = running->enclosing;
  }
  if (running != owner &&
      (owner->has(flag::is_interface) || !linker_.types.is_subclass(running, owner))) {
    run_initialisers(linker_.initialisers(owner));
  }
}

void Emitter::run_initialisers(const std::vector<Method*>& initialisers) {
  for (Method* initialiser : initialisers) {
    const Temporaries temporaries(*this);
    emit(Op::Initialise, temporary(), {}, {}, linker_.method_id(initialiser));
  }
}

}  // namespace doxa::java
