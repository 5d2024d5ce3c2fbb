#pragma once

// What an agent is busy with, in the shape that Jason gives it. Jason's quirks follow from that
// shape: an intention can be in two queues at once, and intentions can share intended means. So
// these are objects with an identity, which a packed state numbers as it meets them.

#include <memory>
#include <vector>

#include "doxa/lang/bdi/agentspeak/forms.hpp"
#include "doxa/lang/bdi/agentspeak/unifier.hpp"

namespace doxa::bdi::agentspeak {

struct Fork;
struct Intention;

/// A trigger, and the way back for what a plan binds in it.
struct Request {
  Term trigger = known::none;
  /// For each variable that the caller left open, the variable of the trigger that stands for it.
  Term handles = known::tuple;
  /// Of a failure with handles: how many intended means lie between it and that caller.
  std::size_t between = 0;

  bool operator==(const Request&) const = default;
};

/// One use of a plan.
struct IntendedMeans : Request {
  Term plan = known::none;  ///< Without its context and body.
  Term deeds = known::nil;  ///< As written. The first stays in place until it is over.
  Unifier unifier;
  Term first_values =
      known::tuple;          ///< Those that its goal condition and its sub-plans start from.
  Term scope = known::nil;   ///< A list of the lists of sub-plans that it sees, inner first.
  std::vector<Term> loops;   ///< Those that it is inside, the innermost last.
  std::vector<Fork*> forks;  ///< Those that it has yet to join, likewise.
  bool is_atomic = false;
  bool is_thinned = false;  ///< Copies of it have been taken out of the stack: see thinning.cpp.

  bool operator==(const IntendedMeans&) const = default;
};

struct Intention {
  std::vector<IntendedMeans*> stack;  ///< The top last.
  Term number = known::none;
  bool is_suspended = false;
  Term reason = known::none;  ///< For its latest wait, if the program can see that.
  /// How many of its plans have sub-plans for changes of belief, and how many a goal condition. A
  /// copy counts none of those that it shares.
  std::size_t interests = 0;
  std::size_t conditions = 0;
  Fork* fork = nullptr;          ///< The one that made it. It stays a branch after the join.
  std::size_t fork_point = 0;    ///< The height of the stack then.
  Intention* owner = nullptr;    ///< The one whose sub-plan it runs.
  Term workspace = known::none;  ///< The path of the one that it has joined last.
  /// Where it was last put in a list. That tells at once whether it is in that list.
  std::size_t place = 0;

  bool is_atomic() const;
  bool is_in(const std::vector<Intention*>& list) const {
    return place < list.size() && list[place] == this;
  }
  void add_to(std::vector<Intention*>& list) {
    place = list.size();
    list.push_back(this);
  }
};

struct Fork {
  bool needs_all = true;
  int unfinished = 0;
  std::vector<Intention*> branches;
};

struct Event : Request {
  /// The events of one perception come in any order. One that is Doubtful may have been discarded.
  enum class Order { Fixed, First, Tied, Doubtful };

  Intention* intention = nullptr;
  Term site = known::none;          ///< Where a goal without an intention was written.
  IntendedMeans* option = nullptr;  ///< The sub-plan that it has been given.
  Order order = Order::Fixed;
  std::size_t number = 0;  ///< Among those that one .suspend has taken.
};

/// An intention that is held up. `key` is one of $wait(What), $ask(Thread), $condition, $suspended
/// and $suspended_itself.
struct Pending {
  Intention* intention = nullptr;
  Term key = known::none;
  Term replies = known::nil;  ///< So far, to a question for several agents.
};

/// What is to happen to an intention, or for it.
struct Errand {
  enum class Kind {
    Listen,    ///< `subject` is a .wait for an event or a condition.
    Wake,      ///< That .wait is over, and has been bound.
    TimeOut,   ///< That .wait reaches its limit.
    Announce,  ///< `subject` is a meta-event.
    Deadline,  ///< Of the goal `subject`.
    Perform,   ///< The action `subject` has been asked for.
    Performing,
    Succeed,  ///< Its result is on the way back, or has come.
    Fail,
    GiveUp,   ///< On the answers in the thread `subject`.
    Post,     ///< The event `subject`.
    Deliver,  ///< The letter `subject`.
    Stop,     ///< The agent `subject`, or all for known::none.
    Resume,   ///< It has given up on its answers, and is in no queue yet.
    Release,  ///< It was dropped while it was also pending, under the key `subject`.
  };

  Kind kind = Kind::Listen;
  Intention* intention = nullptr;
  Term subject = known::none;
  double left = 0;         ///< Of a timer, only if Options::timed.
  bool is_oldest = false;  ///< Of a timer, at the start of this step.

  bool operator==(const Errand&) const = default;
  bool is_result() const { return kind == Kind::Succeed || kind == Kind::Fail; }
};

enum class Place { Selected, Event, SuspendedEvent, Action, Pending, Running };

class Circumstance {
 public:
  struct Placed {
    Intention* intention = nullptr;
    Place place = Place::Selected;
  };

  Circumstance() = default;
  Circumstance(const Circumstance&) = delete;
  Circumstance(Circumstance&&) = default;
  Circumstance& operator=(const Circumstance&) = delete;
  Circumstance& operator=(Circumstance&&) = default;
  ~Circumstance() = default;

  // packing.cpp
  static Circumstance unpack(const Forms& forms, Term packed);
  static bool is_packed(const Forms& forms, Term term);
  Term pack(const Forms& forms) const;

  /// The object lives as long as this does.
  template <typename T>
  T* keep(T object) {
    auto kept = std::make_shared<T>(std::move(object));
    objects_.push_back(kept);
    return kept.get();
  }

  /// The atomic one first.
  std::vector<Event*> all_events() const;
  std::vector<Intention*> all_running() const;
  /// In the order in which Jason lists them, but for its hash tables. One may come twice.
  std::vector<Placed> all_intentions() const;
  /// Those that another thread holds, and that the agent's own therefore cannot find.
  std::vector<Intention*> in_transit() const;
  /// Once each: those in the queues or in transit, the selected ones, and the owners of those.
  std::vector<Intention*> live_intentions() const;
  bool has_event() const { return atomic_event != nullptr || !events.empty(); }
  bool has_running() const { return atomic != nullptr || !running.empty(); }
  bool is_held_by_atomic() const { return atomic != nullptr && atomic_is_waiting; }
  bool has_feedback() const;

  std::vector<Event*> events;
  std::vector<Event*> suspended_events;
  std::vector<Intention*> running;
  std::vector<Intention*> acting;  ///< They wait for the result of an action.
  std::vector<Pending> pending;
  Event* atomic_event = nullptr;
  Intention* atomic = nullptr;
  bool atomic_is_waiting = false;
  /// These two stay selected until their phase comes again.
  Event* selected_event = nullptr;
  Intention* selected = nullptr;

  std::vector<Errand> listeners;
  std::vector<Errand> tasks;     ///< For the start of the next deliberation.
  std::vector<Errand> feedback;  ///< The results of actions that have come.
  std::vector<Errand> timers;    ///< What other threads will do, some time. The oldest first.
  /// The actions that Java has yet to answer, as Perform; and as Deliver what Java has left for the
  /// next perception.
  std::vector<Errand> requests;
  bool checks_conditions = false;
  std::size_t intentions_made = 0;  ///< Only if the program can count them.

 private:
  std::vector<std::shared_ptr<void>> objects_;
};

}  // namespace doxa::bdi::agentspeak
