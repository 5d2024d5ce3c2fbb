// The slots, groups and symmetries of a system carry over to its closures: a closure touches what
// its members do, and is renamed member by member.
#include "doxa/lang/bdi/system/hiding_space.hpp"

#include <algorithm>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/bdi/system/growth.hpp"
#include "doxa/lang/bdi/system/hiding_steps.hpp"
#include "doxa/lang/bdi/system/slot_users.hpp"

namespace doxa::bdi {
namespace {

/// Where each name first stands, in some terms that are given by their importance.
class Ranks {
 public:
  explicit Ranks(const MultiAgentSystem& mas) : names_(mas.names()), ranks_(mas.size(), last) {}

  void add(std::uint64_t importance, Term term) {
    AgentNames::References references;
    names_.add_references(term, 0, references);
    for (const auto& [agent, role] : references) {
      // The sources of one belief have one role, and must have one rank.
      const auto first = std::ranges::find(references, role, &Silhouette::Reference::role);
      const auto place = static_cast<std::uint64_t>(first - references.begin());
      ranks_[agent] =
          std::min(ranks_[agent], (importance * most_places) + std::min(place, most_places - 1));
    }
  }

  /// A role that is ordered by the rank first.
  std::uint64_t before(AgentId agent, std::uint64_t role) const {
    return (ranks_[agent] << (64 - bits)) | (role >> bits);
  }

 private:
  static constexpr unsigned bits = 12;
  static constexpr std::uint64_t last = (1U << bits) - 1;
  static constexpr std::uint64_t most_places = last / 2;

  const AgentNames& names_;
  std::vector<std::uint64_t> ranks_;
};

class AgentHiding final : public HidingSpace, private Partitioned {
 public:
  AgentHiding(const PartitionParts& own, Observed observed, std::span<const AtomId> atoms,
              Watched watched)
      : parts(own),
        tables(own.mas, own.dependencies, atoms, std::move(watched)),
        observed_(std::move(observed)) {}

  std::size_t width() const override { return tables.width(); }
  Traits traits() const override { return {.stops_repeat = true}; }
  std::vector<std::string> agents() const override {
    return transformed(parts.mas.setup().members, &Member::name);
  }
  std::unique_ptr<Stepper> stepper() const override { return own_stepper(); }
  std::string explain_growth() const override { return cause_of_growth(parts.mas); }

  const Partitioned& partitioned() const override { return *this; }
  bool has_given_up() const override { return tables.has_given_up; }
  unsigned revision() const override { return tables.answers.are_trusted ? 0 : 1; }
  std::vector<State> unfold(std::span<const State> run,
                            const std::function<bool(const Hazard&)>& is_wanted) const override {
    return own_stepper()->unfold(run, is_wanted);
  }

  std::vector<std::size_t> places_of_sets() const override {
    return transformed(indices_below<std::size_t>(parts.mas.size()),
                       [](std::size_t agent) { return layout::configs + agent; });
  }
  std::span<const Word> members_of(Word set) const override { return tables.lists[set]; }

  std::unique_ptr<HidingStepper> own_stepper() const {
    return std::make_unique<HidingStepper>(tables, parts.whole.group_stepper(observed_));
  }

  const Dependencies::Prospect& prospect_of(Word closure, AgentId agent) const {
    return prospects_.get(closure, [&] {
      return parts.dependencies.rough_prospect_of(tables.lists[closure], agent);
    });
  }

  const Silhouette& silhouette_of(Word closure) const {
    return silhouettes_.get(closure, [&] {
      Silhouette all;
      for (const Word member : tables.lists[closure]) {
        const Silhouette& own = parts.symmetry.of_agent(member);
        all.shape += hash_combine(own.shape, 1);
        for (const auto& [agent, role] : own.references) {
          all.references.push_back({agent, hash_combine(own.shape, role)});
        }
      }
      parts.symmetry.sum_up(all, parts.mas.size());
      return all;
    });
  }

  /// The same, with roles that put the names in the order in which the agent is about to send them
  /// or holds them. The orders of hashes would differ from one closure to the next, and each local
  /// step would be worked out again under many names.
  const Silhouette& ranked_silhouette_of(Word closure, const Offer& offer) const {
    return ranked_.get(closure, [&] {
      Silhouette all = silhouette_of(closure);
      Ranks ranks(parts.mas);
      for (const Offer::Step& step : offer.uses_world ? std::vector<Offer::Step>() : offer.steps) {
        for (const Word arrival : step.arrivals) {
          // An arrival is a list of kinds, each before its term.
          const std::span<const Word> own = tables.lists[arrival];
          for (std::size_t i = 0; i < own.size(); i += 2) {
            if (own[i] == static_cast<Word>(Stimulus::Kind::Letter)) {
              ranks.add(0, own[i + 1]);
            }
          }
        }
      }
      // One that sleeps has put away what has come, in the order in which it came.
      const auto shape_of = [&](Word member) {
        return std::pair(layout::is_awake(member), parts.symmetry.of_agent(member).shape);
      };
      const auto least = std::ranges::min(transformed(tables.lists[closure], shape_of));
      for (const Word member : tables.lists[closure]) {
        if (shape_of(member) == least) {
          const Configuration config = parts.mas.config(layout::config_of(member));
          ranks.add(1, parts.mas.terms().tuple({config.local, config.mailbox}));
        }
      }
      for (auto& [agent, role] : all.references) {
        role = ranks.before(agent, role);
      }
      return all;
    });
  }

  Word renamed(Word closure, AgentId agent, const Permutation& renaming) const {
    const Silhouette& silhouette = silhouette_of(closure);
    if (renaming[agent] == agent && !FleetSymmetry::touches(renaming, silhouette)) {
      return closure;
    }
    thread_local std::vector<Word> key;
    key = {closure, renaming[agent]};
    for (const Silhouette::Reference& reference : silhouette.references) {
      key.push_back(renaming[reference.agent]);
    }
    return renamed_.get(renamings_.intern(key), [&] {
      std::vector<Word> members = transformed(tables.lists[closure], [&](Word member) {
        const Word image = parts.symmetry.renamed(member, agent, renaming);
        pass_kinds_on(layout::config_of(member), layout::config_of(image));
        return image;
      });
      std::ranges::sort(members);
      return tables.lists.intern(members);
    });
  }

  const PartitionParts parts;
  const ClosureTables tables;

 private:
  /// A step that has been worked out is the same under other names, or has told the copies apart.
  void pass_kinds_on(Word config, Word image) const {
    const StepKinds* const kinds = tables.known_kinds(config);
    const AgentNames& names = parts.mas.names();
    if (kinds != nullptr && tables.known_kinds(image) == nullptr &&
        std::ranges::none_of(names.fleets(),
                             [&](const auto& fleet) { return names.is_told_apart(fleet[0]); })) {
      tables.renamed_kinds.offer(image, *kinds);
    }
  }

  std::size_t slot_count() const override { return parts.whole.slot_count(); }
  std::size_t group_count() const override { return tables.processes(); }
  bool has_independence(std::span<const Watch> watches) const override {
    return parts.whole.has_independence(watches);
  }
  std::optional<GroupId> group_of(AgentId agent) const override { return agent; }
  std::vector<Watch> watches(const Observed& observed) const override {
    return parts.whole.watches(observed);
  }
  std::vector<std::vector<AgentId>> interchangeable(const Observed& observed) const override {
    return parts.whole.interchangeable(observed);
  }
  std::vector<Word> atom_keys(std::span<const AtomId> atoms,
                              const Permutation& renaming) const override {
    return parts.whole.atom_keys(atoms, renaming);
  }
  std::unique_ptr<GroupStepper> group_stepper(const Observed& observed) const override;

  Observed observed_;
  LazyTable<Dependencies::Prospect> prospects_;
  LazyTable<Silhouette> silhouettes_;
  LazyTable<Silhouette> ranked_;
  mutable Interner renamings_;
  LazyNumbers<Word> renamed_;
};

class HidingGroups final : public GroupStepper, private SlotUsers {
 public:
  explicit HidingGroups(const AgentHiding& space)
      : SlotUsers(space.parts.mas, space.parts.dependencies),
        space_(space),
        mas_(space.parts.mas),
        stepper_(space.own_stepper()),
        everything_{.writes = indices_below<SlotId>(space.parts.dependencies.slot_count()),
                    .site = ~std::uint64_t{0}} {}

  Stepper& stepper() override { return *stepper_; }
  void find_enabled(const Word* state, std::vector<GroupId>& groups) override {
    stepper_->find_enabled(state, groups);
  }
  void expand_group(const Word* state, GroupId group, StepSink& sink) override {
    stepper_->expand_process(state, group, sink);
  }

  const Footprint& footprint(const Word* state, GroupId group) override {
    const bool is_enabled = stepper_->is_enabled(state, group);
    if (group == mas_.size() && space_.parts.dependencies.busy_turn() != nullptr) {
      return stepper_->system_groups().footprint(stepper_->sample_of(state), group);
    }
    if (group >= mas_.size()) {
      return is_enabled ? everything_ : waiting_;
    }
    const Offer& offer = stepper_->offer_of(state, group);
    if (!is_enabled) {
      idle_.reads = offer.footprint.reads;
      append_all(idle_.reads, offer.footprint.writes);
      append_all(idle_.reads, offer.footprint.takes);
      return idle_;
    }
    // If it can rest instead, the runs in which it does are not among those in which it goes first.
    return offer.resting.empty() ? offer.footprint : everything_;
  }

  void add_users(const Word* state, SlotId slot, Access access,
                 std::vector<GroupId>& groups) override {
    add(state, slot, access, groups);
    groups.push_back(mas_.clock());
  }

  std::uint64_t slot_value(const Word* state, SlotId slot) override {
    const AgentId owner = space_.parts.dependencies.owner_of(slot);
    return owner < mas_.size()
               ? state[layout::configs + owner]
               : stepper_->system_groups().slot_value(stepper_->sample_of(state), slot);
  }

  const Silhouette& silhouette(const Word* state, AgentId owner) override {
    if (owner == mas_.size()) {
      return space_.parts.symmetry.of_shared(state);
    }
    const Silhouette& own = space_.ranked_silhouette_of(state[layout::configs + owner],
                                                        stepper_->offer_of(state, owner));
    if (!space_.tables.answers.has_counters() || state[mas_.width() + owner] == 0) {
      return own;
    }
    with_permit_ = own;
    with_permit_.shape += state[mas_.width() + owner];
    return with_permit_;
  }

  void rename(const Word* state, const Permutation& renaming, Word* renamed) override {
    space_.parts.symmetry.rename_shared(state, renaming, renamed);
    for (AgentId agent = 0; agent < mas_.size(); ++agent) {
      renamed[layout::configs + renaming[agent]] =
          space_.renamed(state[layout::configs + agent], agent, renaming);
      if (space_.tables.answers.has_counters()) {
        renamed[mas_.width() + renaming[agent]] = state[mas_.width() + agent];
      }
    }
  }

 private:
  const Dependencies::Prospect& prospect_of(const Word* state, AgentId agent) override {
    return space_.prospect_of(state[layout::configs + agent], agent);
  }

  const AgentHiding& space_;
  const MultiAgentSystem& mas_;
  std::unique_ptr<HidingStepper> stepper_;
  const Footprint everything_;
  const Footprint waiting_{.waits_for_all = true};
  Footprint idle_;
  Silhouette with_permit_;
};

std::unique_ptr<GroupStepper> AgentHiding::group_stepper(const Observed& /*observed*/) const {
  return std::make_unique<HidingGroups>(*this);
}

}  // namespace

std::unique_ptr<HidingSpace> hiding_space_of(const PartitionParts& parts, const Observed& observed,
                                             std::span<const AtomId> atoms, Watched watched) {
  using enum Proposition::Kind;
  const MultiAgentSystem& mas = parts.mas;
  const auto is_kept = [&](AtomId atom) {
    return contains(std::array{Mental, LastAction, Percept, WorldFact},
                    mas.propositions()[atom].kind);
  };
  if (mas.scheduler() != Scheduler::Free || mas.processes() == 1 || mas.dispatcher() != nullptr ||
      (mas.environment_traits().has_inputs &&
       !(mas.environment_traits().inputs_come_any_time && mas.inputs_change_by_themselves())) ||
      !observed.knowers.empty() || !std::ranges::all_of(atoms, is_kept)) {
    return nullptr;
  }
  return std::make_unique<AgentHiding>(parts, observed, atoms, std::move(watched));
}

}  // namespace doxa::bdi
