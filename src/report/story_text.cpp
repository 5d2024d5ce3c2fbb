#include "doxa/report/story_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa {
namespace {

// Without --verbose, longer lists lose their middle.
constexpr std::size_t most_lines_in_step = 40;
constexpr std::size_t most_steps_in_story = 200;
constexpr std::size_t most_rules_shown = 40;
constexpr std::size_t story_line_width = 88;

using Lines = std::vector<std::string>;

std::string left_out(std::size_t count, std::string_view noun, const TextStyle& style) {
  return paint(fmt::format("... {} left out; --verbose shows all", counted(count, noun)),
               Ink::Faint, style);
}

void abridge(Lines& lines, std::size_t most, std::string_view noun, const TextStyle& style) {
  if (style.verbose || lines.size() <= most + 1) {
    return;
  }
  const std::size_t extra = lines.size() - most;
  const auto cut = lines.begin() + static_cast<std::ptrdiff_t>(most / 2);
  *cut = left_out(extra, noun, style);
  lines.erase(cut + 1, cut + static_cast<std::ptrdiff_t>(extra));
}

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

Lines event_lines(const TraceStep& step, bool is_first, const TextStyle& style) {
  Lines lines;
  for (const TraceDeed& deed : step.deeds) {
    std::string line = printable(with_actor(deed.actor, deed.text));
    const std::string place = fmt::format("line {}", deed.place.line);
    if (deed.place.line > 0 && line.find(place) == std::string::npos) {
      line += paint(fmt::format("  [{}]", place), Ink::Faint, style);
    }
    lines.push_back(std::move(line));
  }
  for (const Message& message : step.messages) {
    lines.push_back(printable(
        fmt::format("  message {} -> {}: {}", message.sender, message.receiver, message.content)));
  }
  if (is_first) {
    add_state_lines(lines, step.changes);
    return lines;
  }
  for (const Change& change : step.changes) {
    lines.push_back(change_text(change, style));
  }
  return lines;
}

std::string in_margin(std::string_view label, const Lines& lines, const TextStyle& style) {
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

std::string position_name(std::size_t position) {
  return position == 0 ? "the start" : fmt::format("step {}", position);
}

std::string ending_text(const Trace& trace, const TextStyle& style) {
  if (trace.stops) {
    return aside(trace.loop ? "The run ends here, and this state stays for ever."
                            : "The run ends here: no step is possible.",
                 style);
  }
  if (!trace.loop || !trace.loop_step) {
    return {};
  }
  const std::size_t last = trace.steps.size();
  const std::string repeated = *trace.loop + 1 == last
                                   ? fmt::format("step {} repeats", last)
                                   : fmt::format("steps {} to {} repeat", *trace.loop + 1, last);
  return step_text(*trace.loop_step, std::to_string(last), false, style) +
         aside(fmt::format("This is the state of {} again, so {} for ever.",
                           position_name(*trace.loop), repeated),
               style);
}

/// The steps of a trace from position `first` on.
std::string steps_text(const Trace& trace, std::size_t first, const TextStyle& style) {
  const std::size_t count = trace.steps.size();
  const bool whole = style.verbose || count - first <= most_steps_in_story + 1;
  const std::size_t gap_begin = whole ? count : first + most_steps_in_story / 2;
  const std::size_t gap_end = whole ? count : count - most_steps_in_story / 2;
  std::string text;
  for (std::size_t i = first; i < count; ++i) {
    if (i < gap_begin || i >= gap_end) {
      text += step_text(trace.steps[i], i == 0 ? "start" : std::to_string(i), i == 0, style);
    } else if (i == gap_begin) {
      text += in_margin("", {left_out(gap_end - gap_begin, "step", style)}, style);
    }
    if (trace.loop == i && !trace.stops) {
      text += aside("What follows repeats for ever:", style);
    }
  }
  return text + ending_text(trace, style);
}

std::string run_name(std::size_t index) {
  return fmt::format("run {}", index + 1);
}

std::string difference_text(const Change& change, std::size_t own, std::size_t other) {
  const std::string fact = printable(fact_text(change.fact));
  if (change.kind == Change::Kind::Changed) {
    return fmt::format("{} in {}, but {} in {}", fact, run_name(own), printable(change.before),
                       run_name(other));
  }
  return fmt::format("{} only in {}", fact,
                     run_name(change.kind == Change::Kind::Added ? own : other));
}

std::string link_text(const TraceLink& link, std::size_t own, const TextStyle& style) {
  const std::string here = fmt::format("{} of {}", position_name(link.own_position), run_name(own));
  const std::string there =
      fmt::format("{} of {}", position_name(link.position), run_name(link.path));
  if (link.unrelated) {
    return aside(fmt::format("What matters for {} is that {} can be reached.", there, here), style);
  }
  if (link.agents.empty()) {
    return aside(fmt::format("The state at {} is the one at {}.", here, there), style);
  }
  Lines differences;
  for (const Change& change : link.differences) {
    differences.push_back(difference_text(change, own, link.path));
  }
  abridge(differences, most_lines_in_step, "difference", style);
  return aside(fmt::format("{}{} cannot tell {} from {}{}", listed(link.agents),
                           link.agents.size() > 1 ? ", even together," : "", here, there,
                           differences.empty() ? "." : ", although:"),
               style) +
         in_margin("", differences, style);
}

/// How many first states a trace shares with the one that it hangs from, up to the link.
std::size_t shared_states(const Trace& trace, const Explanation& explanation) {
  if (!trace.link) {
    return 0;
  }
  const std::vector<TraceStep>& earlier = explanation.traces[trace.link->path].steps;
  const std::size_t most = std::min(
      {trace.link->own_position + 1, earlier.size(), trace.loop.value_or(trace.steps.size())});
  std::size_t count = 0;
  while (count < most && trace.steps[count].state == earlier[count].state) {
    ++count;
  }
  return count;
}

std::string numbered_trace_text(const Explanation& explanation, std::size_t index,
                                const TextStyle& style) {
  const Trace& trace = explanation.traces[index];
  std::string text =
      fmt::format("  {}", paint(fmt::format("Run {}", index + 1), Ink::Strong, style));
  text += trace.note.empty() ? "\n" : fmt::format(": {}\n", printable(trace.note));
  const std::size_t shared = shared_states(trace, explanation);
  if (shared > 0) {
    const std::string other = run_name(trace.link->path);
    text +=
        aside(shared == 1 ? fmt::format("It starts as {} does.", other)
                          : fmt::format("It is the same as {} up to step {}.", other, shared - 1),
              style);
  }
  text += steps_text(trace, shared, style);
  const bool link_is_plain = trace.link && trace.link->agents.empty() && !trace.link->unrelated &&
                             shared == trace.link->own_position + 1;
  return trace.link && !link_is_plain ? text + link_text(*trace.link, index, style) : text;
}

}  // namespace

std::string fact_text(const Fact& fact) {
  if (fact.group.empty()) {
    return fact.owner.empty() ? name_and_value(fact)
                              : fmt::format("{}.{}", fact.owner, name_and_value(fact));
  }
  return fmt::format("{}: {}", fact_heading(fact), name_and_value(fact));
}

std::string deeds_text(const std::vector<Deed>& deeds) {
  Lines parts;
  for (const Deed& deed : deeds) {
    parts.push_back(with_actor(deed.actor, deed.text));
  }
  return joined(parts, "; ");
}

std::string step_text(const TraceStep& step, std::string_view label, bool is_first,
                      const TextStyle& style) {
  Lines lines;
  for (const std::string& line : step.native_lines) {
    lines.push_back(printable(line));
  }
  if (lines.empty()) {
    lines = event_lines(step, is_first, style);
  }
  abridge(lines, most_lines_in_step, "line", style);
  for (const std::string& line : step.output) {
    lines.push_back(fmt::format("  prints: {}", paint(printable(line), Ink::Strong, style)));
  }
  if (lines.empty()) {
    lines.push_back(paint(is_first ? "(nothing to show)" : "(nothing changes)", Ink::Faint, style));
  }
  return in_margin(label, lines, style);
}

std::string trace_text(const Trace& trace, const TextStyle& style) {
  const std::string note = trace.note.empty() ? "" : aside(trace.note, style);
  return note + steps_text(trace, 0, style);
}

std::string explanation_text(const Explanation& explanation, const TextStyle& style) {
  std::string text;
  for (std::size_t i = 0; i < explanation.traces.size(); ++i) {
    text += explanation.traces.size() == 1 ? trace_text(explanation.traces[i], style)
                                           : numbered_trace_text(explanation, i, style);
  }
  if (!explanation.strategy.empty()) {
    Lines rules;
    for (const std::string& rule : explanation.strategy) {
      rules.push_back(printable(rule));
    }
    abridge(rules, most_rules_shown, "rule", style);
    text += fmt::format("  {}\n    {}\n", paint("The way to choose:", Ink::Strong, style),
                        joined(rules, "\n    "));
  }
  return text;
}

}  // namespace doxa
