#include "doxa/java/machine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/java/machine/state.hpp"
#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {

Word Texts::intern(std::u16string_view characters) {
  thread_local std::vector<Word> words;
  words.resize(1 + (characters.size() + 1) / 2);
  words.back() = 0;
  words[0] = characters.size();
  if (!characters.empty()) {
    std::memcpy(&words[1], characters.data(), characters.size() * sizeof(char16_t));
  }
  return interner_.intern(words);
}

Machine::Contents::Contents(const Image& program, void* host_data)
    : image(&program), host(host_data), top(statics() + program.statics.size) {
  heap.reserve(top + 1024);
  heap = program.constants;
  heap.resize(top + 1024);
  collect_at = top + nursery_words;
}

void Machine::Contents::assign(const Contents& other) {
  if (image != other.image) {
    image = other.image;
    heap = image->constants;
  }
  if (heap.size() < other.top) {
    heap.resize(other.top + other.top / 2);
  }
  top = other.top;
  std::copy(other.heap.begin() + statics(), other.heap.begin() + top, heap.begin() + statics());
  frames = other.frames;
  // A caller's frame can reach further than its callee's.
  std::size_t used = 0;
  for (const Frame& frame : frames) {
    used = std::max<std::size_t>(used, frame.base + image->methods[frame.method].registers + 1);
  }
  stack.resize(std::max(stack.size(), used));
  std::copy_n(other.stack.begin(), used, stack.begin());
  host = other.host;
  events = other.events;
  collect_at = other.collect_at;
  instructions_left = other.instructions_left;
  choices = other.choices;
  chosen = other.chosen;
  uncaught_pc = other.uncaught_pc;
  warnings = other.warnings;
  fuse = other.fuse;
  spin_check = other.spin_check;
  spin_gap = other.spin_gap;
}

void Machine::Contents::store(std::uint32_t address, Kind kind, Value value) {
  if (words_of(kind) == 2) {
    store_wide(&heap[address], value);
  } else {
    heap[address] = static_cast<Word>(value.bits);
  }
}

Ref Machine::Contents::allocate(ClassId id, std::uint32_t size) {
  const std::size_t end = std::size_t{top} + size;
  if (end > heap.size()) {
    if (end > 3 * max_heap_words) {
      throw LimitReached(fmt::format("more than {} MB of objects", max_heap_words >> 18));
    }
    heap.resize(end + end / 2);
  }
  const Ref object = top;
  std::fill_n(&heap[object], size, 0);
  heap[object] = id;
  top = end;
  return object;
}

Ref Machine::Contents::make_array(ClassId id, std::int32_t length) {
  if (length < 0) {
    throw FaultRaised(Fault::NegativeArraySize, std::to_string(length));
  }
  if (length > max_array_length) {
    throw LimitReached(fmt::format("an array of more than {} elements", max_array_length));
  }
  spend(length);
  const Ref array = allocate(id, array_header + length * words_of(image->classes[id].element_kind));
  heap[array + 1] = length;
  return array;
}

Ref Machine::Contents::make_string(std::u16string_view text) {
  if (text.size() > max_string_length) {
    throw LimitReached(fmt::format("a string of more than {} characters", max_string_length));
  }
  spend(string_cost + static_cast<std::int64_t>(text.size()));
  const Ref string = allocate(image->string_class, 2);
  heap[string + 1] = image->texts.intern(text);
  return string;
}

std::u16string_view Machine::Contents::characters(Ref string) const {
  if (string == null_ref) {
    throw FaultRaised(Fault::NullPointer);
  }
  if ((heap[string + 1] & opaque_bit) != 0) {
    constexpr std::size_t most_shown = 60;
    throw Unsupported(
        fmt::format("looking into the text \"{}\", part of which is not known",
                    from_utf16(image->texts[heap[string + 1]].substr(0, most_shown))));
  }
  return image->texts[heap[string + 1]];
}

std::string Machine::Contents::shown(Ref string) const {
  return string == null_ref ? "null" : from_utf16(image->texts[heap[string + 1]]);
}

std::uint32_t Machine::Contents::element_address(Ref array, std::int32_t index) const {
  if (array == null_ref) {
    throw FaultRaised(Fault::NullPointer);
  }
  if (class_of(array).size != 0) {
    throw FaultRaised(Fault::ArrayStore, "not an array");
  }
  if (static_cast<Word>(index) >= heap[array + 1]) {
    throw FaultRaised(Fault::ArrayIndex,
                      fmt::format("Index {} out of bounds for length {}", index, heap[array + 1]));
  }
  return array + array_header + index * words_of(class_of(array).element_kind);
}

void Machine::Contents::spend(std::int64_t instructions) {
  instructions_left -= instructions;
  if (!frames.empty() && instructions_left < 0) {
    throw LimitReached(fmt::format("more than {} instructions in one call", max_instructions));
  }
}

Halt Machine::Contents::run() {
  const auto stop = [&](Halt::Kind kind, const std::exception& reason) {
    Halt stopped{.kind = kind, .message = reason.what(), .location = place(users_pc())};
    frames.clear();
    return stopped;
  };
  try {
    while (true) {
      try {
        for (bool goes_on = true; goes_on;) {
          if (fuse == 0 && tracer == nullptr) {
            run_common_instructions<false>(0);
            goes_on = step();
          } else {
            goes_on = advance_thread();
          }
        }
        return std::move(halt);
      } catch (const FaultRaised& fault) {
        raise(fault);
      }
    }
  } catch (const Unsupported& reason) {
    return stop(Halt::Kind::Unsupported, reason);
  } catch (const LimitReached& reason) {
    return stop(Halt::Kind::Limit, reason);
  }
}

Machine::Machine(const Program& program, void* host)
    : contents_(std::make_unique<Contents>(program.contents(), host)) {
  contents_->machine = this;
}

Machine::Machine(const Machine& other)
    : contents_(std::make_unique<Contents>(*other.contents_->image, nullptr)) {
  contents_->machine = this;
  contents_->assign(*other.contents_);
}

Machine& Machine::operator=(const Machine& other) {
  if (this != &other) {
    contents_->assign(*other.contents_);
  }
  return *this;
}

Machine::~Machine() = default;

void Machine::call(MethodId method, std::span<const Value> arguments) {
  Contents& state = *contents_;
  if (!state.frames.empty() || arguments.size() > state.image->methods[method].registers) {
    throw InternalError("a Java call was started inside another, or with too many arguments");
  }
  state.instructions_left = max_instructions;
  state.choices = 0;
  state.chosen = none;
  state.warnings.clear();
  state.fuse = 0;
  state.enter(method, 0);
  std::ranges::copy(arguments, state.stack.begin());
}

Halt Machine::run() {
  if (contents_->frames.empty()) {
    throw InternalError("a Java machine was run without a call");
  }
  return contents_->run();
}

void Machine::choose(std::uint32_t option) {
  contents_->chosen = option;
}

std::int64_t Machine::instructions_left() const {
  return contents_->instructions_left;
}

std::vector<Warning> Machine::warnings() const {
  std::vector<Warning> all;
  for (const auto& [kind, text, pc] : contents_->warnings) {
    all.push_back(
        {static_cast<int>(kind), from_utf16(contents_->image->texts[text]), contents_->place(pc)});
  }
  return all;
}

void Machine::record(std::vector<Event>* events) {
  contents_->events = events;
}

void Machine::snapshot(std::vector<Word>& words) {
  contents_->snapshot(words, true);
}

void Machine::restore(std::span<const Word> words) {
  contents_->restore(words);
  contents_->instructions_left = max_instructions;
  contents_->choices = 0;
  contents_->chosen = none;
  contents_->set_fuse(contents_->fuse);
}

void* Machine::host() const {
  return contents_->host;
}

std::u16string_view Machine::characters(Ref string) const {
  const std::u16string_view text = contents_->characters(string);
  contents_->spend(static_cast<std::int64_t>(text.size() / characters_per_instruction));
  return text;
}

std::string Machine::utf8(Ref string) const {
  return from_utf16(characters(string));
}

Ref Machine::make_string(std::u16string_view characters) {
  return contents_->make_string(characters);
}

Ref Machine::make_string(std::string_view utf8) {
  return contents_->make_string(to_utf16(utf8));
}

Ref Machine::make_array(std::string_view element_type, std::int32_t length) {
  const auto found = contents_->image->arrays.find(element_type);
  if (found == contents_->image->arrays.end()) {
    throw InternalError(fmt::format("the Java program has no arrays of {}", element_type));
  }
  return contents_->make_array(found->second, length);
}

std::int32_t Machine::length(Ref array) const {
  if (array == null_ref) {
    throw FaultRaised(Fault::NullPointer);
  }
  return static_cast<std::int32_t>(contents_->heap[array + 1]);
}

Value Machine::element(Ref array, std::int32_t index) const {
  contents_->spend(1);
  const std::uint32_t address = contents_->element_address(array, index);
  const Kind kind = contents_->class_of(array).element_kind;
  const Value value = contents_->load(address, kind);
  contents_->note_elements(array, index, 1, Access::Read);
  if (kind == Kind::Double && is_random(value)) {
    throw Unsupported("this use of a random double");
  }
  return value;
}

void Machine::set_element(Ref array, std::int32_t index, Value value) {
  const std::uint32_t address = contents_->element_address(array, index);
  const Kind kind = contents_->class_of(array).element_kind;
  if (kind == Kind::Double && is_random(value)) {
    value = Value::of_double(std::numeric_limits<double>::quiet_NaN());
  }
  contents_->note_elements(array, index, 1, Access::Write);
  contents_->store(address, kind, value);
}

}  // namespace doxa::java
