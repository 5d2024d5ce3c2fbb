#include "doxa/lang/bdi/mcapl/narration.hpp"

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace doxa::bdi::mcapl {
namespace {

std::vector<std::string> lines_in(std::string_view text) {
  std::vector<std::string> lines;
  for (const auto line : std::views::split(text, '\n')) {
    lines.emplace_back(line.begin(), line.end());
  }
  return lines;
}

}  // namespace

void narrate(const std::vector<java::Event>& events, bool is_start, Outcome& outcome) {
  using Kind = java::Event::Kind;
  std::string printed;
  std::set<std::tuple<std::string_view, const Source*, std::uint32_t>> assignments;
  for (const java::Event& event : events) {
    const Location& where = event.location;
    if (event.kind == Kind::Printed) {
      printed += event.text;
    } else if (event.kind == Kind::Wrote) {
      if (!is_start && assignments.emplace(event.text, where.source, where.offset).second) {
        outcome.story.push_back({.text = "sets " + event.text, .location = where});
      }
    } else if (event.kind == Kind::Noted && event.text.starts_with('\n')) {
      // Platform.notePost() has a line each for the sender, the receiver and the content.
      const std::vector<std::string> parts = lines_in(event.text);
      outcome.messages.push_back(
          {parts[1], parts[2], event.text.substr(parts[1].size() + parts[2].size() + 3)});
    } else if (event.kind == Kind::Noted) {
      outcome.story.push_back({.text = event.text, .location = where});
    }
  }
  outcome.output = lines_in(printed);
  if (printed.ends_with('\n')) {
    outcome.output.pop_back();
  }
}

}  // namespace doxa::bdi::mcapl
