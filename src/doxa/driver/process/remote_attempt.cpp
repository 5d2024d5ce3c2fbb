#include "doxa/driver/process/remote_attempt.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <new>

namespace doxa {
namespace {

/// The child's end: sends each result at once, so that it survives if the child is killed.
class WireObserver : public Observer {
 public:
  WireObserver(const ChildProcess::Send& send, const Attempt& attempt, const SharedFlags& settled,
               const Budget& budget)
      : send_(send), attempt_(attempt), settled_(settled), budget_(budget) {}

  void post(WireMessage message) { send_(encode_message(std::move(message))); }

  void answer(std::size_t property, Answer answer) override {
    post(NumberedAnswer{property, std::move(answer)});
  }
  void remark(Remark remark) override { post(std::move(remark)); }
  void census(Census census) override { post(std::move(census)); }
  void finding(Finding finding) override { post(std::move(finding)); }

  void progress(const Progress& progress) override {
    if (const double now = budget_.elapsed_seconds();
        now - posted_at_ >= seconds_between_progress) {
      posted_at_ = now;
      post(progress);
    }
  }

  bool is_settled(std::size_t property) override {
    return settled_[attempt_.properties().at(property)];
  }

 private:
  const ChildProcess::Send& send_;
  const Attempt& attempt_;
  const SharedFlags& settled_;
  const Budget& budget_;
  double posted_at_ = 0;
};

/// The solvers' libraries are not safe to unwind, so their process ends where an allocation fails.
/// What it has said by then stands.
void leave_when_memory_runs_out(const ChildProcess::Send& send, const Budget& budget) {
  static const ChildProcess::Send* to_parent = nullptr;
  static std::string last_message;
  to_parent = &send;
  last_message = encode_message(Finished{Reason::limit(StopReason::Memory, budget)});
  std::set_new_handler([] {
    (*to_parent)(last_message);
    _exit(0);
  });
}

void work_in_child(const Budget& budget, const Attempt& attempt, const SharedFlags& settled,
                   const ChildProcess::Send& send) {
  WireObserver parent(send, attempt, settled, budget);
  try {
    if (attempt.engine().symbolic) {
      leave_when_memory_runs_out(send, budget);
    }
    parent.post(Finished{attempt.call_engine(parent)});
  } catch (const InputError& error) {
    parent.post(error.diagnostic());
  } catch (const std::bad_alloc&) {
    parent.post(Finished{Reason::limit(StopReason::Memory, budget)});
  } catch (const std::exception& error) {
    parent.post(Diagnostic{Diag::Internal, Severity::Error, error.what()});
  }
}

}  // namespace

RemoteAttempt::RemoteAttempt(const Job& job, const Engine& engine, double authority,
                             const SharedFlags& settled, const std::function<void()>& prepare)
    : job_(job), attempt_(job, engine, authority), process_([&](const ChildProcess::Send& send) {
        prepare();
        work_in_child(job.budget, attempt_, settled, send);
      }) {}

void RemoteAttempt::listen() {
  const bool is_open = process_.receive(received_);
  std::string_view rest = received_;
  while (std::optional<WireMessage> message = decode_message(rest)) {
    deliver(std::move(*message));
  }
  received_.erase(0, received_.size() - rest.size());
  if (is_open || over_) {
    return;
  }
  // Only a lack of memory makes the kernel, or the child itself, send SIGKILL.
  const int signal = process_.wait();
  if (signal != SIGKILL) {
    throw InternalError(fmt::format("the engine {} crashed{}", attempt_.engine().name,
                                    signal == 0 ? "" : fmt::format(" with signal {}", signal)));
  }
  over_ = true;
  attempt_.finish({Reason::Kind::OutOfMemory});
}

void RemoteAttempt::abandon(const Reason& reason) {
  over_ = true;
  if (job_.goal == Job::Goal::Count && reason && progress_.states > 0) {
    attempt_.census({false, reason, std::to_string(progress_.states)});
  }
  attempt_.finish(reason);
}

void RemoteAttempt::deliver(WireMessage message) {
  if (auto* numbered = std::get_if<NumberedAnswer>(&message)) {
    attempt_.answer(numbered->property, std::move(numbered->answer));
  } else if (auto* remark = std::get_if<Remark>(&message)) {
    attempt_.remark(std::move(*remark));
  } else if (auto* census = std::get_if<Census>(&message)) {
    attempt_.census(std::move(*census));
  } else if (auto* finding = std::get_if<Finding>(&message)) {
    attempt_.finding(std::move(*finding));
  } else if (auto* progress = std::get_if<Progress>(&message)) {
    progress_ = std::move(*progress);
  } else if (const auto* last_message = std::get_if<Finished>(&message)) {
    abandon(last_message->reason);
  } else if (const Diagnostic& failure = std::get<Diagnostic>(message);
             failure.kind != Diag::Internal) {
    throw InputError(failure);
  } else {
    throw InternalError(
        fmt::format("the engine {} failed: {}", attempt_.engine().name, failure.message));
  }
}

}  // namespace doxa
