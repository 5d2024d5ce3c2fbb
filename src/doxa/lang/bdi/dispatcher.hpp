#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "doxa/lang/bdi/environment.hpp"

namespace doxa::bdi {

/// One way in which a call of a Dispatcher ends.
struct Reply {
  Term world = no_term;
  Term value = no_term;
  std::vector<Draw> draws;  ///< As in Outcome.
  /// The call goes wrong this way, and has neither a world nor a value.
  std::shared_ptr<const Hazard> hazard;
  std::shared_ptr<const StepStory> story;  ///< Only if it is asked for.
};

/// Replies that their dispatcher remembers, or that are made for one story.
class Replies {
 public:
  explicit Replies(const std::vector<Reply>* remembered) : remembered_(remembered) {}
  explicit Replies(std::vector<Reply> own) : own_(std::move(own)) {}

  auto begin() const { return all().begin(); }
  auto end() const { return all().end(); }

 private:
  const std::vector<Reply>& all() const { return remembered_ != nullptr ? *remembered_ : own_; }

  const std::vector<Reply>* remembered_ = nullptr;
  std::vector<Reply> own_;
};

/// What an environment has that keeps the mailboxes and says who may move, as those of MCAPL do. It
/// takes the place of Environment's members that have outcomes, and nothing reaches an agent from
/// it unasked. A call that ends a step has the value known::yes if the scheduler may then switch.
class Dispatcher {
 public:
  /// The name of the scheduler by which lets_move() leaves out agents that are awake, if it does.
  virtual std::optional<std::string> own_scheduler() const = 0;
  /// A process is an agent's number, or the number of agents for the environment.
  virtual bool lets_move(Term world, Word process) const = 0;

  // Each of these two is a whole step.
  virtual Replies begin_run(const Context& context) const = 0;
  virtual Replies take_turn(Term world, const Context& context) const = 0;

  // The parts of a step of `context.self`, in this order. Only the last is always there.
  /// The value is for input_of(). `believed` is Agent::perceived().
  virtual Replies sense(Term world, Term believed, const Context& context) const = 0;
  virtual Replies send(Term world, const Letter& letter, const Move& move,
                       const Context& context) const = 0;
  /// The value is the action with its results bound; known::none if it fails; known::tuple if it
  /// goes on, and the agent is to come back to it; or no_term to leave it to the default actions.
  virtual Replies perform(Term world, const Move& move, const Context& context) const = 0;
  virtual Replies end_step(Term world, bool has_sensed, bool sleeps,
                           const Context& context) const = 0;

  virtual Input input_of(Term sensed) const = 0;
  virtual std::vector<Letter> unread(Term world, const Context& context) const = 0;

 protected:
  ~Dispatcher() = default;
};

}  // namespace doxa::bdi
