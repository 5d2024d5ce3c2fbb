#pragma once

#include <cstdint>
#include <limits>

#include "doxa/api/check.hpp"
#include "doxa/cli/arguments/flag_parser.hpp"

namespace doxa {

// Each reads a flag's value, or throws InputError.

std::uint64_t whole_number(const GivenFlag& flag, std::uint64_t least,
                           std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
/// "2.5", "90s", "10m" or "1h", in seconds.
double duration_in_seconds(const GivenFlag& flag);
/// "512M" or "1.5GiB", in bytes. Units are powers of 1024.
std::uint64_t size_in_bytes(const GivenFlag& flag);
/// Strictly between 0 and 1.
double proper_fraction(const GivenFlag& flag);
/// One name, or several between commas.
void add_allowances(const GivenFlag& flag, Allowances& allowed);

}  // namespace doxa
