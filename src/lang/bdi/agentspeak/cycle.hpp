#pragma once

#include <fmt/core.h>

#include <optional>

#include "doxa/lang/bdi/agentspeak/inquiry.hpp"

namespace doxa::bdi::agentspeak {

/// One step of Jason's reasoning cycle, under one sequence of choices.
///
/// A cycle senses (the percepts and one message), deliberates (one event) and acts (one deed of the
/// intention whose turn it is). If the first two change anything, acting is a step of its own, so
/// that properties see a belief or an intention that does not outlast the cycle. Time is not
/// modelled: between cycles, any timer may run out.
class Cycle : private Forms {
 public:
  /// An internal action that changes the agent. It disposes of the current intention.
  struct Effect {
    std::string_view name;
    std::size_t fewest;
    std::size_t most;
    void (Cycle::*perform)(Term call);
  };
  static const Effect* find_effect(std::string_view name, std::size_t arity);

  Cycle(const Program& program, Term local, const Context& context, Choices& choices)
      : Forms(context.terms),
        program_(program),
        context_(context),
        choices_(choices),
        mind_(Mind::unpack(*this, local)),
        inquiry_(program, mind_, context, &choices, context.narrate ? &move_.output : nullptr) {}

  /// Gives an empty mind its initial beliefs and goals.
  Term start(std::span<const Term> beliefs, std::span<const Term> goals);
  Move step(const Input& input);
  /// Goes on after an action, which the last of the running intentions has asked for.
  Move resume(Term result);

 private:
  /// The time limit of a wait, or else the deadline of the goal at `height`.
  struct Timer {
    std::vector<Intention> Mind::* queue;
    std::size_t index;
    std::size_t height;
  };

  // cycle.cpp
  Move finish();
  bool has_work() const;
  bool is_atomic(const Intention& intention) const {
    return intention.top(terms).mark == known::yes;
  }
  std::optional<std::size_t> next_intention() const;
  bool perceive(Term percepts);
  bool minds_rest() const;
  bool announce_rest();
  bool deliberate();
  bool adopt_plan(const Intention& event);
  bool is_selected(Term trigger, Term plan);
  Intention with_plan(Intention event, Term plan) const;
  bool could_handle(Term plan, Term trigger) const;
  bool has_candidate(Term trigger) const;
  void post(Intention intention, Term trigger);
  void place(const Intention& intention);
  void clear_finished();
  void fail(Intention intention, std::string_view error, Term culprit = no_term);

  // deeds.cpp
  void act();
  void execute(Term deed);
  Term next_deed(const Intention& intention) const { return part(intention.top(terms).deeds, 0); }
  Term operand_of(const Intention& intention) const { return part(next_deed(intention), 1); }
  /// Replaces the next deed by `first`.
  void advance(Intention& intention, const std::vector<Term>& first = {}) const;
  void proceed();
  bool solve(Intention& intention, Term goal);
  void run_formula(std::string_view kind, Term goal);
  void run_control(std::string_view kind, Term operand);
  void run_literal(std::string_view kind, Term operand);
  void run_test(Term goal);
  void change_beliefs(std::string_view kind, Term literal);
  Term take_belief(Intention& intention, Term pattern);
  Term own(Term literal) const;

  // waiting.cpp
  void wait(Term call);
  std::vector<Timer> timers() const;
  bool run_timer();
  void time_out(Intention intention);
  void end_wait(Intention intention, Term elapsed);
  void wake_on_event(Term trigger);
  void wake_on_conditions();
  void fork(Term branches, bool needs_all);
  void end_branch(Term event, std::string_view error);
  void drop_orphans();

  // messages.cpp
  void take_in(const Letter& letter);
  bool read_message();
  void take_reply(const Letter& letter);
  void end_question(Intention intention, Term answer);
  void send(Term call);
  void broadcast(Term call);
  void use_directory(Term call);
  void stop(Term call);
  void note_entry(Term entry);

  // effects.cpp
  void fail_deed(Term call);
  void abolish(Term call);
  void drop(Term call);
  void end_goal(Term call);
  void suspend(Term call);
  void signal(Term call);
  void add_plan(Term call);
  void remove_plan(Term call);
  bool is_for(const Frame& frame, Term goal) const;
  bool pursues(const Intention& intention, Term goal) const;
  /// Takes from all queues the intentions that pass the test.
  std::vector<Intention> extract(const std::function<bool(const Intention&)>& test);

  template <typename Words>
  void tell(const Words& words) {
    if (context_.narrate) {
      move_.story.push_back({{}, words(), move_.location});
    }
  }

  const Program& program_;
  const Context& context_;
  Choices& choices_;
  Mind mind_;
  Move move_;
  Intention current_;
  Inquiry inquiry_;
};

}  // namespace doxa::bdi::agentspeak
