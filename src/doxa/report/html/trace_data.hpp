#pragma once

#include "doxa/model/state_space.hpp"
#include "doxa/report/html/data.hpp"

namespace doxa::html {

/// Writes the traces of one model.
class TraceWriter {
 public:
  TraceWriter(StringTable& strings, Excerpts& excerpts, const Sources& sources)
      : strings_(strings), excerpts_(excerpts), sources_(sources) {}

  /// With a stepper, each step's changes are worked out anew from the whole states.
  Data write(const Trace& trace, Stepper* stepper);

 private:
  void add_story(const TraceStep& step);
  void add_changes(const std::vector<Change>& changes);
  void add_texts(std::initializer_list<const std::string*> texts);

  StringTable& strings_;
  Excerpts& excerpts_;
  const Sources& sources_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace doxa::html
