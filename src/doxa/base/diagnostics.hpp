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

/// What a diagnostic is about. Code goes by this, and never by the message.
enum class Diag {
  // Of a model or a property.
  Syntax,
  UnknownName,
  Duplicate,
  Type,
  Invalid,      ///< It breaks some other rule of its language.
  Unsupported,  ///< Its own tool takes it, or another engine, but this one does not.
  Limit,
  Unused,
  Ignored,     ///< A setting or a flag that has no effect.
  Suspicious,  ///< Allowed, but likely a slip.
  // Of files and the command line.
  Unreadable,
  Unwritable,
  Encoding,
  Empty,
  SavedResults,
  Usage,
  ExtraFile,
  NoProperty,
  // Of a search.
  Fault,
  Overflow,
  Cutoff,
  RunWarning,
  Deadlock,
  Vacuous,
  IdleTrigger,
  UnfairLoop,
  Unconfirmed,
  Stopped,
  Internal,
  Info,
};

/// A message for the user. It copies what it needs of its source, so it can outlive it.
struct Diagnostic {
  Diag kind = Diag::Invalid;
  Severity severity = Severity::Error;
  std::string message;
  std::string hint;
  std::string file;  ///< Empty when the message has no place.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t width = 0;  ///< Characters to underline.
  std::string line_text;
  std::string subject;  ///< The file or the value at fault, or what went wrong in a run.

  bool operator==(const Diagnostic&) const = default;
};

Diagnostic make_diagnostic(Diag kind, Severity severity, const Location& where, std::string message,
                           std::string hint = {});
std::string_view to_string(Severity severity);
/// A code for programs, which never changes.
std::string_view to_string(Diag kind);

/// "file:line:column: error: message", the source line, a caret and the hint.
std::string render(const Diagnostic& diagnostic, bool colour = false);

/// Bad input: exit status 2. Parsers throw it, and may catch it to go on at the next statement.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic diagnostic)
      : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}
  InputError(Diag kind, const Location& where, std::string message, std::string hint = {});
  InputError(const Location& where, std::string message, std::string hint = {})
      : InputError(Diag::Invalid, where, std::move(message), std::move(hint)) {}

  InputError about(std::string subject) const;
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
  void error(Diag kind, const Location& where, std::string message, std::string hint = {});
  void warning(Diag kind, const Location& where, std::string message, std::string hint = {});
  void note(Diag kind, const Location& where, std::string message, std::string hint = {});

  bool has_errors() const { return counts_[static_cast<int>(Severity::Error)] > 0; }
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  void report(Diag kind, Severity severity, const Location& where, std::string message,
              std::string hint);

  std::vector<Diagnostic> all_;
  std::size_t counts_[3] = {};
  bool gives_up_ = false;
};

/// The hint "did you mean 'x'?" for the nearest of `names`, or nothing if none is near.
std::string did_you_mean(std::string_view typed, std::span<const std::string> names);
/// Stricter than that: whether `typed` is so near to `name` that it can hardly be meant to differ.
bool is_slip_for(std::string_view typed, std::string_view name);

}  // namespace doxa
