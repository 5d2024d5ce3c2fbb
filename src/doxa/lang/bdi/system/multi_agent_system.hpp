#pragma once

#include <unordered_map>
#include <vector>

#include "doxa/lang/bdi/dispatcher.hpp"
#include "doxa/lang/bdi/setup.hpp"
#include "doxa/lang/bdi/system/lazy_table.hpp"

namespace doxa::bdi {

class AgentNames;
struct Turn;

/// All that decides an agent's next step, but for the world in which it acts.
struct Configuration {
  AgentId agent = 0;
  Term local = no_term;
  Term mailbox = known::tuple;  ///< A tuple of packed letters.
  Term percepts = no_term;      ///< As in Input.
  bool stopped = false;         ///< By a notice that the agent could not take itself.

  bool has_input() const { return mailbox != known::tuple || percepts != no_term; }
};

/// An atom of a formula.
struct Proposition {
  enum class Kind {
    Mental,      ///< A Modality of `agent`.
    LastAction,  ///< D(agent, pattern)
    Percept,     ///< P(pattern)
    WorldFact,   ///< Fact(pattern)
    Served,      ///< The process `agent` has just moved, or cannot move: for fairness.
    Punctual,    ///< The agent neglects no timer: for fairness too.
    Count,       ///< At least `least` of MultiAgentSystem::counted() are true.
  };

  Kind kind = Kind::Mental;
  Modality modality = Modality::Believes;
  AgentId agent = 0;
  Term pattern = no_term;
  Word least = 0;
  Word operands = 0;  ///< The number of a Count's list of operands.

  auto operator<=>(const Proposition&) const = default;
};

/// The words of a global state. Each agent's word is a configuration's id, shifted past an "awake"
/// bit.
namespace layout {
inline constexpr std::size_t world = 0;
inline constexpr std::size_t last_action = 1;  ///< (actor, actions of a step...), or known::none.
inline constexpr std::size_t control = 2;      ///< A Control.
inline constexpr std::size_t configs = 3;

inline Word config_word(Word config, bool awake) {
  return (config << 1) | (awake ? 1 : 0);
}
inline Word config_of(Word word) {
  return word >> 1;
}
inline bool is_awake(Word word) {
  return (word & 1) != 0;
}
}  // namespace layout

/// The scheduler's state. A process is an agent, or after those the environment.
struct Control {
  static constexpr Word nobody = 0xFFFF;

  /// On change: the process that must go on. Round robin: the place in the rotation to start from.
  Word next = nobody;
  Word mover = nobody;  ///< Who moved last; kept only for fairness.

  Word pack() const { return next | (mover << 16); }
  static Control unpack(Word word) { return {word & 0xFFFF, word >> 16}; }
};

/// A checked setup, with the tables that all steppers share.
class MultiAgentSystem {
 public:
  /// Throws InputError for a clash of names or an unknown member of a group.
  explicit MultiAgentSystem(Setup setup);
  ~MultiAgentSystem();

  const Setup& setup() const { return setup_; }
  Terms& terms() const { return *setup_.terms; }
  AgentId size() const { return static_cast<AgentId>(names_.size()); }
  std::size_t width() const { return layout::configs + size(); }
  const Agent& agent(AgentId id) const { return *setup_.members[id].agent; }
  const Environment& environment() const { return *environment_; }
  const Environment::Traits& environment_traits() const { return environment_traits_; }
  /// Null for most environments. With one, the "awake" bits stay set and mean nothing.
  const Dispatcher* dispatcher() const { return dispatcher_; }
  /// The agents, and the environment if it takes turns.
  Word processes() const { return size() + (environment_traits_.takes_turns ? 1 : 0); }
  /// What lets time pass while all agents sleep. It is numbered after the processes.
  Word clock() const { return size() + 1; }
  bool has_clock() const { return has_clock_; }
  /// What changes the inputs of an idle agent. With size() for the agent, it leaves them all alone.
  Word inputs_of(AgentId agent) const { return clock() + 1 + agent; }
  bool inputs_change_by_themselves() const {
    return environment_traits_.has_inputs && !keeps_ajpf_conventions_;
  }
  /// "environment" for that process.
  std::string name_of(Word process) const;
  Context context(Word process, bool narrate = false) const;
  /// The agent of this name, or the members of this group.
  std::span<const AgentId> addressees(Term name) const;
  bool is_group(Term name) const;
  /// "tell p(1)", in the sender's language.
  std::string text_of(const Letter& letter) const;

  /// Before any step is computed. `checks` must outlive the steppers.
  void begin_checks(const Surroundings& checks) { checks_ = &checks; }
  bool has_checks() const { return checks_ != nullptr; }

  std::vector<Scope> scopes() const;
  Scheduler scheduler() const { return scheduler_; }
  /// The processes in the order of round robin.
  const std::vector<Word>& rotation() const { return rotation_; }
  /// Round robin is fair by itself.
  bool needs_fairness() const {
    return setup_.fair && scheduler_ != Scheduler::RoundRobin && processes() > 1;
  }
  /// How many steps come before position 0 of a run.
  std::size_t unobserved_steps() const { return unobserved_steps_; }

  Word intern(const Configuration& config) const;
  Configuration config(Word id) const;
  Configuration config_in(const Word* state, AgentId id) const {
    return config(layout::config_of(state[layout::configs + id]));
  }
  /// By configuration: the turns that are the same in every world.
  LazyTable<Turn>& turns() const { return *turns_; }
  const AgentNames& names() const { return *agent_names_; }
  std::size_t config_count() const { return configs_.size(); }

  AtomId add_proposition(const Proposition& proposition);
  /// The operands are propositional formulas over earlier atoms.
  AtomId add_count(std::vector<Formula> operands, Word least);
  const std::vector<Proposition>& propositions() const { return propositions_; }
  std::span<const Formula> counted(const Proposition& count) const {
    return operand_lists_[count.operands].operands();
  }

 private:
  void add_group(const Group& group);

  Setup setup_;
  std::shared_ptr<const Environment> environment_;
  Environment::Traits environment_traits_;
  const Dispatcher* dispatcher_;
  std::optional<std::string> own_scheduler_;
  std::vector<Term> names_;
  std::vector<Term> group_names_;
  std::vector<Term> unborn_;
  bool agents_come_and_go_ = false;
  bool has_clock_ = false;
  std::unordered_map<Term, std::vector<AgentId>> addresses_;
  Scheduler scheduler_ = Scheduler::Free;
  bool keeps_ajpf_conventions_ = false;
  std::vector<Word> rotation_;
  std::size_t unobserved_steps_ = 0;
  mutable Interner configs_;
  std::unique_ptr<LazyTable<Turn>> turns_;
  std::unique_ptr<AgentNames> agent_names_;
  mutable PlanLog plan_log_;
  const Surroundings* checks_ = nullptr;
  std::vector<Proposition> propositions_;
  std::map<Proposition, AtomId> proposition_ids_;
  std::vector<Formula> operand_lists_;  ///< As conjunctions, which can be hashed.
  std::unordered_map<Formula, Word, FormulaHash> operand_list_ids_;
};

}  // namespace doxa::bdi
