#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace doxa {

/// Where results go: standard output, or a file that appears whole at commit() or not at all.
class Output {
 public:
  /// An empty path, or "-", means standard output. Throws InputError, as do write() and commit().
  explicit Output(const std::string& path = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Does nothing once the reader has closed the pipe.
  void write(std::string_view text);
  void flush();
  void commit();

  bool is_closed() const { return closed_; }
  bool is_terminal() const;

 private:
  void open_file();
  void discard();
  void fail(int error);

  std::string path_;
  std::string temporary_path_;
  std::FILE* file_ = stdout;
  bool closed_ = false;
};

/// Whether both name one existing file.
bool is_same_file(const std::string& left, const std::string& right);

}  // namespace doxa
