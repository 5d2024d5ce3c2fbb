#include "doxa/base/words.hpp"

#include <fmt/core.h>

#include "doxa/base/vectors.hpp"

namespace doxa {

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    text += i == 0 ? "" : separator;
    text += parts[i];
  }
  return text;
}

std::string listed(const std::vector<std::string>& parts, std::string_view last_word) {
  if (parts.size() < 2) {
    return joined(parts, "");
  }
  return fmt::format("{} {} {}", joined({parts.begin(), parts.end() - 1}, ", "), last_word,
                     parts.back());
}

std::string in_brackets(const std::string& text) {
  return text.empty() ? "" : " (" + text + ")";
}

void add_once(std::vector<std::string>& items, const std::string& item) {
  if (!item.empty() && !contains(items, item)) {
    items.push_back(item);
  }
}

std::string grouped(std::string_view digits) {
  std::string text;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) {
      text += ',';
    }
    text += digits[i];
  }
  return text;
}

std::string counted(std::string_view digits, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(digits), noun, digits == "1" ? "" : "s");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return counted(std::to_string(count), noun);
}

}  // namespace doxa
