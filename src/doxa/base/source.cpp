#include "doxa/base/source.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "doxa/base/diagnostics.hpp"
#include "doxa/base/hash.hpp"
#include "doxa/base/limits.hpp"
#include "doxa/base/typography.hpp"
#include "doxa/base/unicode.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

constexpr std::size_t block_bytes = 256;
constexpr const char* plain_text_hint = "save it as plain text, in UTF-8";

/// Throws if the first bytes show a kind of file that is saved or chosen by mistake.
void refuse_documents(const std::string& name, std::string_view bytes) {
  using namespace std::string_view_literals;
  static constexpr std::pair<std::string_view, std::string_view> signatures[] = {
      {"%PDF-1.", "a PDF file"},
      {"{\\rtf", "in Rich Text Format"},
      {"PK\3\4", "a zip archive or an office document"},
      {"\x1F\x8B", "compressed"},
      {"\xFF\xFE\0\0"sv, "in UTF-32"},
      {"\0\0\xFE\xFF"sv, "in UTF-32"},
      {"\xFF\xFE", "in UTF-16"},
      {"\xFE\xFF", "in UTF-16"}};
  for (const auto& [signature, kind] : signatures) {
    if (bytes.starts_with(signature)) {
      throw InputError(Diag::Encoding, {}, fmt::format("'{}' is {}", name, kind), plain_text_hint);
    }
  }
}

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

}  // namespace

Location Location::through(const Location& last) const {
  return {source, offset, std::max(offset + length, last.offset + last.length) - offset};
}

Location Location::part(std::size_t start, std::size_t count) const {
  start = std::min<std::size_t>(start, length);
  return {source, offset + static_cast<std::uint32_t>(start),
          static_cast<std::uint32_t>(std::min(count, length - start))};
}

Location Location::trimmed() const {
  const std::string_view whole = text();
  std::size_t start = 0;
  while (const std::size_t space = space_length(whole.substr(start))) {
    start += space;
  }
  constexpr std::size_t longest_space = 3;
  std::size_t end = whole.size();
  for (std::size_t bytes = 1; bytes <= std::min(longest_space, end - start); ++bytes) {
    if (space_length(whole.substr(end - bytes)) == bytes) {
      end -= std::exchange(bytes, 0);
    }
  }
  return part(start, end - start);
}

std::string_view Location::text() const {
  return source == nullptr ? std::string_view() : source->text().substr(offset, length);
}

std::uint32_t Location::line() const {
  return source == nullptr ? 0 : source->line_of(offset);
}

std::uint32_t Location::column() const {
  if (source == nullptr) {
    return 0;
  }
  const std::uint32_t start = source->line(line()).offset;
  return 1 + source->characters_before(offset) - source->characters_before(start);
}

void Location::require_utf8() const {
  if (const std::size_t lost = source->is_utf8() ? std::string::npos : text().find("\uFFFD");
      lost != std::string::npos) {
    throw InputError(Diag::Encoding, part(lost, 3), "this character is not in UTF-8",
                     "save the file as UTF-8; only comments may be in Latin-1 or another encoding");
  }
}

Source::Source(std::string name, std::string_view bytes) : name_(std::move(name)), line_starts_{0} {
  refuse_documents(name_, bytes);
  const auto is_plain = [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); };
  if (std::ranges::all_of(bytes, is_plain)) {
    text_ = bytes;
  } else {
    const std::string decoded = to_utf8(bytes);
    is_utf8_ = decoded == bytes;
    text_ = as_it_looks(decoded);
  }
  for (std::size_t i = text_.find('\n'); i != std::string::npos; i = text_.find('\n', i + 1)) {
    line_starts_.push_back(static_cast<std::uint32_t>(i + 1));
  }
  for (std::size_t start = 0; start < text_.size(); start += block_bytes) {
    block_starts_.push_back(block_starts_.back() +
                            count_characters(text().substr(start, block_bytes)));
  }
  if (const std::size_t zero = text_.find('\0'); zero != std::string::npos) {
    throw InputError(Diag::Encoding, at(zero), "this is not a text file, or it is in UTF-16",
                     plain_text_hint);
  }
}

Location Source::at(std::size_t offset, std::size_t length) const {
  return {this, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
}

std::uint32_t Source::line_of(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                                    line_starts_.begin());
}

std::uint32_t Source::characters_before(std::uint32_t offset) const {
  const std::size_t block = offset / block_bytes;
  return block_starts_[block] +
         count_characters(text().substr(block * block_bytes, offset % block_bytes));
}

Location Source::line(std::uint32_t number) const {
  const std::size_t start = line_starts_.at(number - 1);
  const std::size_t end = number < line_count() ? line_starts_[number] - 1 : text_.size();
  return at(start, end - start);
}

const Source& Sources::read(const std::string& path, const Location& named_at) {
  const auto fail = [&](const std::string& why) {
    return InputError(Diag::Unreadable, named_at, fmt::format("cannot read '{}': {}", path, why))
        .about(path);
  };
  const std::unique_ptr<std::FILE, FileCloser> file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    throw fail(std::generic_category().message(errno));
  }
  const std::string too_large = fmt::format("it is larger than {} MiB", max_file_bytes >> 20);
  struct stat status{};
  if (fstat(fileno(file.get()), &status) == 0 && std::cmp_greater(status.st_size, max_file_bytes)) {
    throw fail(too_large);
  }
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > max_file_bytes) {
      throw fail(too_large);
    }
    // No text has a zero byte. Source says what is wrong.
    if (std::string_view(block.data(), count).find('\0') != std::string_view::npos) {
      break;
    }
  }
  if (std::ferror(file.get()) != 0) {
    throw fail(std::generic_category().message(errno));
  }
  const Source& source = add(path, bytes);
  // Of a file that another names, its language decides: Jason has agents without a program.
  if (named_at.source == nullptr && source.at(0, source.text().size()).trimmed().length == 0) {
    throw InputError(Diag::Empty, {}, fmt::format("'{}' is empty", path));
  }
  return source;
}

const Source& Sources::add(std::string name, std::string_view bytes) {
  return *sources_.emplace_back(std::make_unique<Source>(std::move(name), bytes));
}

std::vector<std::string> Sources::names() const {
  return transformed(sources_,
                     [&](const std::unique_ptr<Source>& source) { return source->name(); });
}

std::uint64_t Sources::fingerprint() const {
  std::uint64_t hash = 0;
  for (const std::unique_ptr<Source>& source : sources_) {
    hash = hash_combine(hash, hash_bytes(source->text().data(), source->text().size()));
  }
  return hash;
}

const Source* Sources::find(std::string_view name) const {
  for (const std::unique_ptr<Source>& source : sources_) {
    if (source->name() == name) {
      return source.get();
    }
  }
  return nullptr;
}

}  // namespace doxa
