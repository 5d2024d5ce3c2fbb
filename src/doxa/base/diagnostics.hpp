#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "doxa/base/source.hpp"

namespace doxa {

enum class Severity { Note, Warning, Error };

/// A message for the user. It copies what it needs of its source, so it can outlive it.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message;
  std::string hint;
  std::string file;  ///< Empty when the message has no place.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t width = 0;  ///< Characters to underline.
  std::string line_text;

  bool operator==(const Diagnostic&) const = default;
};

Diagnostic make_diagnostic(Severity severity, const Location& where, std::string message,
                           std::string hint = {});
std::string_view to_string(Severity severity);

/// "file:line:column: error: message", the source line, a caret and the hint.
std::string render(const Diagnostic& diagnostic, bool colour = false);

/// Bad input: exit status 2. Parsers throw it, and may catch it to go on at the next statement.
class InputError : public std::runtime_error {
 public:
  InputError(const Location& where, const std::string& message, std::string hint = {});
  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// A fault of doxa itself: exit status 70.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Ends the loading of a file that has more errors than are shown. It passes the parsers' recovery.
class TooManyErrors : public std::exception {
 public:
  const char* what() const noexcept override { return "too many errors"; }
};

/// The messages of one command, in the order given and without repeats.
class Diagnostics {
 public:
  /// From now on, adding an error throws TooManyErrors once no more would be shown.
  void give_up_at_too_many_errors() { gives_up_ = true; }

  void add(Diagnostic diagnostic);
  void error(const Location& where, std::string message, std::string hint = {});
  void warning(const Location& where, std::string message, std::string hint = {});
  void note(const Location& where, std::string message, std::string hint = {});

  bool has_errors() const { return counts_[static_cast<int>(Severity::Error)] > 0; }
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  void report(Severity severity, const Location& where, std::string message, std::string hint);

  std::vector<Diagnostic> all_;
  std::size_t counts_[3] = {};
  bool gives_up_ = false;
};

/// The hint "did you mean 'x'?" for the nearest of `names`, or nothing if none is near.
std::string did_you_mean(std::string_view typed, std::span<const std::string> names);
/// Stricter than that: whether `typed` is so near to `name` that it can hardly be meant to differ.
bool is_slip_for(std::string_view typed, std::string_view name);

}  // namespace doxa
