#include "doxa/lang/bdi/jvm/narration.hpp"

#include <fmt/core.h>

#include <ranges>
#include <set>

namespace doxa::bdi::jvm {
namespace {

std::vector<std::string> lines_in(std::string_view text) {
  std::vector<std::string> lines;
  for (const auto line : std::views::split(text, '\n')) {
    lines.emplace_back(line.begin(), line.end());
  }
  return lines;
}

}  // namespace

StepStory story_of(const std::vector<java::Event>& events, bool omits_writes) {
  StepStory story;
  using Kind = java::Event::Kind;
  std::string printed;
  std::set<std::tuple<std::string_view, const Source*, std::uint32_t>> assignments;
  for (const java::Event& event : events) {
    const Location& where = event.location;
    if (event.kind == Kind::Printed) {
      printed += event.text;
    } else if (event.kind == Kind::Wrote) {
      if (!omits_writes && assignments.emplace(event.text, where.source, where.offset).second) {
        story.deeds.push_back({.text = "sets " + event.text, .location = where});
      }
    } else if (event.kind == Kind::Noted && event.text.starts_with('\n')) {
      // Platform.notePost() has a line each for the sender, the receiver and the content.
      const std::vector<std::string> parts = lines_in(event.text);
      story.messages.push_back(
          {parts[1], parts[2], event.text.substr(parts[1].size() + parts[2].size() + 3)});
    } else if (event.kind == Kind::Noted) {
      story.deeds.push_back({.text = event.text, .location = where});
    }
  }
  story.output = lines_in(printed);
  if (printed.ends_with('\n')) {
    story.output.pop_back();
  }
  return story;
}

}  // namespace doxa::bdi::jvm
