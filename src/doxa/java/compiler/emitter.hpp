#pragma once

// From terms to instructions. Each variable has a register of its own; above them, temporaries are
// taken and given back as on a stack. A `finally` block is copied into each way out of its `try`.

#include "doxa/java/compiler/linker.hpp"
#include "doxa/java/compiler/liveness.hpp"

namespace doxa::java {

/// Appends the method's code to the image. Throws InputError.
void emit_method(Linker& linker, Method& method);

class Emitter {
 public:
  Emitter(Linker& linker, Method& method);
  /// Both throw CompileError.
  void emit_body();
  void finish();
  void emit_trap(const Location& where, std::string message);

 private:
  using Register = std::uint16_t;
  using Label = std::uint32_t;

  /// A statement that is being emitted, and that a jump may have to leave.
  struct Enclosing {
    const Term* term = nullptr;
    Label end = 0;
    /// For a try, the stretches that its handlers cover. The last may still be open.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;
  };

  /// Gives back the temporaries that were taken during its life.
  class Temporaries {
   public:
    explicit Temporaries(Emitter& emitter) : emitter_(emitter), first_(emitter.next_register_) {}
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries() { emitter_.next_register_ = first_; }

   private:
    Emitter& emitter_;
    std::uint32_t first_;
  };

  // emitter.cpp
  std::uint32_t here() const { return image_.code.size(); }
  Register temporary();
  /// Nothing is emitted where no run can come.
  void emit(Instruction instruction, Register written, std::span<const Operand> reads);
  void emit(Op op, Register to, Operand b = {}, Operand c = {}, std::uint32_t k = 0);
  void emit_constant(Register to, Value value);
  Label label();
  void place(Label label);
  void jump(Op op, Label target, Operand b = {}, Operand c = {});
  void initialise(Class* owner);
  void run_initialisers(const std::vector<Method*>& initialisers);
  void emit_native();

  // emit_expressions.cpp
  Operand holding(Register index, const Term& term) const;
  /// It may be a variable's own register, unless one of `later` could assign to that.
  Operand operand(const Term& term, std::initializer_list<const Term*> later = {});
  std::vector<Operand> consecutive(std::span<Term* const> terms);
  /// `to` is written last. With no_register, only the effects are wanted.
  void evaluate(const Term& term, Register to);
  void evaluate_value(const Term& term, Register to);
  void evaluate_binary(const Term& term, Register to);
  void read_variable(const Variable& variable, Register to);
  void assign(const Term& term, Register to);
  void call(const Term& term, Register to);
  void allocate(const Term& term, Register to);
  void array_of(const Term& term, Register to);
  /// All but the last part of a Sequence or a Let.
  void lead_up(const Term& term);
  void branch(const Term& term, bool when, Label target);

  // emit_statements.cpp
  void conditional(const Term& term, Register to);
  void loop(const Term& term);
  void switch_on(const Term& term);
  /// Runs the `finally` blocks inside `enclosing_[depth]`, and then `exit`.
  void leave(std::size_t depth, const std::function<void()>& exit);
  void return_from(const Term& term);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> protect(const Term& term);
  void try_catch(const Term& term);
  void try_finally(const Term& term);

  Linker& linker_;
  Image& image_;
  Method& method_;
  std::uint32_t start_;
  std::uint32_t next_register_;
  std::uint32_t registers_;
  bool is_reachable_ = true;
  Location location_;
  DataFlow flow_;
  std::vector<std::uint32_t> labels_;  ///< Each one's place, once it has one.
  std::vector<bool> is_targeted_;
  std::vector<Handler> handlers_;
  std::vector<Enclosing> enclosing_;
};

}  // namespace doxa::java
