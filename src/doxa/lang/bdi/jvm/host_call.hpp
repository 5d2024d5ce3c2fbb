#pragma once

// For writing native methods over the table of terms.

#include <string>
#include <vector>

#include "doxa/java/machine.hpp"
#include "doxa/lang/bdi/terms/terms.hpp"

namespace doxa::bdi::jvm {

/// A native method's arguments, by their types.
struct HostCall {
  java::Machine& machine;
  std::span<const java::Value> values;
  Terms& terms = *static_cast<Terms*>(machine.host());

  Word word(std::size_t index) const { return static_cast<Word>(values[index].as_int()); }
  std::string text(std::size_t index) const {
    if (values[index].as_ref() == java::null_ref) {
      throw java::Unsupported("a term whose name or string is null");
    }
    return machine.utf8(values[index].as_ref());
  }
  std::vector<Term> array(std::size_t index) const {
    const java::Ref ref = values[index].as_ref();
    std::vector<Term> elements(machine.length(ref));
    for (std::int32_t i = 0; i < machine.length(ref); ++i) {
      elements[i] = static_cast<Term>(machine.element(ref, i).as_int());
    }
    return elements;
  }
};

template <Word (*Function)(const HostCall&)>
java::Value giving_int(java::Machine& machine, std::span<const java::Value> values) {
  return java::Value::of_int(static_cast<std::int32_t>(Function({machine, values})));
}

}  // namespace doxa::bdi::jvm
