#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/hash.hpp"
#include "doxa/java/program.hpp"

namespace doxa::java {

/// Thrown by a native method for a case that it does not model. The message names the case.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Why a machine has stopped running.
struct Halt {
  enum class Kind {
    Returned,
    Choice,       ///< It waits for choose().
    Uncaught,     ///< `message` is as Throwable.toString().
    Unsupported,  ///< `message` names the construct, class or method.
    Limit,        ///< `message` names the limit.
  };

  Kind kind = Kind::Returned;
  Value result;
  std::uint32_t options = 0;
  /// The probability of each option, up to a factor; empty for a free choice.
  std::vector<double> weights;
  std::string message;
  /// The innermost place in a user's file, if there is one: for an exception, where it was made.
  Location location;
};

/// Something that a run did, for a story.
struct Event {
  enum class Kind {
    Printed,  ///< Text for System.out, with its line ends.
    Wrote,    ///< A user's code has assigned to this field.
    Noted,    ///< The text of Model.note(), or what has been drawn.
  };

  Kind kind = Kind::Printed;
  std::string text;
  Location location;  ///< As in Halt.
};

/// What Model.warn() was given.
struct Warning {
  int kind = 0;
  std::string text;
  Location location;
};

/// The static fields, the heap and the call stack of one run. A copy goes on by itself, which is
/// how a choice branches. One thread uses it at a time.
class Machine {
 public:
  /// No class has been initialised yet. `host` is for native methods.
  explicit Machine(const Program& program, void* host = nullptr);
  Machine(const Machine& other);
  /// Reuses this machine's memory.
  Machine& operator=(const Machine& other);
  ~Machine();

  /// Starts a call. The stack must be empty.
  void call(MethodId method, std::span<const Value> arguments = {});
  Halt run();
  void choose(std::uint32_t option);
  /// Of max_instructions, for this call.
  std::int64_t instructions_left() const;
  /// Those of this call, each once.
  std::vector<Warning> warnings() const;
  /// From now on events are appended to `events`; null stops that.
  void record(std::vector<Event>* events);

  /// All that the static fields and the stack reach, in a canonical form: machines that differ only
  /// in addresses and garbage give the same words. It may be taken after a return or at a choice.
  void snapshot(std::vector<Word>& words);
  void restore(std::span<const Word> words);
  /// A snapshot with an empty stack, in ASCII that means the same to another process.
  static std::string to_text(const Program& program, std::span<const Word> words);
  /// Nothing unless the text is a well-typed heap of this program.
  static std::optional<std::vector<Word>> from_text(const Program& program, std::string_view text);

  // For native methods, and for the host between calls.
  void* host() const;
  /// The characters stay where they are for as long as the program lives.
  std::u16string_view characters(Ref string) const;
  std::string utf8(Ref string) const;
  /// A new object, as Java's computed strings are.
  Ref make_string(std::u16string_view characters);
  Ref make_string(std::string_view utf8);
  /// `element_type` is as Java writes it: "int", "char", "java.lang.String".
  Ref make_array(std::string_view element_type, std::int32_t length);
  std::int32_t length(Ref array) const;
  Value element(Ref array, std::int32_t index) const;
  void set_element(Ref array, std::int32_t index, Value value);

  struct Contents;
  Contents& contents() const { return *contents_; }

 private:
  std::unique_ptr<Contents> contents_;
};

}  // namespace doxa::java
