#pragma once

// The page's data is JSON, whose types are declared in ../web/types.d.ts.

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <unordered_map>

#include "doxa/evidence/data/trace.hpp"

namespace doxa::html {

/// Add nothing to a null: ../json_writer.cpp says why.
using Data = nlohmann::ordered_json;

/// Long runs repeat few texts, so the data holds their numbers. The empty text is 0.
class StringTable {
 public:
  std::uint32_t number_of(const std::string& text);
  Data take() { return std::move(texts_); }

 private:
  std::unordered_map<std::string, std::uint32_t> numbers_;
  Data texts_ = Data::array({""});
};

/// The lines that the page can show: all of a short file, and of a long one those near a place.
class Excerpts {
 public:
  void include(const Place& place, const Sources& sources);
  Data take() const { return lines_by_file_; }

 private:
  std::set<std::pair<std::string, std::uint32_t>> included_;
  std::map<std::string, std::map<std::uint32_t, std::string>> lines_by_file_;
};

}  // namespace doxa::html
