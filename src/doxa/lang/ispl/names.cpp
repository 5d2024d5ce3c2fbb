#include "doxa/lang/ispl/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace doxa::ispl {

bool Names::add(std::string_view name) {
  constexpr std::size_t few = 8;
  if (find(name)) {
    return false;
  }
  names_.push_back(name);
  while (names_.size() > few && index_.size() < names_.size()) {
    index_.emplace(names_[index_.size()], index_.size());
  }
  return true;
}

std::optional<std::uint32_t> Names::find(std::string_view name) const {
  if (index_.empty()) {
    const auto found = std::ranges::find(names_, name);
    return found == names_.end() ? std::nullopt
                                 : std::optional<std::uint32_t>(found - names_.begin());
  }
  const auto found = index_.find(name);
  return found == index_.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t Names::require(const Token& name, std::string_view owner,
                             std::string_view sort) const {
  if (const std::optional<std::uint32_t> index = find(name.text)) {
    return *index;
  }
  throw InputError(Diag::UnknownName, name.location,
                   fmt::format("{} has no {} '{}'", owner, sort, name.text), suggest(name.text));
}

std::string Names::suggest(std::string_view typed) const {
  constexpr std::size_t most_compared = 2000;
  return names_.size() > most_compared ? std::string() : did_you_mean(typed, strings());
}

}  // namespace doxa::ispl
