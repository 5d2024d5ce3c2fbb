#pragma once

#include "doxa/lang/can/memo.hpp"
#include "doxa/lang/can/terms.hpp"

namespace doxa::can {

/// One way in which an intention can move, and why.
struct Step {
  /// The innermost rule. The comment says what `subject` is.
  enum class Rule : std::uint8_t {
    Adopt,       ///< The event's code.
    Drop,        ///< 1 if the intention succeeded.
    Act,         ///< The action.
    CannotAct,   ///< The action.
    Post,        ///< The event.
    Select,      ///< Nothing; see `plan`.
    NoPlan,      ///< The event.
    FinishPlan,  ///< Nothing.
    Join,        ///< Nothing.
    StartGoal,   ///< The goal's code, as for the next three.
    RetryGoal,
    AchieveGoal,
    DoomGoal,
    AbandonGoal,  ///< Nothing.
    Wait,         ///< Nothing.
  };

  Word world = 0;
  Word term = none;  ///< None if the intention is dropped.
  Rule rule = Rule::Drop;
  bool continues = false;  ///< A further outcome of the same choice as the step before.
  Word subject = 0;
  Word odds = 0;
  Word plan = none;  ///< The plan that is selected, perhaps as a backup.
};

/// The operational semantics of one intention. Each thread has its own.
class Rules {
 public:
  /// With `tested`, steps() appends to it each condition that its result depends on.
  explicit Rules(Terms& terms, std::vector<Word>* tested = nullptr)
      : terms_(terms), program_(terms.program), tested_(tested) {}

  /// Valid until the next call.
  std::span<const Step> steps(Word world, Word intention);
  /// The world after `outcome`.
  Word apply(const Outcome& outcome, Word world);

 private:
  using List = Memo<Step>::List;

  struct Work {
    Word term;
    Word active = none;  ///< Set once the steps of its branches have been asked for.
  };

  bool holds(Word condition);
  List steps_inside(Word term);
  Word open(Word term);
  bool end_goal(const Node& term);
  void step_head(const Node& term);
  void step_call(const Node& term);
  void step_finished(const Node& term);
  void step_parallel(const Node& term);
  bool select(Word set, Word frame, Step step);
  void find_applicable(Word set);
  void fail(Word frame, Step step);
  void add(Step::Rule rule, Word subject, Word term);

  Terms& terms_;
  const Program& program_;
  std::vector<Word>* tested_;
  Memo<Step> memo_{16};
  Word world_ = 0;
  const Word* beliefs_ = nullptr;
  std::vector<Work> work_;
  std::vector<List> done_;
  std::vector<Step> own_;
  std::vector<Word> applicable_;  ///< Positions in an event.
  std::vector<Word> scratch_;
};

}  // namespace doxa::can
