#include <algorithm>

#include "doxa/java/machine.hpp"
#include "doxa/java/natives/pattern.hpp"

namespace doxa::java::natives {

class Pattern::Search {
 public:
  struct Attempt {
    std::int32_t step = 0;
    std::int32_t at = 0;
    std::vector<std::int32_t> bounds;
  };

  Search(const std::vector<Step>& steps, std::u16string_view text) : steps_(steps), text_(text) {}

  /// The first way from here to the step `end`.
  std::optional<Attempt> match(Attempt first, std::int32_t end, bool is_whole) {
    std::vector<Attempt> pending{std::move(first)};
    while (!pending.empty()) {
      Attempt attempt = std::move(pending.back());
      pending.pop_back();
      if (follow(attempt, end, pending) && (!is_whole || attempt.at == std::ssize(text_))) {
        return attempt;
      }
    }
    return std::nullopt;
  }

 private:
  /// Follows one way through the steps, and leaves the others pending.
  bool follow(Attempt& attempt, std::int32_t end, std::vector<Attempt>& pending) {
    while (attempt.step < end) {
      if (--budget_ < 0) {
        throw Unsupported("a regular expression that backtracks this much");
      }
      const Step& step = steps_[attempt.step++];
      switch (step.kind) {
        case Step::Kind::Character:
          if (attempt.at == std::ssize(text_) || !step.characters.has(text_[attempt.at])) {
            return false;
          }
          ++attempt.at;
          break;
        case Step::Kind::Fork:
          pending.push_back({attempt.step - 1 + step.second, attempt.at, attempt.bounds});
          [[fallthrough]];
        case Step::Kind::Jump:
          attempt.step += step.first - 1;
          break;
        case Step::Kind::Mark:
          attempt.bounds[step.first] = attempt.at;
          break;
        case Step::Kind::Look: {
          const Attempt look{attempt.step, attempt.at - step.second, {}};
          attempt.step += step.first;
          if ((look.at >= 0 && match(look, attempt.step, false)) == step.is_negated) {
            return false;
          }
          break;
        }
        default:
          if (is_at(step.kind, attempt.at) == step.is_negated) {
            return false;
          }
      }
    }
    return true;
  }

  bool is_at(Step::Kind anchor, std::size_t at) const {
    const std::u16string_view rest = text_.substr(at);
    const char16_t before = at == 0 ? u'\0' : text_[at - 1];
    const char16_t after = rest.empty() ? u'\0' : rest.front();
    const bool is_inside_pair = before == u'\r' && after == u'\n';
    switch (anchor) {
      case Step::Kind::Start:
        return at == 0;
      case Step::Kind::End:
        return rest.empty() || rest == u"\r\n" ||
               (rest.size() == 1 && ends_line(after) && !is_inside_pair);
      case Step::Kind::VeryEnd:
        return rest.empty();
      case Step::Kind::LineStart:
        return !rest.empty() && (at == 0 || (ends_line(before) && !is_inside_pair));
      case Step::Kind::LineEnd:
        return rest.empty() || (ends_line(after) && !is_inside_pair);
      default:
        return is_of_word(before) != is_of_word(after);
    }
  }

  static bool ends_line(char16_t unit) {
    return std::u16string_view(u"\n\r\x85\u2028\u2029").find(unit) != std::u16string_view::npos;
  }

  static bool is_of_word(char16_t unit) {
    return unit == u'_' || (unit >= u'0' && unit <= u'9') || (unit >= u'a' && unit <= u'z') ||
           (unit >= u'A' && unit <= u'Z');
  }

  const std::vector<Step>& steps_;
  std::u16string_view text_;
  std::int64_t budget_ = 20'000'000;
};

std::vector<std::int32_t> Pattern::search(std::u16string_view text, std::size_t from,
                                          bool is_whole) const {
  if (std::ranges::any_of(text, [&](char16_t unit) {
        const bool ends_line = unit == 0x85 || unit == 0x2028 || unit == 0x2029;
        return (unit & 0xf800) == 0xd800 || (ends_line && sees_line_ends_);
      })) {
    throw Unsupported("a regular expression on a text with surrogates or rare line ends");
  }
  if (sees_words_ && std::ranges::any_of(text, [](char16_t unit) { return unit > 127; })) {
    throw Unsupported("a regular expression with \\b on a text beyond ASCII");
  }
  Search search(steps_, text);
  const std::int32_t last = is_whole ? 0 : static_cast<std::int32_t>(text.size());
  for (auto start = static_cast<std::int32_t>(from); start <= last; ++start) {
    if (auto found = search.match({0, start, std::vector<std::int32_t>(2 * groups_, -1)},
                                  static_cast<std::int32_t>(steps_.size()), is_whole)) {
      found->bounds[0] = start;
      found->bounds[1] = found->at;
      return std::move(found->bounds);
    }
  }
  return {};
}

}  // namespace doxa::java::natives
