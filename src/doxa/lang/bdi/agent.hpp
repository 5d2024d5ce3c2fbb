#pragma once

// What an agent language gives the system. An agent's local state is one term, whose shape is the
// language's own business. The system keeps it in global states, saves it, and computes each step
// only once for each local state and input. So every member of Agent must be a pure function of its
// arguments, and safe to call from several threads. Any of them may throw a Fault.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "doxa/lang/bdi/outlook.hpp"
#include "doxa/lang/bdi/plans.hpp"
#include "doxa/lang/bdi/potential.hpp"
#include "doxa/lang/bdi/terms/bindings.hpp"
#include "doxa/lang/bdi/terms/choices.hpp"
#include "doxa/lang/bdi/terms/fault.hpp"
#include "doxa/model/story.hpp"

namespace doxa::bdi {

class AgentChecks;
class Surroundings;

/// How far things may grow before a step is cut off.
struct Bounds {
  /// Frames in an intention; and also the intentions, and the unread messages, of one agent.
  std::size_t stack = 1024;
  std::uint64_t query_steps = default_query_steps;
};

class Environment;
struct Outcome;

/// For a step that runs code which shares the world: see Environment::call().
struct WorldAccess {
  const Environment& environment;
  Term world = no_term;
  bool is_used = false;  ///< So the step may go otherwise in another world.
};

struct Context {
  Terms& terms;
  Term self;                     ///< The agent's name, an atom.
  std::span<const Term> agents;  ///< The names of all agents, in the order of their declaration.
  Bounds bounds;
  /// Whether anybody will read a story. Leave it empty otherwise: it is the costly part of a step.
  bool narrate = false;
  PlanLog* plan_log = nullptr;
  std::span<const Term> groups;
  std::span<const Term> unborn;  ///< The agents that wait to be created when a run starts.
  /// The scheduler can put off any step for as long as it likes, so that others get ahead.
  bool interleaves_freely = true;
  /// What the runtime puts in the order of names, or of a hash table, may come in any order.
  bool tries_every_order = false;
  bool agents_come_and_go = false;
  bool is_alone = false;  ///< Nothing happens but what this agent does.
  /// Set for the built-in checks. Only then need a step raise its mishaps.
  const Surroundings* checks = nullptr;
  WorldAccess* world = nullptr;  ///< Only in step().

  /// For the coverage of Agent::plans(): this step chooses the plan that starts there.
  void note_choice(const Location& plan) const {
    if (plan_log != nullptr) {
      plan_log->add(plan);
    }
  }
};

/// A message. All but the content are atoms, and the content's variables are its own.
struct Letter {
  Term sender = no_term;
  Term receiver = no_term;  ///< An agent or a group. A letter to anything else is lost.
  Term force = no_term;     ///< tell, perform, achieve, or whatever else a language has.
  Term content = no_term;

  /// What ties a reply to its question. Only agents that take notices get it.
  Term thread = known::none;

  /// A notice is the platform's own letter, whose force starts with $. It takes effect at once, and
  /// no property or story sees it. To an agent that takes no notices, $stop is the end of its run.
  bool is_notice(const Terms& terms) const { return terms.characters(force).starts_with('$'); }

  Term pack(Terms& terms) const {
    return thread == known::none ? terms.tuple({sender, receiver, force, content})
                                 : terms.tuple({sender, receiver, force, content, thread});
  }
  static Letter unpack(const Terms& terms, Term packed) {
    const std::span<const Term> parts = terms.arguments(packed);
    return {parts[0], parts[1], parts[2], parts[3],
            parts.size() > 4 ? parts[4] : Term{known::none}};
  }
  static bool is_packed(const Terms& terms, Term term) {
    return (terms.is(term, known::tuple, 4) || terms.is(term, known::tuple, 5)) &&
           terms.kind(terms.argument(term, 2)) == TermKind::Atom;
  }
};

/// The thread of the agent's `serial`-th open question, which no other agent uses.
std::string thread_name(std::size_t agent, std::size_t serial, std::size_t agents);
inline constexpr std::string_view thread_prefix = "samid";

/// What ItD(agent, f) matches for a message that is yet to be sent: send(receiver, force, content),
/// with MCAPL's numbers for tell, perform and achieve.
Term planned_send(Terms& terms, Term receiver, Term force, Term content);

/// What has reached an agent since it last sensed.
struct Input {
  /// The set of all that it perceives now, or no_term if that has not changed.
  Term percepts = no_term;
  std::vector<Letter> mail;
  /// The percepts came as a java.util.TreeSet. Gwendolen recognises none of its beliefs in one.
  bool is_tree_set = false;
  /// The same percepts in the order in which a Java environment hands them over, or no_term.
  Term percept_order = no_term;
  bool is_mail_ordered = false;  ///< By a Java environment. The agent reads it in that order.
};

/// One way in which a step can go.
struct Move {
  Term local = no_term;
  /// The agent has nothing to do until a message arrives or its percepts change.
  bool sleeps = false;
  bool leaves_input = false;  ///< The step has not looked at it, so it is still to come.
  /// One more letter at the end of its mail could have done nothing but wait for the next step.
  bool ignores_later_mail = false;
  /// What its calls of the environment have done, together. It comes before the letters.
  std::shared_ptr<const Outcome> outcome;
  std::vector<Letter> letters;
  /// For the environment to perform, after the letters are sent. The step goes on in resume().
  Term action = no_term;
  /// Something that the agent did by itself, for D(agent, f). Actions and letters need none.
  Term recorded = no_term;
  Location location;  ///< Of the action.
  /// Java code can tell where the program has a variable in the action, or in a letter's
  /// (receiver, force, content). So this is that term as it is written, if that is known.
  Term written = known::none;
  Term addressee = no_term;  ///< A letter's receiver, if it may be a string.
  /// Says that the step can go in more ways than its moves, so that nothing is proved by them.
  std::optional<Hazard> gap;
  std::vector<Hazard> warnings;  ///< Of the kind Warning; they leave verdicts alone.
  std::vector<std::string> output;
  std::vector<Deed> story;  ///< The system fills in the actor, and tells of letters and actions.
  double likelihood = 0;    ///< For random runs, relative to the other moves; 0 for no preference.
  bool is_drawn = false;    ///< More than the order of steps tells it from the other moves.
};

/// Runs `step` once for each sequence of choices that it can make, and lists the different moves.
std::vector<Move> every_move(const Context& context,
                             const std::function<std::optional<Move>(Choices&)>& step);

/// The PSL modalities that an agent answers for itself: B, G, I and ItD.
enum class Modality { Believes, HasGoal, Intends, IntendsToDo };

/// A place where a program's text may act on the world.
struct Mention {
  enum class Kind { Action, Receiver };
  Kind kind = Kind::Action;
  Term term = no_term;
  Location location;
};

/// A collection in a local state, such as a queue.
struct Holding {
  std::string_view name;  ///< "event queue". All that are called "mailbox" count as one.
  std::string_view item;  ///< "event"
  /// In their order, and equal for equal items. Terms will do.
  std::vector<std::uint64_t> items;
};

/// The agent classes of MCAPL, whose cycles differ in what they ask of a Java environment.
enum class McaplClass { Gwendolen, Eass, AbstractionEngine, Goal };

/// A program with its reasoning cycle. Several agents of a system may run the same one.
class Agent {
 public:
  struct Traits {
    /// The mailbox is a queue. Otherwise it is a set: unread duplicates merge, and order is lost.
    bool queues_mail = false;
    /// If all agents have this, AJPF's conventions include its scheduler, and its leaving the first
    /// states unobserved.
    bool follows_ajpf = false;
    bool takes_notices = false;  ///< See Letter.
    bool starts_unborn = false;
    bool kills_agents = false;
    bool had_other_steps = false;     ///< In an earlier release. Saved runs then go by outline().
    bool keeps_time = false;          ///< Otherwise alarm() is never called.
    bool can_neglect_timers = false;  ///< Otherwise neglects_timer() is never called.
    /// Its runtime ends steps elsewhere than it does, so on-change may switch after any of them.
    bool always_yields = false;
    std::optional<McaplClass> mcapl_class = {};  ///< Without one it runs in no Java environment.
  };

  virtual ~Agent() = default;

  virtual Traits traits() const { return {}; }
  virtual Term initial(const Context& context) const = 0;

  /// Whether the next step takes in the input. If not, step() gets none and the input waits.
  virtual bool senses(Term /*local*/, const Context& /*context*/) const { return true; }
  /// The set of percepts that it believes from its earlier looks.
  virtual Term perceived(Term /*local*/, const Context& /*context*/) const { return known::tuple; }
  /// At least one move, unless the world holds it up. Several are a free choice, in an order that
  /// does not depend on ids.
  virtual std::vector<Move> step(Term local, const Input& input, const Context& context) const = 0;
  /// Goes on from a move that had an action; these moves may have actions again. `result` is the
  /// action with what the environment bound in it, or no_term if it failed.
  virtual std::vector<Move> resume(Term local, Term /*result*/, const Context& /*context*/) const {
    return {Move{.local = local}};
  }

  /// The local state after a notice, and whether the agent then sleeps. See Traits::takes_notices.
  virtual Move hear(Term local, const Letter& /*notice*/, const Context& /*context*/) const {
    return {.local = local};
  }

  /// How long a sleeping agent may be left before it has something to do. Time passes only while
  /// all agents sleep, and then up to the first alarm.
  virtual std::optional<double> alarm(Term /*local*/, const Context& /*context*/) const {
    return std::nullopt;
  }
  virtual Term after_time(Term local, double /*passed*/, const Context& /*context*/) const {
    return local;
  }
  /// Whether it has nothing to do but to wait for a timer, although it is awake.
  virtual bool only_waits(Term /*local*/, const Context& /*context*/) const { return false; }
  /// Whether its last step left its oldest timer running. A fair run does not do so for ever.
  virtual bool neglects_timer(Term /*local*/, const Context& /*context*/) const { return false; }

  /// `pattern` is ground, except for variables that match anything.
  virtual bool satisfies(Term local, Modality modality, Term pattern,
                         const Context& context) const = 0;
  /// The part of the state that decides a modality, such as the beliefs. Answers are cached by it.
  virtual Term basis(Term local, Modality /*modality*/, const Context& /*context*/) const {
    return local;
  }

  /// Beliefs, goals and the like. The system fills in the owner.
  virtual std::vector<Fact> describe(Term local, const Context& context) const = 0;
  /// What it is held up by, for as long as it stays so. The system fills in the actor.
  virtual std::vector<Deed> explain_waiting(Term /*local*/, const Context& /*context*/) const {
    return {};
  }
  /// The content of a message, as the language writes it.
  virtual std::string content_text(Term content, const Context& context) const;
  /// Whether a term from a saved result has the shape that the other members rely on.
  virtual bool is_state(Term local, const Context& context) const = 0;
  /// See Narrator::outline(). Nothing if the term is no local state of any release.
  virtual std::optional<std::vector<Fact>> outline(Term local, const Context& context) const {
    return is_state(local, context) ? std::optional(describe(local, context)) : std::nullopt;
  }
  /// What has grown suspiciously in the largest state seen: "has 900 beliefs". May be empty.
  virtual std::string explain_growth(Term /*local*/, const Context& /*context*/) const {
    return {};
  }
  /// For telling which of them gives the agent its many local states.
  virtual std::vector<Holding> holdings(Term /*local*/, const Context& /*context*/) const {
    return {};
  }
  /// For the warnings about unknown receivers and undefined actions.
  virtual std::vector<Mention> mentions() const { return {}; }
  /// For finding the atoms that can never be true. By default any can.
  virtual Potential potential(const Context& context) const {
    return unlimited_potential(context.terms);
  }
  /// For reductions, as is the next.
  virtual std::optional<Wording> wording(const Context& /*context*/) const { return std::nullopt; }
  /// `system` joins the wordings of all its agents and its environment.
  virtual std::unique_ptr<const Outlook> outlook(const Wording& /*system*/,
                                                 const Context& context) const {
    return std::make_unique<FixedOutlook>(Contacts::unlimited(context.terms));
  }
  /// Null if its language has no built-in checks. `messages` are those of all agents' wordings.
  virtual std::shared_ptr<const AgentChecks> checks(std::span<const Wording::Message> /*messages*/,
                                                    const Context& /*context*/) const {
    return nullptr;
  }
  /// For the report's goal-plan tree. The system fills in the agents, and what was chosen.
  virtual PlanLibrary plans(const Context& /*context*/) const { return {}; }
};

}  // namespace doxa::bdi
