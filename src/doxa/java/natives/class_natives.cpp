#include <array>

#include "doxa/java/machine/state.hpp"
#include "doxa/java/natives/natives.hpp"

namespace doxa::java::natives {
namespace {

/// A constant with a body has an anonymous class of its own, whose name extends its enum's.
Value declaring_class(Machine& machine, Arguments arguments) {
  const ClassLayout& own = machine.contents().class_of(arguments[0].as_ref());
  if (!machine.characters(own.simple_name_string).empty()) {
    return Value::of_ref(own.mirror);
  }
  const std::string_view name = std::string_view(own.name).substr(0, own.name.rfind('$'));
  for (const ClassLayout& layout : machine.contents().image->classes) {
    if (layout.name == name) {
      return Value::of_ref(layout.mirror);
    }
  }
  throw Unsupported("the enum of a " + own.name);
}

Value is_opaque(Machine& machine, Arguments arguments) {
  return Value::of_bool((machine.contents().heap[arguments[0].as_ref() + 1] & opaque_bit) != 0);
}

}  // namespace

std::span<const Native> class_natives() {
  static constexpr auto methods =
      std::to_array<Native>({{"java.lang.Enum.getDeclaringClass", declaring_class},
                             {"doxa.lang.Model.isOpaque", is_opaque}});
  return methods;
}

}  // namespace doxa::java::natives
