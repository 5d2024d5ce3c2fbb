#include "doxa/engine/sat/bmc/fair_run.hpp"

namespace doxa::sat_engine {
namespace {

/// No bounded search shows that there is no fair run, so it must end somewhere.
constexpr std::uint64_t usual_bound_for_fair_run = 100;

class JobWithFairRun : public Job {
 public:
  JobWithFairRun(std::unique_ptr<Job> job, FairRun& fair_run)
      : job_(std::move(job)), fair_run_(fair_run) {}

  std::optional<Answer> advance() override {
    if (!answer_) {
      answer_ = job_->advance();
    }
    // A witness is a fair run itself.
    if (!answer_ || answer_->verdict != Verdict::Holds || answer_->evidence) {
      return answer_;
    }
    const Status status = fair_run_.advance();
    if (status == Status::Exhausted) {
      return Answer{.reason = {Reason::Kind::MayBeVacuous, {}, {fair_run_.obstacle()}}};
    }
    return status == Status::Found ? answer_ : std::nullopt;
  }

  std::string phase() const override { return answer_ ? "seeking a fair run" : job_->phase(); }
  std::string achieved() const override {
    return answer_ ? "nothing violates it, but no fair run was found yet" : job_->achieved();
  }

 private:
  std::unique_ptr<Job> job_;
  FairRun& fair_run_;
  std::optional<Answer> answer_;
};

}  // namespace

Status FairRun::advance() {
  if (status_ != Status::Open) {
    return status_;
  }
  try {
    if (!search_) {
      const bool reduce = task_.options.reduce;
      search_ = std::make_unique<Search>(
          machine_, continuation_,
          goal_of(true, endless_formula(), task_.fairness, machine_.encoding()),
          Search::Options{task_.options.bound.value_or(usual_bound_for_fair_run),
                          {reduce, reduce}});
    }
    status_ = search_->advance();
    obstacle_ = {Reason::Kind::Bound,
                 status_ == Status::Exhausted ? "no fair run was found " + search_->extent() : ""};
  } catch (const OutsideFragment& outside) {
    status_ = Status::Exhausted;
    obstacle_ = {Reason::Kind::Unsupported, outside.what()};
  }
  return status_;
}

std::unique_ptr<Job> with_fair_run(std::unique_ptr<Job> job, FairRun& fair_run) {
  return std::make_unique<JobWithFairRun>(std::move(job), fair_run);
}

}  // namespace doxa::sat_engine
