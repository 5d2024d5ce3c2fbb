#include <algorithm>
#include <array>
#include <string>

#include "doxa/java/machine.hpp"
#include "doxa/java/natives/natives.hpp"
#include "doxa/java/natives/pattern.hpp"

namespace doxa::java::natives {
namespace {

std::u16string_view text_of(const Machine& machine, Value string) {
  return machine.characters(string.as_ref());
}

Value new_string(Machine& machine, std::u16string_view text) {
  return Value::of_ref(machine.make_string(text));
}

/// Java takes a negative place to search from as the start.
std::size_t place_of(Value index) {
  return static_cast<std::size_t>(std::max(index.as_int(), 0));
}

Value index_of(std::size_t place) {
  return Value::of_int(place == std::u16string_view::npos ? -1 : static_cast<std::int32_t>(place));
}

Value string_hash(Machine& machine, Arguments arguments) {
  std::uint32_t hash = 0;
  for (const char16_t unit : text_of(machine, arguments[0])) {
    hash = hash * 31 + unit;
  }
  return Value::of_int(static_cast<std::int32_t>(hash));
}

Value join_strings(Machine& machine, Arguments arguments) {
  std::u16string text(text_of(machine, arguments[0]));
  return new_string(machine, text.append(text_of(machine, arguments[1])));
}

Value slice_string(Machine& machine, Arguments arguments) {
  const std::size_t start = place_of(arguments[1]);
  return new_string(machine,
                    text_of(machine, arguments[0]).substr(start, place_of(arguments[2]) - start));
}

Value string_of_char(Machine& machine, Arguments arguments) {
  const auto unit = static_cast<char16_t>(arguments[0].as_int());
  return new_string(machine, {&unit, 1});
}

Value string_of_chars(Machine& machine, Arguments arguments) {
  std::u16string text;
  for (std::int32_t at = arguments[1].as_int(); at < arguments[2].as_int(); ++at) {
    text += static_cast<char16_t>(machine.element(arguments[0].as_ref(), at).as_int());
  }
  return new_string(machine, text);
}

Value copy_chars(Machine& machine, Arguments arguments) {
  std::int32_t at = arguments[2].as_int();
  for (const char16_t unit : text_of(machine, arguments[0])) {
    machine.set_element(arguments[1].as_ref(), at++, Value::of_int(unit));
  }
  return {};
}

Value compare_strings(Machine& machine, Arguments arguments) {
  const std::u16string_view first = text_of(machine, arguments[0]);
  const std::u16string_view second = text_of(machine, arguments[1]);
  const auto [left, right] = std::ranges::mismatch(first, second);
  return Value::of_int(left != first.end() && right != second.end()
                           ? *left - *right
                           : static_cast<std::int32_t>(std::ssize(first) - std::ssize(second)));
}

Value find_part(Machine& machine, Arguments arguments) {
  const std::u16string_view text = text_of(machine, arguments[0]);
  return index_of(
      text.find(text_of(machine, arguments[1]), std::min(place_of(arguments[2]), text.size())));
}

Value find_last_part(Machine& machine, Arguments arguments) {
  return index_of(
      text_of(machine, arguments[0]).rfind(text_of(machine, arguments[1]), place_of(arguments[2])));
}

Value has_part_at(Machine& machine, Arguments arguments) {
  return Value::of_bool(text_of(machine, arguments[0])
                            .substr(place_of(arguments[2]))
                            .starts_with(text_of(machine, arguments[1])));
}

Value replace_parts(Machine& machine, Arguments arguments) {
  const std::u16string_view text = text_of(machine, arguments[0]);
  const std::u16string_view part = text_of(machine, arguments[1]);
  const std::size_t step = std::max<std::size_t>(part.size(), 1);
  std::u16string out;
  std::size_t done = 0;
  for (std::size_t at = text.find(part); at != std::u16string_view::npos;
       at = text.find(part, at + step)) {
    out.append(text.substr(done, at - done)).append(text_of(machine, arguments[2]));
    done = at + part.size();
  }
  return new_string(machine, out.append(text.substr(done)));
}

Value change_case(Machine& machine, Arguments arguments) {
  std::u16string text(text_of(machine, arguments[0]));
  const char16_t first = arguments[1].as_bool() ? u'a' : u'A';
  for (char16_t& unit : text) {
    if (unit > 127) {
      throw Unsupported("the class or case of a character beyond ASCII");
    }
    if (unit >= first && unit < first + 26) {
      unit ^= u'a' ^ u'A';
    }
  }
  return new_string(machine, text);
}

Pattern pattern_of(const Machine& machine, Value source) {
  std::optional<Pattern> pattern = Pattern::read(text_of(machine, source));
  if (!pattern) {
    throw Unsupported("the regular expression \"" + machine.utf8(source.as_ref()) + "\"");
  }
  return std::move(*pattern);
}

Value count_groups(Machine& machine, Arguments arguments) {
  return Value::of_int(pattern_of(machine, arguments[0]).groups());
}

Value group_number(Machine& machine, Arguments arguments) {
  return Value::of_int(
      pattern_of(machine, arguments[0]).group_named(text_of(machine, arguments[1])));
}

Value search_pattern(Machine& machine, Arguments arguments) {
  const std::vector<std::int32_t> bounds =
      pattern_of(machine, arguments[0])
          .search(text_of(machine, arguments[1]), place_of(arguments[2]), arguments[3].as_bool());
  if (bounds.empty()) {
    return Value::of_ref(null_ref);
  }
  const Ref array = machine.make_array("int", static_cast<std::int32_t>(bounds.size()));
  for (std::int32_t at = 0; const std::int32_t bound : bounds) {
    machine.set_element(array, at++, Value::of_int(bound));
  }
  return Value::of_ref(array);
}

}  // namespace

std::span<const Native> string_natives() {
  static constexpr auto methods = std::to_array<Native>({
      {"java.lang.String.hashCode", string_hash},
      {"doxa.lang.Strings.join", join_strings},
      {"doxa.lang.Strings.slice", slice_string},
      {"doxa.lang.Strings.ofChar", string_of_char},
      {"doxa.lang.Strings.ofChars", string_of_chars},
      {"doxa.lang.Strings.copy", copy_chars},
      {"doxa.lang.Strings.compare", compare_strings},
      {"doxa.lang.Strings.find", find_part},
      {"doxa.lang.Strings.findLast", find_last_part},
      {"doxa.lang.Strings.hasAt", has_part_at},
      {"doxa.lang.Strings.replace", replace_parts},
      {"doxa.lang.Strings.inCase", change_case},
      {"doxa.lang.Regex.search", search_pattern},
      {"doxa.lang.Regex.countGroups", count_groups},
      {"doxa.lang.Regex.groupNumber", group_number},
  });
  return methods;
}

}  // namespace doxa::java::natives
