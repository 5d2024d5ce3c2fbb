// Intentions interleave over shared beliefs, and meet nowhere else. What one reads in a state is
// what the rules test while they list its steps, and what it may use later is its prospects.
//
// Intentions that have ended without a tag share one heap, so to add to it is a conflict. But where
// no label is watched, one drop is as good as another. The heap's slot is then only the number of
// members in the state, which an ending leaves as it is.

#include <algorithm>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/lang/can/atoms.hpp"
#include "doxa/lang/can/partition/prospects.hpp"
#include "doxa/lang/can/partition/slots.hpp"
#include "doxa/lang/can/space.hpp"

namespace doxa::can {
namespace {

class IntentionGroupStepper final : public GroupStepper {
 public:
  IntentionGroupStepper(const Space& space, bool sees_labels)
      : layout_(space.layout()), sees_labels_(sees_labels), whole_(space.intention_stepper()) {}

  Stepper& stepper() override { return *whole_; }

  // An intention that cannot go on fails, so every member has a step.
  void find_enabled(const Word* state, std::vector<GroupId>& groups) override {
    groups.clear();
    for (const Member& member : members(state)) {
      if (groups.empty() || groups.back() != member.group) {
        groups.push_back(member.group);
      }
    }
  }

  void expand_group(const Word* state, GroupId group, StepSink& sink) override {
    moving_.clear();  // The sink may ask about another state.
    for (const Member& member : members(state, group)) {
      if (moving_.empty() || moving_.back() != member.term) {
        moving_.push_back(member.term);
      }
    }
    for (const Word term : moving_) {
      whole_->expand_intention(state, term, sink);
    }
  }

  const Footprint& footprint(const Word* state, GroupId group) override {
    footprint_.reads.clear();
    footprint_.writes.clear();
    footprint_.site = 0;
    for (const Member& member : members(state, group)) {
      for (const Use& use : uses(state, member)) {
        (use.changes ? footprint_.writes : footprint_.reads).push_back(use.slot);
      }
      footprint_.site += member.hash;
    }
    if (footprint_.writes.empty()) {
      footprint_.reads.push_back(slots_.terms(group));
      for (std::size_t i = 0; is_hidden(group) && i < members_.size(); ++i) {
        footprint_.reads.push_back(slots_.terms(members_[i].group));
      }
    }
    return footprint_;
  }

  void add_users(const Word* state, SlotId slot, Access access,
                 std::vector<GroupId>& groups) override {
    if (slots_.is_belief(slot)) {
      for (const Member& member : members(state)) {
        if (prospects_.includes(member.prospects, slot, access)) {
          groups.push_back(member.group);
        }
      }
      return;
    }
    const GroupId holder = slots_.group_of_slot(slot);
    groups.push_back(holder);
    if (!slots_.is_origin(holder) && sees_labels_) {
      for (const Member& member : members(state)) {
        if (slots_.is_origin(member.group)) {
          groups.push_back(member.group);
        }
      }
    }
  }

  std::uint64_t slot_value(const Word* state, SlotId slot) override {
    if (slots_.is_belief(slot)) {
      return program_.lead(slot, layout_.terms.worlds[state[0]].data());
    }
    const GroupId group = slots_.group_of_slot(slot);
    if (is_hidden(group)) {
      return slot == slots_.terms(group) ? members(state).size() : 0;
    }
    std::uint64_t value = 0;
    for (const Member& member : members(state, group)) {
      if (slot == slots_.terms(group)) {
        value = hash_combine(value, member.term);
      } else if (slot == slots_.count(group, layout_.flags_of_term(member.term))) {
        ++value;
      }
    }
    return value;
  }

  void forget(Word* state) override { layout_.set_control(state, {}); }

 private:
  struct Member {
    GroupId group = 0;
    Word term = none;
    Word hash = 0;
    Prospects::Bits prospects = nullptr;
  };

  struct Use {
    SlotId slot = 0;
    bool changes = false;
  };

  bool is_hidden(GroupId group) const { return !sees_labels_ && !slots_.is_origin(group); }

  const Member& member_of(Word term) {
    Member& known = recent_[term % recent_.size()];
    if (known.term != term) {
      known = {slots_.group_of_term(term), term, layout_.terms.node(term).hash,
               prospects_.of(term)};
    }
    return known;
  }

  /// By group, and within one as the state has them. The questions about one state come together.
  const std::vector<Member>& members(const Word* state) {
    for (std::size_t lane = 1; lane <= layout_.lanes(); ++lane) {
      if (lanes_[lane] != state[lane]) {
        list_members(state);
        break;
      }
    }
    return members_;
  }

  void list_members(const Word* state) {
    members_.clear();
    for (std::size_t lane = 1; lane <= layout_.lanes(); ++lane) {
      lanes_[lane] = state[lane];
      Word only = 0;
      for (const Word term : layout_.members(state[lane], only)) {
        const Member& member = member_of(term);
        std::size_t place = members_.size();
        members_.push_back(member);
        for (; place > 0 && members_[place - 1].group > member.group; --place) {
          members_[place] = members_[place - 1];
        }
        members_[place] = member;
      }
    }
  }

  std::span<const Member> members(const Word* state, GroupId group) {
    return std::ranges::equal_range(members(state), group, {}, &Member::group);
  }

  std::span<const Use> uses(const Word* state, const Member& member) {
    if (const Memo<Use>::List* known = uses_.find(state[0], member.term)) {
      return uses_[*known];
    }
    std::vector<SlotId> reads;
    std::vector<SlotId> writes;
    tested_.clear();
    const Word flag = layout_.flags_of_term(member.term);
    for (const Step& step : rules_.steps(state[0], member.term)) {
      writes.push_back(slots_.terms(member.group));
      if (step.rule == Step::Rule::Act) {
        add_beliefs_changed(program_.actions[step.subject], writes);
      }
      if (step.term == none) {
        writes.push_back(slots_.count(member.group, flag));
      } else if (const Word next = layout_.flags_of_term(step.term); next != flag) {
        const GroupId to = slots_.group_of_term(step.term);
        writes.push_back(slots_.count(member.group, flag));
        if (!is_hidden(to)) {
          append_all(writes, {slots_.terms(to), slots_.count(to, next)});
        }
      }
    }
    for (const Word condition : tested_) {
      add_beliefs_tested(program_.conditions[condition].test, reads);
    }
    uses_.tidy();
    const std::size_t start = uses_.items().size();
    for (std::vector<SlotId>* list : {&reads, &writes}) {
      sort_unique(*list);
      for (const SlotId slot : *list) {
        uses_.items().push_back({slot, list == &writes});
      }
    }
    return uses_[uses_.keep(state[0], member.term, start)];
  }

  Layout& layout_;
  const Program& program_ = layout_.terms.program;
  Slots slots_{layout_};
  bool sees_labels_;
  std::unique_ptr<IntentionStepper> whole_;
  std::vector<Word> tested_;
  Rules rules_{layout_.terms, &tested_};
  Prospects prospects_{layout_.terms};
  Memo<Use> uses_{20};
  Layout::Words lanes_{};  ///< Of the state whose members are listed.
  std::vector<Member> members_;
  std::vector<Member> recent_ = std::vector<Member>(4096);
  std::vector<Word> moving_;
  Footprint footprint_;
};

/// The flags that decide an atom which is no belief.
Word flags_read_by(Atom::Kind kind) {
  switch (kind) {
    case Atom::Kind::NoFailure:
      return Layout::HasNil;
    case Atom::Kind::Failure:
      return Layout::HasFail;
    case Atom::Kind::EmptyIntention:
      return Layout::HasIntention;
    case Atom::Kind::AllDone:
      return Layout::HasPending | Layout::HasFail | Layout::HasRunning;
    default:
      return Layout::HasPending | Layout::HasIntention;
  }
}

class IntentionPartition final : public Partitioned {
 public:
  explicit IntentionPartition(const Space& space) : space_(space), slots_(space.layout()) {}

  std::size_t slot_count() const override { return slots_.size(); }
  std::size_t group_count() const override { return slots_.group_count(); }

  std::vector<Watch> watches(const Observed& observed) const override {
    return transformed(observed.atoms,
                       [&](AtomId id) { return Watch{id, slots_of(Atom::of(id))}; });
  }

  std::vector<Duty> duties() const override {
    std::vector<Duty> served;
    const Terms& terms = space_.layout().terms;
    for (Word origin = 0; terms.options.fair && origin < terms.program.origins.size(); ++origin) {
      served.push_back({.atom = Atom{Atom::Kind::Served, origin}.id(), .group = origin});
    }
    return served;
  }

  std::unique_ptr<GroupStepper> group_stepper(const Observed& observed) const override {
    const auto is_label = [](AtomId id) { return Atom::of(id).kind != Atom::Kind::Belief; };
    return std::make_unique<IntentionGroupStepper>(space_,
                                                   std::ranges::any_of(observed.atoms, is_label));
  }

 private:
  std::vector<SlotId> slots_of(const Atom& atom) const {
    if (atom.kind == Atom::Kind::Belief) {
      return {atom.subject};
    }
    std::vector<SlotId> counts;
    for (GroupId group = 0; group < slots_.group_count(); ++group) {
      const bool is_read = atom.kind != Atom::Kind::Served || atom.subject == group;
      for (Word flags = is_read ? flags_read_by(atom.kind) : 0; flags != 0; flags &= flags - 1) {
        counts.push_back(slots_.count(group, flags & -flags));
      }
    }
    return counts;
  }

  const Space& space_;
  Slots slots_;
};

}  // namespace

// An environment takes turns with the agent, and a limit on leads stops all intentions at once. So
// under either, no two steps are independent.
std::unique_ptr<Partitioned> Space::partitioned() const {
  const Terms& terms = layout_.terms;
  std::set<Word> owners;
  for (const Word term : layout_.all_members(initial_state().data())) {
    owners.insert(terms.node(term).owner);
  }
  if (owners.size() < 2 || !terms.program.updates.empty() || terms.options.max_lead > 0) {
    return nullptr;
  }
  return std::make_unique<IntentionPartition>(*this);
}

}  // namespace doxa::can
