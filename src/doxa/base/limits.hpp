#pragma once

// The limits on input, which docs/limits.md states. What a search may spend is in budget.hpp.

#include <cstddef>
#include <string_view>

#include "doxa/base/source.hpp"

namespace doxa {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;
/// In one file. This is what bounds the memory of a parser.
inline constexpr std::size_t max_tokens = 8'000'000;
/// Parsers refuse deeper nesting, which bounds every recursion over what they build.
inline constexpr std::size_t max_nesting = 1000;
/// An agent's number must fit a LAbS variable.
inline constexpr std::size_t max_agents = 32'767;
inline constexpr std::size_t max_array_cells = std::size_t{1} << 20;
/// The values of a type whose values are listed one by one.
inline constexpr std::size_t max_domain_values = 1'000'000;
inline constexpr std::size_t max_range_values = std::size_t{1} << 32;
/// Where each of one kind of thing meets each of another, as every agent sees every shared
/// variable.
inline constexpr std::size_t max_pairs = 16'000'000;

/// Throws InputError at `where` if `depth` is past `max_nesting`.
void check_nesting(std::size_t depth, const Location& where);
/// Throws InputError at `where` if `count` is past `limit`. `things` reads "agents in a system".
void check_count(std::size_t count, std::size_t limit, std::string_view things,
                 const Location& where);

}  // namespace doxa
