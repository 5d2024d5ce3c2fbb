#pragma once

#include <nlohmann/json.hpp>

namespace doxa {

/// Add nothing to a null. If memory runs out while nlohmann 3.11.2 turns one into an object or an
/// array, its destructor crashes.
using Json = nlohmann::ordered_json;

template <typename Range, typename Convert>
Json json_array(const Range& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

}  // namespace doxa
