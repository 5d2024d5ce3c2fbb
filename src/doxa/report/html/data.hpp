#pragma once

// The page's data is JSON, whose types are declared in ../web/types.d.ts.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "doxa/evidence/data/details.hpp"
#include "doxa/evidence/data/report.hpp"
#include "doxa/report/json_values.hpp"

namespace doxa::html {

/// Long runs repeat few texts, so the data holds their numbers. The empty text is 0.
class StringTable {
 public:
  std::uint32_t number_of(const std::string& text);
  Json take() { return std::move(texts_); }

 private:
  std::unordered_map<std::string, std::uint32_t> numbers_;
  Json texts_ = Json::array({""});
};

/// The lines that the page can show: all of a short file, and of a long one those near a place.
class Excerpts {
 public:
  void include(const Place& place, const Sources& sources);
  Json take() const { return lines_by_file_; }

 private:
  std::set<std::pair<std::string, std::uint32_t>> included_;
  std::map<std::string, std::map<std::uint32_t, std::string>> lines_by_file_;
};

/// What the runs of one page have in common.
struct Shared {
  StringTable strings;
  Excerpts excerpts;
  std::vector<std::string> outlines;  ///< The graphs that wait for a layout.
};

Json run_data(const RunResult& run, const RunDetails& details, const Sources& sources,
              Shared& shared);
Json requirement_data(const RequirementPart& part);
Json trace_data(const Trace& trace, const TraceDetails& details, const Sources& sources,
                Shared& shared);
/// Each state's facts and choices. Also adds the graph's outline.
Json graph_data(const StateGraph& graph, Shared& shared);

}  // namespace doxa::html
