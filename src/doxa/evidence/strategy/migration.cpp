// A saved choice is a position in a list that has changed, so it is known only by the outlines of
// the nodes that it leads to. From a state that answers to a node, a breadth-first search goes
// through certain steps that show nothing new, up to a choice whose outcomes have those outlines.

#include "doxa/evidence/strategy/migration.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "doxa/base/vectors.hpp"
#include "doxa/evidence/retracing.hpp"
#include "doxa/model/step_list.hpp"

namespace doxa {
namespace {

constexpr std::size_t max_states_in_search = 10'000;

class Migration {
 public:
  Migration(const std::vector<SavedControllerNode>& saved, Narrator& narrator)
      : saved_(saved),
        narrator_(narrator),
        outlines_(
            transformed(saved, [&](const auto& node) { return outline_of(narrator, node.state); })),
        steps_(narrator.stepper().width()) {}

  std::vector<ControllerNode> run() {
    narrator_.stepper().initial_states(steps_);
    const std::vector<std::size_t> firsts =
        filtered(indices_below<std::size_t>(saved_.size()),
                 [&](std::size_t i) { return saved_[i].is_initial; });
    for (const Pair& start : matches(0, steps_.size(), firsts)) {
      pending_.push_back({start, std::nullopt});
    }
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t i = 0; i < pending_.size(); ++i) {
      const auto [pair, from] = pending_[i];
      if (const std::optional<std::size_t> node = node_for(pair); node && from) {
        nodes_[*from].next.push_back(*node);
      } else if (node) {
        nodes_[*node].is_initial = true;
      }
    }
    return std::move(nodes_);
  }

 private:
  /// A state, and the saved node that it answers to.
  using Pair = std::pair<State, std::size_t>;
  struct Visit {
    State state;
    std::size_t parent = 0;
    std::size_t choice = 0;  ///< Of the parent.
  };

  State outcome(std::size_t index) const {
    return {steps_[index], steps_[index] + narrator_.stepper().width()};
  }
  std::optional<Outline> outline_at(std::size_t index) const {
    return outline_of(narrator_, narrator_.save(steps_[index]));
  }

  /// Pairs off some listed outcomes with saved nodes of the same outline, in order.
  std::vector<Pair> matches(std::size_t first, std::size_t count,
                            std::vector<std::size_t> targets) const {
    std::vector<Pair> pairs;
    for (std::size_t i = first; i < first + count; ++i) {
      const std::optional<Outline> outline = outline_at(i);
      const auto target =
          std::ranges::find(targets, outline, [&](std::size_t node) { return outlines_[node]; });
      if (outline && target != targets.end()) {
        pairs.emplace_back(outcome(i), *target);
        targets.erase(target);
      }
    }
    return pairs;
  }

  /// The saved nodes after the first choice from `node` on that shows anything.
  std::vector<std::size_t> targets_of(std::size_t node) const {
    for (std::size_t i = 0; i < saved_.size(); ++i) {
      const std::vector<std::size_t>& next = saved_[node].next;
      if (std::ranges::any_of(next, [&](std::size_t each) { return each >= saved_.size(); })) {
        break;
      }
      if (next.size() != 1 || outlines_[next.front()] != outlines_[node]) {
        return next;
      }
      node = next.front();
    }
    return {};
  }

  std::optional<std::size_t> node_for(const Pair& pair) {
    const auto [entry, is_new] = known_.try_emplace(pair);
    const std::vector<std::size_t> targets =
        is_new ? targets_of(pair.second) : std::vector<std::size_t>();
    std::vector<Visit> visits = {{pair.first}};
    std::set<State> seen = {pair.first};
    for (std::size_t i = 0; !targets.empty() && i < std::min(visits.size(), max_states_in_search);
         ++i) {
      steps_.clear();
      narrator_.stepper().expand(visits[i].state.data(), steps_);
      for (std::size_t index = 0; index < steps_.choices().size(); ++index) {
        const StepList::Choice& choice = steps_.choices()[index];
        const std::vector<Pair> found =
            matches(choice.first_outcome, choice.outcome_count, targets);
        if (found.size() == targets.size()) {
          return entry->second = add_nodes(visits, i, index, found);
        }
        const std::optional<Outline> outline =
            choice.outcome_count == 1 ? outline_at(choice.first_outcome) : std::nullopt;
        const std::optional<Outline>& from = outlines_[pair.second];
        const std::optional<Outline>& to = outlines_[targets.front()];
        if (outline && from && to && lies_between(*outline, *from, *to) &&
            seen.insert(outcome(choice.first_outcome)).second) {
          visits.push_back({outcome(choice.first_outcome), i, index});
        }
      }
    }
    return entry->second;
  }

  /// Adds the way to a visit, from its end. Returns the node at its start.
  std::size_t add_nodes(const std::vector<Visit>& visits, std::size_t last, std::size_t choice,
                        const std::vector<Pair>& outcomes) {
    for (const Pair& next : outcomes) {
      pending_.emplace_back(next, nodes_.size());
    }
    nodes_.push_back({visits[last].state, choice});
    for (std::size_t i = last; i > 0; i = visits[i].parent) {
      nodes_.push_back({visits[visits[i].parent].state, visits[i].choice, {nodes_.size() - 1}});
    }
    return nodes_.size() - 1;
  }

  const std::vector<SavedControllerNode>& saved_;
  Narrator& narrator_;
  std::vector<std::optional<Outline>> outlines_;
  StepList steps_;
  std::vector<ControllerNode> nodes_;
  std::map<Pair, std::optional<std::size_t>> known_;
  /// The pairs to find a node for, each with the node that leads to it unless it is a start.
  std::vector<std::pair<Pair, std::optional<std::size_t>>> pending_;
};

}  // namespace

std::vector<ControllerNode> migrate_controller(const std::vector<SavedControllerNode>& saved,
                                               Narrator& narrator) {
  return Migration(saved, narrator).run();
}

}  // namespace doxa
