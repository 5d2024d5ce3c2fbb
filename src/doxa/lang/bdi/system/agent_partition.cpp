// Under the free scheduler each process is a group: the agents, the environment and the clock. Any
// other scheduler makes each step depend on all, and so do inputs, which each deed draws afresh,
// and a dispatcher, which each step goes through. Then there is one group.
#include "doxa/lang/bdi/system/agent_partition.hpp"

#include <algorithm>
#include <mutex>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/system/agent_stepper.hpp"
#include "doxa/lang/bdi/system/fleet_symmetry.hpp"
#include "doxa/lang/bdi/system/hiding_space.hpp"
#include "doxa/lang/bdi/system/slot_users.hpp"
#include "doxa/lang/bdi/terms/walk.hpp"

namespace doxa::bdi {
namespace {

/// With the atoms that counts are made of in place of those.
void add_plain_atoms(const MultiAgentSystem& mas, AtomId atom, std::set<AtomId>& atoms) {
  const Proposition& proposition = mas.propositions()[atom];
  if (proposition.kind != Proposition::Kind::Count) {
    atoms.insert(atom);
    return;
  }
  for (const Formula& operand : mas.counted(proposition)) {
    for (const Formula& part : subformulas_of(operand, Op::Atom)) {
      add_plain_atoms(mas, part.atom_id(), atoms);
    }
  }
}

std::set<AtomId> plain_atoms(const MultiAgentSystem& mas, const Observed& observed) {
  std::set<AtomId> atoms;
  for (const AtomId atom : observed.atoms) {
    add_plain_atoms(mas, atom, atoms);
  }
  return atoms;
}

/// What the formulas need kept of a state.
struct Needs {
  Watched watched;
  std::vector<AtomId> last_actions;
  std::set<AgentId> knowers;
  bool has_mover = false;
};

class AgentPartition final : public Partitioned {
 public:
  explicit AgentPartition(const MultiAgentSystem& system)
      : mas(system),
        is_split(mas.scheduler() == Scheduler::Free && mas.processes() > 1 &&
                 !mas.environment_traits().has_inputs &&
                 !mas.environment_traits().holds_up_agents && mas.dispatcher() == nullptr),
        dependencies(mas),
        symmetry(mas, dependencies) {}

  std::size_t slot_count() const override { return dependencies.slot_count(); }
  std::size_t group_count() const override { return is_split ? mas.clock() + 1 : 1; }
  std::optional<GroupId> group_of(AgentId agent) const override {
    return is_split ? std::optional(agent) : std::nullopt;
  }

  std::vector<Watch> watches(const Observed& observed) const override {
    std::vector<Watch> all;
    for (const AtomId atom : plain_atoms(mas, observed)) {
      all.push_back(watch_of(atom));
    }
    for (const AgentId agent : observed.knowers) {
      all.push_back({std::nullopt, {Dependencies::mind_of(agent)}});
    }
    // Others can disable the environment, and the order of their steps decides if they ever do.
    if (mas.needs_fairness() && dependencies.busy_turn() != nullptr) {
      all.push_back({std::nullopt, dependencies.busy_turn()->reads});
    }
    return all;
  }

  std::vector<Duty> duties() const override {
    std::vector<Duty> all;
    for (AtomId atom = 0; atom < mas.propositions().size(); ++atom) {
      const Proposition& own = mas.propositions()[atom];
      const bool is_served = own.kind == Proposition::Kind::Served;
      if (is_served || own.kind == Proposition::Kind::Punctual) {
        all.push_back({atom, is_served && is_split ? std::optional(own.agent) : std::nullopt,
                       own.agent < mas.size() ? std::optional(own.agent) : std::nullopt,
                       static_cast<Word>(own.kind)});
      }
    }
    return all;
  }

  std::vector<std::vector<AgentId>> interchangeable(const Observed& observed) const override {
    // A view has the names that its agent holds.
    return is_split && observed.knowers.empty() && !needs_of(observed).has_mover
               ? symmetry.interchangeable()
               : std::vector<std::vector<AgentId>>();
  }

  std::vector<Word> atom_keys(std::span<const AtomId> atoms,
                              const Permutation& renaming) const override {
    return transformed(atoms, [&](AtomId atom) { return symmetry.key_of(atom, renaming); });
  }

  std::unique_ptr<GroupStepper> group_stepper(const Observed& observed) const override;

  std::unique_ptr<HidingSpace> hide_local_steps(const Observed& observed) const override {
    const std::set<AtomId> atoms = plain_atoms(mas, observed);
    return hiding_space_of({mas, dependencies, symmetry, *this}, observed,
                           std::vector(atoms.begin(), atoms.end()), needs_of(observed).watched);
  }

  Needs needs_of(const Observed& observed) const {
    Needs needs{.watched = {.timers = observed.sees_duties},
                .knowers = observed.knowers,
                .has_mover = !is_split};
    for (const AtomId atom : plain_atoms(mas, observed)) {
      const Proposition& own = mas.propositions()[atom];
      if (own.kind == Proposition::Kind::Mental) {
        (own.modality == Modality::Believes ? needs.watched.beliefs : needs.watched.goals)
            .push_back(own.pattern);
      } else if (own.kind == Proposition::Kind::LastAction) {
        needs.last_actions.push_back(atom);
      }
      needs.has_mover = needs.has_mover || own.kind == Proposition::Kind::Served;
      needs.watched.timers = needs.watched.timers || own.kind == Proposition::Kind::Punctual;
    }
    if (observed.sees_outcomes) {
      needs.watched.beliefs = {mas.terms().variable(0)};  // Each is part of the outcome.
    }
    sort_unique(needs.watched.beliefs);
    sort_unique(needs.watched.goals);
    return needs;
  }

  /// By configuration, what is left of it. Searches that watch the same share it.
  const LazyNumbers<Word>& remainders(const Watched& watched) const {
    const std::lock_guard lock(mutex_);
    return remainders_[watched];
  }

  const MultiAgentSystem& mas;
  const bool is_split;
  const Dependencies dependencies;
  const FleetSymmetry symmetry;

 private:
  Watch watch_of(AtomId atom) const {
    using enum FactAccess::Occasion;
    const Proposition& own = mas.propositions()[atom];
    Watch watch{atom};
    switch (own.kind) {
      case Proposition::Kind::Mental:
      case Proposition::Kind::Punctual:
        watch.slots = {Dependencies::mind_of(own.agent)};
        break;
      case Proposition::Kind::LastAction:
        watch.slots = {Dependencies::last_action};
        break;
      case Proposition::Kind::WorldFact:
        watch.slots = dependencies.slots_of(Query, own.pattern, mas.size()).reads;
        break;
      case Proposition::Kind::Percept:
        for (AgentId agent = 0; agent < mas.size(); ++agent) {
          append_all(watch.slots, dependencies.slots_of(Perceive, no_term, agent).reads);
        }
        sort_unique(watch.slots);
        break;
      default:
        watch = {std::nullopt, indices_below<SlotId>(slot_count())};
    }
    return watch;
  }

  mutable std::mutex mutex_;
  mutable std::map<Watched, LazyNumbers<Word>> remainders_;
};

class AgentGroups final : public GroupStepper {
 public:
  AgentGroups(const AgentPartition& partition, Needs needs)
      : partition_(partition),
        mas_(partition.mas),
        dependencies_(partition.dependencies),
        needs_(std::move(needs)),
        remainders_(partition.remainders(needs_.watched)),
        stepper_(mas_),
        users_(mas_, dependencies_),
        last_forgotten_(mas_.size(), ~Word{0}) {}

  Stepper& stepper() override { return stepper_; }

  void find_enabled(const Word* state, std::vector<GroupId>& groups) override {
    groups = stepper_.movers_in(state);
    if (!partition_.is_split) {
      groups.assign(groups.empty() ? 0 : 1, 0);
    }
  }

  void expand_group(const Word* state, GroupId group, StepSink& sink) override {
    if (!partition_.is_split) {
      stepper_.expand(state, sink);
    } else if (is_enabled(state, group)) {
      stepper_.atoms().report_faults(state, sink);
      stepper_.expand_process(state, group, sink);
    }
  }

  const Footprint& footprint(const Word* state, GroupId group) override {
    footprint_.reads.clear();
    footprint_.writes.clear();
    footprint_.takes.clear();
    footprint_.site = group < mas_.size() ? 0 : ~std::uint64_t{group};
    footprint_.waits_for_all = footprint_.is_idle = false;
    const Dependencies::Slots* busy_turn = dependencies_.busy_turn();
    if (group < mas_.size()) {
      add_agent(state, group);
    } else if (group == mas_.size() && busy_turn != nullptr) {
      add(*busy_turn);
    } else if (is_enabled(state, group)) {
      footprint_.writes = indices_below<SlotId>(dependencies_.slot_count());
    } else if (busy_turn != nullptr) {
      footprint_.reads = indices_below<SlotId>(dependencies_.first_key());
    } else {
      footprint_.waits_for_all = true;
    }
    return footprint_;
  }

  void add_users(const Word* state, SlotId slot, Access access,
                 std::vector<GroupId>& groups) override {
    users_.add(state, slot, access, groups);
  }

  std::uint64_t slot_value(const Word* state, SlotId slot) override {
    Terms& terms = mas_.terms();
    if (slot == Dependencies::last_action) {
      return needs_.last_actions.empty() ? 0 : state[layout::last_action];
    }
    if (slot >= dependencies_.first_key()) {
      const Term key = dependencies_.key_of(slot);
      const auto is_in_slot = [&](Term fact) { return could_match(terms, key, fact); };
      const Term world = state[layout::world];
      return terms.is_variable(key) ? world
                                    : terms.tuple(filtered(terms.arguments(world), is_in_slot));
    }
    const AgentId agent = dependencies_.owner_of(slot);
    const Word word = state[layout::configs + agent];
    const Configuration config = mas_.config(layout::config_of(word));
    if (slot != Dependencies::mind_of(agent)) {
      return slot == Dependencies::mail_of(agent) ? config.mailbox : config.percepts;
    }
    const bool dozes = !layout::is_awake(word) &&
                       dependencies_.outlook(agent).traits().sleeps_soundly &&
                       !stepper_.turns().is_idle(layout::config_of(word));
    return (std::uint64_t{config.local} << 2) | (config.stopped ? 2 : 0) | (dozes ? 1 : 0);
  }

  void forget(Word* state) override {
    if (!needs_.has_mover) {
      state[layout::control] = Control().pack();
    }
    const auto is_true = [&](AtomId atom) {
      return stepper_.evaluate(state, atom) != Truth::False;
    };
    if (state[layout::last_action] != known::none &&
        std::ranges::none_of(needs_.last_actions, is_true)) {
      state[layout::last_action] = known::none;
    }
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      Word& word = state[layout::configs + agent];
      if (word != last_forgotten_[agent] && !needs_.knowers.contains(agent)) {
        const Word id = layout::config_of(word);
        word = last_forgotten_[agent] = layout::config_word(
            remainders_.get(id, [&] { return remainder_of(id); }), layout::is_awake(word));
      }
    }
  }

  const Silhouette& silhouette(const Word* state, AgentId owner) override {
    return owner < mas_.size() ? partition_.symmetry.of_agent(state[layout::configs + owner])
                               : partition_.symmetry.of_shared(state);
  }

  void rename(const Word* state, const Permutation& renaming, Word* renamed) override {
    partition_.symmetry.rename(state, renaming, renamed);
  }

 private:
  bool is_enabled(const Word* state, GroupId group) {
    return group < mas_.size() ? layout::is_awake(state[layout::configs + group])
                               : contains(stepper_.movers_in(state), group);
  }

  Word remainder_of(Word id) const {
    Configuration config = mas_.config(id);
    const Outlook& outlook = dependencies_.outlook(config.agent);
    const Context context = mas_.context(config.agent);
    config.local = outlook.forget(config.local, needs_.watched, context);
    if (mas_.agent(config.agent).traits().queues_mail) {
      config.mailbox =
          mas_.terms().tuple(transformed(mas_.terms().arguments(config.mailbox), [&](Term letter) {
            return outlook.forget_in_mail(letter, needs_.watched, context);
          }));
    }
    if (mas_.names().has_copies() && !outlook.traits().can_be_renamed) {
      partition_.symmetry.of_agent(layout::config_word(id, true));  // It may hold a name only now.
    }
    return mas_.intern(config);
  }

  void add(const Dependencies::Slots& slots) {
    append_all(footprint_.reads, slots.reads);
    append_all(footprint_.writes, slots.writes);
  }

  static void add_slots_of(AgentId agent, std::vector<SlotId>& slots) {
    append_all(slots, {Dependencies::mind_of(agent), Dependencies::mail_of(agent),
                       Dependencies::percepts_of(agent)});
  }

  bool only_falls_asleep(const Turn& turn, Word word) const {
    const Transition* step = turn.transitions.size() == 1 ? turn.transitions.data() : nullptr;
    return step != nullptr &&
           step->config_word == layout::config_word(layout::config_of(word), false) &&
           step->stimuli.empty() && step->last_action == no_term && turn.actions.empty() &&
           !turn.uses_world && turn.hazards.empty() && turn.caveats.empty();
  }

  void add_agent(const Word* state, AgentId agent) {
    if (!is_enabled(state, agent)) {
      add_slots_of(agent, footprint_.reads);
      return;
    }
    const Turn& turn = stepper_.turn_of(state, agent);
    std::vector<SlotId>& writes = footprint_.writes;
    footprint_.site = turn.site;
    writes.push_back(Dependencies::mind_of(agent));
    footprint_.is_idle = only_falls_asleep(turn, state[layout::configs + agent]);
    if (turn.senses && !footprint_.is_idle) {
      writes.push_back(Dependencies::percepts_of(agent));
      (turn.ignores_later_mail ? footprint_.takes : writes).push_back(Dependencies::mail_of(agent));
    }
    for (const Term action : turn.actions) {
      add(dependencies_.slots_of(FactAccess::Occasion::Act, action, agent));
    }
    if (turn.is_carried) {
      add(dependencies_.slots_of(FactAccess::Occasion::Carry, no_term, agent));
    }
    for (const Transition& transition : turn.transitions) {
      if (transition.last_action != no_term && !needs_.last_actions.empty()) {
        writes.push_back(Dependencies::last_action);
      }
      for (const auto& [other, kind, term] : transition.stimuli) {
        if (kind == Stimulus::Kind::Percepts) {
          writes.push_back(Dependencies::percepts_of(other));
        } else if (Letter::unpack(mas_.terms(), term).is_notice(mas_.terms())) {
          add_slots_of(other, writes);
        } else {
          writes.push_back(Dependencies::mail_of(other));
        }
      }
    }
  }

  const AgentPartition& partition_;
  const MultiAgentSystem& mas_;
  const Dependencies& dependencies_;
  Needs needs_;
  const LazyNumbers<Word>& remainders_;
  AgentStepper stepper_;
  SlotUsers users_;
  Footprint footprint_;
  std::vector<Word> last_forgotten_;  ///< By agent. Most words are the same from state to state.
};

std::unique_ptr<GroupStepper> AgentPartition::group_stepper(const Observed& observed) const {
  return std::make_unique<AgentGroups>(*this, needs_of(observed));
}

}  // namespace

std::unique_ptr<Partitioned> partition_of(const MultiAgentSystem& mas) {
  return std::make_unique<AgentPartition>(mas);
}

}  // namespace doxa::bdi
