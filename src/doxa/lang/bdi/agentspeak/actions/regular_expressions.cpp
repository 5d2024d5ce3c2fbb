#include "doxa/lang/bdi/agentspeak/actions/regular_expressions.hpp"

#include <cctype>
#include <cmath>
#include <optional>
#include <regex>

#include "doxa/lang/bdi/terms/unicode.hpp"

namespace doxa::bdi::agentspeak {
namespace {

/// The library takes a level of recursion for each character, and backtracks without a limit.
constexpr std::size_t max_matched_length = 500;
constexpr double max_matching_steps = 1e8;

std::wstring wide(std::string_view text) {
  const std::u32string points = code_points_of(text);
  return {points.begin(), points.end()};
}

std::string narrow(const std::wstring& text) {
  return utf8_of(std::u32string(text.begin(), text.end()));
}

/// Accepts the expressions that Java and ECMAScript read alike: characters, escaped punctuation,
/// dots, plain classes, anchors, alternatives and groups. Only one character can be repeated.
class CommonSyntax {
 public:
  /// About how many steps a search of such a text can take; nothing if the pattern is not accepted.
  static std::optional<double> cost(std::string_view pattern, std::size_t length) {
    double steps = static_cast<double>(length) + 1;
    int depth = 0;
    while (!pattern.empty() && depth >= 0) {
      if (std::string_view("()|^$").find(pattern.front()) != std::string_view::npos) {
        depth +=
            static_cast<int>(pattern.front() == '(') - static_cast<int>(pattern.front() == ')');
        steps *= pattern.front() == '|' ? 2 : 1;
        pattern.remove_prefix(1);
      } else if (!skip_character(pattern)) {
        return std::nullopt;
      } else if (skip_repetition(pattern)) {
        steps *= static_cast<double>(length) + 1;
      }
    }
    return depth == 0 ? std::optional(steps) : std::nullopt;
  }

 private:
  static bool skip_character(std::string_view& rest) {
    static const std::regex character(
        R"(\\[!-/:-@\[-`{-~trf]|\[\^?-?([^\[\]\\&^-](-[^\[\]\\&^-])?)+-?\]|[^\[\]\\{}*+?])");
    return skip(rest, character);
  }

  static bool skip_repetition(std::string_view& rest) {
    static const std::regex repetition(R"(([*+?]|\{[0-9]{1,2}(,[0-9]{0,2})?\})\??)");
    return skip(rest, repetition);
  }

  static bool skip(std::string_view& rest, const std::regex& piece) {
    std::cmatch match;
    if (!std::regex_search(rest.begin(), rest.end(), match, piece,
                           std::regex_constants::match_continuous)) {
      return false;
    }
    rest.remove_prefix(static_cast<std::size_t>(match.length()));
    return true;
  }
};

std::string with_text_replaced(const Call& call, const std::string& whole,
                               const std::string& pattern, const std::string& replacement) {
  std::string out;
  std::size_t done = 0;
  for (std::size_t at = whole.find(pattern);
       at != std::string::npos && out.size() <= Terms::max_size; at = whole.find(pattern, done)) {
    out.append(whole, done, at - done).append(expanded(call, replacement, {pattern}));
    done = at + pattern.size();
  }
  return out.append(whole, done);
}

}  // namespace

std::string expanded(const Call& call, std::string_view replacement,
                     const std::vector<std::string>& groups) {
  const auto digit_at = [&](std::size_t at) {
    const bool is_digit =
        at < replacement.size() && std::isdigit(static_cast<unsigned char>(replacement[at])) != 0;
    return is_digit ? static_cast<std::size_t>(replacement[at] - '0') : groups.size();
  };
  std::string out;
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    if (replacement[at] == '$') {
      const std::size_t group = digit_at(++at);
      Call::expect(group < groups.size());
      call.require(groups.size() <= 10, "up to nine groups");
      // A further digit belongs to the number only if that many groups exist.
      const bool is_padded = group == 0 && digit_at(at + 1) < groups.size();
      call.require(!is_padded, "group numbers of one digit");
      out += groups[group];
      continue;
    }
    at += replacement[at] == '\\' ? 1 : 0;
    Call::expect(at < replacement.size());
    out += replacement[at];
  }
  return out;
}

std::string replaced(const Call& call, const std::string& whole, const std::string& pattern,
                     const std::string& replacement) {
  if (!pattern.empty() && pattern.find_first_of("\\^$.|?*+()[{") == std::string::npos) {
    return with_text_replaced(call, whole, pattern, replacement);
  }
  // Java has nothing to repeat here.
  Call::expect(pattern.find_first_of("*+?") != 0);
  const std::wstring text = wide(whole);
  call.require(text.size() <= max_matched_length && pattern.size() <= max_matched_length,
               "a regular expression for up to 500 characters");
  const std::optional<double> cost = CommonSyntax::cost(pattern, text.size());
  call.require(cost && *cost <= max_matching_steps, "simple regular expressions");
  // The two disagree on where a line ends, and Java can stop within a surrogate pair.
  const bool sees_lines = pattern.find_first_of(".$") != std::string::npos;
  call.require((!sees_lines || text.find_first_of(L"\n\r\x85\u2028\u2029") == std::wstring::npos) &&
                   utf16_of(whole).size() == text.size(),
               "such a regular expression for one line of common characters");
  std::wregex expression;
  try {
    expression.assign(wide(pattern));
  } catch (const std::regex_error&) {
    throw Misuse();
  }

  std::string out;
  auto done = text.begin();
  std::wsmatch match;
  for (auto from = text.begin();
       out.size() <= Terms::max_size &&
       std::regex_search(from, text.end(), match, expression,
                         from == text.begin() ? std::regex_constants::match_default
                                              : std::regex_constants::match_prev_avail);
       from = done + (match[0].first == done ? 1 : 0)) {
    const auto groups = transformed(match, [](const auto& group) { return narrow(group.str()); });
    out += narrow({done, match[0].first}) + expanded(call, replacement, groups);
    done = match[0].second;
    if (done == text.end() && match[0].first == done) {
      break;
    }
  }
  return out + narrow({done, text.end()});
}

}  // namespace doxa::bdi::agentspeak
