#pragma once

#include <nlohmann/json.hpp>

namespace doxa {

/// Add nothing to a null. If memory runs out while nlohmann 3.11.2 turns one into an object or an
/// array, its destructor crashes.
using Json = nlohmann::ordered_json;

/// An ordered object copies its members, with all that is in them, whenever it grows.
inline Json json_object(std::size_t members = 8) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(members);
  return object;
}

template <typename Range, typename Convert>
Json json_array(const Range& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) {
    array.push_back(convert(item));
  }
  return array;
}

}  // namespace doxa
