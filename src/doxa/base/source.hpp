#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace doxa {

class Source;

/// A stretch of a source. The default value is "nowhere".
struct Location {
  const Source* source = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  /// From the start of this stretch to the end of `last`.
  Location through(const Location& last) const;
  /// Part of this stretch, counted from its start. It is cut short where the stretch ends.
  Location part(std::size_t start, std::size_t count = std::string_view::npos) const;
  /// Without the white space at both ends.
  Location trimmed() const;
  std::string_view text() const;
  /// Lines and columns count from 1, columns in characters. Both are 0 for "nowhere".
  std::uint32_t line() const;
  std::uint32_t column() const;
  /// Throws InputError if a byte here was not UTF-8, since two names could then look alike.
  void require_utf8() const;
};

/// One input text, as UTF-8 with "\n" line ends and no byte-order mark.
class Source {
 public:
  /// Bytes that are not UTF-8 become U+FFFD, which does no harm in a comment. Throws InputError for
  /// binary data.
  Source(std::string name, std::string_view bytes);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  bool is_utf8() const { return is_utf8_; }
  Location at(std::size_t offset, std::size_t length = 0) const;
  std::uint32_t line_of(std::uint32_t offset) const;
  std::uint32_t characters_before(std::uint32_t offset) const;
  std::uint32_t line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }
  /// The whole of a line, without its line end.
  Location line(std::uint32_t number) const;

 private:
  std::string name_;
  std::string text_;
  bool is_utf8_ = true;
  std::vector<std::uint32_t> line_starts_;
  /// The characters before each block of bytes, so that a column is found at once in any line.
  std::vector<std::uint32_t> block_starts_{0};
};

/// Owns the sources that locations point into, so it must outlive every model loaded through it.
class Sources {
 public:
  /// Throws InputError, placed at `named_at`, if the file cannot be read. One that no other file
  /// names must not be empty.
  const Source& read(const std::string& path, const Location& named_at = {});
  const Source& add(std::string name, std::string_view bytes);
  /// In the order in which they came.
  std::vector<std::string> names() const;
  /// Null if none has this name.
  const Source* find(std::string_view name) const;
  /// A hash of the texts, in order, without their names.
  std::uint64_t fingerprint() const;

 private:
  std::vector<std::unique_ptr<Source>> sources_;
};

}  // namespace doxa
