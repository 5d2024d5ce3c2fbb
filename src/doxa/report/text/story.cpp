#include "doxa/report/text/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_lines_in_step = 40;
constexpr std::size_t story_line_width = 88;
constexpr std::size_t most_parts_in_summary = 12;
constexpr std::string_view intention_group = "intention";

using Lines = std::vector<std::string>;

std::string with_actor(const std::string& actor, const std::string& text) {
  return actor.empty() ? text : fmt::format("{} {}", actor, text);
}

/// A fact's owner and sort, which neighbours in a list share.
std::string fact_heading(const Fact& fact) {
  return fact.group.empty() ? fact.owner : with_actor(fact.owner, fact.group);
}

std::string name_and_value(const Fact& fact) {
  return fact.value.empty() ? fact.name : fmt::format("{} = {}", fact.name, fact.value);
}

std::string change_text(const Change& change, const TextStyle& style) {
  const std::string fact = printable(fact_text(change.fact));
  switch (change.kind) {
    case Change::Kind::Added:
      return fmt::format("{} {}", paint("+", Ink::Good, style), fact);
    case Change::Kind::Removed:
      return fmt::format("{} {}", paint("-", Ink::Bad, style), fact);
    case Change::Kind::Changed:
      break;
  }
  const bool worth_repeating = !change.before.empty() && change.before.size() <= 24;
  const std::string before = fmt::format(" (was {})", printable(change.before));
  return fmt::format("  {}{}", fact, worth_repeating ? paint(before, Ink::Faint, style) : "");
}

/// A whole state, with the facts of one owner and sort run together.
void add_state_lines(Lines& lines, const std::vector<Change>& facts) {
  std::optional<std::string> heading;
  for (const Change& change : facts) {
    const std::string item = printable(name_and_value(change.fact));
    const std::string own_heading = printable(fact_heading(change.fact));
    if (heading == own_heading && lines.back().size() + item.size() < story_line_width) {
      lines.back() += ", " + item;
    } else {
      lines.push_back(own_heading.empty() ? item : fmt::format("{}: {}", own_heading, item));
    }
    heading = own_heading;
  }
}

/// An intention is a long term that changes at nearly every step, and its old form was just shown.
/// So where an agent loses one and gains one, the two make a single change.
std::vector<Change> with_intentions_paired(const std::vector<Change>& changes) {
  const auto count = [&](const Change& like, Change::Kind kind) {
    return std::ranges::count_if(changes, [&](const Change& change) {
      return change.kind == kind && change.fact.group == intention_group &&
             change.fact.owner == like.fact.owner;
    });
  };
  std::vector<Change> paired;
  for (const Change& change : changes) {
    if (change.fact.group != intention_group || change.kind == Change::Kind::Changed ||
        count(change, Change::Kind::Added) != 1 || count(change, Change::Kind::Removed) != 1) {
      paired.push_back(change);
    } else if (change.kind == Change::Kind::Added) {
      paired.push_back({Change::Kind::Changed, change.fact});
    }
  }
  return paired;
}

/// A language's own lines say both what was done and what changed.
Lines own_event_lines(const TraceStep& step, const TextStyle& style) {
  Lines lines;
  for (const std::string& line : step.native_lines) {
    lines.push_back(printable(line.starts_with('\t') ? line.substr(1) : line));
  }
  if (!step.deeds.empty() && step.deeds.front().place.line > 0) {
    lines.front() +=
        paint(fmt::format("  [line {}]", step.deeds.front().place.line), Ink::Faint, style);
  }
  return lines;
}

Lines deed_lines(const std::vector<TraceDeed>& deeds, const TextStyle& style) {
  Lines lines;
  for (const TraceDeed& deed : deeds) {
    std::string line = printable(with_actor(deed.actor, deed.text));
    if (deed.place.line > 0 && !deed.names_line) {
      // An agent has one program, but the classes of a Java environment are many files.
      const std::filesystem::path file = deed.place.file;
      const std::string place =
          file.extension() == ".java" ? printable(file.filename().string()) + ':' : "line ";
      line += paint(fmt::format("  [{}{}]", place, deed.place.line), Ink::Faint, style);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

Lines event_lines(const TraceStep& step, bool is_first, const TextStyle& style) {
  if (!step.native_lines.empty()) {
    return own_event_lines(step, style);
  }
  Lines lines = deed_lines(step.deeds, style);
  for (const Message& message : step.messages) {
    lines.push_back(printable(
        fmt::format("  message {} -> {}: {}", message.sender, message.receiver, message.content)));
  }
  if (is_first) {
    add_state_lines(lines, step.changes);
    return lines;
  }
  if (style.deeds_only && !lines.empty()) {
    return lines;
  }
  for (const Change& change : with_intentions_paired(step.changes)) {
    lines.push_back(change_text(change, style));
  }
  return lines;
}

/// SLiVER's form, which has no margin and numbers the steps from 0.
std::string native_step_text(const TraceStep& step, std::size_t position, const TextStyle& style) {
  std::string text =
      position == 0 ? "" : paint(fmt::format("<step {}>", position - 1), Ink::Faint, style) + '\n';
  for (const std::string_view line : step.native_lines) {
    const std::size_t tab = line.find('\t');
    text += printable(line.substr(0, tab));
    text += tab == std::string_view::npos ? "\n" : '\t' + printable(line.substr(tab + 1)) + '\n';
  }
  return text;
}

}  // namespace

std::string in_margin(std::string_view label, const std::vector<std::string>& lines,
                      const TextStyle& style) {
  std::string text;
  for (const std::string& line : lines) {
    const std::string margin = fmt::format("{:>7}", text.empty() ? label : "");
    text +=
        fmt::format("{}  {}\n", text.empty() ? paint(margin, Ink::Strong, style) : margin, line);
  }
  return text;
}

std::string aside(std::string_view sentence, const TextStyle& style) {
  return fmt::format("  {}\n", paint(printable(sentence), Ink::Doubt, style));
}

std::string fact_text(const Fact& fact) {
  if (fact.group.empty()) {
    return fact.owner.empty() ? name_and_value(fact)
                              : fmt::format("{}.{}", fact.owner, name_and_value(fact));
  }
  return fmt::format("{}: {}", fact_heading(fact), name_and_value(fact));
}

std::string deeds_text(const std::vector<Deed>& deeds) {
  const auto text_of = [](const Deed& deed) { return with_actor(deed.actor, deed.text); };
  return joined(transformed(deeds, text_of), "; ");
}

std::string state_text(const std::vector<Fact>& facts, const TextStyle& style) {
  std::vector<Change> all =
      transformed(facts, [&](const Fact& fact) { return Change{Change::Kind::Added, fact}; });
  Lines lines;
  add_state_lines(lines, all);
  return in_margin("", lines, style);
}

std::string step_summary(const TraceStep& step) {
  Lines parts;
  for (const TraceDeed& deed : step.deeds) {
    parts.push_back(printable(with_actor(deed.actor, deed.text)));
  }
  for (const Change& change : step.changes) {
    if (change.fact.group != intention_group || step.deeds.empty()) {
      const std::string text = change_text(change, {});
      parts.push_back(text.substr(text.find_first_not_of(' ')));
    }
  }
  if (parts.size() > most_parts_in_summary) {
    parts.resize(most_parts_in_summary);
    parts.emplace_back("...");
  }
  return parts.empty() ? "nothing changes" : joined(parts, "; ");
}

std::string step_text(const TraceStep& step, std::size_t position, const StoryStyle& style) {
  if (style.is_native) {
    return native_step_text(step, position, style);
  }
  const bool is_first = position == 0;
  Lines lines = event_lines(step, is_first, style);
  abridge(lines, most_lines_in_step, "line", style);
  for (const std::string& line : step.output) {
    lines.push_back(fmt::format("  prints: {}", paint(printable(line), Ink::Strong, style)));
  }
  if (lines.empty()) {
    lines.push_back(paint(is_first ? "(nothing to show)" : "(nothing changes)", Ink::Faint, style));
  }
  return in_margin(is_first ? "start" : std::to_string(position), lines, style);
}

std::string stuck_text(const std::vector<TraceDeed>& stuck, const StoryStyle& style) {
  Lines reasons = deed_lines(stuck, style);
  abridge(reasons, most_lines_in_step, "line", style);
  return in_margin("", reasons, style);
}

std::string stop_text(bool repeats, const std::vector<TraceDeed>& stuck, const StoryStyle& style) {
  if (style.is_native) {
    return "<deadlock>\n";
  }
  const char* ending = repeats ? "The run ends here, and this state stays for ever."
                               : "The run ends here: no step is possible.";
  return aside(ending, style) + stuck_text(stuck, style);
}

std::string violation_text(std::string_view property, const StoryStyle& style) {
  if (style.is_native) {
    return paint(fmt::format("<property violated: '{}'>", printable(property)), Ink::Bad, style) +
           '\n';
  }
  return fmt::format(
      "  {}\n", paint(fmt::format("This run breaks '{}'.", printable(property)), Ink::Bad, style));
}

}  // namespace doxa
