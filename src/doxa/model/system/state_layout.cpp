#include "doxa/model/system/state_layout.hpp"

#include <array>
#include <bit>
#include <stdexcept>

#include "doxa/base/vectors.hpp"

namespace doxa {

// Each field goes into the fullest word that still has room for it.
StateLayout::StateLayout(const System& system) {
  constexpr unsigned word_bits = 32;
  std::array<std::vector<std::uint32_t>, word_bits + 1> words_by_room;
  words_by_room[word_bits].push_back(0);
  for (const Variable& variable : system.variables) {
    Field& field = fields_.emplace_back();
    field.low = variable.range.low;
    const auto spread = static_cast<std::uint64_t>(variable.range.high - variable.range.low);
    if (variable.is_input || spread == 0) {
      continue;
    }
    field.bits = static_cast<std::uint8_t>(std::bit_width(spread));
    if (field.bits > word_bits) {
      throw std::overflow_error("a variable needs more than 32 bits");
    }
    unsigned room = field.bits;
    while (room < word_bits && words_by_room[room].empty()) {
      ++room;
    }
    if (words_by_room[room].empty()) {
      words_by_room[room].push_back(static_cast<std::uint32_t>(width_++));
    }
    field.word = words_by_room[room].back();
    field.shift = static_cast<std::uint8_t>(word_bits - room);
    words_by_room[room].pop_back();
    words_by_room[room - field.bits].push_back(field.word);
  }
}

State StateLayout::pack(std::span<const Value> values) const {
  State state(width_);
  for (std::size_t id = 0; id < fields_.size(); ++id) {
    const Field& field = fields_[id];
    if (field.bits > 0) {
      state[field.word] |= static_cast<Word>(values[id] - field.low) << field.shift;
    }
  }
  return state;
}

std::vector<Value> StateLayout::unpack(const Word* state) const {
  return transformed(fields_, [&](const Field& field) -> Value {
    const Value mask = (Value{1} << field.bits) - 1;
    return field.low + ((state[field.word] >> field.shift) & mask);
  });
}

}  // namespace doxa
