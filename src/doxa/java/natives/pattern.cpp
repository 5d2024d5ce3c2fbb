#include "doxa/java/natives/pattern.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "doxa/java/machine.hpp"

namespace doxa::java::natives {

bool Pattern::Characters::has(std::int32_t unit) const {
  return (std::ranges::upper_bound(edges_, unit) - edges_.begin()) % 2 == 1;
}

std::optional<char16_t> Pattern::Characters::sole() const {
  return edges_.size() == 2 && edges_[1] == edges_[0] + 1
             ? std::optional(static_cast<char16_t>(edges_[0]))
             : std::nullopt;
}

Pattern::Characters Pattern::Characters::operator|(const Characters& other) const {
  std::vector<std::int32_t> candidates;
  std::ranges::set_union(edges_, other.edges_, std::back_inserter(candidates));
  Characters both;
  for (const std::int32_t unit : candidates) {
    if ((has(unit) || other.has(unit)) != (both.edges_.size() % 2 == 1)) {
      both.edges_.push_back(unit);
    }
  }
  return both;
}

Pattern::Characters Pattern::Characters::operator~() const {
  Characters rest;
  std::ranges::set_symmetric_difference(edges_, std::array{0}, std::back_inserter(rest.edges_));
  return rest;
}

class Pattern::Reader {
 public:
  struct Refused {
    bool is_malformed = false;
  };

  explicit Reader(std::u16string_view source) : rest_(source) {}

  Pattern read() && {
    require(rest_.size() <= max_length);
    pattern_.steps_ = alternatives().steps;
    expect(rest_.empty());
    return std::move(pattern_);
  }

 private:
  static constexpr std::size_t max_length = 500;
  static constexpr std::size_t max_steps = 5000;
  static constexpr std::int32_t unbounded = -1;

  struct Piece {
    std::vector<Step> steps;
    bool can_be_empty = true;

    std::int32_t size() const { return static_cast<std::int32_t>(steps.size()); }
    void add(const Piece& next) {
      steps.insert(steps.end(), next.steps.begin(), next.steps.end());
      can_be_empty = can_be_empty && next.can_be_empty;
      require(steps.size() <= max_steps);
    }
  };

  static void require(bool condition) {
    if (!condition) {
      throw Refused();
    }
  }

  /// For what Java itself requires.
  static void expect(bool condition) {
    if (!condition) {
      throw Refused{true};
    }
  }

  static Characters range(char16_t first, char16_t last) { return {first, last}; }

  static Characters only(char16_t unit) { return range(unit, unit); }

  bool skip(std::u16string_view word) {
    const bool is_there = rest_.starts_with(word);
    rest_.remove_prefix(is_there ? word.size() : 0);
    return is_there;
  }

  char16_t take() {
    expect(!rest_.empty());
    require((rest_.front() & 0xf800) != 0xd800);
    const char16_t unit = rest_.front();
    rest_.remove_prefix(1);
    return unit;
  }

  Piece alternatives() {
    Piece first;
    while (!rest_.empty() && rest_.front() != u'|' && rest_.front() != u')') {
      first.add(repetition());
    }
    if (!skip(u"|")) {
      return first;
    }
    const Piece second = alternatives();
    Piece either{{{Step::Kind::Fork, 1, first.size() + 2}}};
    either.add(first);
    either.steps.push_back({Step::Kind::Jump, second.size() + 1});
    either.add(second);
    either.can_be_empty = first.can_be_empty || second.can_be_empty;
    return either;
  }

  Piece repetition() {
    const std::int32_t groups_before = pattern_.groups_;
    const bool captures = rest_.starts_with(u'(') && !rest_.starts_with(u"(?");
    Piece body = atom();
    std::int32_t least = 0;
    std::int32_t most = unbounded;
    if (skip(u"+")) {
      least = 1;
    } else if (skip(u"?")) {
      most = 1;
    } else if (skip(u"{")) {
      least = count();
      most = !skip(u",") ? least : rest_.starts_with(u'}') ? unbounded : count();
      expect(skip(u"}") && (most == unbounded || most >= least));
    } else if (!skip(u"*")) {
      return body;
    }
    require(!body.can_be_empty && pattern_.groups_ - groups_before == (captures ? 1 : 0));
    require(!rest_.starts_with(u'+'));  // It is possessive.
    return repeated(body, least, most, skip(u"?"));
  }

  static Piece repeated(const Piece& body, std::int32_t least, std::int32_t most, bool is_lazy) {
    Piece all;
    for (std::int32_t done = 0; done < least; ++done) {
      all.add(body);
    }
    const auto add_optional = [&](std::int32_t beyond) {
      all.steps.push_back({Step::Kind::Fork, is_lazy ? beyond : 1, is_lazy ? 1 : beyond});
      all.add(body);
    };
    if (most == unbounded) {
      add_optional(body.size() + 2);
      all.steps.push_back({Step::Kind::Jump, -body.size() - 1});
    }
    for (std::int32_t left = most - least; left > 0; --left) {
      add_optional(left * (body.size() + 1));
    }
    all.can_be_empty = least == 0;
    return all;
  }

  std::int32_t count() {
    const std::size_t digits = rest_.find_first_not_of(u"0123456789");
    expect(digits >= 1 && digits != std::u16string_view::npos);
    require(digits <= 3);
    std::int32_t value = 0;
    for (std::size_t at = 0; at < digits; ++at) {
      value = value * 10 + (take() - u'0');
    }
    return value;
  }

  Piece atom() {
    if (skip(u"(")) {
      return group();
    }
    if (skip(u"^")) {
      return {{{Step::Kind::Start}}};
    }
    if (skip(u"$")) {
      return {{{Step::Kind::End}}};
    }
    Step step;
    if (skip(u".")) {
      pattern_.sees_line_ends_ = true;
      step.characters = ~(only(u'\n') | only(u'\r'));
    } else if (skip(u"[")) {
      step.characters = character_class();
    } else {
      if (skip(u"{")) {
        count();
        require(false);  // Java repeats the empty text, or the repetition before.
      }
      expect(rest_.find_first_of(u"*+?") != 0);
      step.characters = character();
    }
    return {{step}, false};
  }

  Piece group() {
    const bool captures = !skip(u"?:");
    require(!captures || !rest_.starts_with(u'?'));
    const std::int32_t index = captures ? pattern_.groups_++ : 0;
    Piece inner = alternatives();
    expect(skip(u")"));
    if (captures) {
      inner.steps.insert(inner.steps.begin(), {Step::Kind::Mark, 2 * index});
      inner.steps.push_back({Step::Kind::Mark, 2 * index + 1});
    }
    return inner;
  }

  Characters character_class() {
    const bool is_negated = skip(u"^");
    Characters all;
    do {
      require(rest_.find_first_of(u"[]") != 0 && !rest_.starts_with(u"&&"));
      const Characters first = character();
      if (!rest_.starts_with(u"-]") && skip(u"-")) {
        require(rest_.find_first_of(u"[&") != 0);
        const char16_t low = sole(first);
        const char16_t high = sole(character());
        expect(low <= high);
        all = all | range(low, high);
      }
      all = all | first;
    } while (!skip(u"]"));
    return is_negated ? ~all : all;
  }

  static char16_t sole(const Characters& characters) {
    const std::optional<char16_t> unit = characters.sole();
    if (!unit) {
      throw Refused();
    }
    return *unit;
  }

  Characters character() {
    if (!skip(u"\\")) {
      return only(take());
    }
    const char16_t letter = take();
    const Characters digits = range(u'0', u'9');
    const Characters alphanumerics = digits | range(u'a', u'z') | range(u'A', u'Z');
    if (const std::size_t at = std::u16string_view(u"tnfr").find(letter); at < 4) {
      return only(u"\t\n\f\r"[at]);
    }
    if (const std::size_t at = std::u16string_view(u"dswDSW").find(letter); at < 6) {
      const Characters named = at % 3 == 0   ? digits
                               : at % 3 == 1 ? range(u'\t', u'\r') | only(u' ')
                                             : alphanumerics | only(u'_');
      return at < 3 ? named : ~named;
    }
    require(!alphanumerics.has(letter));
    return only(letter);
  }

  std::u16string_view rest_;
  Pattern pattern_;
};

std::optional<Pattern> Pattern::read(std::u16string_view source) {
  try {
    return Reader(source).read();
  } catch (const Reader::Refused&) {
    return std::nullopt;
  }
}

bool Pattern::is_malformed(std::u16string_view source) {
  try {
    Reader(source).read();
    return false;
  } catch (const Reader::Refused& refused) {
    return refused.is_malformed;
  }
}

std::vector<std::int32_t> Pattern::search(std::u16string_view text, std::size_t from,
                                          bool is_whole) const {
  if (std::ranges::any_of(text, [&](char16_t unit) {
        const bool ends_line = unit == 0x85 || unit == 0x2028 || unit == 0x2029;
        return (unit & 0xf800) == 0xd800 || (ends_line && sees_line_ends_);
      })) {
    throw Unsupported("a regular expression on a text with surrogates or rare line ends");
  }
  struct Attempt {
    std::int32_t step = 0;
    std::int32_t at = 0;
    std::vector<std::int32_t> bounds;
  };
  const auto length = static_cast<std::int32_t>(text.size());
  // $ also matches before a line end that ends the text, but not within "\r\n".
  const auto is_at_end = [&](std::int32_t at) {
    const std::u16string_view rest = text.substr(at);
    return rest.empty() || rest == u"\r\n" ||
           (rest.size() == 1 && !text.ends_with(u"\r\n") &&
            rest.find_first_of(u"\n\r\x85\u2028\u2029") == 0);
  };
  std::int64_t budget = 20'000'000;
  std::vector<Attempt> pending;
  // Follows one way through the steps, and leaves the others pending.
  const auto succeeds = [&](Attempt& attempt) {
    while (attempt.step < std::ssize(steps_)) {
      if (--budget < 0) {
        throw Unsupported("a regular expression that backtracks this much");
      }
      const Step& step = steps_[attempt.step++];
      switch (step.kind) {
        case Step::Kind::Character:
          if (attempt.at == length || !step.characters.has(text[attempt.at])) {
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
        case Step::Kind::Start:
        case Step::Kind::End:
          if (step.kind == Step::Kind::Start ? attempt.at != 0 : !is_at_end(attempt.at)) {
            return false;
          }
          break;
      }
    }
    return !is_whole || attempt.at == length;
  };
  for (auto start = static_cast<std::int32_t>(from); start <= (is_whole ? 0 : length); ++start) {
    pending.push_back({0, start, std::vector<std::int32_t>(2 * groups_, -1)});
    while (!pending.empty()) {
      Attempt attempt = std::move(pending.back());
      pending.pop_back();
      if (succeeds(attempt)) {
        attempt.bounds[0] = start;
        attempt.bounds[1] = attempt.at;
        return std::move(attempt.bounds);
      }
    }
  }
  return {};
}

}  // namespace doxa::java::natives
