#include "doxa/lang/bdi/agentspeak/actions/replacement.hpp"

#include <fmt/core.h>

#include <optional>

#include "doxa/java/machine.hpp"
#include "doxa/java/natives/pattern.hpp"
#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

using java::natives::Pattern;

/// A pattern without operators needs no matcher, whatever its length and its characters.
std::string with_text_replaced(const std::string& whole, const std::string& pattern,
                               const std::string& replacement) {
  std::string out;
  std::size_t done = 0;
  for (std::size_t at = whole.find(pattern);
       at != std::string::npos && out.size() <= Terms::max_size; at = whole.find(pattern, done)) {
    out.append(whole, done, at - done).append(expanded(replacement, {pattern}));
    done = at + pattern.size();
  }
  return out.append(whole, done);
}

std::string with_matches_replaced(std::u16string_view text, const Pattern& pattern,
                                  const std::string& replacement) {
  const auto piece = [&](std::int32_t from, std::int32_t to) {
    return from < 0 ? std::string()
                    : utf8_of(text.substr(static_cast<std::size_t>(from),
                                          static_cast<std::size_t>(to - from)));
  };
  std::string out;
  std::int32_t done = 0;
  for (std::size_t from = 0; from <= text.size() && out.size() <= Terms::max_size;) {
    const std::vector<std::int32_t> bounds = pattern.search(text, from, false);
    if (bounds.empty()) {
      break;
    }
    std::vector<std::string> groups;
    for (std::size_t at = 0; at < bounds.size(); at += 2) {
      groups.push_back(piece(bounds[at], bounds[at + 1]));
    }
    out += piece(done, bounds[0]) + expanded(replacement, groups);
    done = bounds[1];
    from = static_cast<std::size_t>(done) + (bounds[0] == done ? 1 : 0);
  }
  return out + piece(done, static_cast<std::int32_t>(text.size()));
}

}  // namespace

std::string expanded(std::string_view replacement, const std::vector<std::string>& groups) {
  const auto digit_at = [&](std::size_t at) {
    const bool is_digit =
        at < replacement.size() && replacement[at] >= '0' && replacement[at] <= '9';
    return is_digit ? static_cast<std::size_t>(replacement[at] - '0') : groups.size();
  };
  std::string out;
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    if (replacement[at] == '$') {
      std::size_t group = digit_at(++at);
      Call::expect(group < groups.size());
      // A further digit belongs to the number only if that many groups exist.
      while (group * 10 + digit_at(at + 1) < groups.size()) {
        group = group * 10 + digit_at(++at);
      }
      out += groups[group];
      continue;
    }
    at += replacement[at] == '\\' ? 1 : 0;
    Call::expect(at < replacement.size());
    out += replacement[at];
  }
  return out;
}

std::string replaced(const std::string& whole, const std::string& pattern,
                     const std::string& replacement) {
  if (!pattern.empty() && pattern.find_first_of("\\^$.|?*+()[{") == std::string::npos) {
    return with_text_replaced(whole, pattern, replacement);
  }
  const std::u16string source = utf16_of(pattern);
  const std::optional<Pattern> read = Pattern::read(source);
  if (!read) {
    Call::expect(!Pattern::is_malformed(source));
    throw Fault::cutoff(
        fmt::format(R"(doxa does not support the regular expression "{}")", pattern));
  }
  try {
    return with_matches_replaced(utf16_of(whole), *read, replacement);
  } catch (const java::Unsupported& what) {
    throw Fault::cutoff(fmt::format("doxa does not support {}", what.what()));
  }
}

}  // namespace doxa::bdi::agentspeak
