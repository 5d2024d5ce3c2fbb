#pragma once

#include <fmt/core.h>

#include "doxa/lang/bdi/gwendolen/mental_state.hpp"

namespace doxa::bdi::gwendolen {

/// One step of the reasoning cycle. A cycle has two: the first perceives (perception.cpp), selects
/// an intention and finds it a plan (deliberation.cpp); the second executes one deed (deeds.cpp).
class Cycle {
 public:
  /// With `order`, it chooses wherever AJPF goes by the spelling of names or by a hash table.
  Cycle(const Program& program, Term local, const Context& context, Choices* order = nullptr)
      : program_(program),
        names_(program.names),
        context_(context),
        terms_(context.terms),
        order_(order),
        state_(MentalState::unpack(terms_, local)) {}

  Move step(const Input& input);
  /// Ends the deed whose action the environment has now performed.
  Move resume(Term result);

 private:
  bool is_eass() const { return program_.dialect == Dialect::Eass; }

  void perceive(const Input& input);
  void intend_changes(Term change, std::span<const Term> beliefs);
  void perceive_directly(std::span<const Term> lost, std::span<const Term> gained);
  /// The belief whose removal triggers the plan, if its last deed adds that again; or no_term.
  Term restored_by(const Plan& plan) const;
  Term body_for_lost_percept(const Plan& plan, Term body) const;

  void read_mail(const Input& input);
  bool select_intention();
  bool is_put_off(Term queued) const;
  void take_intention();
  void find_plan();
  bool apply_first_plan(const Frame& frame);
  void separate_bindings(const Intention& before);

  void execute(Term deed);
  void achieve(Term goal);
  Term detached(Term goal) const;
  void perform(Term goal);
  void drop_goal(Term goal);
  std::vector<Term> drop_in_others(Term goal);
  /// The goals that the intention had, or nothing if this was not among them.
  std::optional<std::vector<Term>> cut_back(Intention& intention, Term goal);
  void add_belief(Term belief, bool is_percept);
  void remove_beliefs(Term pattern);
  void wait(Term belief, bool for_absence);
  void sort_queue();
  void resume_waiters(Term belief, bool also_current = false);
  void send(std::span<const Term> parts);

  void fold_tail_calls();
  bool is_folded(const Frame& frame) const { return frame.mark == names_.folded; }
  // These two cut the step off if it needs what has been folded away.
  void need_whole(const Frame& frame) const;
  void need_ranks(const std::vector<std::pair<std::size_t, Term>>& ranked) const;

  /// Removes the top deed, and with the last its frame, whose goal then leaves the goal set.
  void pop(Intention& intention);
  void pop_and_bind(Term part, Term instance);
  void push_event(Term name, Term goal);
  void forget_goal(Term goal);
  void enqueue(const Intention& intention);
  void enqueue_event(Term event) { enqueue(Intention::of(terms_, {.event = event})); }
  /// For an intention that arrives in one batch with those of the queue from `first` on.
  void enqueue_in_batch(Frame only, std::size_t first);
  Term belief_event(Term change, Term belief) const;
  Reasoner reasoner() { return {program_, state_, context_, order_}; }
  bool all_queued_suspended() const;
  bool is_goal_event(Term event) const;
  /// Throws a Fault if `term` is an unbound variable.
  Term bound(Term term, std::string_view role) const;
  /// Notes the plan and the deed that the current intention has reached.
  void locate();
  Move finish();

  std::string text(Term term) const;
  std::string spelt(Term event_or_deed) const { return spell(terms_, names_, event_or_deed); }
  /// Adds to the story. `sentence` makes its text, and is called only if that will be read.
  template <typename Sentence>
  void tell(const Sentence& sentence, bool names_line = false) {
    if (context_.narrate) {
      move_.story.push_back({{}, sentence(), move_.location, names_line});
    }
  }

  const Program& program_;
  const Names& names_;
  const Context& context_;
  Terms& terms_;
  Choices* order_;
  MentalState state_;
  Move move_;
  const Plan* plan_ = nullptr;  ///< The plan at work, to blame for a fault.
};

}  // namespace doxa::bdi::gwendolen
