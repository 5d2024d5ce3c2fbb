#pragma once

#include <map>
#include <string>
#include <vector>

#include "doxa/base/source.hpp"

namespace doxa::bdi {

/// The stretch without the white space at its ends.
Location trimmed(Location stretch);

struct Setting {
  std::string value;
  Location key;
  Location location;  ///< Of the value as it is written.

  /// The value's parts between commas.
  std::vector<Location> parts() const;
};

/// Reads a Java properties file: `key = value` or `key: value`, comments after `#`, `!` or `//`,
/// and lines continued by a backslash. Of two entries with one key, the later counts.
std::map<std::string, Setting> read_settings(const Source& source);

}  // namespace doxa::bdi
