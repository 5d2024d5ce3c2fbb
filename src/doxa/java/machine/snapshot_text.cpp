// A snapshot as text is its words in hexadecimal. Texts are numbered as threads meet them, so a
// string's number gives way to its length and its characters.

#include <algorithm>
#include <charconv>

#include "doxa/java/machine/arithmetic.hpp"
#include "doxa/java/machine/state.hpp"

namespace doxa::java {
namespace {

std::optional<std::vector<Word>> read_hexadecimal(std::string_view text) {
  std::vector<Word> numbers;
  for (const char* next = text.begin(); next != text.end();) {
    const auto [end, error] = std::from_chars(next, text.end(), numbers.emplace_back(), 16);
    if (error != std::errc() || end == text.end() || *end != ' ') {
      return std::nullopt;
    }
    next = end + 1;
  }
  return numbers;
}

/// Rebuilds a heap from numbers that nothing is known about.
class HeapReader {
 public:
  explicit HeapReader(MachineState& state) : state_(state), image_(*state.image) {}

  bool read(std::span<const Word> numbers) {
    if (numbers.size() < image_.statics.size || numbers.size() > 2 * max_heap_words) {
      return false;
    }
    std::copy_n(numbers.begin(), image_.statics.size, state_.heap.begin() + state_.statics());
    for (numbers = numbers.subspan(image_.statics.size); !numbers.empty();) {
      const std::size_t taken = read_object(numbers);
      if (taken == 0) {
        return false;
      }
      numbers = numbers.subspan(taken);
    }
    const auto is_sound = [&](Ref object) { return is_well_typed(object); };
    return has_typed_fields(image_.statics, state_.statics()) &&
           std::ranges::all_of(objects_, is_sound) && has_sound_threads();
  }

 private:
  /// How many numbers it has taken, or 0 if they are no object.
  std::size_t read_object(std::span<const Word> numbers) {
    const ClassId id = numbers[0];
    if (id >= image_.classes.size() || image_.classes[id].is_a.empty() ||
        id == image_.class_class) {
      return 0;
    }
    const bool is_string = id == image_.string_class;
    if (is_string || image_.classes[id].size == 0) {
      const std::size_t longest = is_string ? max_string_length : max_array_length;
      if (numbers.size() < 2 || (is_string ? numbers[1] & ~text_flags : numbers[1]) > longest) {
        return 0;
      }
    }
    const std::size_t size =
        is_string ? 2 + (numbers[1] & ~text_flags) : state_.size_of(numbers.data());
    if (size > numbers.size()) {
      return 0;
    }
    if (is_string) {
      const std::u16string text(numbers.begin() + 2, numbers.begin() + static_cast<long>(size));
      objects_.push_back(state_.make_string(text));
      state_.heap[objects_.back() + 1] |= numbers[1] & text_flags;
    } else {
      objects_.push_back(state_.allocate(id, size));
      std::copy_n(numbers.begin(), size, &state_.heap[objects_.back()]);
    }
    return size;
  }

  /// Nothing else may refer to the arrays of a stack, or it could change them after this check.
  bool has_sound_threads() {
    return std::ranges::all_of(objects_, [&](Ref object) {
      const auto is_own = [&](Ref array) { return array == null_ref || uses_[array] == 1; };
      return state_.heap[object] != image_.coroutine_class ||
             (std::ranges::all_of(std::span(state_.heap).subspan(object + 1, 3), is_own) &&
              state_.is_valid_coroutine(object));
    });
  }

  bool is_object(Ref object, ClassId id) const {
    return std::ranges::binary_search(
               object < state_.statics() ? image_.constant_objects : objects_, object) &&
           state_.class_of(object).is_a[id] != 0;
  }

  bool is_value(std::uint32_t address, Kind kind, ClassId type) {
    const Value value = state_.load(address, kind);
    switch (kind) {
      case Kind::Reference:
        ++uses_[value.as_ref()];
        return value.as_ref() == null_ref || is_object(value.as_ref(), type);
      case Kind::Double:
        return !is_random(value) || is_object(value.as_ref(), image_.random_class);
      case Kind::Boolean:
        return value.bits <= 1;
      default:
        return kind >= Kind::Int || convert_number(value, Kind::Int, kind).bits == value.bits;
    }
  }

  bool has_typed_fields(const ClassLayout& layout, std::uint32_t start) {
    return std::ranges::all_of(layout.fields, [&](const FieldLayout& field) {
      return is_value(start + field.offset, field.kind, field.type);
    });
  }

  bool is_well_typed(Ref object) {
    const ClassLayout& layout = state_.class_of(object);
    for (Word index = 0; layout.size == 0 && index < state_.heap[object + 1]; ++index) {
      const std::uint32_t address = object + array_header + index * words_of(layout.element_kind);
      if (!is_value(address, layout.element_kind, layout.element)) {
        return false;
      }
    }
    return has_typed_fields(layout, object) &&
           (state_.heap[object] != image_.random_class || state_.is_valid_random(object));
  }

  MachineState& state_;
  const Image& image_;
  std::vector<Ref> objects_;
  std::unordered_map<Ref, std::uint32_t> uses_;
};

}  // namespace

std::string Machine::to_text(const Program& program, std::span<const Word> words) {
  const Image& image = program.contents();
  const MachineState state(image, nullptr);
  std::string text;
  const auto write = [&](const auto& numbers) {
    for (const Word number : numbers) {
      std::array<char, 8> digits{};
      text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, 16).ptr) +=
          ' ';
    }
  };
  std::span<const Word> rest = words.subspan(1, words[0]);
  write(rest.first(image.statics.size));
  for (rest = rest.subspan(image.statics.size); !rest.empty();) {
    const std::uint32_t size = state.size_of(rest.data());
    if (rest[0] == image.string_class) {
      const std::u16string_view characters = image.texts[rest[1]];
      write(std::array{rest[0], static_cast<Word>(characters.size()) | (rest[1] & text_flags)});
      write(characters);
    } else {
      write(rest.first(size));
    }
    rest = rest.subspan(size);
  }
  return text.empty() ? text : text.substr(0, text.size() - 1);
}

std::optional<std::vector<Word>> Machine::from_text(const Program& program, std::string_view text) {
  const auto numbers = read_hexadecimal(text.empty() ? "" : std::string(text) + ' ');
  MachineState state(program.contents(), nullptr);
  if (!numbers || !HeapReader(state).read(*numbers)) {
    return std::nullopt;
  }
  const auto has_state = [&](const MethodCode& method) {
    return method.state == none ||
           state.heap[state.statics() + method.state] <= static_cast<Word>(Initialisation::Failed);
  };
  if (!std::ranges::all_of(program.contents().methods, has_state)) {
    return std::nullopt;
  }
  std::vector<Word> words;
  state.snapshot(words, true);
  return words;
}

}  // namespace doxa::java
