#pragma once

#include "doxa/java/machine/image.hpp"

namespace doxa::java {

struct Class;

/// A register, and the kind of value that is in it.
struct Operand {
  std::uint16_t index = no_register;
  Kind kind = Kind::Void;
  Class* verified = nullptr;  ///< As in Term.
};

/// What each instruction of a method reads and writes.
struct DataFlow {
  std::vector<std::uint16_t> written;
  std::vector<std::uint32_t> first_read{0};  ///< In `reads`; one more than there are instructions.
  std::vector<Operand> reads;
};

/// Fills in `method.written` and `method.liveness`. The method's instructions are the last of the
/// image.
void find_live_registers(const Image& image, const DataFlow& flow, MethodCode& method);

}  // namespace doxa::java
