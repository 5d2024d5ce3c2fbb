#pragma once

#include <fmt/core.h>

#include <optional>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// One step of Jason's reasoning cycle, under one sequence of choices.
///
/// A cycle senses (the percepts and one message), deliberates (timers and one event), collects the
/// result of one action, and acts (one deed of the intention whose turn it is). Intentions take
/// turns in a fixed order, so how many cycles each construct takes decides how they interleave;
/// those counts are Jason's. A step ends early wherever a property could otherwise miss a belief or
/// a goal that does not outlast the cycle.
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
        state_(MentalState::unpack(*this, local)),
        oldest_timer_(state_.timers.empty() ? no_term : state_.timers.front().id),
        reasoner_(program, state_, context, choices, context.narrate ? &move_.output : nullptr) {}

  /// Gives a new agent what its project file gives it, and then its program.
  Term start(const Module& given);
  /// Nothing if the choices let every timer run on while there was nothing else to do.
  std::optional<Move> step(const Input& input);
  /// Goes on after an action, which the last of the blocked intentions has asked for.
  Move resume(Term result);

 private:
  /// How a plan is chosen: as Jason does by default, freely, or by select__option.
  enum class Selection { First, Any, ByRule };

  // cycle.cpp
  bool run_phases();
  Move finish();
  bool has_work();
  bool sense();
  bool perceive();
  bool has_sleep_plans() const;
  bool announce_sleep();
  std::optional<std::size_t> next_intention() const;
  bool is_held_by_atomic() const;
  void place(const Intention& intention);

  Marks marks_of(const Frame& frame) const { return Marks::of(*this, frame); }
  Marks marks_of(const Intention& intention) const { return marks_of(intention.top(terms)); }
  Term next_deed(const Intention& intention) const { return part(intention.top(terms).deeds, 0); }
  Term operand_of(const Intention& intention) const { return operand(next_deed(intention)); }
  Term root_of(const Intention& intention) const {
    return intention.all_frames(terms).back().event;
  }
  /// A copy of the term that shares no variable with the intention.
  Term apart(const Intention& intention, Term term) const;
  bool solve(Intention& intention, Term goal);

  // deliberation.cpp
  void post(Intention intention, Term trigger);
  void post(Intention intention, Term trigger, Marks marks);
  void post_goal(const Intention& intention, Term goal);
  Marks inherited_marks(const Intention& intention) const;
  bool is_sure_to_be_ignored(Term trigger) const;
  void announce(Term trigger, std::string_view state, std::string_view reason = {});
  bool deliberate();
  bool adopt_plan(const Intention& event);
  std::vector<Intention> options_for(const Intention& event);
  std::vector<Intention> options_with(const Intention& event, Term written, Term scope,
                                      Selection selection);
  void settle_top(Intention& intention);
  void drop_finished_caller(Intention& intention);
  bool could_handle(const Plan& plan, Term trigger) const;
  bool has_candidate(Term trigger, Term scope) const;
  Term free_intention_number() const;
  void offer_to_subplans(Term trigger);

  // deeds.cpp
  void act();
  void execute(Term step);
  void run_formula(std::string_view kind, Term goal);
  void run_control(std::string_view kind, Term control);
  void run_round(Term rounds);
  void run_test(Term goal);
  void run_literal(std::string_view kind, Term literal);
  void change_code(std::string_view kind, Term code);
  void change_beliefs(std::string_view kind, Term literal);
  Term take_belief(Intention& intention, Term pattern);
  void believe(Term literal, bool at_end = false);
  void assert_belief(Term call);
  void abolish(Term call);
  void signal(Term call);

  // success_and_failure.cpp
  /// Replaces the next deed by `first`, and ends any wait.
  void advance(Intention& intention, const std::vector<Term>& first = {}) const;
  void set_operand(Intention& intention, Term value) const;
  /// The next deed is over: advances the intention, and queues what is left of it.
  void proceed(Intention intention);
  void proceed() { proceed(current_); }
  void requeue(Intention intention);
  void leave_frame(Intention& intention) const;
  void succeed_at(Intention intention, std::size_t height, std::size_t turn);
  void fail_at(Intention intention, std::size_t height, const std::vector<Term>& details);
  std::vector<Term> error_details(std::string_view error, std::string_view message = {}) const;
  void fail(const Intention& intention, std::string_view error) {
    fail_with(intention, error_details(error));
  }
  void fail_with(const Intention& intention, std::vector<Term> details);
  bool stops_failure(const Frame& frame) const;
  void find_failure_plan(Intention intention, const std::vector<Term>& details);
  std::size_t satisfied_height(const Intention& intention);
  bool end_goals(const std::function<std::size_t(const Intention&)>& height_in);

  // waiting.cpp
  Term start_timer(Term duration, Term event = known::none);
  void drop_unowned_timers();
  bool awaits_result(const Timer& timer) const;
  bool run_timers();
  void run_out(const Timer& timer);
  void time_out(Intention intention);
  bool collect_result();
  void wait(Term call);
  void schedule(Term call);
  void notice_waiters(Term trigger = no_term);
  bool resume_waiters();

  // fork_join.cpp
  void fork(Term branches, bool needs_all);
  void join(Term arrival);
  void fail_branch(Term root, const std::vector<Term>& details);
  const Intention* parent_of(Term root) const;
  void drop_orphans();

  // messages.cpp
  void read_message();
  void take_reply(const Letter& letter);
  void end_question(Intention intention, Term answer);
  void send(Term call);
  void broadcast(Term call);
  bool exists(Term receiver) const;

  // platform.cpp
  void take_notice(const Letter& notice);
  void notify(Term receiver, std::string_view force, Term content);
  void notify_all(std::string_view force, Term content);
  void note_entry(Term entry);
  void use_directory(Term call);
  void create_agent(Term call);
  void start_life(Term model);
  void stop(Term call);
  void stop_agents(Term victim);

  // intentions.cpp
  /// The height of the lowest frame for the goal, or 0.
  std::size_t height_of_goal(const Intention& intention, Term goal) const;
  void fail_deed(Term call);
  void drop(Term call);
  void drop_all(Term call);
  void discard(const Intention& intention);
  void succeed_goal(Term call);
  void fail_goal(Term call);
  void done(Term call);
  void suspend(Term call);
  Term first_goal_met(Term pattern, bool among_locked);

  // deviations.cpp
  void warn_of_deviation(std::string_view in_jason, std::string_view hint);
  void warn_of_constant_deed(Term goal);
  void warn_of_failed_recovery(const std::vector<Frame>& frames, std::size_t next);
  /// The different ways in which goals instantiate the pattern.
  std::vector<Term> goals_matching(Term pattern, bool planned, bool unplanned) const;
  void warn_of_open_pattern(Term call);
  void warn_of_forced_failure(const Intention& intention, std::size_t height);

  // plan_updates.cpp
  void load(const Module& module);
  void include(Term call);
  void add_plan(Term call);
  bool insert_plan(Term packed, bool at_start);
  void remove_plan(Term call);

  template <typename Words>
  void tell(const Words& words, bool names_line = false) {
    if (context_.narrate) {
      move_.story.push_back({{}, words(), move_.location, names_line});
    }
  }
  std::string shown(Term term) const { return reasoner_.shown(terms.bare(term)); }

  const Program& program_;
  const Context& context_;
  Choices& choices_;
  MentalState state_;
  Term oldest_timer_;  ///< At the start of the step.
  Move move_;
  Intention current_;
  Reasoner reasoner_;
};

}  // namespace doxa::bdi::agentspeak
