#include "doxa/driver/process/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <fstream>
#include <new>
#include <system_error>

#include "doxa/base/budget.hpp"
#include "doxa/base/diagnostics.hpp"

namespace doxa {
namespace {

void write_or_exit(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      _exit(1);
    }
  }
}

[[noreturn]] void live_as_child(pid_t parent, int descriptor,
                                const std::function<void(const ChildProcess::Send&)>& work) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent) {
    _exit(1);
  }
  std::signal(SIGINT, [](int) { request_interrupt(); });
  // Whatever a library prints must not spoil the results.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  try {
    work([&](std::string_view bytes) { write_or_exit(descriptor, bytes); });
  } catch (const std::bad_alloc&) {
    // A message would need memory too, so the child ends as if the kernel had run short.
    std::raise(SIGKILL);
  } catch (...) {
    _exit(1);
  }
  _exit(0);
}

}  // namespace

ChildProcess::ChildProcess(const std::function<void(const Send&)>& work)
    : inherited_bytes_(resident_bytes()) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw InternalError("cannot open a pipe: " + std::generic_category().message(errno));
  }
  const pid_t parent = getpid();
  id_ = fork();
  if (id_ == 0) {
    close(ends[0]);
    live_as_child(parent, ends[1], work);
  }
  close(ends[1]);
  if (id_ < 0) {
    close(ends[0]);
    throw std::bad_alloc();
  }
  descriptor_ = ends[0];
  fcntl(descriptor_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  signal(SIGKILL);
  wait();
  close(descriptor_);
}

bool ChildProcess::receive(std::string& bytes) const {
  std::array<char, 1 << 14> block{};
  while (true) {
    const ssize_t count = read(descriptor_, block.data(), block.size());
    if (count <= 0) {
      return count < 0 && (errno == EAGAIN || errno == EINTR);
    }
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
}

void ChildProcess::signal(int number) const {
  if (id_ > 0) {
    kill(id_, number);
  }
}

void ChildProcess::pause() const {
  signal(SIGSTOP);
}

void ChildProcess::resume() const {
  signal(SIGCONT);
}

void ChildProcess::interrupt() const {
  signal(SIGINT);
}

int ChildProcess::wait() {
  int status = 0;
  while (id_ > 0 && waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

double ChildProcess::cpu_seconds() const {
  clockid_t clock{};
  timespec used{};
  if (id_ < 0 || clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    return 0;
  }
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

std::uint64_t ChildProcess::own_bytes() const {
  std::uint64_t size = 0;
  std::uint64_t pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", id_)) >> size >> pages;
  const std::uint64_t bytes = pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  return bytes > inherited_bytes_ ? bytes - inherited_bytes_ : 0;
}

}  // namespace doxa
