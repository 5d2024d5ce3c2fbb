#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "doxa/base/scanner.hpp"

namespace doxa::ispl {

/// Distinct names, numbered in the order of their coming. The text must outlive the table.
class Names {
 public:
  /// False if the name is there already.
  bool add(std::string_view name);
  std::optional<std::uint32_t> find(std::string_view name) const;
  /// Throws InputError with "`owner` has no `sort` 'name'", and the nearest name as a hint.
  std::uint32_t require(const Token& name, std::string_view owner, std::string_view sort) const;
  std::string suggest(std::string_view typed) const;

  std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }
  std::string_view operator[](std::size_t index) const { return names_[index]; }
  std::vector<std::string> strings() const { return {names_.begin(), names_.end()}; }

 private:
  std::vector<std::string_view> names_;
  std::unordered_map<std::string_view, std::uint32_t> index_;  ///< Empty while there are few.
};

}  // namespace doxa::ispl
