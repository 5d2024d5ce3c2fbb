// Each instruction is a loop of fixed length without a branch, which compilers turn into a few
// vector instructions. The whole machine is compiled once for each instruction set.

#include "doxa/model/system/lanes/lane_machine.hpp"

namespace doxa::interpreter {
namespace {

template <typename Compute>
void fill_lanes(Lane* __restrict result, const Lane* __restrict a, const Lane* __restrict b,
                const Lane* __restrict c, Compute compute) {
#ifndef __clang__
#pragma GCC unroll 8  // Clang would unroll first, and then fail to vectorise.
#endif
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    result[lane] = static_cast<Lane>(compute(a[lane], b[lane], c[lane]));
  }
}

std::uint64_t lanes_as_bits(const Lane* lanes) {
  constexpr std::size_t half = lane_count / 2;
  Word low = 0;
  Word high = 0;
  static constexpr std::array<Word, half> bit = [] {
    std::array<Word, half> bits{};
    for (std::size_t lane = 0; lane < half; ++lane) {
      bits[lane] = Word{1} << lane;
    }
    return bits;
  }();
  for (std::size_t lane = 0; lane < half; ++lane) {
    low |= bit[lane] & -static_cast<Word>(lanes[lane]);
    high |= bit[lane] & -static_cast<Word>(lanes[half + lane]);
  }
  return low | (std::uint64_t{high} << half);
}

/// Vector units divide only floating-point numbers, but a double is exact enough for 32 bits.
Lane lane_quotient(Lane dividend, Lane divisor) {
  const Lane safe_divisor = divisor + (divisor == 0 ? 1 : 0);
  return static_cast<Lane>(static_cast<double>(dividend) / safe_divisor);
}

Lane lane_choice(bool condition, Lane then, Lane otherwise) {
  return otherwise ^ ((then ^ otherwise) & -static_cast<Lane>(condition));
}

void run_instruction(const LaneInstruction& instruction, LaneRegister* registers,
                     std::uint64_t* outcomes) {
  const Word mask = instruction.mask;
  const Word constant = instruction.constant;
  const unsigned shift = instruction.shift;
  const auto lanes = [&](std::uint32_t index) { return registers[index].lanes.data(); };
  const auto give = [&](auto compute) {
    fill_lanes(lanes(instruction.result), lanes(instruction.a), lanes(instruction.b),
               lanes(instruction.c), compute);
  };
  switch (instruction.op) {
    case LaneOp::Load:
      return give([=](Word a, Lane, Lane) { return ((a & mask) >> shift) + constant; });
    case LaneOp::FieldIs:
      return give([=](Word a, Lane, Lane) { return (a & mask) == constant; });
    case LaneOp::FieldIsNot:
      return give([=](Word a, Lane, Lane) { return (a & mask) != constant; });
    case LaneOp::And:
      return give([](Lane a, Lane b, Lane) { return a & b; });
    case LaneOp::Or:
      return give([](Lane a, Lane b, Lane) { return a | b; });
    case LaneOp::Equal:
      return give([](Lane a, Lane b, Lane) { return a == b; });
    case LaneOp::Differs:
      return give([](Lane a, Lane b, Lane) { return a != b; });
    case LaneOp::Less:
      return give([](Lane a, Lane b, Lane) { return a < b; });
    case LaneOp::AtLeast:
      return give([](Lane a, Lane b, Lane) { return a >= b; });
    case LaneOp::Add:
      return give([](Word a, Word b, Lane) { return a + b; });
    case LaneOp::Subtract:
      return give([](Word a, Word b, Lane) { return a - b; });
    case LaneOp::Multiply:
      return give([](Word a, Word b, Lane) { return a * b; });
    case LaneOp::Divide:
      return give([](Lane a, Lane b, Lane) { return lane_choice(b == 0, 0, lane_quotient(a, b)); });
    case LaneOp::Remainder:
      return give(
          [](Lane a, Lane b, Lane) { return lane_choice(b == 0, 0, a - b * lane_quotient(a, b)); });
    case LaneOp::Choose:
      return give([](Lane a, Lane b, Lane c) { return lane_choice(a == 0, c, b); });
    case LaneOp::ChooseIfIs:
      return give([=](Word a, Lane b, Lane c) { return lane_choice(a == constant, b, c); });
    case LaneOp::Store:
      return give(
          [=](Word a, Word b, Lane) { return (a & ~mask) | (((b - constant) << shift) & mask); });
    case LaneOp::StoreBits:
      return give([=](Word a, Lane, Lane) { return (a & ~mask) | constant; });
    case LaneOp::Test:
      outcomes[constant] = lanes_as_bits(lanes(instruction.a));
      return;
  }
}

[[gnu::flatten]] void run_portably(const Line& line, LaneRegister* registers,
                                   std::uint64_t* outcomes) {
  for (const LaneInstruction& instruction : line.code) {
    run_instruction(instruction, registers, outcomes);
  }
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("avx2")]] void run_with_avx2(const Line& line, LaneRegister* registers,
                                                         std::uint64_t* outcomes) {
  for (const LaneInstruction& instruction : line.code) {
    run_instruction(instruction, registers, outcomes);
  }
}
#endif

}  // namespace

void run_line(const Line& line, LaneRegister* registers, std::uint64_t* outcomes) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    run_with_avx2(line, registers, outcomes);
    return;
  }
#endif
  run_portably(line, registers, outcomes);
}

}  // namespace doxa::interpreter
