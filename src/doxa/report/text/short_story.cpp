// Going backwards, a step bears on what follows if it is by someone who does, or sends to someone
// who does. The last few steps of the environment and of time bear on everybody.
#include "doxa/report/text/short_story.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/report/text/story.hpp"

namespace doxa {
namespace {

constexpr std::size_t most_steps_to_end = 8;
constexpr std::size_t most_steps_in_part = 5;
constexpr std::size_t most_shared_steps = 3;
constexpr std::size_t most_deeds_in_step = 4;
constexpr std::size_t longest_deed = 110;

using Cast = std::set<std::string>;
using Positions = std::vector<std::size_t>;

void add_actors(const TraceStep& step, Cast& cast) {
  for (const TraceDeed& deed : step.deeds) {
    cast.insert(deed.actor);
  }
}

bool has_actor_in(const TraceStep& step, const Cast& cast) {
  return std::ranges::any_of(step.deeds,
                             [&](const TraceDeed& deed) { return cast.contains(deed.actor); });
}

/// It adds nothing, and is nowhere in the source: a plan ends, say.
bool is_dull(const TraceStep& step) {
  return step.messages.empty() && step.output.empty() &&
         std::ranges::all_of(step.deeds,
                             [](const TraceDeed& deed) { return deed.place.line == 0; }) &&
         std::ranges::all_of(step.changes, [](const Change& change) {
           return change.kind == Change::Kind::Removed && change.fact.group == "goal";
         });
}

/// The steps in [first, end) that bear on the cast at `end`.
Positions steps_bearing_on(const Trace& trace, std::size_t first, std::size_t end, Cast cast) {
  const Cast surroundings = {"time", "environment"};
  // Whoever acts may bear on a step of the environment.
  const bool is_for_all = cast.contains("environment");
  std::size_t shared_steps = 0;
  Positions positions;
  for (std::size_t i = end; i-- > std::max<std::size_t>(first, end > 1 ? 1 : 0);) {
    const TraceStep& step = trace.steps[i];
    const bool writes_to_cast = std::ranges::any_of(
        step.messages, [&](const Message& message) { return cast.contains(message.receiver); });
    const auto is_shared = [&](const TraceDeed& deed) { return surroundings.contains(deed.actor); };
    if (step.deeds.empty()) {
      continue;
    }
    if (std::ranges::all_of(step.deeds, is_shared)) {
      if (shared_steps++ < (is_for_all ? 2 : 1) * most_shared_steps) {
        positions.push_back(i);
      }
    } else if ((!is_dull(step) || i + 1 == end) &&
               (is_for_all || writes_to_cast || has_actor_in(step, cast))) {
      add_actors(step, cast);
      positions.push_back(i);
    }
  }
  std::ranges::reverse(positions);
  return positions;
}

std::string clipped(std::string text) {
  if (text.size() > longest_deed) {
    const std::size_t gap = text.find_last_of(" ,(", longest_deed);
    text.resize(gap == std::string::npos ? text.size() : gap + 1);
    text += "...";
  }
  return text;
}

std::string brief_step(const TraceStep& step, std::size_t position, const TextStyle& style) {
  std::vector<std::string> lines = transformed(step.deeds, [&](const TraceDeed& deed) {
    const std::string place = deed.place.line == 0 || deed.names_line
                                  ? ""
                                  : fmt::format("  [{}]", short_place(deed.place));
    return printable(clipped(deeds_text({{deed.actor, deed.text}}))) +
           (place.empty() ? "" : paint(place, Ink::Faint, style));
  });
  abridge(lines, most_deeds_in_step, "line", style);
  return in_margin(position == 0 ? "start" : std::to_string(position), lines, style);
}

/// `first` and `end` bound what a verbose style tells.
std::string told_briefly(const Trace& trace, std::size_t first, std::size_t end,
                         const Positions& positions, std::size_t most, const TextStyle& style) {
  std::string text;
  if (style.verbose) {
    for (std::size_t i = first; i < end; ++i) {
      text += step_text(trace.steps[i], i, {style});
    }
    return text;
  }
  const std::size_t skipped = positions.size() > most + 1 ? positions.size() - most : 0;
  text += skipped == 0 ? "" : in_margin("", {paint("...", Ink::Faint, style)}, style);
  for (const std::size_t position : std::span(positions).subspan(skipped)) {
    text += brief_step(trace.steps[position], position, style);
  }
  return text;
}

/// "at" for at(1,2)[source(self)].
std::string_view predicate_in(const Fact& fact) {
  return std::string_view(fact.name).substr(0, fact.name.find_first_of("(["));
}

}  // namespace

std::string short_place(const Place& place) {
  return place.line == 0
             ? ""
             : fmt::format("{}:{}",
                           printable(std::filesystem::path(place.file).filename().string()),
                           place.line);
}

std::string story_of_end(const Trace& trace, const TextStyle& style) {
  Cast cast;
  const std::size_t end = trace.steps.size();
  for (std::size_t i = end; i-- > 0 && cast.empty();) {
    add_actors(trace.steps[i], cast);
  }
  return told_briefly(trace, 0, end, steps_bearing_on(trace, 0, end, cast), most_steps_to_end,
                      style);
}

std::string story_of_wait(const Trace& trace, const std::string& agent, std::size_t start,
                          const TextStyle& style) {
  Positions positions = steps_bearing_on(trace, 0, start + 1, {agent});
  Cast asked;
  for (const Message& message : trace.steps[start].messages) {
    asked.insert(message.receiver);
  }
  const std::size_t end = trace.steps.size();
  const std::size_t most = positions.size() + most_steps_in_part - 1;
  for (std::size_t i = start + 1; i < end && positions.size() < most; ++i) {
    if (has_actor_in(trace.steps[i], asked) && !is_dull(trace.steps[i])) {
      positions.push_back(i);
    }
  }
  return told_briefly(trace, 0, end, positions, most_steps_to_end, style);
}

std::string story_before(const Trace& one, const Trace& other, std::size_t shared,
                         const TextStyle& style) {
  Cast cast;
  for (const Trace* trace : {&one, &other}) {
    if (shared < trace->steps.size()) {
      add_actors(trace->steps[shared], cast);
    }
  }
  shared = std::min(shared, one.steps.size());
  return told_briefly(one, 0, shared, steps_bearing_on(one, 0, shared, cast),
                      most_steps_in_part - 2, style);
}

std::string story_after(const Trace& trace, std::size_t shared,
                        const std::vector<Change>& differences, const TextStyle& style) {
  const std::size_t end = trace.steps.size();
  if (style.verbose || shared >= end) {
    return told_briefly(trace, shared, end, {}, 0, style);
  }
  const auto matters = [&](const Change& change) {
    return std::ranges::any_of(differences, [&](const Change& other) {
      return other.fact.owner == change.fact.owner && other.fact.group == change.fact.group &&
             predicate_in(other.fact) == predicate_in(change.fact);
    });
  };
  std::size_t last = end;
  while (last > shared && std::ranges::none_of(trace.steps[last - 1].changes, matters)) {
    --last;
  }
  Cast cast;
  if (last > shared) {
    add_actors(trace.steps[last - 1], cast);
  } else {
    last = end;
    for (const Change& change : differences) {
      cast.insert(change.fact.owner);
    }
  }
  std::size_t parting = shared;
  while (parting + 1 < last && trace.steps[parting].deeds.empty()) {
    ++parting;
  }
  return brief_step(trace.steps[parting], parting, style) +
         told_briefly(trace, shared, end, steps_bearing_on(trace, parting + 1, last, cast),
                      most_steps_in_part, style);
}

}  // namespace doxa
