#include "doxa/lang/bdi/files/properties_file.hpp"

#include <algorithm>

namespace doxa::bdi {
namespace {

constexpr std::string_view blank_characters = " \t\f\n";

bool is_continued(std::string_view line) {
  const std::size_t backslashes = line.size() - (line.find_last_not_of('\\') + 1);
  return backslashes % 2 == 1;
}

std::string unescaped(std::string_view written) {
  std::string value;
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (written[i] != '\\') {
      value += written[i];
    } else if (written.substr(i + 1).starts_with('\n')) {
      i = std::min(written.find_first_not_of(blank_characters, i + 1), written.size()) - 1;
    } else if (i + 1 < written.size()) {
      value += written[++i];
    }
  }
  return value;
}

}  // namespace

Location trimmed(Location stretch) {
  while (true) {
    stretch = stretch.part(stretch.text().find_first_not_of(blank_characters));
    if (!stretch.text().starts_with("\\\n")) {
      break;
    }
    stretch = stretch.part(2);
  }
  stretch.length =
      static_cast<std::uint32_t>(stretch.text().find_last_not_of(blank_characters) + 1);
  return stretch;
}

std::vector<Location> Setting::parts() const {
  std::vector<Location> found;
  for (Location rest = location; rest.length > 0;) {
    const Location first = rest.part(0, rest.text().find(','));
    found.push_back(trimmed(first));
    rest = rest.part(first.length + 1);
  }
  return found;
}

std::map<std::string, Setting> read_settings(const Source& source) {
  std::map<std::string, Setting> settings;
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    Location line = trimmed(source.line(number));
    if (line.length == 0 || line.text().find_first_of("#!") == 0 || line.text().starts_with("//")) {
      continue;
    }
    while (is_continued(source.line(number).text()) && number < source.line_count()) {
      line = line.through(source.line(++number));
    }
    line.require_utf8();
    const Location key = line.part(0, line.text().find_first_of("=: \t"));
    Location value = trimmed(line.part(key.length));
    if (value.text().find_first_of("=:") == 0) {
      value = trimmed(value.part(1));
    }
    settings[std::string(key.text())] = {unescaped(value.text()), key, value};
  }
  return settings;
}

}  // namespace doxa::bdi
