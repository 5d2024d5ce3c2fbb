// A trace's steps are one flat list of numbers, which ../web/trace.js reads back. Each step is four
// lists, each led by its length: deeds, messages, lines of output, and changes.

#include "doxa/report/html/trace_data.hpp"

#include "doxa/evidence/trace_builder.hpp"

namespace doxa::html {

void TraceWriter::add_texts(std::initializer_list<const std::string*> texts) {
  for (const std::string* text : texts) {
    numbers_.push_back(strings_.number_of(*text));
  }
}

void TraceWriter::add_story(const TraceStep& step) {
  numbers_.push_back(step.deeds.size());
  for (const TraceDeed& deed : step.deeds) {
    add_texts({&deed.actor, &deed.text, &deed.place.file});
    numbers_.push_back(deed.place.line);
    excerpts_.include(deed.place, sources_);
  }
  numbers_.push_back(step.messages.size());
  for (const Message& message : step.messages) {
    add_texts({&message.sender, &message.receiver, &message.content});
  }
  numbers_.push_back(step.output.size());
  for (const std::string& line : step.output) {
    add_texts({&line});
  }
}

void TraceWriter::add_changes(const std::vector<Change>& changes) {
  numbers_.push_back(changes.size());
  for (const auto& [kind, fact, before] : changes) {
    numbers_.push_back(static_cast<std::uint32_t>(kind));
    add_texts({&fact.owner, &fact.group, &fact.name, &fact.value, &before});
  }
}

Data TraceWriter::write(const Trace& trace, Stepper* stepper) {
  numbers_.clear();
  std::vector<Fact> facts;
  const auto add_step = [&](const TraceStep& step, std::size_t position) {
    add_story(step);
    if (stepper == nullptr) {
      add_changes(step.changes);
      return;
    }
    std::vector<Fact> next = stepper->describe(trace.states[position].data());
    add_changes(changes_between(facts, next));
    facts = std::move(next);
  };
  for (std::size_t i = 0; i < trace.steps.size(); ++i) {
    add_step(trace.steps[i], i);
  }
  if (trace.loop && trace.loop_step) {
    add_step(*trace.loop_step, *trace.loop);
  }

  Data data = Data::object();
  data["length"] = trace.steps.size();
  data["loop"] = trace.loop ? Data(*trace.loop) : Data();
  data["stops"] = trace.stops;
  data["stuck"] = Data::array();
  for (const TraceDeed& deed : trace.stuck) {
    data["stuck"].push_back({{"actor", deed.actor},
                             {"text", deed.text},
                             {"file", deed.place.file},
                             {"line", deed.place.line}});
  }
  data["note"] = trace.note;
  data["link"] = nullptr;
  if (const std::optional<TraceLink>& link = trace.link) {
    data["link"] = {{"trace", link->path},
                    {"position", link->position},
                    {"ownPosition", link->own_position},
                    {"agents", link->agents},
                    {"unrelated", link->unrelated}};
  }
  data["steps"] = numbers_;
  return data;
}

}  // namespace doxa::html
