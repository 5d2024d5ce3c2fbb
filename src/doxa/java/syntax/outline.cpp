// Most of a library's methods are never reached, so they are not even scanned. This finds where
// each member of a class ends by its brackets alone, which is enough for text that is known to be
// Java.

#include <algorithm>
#include <array>

#include "doxa/java/syntax/tokens.hpp"

namespace doxa::java {
namespace {

class Outliner {
 public:
  explicit Outliner(const Source& source) : source_(source), text_(source.text()) {}

  std::vector<Token> scan() {
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      const std::size_t start = at_;
      skip_to([](char c) {
        return c == '(' || c == '=' || c == ';' || c == '{' || c == '}' || c == '@';
      });
      const std::string_view head = text_.substr(start, at_ - start);
      const std::size_t space = head.find_last_of(" \n");
      if ((next() == '{' || next() == '(') && declares_class(head)) {
        skip_to([](char c) { return c == '{'; });
        ++at_;
        continue;
      }
      // A method's name follows a type or a modifier; an enum's constant follows a comma.
      const bool is_method = next() == '(' && space != std::string_view::npos && head[0] != '.' &&
                             head[head.find_last_not_of(" \n", space)] != ',';
      skip_member();
      if (is_method) {
        scan_to(start);
        tokens_.back() = {TokenKind::String, head.substr(space + 1),
                          source_.at(start, at_ - start)};
        scanned_ = at_;
      }
    }
    scan_to(text_.size());
    return std::move(tokens_);
  }

 private:
  char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  static bool declares_class(std::string_view head) {
    return std::ranges::any_of(
        std::array{"class ", "interface ", "enum ", "record "}, [&](const char* word) {
          const std::size_t at = head.find(word);
          return at != std::string_view::npos && (at == 0 || head[at - 1] == ' ');
        });
  }

  bool skip_comment() {
    const std::string_view rest = text_.substr(at_);
    if (!rest.starts_with("//") && !rest.starts_with("/*")) {
      return false;
    }
    const std::string_view closer = rest[1] == '/' ? "\n" : "*/";
    at_ += std::min(rest.find(closer, 2), rest.size() - closer.size()) + closer.size();
    return true;
  }

  void skip_blanks() {
    do {
      at_ = std::min(text_.find_first_not_of(" \n", at_), text_.size());
    } while (skip_comment());
  }

  template <typename Test>
  void skip_to(const Test& is_wanted) {
    while (at_ < text_.size() && !is_wanted(text_[at_])) {
      if (text_[at_] == '"' || text_[at_] == '\'') {
        at_ += std::max<std::size_t>(match_quoted(text_.substr(at_)), 1);
      } else if (text_[at_] != '/' || !skip_comment()) {
        ++at_;
      }
    }
  }

  void skip_member() {
    for (int open = 0; at_ < text_.size();) {
      skip_to([](char c) { return c == ';' || c == '{' || c == '}' || c == '(' || c == ')'; });
      const char found = next();
      at_ = std::min(at_ + 1, text_.size());
      open += found == '{' || found == '(' ? 1 : found == ';' ? 0 : -1;
      if (open <= 0 && found != ')') {
        return;
      }
    }
  }

  /// Leaves an End token last.
  void scan_to(std::size_t end) {
    if (text_.find_first_not_of(" \n", scanned_) == end) {
      tokens_.emplace_back();
      return;
    }
    const std::vector<Token> more = scan_java(source_.at(scanned_, end - scanned_));
    tokens_.insert(tokens_.end(), more.begin(), more.end());
  }

  const Source& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t scanned_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> scan_outline(const Source& source) {
  return Outliner(source).scan();
}

}  // namespace doxa::java
