#include "doxa/evidence/trace_builder.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "doxa/base/vectors.hpp"
#include "doxa/evidence/data/report.hpp"

namespace doxa {
namespace {

using FactKey = std::tuple<std::string_view, std::string_view, std::string_view>;

FactKey key_of(const Fact& fact) {
  return {fact.owner, fact.group, fact.name};
}

/// Those of `facts` that `others` lacks. A fact may occur more than once.
std::vector<const Fact*> facts_missing_from(const std::vector<Fact>& others,
                                            const std::vector<Fact>& facts) {
  std::map<std::pair<FactKey, std::string_view>, std::size_t> available;
  for (const Fact& fact : others) {
    ++available[{key_of(fact), fact.value}];
  }
  std::vector<const Fact*> missing;
  for (const Fact& fact : facts) {
    if (std::size_t& count = available[{key_of(fact), fact.value}]; count > 0) {
      --count;
    } else {
      missing.push_back(&fact);
    }
  }
  return missing;
}

/// The usual case of a fixed list of variables, which needs no matching.
std::vector<Change> changed_values(const std::vector<Fact>& before,
                                   const std::vector<Fact>& after) {
  std::vector<Change> changes;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (before[i].value != after[i].value) {
      changes.push_back({Change::Kind::Changed, after[i], before[i].value});
    }
  }
  return changes;
}

bool has_deed(const std::vector<Deed>& deeds, const Deed& deed) {
  return std::ranges::any_of(deeds, [&](const Deed& other) {
    return other.actor == deed.actor && other.text == deed.text &&
           other.location.line() == deed.location.line();
  });
}

std::vector<TraceDeed> placed(std::vector<Deed> deeds) {
  std::vector<TraceDeed> told;
  told.reserve(deeds.size());
  for (Deed& deed : deeds) {
    told.push_back(
        {std::move(deed.actor), std::move(deed.text), place_of(deed.location), deed.names_line});
  }
  return told;
}

}  // namespace

std::vector<Change> changes_between(const std::vector<Fact>& before,
                                    const std::vector<Fact>& after) {
  if (std::ranges::equal(before, after, {}, key_of, key_of)) {
    return changed_values(before, after);
  }
  std::vector<const Fact*> gone = facts_missing_from(after, before);
  std::multimap<FactKey, std::size_t> gone_by_key;
  for (std::size_t i = 0; i < gone.size(); ++i) {
    gone_by_key.emplace(key_of(*gone[i]), i);
  }
  std::vector<Change> present;
  for (const Fact* fact : facts_missing_from(before, after)) {
    const auto old = gone_by_key.find(key_of(*fact));
    if (old == gone_by_key.end()) {
      present.push_back({Change::Kind::Added, *fact});
      continue;
    }
    present.push_back({Change::Kind::Changed, *fact, gone[old->second]->value});
    gone[old->second] = nullptr;
    gone_by_key.erase(old);
  }
  std::vector<Change> changes;
  for (const Fact* fact : gone) {
    if (fact != nullptr) {
      changes.push_back({Change::Kind::Removed, *fact});
    }
  }
  changes.insert(changes.end(), present.begin(), present.end());
  return changes;
}

TraceBuilder::TraceBuilder(const StateSpace& space, Narrator& narrator, bool saves_states)
    : space_(space), narrator_(narrator), saves_states_(saves_states) {}

TraceStep TraceBuilder::told(StepStory story, const State& state, std::vector<Change> changes) {
  TraceStep step;
  step.state = saves_states_ ? narrator_.save(state.data()) : "";
  step.deeds = placed(std::move(story.deeds));
  step.messages = std::move(story.messages);
  step.output = std::move(story.output);
  step.native_lines = std::move(story.native_lines);
  step.changes = std::move(changes);
  return step;
}

std::vector<Change> TraceBuilder::changes(const State& from, const State& to) {
  const auto [before, after] = narrator_.describe_change(from.data(), to.data());
  return changes_between(before, after);
}

TraceStep TraceBuilder::start(const State& state) {
  state_ = state;
  setbacks_.clear();
  std::vector<Change> everything;
  for (Fact& fact : narrator_.describe(state.data())) {
    everything.push_back({Change::Kind::Added, std::move(fact)});
  }
  return told(narrator_.describe_start(state.data()), state, std::move(everything));
}

TraceStep TraceBuilder::preview(const State& next) {
  return step_between(state_, next);
}

TraceStep TraceBuilder::step_between(const State& from, const State& to) {
  return told(narrator_.describe_step(from.data(), to.data()), to, changes(from, to));
}

TraceStep TraceBuilder::advance(const State& next) {
  StepStory story = narrator_.describe_step(state_.data(), next.data());
  for (const Deed& deed : story.deeds) {
    if (deed.is_setback && !has_deed(setbacks_, deed)) {
      setbacks_.push_back(deed);
    }
  }
  TraceStep step = told(std::move(story), next, changes(state_, next));
  state_ = next;
  return step;
}

std::vector<TraceDeed> TraceBuilder::explain_stop() {
  std::vector<Deed> reasons = setbacks_;
  append_all(reasons, narrator_.describe_stop(state_.data()));
  return placed(std::move(reasons));
}

std::vector<TraceDeed> TraceBuilder::explain_loop(std::span<const State> loop) {
  std::vector<Deed> waits = narrator_.describe_waits(loop.front().data());
  for (std::size_t i = 1; i < loop.size() && !waits.empty(); ++i) {
    const std::vector<Deed> here = narrator_.describe_waits(loop[i].data());
    std::erase_if(waits, [&](const Deed& wait) { return !has_deed(here, wait); });
  }
  waits.insert(waits.begin(), setbacks_.begin(), setbacks_.end());
  return placed(std::move(waits));
}

Trace TraceBuilder::tell(const Path& path) {
  Trace trace;
  trace.loop = path.loop;
  trace.note = path.note;
  trace.states = path.states;
  trace.stops = narrator_.stepper().is_stop(path.states.back().data());
  trace.steps.push_back(start(path.states.front()));
  for (std::size_t i = 1; i < path.states.size(); ++i) {
    if (trace.stops && state_ == path.states.back()) {
      // A stop that repeats is no step of the model, so there is nothing to describe.
      trace.steps.push_back({trace.steps.back().state});
    } else {
      trace.steps.push_back(advance(path.states[i]));
    }
  }
  if (trace.stops) {
    trace.stuck = explain_stop();
  } else if (path.loop) {
    trace.loop_step = preview(path.states[*path.loop]);
    trace.stuck = explain_loop(std::span(path.states).subspan(*path.loop));
  }
  return trace;
}

TraceLink TraceBuilder::tell_link(const Evidence& evidence, const Path& path) {
  const Path::Link& link = *path.link;
  TraceLink told{link.path, link.position, link.own_position, {}, link.unrelated};
  const std::vector<std::string> names = space_.agents();
  for (const AgentId agent : link.agents) {
    told.agents.push_back(names.at(agent));
  }
  const std::vector<State>& earlier = evidence.paths[link.path].states;
  told.shared = std::ranges::mismatch(earlier, path.states).in1 - earlier.begin();
  told.differences = changes(earlier[link.position], path.states[link.own_position]);
  return told;
}

Explanation TraceBuilder::tell(const Evidence& evidence) {
  Explanation explanation{.omits = evidence.omits};
  for (const Path& path : evidence.paths) {
    if (path.is_support) {
      Trace& saved = explanation.support.emplace_back(Trace{.loop = path.loop});
      for (std::size_t i = 0; saves_states_ && i < path.states.size(); ++i) {
        saved.steps.push_back({narrator_.save(path.states[i].data())});
      }
      continue;
    }
    explanation.traces.push_back(tell(path));
    if (path.link) {
      explanation.traces.back().link = tell_link(evidence, path);
    }
  }
  return explanation;
}

}  // namespace doxa
