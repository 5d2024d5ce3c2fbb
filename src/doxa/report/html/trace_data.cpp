// A trace's steps are one flat list of numbers, which ../web/trace.js reads back. Each step is four
// lists, each led by its length: deeds, messages, lines of output, and changes.

#include "doxa/report/html/data.hpp"

namespace doxa::html {

Json trace_data(const Trace& trace, const TraceDetails& details, const Sources& sources,
                Shared& shared) {
  std::vector<std::uint32_t> numbers;
  const auto add_texts = [&](const auto&... texts) {
    (numbers.push_back(shared.strings.number_of(texts)), ...);
  };
  for (std::size_t i = 0; i < trace.steps.size() + (trace.loop_step ? 1 : 0); ++i) {
    const TraceStep& step = i < trace.steps.size() ? trace.steps[i] : *trace.loop_step;
    numbers.push_back(step.deeds.size());
    for (const TraceDeed& deed : step.deeds) {
      add_texts(deed.actor, deed.text, deed.place.file);
      numbers.push_back(deed.place.line);
      shared.excerpts.include(deed.place, sources);
    }
    numbers.push_back(step.messages.size());
    for (const Message& message : step.messages) {
      add_texts(message.sender, message.receiver, message.content);
    }
    numbers.push_back(step.output.size());
    std::ranges::for_each(step.output, add_texts);
    const std::vector<Change>& changes =
        details.changes.empty() ? step.changes : details.changes[i];
    numbers.push_back(changes.size());
    for (const auto& [kind, fact, before] : changes) {
      numbers.push_back(static_cast<std::uint32_t>(kind));
      add_texts(fact.owner, fact.group, fact.name, fact.value, before);
    }
  }

  Json data = Json::object();
  data["length"] = trace.steps.size();
  data["loop"] = trace.loop ? Json(*trace.loop) : Json();
  data["stops"] = trace.stops;
  data["stuck"] = Json::array();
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
  data["steps"] = numbers;
  data["nodes"] = details.nodes;
  return data;
}

}  // namespace doxa::html
