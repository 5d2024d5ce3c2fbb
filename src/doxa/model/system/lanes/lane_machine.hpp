#pragma once

#include <array>
#include <vector>

#include "doxa/base/hash.hpp"

namespace doxa::interpreter {

using Lane = std::int32_t;
inline constexpr std::size_t lane_count = 64;

/// One value for each of 64 states.
struct alignas(64) LaneRegister {
  std::array<Lane, lane_count> lanes{};
};

/// In the comments, a, b and c stand for what those registers hold.
enum class LaneOp : std::uint8_t {
  Load,     ///< ((a & mask) >> shift) + constant
  FieldIs,  ///< (a & mask) == constant
  FieldIsNot,
  And,  ///< a & b, and likewise down to Remainder.
  Or,
  Equal,
  Differs,
  Less,
  AtLeast,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Choose,      ///< a ? b : c
  ChooseIfIs,  ///< a == constant ? b : c
  Store,       ///< a, with (b - constant) << shift under the mask
  StoreBits,   ///< a, with the constant under the mask
  Test,        ///< Has no result: sets outcome number `constant` to a, as one bit a lane.
};

struct LaneInstruction {
  LaneOp op = LaneOp::Test;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  Word mask = 0;
  Word constant = 0;
  std::uint8_t shift = 0;
  std::uint32_t result = 0;  ///< Never one of the operands.
};

/// Code without branches. It finds the words of the states in the first registers.
struct Line {
  std::vector<LaneInstruction> code;
  std::size_t outcomes = 0;
  std::vector<std::uint32_t> next_words;  ///< The registers in which it leaves the next states.
};

void run_line(const Line& line, LaneRegister* registers, std::uint64_t* outcomes);

}  // namespace doxa::interpreter
