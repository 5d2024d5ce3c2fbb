#pragma once

#include <cstdio>
#include <list>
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
  /// Gets all that was written onto the disk, so that commit() needs no more room.
  void prepare();
  void commit();

  bool is_closed() const { return closed_; }
  bool is_terminal() const;
  bool is_standard_output() const { return path_.empty(); }

 private:
  void open_file();
  std::FILE* open_unnamed_file() const;
  void discard();
  void fail(int error);

  std::string path_;
  std::string temporary_path_;  ///< Where the file stands just before it takes its place.
  bool is_unnamed_ = false;     ///< It does not stand there yet.
  std::FILE* file_ = stdout;
  bool closed_ = false;
};

/// If the disk fills up, none of the files appears.
void commit_together(std::list<Output>& files);

/// Whether both name one existing file.
bool is_same_file(const std::string& left, const std::string& right);

}  // namespace doxa
