#include "doxa/report/html/data.hpp"

#include <algorithm>

namespace doxa::html {
namespace {

constexpr std::uint32_t most_lines_of_whole_file = 1000;
constexpr std::uint32_t lines_around_place = 6;
constexpr std::size_t longest_line = 1000;

}  // namespace

std::uint32_t StringTable::number_of(const std::string& text) {
  if (text.empty()) {
    return 0;
  }
  const auto [entry, is_new] = numbers_.try_emplace(text, texts_.size());
  if (is_new) {
    texts_.push_back(text);
  }
  return entry->second;
}

void Excerpts::include(const Place& place, const Sources& sources) {
  if (place.file.empty() || !included_.emplace(place.file, place.line).second) {
    return;
  }
  const Source* source = sources.find(place.file);
  if (source == nullptr) {
    return;
  }
  const std::uint32_t count = source->line_count();
  const std::uint32_t reach = count <= most_lines_of_whole_file ? count : lines_around_place;
  std::map<std::uint32_t, std::string>& lines = lines_by_file_[place.file];
  const std::uint32_t first = place.line > reach ? place.line - reach : 1;
  const std::uint32_t last = std::min(count, place.line + reach);
  for (std::uint32_t number = first; number <= last && lines.size() < count; ++number) {
    const std::string_view text = source->line(number).text();
    lines[number] = std::string(text.substr(0, longest_line));
    lines[number] += text.size() > longest_line ? "..." : "";
  }
}

}  // namespace doxa::html
