#include "doxa/report/text/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/report/text/defects.hpp"
#include "doxa/report/text/story.hpp"

namespace doxa {
namespace {

// Without --verbose, longer lists lose their middle.
constexpr std::size_t most_steps_in_story = 200;
constexpr std::size_t most_items_shown = 40;

StoryStyle style_for(const Trace& trace, const TextStyle& style) {
  return {style, style.native_form && !trace.steps.front().native_lines.empty()};
}

/// The number that the story shows for the step that leads to `position`.
std::size_t step_number(std::size_t position, const StoryStyle& style) {
  return style.is_native ? position - 1 : position;
}

std::string position_name(std::size_t position, const StoryStyle& style) {
  return position == 0 ? "the start" : fmt::format("step {}", step_number(position, style));
}

std::string ending_text(const Trace& trace, const StoryStyle& style) {
  if (trace.stops) {
    return stop_text(trace.loop.has_value(), trace.stuck, style);
  }
  if (!trace.loop || !trace.loop_step) {
    return {};
  }
  const std::size_t first = step_number(*trace.loop + 1, style);
  const std::size_t last = step_number(trace.steps.size(), style);
  const std::string repeated = first == last ? fmt::format("step {} repeats", last)
                                             : fmt::format("steps {} to {} repeat", first, last);
  return step_text(*trace.loop_step, trace.steps.size(), style) +
         aside(fmt::format("This is the state of {} again, so {} for ever.",
                           position_name(*trace.loop, style), repeated),
               style) +
         stuck_text(trace.stuck, style);
}

/// The steps of a trace from position `first` on.
std::string steps_text(const Trace& trace, std::size_t first, const StoryStyle& style) {
  const std::size_t count = trace.steps.size();
  const bool whole = style.verbose || count - first <= most_steps_in_story + 1;
  const std::size_t gap_begin = whole ? count : first + most_steps_in_story / 2;
  const std::size_t gap_end = whole ? count : count - most_steps_in_story / 2;
  std::string text;
  for (std::size_t i = first; i < count; ++i) {
    if (i < gap_begin || i >= gap_end) {
      text += step_text(trace.steps[i], i, style);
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

std::string link_text(const TraceLink& link, std::size_t own, const StoryStyle& style) {
  const std::string here =
      fmt::format("{} of {}", position_name(link.own_position, style), run_name(own));
  const std::string there =
      fmt::format("{} of {}", position_name(link.position, style), run_name(link.path));
  if (link.unrelated) {
    return aside(fmt::format("What matters for {} is that {} can be reached.", there, here), style);
  }
  if (link.agents.empty()) {
    return aside(fmt::format("The state at {} is the one at {}.", here, there), style);
  }
  std::vector<std::string> differences = transformed(link.differences, [&](const Change& change) {
    return difference_text(change, own, link.path);
  });
  abridge(differences, most_items_shown, "difference", style);
  return aside(fmt::format("{}{} cannot tell {} from {}{}", listed(link.agents),
                           link.agents.size() > 1 ? ", even together," : "", here, there,
                           differences.empty() ? "." : ", although:"),
               style) +
         in_margin("", differences, style);
}

/// How many first states a trace shares with the one that it hangs from, up to the link.
std::size_t shared_states(const Trace& trace) {
  if (!trace.link) {
    return 0;
  }
  return std::min(
      {trace.link->shared, trace.link->own_position + 1, trace.loop.value_or(trace.steps.size())});
}

std::string numbered_trace_text(const Explanation& explanation, std::size_t index,
                                const StoryStyle& style) {
  const Trace& trace = explanation.traces[index];
  std::string text =
      fmt::format("  {}", paint(fmt::format("Run {}", index + 1), Ink::Strong, style));
  text += trace.note.empty() ? "\n" : fmt::format(": {}\n", printable(trace.note));
  const std::size_t shared = shared_states(trace);
  if (shared > 0) {
    const std::string other = run_name(trace.link->path);
    text += aside(shared == 1 ? fmt::format("It starts as {} does.", other)
                              : fmt::format("It is the same as {} up to {}.", other,
                                            position_name(shared - 1, style)),
                  style);
  }
  text += steps_text(trace, shared, style);
  const bool link_is_plain = trace.link && trace.link->agents.empty() && !trace.link->unrelated &&
                             shared == trace.link->own_position + 1;
  return trace.link && !link_is_plain ? text + link_text(*trace.link, index, style) : text;
}

std::string story_heading(const PropertyResult& result, const std::string& run) {
  const bool holds = result.verdict == Verdict::Holds;
  const std::string name = printable(result.name);
  if (result.verdict == Verdict::Unknown) {
    return fmt::format("What is known of '{}'{}:", name, run);
  }
  if (result.verdict == Verdict::Vacuous) {
    return fmt::format("Why '{}' is true, though vacuously{}:", name, run);
  }
  if (result.quantity) {
    return fmt::format("How '{}' gets its value{}:", name, run);
  }
  if (!result.is_requirement) {
    return fmt::format("Why the answer to '{}' is {}{}:", name, holds ? "yes" : "no", run);
  }
  return fmt::format("Why '{}' {}{}:", name, holds ? "holds" : "is violated", run);
}

}  // namespace

std::string explanation_text(const Explanation& explanation, const TextStyle& style) {
  std::string text;
  for (std::size_t i = 0; i < explanation.traces.size(); ++i) {
    const Trace& trace = explanation.traces[i];
    if (explanation.traces.size() > 1) {
      text += numbered_trace_text(explanation, i, style_for(trace, style));
    } else {
      text += trace.note.empty() ? "" : aside(trace.note, style);
      text += steps_text(trace, 0, style_for(trace, style));
    }
  }
  if (!explanation.strategy.empty()) {
    std::vector<std::string> rules = transformed(explanation.strategy, printable);
    abridge(rules, most_items_shown, "rule", style);
    text += fmt::format("  {}\n    {}\n", paint("The way to choose:", Ink::Strong, style),
                        joined(rules, "\n    "));
    if (explanation.strategy_check >= StrategyCheck::Partial) {
      text += explanation.table && !explanation.table->is_whole
                  ? "  It is cut short, and checked only that far; --strategy gives it whole.\n"
                  : "  It could not be checked in full.\n";
    }
  }
  return text;
}

std::string closing_text(const Explanation& explanation, std::string_view property,
                         const TextStyle& style) {
  if (explanation.traces.size() != 1) {
    return {};
  }
  const Trace& trace = explanation.traces.front();
  if (const StoryStyle story_style = style_for(trace, style); story_style.is_native) {
    return violation_text(property, story_style);
  }
  if (trace.loop || (trace.steps.size() == 1 && !trace.note.empty())) {
    return {};
  }
  return aside(trace.steps.size() == 1 ? "The property is false in this initial state."
                                       : "This is where the property fails.",
               style);
}

std::string Stories::of_results(bool of_violations) {
  const bool tells_all = style_.verbose || run_.results.size() == 1;
  TextStyle style = style_;
  style.deeds_only = !of_violations && !tells_all;
  std::string text;
  for (const PropertyResult& result : run_.results) {
    const bool is_violation = result.is_requirement && result.verdict == Verdict::Violated;
    if (result.check) {
      text += of_violations ? defects_text(result, style_) : "";
    } else if (result.evidence && is_violation == of_violations &&
               (result.is_requirement || tells_all || !result.evidence->strategy.empty())) {
      const std::string closing = result.verdict == Verdict::Violated
                                      ? closing_text(*result.evidence, result.name, style)
                                      : "";
      text += section(story_heading(result, which_run_), fmt::format("'{}'", result.name),
                      explanation_text(*result.evidence, style), closing);
    }
  }
  return text;
}

std::string Stories::of_remarks() {
  std::string text;
  for (const RemarkResult& remark : run_.remarks) {
    if (remark.trace) {
      const std::string name = fmt::format("the {} \"{}\"", to_string(remark.diagnostic.severity),
                                           printable(remark.diagnostic.message));
      text += section(fmt::format("A run to {}{}:", name, which_run_), name,
                      explanation_text({{*remark.trace}}, style_), "");
    }
  }
  return text;
}

std::string Stories::section(const std::string& heading, const std::string& name,
                             const std::string& story, const std::string& closing) {
  if (story.empty()) {
    return {};
  }
  const auto [told, is_new] = name_by_story_.emplace(story, name);
  return fmt::format(
      "\n{}\n{}", paint(heading, Ink::Strong, style_),
      is_new ? story + closing : fmt::format("  The same as for {}.\n", printable(told->second)));
}

}  // namespace doxa
