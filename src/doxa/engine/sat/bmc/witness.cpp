#include "doxa/engine/sat/bmc/witness.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace doxa::sat_engine {
namespace {

/// Follows the reasons for which the goal holds in a solution, and notes what they touch.
class WitnessReader {
 public:
  WitnessReader(const Query& query, const std::vector<bool>& values)
      : query_(query), goal_(query.goal()), values_(values), uses_(query.tracks().size()) {}

  Witness read() {
    witness_.lowest_condition = goal_.root;
    need({goal_.root, 0, 0});
    while (!pending_.empty()) {
      const Claim claim = pending_.back();
      pending_.pop_back();
      explain(claim);
    }
    add_path(0, std::nullopt);
    for (const auto& [ends, link] : links_) {
      add_path(std::get<0>(ends), link);
    }
    return std::move(witness_);
  }

 private:
  struct Claim {
    Goal::NodeId node = 0;
    std::size_t path = 0;
    std::size_t position = 0;
    auto operator<=>(const Claim&) const = default;
  };

  struct Use {
    std::size_t steps = 0;
    bool needs_loop = false;
    bool must_be_endless = false;
    std::size_t shown_as = 0;            ///< Its index in the evidence.
    std::vector<std::size_t> positions;  ///< Where the evidence has each of its positions.
  };

  const Query::Track& track(std::size_t path) const { return query_.tracks()[path]; }
  bool is_true(Bit bit) const { return bit.value_in(values_); }

  bool holds(Goal::NodeId node, const Claim& where) const {
    return is_true(track(where.path).positions[where.position].holds[node]);
  }

  std::size_t first_marked(std::size_t path, Bit Query::Position::* mark) const {
    std::size_t position = 0;
    while (!is_true(track(path).positions.at(position).*mark)) {
      ++position;
    }
    return position;
  }

  std::size_t length_of(std::size_t path) const {
    std::size_t position = 0;
    while (is_true(track(path).run.goes_on(position))) {
      ++position;
    }
    return position;
  }

  void need(const Claim& claim) {
    if (seen_.insert(claim).second) {
      pending_.push_back(claim);
      uses_[claim.path].steps = std::max(uses_[claim.path].steps, claim.position);
    }
  }

  void need_next(Goal::NodeId node, const Claim& from) {
    std::size_t position = from.position;
    if (!is_true(track(from.path).run.goes_on(position))) {
      uses_[from.path].needs_loop = true;
      position = first_marked(from.path, &Query::Position::starts_loop);
    }
    need({node, from.path, position + 1});
  }

  void explain(const Claim& claim) {
    const Goal::Node& node = goal_.nodes[claim.node];
    const auto holds_here = [&](Goal::NodeId id) { return holds(id, claim); };
    const auto need_here = [&](Goal::NodeId id) { need({id, claim.path, claim.position}); };
    switch (node.kind) {
      case Goal::Kind::Condition:
        witness_.lowest_condition = std::min(witness_.lowest_condition, claim.node);
        break;
      case Goal::Kind::And:
        std::for_each(node.operands.begin(), node.operands.end(), need_here);
        break;
      case Goal::Kind::Or:
        need_here(*std::find_if(node.operands.begin(), node.operands.end(), holds_here));
        break;
      case Goal::Kind::Next:
        need_next(node.operands.front(), claim);
        break;
      case Goal::Kind::Until:
      case Goal::Kind::Release: {
        const bool is_until = node.kind == Goal::Kind::Until;
        const Goal::NodeId ending = node.operands[is_until ? 1 : 0];
        const bool ends_here = holds_here(ending);
        if (ends_here) {
          need_here(ending);
        } else {
          need_next(claim.node, claim);
        }
        if (!is_until || !ends_here) {
          need_here(node.operands[is_until ? 0 : 1]);
        }
        break;
      }
      case Goal::Kind::Endless:
        uses_[claim.path].must_be_endless = true;
        break;
      case Goal::Kind::Link:
        if (holds_here(node.operands.front())) {
          need_here(node.operands.front());
        } else {
          follow_link(claim);
        }
        break;
    }
  }

  /// How the two states are related as the node asks, if they are.
  std::optional<Path::Link> relate(const Goal::Node& node, const std::vector<Bit>& left,
                                   const std::vector<Bit>& right) const {
    const auto same = [&](Bit one, Bit other) { return is_true(one) == is_true(other); };
    const auto look_alike = [&](const std::vector<AgentId>& agents) {
      const std::vector<Slot> view = query_.machine().view(agents);
      return std::all_of(view.begin(), view.end(),
                         [&](Slot slot) { return same(left[slot], right[slot]); });
    };
    if (node.relation == Goal::Relation::SameState) {
      const bool are_equal = std::equal(left.begin(), left.end(), right.begin(), same);
      return are_equal ? std::optional(Path::Link{}) : std::nullopt;
    }
    if (node.relation == Goal::Relation::Pooled) {
      const Path::Link link{.agents = node.agents, .unrelated = node.agents.empty()};
      return look_alike(node.agents) ? std::optional(link) : std::nullopt;
    }
    for (const AgentId agent : node.agents) {
      if (look_alike({agent})) {
        return Path::Link{.agents = {agent}};
      }
    }
    return std::nullopt;
  }

  void follow_link(const Claim& claim) {
    const Goal::Node& node = goal_.nodes[claim.node];
    const std::vector<Bit>& state = track(claim.path).run.state(claim.position);
    for (std::size_t other = query_.tracks().size(); --other > claim.path;) {
      if (!is_true(track(other).holds_at_anchor[claim.node])) {
        continue;
      }
      const std::size_t anchor = first_marked(other, &Query::Position::is_anchor);
      if (std::optional<Path::Link> link = relate(node, state, track(other).run.state(anchor))) {
        link->path = claim.path;
        link->position = claim.position;
        link->own_position = anchor;
        links_.try_emplace({other, claim.path, claim.position, link->agents}, *link);
        const bool is_chain = node.relation == Goal::Relation::Chain;
        need({is_chain ? claim.node : node.operands.front(), other, anchor});
        return;
      }
    }
    throw InternalError("a bounded witness relies on a path that it does not have");
  }

  void add_path(std::size_t index, std::optional<Path::Link> link) {
    const Unrolling& run = track(index).run;
    Use& use = uses_[index];
    const bool shows_loop = use.needs_loop || goal_.fairness;
    const std::size_t length = length_of(index);
    const bool is_first_showing = use.positions.empty();
    witness_.steps = std::max(witness_.steps, length);

    Path path;
    path.states = run.states_in(values_, shows_loop ? length : use.steps, use.positions);
    const std::size_t last = path.states.size() - 1;
    const auto repeats_a_stop = std::adjacent_find(use.positions.begin(), use.positions.end());
    if (repeats_a_stop != use.positions.end()) {
      path.loop = last;
    } else if (shows_loop) {
      path.loop = loop_start(index);
      path.states.pop_back();
      use.positions.back() = *path.loop;
    }
    if (is_first_showing) {
      use.shown_as = witness_.evidence.paths.size();
      witness_.evidence.omits.continuations |= use.must_be_endless && !path.loop;
      if (use.must_be_endless && !is_true(track(index).loops)) {
        witness_.open_ends.push_back(run.snapshot_in(values_, use.steps));
      }
    }
    if (link) {
      link->position = uses_[link->path].positions[link->position];
      link->path = uses_[link->path].shown_as;
      link->own_position = use.positions[link->own_position];
      path.link = std::move(link);
    }
    witness_.evidence.paths.push_back(std::move(path));
  }

  std::size_t loop_start(std::size_t path) const {
    return uses_[path].positions[first_marked(path, &Query::Position::starts_loop)];
  }

  const Query& query_;
  const Goal& goal_;
  const std::vector<bool>& values_;
  std::vector<Use> uses_;
  std::set<Claim> seen_;
  std::vector<Claim> pending_;
  /// By the path that they lead to first, so that each comes after the one that it hangs from.
  std::map<std::tuple<std::size_t, std::size_t, std::size_t, std::vector<AgentId>>, Path::Link>
      links_;
  Witness witness_;
};

}  // namespace

Witness read_witness(const Query& query, const std::vector<bool>& values) {
  return WitnessReader(query, values).read();
}

}  // namespace doxa::sat_engine
