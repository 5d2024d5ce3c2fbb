#pragma once

#include <fmt/core.h>

#include <optional>

#include "doxa/lang/bdi/agentspeak/reasoner.hpp"

namespace doxa::bdi::agentspeak {

/// One step of Jason's reasoning cycle, under one sequence of choices.
///
/// A cycle senses (the percepts and one message), deliberates (its tasks and one event), collects
/// the result of one action, and acts (one deed of the intention whose turn it is). All of that is
/// as in Jason 3.3.2, quirks included, and what Jason leaves to other threads is a choice. A step
/// ends early wherever a property could otherwise miss a belief or a goal that does not outlast the
/// cycle.
class Cycle : private Forms {
 public:
  /// An internal action that changes the agent.
  struct Effect {
    std::string_view name;
    std::size_t fewest;
    std::size_t most;
    /// Whether the intention is to go on.
    bool (Cycle::*perform)(Term call);
  };
  static const Effect* find_effect(std::string_view name, std::size_t arity);

  Cycle(const Program& program, Term local, const Context& context, Choices& choices);

  /// Gives a new agent what its project file gives it, and then its program.
  Term start(const Module& given);
  /// Nothing if the choices lead to no step of their own.
  std::optional<Move> step(const Input& input);
  /// Goes on after the environment has performed an action.
  Move resume(Term result);
  Move hear(const Letter& notice);

 private:
  using Phase = MentalState::Phase;
  using Kind = Errand::Kind;
  /// An exception that Java throws inside Jason, such as for the top of an empty intention.
  struct JavaException {};
  /// An internal action fails, with these annotations.
  struct Refusal {
    std::vector<Term> details;
  };
  /// How a plan is chosen: as Jason does by default, freely, or by select__option.
  enum class Selection { First, Any, ByRule };
  /// The failure event that a search of a stack ends in, and the height at which it does.
  struct Recovery {
    std::optional<Request> request;
    std::size_t height = 0;
  };
  class GoalMatch;
  class Tail;

  // cycle.cpp
  bool take_input(const Input& input);
  bool can_tell_unread_mail() const;
  bool run_phases();
  bool sense();
  bool run_deliberation();
  bool run_collection();
  template <typename Work>
  void survive(const Work& work);
  void lose_everything();
  Move finish();
  bool can_sleep() const;
  bool is_asleep() const;
  bool has_sleep_plans() const;
  bool announce_sleep();
  bool sees(Sights::Kind kind) const {
    return program_.sights.has(kind) || (java().sights & kind) != 0;
  }
  const JavaRole& java() const { return reasoner_.java.role; }
  void warn(std::string_view what_jason_does, std::string_view hint);

  // queues.cpp
  static IntendedMeans& top(const Intention& intention);
  Intention& new_intention();
  void push(Intention& intention, IntendedMeans& means) const;
  IntendedMeans& pop(Intention& intention) const;
  Event* post(const Event& event);
  void post(Term trigger, Intention* intention = nullptr);
  void add_event(Event* event);
  bool is_sure_to_be_ignored(Term trigger) const;
  void remove_event(Event* event);
  void add_running(Intention& intention);
  void resume_running(Intention& intention, Term reason = known::none);
  bool remove_running(Intention& intention);
  void drop_running(Intention& intention);
  void hold(Intention& intention, Term key, Term reason, bool is_suspension = false);
  void note_wait(Intention& intention, Term reason);
  Pending* find_pending(const Intention* intention, Term key);
  bool release(Intention& intention, Term key = no_term);
  bool release_acting(Intention& intention);
  void drop_intention(Intention& intention);
  void drop_branches(const Fork& fork);
  template <typename T, typename Test>
  std::vector<T> in_hash_order(const std::vector<T>& items, const Test& matters);

  // listeners.cpp
  bool hears_goals() const { return state_.hears_goals; }
  void listen_for_goals();
  void announce(Term trigger, std::string_view state, Term reason = known::none);
  void announce_end(Term trigger, std::string_view state = {});
  void announce_top(const Intention& intention, std::string_view state, Term reason);
  void note_dropped(Intention& intention);
  void notify_listeners(Term trigger = no_term);
  void run_tasks();

  // perception.cpp
  bool perceive();
  bool look_again(Term call);
  std::vector<Term> in_order_for_listeners(std::string_view sign, std::vector<Term> percepts);
  void tie_events(std::size_t first);
  bool untie_events();

  // deliberation.cpp
  bool deliberate();
  bool handle(Event& event, bool looks_at_all);
  std::vector<IntendedMeans> options_for(const Event& event, bool looks_at_all, bool& is_relevant);
  std::vector<IntendedMeans> options_with(const Event& event, Term written, Term scope, Term values,
                                          Selection selection);
  Term values_around(const Event& event, Term written) const;
  Term applicability(const Event& event, const Plan& chosen, Unifier& unifier) const;
  bool has_option(const Event& event);
  void adopt(const Event& event, IntendedMeans& means);
  void inherit_results(const IntendedMeans& caller, IntendedMeans& callee) const;
  Term scope_of(const Event& event) const;
  std::span<const Term> plans_in(Term scope, std::vector<Term>& buffer) const;
  bool could_handle(const Plan& plan, Term trigger) const;
  bool has_candidate(Term trigger, Term scope = known::nil) const;
  void offer_to_subplans(const Event& event);

  // thinning.cpp
  void thin(Intention& intention);
  void thin_belief_chain(Intention& intention);
  void thin_retries(Intention& intention);
  void thin_failures(Intention& intention);
  bool is_plain(const IntendedMeans& means) const;
  Term blanked(Term literal) const;

  // tail_calls.cpp
  void fold_tail_calls(Intention& intention);
  Sights present_sights() const;
  Term folded_plan() const;
  Term folded_recovery() const;
  bool is_folded(const IntendedMeans& means) const;
  bool has_folded(const Intention& intention) const;
  bool keeps_goal_order() const;
  // Each of these cuts the step off if it needs what has been folded away.
  void need_goal_order(const Intention& intention, Term pattern) const;
  void need_catcher(const IntendedMeans& means) const;
  void need_stacks_for(const Sights& learnt) const;

  // deeds.cpp
  IntendedMeans& current() const { return top(*c_.selected); }
  Term next_deed(const IntendedMeans& means) const;
  void locate(const IntendedMeans& means);
  void act();
  void execute();
  Term unwrap(Term step);
  void run_deed(std::string_view kind, Term written);
  bool solve(Unifier& unifier, Term goal, const Gist& gist = {});
  bool test(Term goal, Term blocks = known::none);
  Term passed_on(Term written, Term goal);
  void run_internal(Term written, Term goal);
  void end_internal(bool has_succeeded);
  template <typename Work>
  void run_effect(const Work& work);
  void run_constraint(Term written, Term goal);
  void run_test(Term written, Term goal);
  void post_goal(std::string_view sign, Intention* intention, Term literal);
  /// Replaces the next deed by `first`.
  void advance(IntendedMeans& means, const std::vector<Term>& first = {}) const;
  bool sees_whole_unifier(Term packed_plan, Term deeds) const;
  void forget_dead_variables(IntendedMeans& means) const;
  Gist gist_for(Term packed_plan, Term deeds) const;
  void proceed(Intention& intention);

  // returns.cpp
  void clear_finished(Intention& intention);
  bool is_for_goal(IntendedMeans& means, Term goal);
  std::size_t leave_failed(Intention& intention, Term goal);
  void return_results(IntendedMeans& caller, Term call, Term results) const;

  // free_variables.cpp
  void doubt_names(Term term, std::span<const std::string_view> only = {});
  void doubt_aliases(Term written);
  void doubt_repeats(std::vector<Term> variables);
  void doubt_repeats_in(Term literal);
  void doubt_annotations(Term literal);
  void doubt_twin(Term literal);
  void doubt_rereading(Term literal);

  // control.cpp
  void run_conditional(Term control);
  void start_loop(std::string_view kind, Term control);
  void run_round();
  void fork(Term branches, bool needs_all);
  void join();

  // belief_updates.cpp
  void change_beliefs(std::string_view kind, Term literal);
  Term add_belief(Term literal, bool at_end = false);
  Term remove_belief(Term pattern, Unifier* unifier);
  bool take_annotations(std::size_t index, Term literal, bool keeps_predicate);
  std::optional<std::size_t> find_belief(Term literal) const;
  void believe(Term literal, bool at_end = false);
  bool assert_belief(Term call);
  bool abolish(Term call);
  bool signal(Term call);

  // failure.cpp
  std::vector<Term> error_details(std::string_view error, std::string_view message = {}) const;
  void check(bool condition, Term call, std::string_view reason) const;
  std::string source_line(Term site) const;
  void fail(Intention& intention, const std::vector<Term>& details, std::string_view reason);
  void fail_event(const Event& event, std::string_view lack);
  void post_failure(Request failure, Intention* intention, std::vector<Term> details, Term code,
                    Term site);
  Recovery find_recovery(Intention& intention, const Request& failed, Term scope);
  Recovery search_stack(Intention& intention, Request failed, Term scope);
  void give_up(Intention* intention, Term trigger, std::string_view why);
  bool fail_deed(Term call);

  // mishaps.cpp
  void note_mishap(Mishap mishap, std::string_view what, std::string hint = {});
  void note_failure(Term trigger, const std::vector<Term>& details, Term code);
  void note_lack_of_plan(Term trigger, std::string_view lack);
  std::string similar_goal(Term goal) const;
  void note_unwanted(Term force, Term content, bool is_broadcast);
  void note_missing_receiver(const Letter& letter);
  void note_action(Term action);

  // goal_endings.cpp
  bool end_goal(Term call);
  bool done(Term call);
  void end_satisfied_goals();
  void miss_deadline(const Errand& deadline);
  void end_everywhere(GoalMatch& match);
  void end_in_event(Event* event, GoalMatch& match);
  int end_in(Intention* intention, GoalMatch& match);
  IntendedMeans* pop_goal(Intention& intention, GoalMatch& match);

  // intentions.cpp
  bool drop(Term call);
  bool drop_all(Term call);
  void drop_events(std::vector<Event*>& queue, const std::function<bool(const Event*)>& test);
  bool suspend(Term call);
  bool resume_goal(Term call);

  // waiting.cpp
  bool wait(Term call);
  Term key_of_wait(Term call) const;
  void wake(const Errand& task);
  Term elapsed(Term call, const Errand& task);
  bool schedule(Term call);

  // timers.cpp
  void start_timer(Kind kind, Intention* intention, Term subject, Term duration);
  bool run_timers();
  bool may_run_out(const Errand& timer) const;
  void post_in_time(Term trigger);
  void run_out(const Errand& timer);
  void drop_timers(const std::function<bool(const Errand&)>& is_spent);
  void drop_idle_errands();
  bool is_idle(const Errand& timer);

  // acting.cpp
  void request_action(Term action);
  bool perform_request();
  void perform(Errand& request);
  bool await_result();
  void take_result();

  // artifact_events.cpp
  bool is_property(Term belief) const;
  bool take_artifact_event(Term request);
  void show_property(Term belief, bool is_new);
  void hide_property(Term belief);
  bool misses_news(const Input& input);

  // messages.cpp
  void read_message();
  Term message_id() const;
  void take_reply(const Letter& letter);
  bool is_beaten_by_limit(const Pending& held, bool is_last);
  void give_up_on_answers(const Errand& timer);
  bool send(Term call);
  bool broadcast(Term call);
  bool break_off();
  bool send_next();
  void dispatch(Term receiver, Letter letter);
  Term new_thread() const;

  // java_hooks.cpp
  Term call_hook(Term request);
  void act_in_java(Intention& intention, Term action);
  void take_answer(Term answer);
  bool has_news() const;
  bool sense_in_java();
  template <typename Item, typename View>
  bool select_in_java(std::string_view hook, std::vector<Item>& queue, const View& view);
  // Each of these tells whether the first of its queue is to be taken.
  bool select_message();
  bool select_event();
  bool select_option(const Event& event, std::vector<IntendedMeans>& options);
  bool select_result();
  bool select_intention();
  bool accepts(const Letter& letter);
  void write_to(Term receiver, Letter letter);

  // java_deeds.cpp
  void run_java_action(Term goal);
  void end_java_action(Term result);
  void go_away(Term request);
  bool is_in_java() const;
  bool is_away() const;
  void go_on_in_java();

  // java_requests.cpp
  JavaLink::Changes changes_by_java();
  Term obey(Term request);
  bool revise_from_java(std::string_view kind, Term literal);
  std::size_t perceive_from_java(Term list);
  bool send_from_java(const Letter& letter);

  // platform.cpp
  void take_notice(const Letter& notice);
  void notify(Term receiver, std::string_view force, Term content);
  void notify_all(std::string_view force, Term content);
  bool use_directory(Term call);
  bool introduce_next(Term call);
  void answer_for_directory(const Letter& letter);
  void start_life(Term model);
  bool stop(Term call);
  void stop_agents(Term victim);
  void end_life();

  // creation.cpp
  bool create_agent(Term call);
  void check_creation(Term call) const;
  Term name_to_create(Term call);
  bool is_pretended(Term agent) const;

  // plan_updates.cpp
  void load(const Module& module);
  bool include(Term call);
  bool add_plan(Term call);
  void insert_plan(Term packed, bool at_start);
  bool remove_plan(Term call);
  void spoil_plan(const IntendedMeans& means);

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
  Circumstance& c_;
  std::vector<Term> first_name_order_;  ///< At the start of the step.
  Term late_percepts_ = no_term;        ///< They came just after this step had looked.
  bool has_acted_ = false;
  bool misses_news_ = false;
  Move move_;
  Reasoner reasoner_;
};

/// Jason logs an exception that escapes a phase, and starts again with empty queues.
template <typename Work>
void Cycle::survive(const Work& work) {
  try {
    work();
  } catch (const JavaException&) {
    warn("throws an exception here, and drops all of the agent's intentions and events",
         "a likely cause is .fail_goal on the lowest goal of its own intention; use .fail there");
    lose_everything();
  }
}

/// Carries out an internal action, or a part of one. `work` tells whether the intention goes on.
template <typename Work>
void Cycle::run_effect(const Work& work) {
  Intention& intention = *c_.selected;
  try {
    if (work()) {
      proceed(intention);
    }
  } catch (const Refusal& refusal) {
    fail(intention, refusal.details, "ia_failed");
  } catch (const JavaException&) {
    fail(intention, error_details("unknown"), "ia_failed");
  }
}

/// The items that matter, in any order.
template <typename T, typename Test>
std::vector<T> Cycle::in_hash_order(const std::vector<T>& items, const Test& matters) {
  return reasoner_.hashes.shuffled(filtered(items, matters));
}

}  // namespace doxa::bdi::agentspeak
