#pragma once

// Runs the doxa program. A test that uses it needs add_dependencies(test_NAME doxa).

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

namespace doxa::testing {

/// The contents of a file; empty if there is none.
inline std::string read_whole_file(const std::string& path) {
  std::string bytes;
  if (std::FILE* file = std::fopen(path.c_str(), "rb")) {
    char block[4096];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file)) {
      bytes.append(block, count);
    }
    static_cast<void>(std::fclose(file));
  }
  return bytes;
}

/// A new folder, which goes with the files whose paths were asked of it.
class ScratchFolder {
 public:
  ScratchFolder() {
    const char* parent = std::getenv("TMPDIR");
    folder_ = std::string(parent == nullptr ? "/tmp" : parent) + "/doxa-test-XXXXXX";
    if (mkdtemp(folder_.data()) == nullptr) {
      throw std::runtime_error("cannot make " + folder_);
    }
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    for (const std::string& file : files_) {
      unlink(file.c_str());
    }
    rmdir(folder_.c_str());
  }

  const std::string& folder() const { return folder_; }
  std::string path(const std::string& name) { return files_.emplace_back(folder_ + '/' + name); }

  /// Returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) {
    std::string file_path = path(name);
    std::FILE* file = std::fopen(file_path.c_str(), "wb");
    const bool written =
        file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (file == nullptr || std::fclose(file) != 0 || !written) {
      throw std::runtime_error("cannot write " + file_path);
    }
    return file_path;
  }

 private:
  std::string folder_;
  std::vector<std::string> files_;
};

struct Finished {
  int status = 0;  ///< As a shell gives it: 128 and the signal, for a process that was killed.
  std::string out;
  std::string err;

  bool printed(const std::string& words) const { return out.find(words) != std::string::npos; }
  bool complained(const std::string& words) const { return err.find(words) != std::string::npos; }
};

/// $DOXA_BUILD_DIR/doxa, or build/doxa, while it runs.
class DoxaProcess {
 public:
  /// With `out_descriptor`, standard output goes there and is not collected.
  explicit DoxaProcess(std::vector<std::string> arguments, const std::string& input = {},
                       int out_descriptor = -1)
      : out_path_(scratch_.path("out")), err_path_(scratch_.path("err")) {
    const char* folder = std::getenv("DOXA_BUILD_DIR");
    std::string program = std::string(folder == nullptr ? "build" : folder) + "/doxa";
    std::vector<char*> words{program.data()};
    for (std::string& argument : arguments) {
      words.push_back(argument.data());
    }
    words.push_back(nullptr);
    const std::string in_path = scratch_.write("in", input);
    id_ = fork();
    if (id_ == 0) {
      dup2(open(in_path.c_str(), O_RDONLY), STDIN_FILENO);
      dup2(out_descriptor >= 0 ? out_descriptor : creat(out_path_.c_str(), 0600), STDOUT_FILENO);
      dup2(creat(err_path_.c_str(), 0600), STDERR_FILENO);
      execv(program.c_str(), words.data());
      _exit(127);
    }
    if (id_ < 0) {
      throw std::runtime_error("cannot start " + program);
    }
  }
  DoxaProcess(const DoxaProcess&) = delete;
  DoxaProcess& operator=(const DoxaProcess&) = delete;
  ~DoxaProcess() {
    if (id_ > 0) {
      kill(id_, SIGKILL);
      waitpid(id_, nullptr, 0);
    }
  }

  pid_t id() const { return id_; }
  std::string errors_so_far() const { return read_whole_file(err_path_); }

  Finished wait() {
    int status = 0;
    waitpid(id_, &status, 0);
    id_ = -1;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            read_whole_file(out_path_), read_whole_file(err_path_)};
  }

 private:
  ScratchFolder scratch_;
  std::string out_path_;
  std::string err_path_;
  pid_t id_ = -1;
};

inline Finished run_doxa(std::vector<std::string> arguments, const std::string& input = {}) {
  return DoxaProcess(std::move(arguments), input).wait();
}

}  // namespace doxa::testing
