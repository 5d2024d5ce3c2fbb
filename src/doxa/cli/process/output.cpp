#include "doxa/cli/process/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

#include "doxa/base/diagnostics.hpp"

namespace doxa {

Output::Output(const std::string& path) : path_(path == "-" ? "" : path) {
  if (!path_.empty()) {
    open_file();
  }
  // That showed that the file can be written. Until there is something to write, a process that is
  // killed should leave nothing behind.
  if (!temporary_path_.empty()) {
    discard();
  }
}

/// A file without a name vanishes however the process ends. Not every file system offers one.
std::FILE* Output::open_unnamed_file() const {
#ifdef O_TMPFILE
  const std::string folder = path_.substr(0, path_.rfind('/') + 1) + '.';
  if (access("/proc/self/fd", X_OK) == 0) {
    if (const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY, 0666); descriptor >= 0) {
      return fdopen(descriptor, "wb");
    }
  }
#endif
  return nullptr;
}

void Output::open_file() {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A device or a pipe cannot be replaced, only written to.
    file_ = std::fopen(path_.c_str(), "wb");
  } else {
    // A symbolic link is followed, so that it stays a link.
    if (char target[PATH_MAX]; exists && realpath(path_.c_str(), target) != nullptr) {
      path_ = target;
    }
    const std::string temporary = fmt::format("{}.{}.tmp", path_, getpid());
    file_ = open_unnamed_file();
    is_unnamed_ = file_ != nullptr;
    if (!is_unnamed_) {
      file_ = std::fopen(temporary.c_str(), "wbx");
    }
    temporary_path_ = file_ == nullptr ? "" : temporary;
    if (file_ != nullptr && exists) {
      fchmod(fileno(file_), old.st_mode & 0777);
    }
  }
  if (file_ == nullptr) {
    fail(errno);
  }
}

Output::~Output() {
  discard();
}

void Output::discard() {
  if (file_ != stdout && file_ != nullptr) {
    static_cast<void>(std::fclose(file_));
  }
  if (!temporary_path_.empty() && !is_unnamed_) {
    unlink(temporary_path_.c_str());
  }
  file_ = nullptr;
  temporary_path_.clear();
}

void Output::fail(int error) {
  closed_ = true;
  if (error != EPIPE) {
    const std::string target = path_.empty() ? "standard output" : fmt::format("'{}'", path_);
    throw InputError(
        Diag::Unwritable, {},
        fmt::format("cannot write {}: {}", target, std::generic_category().message(error)));
  }
}

void Output::write(std::string_view text) {
  if (file_ == nullptr) {
    open_file();
  }
  if (!closed_ && std::fwrite(text.data(), 1, text.size(), file_) != text.size()) {
    fail(errno);
  }
}

void Output::flush() {
  if (!closed_ && file_ != nullptr && std::fflush(file_) != 0) {
    fail(errno);
  }
}

void Output::prepare() {
  write("");
  flush();
  if (!temporary_path_.empty() && fsync(fileno(file_)) != 0) {
    fail(errno);
  }
}

void Output::commit() {
  prepare();
  if (temporary_path_.empty()) {
    return;
  }
  // A link cannot replace a file, so the file takes its temporary name first.
  const std::string self = fmt::format("/proc/self/fd/{}", fileno(file_));
  if (is_unnamed_ &&
      linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_path_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    fail(errno);
  }
  is_unnamed_ = false;
  if (std::rename(temporary_path_.c_str(), path_.c_str()) != 0) {
    fail(errno);
  }
  temporary_path_.clear();
}

void commit_together(std::list<Output>& files) {
  for (Output& file : files) {
    file.prepare();
  }
  for (Output& file : files) {
    file.commit();
  }
}

bool Output::is_terminal() const {
  return file_ != nullptr && isatty(fileno(file_)) != 0;
}

bool is_same_file(const std::string& left, const std::string& right) {
  struct stat one{};
  struct stat other{};
  return stat(left.c_str(), &one) == 0 && stat(right.c_str(), &other) == 0 &&
         S_ISREG(one.st_mode) && one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

}  // namespace doxa
