#include "doxa/java/natives/pattern.hpp"

#include <algorithm>
#include <array>
#include <iterator>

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

  explicit Reader(std::u16string_view source) : source_(unquoted(source)), rest_(source_) {}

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
  static constexpr std::u16string_view hexadecimal_digits = u"0123456789abcdefABCDEF";

  struct Piece {
    std::vector<Step> steps;
    bool can_be_empty = true;
    std::int32_t width = 0;  ///< Of all that it matches, or else `unbounded`.

    std::int32_t size() const { return static_cast<std::int32_t>(steps.size()); }
    void add(const Piece& next) {
      steps.insert(steps.end(), next.steps.begin(), next.steps.end());
      can_be_empty = can_be_empty && next.can_be_empty;
      width = width == unbounded || next.width == unbounded ? unbounded : width + next.width;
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

  /// With each character between \Q and \E written as its code.
  static std::u16string unquoted(std::u16string_view source) {
    std::u16string plain;
    for (bool is_quoted = false; !source.empty();) {
      const std::size_t taken = source.starts_with(is_quoted ? u"\\E" : u"\\") ? 2 : 1;
      if (source.starts_with(is_quoted ? u"\\E" : u"\\Q")) {
        is_quoted = !is_quoted;
      } else if (is_quoted) {
        plain += u"\\u";
        for (int shift = 12; shift >= 0; shift -= 4) {
          plain += hexadecimal_digits[source.front() >> shift & 15];
        }
      } else {
        plain += source.substr(0, taken);
      }
      source.remove_prefix(std::min(taken, source.size()));
    }
    return plain;
  }

  bool has_flag(char16_t letter) const { return flags_.find(letter) != std::u16string::npos; }

  Characters in_both_cases_if_asked(Characters characters) const {
    for (char16_t upper = u'A'; upper <= u'Z' && has_flag(u'i'); ++upper) {
      const auto lower = static_cast<char16_t>(upper - u'A' + u'a');
      if (characters.has(upper) != characters.has(lower)) {
        characters = characters | only(upper) | only(lower);
      }
    }
    return characters;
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
    either.width = first.width == second.width ? first.width : unbounded;
    return either;
  }

  Piece repetition() {
    const std::int32_t groups_before = pattern_.groups_;
    const bool captures = rest_.starts_with(u'(') && (!rest_.starts_with(u"(?") || names_group(1));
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
    const bool is_optional = least == 0 && most == 1;
    require(!body.can_be_empty &&
            (is_optional || pattern_.groups_ - groups_before == (captures ? 1 : 0)));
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
    all.width = least == most ? all.width : unbounded;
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
    using enum Step::Kind;
    const bool by_lines = has_flag(u'm');
    for (const auto& [word, kind] :
         std::initializer_list<std::pair<std::u16string_view, Step::Kind>>{
             {u"^", by_lines ? LineStart : Start},
             {u"$", by_lines ? LineEnd : End},
             {u"\\A", Start},
             {u"\\Z", End},
             {u"\\z", VeryEnd},
             {u"\\b", WordEdge},
             {u"\\B", WordEdge}}) {
      if (skip(word)) {
        require(!rest_.starts_with(u'{'));
        pattern_.sees_words_ = pattern_.sees_words_ || kind == WordEdge;
        return {{{.kind = kind, .is_negated = word == u"\\B"}}};
      }
    }
    Step step;
    if (skip(u".")) {
      pattern_.sees_line_ends_ = true;
      step.characters = ~(has_flag(u's') ? Characters() : only(u'\n') | only(u'\r'));
    } else if (skip(u"[")) {
      step.characters = character_class();
    } else {
      if (skip(u"{")) {
        count();
        require(false);  // Java repeats the empty text, or the repetition before.
      }
      expect(rest_.find_first_of(u"*+?") != 0);
      step.characters = in_both_cases_if_asked(character());
    }
    return {{step}, false, 1};
  }

  bool names_group(std::size_t ahead) const {
    const std::u16string_view head = rest_.substr(ahead);
    return head.starts_with(u"?<") && !head.starts_with(u"?<=") && !head.starts_with(u"?<!");
  }

  /// The characters of a name, up to `end`.
  std::u16string name(char16_t end) {
    std::u16string word;
    while (!skip({&end, 1})) {
      word += take();
      require((range(u'a', u'z') | range(u'A', u'Z')).has(word.back()) ||
              (word.size() > 1 && range(u'0', u'9').has(word.back())));
    }
    require(!word.empty());
    return word;
  }

  /// Flags last to the end of the group in which they are set.
  Piece up_to_bracket(const std::u16string& outer_flags) {
    Piece inner = alternatives();
    expect(skip(u")"));
    flags_ = outer_flags;
    return inner;
  }

  /// What follows "(?", but for a name.
  Piece special_group() {
    const std::u16string outer_flags = flags_;
    const bool looks_behind = skip(u"<");
    if (const bool is_negated = skip(u"!"); is_negated || skip(u"=")) {
      const std::int32_t groups_before = pattern_.groups_;
      const Piece inner = up_to_bracket(outer_flags);
      require(pattern_.groups_ == groups_before && (!looks_behind || inner.width != unbounded));
      Piece look{
          {{Step::Kind::Look, inner.size(), looks_behind ? inner.width : 0, {}, is_negated}}};
      look.add({inner.steps});
      return look;
    }
    while (rest_.find_first_of(u"ims") == 0) {
      flags_ += take();
    }
    if (skip(u":")) {
      return up_to_bracket(outer_flags);
    }
    require(skip(u")") && rest_.find_first_of(u"*+?{") != 0);
    return {};
  }

  Piece group() {
    if (names_group(0)) {
      skip(u"?<");
      require(pattern_.names_.emplace(name(u'>'), pattern_.groups_).second);
    } else if (skip(u"?")) {
      return special_group();
    }
    const std::int32_t index = pattern_.groups_++;
    Piece inner = up_to_bracket(std::u16string(flags_));
    inner.steps.insert(inner.steps.begin(), {Step::Kind::Mark, 2 * index});
    inner.steps.push_back({Step::Kind::Mark, 2 * index + 1});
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
    all = in_both_cases_if_asked(all);
    return is_negated ? ~all : all;
  }

  static char16_t sole(const Characters& characters) {
    const std::optional<char16_t> unit = characters.sole();
    if (!unit) {
      throw Refused();
    }
    return *unit;
  }

  char16_t coded(int digits) {
    std::size_t code = 0;
    for (; digits > 0; --digits) {
      const std::size_t digit = hexadecimal_digits.find(take());
      require(digit != std::u16string_view::npos);
      code = 16 * code + (digit < 16 ? digit : digit - 6);
    }
    require((code & 0xf800) != 0xd800);
    return static_cast<char16_t>(code);
  }

  Characters posix_class() {
    static const std::map<std::u16string_view, std::u16string_view> ranges{
        {u"Lower", u"az"},       {u"Upper", u"AZ"},     {u"Alpha", u"azAZ"},
        {u"Digit", u"09"},       {u"Alnum", u"azAZ09"}, {u"XDigit", u"afAF09"},
        {u"Punct", u"!/:@[`{~"}, {u"Blank", u"  \t\t"}, {u"Space", u"  \t\r"},
        {u"Graph", u"!~"},       {u"Print", u" ~"}};
    require(skip(u"{"));
    const auto found = ranges.find(name(u'}'));
    require(found != ranges.end());
    Characters all;
    for (std::size_t at = 0; at < found->second.size(); at += 2) {
      all = all | range(found->second[at], found->second[at + 1]);
    }
    return in_both_cases_if_asked(all);
  }

  Characters character() {
    if (!skip(u"\\")) {
      return only(take());
    }
    const char16_t letter = take();
    if (letter == u'u' || letter == u'x') {
      return only(coded(letter == u'u' ? 4 : 2));
    }
    if (letter == u'p' || letter == u'P') {
      return letter == u'p' ? posix_class() : ~posix_class();
    }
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

  std::u16string source_;
  std::u16string_view rest_;
  std::u16string flags_;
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

std::int32_t Pattern::group_named(std::u16string_view name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? -1 : found->second;
}

}  // namespace doxa::java::natives
