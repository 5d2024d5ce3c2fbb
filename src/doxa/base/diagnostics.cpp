#include "doxa/base/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "doxa/base/unicode.hpp"
#include "doxa/base/vectors.hpp"

namespace doxa {
namespace {

/// Past this many messages of one severity, more would bury the first.
constexpr std::size_t most_messages = 100;
constexpr std::uint32_t excerpt_characters = 160;

/// Edit distance, ignoring case, in which swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  const auto same = [](char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) ==
           std::tolower(static_cast<unsigned char>(b));
  };
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> old(older);
  std::vector<std::size_t> row(older);
  for (std::size_t j = 0; j <= right.size(); ++j) {
    row[j] = j;
  }
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t change = same(left[i - 1], right[j - 1]) ? 0 : 1;
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
      if (i > 1 && j > 1 && same(left[i - 1], right[j - 2]) && same(left[i - 2], right[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// The source line around the column, and under it the caret.
std::pair<std::string, std::string> excerpt(const Diagnostic& diagnostic) {
  const std::uint32_t first = diagnostic.column > excerpt_characters - 20  //
                                  ? diagnostic.column - excerpt_characters / 2
                                  : 1;
  std::string shown;
  std::string caret;
  std::string_view rest = diagnostic.line_text;
  for (std::uint32_t column = 1; !rest.empty() && column < first + excerpt_characters; ++column) {
    const std::size_t length = character_length(rest);
    if (column >= first) {
      const bool control = rest[0] != '\t' && std::iscntrl(static_cast<unsigned char>(rest[0]));
      shown += control ? "?" : rest.substr(0, length);
      if (column < diagnostic.column) {
        caret += rest[0] == '\t' ? '\t' : ' ';
      }
    }
    rest.remove_prefix(length);
  }
  const std::uint32_t width = std::clamp(diagnostic.width, 1U, excerpt_characters / 2);
  return {shown, caret + '^' + std::string(width - 1, '~')};
}

}  // namespace

Diagnostic make_diagnostic(Diag kind, Severity severity, const Location& where, std::string message,
                           std::string hint) {
  Diagnostic diagnostic{kind, severity, std::move(message), std::move(hint)};
  if (where.source != nullptr) {
    diagnostic.file = where.source->name();
    diagnostic.line = where.line();
    diagnostic.column = where.column();
    diagnostic.width = count_characters(where.text().substr(0, where.text().find('\n')));
    diagnostic.line_text = where.source->line(diagnostic.line).text();
  }
  return diagnostic;
}

std::string_view to_string(Severity severity) {
  if (severity == Severity::Error) {
    return "error";
  }
  return severity == Severity::Warning ? "warning" : "note";
}

std::string_view to_string(Diag kind) {
  // clang-format off
  static constexpr std::string_view codes[] = {
      "syntax", "unknown-name", "duplicate", "type", "invalid", "unsupported", "limit", "unused",
      "ignored", "suspicious", "unreadable", "unwritable", "encoding", "empty", "saved-results",
      "usage", "extra-file", "no-property", "fault", "overflow", "cutoff", "run-warning",
      "deadlock", "vacuous", "idle-trigger", "unfair-loop", "unconfirmed", "stopped", "internal",
      "info"};
  // clang-format on
  static_assert(std::size(codes) == static_cast<std::size_t>(Diag::Info) + 1);
  return codes[static_cast<int>(kind)];
}

std::string render(const Diagnostic& diagnostic, bool colour) {
  static constexpr std::string_view colours[] = {"1;36", "1;33", "1;31"};
  const auto paint = [&](std::string_view text) {
    const std::string_view code = colours[static_cast<int>(diagnostic.severity)];
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
  };
  const bool placed = !diagnostic.file.empty();
  std::string text =
      placed ? fmt::format("{}:{}:{}", diagnostic.file, diagnostic.line, diagnostic.column)
             : "doxa";
  text += fmt::format(": {}: {}\n", paint(to_string(diagnostic.severity)), diagnostic.message);
  if (placed) {
    const auto [shown, caret] = excerpt(diagnostic);
    text += fmt::format("{:>5} | {}\n      | {}\n", diagnostic.line, shown, paint(caret));
  }
  if (!diagnostic.hint.empty()) {
    text += fmt::format("  hint: {}\n", diagnostic.hint);
  }
  return text;
}

InputError::InputError(Diag kind, const Location& where, std::string message, std::string hint)
    : InputError(
          make_diagnostic(kind, Severity::Error, where, std::move(message), std::move(hint))) {}

InputError InputError::about(std::string subject) const {
  Diagnostic diagnostic = diagnostic_;
  diagnostic.subject = std::move(subject);
  return InputError(std::move(diagnostic));
}

void Diagnostics::add(Diagnostic diagnostic) {
  std::size_t& count = counts_[static_cast<int>(diagnostic.severity)];
  if (count > most_messages || contains(all_, diagnostic)) {
    return;
  }
  if (++count > most_messages) {
    diagnostic = {Diag::Info, Severity::Note,
                  fmt::format("further {}s are not shown", to_string(diagnostic.severity))};
  }
  all_.push_back(std::move(diagnostic));
  if (gives_up_ && counts_[static_cast<int>(Severity::Error)] > most_messages) {
    throw TooManyErrors();
  }
}

void Diagnostics::report(Diag kind, Severity severity, const Location& where, std::string message,
                         std::string hint) {
  if (counts_[static_cast<int>(severity)] <= most_messages) {
    add(make_diagnostic(kind, severity, where, std::move(message), std::move(hint)));
  }
}

void Diagnostics::error(Diag kind, const Location& where, std::string message, std::string hint) {
  report(kind, Severity::Error, where, std::move(message), std::move(hint));
}

void Diagnostics::warning(Diag kind, const Location& where, std::string message, std::string hint) {
  report(kind, Severity::Warning, where, std::move(message), std::move(hint));
}

void Diagnostics::note(Diag kind, const Location& where, std::string message, std::string hint) {
  report(kind, Severity::Note, where, std::move(message), std::move(hint));
}

bool is_slip_for(std::string_view typed, std::string_view name) {
  constexpr std::size_t longest_name = 200;
  const std::size_t longer = std::max(typed.size(), name.size());
  const std::size_t most_edits = (longer >= 3 ? 1 : 0) + (longer >= 12 ? 1 : 0);
  return typed != name && longer <= longest_name &&
         longer - std::min(typed.size(), name.size()) <= most_edits &&
         edit_distance(typed, name) <= most_edits;
}

std::string did_you_mean(std::string_view typed, std::span<const std::string> names) {
  constexpr std::size_t longest_name = 200;
  std::size_t limit = std::min<std::size_t>(typed.size() / 3, 3) + 1;
  const std::string* nearest = nullptr;
  for (const std::string& name : names) {
    const std::size_t longer = std::max(name.size(), typed.size());
    const std::size_t shorter = std::min(name.size(), typed.size());
    if (name == typed || longer > longest_name || longer - shorter >= limit) {
      continue;
    }
    if (const std::size_t distance = edit_distance(typed, name); distance < limit) {
      limit = distance;
      nearest = &name;
    }
  }
  return nearest == nullptr ? std::string() : fmt::format("did you mean '{}'?", *nearest);
}

}  // namespace doxa
